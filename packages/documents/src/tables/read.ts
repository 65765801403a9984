// Opens a table: picks the reader for its format, and the sheet or separator that fits what is wanted.

import { extname } from "node:path";
import {
  checkRules,
  failureOf,
  invalid,
  is,
  isFields,
  type JsonSchema,
  quote,
  quoteAll,
  rule,
  suggest,
  tryParseJson,
} from "@loopwright/base";
import { fieldsOf, simplify } from "./fields.ts";
import { folderGrid } from "./folder.ts";
import { findHeader, type Header } from "./header.ts";
import { jsonListGrid, openJsonLines } from "./json-files.ts";
import { type OpenTable, openGrid } from "./rows.ts";
import { cannotRead, openSource, type Source, textOf, wholeTextOf } from "./source.ts";
import type { Format, Grid, Item, Table, TableOptions } from "./types.ts";

/** What the reader of a table is looking for. */
export interface Wanted {
  /** Its keys are filled from the columns. Without one, an item has only `columns`. */
  readonly schema?: JsonSchema;
  /** Other headers by which to know the header row. */
  readonly headers?: readonly string[];
  /** In a JSON list, the required keys may stand inside this one, as in `{ "input": { "text": … } }`. */
  readonly wrapper?: string;
}

const FORMATS = ["csv", "tsv", "xlsx", "jsonl", "json"];
const RULES = {
  columns: rule("an object of strings", (value) => isFields(value) && Object.values(value).every(is.text.test)),
  sheet: is.text,
  decimal: is.oneOf(".", ","),
  dates: is.oneOf("dmy", "mdy"),
  encoding: is.text,
  format: is.oneOf(...FORMATS),
};

const tables = new WeakMap<object, { options: TableOptions; source(): Promise<Source> }>();

export const optionsOf = (table: Table): TableOptions => tables.get(table)?.options ?? {};

export const isTable = (value: object): value is Table => tables.has(value);

/**
 * A CSV, TSV, xlsx, JSON or JSON Lines file, or a folder of documents. Nothing is read until the table is used.
 *
 * @example
 * ```ts
 * import { readTable } from "loopwright/batch";
 *
 * for await (const row of readTable("tickets.xlsx")) console.log(row.Message);
 * ```
 */
export function readTable(from: string | AsyncIterable<Uint8Array | string>, options: TableOptions = {}): Table {
  checkRules("readTable()", options, RULES);
  if (typeof from !== "string" && !Object(from)[Symbol.asyncIterator])
    throw invalid("readTable() takes a path or a stream.");
  const name = typeof from === "string" ? from : "stdin";
  const table: Table = {
    name,
    async *[Symbol.asyncIterator]() {
      for await (const { line, input, columns, error } of itemsOf(table, {})) {
        if (error) throw invalid(`${name}, row ${line}: ${error.message}`);
        yield columns ?? input ?? {};
      }
    },
  };
  let source: Promise<Source> | undefined;
  tables.set(table, { options, source: () => (source ??= openSource(name, from)) });
  return table;
}

export const toTable = (from: string | Table) => (isTable(Object(from)) ? (from as Table) : readTable(from as string));

export function formatOf(path: string): Format | undefined {
  const extension = extname(path).slice(1).toLowerCase();
  const format = { xlsm: "xlsx", ndjson: "jsonl" }[extension] ?? extension;
  return FORMATS.includes(format) ? (format as Format) : undefined;
}

export async function openTable(table: Table, wanted: Wanted): Promise<OpenTable> {
  const { options, source: open } = tables.get(table) as NonNullable<ReturnType<typeof tables.get>>;
  const source = await open();
  const grids = await gridsOf(source, options);
  if (!grids) {
    if (options.columns)
      throw invalid(`--column is for tables with a header, and ${source.name} is read as JSON Lines.`);
    return { ...(await openJsonLines(source, options.encoding)), warnings: [] };
  }

  const isWrapped = wanted.wrapper !== undefined && grids[0]?.isJson && grids[0].headers?.includes(wanted.wrapper);
  const schema = wanted.schema && (isWrapped ? { ...wanted.schema, required: [] } : wanted.schema);
  const fields = schema && fieldsOf(schema);
  const named = new Set([...Object.values(options.columns ?? {}), ...(wanted.headers ?? [])].map(simplify));
  const isWanted = (name: string) => named.has(simplify(name)) || Boolean(fields?.find(name));
  const { header, warnings } = await chooseGrid(source.name, grids, isWanted);
  const opened = await openGrid(source, header, warnings, options, schema && fields && { schema, fields });
  return { ...opened, hasTitle: header.line > 1 };
}

