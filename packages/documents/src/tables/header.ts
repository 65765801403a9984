// Finds the table in a file: which sheet or separator, and which row is the header.

import { readNumber } from "@loopwright/base";
import { toText } from "./cells.ts";
import { readDate } from "./dates.ts";
import type { Grid, GridRow } from "./types.ts";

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

/** A row that might be the header. */
interface Candidate extends Header {
  /** How many of its cells are filled. */
  readonly width: number;
  /** It holds a number or a date, as data does. */
  readonly hasValues: boolean;
  readonly followsGap: boolean;
}

/** The header is the first row about as wide as the table, unless a later one is plainly a better header. */
export async function findHeader(grid: Grid, isWanted: (name: string) => boolean): Promise<Header> {
  const rows: GridRow[] = [];
  for await (const row of grid.rows()) if (rows.push(row) >= SAMPLE_ROWS) break;
  const count = (names: readonly string[]) =>
    new Set(names.filter((name) => name && name.length < 500 && isWanted(name))).size;
  if (grid.headers)
    return { grid, line: 0, names: grid.headers, matches: count(grid.headers), rowsAbove: 0, sample: rows };

  const candidates = rows.map(({ line, cells, copies }, index): Candidate => {
    const names = cells.map((cell, column) => (copies?.includes(column) ? "" : toText(cell)));
    return {
      grid,
      line,
      names,
      matches: count(names),
      rowsAbove: index,
      sample: rows.slice(index + 1),
      width: names.filter(Boolean).length,
      hasValues: names.some((name) => readNumber(name) || readDate(name)),
      followsGap: line > (rows[index - 1]?.line ?? line) + 1,
    };
  });
  const usualWidth = candidates.map(({ width }) => width).sort((a, b) => b - a)[Math.floor(rows.length / 4)] ?? 0;
  // pandas and R give their first column, the index, no header.
  const hasIndexColumn = ({ names }: Candidate) =>
    names.length === usualWidth && names[0] === "" && names.slice(1).every(Boolean);
  let best = candidates.find((row) => row.width > usualWidth / 2 || hasIndexColumn(row));
  if (!best) return { grid, line: 0, names: [], matches: 0, rowsAbove: 0, sample: [] };
  for (const row of candidates)
    if (row.matches > best.matches && isSetOff(row, candidates.slice(0, row.rowsAbove))) best = row;
  return best;
}

/** Whether the rows above cannot be data. A row of data may hold a word such as "text", so naming a key is not enough. */
function isSetOff(row: Candidate, above: readonly Candidate[]): boolean {
  const namesMost = row.matches > row.width / 2;
  if (row.hasValues && !namesMost) return false;
  const asWide = above.filter(({ width }) => width >= row.width);
  if (asWide.length === 0) return true;
  if (row.followsGap) return row.width > 1 || above.length === 1;
  // One line of words over the columns may group them.
  return namesMost && row.width > 1 && asWide.length === 1 && !asWide[0]?.hasValues;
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
