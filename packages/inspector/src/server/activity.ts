// What a step did, with the events that belong together joined: a prompt, its reply, and the problems found in it.
import { type Failure, field, type Json } from "@loopwright/base";
import type { RunEvent, StoredRecord } from "@loopwright/engine";
import type { Activity } from "../views.ts";
import { agentNotesOf } from "./agent-notes.ts";
import { cutOf, sentResults, withoutEditNote } from "./cut-results.ts";
import { doubtsOf, isGrounded, isWithin, settlingOf } from "./grounded.ts";
import type { Step } from "./steps.ts";

type Of<Kind> = Extract<Activity, { kind: Kind }>;

export function activityOf(events: readonly RunEvent[]): Activity[] {
  const items: Activity[] = [];
  const models = new Map<string, Of<"model">>();
  const lastModel = new Map<string, Of<"model">>();
  const tools = new Map<string, Of<"tool">>();
  const questions = new Map<string, Of<"question">>();
  /** By the path and the id of the call that each is about. */
  const approvals = new Map<string, Of<"question">>();
  /** The calls that have begun and not ended, with their scopes. */
  const open = new Map<Activity, string>();
  /** The tool calls whose step has not ended, with their scopes. Its end says what the model was sent. */
  const unsent = new Map<Of<"tool">, string>();
  /** The grounded answers that nobody has overruled or checked, with their scopes. */
  const unsettled = new Map<Of<"grounded">, string>();
  /** The `seq` at which each step began, by its scope. */
  const starts = new Map<string, number>();
  const downloads = new Map<string, Of<"download">>();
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
        if (scope && !isWithin(within, scope)) continue;
        item.stopped = true;
        open.delete(item);
      }
    }
    const settled = settlingOf(event);
    for (const [answer, within] of settled ? unsettled : []) {
      if (isWithin(within, scope) && unsettled.delete(answer)) answer.settled = settled;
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
        const { confidence, spans = [] } = event;
        const call = lastModel.get(scope);
        if (isGrounded(event)) {
          const found = { index: groundedAnswers++, quoted: spans.length, doubts: doubtsOf(event), confidence };
          unsettled.set(add<Of<"grounded">>({ seq, path, kind: "grounded", ...found }), scope);
        } else if (call) call.confidence ??= confidence;
        if (!event.repairs.length && !event.problems.length) break;
        if (call && !call.heal) call.heal = event;
        else other();
        break;
      }
      case "tool.start": {
        const use = add<Of<"tool">>({ seq, path, kind: "tool", call: event });
        tools.set(`${scope} ${event.id}`, use);
        open.set(use, scope);
        unsent.set(use, scope);
        const approval = approvals.get(`${path} ${event.callId}`);
        if (field(approval?.answer, "args")) use.edited = { from: field(approval?.question.data, "args") as Json };
        break;
      }
      case "tool.end": {
        const use = tools.get(`${scope} ${event.id}`);
        if (use) use.outcome = event;
        if (!use || !open.delete(use)) other();
        break;
      }
      case "question": {
        const asked = questions.get(event.id) ?? add<Of<"question">>({ seq, path, kind: "question", question: event });
        questions.set(event.id, asked);
        if (event.callId) approvals.set(`${path} ${event.callId}`, asked);
        break;
      }
      case "review": {
        const { outcome, answer, confidence, cutoff, reasons = [], setup } = event;
        add({ seq, path, kind: "review", outcome, answer, confidence, cutoff, reasons, accuracy: setup.accuracy });
        break;
      }
      case "cascade":
        add({ ...event, kind: "cascade" });
        break;
      case "context.cut":
        add({ seq, path, kind: "context", cut: event });
        break;
      case "model.download": {
        const download = downloads.get(event.model) ?? add<Of<"download">>({ ...event, kind: "download" });
        downloads.set(event.model, Object.assign(download, { done: event.done, total: event.total }));
        break;
      }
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
        const own = [...unsent].filter(([, within]) => isWithin(within, scope));
        const sent = own.length ? sentResults(event) : undefined;
        for (const [use] of own) {
          const cut = cutOf(sent?.get(use.call.callId), use.outcome?.result);
          if (cut) use.cut = cut;
          if (withoutEditNote(sent?.get(use.call.callId)).editedArgs) use.edited ??= {};
          unsent.delete(use);
        }
        const { recalled = [], citations, summary } = agentNotesOf(event);
        // What was recalled was looked up before anything else in the step.
        const first = starts.get(scope) ?? seq;
        for (const found of recalled) add({ seq: first, path, kind: "found", found });
        if (citations) add({ seq, path, kind: "found", found: citations });
        const cut =
          summary && items.findLast((item) => item.kind === "context" && item.seq > first && item.cut.messages);
        if (cut) Object.assign(cut, { summary });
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
      case "node.start":
        starts.set(scope, seq);
        break;
      case "reply.text": {
        const call = items.findLast((item) => item.kind === "model" && `${item.path}` === `${path}`) as
          | Of<"model">
          | undefined;
        if (call) call.textSoFar = (call.textSoFar ?? "").slice(0, event.from) + event.text;
        else other();
        break;
      }
      case "run.start":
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
