// A text that is laid out with spaces, as a PDF's is, read down its columns instead of along its lines. In a table, a
// description of two lines has the row's amounts between its halves, and only this reading has it in one piece.
import { firstFrom, type Occurrence, type Range } from "./ranges.ts";

interface Cell extends Range {
  readonly column: number;
  below?: Cell;
  hasAbove?: boolean;
}

/** Words with single spaces between them. */
const CELL = /\S+(?: \S+){0,999}/g;
/** How many characters the next line of a cell may be indented by. */
const INDENT = 3;
/** No value has this, so none is found across two columns. */
const COLUMN_END = "\0";

/** `makeFinder` gives a function that finds values in a text. The result finds them in the columns of `text`. */
export function columnFinder(text: string, makeFinder: (text: string) => (value: string) => Occurrence[]) {
  const cells = cellsOf(text);
  /** The place of each cell in `downwards`, and how much further on it stands in `text`. */
  const copies: (Range & { shift: number })[] = [];
  let downwards = "";
  for (const top of cells.filter(({ below, hasAbove }) => below && !hasAbove)) {
    for (let cell: Cell | undefined = top; cell; cell = cell.below) {
      const start = downwards.length;
      copies.push({ start, end: start + cell.end - cell.start, shift: cell.start - start });
      downwards += `${text.slice(cell.start, cell.end)}\n`;
    }
    downwards += COLUMN_END;
  }
  const find = makeFinder(downwards);
  const copyAt = (offset: number) => copies[firstFrom(copies, offset + 1) - 1] as (typeof copies)[number];

  return (value: string): Occurrence[] =>
    (value.includes(COLUMN_END) ? [] : find(value))
      .map(({ start, end }) => {
        const [first, last] = [copyAt(start), copyAt(end - 1)];
        return { start: start + first.shift, end: first.end + first.shift, lastLineEnd: end + last.shift, value };
      })
      .sort((a, b) => a.start - b.start);
}

/** Each cell is linked to the one below it. A line may lie between them, since amounts often stand at half a row's height. */
function cellsOf(text: string): Cell[] {
  const lines = [...text.matchAll(/([^\n\f]*)(?:[\n\f]|$)/g)].map(({ 1: line = "", index: lineStart }) =>
    [...line.matchAll(CELL)].map(
      ({ 0: cell, index }): Cell => ({ column: index, start: lineStart + index, end: lineStart + index + cell.length }),
    ),
  );
  for (const [number, line] of lines.entries()) {
    const byColumn = lines
      .slice(number + 1, number + 3)
      .map((next) => new Map(next.map((cell) => [cell.column, cell])));
    for (const cell of line) {
      const columns = Array.from({ length: 2 * INDENT + 1 }, (_, step) => cell.column - INDENT + step);
      const [below] = byColumn.flatMap((next) => columns.flatMap((column) => next.get(column) ?? []));
      if (!below || below.hasAbove) continue;
      cell.below = below;
      below.hasAbove = true;
    }
  }
  return lines.flat();
}
