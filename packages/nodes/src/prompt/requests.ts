// What the model is sent, at first and after a rejected reply. docs/real-model.md has the measurements behind it.
import { editSchema, isFields, type JsonObject } from "@loopwright/base";
import type { Attempt, Message, ModelRequest } from "@loopwright/models";
import { correction, renderProblems } from "../feedback.ts";
import { withSystem } from "../messages.ts";
import { quotingDates } from "../schema/quoting.ts";
import { withDatesAsWritten } from "../source/date-values.ts";
import { shownSource, type Task } from "../task.ts";
import { describeSchema } from "./outline.ts";

type Request = Pick<ModelRequest, "messages" | "schema" | "settings">;

const FROM_SOURCE = "Copy each value from the text. Leave out a key that the text does not give.";
const FROM_PIECE = "The text is one part of a longer one. Give only what this part says.";
const FOR_VOTERS = [
  "Read everything to the end before you answer.",
  "Take care that each value is in the right place.",
  "Prefer what is stated to what is likely.",
  "Take care to miss nothing.",
];
const RESTART_TEMPERATURE = 0.7;

const shownContract = <T>({ contract, source }: Task<T>) =>
  contract && source && !source.hasOldRules ? quotingDates(contract) : contract;

/** The parts that are the same for every input come first, so that a server's prompt cache holds them. */
export async function firstRequest<T>(task: Task<T>): Promise<Request> {
  const { source, voter, votes, settings } = task;
  const contract = shownContract(task);
  const schema = contract && withKeysRotated(contract.json, voter);
  const instructions = [
    schema && describeSchema(schema),
    source && FROM_SOURCE,
    task.purpose === "piece" && FROM_PIECE,
    voter > 0 && `You are reader ${voter + 1}. ${FOR_VOTERS[(voter - 1) % FOR_VOTERS.length]}`,
  ];
  const text = shownSource(task);
  const conversation = text === undefined ? task.conversation : withSource(task.conversation, text);
  const messages = withSystem(conversation, undefined, instructions.filter(Boolean).join("\n"));

  const examples = (await task.examples?.choose(text ?? lastUserText(messages), voter, votes)) ?? [];
  const turns = examples.flatMap(({ input, reply }): Message[] => [
    { role: "user", content: input },
    { role: "assistant", content: contract?.hasDates ? withDatesAsWritten(reply, input) : reply },
  ]);
  messages.splice(messages[0]?.role === "system" ? 1 : 0, 0, ...turns);
  // Examples teach the form well enough, and a server's schema mode would force its own order of keys on the reply.
  return { messages, schema: examples.length > 0 ? undefined : schema, settings };
}

/** Shows the model its reply and the problems. A model that only repeats itself starts again instead, less predictably. */
export function nextRequest<T>(task: Task<T>, first: Request, last: Request, attempts: readonly Attempt[]): Request {
  const attempt = attempts.at(-1) as Attempt;
  const schema = first.schema ?? shownContract(task)?.json;
  if (attempts.findIndex(({ reply }) => reply === attempt.reply) === attempts.length - 1) {
    return { ...last, schema, messages: [...last.messages, ...correction(attempt, task.contract ? "json" : "text")] };
  }
  const warning = `An earlier reply could not be used. Avoid its problems:\n${renderProblems(attempt.problems)}`;
  const temperature = Math.max(task.settings?.temperature ?? 0, RESTART_TEMPERATURE);
  return {
    messages: withSystem(first.messages, undefined, warning),
    schema,
    settings: { ...task.settings, temperature },
  };
}

/**
 * A prompt that is only text joins the system message, so that the source is a message of its own: like each example's
 * input, apart from the instructions, and the very string that the store already has.
 */
function withSource(conversation: readonly Message[], source: string): Message[] {
  const earlier = conversation.slice(0, -1);
  const last = conversation.at(-1) as Message;
  if (last.role !== "user") return [...conversation, { role: "user", content: source }];
  if (typeof last.content === "string" && earlier.every(({ role }) => role === "system")) {
    return [...withSystem(earlier, undefined, last.content), { role: "user", content: source }];
  }
  // Some chat templates refuse two user messages in a row.
  const parts = typeof last.content === "string" ? [{ type: "text" as const, text: last.content }] : last.content;
  return [...earlier, { role: "user", content: [...parts, { type: "text", text: source }] }];
}

export function lastUserText(messages: readonly Message[]): string {
  const content = messages.findLast((message) => message.role === "user")?.content ?? "";
  return typeof content === "string"
    ? content
    : content.map((part) => (part.type === "text" ? part.text : "")).join("\n");
}

/** Each voter meets the keys in another order, and so answers them in another order. */
function withKeysRotated(schema: JsonObject, voter: number): JsonObject {
  if (voter === 0) return schema;
  return editSchema(schema, (subschema) => {
    if (!isFields(subschema.properties)) return;
    const entries = Object.entries(subschema.properties);
    const turn = voter % entries.length;
    subschema.properties = Object.fromEntries([...entries.slice(turn), ...entries.slice(0, turn)]);
  });
}
