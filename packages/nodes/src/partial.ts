// `output.partial` events: a structured answer as it grows. The values are not yet repaired or checked.

import type { Json } from "@loopwright/base";
import type { Context } from "@loopwright/engine";
import type { Delta } from "@loopwright/models";
import { parsePartial, parseValue } from "./reader/parse.ts";

/** Each event parses the whole text again. Waiting for it to grow by this share keeps the total cost linear. */
const GROWTH = 1 / 64;
const OPENING_BRACKET = /[[{]/;
const THINKING = /^\s*(?:<think>|\[THINK\])/i;
const END_OF_THINKING = /<\/think>|\[\/THINK\]/i;

/** An `onDelta` for one model call. `attempt` counts from 1, as in `heal` events. */
export function partialOutput(ctx: Context<unknown>, attempt: number): (delta: Delta) => void {
  let text = "";
  let parsedLength = 0;
  let lastSent: string | undefined;
  return (delta) => {
    if (delta.reset) [text, parsedLength] = ["", 0];
    text += delta.text ?? "";
    if (text.length - parsedLength <= parsedLength * GROWTH) return;
    parsedLength = text.length;
    const value = valueSoFar(text);
    const json = JSON.stringify(value);
    if (value === undefined || json === lastSent) return;
    lastSent = json;
    ctx.emit({ type: "output.partial", attempt, value }, { store: false });
  };
}

function valueSoFar(text: string): Json | undefined {
  const answer = afterThinking(text);
  const start = answer.search(OPENING_BRACKET);
  return start < 0 ? undefined : (parsePartial(answer, start) as Json | undefined);
}

function afterThinking(text: string): string {
  const tag = END_OF_THINKING.exec(text);
  if (THINKING.test(text)) return tag ? text.slice(tag.index + tag[0].length) : "";
  if (!tag) return text;
  // A closing tag that was never opened ends the thinking too, unless it is in one of the answer's strings.
  const start = text.search(OPENING_BRACKET);
  const isInAnswer = start >= 0 && start < tag.index && parseValue(text, start).end > tag.index + 1;
  return isInAnswer ? text : text.slice(tag.index + tag[0].length);
}
