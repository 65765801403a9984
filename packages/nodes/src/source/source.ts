// A source, or one piece of it, and where values stand in it.
import { forEachNumberInWords } from "./number-words.ts";
import { forEachNumeral, type NumberListener } from "./numerals.ts";
import { type Range, stringFinder } from "./strings.ts";

export type { Range };

export interface Source extends Range {
  /** The whole source, even in a piece. All offsets are into this. */
  readonly text: string;
  /** Where the value stands in the whole source, in order. */
  readonly findAll: (value: string | number) => readonly Range[];
}

/** Each index is built when it is first needed, and the pieces of a source share it. */
export function toSource(text: string): Source {
  let findString: ((value: string) => Range[]) | undefined;
  let numbers: Map<number, Range[]> | undefined;
  const known = new Map<string | number, Range[]>();

  function search(value: string | number): Range[] {
    if (typeof value === "string") {
      findString ??= stringFinder(text);
      return findString(value);
    }
    numbers ??= indexNumbers(text);
    return numbers.get(value)?.sort((a, b) => a.start - b.start) ?? [];
  }

  function findAll(value: string | number): Range[] {
    const found = known.get(value) ?? search(value);
    known.set(value, found);
    return found;
  }
  return { text, start: 0, end: text.length, findAll };
}

function indexNumbers(text: string): Map<number, Range[]> {
  const numbers = new Map<number, Range[]>();
  const add: NumberListener = (value, start, end) => {
    const ranges = numbers.get(value) ?? [];
    ranges.push({ start, end });
    numbers.set(value, ranges);
  };
  forEachNumeral(text, add);
  forEachNumberInWords(text, add);
  return numbers;
}

/** Where the value stands within this piece. A word that the piece's edge cuts in two is not found by its half. */
export function occurrencesOf(value: string | number, { text, start, end, findAll }: Source): readonly Range[] {
  const all = findAll(value);
  if (end - start === text.length) return all;
  return all.slice(firstFrom(all, start), firstFrom(all, end)).filter((range) => range.end <= end);
}

/** The index of the first range that starts at `offset` or later. */
export function firstFrom(ranges: readonly Range[], offset: number): number {
  let [low, high] = [0, ranges.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((ranges[middle] as Range).start < offset) low = middle + 1;
    else high = middle;
  }
  return low;
}
