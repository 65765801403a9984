// Reads a reply that is wanted as plain text.
import { LIMITS, TOO_LONG } from "./limits.ts";
import { type Reading, refusal } from "./read.ts";

/** The text is kept exactly, but for the thinking that some local models put before it. */
export function readText(reply: string): Reading<string> {
  if (reply.length > LIMITS.length) return refusal(TOO_LONG);
  const thinks = reply.trimStart().startsWith("<think>");
  const end = thinks ? reply.indexOf("</think>") : 0;
  if (end < 0) return refusal("The reply ends inside <think>. Close it, then give the answer.");
  const value = thinks ? reply.slice(end + "</think>".length).trimStart() : reply;
  if (value.trim() === "") return refusal("The reply is empty.");
  return { ok: true, value, repairs: thinks ? ["left out the thinking before the text"] : [] };
}
