// Cuts a long source into pieces that overlap.
import type { Range } from "../source/source.ts";

export interface Chunk {
  /** The most characters in one piece. */
  chars: number;
  /** How many characters each piece shares with the one before it, at least. The default is a tenth of `chars`. */
  overlap?: number | undefined;
}

/** Where to end a piece, best first: after a paragraph, a line, a sentence or a word. */
const BREAKS = [/\n\s*\n/g, /\n/g, /[.!?]\s|[。！？]/g, /\s/g];

/** Stops after `most` pieces and one more, so that the caller can refuse too many without waiting for them all. */
export function split(text: string, { chars, overlap = Math.floor(chars / 10) }: Chunk, most: number): Range[] {
  // Each end of a piece may move back this far to reach a break. The pieces then still advance.
  const slack = Math.min(500, Math.floor((chars - overlap) / 5));
  const pieces: Range[] = [];
  let start = 0;
  while (start + chars < text.length && pieces.length < most) {
    const end = Math.max(start + 1, breakBefore(text, start + chars, slack));
    pieces.push({ start, end });
    start = overlap === 0 ? end : Math.max(start + 1, breakBefore(text, end - overlap, slack));
  }
  return [...pieces, { start, end: text.length }];
}

function breakBefore(text: string, limit: number, slack: number): number {
  const from = Math.max(0, limit - slack);
  for (const pattern of BREAKS) {
    const last = [...text.slice(from, limit).matchAll(pattern)].at(-1);
    if (last) return from + last.index + last[0].length;
  }
  // Half of a surrogate pair makes some providers refuse the whole request.
  return /[\udc00-\udfff]/.test(text.charAt(limit)) ? limit - 1 : limit;
}
