// Rows whose inputs are equal are separate runs, numbered from 1. Their other cells say which row has which number, so
// that each keeps its own result when rows are added, removed or moved.
import { crc32 } from "node:zlib";
import { type Item, simplify, toText } from "@loopwright/documents";

/** A short hash of each cell that is filled, with spaces between. Undefined for an input that is not from a table. */
export type Cells = string | undefined;

export function hashCells(columns: Item["columns"]): Cells {
  const filled = columns && Object.entries(columns).filter(([, cell]) => cell !== null);
  return filled?.map(([header, cell]) => crc32(`${simplify(header)}=${toText(cell)}`).toString(36)).join(" ");
}

/** Where either side has no cells, there is only the order to go by. */
export const isSameRow = (a: Cells, b: Cells) => a === undefined || b === undefined || a === b;

/** The number of each of some equal rows, given the cells of the stored runs by number. A new row gets a free one. */
export function numberRows(rows: readonly Cells[], stored: ReadonlyMap<number, Cells>): number[] {
  if (rows.length === 1 && stored.size === 1) return [...stored.keys()];
  const unclaimed = new Map(stored);
  const claim = (number: number | undefined) => (number !== undefined && unclaimed.delete(number) ? number : undefined);

  const inPlace = rows.map((cells, index) => (isSameRow(cells, stored.get(index + 1)) ? claim(index + 1) : undefined));
  const byCells = new Map<Cells, number[]>();
  for (const [number, cells] of unclaimed) byCells.set(cells, [...(byCells.get(cells) ?? []), number]);
  const moved = inPlace.map((number, index) => number ?? claim(byCells.get(rows[index])?.shift()));
  const edited = findEdited(rows, stored);

  let free = 0;
  function nextFree(): number {
    do free++;
    while (stored.has(free));
    return free;
  }
  return moved.map((number, index) => number ?? claim(edited.get(index)) ?? nextFree());
}

/**
 * The runs of rows in which a cell has been edited, by the row's index. A run is known by its first cell that no other
 * has, such as a customer's name. It goes to the one row with that cell, unless another cell says otherwise.
 */
function findEdited(rows: readonly Cells[], stored: ReadonlyMap<number, Cells>): Map<number, number> {
  const [rowWith, runWith] = [soleOwners(rows.entries()), soleOwners(stored)];
  const found = new Map<number, number>();
  for (const [number, cells = ""] of stored) {
    const own = cells.split(" ").filter((cell) => runWith.get(cell) === number && rowWith.get(cell) !== SEVERAL);
    const index = rowWith.get(own[0] ?? "");
    if (index === undefined) continue;
    const fitsRow = own.every((cell) => (rowWith.get(cell) ?? index) === index);
    const fitsRun = rows[index]?.split(" ").every((cell) => [undefined, SEVERAL, number].includes(runWith.get(cell)));
    if (fitsRow && fitsRun) found.set(index, number);
  }
  return found;
}

const SEVERAL = -1;

/** For each cell, the one row or run that has it, or else `SEVERAL`. */
function soleOwners(owners: Iterable<[number, Cells]>): Map<string, number> {
  const found = new Map<string, number>();
  for (const [owner, cells] of owners)
    for (const cell of cells?.split(" ") ?? []) found.set(cell, found.has(cell) ? SEVERAL : owner);
  return found;
}
