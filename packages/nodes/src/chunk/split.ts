// Cuts a long source into pieces that overlap.
import { BREAKS, breakBefore } from "@loopwright/base";
import type { Range } from "../source/ranges.ts";

export interface Chunk {
  /** The most characters in one piece. */
  chars: number;
  /** How many characters each piece shares with the one before it, at least. The default is a tenth of `chars`. */
  overlap?: number | undefined;
}

/** Stops after `most` pieces and one more, so that the caller can refuse too many without waiting for them all. */
export function split(text: string, { chars, overlap = Math.floor(chars / 10) }: Chunk, most: number): Range[] {
  // Each end of a piece may move back this far to reach a break. The pieces then still advance.
  const slack = Math.min(500, Math.floor((chars - overlap) / 5));
  return cutUp(text, chars, most, {
    endBefore: (limit) => breakBefore(text, limit, slack, BREAKS),
    startBefore: (end) => (overlap === 0 ? end : breakBefore(text, end - overlap, slack, BREAKS)),
  });
}

/** For a source that the caller gave no `chunk`. A piece ends with a page if it can, and the next repeats its last lines. */
export function splitAtPages(text: string, chars: number, most: number): Range[] {
  return cutUp(text, chars, most, {
    endBefore: (limit) => breakBefore(text, limit, Math.floor(chars / 2), [/\f/g, ...BREAKS]),
    startBefore: (end) => breakBefore(text, end - 10, Math.min(1000, Math.floor(chars / 5)), [/\f/g, ...BREAKS]),
  });
}

function cutUp(
  text: string,
  chars: number,
  most: number,
  cuts: Record<"endBefore" | "startBefore", (offset: number) => number>,
): Range[] {
  const pieces: Range[] = [];
  let start = 0;
  while (start + chars < text.length && pieces.length < most) {
    const end = Math.max(start + 1, cuts.endBefore(start + chars));
    pieces.push({ start, end });
    start = Math.max(start + 1, cuts.startBefore(end));
  }
  return [...pieces, { start, end: text.length }];
}
