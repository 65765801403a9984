// `output.partial` events: a structured answer as it grows. The values are not yet repaired or checked.
import type { Context, Json } from "loopwright";
import type { Delta } from "../../../models/src/types.ts";
import { parsePartial } from "./reader/parse.ts";

/** Each event parses the whole text again. Waiting for it to grow by this share keeps the total cost linear. */
const GROWTH = 1 / 64;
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
  const from = text.search(END_OF_THINKING);
  if (from < 0 && THINKING.test(text)) return undefined;
  const answer = from < 0 ? text : text.slice(from).replace(END_OF_THINKING, "");
  const start = answer.search(/[[{]/);
  return start < 0 ? undefined : (parsePartial(answer, start) as Json | undefined);
}
