// Writes rows to a file in the format that its extension names. The file appears only once it is whole.
import { randomUUID } from "node:crypto";
import { createWriteStream } from "node:fs";
import { mkdir, open, readFile, realpath, rename, rm, stat } from "node:fs/promises";
import { basename, dirname, join, resolve, sep } from "node:path";
import { pipeline } from "node:stream/promises";
import { failureOf, invalid } from "@loopwright/base";
import { dateToText } from "./dates.ts";
import { formatOf } from "./read.ts";
import { type Cell, type Format, type Layout, LIMITS } from "./types.ts";
import type { XlsxCell } from "./xlsx/write.ts";

type Many<T> = AsyncIterable<T> | Iterable<T>;

export interface Sheet extends Layout {
  readonly rows: Many<readonly (Cell | undefined)[]>;
  /** The headers of the columns that a person is to fill in. */
  readonly toFill?: readonly string[];
}

const MAX_XLSX_COLUMNS = 16_384;

export function outputFormatOf(path: string): Format {
  const format = typeof path === "string" && !/\.xlsm$/i.test(path) && formatOf(path);
  if (format) return format;
  throw invalid(`Cannot write ${path}: its name must end in .xlsx, .csv, .tsv, .jsonl or .json.`);
}

function cannotWrite(path: string, cause: unknown): unknown {
  if (!(Object(cause).syscall && /^E[A-Z]+$/.test(Object(cause).code))) return cause;
  const fix = /^(EBUSY|EPERM)$/.test(failureOf(cause).code) ? " If it is open in a spreadsheet, close it." : "";
  return new Error(`Cannot write ${path}: ${failureOf(cause).message}.${fix}`, { cause });
}

const temporaryPath = (path: string) =>
  join(dirname(path), `.${basename(path).slice(0, 100)}.${randomUUID().slice(0, 8)}.tmp`);

/** Fails now if `path` cannot be written, before anything is spent on its content. */
export async function checkWritable(path: string): Promise<void> {
  await (await openScratchFile(path)).close();
}

/** A file beside `path` that has no name, so that nothing is left behind even if the process is killed. */
export async function openScratchFile(path: string) {
  try {
    if ((await stat(path).catch(() => undefined))?.isDirectory())
      throw invalid(`Cannot write ${path}: it is a folder.`);
    await refuseToLoseSheets(path);
    await mkdir(dirname(path), { recursive: true });
    const name = temporaryPath(path);
    const file = await open(name, "wx+", 0o600);
    await rm(name);
    return file;
  } catch (cause) {
    throw cannotWrite(path, cause);
  }
}

/** We write workbooks of one sheet, so one with more holds someone's own work. */
async function refuseToLoseSheets(path: string): Promise<void> {
  const zipped = formatOf(path) === "xlsx" && (await readFile(path).catch(() => undefined));
  if (!zipped || zipped.length === 0) return;
  const { countSheets } = await import("./xlsx/read.ts");
  const count = countSheets(path, zipped);
  const problem =
    count === undefined ? "cannot be opened to see what it holds" : "has other sheets, which would be lost";
  if (count !== 1) throw invalid(`Cannot write ${path}: it ${problem}. Name another file.`);
}

/** Refuses to write over what is being read, under whatever name, or into the folder that is. */
export async function refuseToOverwrite(input: string, output: string): Promise<void> {
  const [read, written] = await Promise.all([input, output].map((path) => stat(path).catch(() => undefined)));
  const isSame = read && written && read.ino === written.ino && read.dev === written.dev;
  if (isSame) throw invalid(`${output} is the file that is being read. Name another for the output.`);
  if (read?.isDirectory() && resolve(output).startsWith(join(resolve(input), sep)))
    throw invalid(`${output} is in the folder that is being read, so it would become a row. Write it elsewhere.`);
}

