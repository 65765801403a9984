// Finds columns of prose, so that each is read whole. The columns of a table, and labels with their values, look much
// alike but must be read across. What tells prose apart is that its lines fill the column and its sentences run on.
import { CELL_GAP, type Cell, isFarBelow, type Line, median, toLines } from "./lines.ts";

const FEWEST_LINES = 3;
const FEWEST_CHARACTERS = 18;
/** The deepest indent of a paragraph, in font sizes. */
const INDENT = 3;

/** It starts with a small letter, or in a script that has no capitals. */
const runsOn = ({ words }: Cell) => /^[\p{Ll}\p{Lo}]/u.test(words[0]?.word.text ?? "");

/** The blocks of a page, in the order of reading. A page with no columns of prose is one block. */
export function toBlocks(lines: readonly Line[]): (readonly Line[])[] {
  for (const gutter of possibleGutters(lines)) {
    for (const [from, to] of clearStretches(lines, gutter)) {
      const found = proseAround(lines.slice(from, to), gutter);
      if (!found) continue;
      const [start, end] = [from + found.start, from + found.end];
      const [left, right] = sidesOf(lines.slice(start, end), gutter);
      return [lines.slice(0, start), left, right, lines.slice(end)].flatMap(toBlocks);
    }
  }
  return lines.length > 0 ? [lines] : [];
}

const isLong = ({ words }: Cell) => words.reduce((sum, { word }) => sum + word.text.length + 1, 0) > FEWEST_CHARACTERS;

/** From left to right, the places just before those at which several long cells start. */
function possibleGutters(lines: readonly Line[]): number[] {
  const size = median(lines.map((line) => line.size));
  const starts = lines.flatMap((line) => line.cells).flatMap((cell) => (isLong(cell) ? cell.left : []));
  starts.sort((a, b) => a - b);
  const gutters: number[] = [];
  let last = starts[0] ?? 0;
  for (const [index, start] of starts.entries()) {
    if (start - last < size || (starts[index + FEWEST_LINES - 1] ?? Infinity) - start > size / 2) continue;
    gutters.push(start - (CELL_GAP * size) / 2);
    last = start;
  }
  return gutters;
}

/** The stretches of lines in which no cell lies across the gutter. */
function* clearStretches(lines: readonly Line[], gutter: number): Generator<[from: number, to: number]> {
  let from = 0;
  for (let to = 0; to <= lines.length; to++) {
    const line = lines[to];
    if (line && !line.cells.some(({ left, right }) => left < gutter && gutter < right)) continue;
    if (to - from >= FEWEST_LINES) yield [from, to];
    from = to + 1;
  }
}

/** Each side's lines are made afresh, since those of two columns need not be level with each other. */
function sidesOf(lines: readonly Line[], gutter: number): [Line[], Line[]] {
  const words = lines.flatMap((line) => line.words);
  return [toLines(words.filter(({ left }) => left < gutter)), toLines(words.filter(({ left }) => left >= gutter))];
}

/**
 * Which of the lines are columns of prose. They are judged in bands, cut where a gap runs across the page, so that a
 * heading above the columns or a table below them is left as it is. One band must have prose on both sides.
 */
function proseAround(lines: readonly Line[], gutter: number): { start: number; end: number } | undefined {
  const cuts = lines.flatMap((line, index) => (index === 0 || isFarBelow(lines[index - 1] as Line, line) ? index : []));
  const bands = cuts.map((start, index) => {
    const end = cuts[index + 1] ?? lines.length;
    return { start, end, proseSides: sidesOf(lines.slice(start, end), gutter).filter(isProse).length };
  });
  const first = bands.findIndex(({ proseSides }) => proseSides === 2);
  if (first === -1) return undefined;

  // The columns go on for as long as one side is prose. A band that is too short to judge, a heading say, is passed.
  function reach(step: 1 | -1) {
    let reached = bands[first] as (typeof bands)[number];
    for (let index = first + step, band = bands[index]; band; index += step, band = bands[index]) {
      if (band.proseSides > 0) reached = band;
      else if (band.end - band.start >= FEWEST_LINES) break;
    }
    return reached;
  }
  return withoutStrays(lines, gutter, reach(-1).start, reach(1).end);
}

/** A table or a letterhead may stand right against the columns. It shows by text that is at no column's edge. */
function withoutStrays(lines: readonly Line[], gutter: number, start: number, end: number) {
  const size = median(lines.map((line) => line.size));
  const rightSides = lines.slice(start, end).map((line) => line.cells.filter(({ left }) => left >= gutter));
  const edges = rightSides.flat().flatMap((cell) => (isLong(cell) && runsOn(cell) ? cell.left : []));
  const kinds = rightSides.map(([cell]) => {
    if (!cell) return "empty";
    if (!edges.some((edge) => cell.left > edge - size && cell.left < edge + INDENT * size)) return "stray";
    return isLong(cell) || runsOn(cell) ? "prose" : "heading";
  });
  const [firstProse, lastProse] = [kinds.indexOf("prose"), kinds.lastIndexOf("prose")];
  if (firstProse === -1) return undefined;
  const after = kinds.findIndex((kind, index) => index > lastProse && kind !== "empty");
  return { start: start + kinds.lastIndexOf("stray", firstProse) + 1, end: after === -1 ? end : start + after };
}

/** Only the first column is judged, as more may follow. */
function isProse(lines: readonly Line[]): boolean {
  const firsts = lines.map((line) => line.cells[0] as Cell);
  const margin = firsts.filter(isLong).reduce((least, { left }) => Math.min(least, left), Infinity);
  const indent = INDENT * median(lines.map(({ size }) => size));
  const long = firsts.filter((cell) => isLong(cell) && cell.left - margin < indent);
  const edge = median(long.map(({ right }) => right));
  const { length } = firsts.filter(({ left }) => left < edge);
  const full = long.filter(({ left, right }) => Math.abs(edge - right) < 0.2 * (right - left));
  return (
    full.length >= Math.max(FEWEST_LINES - 1, 0.55 * length) &&
    long.filter(runsOn).length >= 0.3 * length &&
    length >= FEWEST_LINES
  );
}
