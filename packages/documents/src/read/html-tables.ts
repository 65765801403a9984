// Follows the tables of a web page, so that each cell is written in its own column.
import type { Attributes } from "../tables/xlsx/package.ts";
import { type createFlow, MOST_SPANNED } from "./flow.ts";

export const TABLE_PARTS = new Set(["td", "th", "tr", "table"]);

interface Table {
  /** How many columns its open cell spans, or 0. A page may leave out a cell's end tag. */
  span: number;
  row: number;
  column: number;
  /** For each column, the last row that a cell above reaches down to. */
  reaches: number[];
}

const newTable = (): Table => ({ span: 0, row: 0, column: 0, reaches: [] });

export function createTables(flow: ReturnType<typeof createFlow>) {
  const outer: Table[] = [];
  let table = newTable();

  function endCellAt(tag: string): void {
    if (!TABLE_PARTS.has(tag)) return;
    if (table.span) flow.endCell(table.span);
    table.span = 0;
    if (tag === "td" || tag === "th") return;
    flow.endRow();
    if (table.column > 0) table.row++;
    table.column = 0;
  }

  function startCell({ colspan, rowspan }: Attributes): void {
    for (; (table.reaches[table.column] ?? -1) >= table.row; table.column++) {
      flow.startCell();
      flow.endCell();
    }
    table.span = Math.min(Math.max(Number.parseInt(colspan ?? "", 10) || 1, 1), MOST_SPANNED);
    for (let n = 0; n < table.span; n++) table.reaches[table.column++] = table.row + (Number(rowspan) || 1) - 1;
    flow.startCell();
  }

  return {
    open(tag: string, attributes: Attributes): void {
      if (tag === "table") {
        outer.push(table);
        table = newTable();
      } else endCellAt(tag);
      if (tag === "td" || tag === "th") startCell(attributes);
    },

    close(tag: string): void {
      endCellAt(tag);
      if (tag === "table") table = outer.pop() ?? newTable();
    },
  };
}
