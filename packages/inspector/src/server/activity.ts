// What a step did, with the events that belong together joined: a prompt, its reply, and the problems found in it.
import type { Failure, Json } from "@loopwright/base";
import type { RunEvent, StoredRecord } from "@loopwright/engine";
import type { Activity } from "../views.ts";
import { cutOf, sentResults } from "./cut-results.ts";
import { doubtsOf, isGrounded } from "./grounded.ts";
import type { Step } from "./steps.ts";

type Of<Kind> = Extract<Activity, { kind: Kind }>;

export function activityOf(events: readonly RunEvent[]): Activity[] {
  const items: Activity[] = [];
  const models = new Map<string, Of<"model">>();
  const lastModel = new Map<string, Of<"model">>();
  const tools = new Map<string, Of<"tool">>();
  const questions = new Map<string, Of<"question">>();
  /** The calls that have begun and not ended, with their scopes. */
  const open = new Map<Activity, string>();
  /** The tool calls whose step has not ended, with their scopes. Its end says what the model was sent. */
  const unsent = new Map<Of<"tool">, string>();
  let groundedAnswers = 0;
  const add = <Item extends Activity>(item: Item): Item => {
    items.push(item);
    return item;
  };

  for (const event of events) {
    const { seq, path, scope } = event;
    const failure = (title: string, error: Failure | undefined, more?: Partial<Of<"failure">>) =>
      error && add({ seq, path, kind: "failure", title, error, ...more });
    const other = () => {
      const { type, runId, seq, time, path, scope, ...fields } = event;
      add({ seq, path, kind: "event", type, fields: fields as Json });
    };
    if (["run.start", "run.end", "nested.end", "node.retry", "node.end"].includes(event.type)) {
      for (const [item, within] of open) {
        if (scope && !`${within}/`.startsWith(`${scope}/`)) continue;
        item.stopped = true;
        open.delete(item);
      }
    }
    switch (event.type) {
      case "model.start": {
        const call = add<Of<"model">>({ seq, path, kind: "model", request: event });
        models.set(event.id, call);
        open.set(call, scope);
        lastModel.set(scope, call);
        break;
      }
      case "model.end": {
        const call = models.get(event.id);
        if (!call) break;
        call.reply = event;
        open.delete(call);
        break;
      }
      case "heal": {
        if (isGrounded(event)) add({ seq, path, kind: "grounded", index: groundedAnswers++, ...doubtsOf(event) });
        if (!event.repairs.length && !event.problems.length) break;
        const call = lastModel.get(scope);
        if (call && !call.heal) call.heal = event;
        else other();
        break;
      }
      case "tool.start": {
        const use = add<Of<"tool">>({ seq, path, kind: "tool", call: event });
        tools.set(`${scope} ${event.id}`, use);
        open.set(use, scope);
        unsent.set(use, scope);
        break;
      }
      case "tool.end": {
        const use = tools.get(`${scope} ${event.id}`);
        if (use) use.outcome = event;
        if (!use || !open.delete(use)) other();
        break;
      }
      case "question":
        if (!questions.has(event.id)) questions.set(event.id, add({ seq, path, kind: "question", question: event }));
        break;
      case "answer": {
        const asked = questions.get(event.id);
        if (asked) asked.answer = event.answer as Json;
        break;
      }
      case "node.retry":
        failure(`Attempt ${event.attempt} failed, and was retried`, event.error);
        break;
      case "node.end": {
        failure(`Failed, and went on to ${event.next}`, event.error);
        const own = [...unsent].filter(([, within]) => `${within}/`.startsWith(`${scope}/`));
        const sent = own.length ? sentResults(event) : undefined;
        for (const [use] of own) {
          const cut = cutOf(sent?.get(use.call.callId), use.outcome?.result);
          if (cut) use.cut = cut;
          unsent.delete(use);
        }
        break;
      }
      case "run.end":
        failure("The run stopped here", event.error);
        break;
      case "signal.rejected": {
        const error = { code: "it does not fit the schema", message: event.problem };
        failure(`The signal “${event.name}” came, and was rejected`, error, { input: event.body });
        break;
      }
      case "node.progress": {
        const title = event.handled ? "Failed, and onError gave its result" : "Failed";
        if (event.failed !== undefined)
          failure(title, event.error, { path: [...path, event.failed], input: event.item });
        break;
      }
      case "run.start":
      case "node.start":
      case "nested.start":
      case "nested.end":
        break;
      default:
        other();
    }
  }
  return items;
}

/** The sleeps and signals that ended in a step. They send no event, but each is a record whose key ends in "t:name". */
export function endedWaits({ start, path }: Step, records: readonly StoredRecord[]): Activity[] {
  if (start?.type !== "node.start") return [];
  return records
    .filter(({ key }) => key.startsWith(`${start.scope}/`) && /[/>]t:[^/>]*$/.test(key))
    .map(({ seq, name, value }) => {
      const outcome = value ? "The signal came." : value === null ? "No signal came in time." : "The time was up.";
      return { seq: seq + 0.5, path, kind: "wait", name, outcome, body: Object(value).body };
    });
}