export async function writeWhole(given: string, content: Many<string | Uint8Array>): Promise<void> {
  // A link stays a link.
  const path = await realpath(given).catch(() => given);
  const temporary = temporaryPath(path);
  try {
    await refuseToLoseSheets(path);
    await mkdir(dirname(path), { recursive: true });
    // A file that only its owner could read stays that way.
    const mode = (await stat(path).catch(() => undefined))?.mode ?? 0o666;
    await pipeline(content, createWriteStream(temporary, { flags: "wx", mode, flush: true }));
    await rename(temporary, path);
  } catch (cause) {
    await rm(temporary, { force: true }).catch(() => {});
    throw cannotWrite(path, cause);
  }
}

export function writeSheet(path: string, sheet: Sheet): Promise<void> {
  const format = outputFormatOf(path);
  if (format === "xlsx") return writeWhole(path, xlsxContent(path, sheet));
  if (format === "csv" || format === "tsv") return writeWhole(path, csvContent(sheet, format));
  async function* objects() {
    for await (const cells of sheet.rows)
      yield JSON.stringify(Object.fromEntries(sheet.headers.map((header, index) => [header, cells[index]])));
  }
  return writeWhole(path, jsonContent(objects(), format));
}

export async function* jsonContent(lines: Many<string>, format: "json" | "jsonl"): AsyncGenerator<string> {
  let count = 0;
  for await (const line of lines) yield format === "jsonl" ? `${line}\n` : `${count++ === 0 ? "[" : ","}\n${line}`;
  if (format === "json") yield count === 0 ? "[]\n" : "\n]\n";
}

/** A list of plain words is written as people write one. Any other list, and an object, is JSON. */
export function toPlainCell(cell: Cell | undefined): XlsxCell {
  if (typeof cell !== "object" || cell === null || cell instanceof Date) return cell ?? null;
  const isWord = (item: unknown) =>
    typeof item === "string" && item === item.trim() && /^[^[{,;\r\n][^,;\r\n]*$/.test(item);
  return Array.isArray(cell) && cell.length > 0 && cell.every(isWord) ? cell.join(", ") : JSON.stringify(cell);
}

async function* csvContent(
  { headers, rows, csv, decimal = "." }: Sheet,
  format: "csv" | "tsv",
): AsyncGenerator<string> {
  const [{ stringify }, { escapeFormula }] = await Promise.all([import("csv-stringify/sync"), import("./csv.ts")]);
  const options = { delimiter: format === "tsv" ? "\t" : (csv?.separator ?? ","), record_delimiter: "\r\n" };
  const toText = (given: Cell | undefined): string => {
    const cell = toPlainCell(given);
    if (typeof cell === "number") return String(cell).replace(".", decimal);
    return cell instanceof Date ? dateToText(cell) : escapeFormula(String(cell ?? ""));
  };
  // Every likely separator is quoted, since a spreadsheet in another language splits on its own.
  const toLines = (some: string[][]) => stringify(some, { ...options, quoted_match: /[\r\n;\t]|,\s*[=+\-@]|^\s/ });

  // Without a byte order mark, Excel does not read a CSV as UTF-8.
  if (csv?.hasByteOrderMark ?? true) yield "\ufeff";
  const waiting = [headers.map(toText)];
  for await (const cells of rows) if (waiting.push(cells.map(toText)) >= 100) yield toLines(waiting.splice(0));
  yield toLines(waiting);
}

async function* xlsxContent(path: string, { headers, rows, toFill }: Sheet): AsyncGenerator<Uint8Array> {
  const all: XlsxCell[][] = [];
  for await (const cells of rows) {
    if (all.push(cells.map(toPlainCell)) * headers.length > LIMITS.xlsxCells || headers.length > MAX_XLSX_COLUMNS)
      throw invalid(`Cannot write ${path}: that is too many cells for an xlsx file. Write a .csv file instead.`);
  }
  yield await (await import("./xlsx/write.ts")).toXlsx(headers, all, toFill);
}
