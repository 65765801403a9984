// Reads a reply that is wanted as plain text.
import { LIMITS, TOO_LONG } from "./limits.ts";
import { type Reading, refusal } from "./read.ts";

const THINKING_TAGS = [
  ["<think>", "</think>"],
  ["[THINK]", "[/THINK]"],
] as const;

/** The text is kept exactly, apart from the thinking that some local models put before it. */
export function readText(reply: string): Reading<string> {
  if (reply.length > LIMITS.length) return refusal(TOO_LONG);
  const value = afterThinking(reply);
  if (value === undefined) {
    return refusal(`The reply ends inside ${/^\S*?[>\]]/.exec(reply.trim())}. Close it, then give the answer.`);
  }
  if (value.trim() === "") return refusal("The reply is empty.");
  return { ok: true, value, repairs: value === reply ? [] : ["left out the thinking before the text"] };
}

/** Undefined if the reply ends while the model is still thinking. */
export function afterThinking(reply: string): string | undefined {
  for (const [opening, closing] of THINKING_TAGS) {
    const end = reply.indexOf(closing);
    const opened = reply.trimStart().startsWith(opening);
    if (opened && end < 0) return undefined;
    const after = reply.slice(end + closing.length);
    if (end >= 0 && (opened || endsThinking(reply.slice(0, end), after[0], opening))) return after.trimStart();
  }
  return reply;
}

/**
 * Some chat templates put the opening tag in the prompt, so the reply has only the closing one. A tag that stands in a
 * sentence, in quotes or in code is part of the text.
 */
function endsThinking(before: string, next: string | undefined, opening: string): boolean {
  if (before.includes(opening) || before.split("```").length % 2 === 0) return false;
  const previous = before.at(-1) ?? "\n";
  return previous === "\n" || !(/[ "'`“‘(]/.test(previous) || /["'`”’),.]/.test(next ?? ""));
}
