// xlsx files, read as grids and written from rows.
import { buffer } from "node:stream/consumers";
import { failureOf, WorkflowError } from "@loopwright/base";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { cannotRead, checkSize, type Source } from "./source.ts";
import { type Cell, type Grid, type GridRow, LIMITS } from "./types.ts";

const MAX_CELL_LENGTH = 32_767;

/** One grid for each sheet. */
export async function xlsxGrids({ name, bytes }: Source): Promise<Grid[]> {
  const { default: readXlsx } = await import("read-excel-file/node");
  try {
    const sheets = await readXlsx(prepare(name, await buffer(bytes() as AsyncIterable<Uint8Array>)), { trim: false });
    return sheets.map(({ sheet, data }) => {
      const rows = data.flatMap((row, index): GridRow[] => {
        const cells = (row as Cell[]).map(tidy);
        return cells.some((cell) => cell !== null) ? [{ line: index + 1, cells }] : [];
      });
      return { sheet, rows: () => rows };
    });
  } catch (cause) {
    if (cause instanceof WorkflowError) throw cause;
    const fix = "Save it as an Excel workbook (.xlsx) with no password, or as CSV";
    throw cannotRead(name, `it is not an xlsx file that can be opened (${failureOf(cause).message}). ${fix}`, cause);
  }
}

/** Refuses a workbook that is too large before it is parsed, and makes errors such as #DIV/0! text instead of empty. */
function prepare(name: string, zipped: Uint8Array): Buffer {
  let size = 0;
  const files = unzipSync(zipped, {
    filter(file) {
      if (!/\.(xml|rels)$/.test(file.name)) return false;
      size += file.originalSize;
      checkSize(`${name} once unzipped`, size);
      return true;
    },
  });
  let cells = 0;
  for (const [path, content] of Object.entries(files)) {
    if (!path.includes("worksheets/")) continue;
    const xml = strFromU8(content);
    cells += countCells(xml);
    if (cells > LIMITS.xlsxCells)
      throw cannotRead(name, `it spans over ${LIMITS.xlsxCells.toLocaleString("en-US")} cells. Save it as CSV`);
    files[path] = strToU8(xml.replace(/(<(?:\w+:)?c\s[^<>]{0,200}\bt=)["']e["']/g, '$1"str"'));
  }
  return Buffer.from(zipSync(files, { level: 0 }));
}

/** The size of the rectangle from A1 to the last row and column that hold anything. */
function countCells(xml: string): number {
  let [rows, columns] = [0, 0];
  for (const [tag, letters = "", row] of xml.matchAll(
    /<(?:\w+:)?c\s[^<>]{0,200}?\br=["']([A-Z]+)(\d+)["'][^<>]{0,200}>/g,
  )) {
    if (tag.endsWith("/>")) continue;
    rows = Math.max(rows, Number(row));
    columns = Math.max(
      columns,
      [...letters].reduce((number, letter) => number * 26 + letter.charCodeAt(0) - 64, 0),
    );
  }
  return rows * columns;
}

function tidy(cell: Cell): Cell {
  if (typeof cell === "string") return cell.trim() === "" ? null : cell;
  if (!(cell instanceof Date)) return cell;
  // A time is stored as a fraction of a day, so 09:30 can come back as 09:29:59.999.
  return Number.isNaN(cell.getTime()) ? "#VALUE!" : new Date(Math.round(cell.getTime() / 10) * 10);
}

export type XlsxCell = string | number | boolean | Date | null;

/** The columns named in `toFill` are shaded, for a person to type in. */
export async function toXlsx(headers: readonly string[], rows: readonly XlsxCell[][], toFill: readonly string[] = []) {
  const { default: writeXlsx } = await import("write-excel-file/node");
  const columns = headers.map((header, index) => {
    const lengths = rows
      .slice(0, 100)
      .map((row) => (row[index] instanceof Date ? 18 : String(row[index] ?? "").length));
    return { width: Math.min(60, Math.max(8, header.length, ...lengths) + 2), isToFill: toFill.includes(header) };
  });
  const toCell = (value: XlsxCell, index: number) => {
    const { width = 0, isToFill } = columns[index] ?? {};
    // The format "@" makes the spreadsheet keep what is typed, such as 007, as it is.
    if (isToFill)
      return { type: String, value: toXlsxText(String(value ?? "")), format: "@", backgroundColor: "#FFF8DC" };
    if (value instanceof Date)
      return { value, format: value.getTime() % 86_400_000 === 0 ? "yyyy-mm-dd" : "yyyy-mm-dd hh:mm:ss" };
    if (typeof value !== "string") return value;
    return { value: toXlsxText(value), ...((value.length > width || value.includes("\n")) && { wrap: true }) };
  };
  const top = headers.map((header) => ({ value: toXlsxText(header), fontWeight: "bold" as const }));
  const options = { stickyRowsCount: 1, columns: columns.map(({ width }) => ({ width })) };
  return writeXlsx([top, ...rows.map((row) => row.map(toCell))], options).toBuffer();
}

/** XML cannot hold control characters, so xlsx writes them as in `_x001B_`, and escapes text that looks like that. */
function toXlsxText(text: string): string {
  const note = `… [cut: the whole text has ${text.length} characters]`;
  const kept = text.length > MAX_CELL_LENGTH ? text.slice(0, MAX_CELL_LENGTH - note.length) + note : text;
  return kept.replace(
    /_(?=x[\da-f]{4}_)|[^\P{Cc}\n\t]|[\p{Cs}\ufdd0-\ufdef\ufffd-\uffff]/giu,
    (found) => `_x${found.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}_`,
  );
}
