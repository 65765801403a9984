// Tool results of which the model was sent only a part. They are found by comparing a result with the tool's message.

import { type Json, tryParseJson } from "@loopwright/base";
import type { EventOf } from "@loopwright/engine";
import type { Message } from "@loopwright/models";
import { textOf } from "../page/values/message.ts";
import type { Cut } from "../views.ts";
import type { Step } from "./steps.ts";

export const asText = (value: Json) => (typeof value === "string" ? value : JSON.stringify(value));

/** The text of the tool messages that a step added, by the id of their call. */
export function sentResults(end: EventOf<"node.end"> | undefined): Map<string | undefined, string> {
  const added = end?.changes.find((change) => change.op === "append" && change.path.join() === "messages")?.value;
  const messages = (Array.isArray(added) ? added : []) as Message[];
  return new Map(messages.flatMap((one) => (one?.role === "tool" ? [[one.tool_call_id, textOf(one)] as const] : [])));
}

/** When a call's arguments were changed on approval, the first line of its message tells the model the new ones. */
export function withoutEditNote(sent: string | undefined): { text: string | undefined; editedArgs?: Json | undefined } {
  const [note = "", args] = /^\(On approval, the arguments were changed to ([^\n]*)\.\)\n/.exec(sent ?? "") ?? [];
  return { text: sent?.slice(note.length), editedArgs: args === undefined ? args : (tryParseJson(args) as Json) };
}

/** The model is sent the start and the end of a long result, so what it did not see lies between the two. */
export function cutOf(message: string | undefined, result: Json | undefined): Cut | undefined {
  const sent = withoutEditNote(message).text;
  const text = asText(result ?? "");
  if (sent === undefined || sent.length >= text.length) return undefined;
  const whole = text.replace(/\p{Surrogate}/gu, "\ufffd");
  let start = 0;
  while (start < sent.length && sent[start] === whole[start]) start++;
  let tail = 0;
  while (start + tail < sent.length && sent.at(-1 - tail) === whole.at(-1 - tail)) tail++;
  return { sentLength: sent.length, unseen: { start, end: whole.length - tail } };
}

/** How many of the results of a finished step's tools were cut short for the model. */
export function countCutResults({ end, events, path }: Step): number {
  const sent = sentResults(end);
  const results = events
    .filter((event) => event.type === "tool.end")
    .filter((event) => event.path.length === path.length);
  return results.filter(({ callId, result }) => cutOf(sent.get(callId), result)).length;
}
