// A conversation's turns, its window, and the ids of its calls.
import type { AssistantMessage, Message } from "@loopwright/models";

export const startsTurn = (message: Message, index: number, messages: readonly Message[]) =>
  message.role === "user" && messages[index - 1]?.role !== "user";

/** The index at which the turn of the message at `index` begins. */
export const turnStartOf = (messages: readonly Message[], index: number) =>
  Math.max(
    0,
    messages.findLastIndex((message, at) => at <= index && startsTurn(message, at, messages)),
  );

/**
 * The index of the first message to send. It is always where a user's turn begins. When the window overflows it jumps
 * far enough to leave it half empty, so that many requests in a row share a prefix that the provider can cache.
 */
export function windowStart(messages: readonly Message[], window: number): number {
  if (messages.length <= window) return 0;
  let start = 0;
  let turns: number[] = [];
  for (let length = 1; length <= messages.length; length++) {
    if (startsTurn(messages[length - 1] as Message, length - 1, messages)) turns.push(length - 1);
    const wasSent = length === messages.length || messages[length]?.role === "assistant";
    if (!wasSent || length - start <= window) continue;
    start = turns.find((index) => length - index <= window / 2) ?? turns.at(-1) ?? start;
    turns = turns.filter((index) => index >= start);
  }
  return start;
}

/** Gives a result to each call that lacks one, as in the messages of a run that failed, and were passed back in. */
export function answerAllCalls(messages: readonly Message[]): Message[] {
  const content = "Error: The call was interrupted, so it may or may not have taken effect.";
  const whole: Message[] = [];
  let waiting: string[] = [];
  const fillIn = () => waiting.splice(0).map((id): Message => ({ role: "tool", tool_call_id: id, content }));
  for (const message of messages) {
    if (message.role === "tool") waiting = waiting.filter((id) => id !== message.tool_call_id);
    else whole.push(...fillIn());
    whole.push(message);
    if (message.role === "assistant") waiting = message.tool_calls?.map(({ id }) => id) ?? [];
  }
  return [...whole, ...fillIn()];
}

const callIds = (messages: readonly Message[]) =>
  new Set(
    messages.flatMap((message) => (message.role === "assistant" && message.tool_calls?.map(({ id }) => id)) || []),
  );

/** A number past which no id of ours is in use, in `messages` or in the `callsBefore` calls that came before them. */
export function lastCallNumber(messages: readonly Message[], callsBefore: number): number {
  const ids = [...callIds(messages)];
  return ids.reduce(
    (last, id) => Math.max(last, Number(/^call(\d{5,9})$/.exec(id)?.[1] ?? 0)),
    callsBefore + ids.length,
  );
}

/** Models repeat ids and leave them out. Ours are unique in the conversation, and of a form that every provider takes. */
export function withOwnIds(reply: AssistantMessage, history: readonly Message[], callsBefore = 0): AssistantMessage {
  if (!reply.tool_calls?.length) return reply;
  const taken = callIds(history);
  let number = callsBefore + taken.size;
  function nextId(): string {
    const id = `call${String(++number).padStart(5, "0")}`;
    return taken.has(id) ? nextId() : id;
  }
  const tool_calls = reply.tool_calls.map((call) => ({ ...call, id: nextId(), type: "function" as const }));
  return { ...reply, tool_calls };
}
