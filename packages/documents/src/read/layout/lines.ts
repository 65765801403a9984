// Gathers the words of a page into lines, by where they stand. The order in which they were drawn plays no part.
import type { Box } from "../parts.ts";

/** A word as a PDF or OCR gives it. Any unit of length will do, and y grows downwards. */
export interface Word {
  readonly text: string;
  /** Where its baseline starts. */
  readonly x: number;
  readonly y: number;
  /** The direction of its baseline, in radians, clockwise from level. */
  readonly angle: number;
  /** Its length along the baseline. */
  readonly width: number;
  /** The size of its font. */
  readonly size: number;
  readonly box: Box;
  /** No space was seen before it, so it may be the rest of a word that was drawn in pieces. */
  readonly mayBePiece?: boolean;
  readonly isUnsure?: boolean;
}

/** A word on a page that has been turned so that its text is level. */
export interface Placed {
  readonly word: Word;
  readonly left: number;
  readonly right: number;
  readonly baseline: number;
}

export interface Line {
  /** From left to right, and never empty. */
  readonly words: readonly Placed[];
  readonly cells: readonly Cell[];
  readonly baseline: number;
  readonly size: number;
}

/** Words with only ordinary spaces between them: a cell of a table, or a column's share of a line. */
export interface Cell {
  readonly words: Placed[];
  readonly left: number;
  right: number;
}

/** A gap wider than this, in font sizes, parts two cells. A space is about 0.3, or 0.6 in a typewriter's font. */
export const CELL_GAP = 0.8;

export const median = (values: readonly number[]) => new Float64Array(values).sort()[values.length >> 1] ?? 0;

/** The page's words for each direction of writing, the commonest first. So a stamp or a margin note breaks no line. */
export function byDirection(words: readonly Word[]): Placed[][] {
  const groups = new Map<number, Word[]>();
  for (const word of words) {
    const direction = (Math.round((word.angle * 6) / Math.PI) + 12) % 12;
    if (!groups.has(direction)) groups.set(direction, []);
    groups.get(direction)?.push(word);
  }
  return [...groups.values()].sort((a, b) => b.length - a.length).map(level);
}

/** Also takes out the slant of a page that was scanned askew. */
function level(words: readonly Word[]): Placed[] {
  const sin = median(words.map(({ angle }) => Math.sin(angle)));
  const cos = median(words.map(({ angle }) => Math.cos(angle)));
  return words.map((word) => {
    const left = word.x * cos + word.y * sin;
    return { word, left, right: left + word.width, baseline: word.y * cos - word.x * sin };
  });
}

/** From top to bottom. A raised or lowered word, such as the number of a footnote, stays in its line. */
export function toLines(words: readonly Placed[]): Line[] {
  const groups: Placed[][] = [];
  for (const placed of words.toSorted((a, b) => a.baseline - b.baseline)) {
    const group = groups.at(-1);
    if (group?.[0] && isSameLine(group[0], placed)) group.push(placed);
    else groups.push([placed]);
  }
  return groups.map(toLine);
}

function toLine(group: Placed[]): Line {
  const { baseline } = group[group.length >> 1] as Placed;
  const size = median(group.map(({ word }) => word.size));
  group.sort((a, b) => a.left - b.left);
  const words = group.filter((placed, index) => index === 0 || !isDrawnTwice(group[index - 1] as Placed, placed));
  return { baseline, size, words, cells: toCells(words) };
}

function isSameLine(first: Placed, next: Placed): boolean {
  const a = first.word.size;
  const b = next.word.size;
  return next.baseline - first.baseline <= Math.min(0.5 * Math.max(a, b), 0.7 * Math.min(a, b));
}

/** Some programs make text bold, or give it a shadow, by drawing it again a hair's breadth away. */
const isDrawnTwice = (before: Placed, { word, left }: Placed) =>
  before.word.text === word.text && left - before.left < 0.15 * word.size;

function toCells(words: readonly Placed[]): Cell[] {
  const cells: Cell[] = [];
  for (const placed of words) {
    const cell = cells.at(-1);
    if (cell && placed.left - cell.right <= CELL_GAP * placed.word.size) {
      cell.words.push(placed);
      cell.right = Math.max(cell.right, placed.right);
    } else cells.push({ words: [placed], left: placed.left, right: placed.right });
  }
  return cells;
}

/** Whether there is room for an empty line between two lines. */
export const isFarBelow = (above: Line, below: Line) =>
  below.baseline - above.baseline > 2 * Math.max(above.size, below.size);
