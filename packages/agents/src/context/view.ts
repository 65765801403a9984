// What the model is sent of a conversation that has been cut. The stored messages are never changed.
import type { ContentPart, Message } from "@loopwright/models";
import { answerAllCalls, startsTurn, turnStartOf } from "../history.ts";
import { leftOut, type Results } from "./results.ts";

/** Each is an index into the messages, but for the last. */
export interface Cuts {
  /** Messages before this are not sent, except for the user's that began its turn. */
  readonly start: number;
  /** Long tool results before this give way to a note. */
  readonly resultsFrom: number;
  /** Files before this give way to a note. */
  readonly filesFrom: number;
  /** A result that is longer than this is sent in part. */
  readonly resultChars: number;
}

/** A shorter result takes little more room than its note would. */
export const SHORT_RESULT = 300;

export function viewOf(history: readonly Message[], cuts: Cuts, results: Results): Message[] {
  const task = turnStartOf(history, cuts.start);
  const shown = history.flatMap((message, index): Message | [] => {
    if (message.role === "system" || index < (message.role === "user" ? task : cuts.start)) return [];
    if (message.role === "user" && index < cuts.filesFrom && hasFiles(message)) {
      const note = { type: "text", text: "(A file was here, which can no longer be shown.)" } as const;
      return { ...message, content: message.content.map((part) => (part.type === "text" ? part : note)) };
    }
    if (message.role !== "tool" || message.content.length <= SHORT_RESULT) return message;
    if (index < cuts.resultsFrom) return { ...message, content: leftOut(message.tool_call_id) };
    if (message.content.length <= cuts.resultChars) return message;
    return { ...message, content: results.startOf(message.tool_call_id, cuts.resultChars) };
  });
  return answerAllCalls(shown);
}

export function hasFiles(message: Message): message is Message & { content: readonly ContentPart[] } {
  return Array.isArray(message.content) && message.content.some((part) => part.type !== "text");
}

/**
 * Cuts a conversation that takes more than `room` tokens down to half of that or less, so that the next cut is far off
 * and the requests until then share a prefix. The turn's task and the exchange under way are never cut.
 */
export function cutOlder(
  history: readonly Message[],
  cuts: Cuts,
  room: number,
  tokensOf: (cuts: Cuts) => number,
): Cuts {
  const task = turnStartOf(history, history.length - 1);
  const current = Math.max(
    task,
    history.findLastIndex(({ role }) => role === "assistant"),
  );
  const withNothingOld = tokensOf({ ...cuts, start: current });
  const needed = tokensOf({ ...cuts, start: current, resultChars: 0 });
  const free = room - needed;

  const resultsFrom = firstTrue(
    cuts.resultsFrom,
    current,
    (at) => tokensOf({ ...cuts, resultsFrom: at }) <= needed + free / 2,
  );
  const oldFrom = (start: number) => tokensOf({ ...cuts, resultsFrom, start }) - withNothingOld;
  if (oldFrom(cuts.start) <= free / 2) return { ...cuts, resultsFrom };

  // Earlier turns go whole, and this one by exchanges.
  const enough = firstTrue(cuts.start, current, (at) => oldFrom(at) <= free / 4);
  const start = history.findIndex(
    (message, at) => at >= enough && (at > task ? message.role === "assistant" : startsTurn(message, at, history)),
  );
  return { ...cuts, resultsFrom, start: Math.max(start, cuts.start) };
}

/** Sends as much of the newest results as there is room for. */
export function cutResults(
  history: readonly Message[],
  cuts: Cuts,
  room: number,
  tokensOf: (cuts: Cuts) => number,
): Cuts {
  if (tokensOf(cuts) <= room) return cuts;
  const longest = history.reduce((most, { role, content }) => Math.max(most, role === "tool" ? content.length : 0), 0);
  const tooMany = firstTrue(SHORT_RESULT, longest, (resultChars) => tokensOf({ ...cuts, resultChars }) > room);
  return { ...cuts, resultChars: tooMany - 1 };
}

/** The lowest whole number from `low` that passes a test which all higher ones pass too. It is `high` if none below does. */
function firstTrue(low: number, high: number, test: (n: number) => boolean): number {
  if (low >= high) return low;
  const middle = Math.floor((low + high) / 2);
  return test(middle) ? firstTrue(low, middle, test) : firstTrue(middle + 1, high, test);
}
