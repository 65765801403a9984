// `output.partial` events: a structured answer as it grows. The values are not yet repaired or checked.

import type { Json } from "@loopwright/base";
import type { Context } from "@loopwright/engine";
import type { Delta } from "@loopwright/models";
import { parsePartial } from "./reader/parse.ts";
import { afterThinking } from "./text.ts";

/** Each event parses the whole text again. Waiting for it to grow by this share keeps the total cost linear. */
const GROWTH = 1 / 64;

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
  // A closing tag in one of the answer's own strings ends no thinking.
  const answer = /^\s*(?:```\w*\s*)?[[{]\s*"/.test(text) ? text : (afterThinking(text) ?? "");
  const start = answer.search(/[[{]/);
  return start < 0 ? undefined : (parsePartial(answer, start) as Json | undefined);
}
