// Finds strings in a source. The source is read once, and a search looks only where the string's rarest token stands.

import type { Range } from "./ranges.ts";
import { forEachToken } from "./tokens.ts";

/**
 * Gives a function that lists where a string stands in `source`, in order and without overlaps.
 * With `dropsHyphens`, a hyphen between letters counts for nothing, and nor does a line break after it.
 */
export function stringFinder(source: string, dropsHyphens: boolean): (value: string) => Range[] {
  const ids = new Map<string, number>();
  /** For each id, the numbers of the tokens that have it. */
  const positions: number[][] = [];
  const tokens: number[] = [];
  const starts: number[] = [];
  const ends: number[] = [];
  /** Whether each token goes on from the one before it with no boundary between, as the 12 in A12 does. */
  const joined: boolean[] = [];

  let wordEnd = -1;
  forEachToken(source, dropsHyphens, (token, start, end, isWord) => {
    const id = ids.get(token) ?? positions.push([]) - 1;
    ids.set(token, id);
    positions[id]?.push(tokens.length);
    joined.push((isWord && start === wordEnd) || start === starts.at(-1));
    tokens.push(id);
    starts.push(start);
    ends.push(end);
    wordEnd = isWord ? end : -1;
  });

  return (value) => {
    const wanted: number[] = [];
    forEachToken(value, dropsHyphens, (token) => wanted.push(ids.get(token) ?? -1));
    if (wanted.length === 0 || wanted.includes(-1)) return [];
    const positionsAt = (offset: number) => positions[wanted[offset] as number] as number[];
    const rarest = wanted.reduce((best, _, i) => (positionsAt(i).length < positionsAt(best).length ? i : best), 0);

    const found: Range[] = [];
    let free = 0;
    /** Where the last try failed. The next is compared there first, so that a long near miss is not read again and again. */
    let mismatch = -1;
    for (const position of positionsAt(rarest)) {
      const first = position - rarest;
      const next = first + wanted.length;
      if (first < free || next > tokens.length || joined[first] || joined[next]) continue;
      if (mismatch >= first && tokens[mismatch] !== wanted[mismatch - first]) continue;
      mismatch = first + wanted.findIndex((id, i) => tokens[first + i] !== id);
      if (mismatch >= first) continue;
      found.push({ start: starts[first] as number, end: ends[next - 1] as number });
      free = next;
    }
    return found;
  };
}
