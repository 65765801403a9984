// Finds the table in a file: which sheet or separator, and which row is the header.

import { readNumber } from "@loopwright/base";
import { toText } from "./cells.ts";
import { readDate } from "./dates.ts";
import type { Cell, Grid, GridRow } from "./types.ts";

/** The header must be among this many rows that are not empty. */
const SAMPLE_ROWS = 50;

export interface Header {
  readonly grid: Grid;
  /** The header's row number, or 0 where the format itself gives the headers. */
  readonly line: number;
  /** The text of its cells. */
  readonly names: readonly string[];
  /** How many of them name something that is wanted. */
  readonly matches: number;
  /** How many rows above it are not empty. */
  readonly rowsAbove: number;
  /** The first rows below it. */
  readonly sample: readonly GridRow[];
}

const filled = (cells: readonly Cell[]) => cells.filter((cell) => cell !== null);

/** The header is the first row about as wide as the table, unless a later one is plainly a better header. */
export async function findHeader(grid: Grid, isWanted: (name: string) => boolean): Promise<Header> {
  const rows: GridRow[] = [];
  for await (const row of grid.rows()) if (rows.push(row) >= SAMPLE_ROWS) break;
  const count = (names: readonly string[]) =>
    new Set(names.filter((name) => name && name.length < 500 && isWanted(name))).size;
  if (grid.headers)
    return { grid, line: 0, names: grid.headers, matches: count(grid.headers), rowsAbove: 0, sample: rows };

  const widths = rows.map(({ cells }) => filled(cells).length);
  const usualWidth = widths.toSorted((a, b) => b - a)[Math.floor(widths.length / 4)] ?? 0;
  const candidates = rows.map(({ line, cells }, index) => {
    const names = cells.map(toText);
    return {
      header: { grid, line, names, matches: count(names), rowsAbove: index, sample: rows.slice(index + 1) },
      width: widths[index] as number,
      hasValues: cells.some((cell) => isNumber(cell) || readDate(toText(cell))),
      followsGap: line > (rows[index - 1]?.line ?? line) + 1,
    };
  });
  // pandas and R give their first column, the index, no header.
  const hasIndexColumn = ({ header: { names } }: (typeof candidates)[number]) =>
    names.length === usualWidth && names[0] === "" && names.slice(1).every(Boolean);
  let best = candidates.find((row) => row.width > usualWidth / 2 || hasIndexColumn(row));
  if (!best) return { grid, line: 0, names: [], matches: 0, rowsAbove: 0, sample: [] };
  for (const row of candidates) {
    if (row.header.matches <= best.header.matches) continue;
    // A row of data may hold a word such as "text" by chance, so naming more is not enough.
    const standsOut = !row.hasValues && (row.width > best.width || best.hasValues || row.followsGap);
    if (standsOut || row.header.matches > row.width / 2) best = row;
  }
  return best.header;
}

/** Gives a header to each column that has none, and numbers a header that comes again. */
export function uniqueHeaders(names: readonly string[], width: number): string[] {
  const headers = new Set<string>();
  for (let index = 0; index < width; index++) {
    const name = names[index] || `column ${index + 1}`;
    let header = name;
    for (let number = 2; headers.has(header); number++) header = `${name} (${number})`;
    headers.add(header);
  }
  return [...headers];
}

const isNumber = (cell: Cell | undefined) =>
  typeof cell === "number" || (typeof cell === "string" && readNumber(cell) !== undefined);
