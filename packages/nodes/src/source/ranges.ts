// Stretches of a source.

/** Offsets for `source.slice`. */
export interface Range {
  start: number;
  end: number;
}

/** One place where a value stands. */
export interface Occurrence extends Range {
  /** What the answer gets in place of the text there, such as a date as YYYY-MM-DD. */
  value?: string | undefined;
  /** Why the text there may mean something else. */
  doubt?: string | undefined;
  /** The doubt falls away if the schema wants a whole number, which leaves 1,250 only one reading. */
  isClearIfWhole?: boolean;
  /** For the 100 in "2 100": the whole, which is one number unless the answer has a use for the 2 as well. */
  partOf?: Range | undefined;
  /** For a value on several lines of a table's cell: where it ends. `end` is then the end of its first line. */
  lastLineEnd?: number | undefined;
}

export const overlap = (a: Range, b: Range) => a.start < b.end && b.start < a.end;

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

/** The one of `ranges` in which `inner` lies. They are in order, and do not overlap. */
export function holderOf<R extends Range>(ranges: readonly R[], inner: Range): R | undefined {
  const last = ranges[firstFrom(ranges, inner.start + 1) - 1];
  return last && inner.end <= last.end ? last : undefined;
}