/** The items of a table, for callers with no other place for its warnings than the console. */
export async function* itemsOf(table: Table, wanted: Wanted): AsyncGenerator<Item> {
  const { items, warnings } = await openTable(table, wanted);
  for (const warning of warnings) console.warn(warning);
  for await (const item of items) yield await withDocumentRead(item);
}

export async function withDocumentRead(item: Item): Promise<Item> {
  const { document, ...rest } = item;
  if (!document) return item;
  return document.open().then(
    ({ text }) => document.withText(text),
    (cause) => ({ ...rest, error: failureOf(cause) }),
  );
}

/** The ways in which a source could be a grid: its sheets, or its likely separators. JSON Lines are no grid. */
async function gridsOf(source: Source, { format: given, encoding, sheet }: TableOptions): Promise<Grid[] | undefined> {
  const { name } = source;
  const format = given ?? formatOf(name);
  if (sheet !== undefined && format !== "xlsx") throw invalid(`--sheet is for xlsx files, and ${name} is not one.`);
  if (source.isFolder) return [await folderGrid(name, encoding)];
  if (format === "csv" || format === "tsv")
    return (await import("./csv.ts")).csvGrids(source, format === "tsv", encoding);
  if (format === "xlsx") {
    const grids = await (await import("./xlsx/read.ts")).xlsxGrids(source);
    const chosen = grids.filter((grid) =>
      sheet === undefined ? !grid.isHidden : grid.sheet?.toLowerCase() === sheet.toLowerCase(),
    );
    if (chosen.length > 0) return chosen;
    const names = grids.map((grid) => grid.sheet ?? "");
    if (sheet === undefined) throw cannotRead(name, "it has no visible sheet of cells. Name a hidden one with --sheet");
    throw invalid(`${name} has no sheet ${quote(sheet)}. ${suggest(sheet, names)}`);
  }
  if (!format && /\.(xls|xlsb|ods|numbers)$/i.test(name))
    throw cannotRead(name, "that format is not supported. Save it as .xlsx or .csv");
  if (!(await startsAsList(source, encoding))) return undefined;
  const text = await wholeTextOf(source, encoding);
  // Under another extension, the list may be just a bad first line.
  return format === "json" || tryParseJson(text) ? [jsonListGrid(name, text)] : undefined;
}

async function startsAsList(source: Source, encoding: string | undefined): Promise<boolean> {
  for await (const piece of textOf(source, encoding)) if (piece.trim()) return piece.trim().startsWith("[");
  return false;
}

async function chooseGrid(name: string, grids: readonly Grid[], isWanted: (name: string) => boolean) {
  const headers: Header[] = [];
  for (const grid of grids) {
    // Under a wrong separator, quotes may well seem unbalanced.
    const header = await findHeader(grid, isWanted).catch((error) =>
      headers.length > 0 ? undefined : Promise.reject(error),
    );
    if (header) headers.push(header);
  }
  const hasRows = ({ grid, sample }: Header) => Number(grid.sheet !== undefined && sample.length > 0);
  headers.sort((a, b) => b.matches - a.matches || hasRows(b) - hasRows(a));
  const [header, ...others] = headers as [Header, ...Header[]];
  const alike = others
    .filter((other) => hasRows(other) && other.matches === header.matches)
    .map(({ grid }) => grid.sheet ?? "");
  if (alike.length > 0 && header.matches > 0) {
    const sheets = quoteAll([header.grid.sheet ?? "", ...alike]);
    throw invalid(`${name} has rows with these columns in several sheets: ${sheets}. Choose one with --sheet.`);
  }
  const warning = `Only the sheet ${quote(header.grid.sheet ?? "")} of ${name} is read, not ${quoteAll(alike)}. --sheet chooses another.`;
  return { header, warnings: alike.length > 0 ? [warning] : [] };
}
