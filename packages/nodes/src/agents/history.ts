// What the model is sent of a conversation. The stored messages are never changed.
import type { Context } from "loopwright";
import { callModel, finishedText } from "../../../models/src/call.ts";
import { ModelError } from "../../../models/src/error.ts";
import type { AssistantMessage, Message } from "../../../models/src/types.ts";
import { readText } from "../output/text.ts";
import type { Config } from "./options.ts";
import type { AgentState } from "./types.ts";

/**
 * The index of the first message to send. It is always where a user's turn begins. When the window overflows it jumps
 * far enough to leave it half empty, so that many requests in a row share a prefix that the provider can cache.
 */
export function windowStart(messages: readonly Message[], window: number): number {
  let start = 0;
  let turns: number[] = [];
  for (let length = 1; length <= messages.length; length++) {
    if (messages[length - 1]?.role === "user" && messages[length - 2]?.role !== "user") turns.push(length - 1);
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

/** Models repeat ids and leave them out. Ours are unique in the conversation, and of a form that every provider takes. */
export function withOwnIds(reply: AssistantMessage, earlier: readonly Message[]): AssistantMessage {
  const taken = new Set(
    earlier.flatMap((message) => (message.role === "assistant" && message.tool_calls?.map(({ id }) => id)) || []),
  );
  let number = taken.size;
  function nextId(): string {
    const id = `call${String(++number).padStart(5, "0")}`;
    return taken.has(id) ? nextId() : id;
  }
  const tool_calls = reply.tool_calls?.map((call) => ({ ...call, id: nextId(), type: "function" as const }));
  return { ...reply, tool_calls };
}

const SUMMARIZE =
  "You keep the notes of a long conversation. Rewrite the notes so that they also cover the new messages. Keep " +
  "names, numbers, decisions, the user's wishes and whatever is unfinished. Reply with the notes alone, in at most 300 words.";

/** Extends the summary to cover the messages before `upTo`. */
export function summarize(
  { messages, summary }: { messages: readonly Message[]; summary?: AgentState["summary"] },
  upTo: number,
  { model, settings }: Config,
  ctx: Context,
): Promise<AgentState["summary"]> {
  const lines = messages.slice(summary?.upTo ?? 0, upTo).map(asLine);
  const content = `Notes so far:\n${summary?.text ?? "(none)"}\n\nNew messages:\n${lines.join("\n")}`;
  const request: Message[] = [
    { role: "system", content: SUMMARIZE },
    { role: "user", content },
  ];
  const work = async (own: Context) => {
    const reading = readText(finishedText(await callModel(model, { messages: request, settings }, own)));
    if (!reading.ok) throw new ModelError("invalid_output", "The model gave no summary of the earlier messages.");
    return { text: reading.value, upTo };
  };
  return ctx.scope("summarize", work, { forgetOnError: true });
}

function asLine(message: Message): string {
  const { role, content } = message;
  const parts =
    typeof content === "string" ? [content] : (content ?? []).map((p) => ("text" in p ? p.text : "(image)"));
  const calls = message.role === "assistant" ? (message.tool_calls ?? []) : [];
  return `${role}: ${[...parts, ...calls.map((call) => `${call.function.name}(${call.function.arguments})`)].join(" ")}`;
}
