// The rows below a header, as inputs. A first pass counts them, checks the limits and finds each column's decimal mark
// and date order, so that a bad file is refused before anything runs. A second pass gives them one at a time.
import {
  failureOf,
  formatNumber,
  fromLeaves,
  invalid,
  type Json,
  type JsonSchema,
  type Keys,
  quote,
  typeOf,
} from "@loopwright/base";
import { type CellReader, cellReader, toText } from "./cells.ts";
import { type Fields, isGroup, type Match, matchColumns, missingColumn, missingFields } from "./fields.ts";
import { FOLDER_HEADERS } from "./folder.ts";
import { type Header, uniqueHeaders } from "./header.ts";
import { cannotRead, checkRowCount, type Source } from "./source.ts";
import { type Grid, type GridRow, type Item, type Layout, LIMITS, type TableOptions } from "./types.ts";

export interface OpenTable {
  readonly items: AsyncIterable<Item>;
  readonly total: number;
  /** JSON Lines have none. */
  readonly layout?: Layout;
  readonly warnings: readonly string[];
  /** Its values are read from cells, and not taken as they are from JSON. */
  readonly hasCells?: boolean;
  /** Something stands above the header. */
  readonly hasTitle?: boolean;
}

interface Column extends Match {
  readonly reader: CellReader;
}

export async function openGrid(
  { name, isFolder = false }: Source,
  header: Header,
  warnings: string[],
  options: TableOptions,
  target: { schema: JsonSchema; fields: Fields } | undefined,
): Promise<OpenTable> {
  const { grid, names, sample } = header;
  if (names.length === 0 && sample.length === 0 && !grid.isJson) throw cannotRead(name, "it is empty");
  const namedWidth = names.findLastIndex(Boolean) + 1;
  checkWidth(name, namedWidth);
  const columns =
    target && names.length > 0 ? bindColumns(name, header, uniqueHeaders(names, namedWidth), options, target) : [];

  if (header.rowsAbove > 0)
    warnings.push(`Row ${header.line} of ${name} is taken for the header, so what stands above it is left out.`);

  async function* dataRows(): AsyncGenerator<GridRow> {
    for await (const row of grid.rows()) if (row.line > header.line && !isFence(row)) yield row;
  }

  let total = 0;
  let width = namedWidth;
  const hidden: string[] = [];
  for await (const row of dataRows()) {
    checkRowCount(++total);
    if (row.isHidden) hidden.push(String(row.line));
    // In a CSV, cells past the header's end come from a separator inside a text. That row fails alone.
    if (!grid.csv || row.cells.length <= names.length)
      width = Math.max(width, row.cells.findLastIndex((cell) => cell !== null) + 1);
    if (!grid.isJson) for (const { index, reader } of columns) reader.observe(row.cells[index] ?? null);
  }
  checkWidth(name, width);
  if (hidden.length > 0) {
    const lines = hidden.slice(0, 10).join(", ") + (hidden.length > 10 ? ` and ${hidden.length - 10} more` : "");
    warnings.push(`Hidden or filtered rows of ${name} are read too: ${lines}. Delete them to leave them out.`);
  }
  const headers = uniqueHeaders(names, width);

  function toItem(row: GridRow): Item {
    const { line, cells, problem } = row;
    const own = Object.fromEntries(headers.map((header, index) => [header, cells[index] ?? null]));
    try {
      if (problem) throw invalid(problem);
      if (grid.csv && cells.length > names.length && cells.slice(width).some((cell) => cell !== null)) {
        const fix = `Put quotes around a cell that holds ${JSON.stringify(grid.csv.separator)}.`;
        throw invalid(`The row has ${cells.length} cells, and the header has ${names.length}. ${fix}`);
      }
      const leaves = columns.flatMap((column) => readCell(column, row, headers, grid));
      return { line, columns: own, ...(target && { input: fromLeaves(leaves) }) };
    } catch (error) {
      return { line, columns: own, error: failureOf(error) };
    }
  }

  function toDocumentItem(row: GridRow, { hash, open }: NonNullable<GridRow["document"]>): Item {
    const [file = null] = row.cells;
    const path = columns.find(({ index }) => index === 1)?.field.path;
    // A workflow that takes no text can know the file only by its name.
    if (target && !path) return { ...toItem(row), key: { hash, file: file as string } };
    const withText = (text: string) => toItem({ ...row, cells: [file, text] });
    return {
      line: row.line,
      columns: { file, text: null },
      key: { hash },
      document: { open, path: path ?? [], withText },
    };
  }

  async function* items(): AsyncGenerator<Item> {
    for await (const row of dataRows()) yield row.document ? toDocumentItem(row, row.document) : toItem(row);
  }
  const layout = { headers, csv: grid.csv, decimal: options.decimal ?? decimalMarkOf(header), isFolder };
  return { total, layout, warnings, hasCells: !grid.isJson, items: { [Symbol.asyncIterator]: items } };
}

/** The line that ends a table copied from Markdown. */
const isFence = ({ cells }: GridRow) => cells.length === 1 && cells[0] === "```";

function checkWidth(name: string, width: number): void {
  if (width > LIMITS.columns) throw cannotRead(name, `it has over ${formatNumber(LIMITS.columns)} columns`);
}

function bindColumns(
  name: string,
  { grid, sample }: Header,
  headers: readonly string[],
  options: TableOptions,
  { schema, fields }: { schema: JsonSchema; fields: Fields },
): Column[] {
  // A column "Ticket" of numbers is the user's own, even if the state has an object "ticket" for the result.
  const holdsObjects = (index: number) => sample.some(({ cells }) => toText(cells[index] ?? null).startsWith("{"));
  const fits = ({ field, index }: Match) => !isGroup(field) || holdsObjects(index);
  const match = (chosen: Record<string, string>) => matchColumns(name, headers, fields, chosen, fits);
  const missingFrom = (found: Match[]) => {
    const missing = missingFields(fields, found);
    return found.length === 0 && missing.length === 0 ? fields.all.slice(0, 1) : missing;
  };

  let matched = match({ ...options.columns });
  const [lone, another] = missingFrom(matched);
  // The text of a folder's files goes to the one key that needs filling, whatever its name.
  if (grid.headers === FOLDER_HEADERS && lone && !another && !matched.some(({ index }) => index === 1))
    matched = match({ ...options.columns, [lone.name]: "text" });

  const [missing] = missingFrom(matched);
  const unused = headers.filter((_, index) => !matched.some((column) => column.index === index));
  if (missing) throw missingColumn(name, missing, unused);
  return matched.map((column) => ({ ...column, reader: cellReader(column.field.alternatives, schema, options) }));
}

function readCell(
  { index, field, reader }: Column,
  { cells, numbers, document }: GridRow,
  headers: readonly string[],
  grid: Grid,
): [Keys, Json][] {
  const takes = (type: string | undefined) => field.alternatives.some((alternative) => typeOf(alternative) === type);
  const cell = cells[index];
  // Databases and pandas export an empty cell as null.
  const takesNull = takes("null") || takes(undefined);
  // A document's text is not trimmed, so that its offsets and its pages stay right.
  if (document && typeof cell === "string") return [[field.path, cell]];
  if (grid.isJson && (cell !== null || takesNull)) return cell === undefined ? [] : [[field.path, cell as Json]];
  try {
    if (cell !== null && cell !== undefined) return [[field.path, reader.read(cell, numbers?.[index])]];
    if (!field.isRequired) return [];
    if (takes("null") || takes("array")) return [[field.path, takes("null") ? null : []]];
    throw invalid("the cell is empty.");
  } catch (cause) {
    throw invalid(`Column ${quote(headers[index] as string)}: ${failureOf(cause).message}`, cause);
  }
}

/** The mark that a CSV's first rows use. Where they have no fractions, semicolons suggest a decimal comma. */
function decimalMarkOf({ grid, sample }: Header): Layout["decimal"] {
  if (!grid.csv) return undefined;
  const texts = sample.flatMap(({ cells }) => cells.map(toText)).filter((text) => text.length < 40);
  const uses = (pattern: RegExp) => texts.filter((text) => pattern.test(text)).length;
  const lead = uses(/^\D{0,4}\d[\d.\s]*,(\d\d?|\d{4,})\D{0,4}$/) - uses(/^\D{0,4}\d[\d,\s]*\.(\d\d?|\d{4,})\D{0,4}$/);
  return lead > 0 || (lead === 0 && grid.csv.separator === ";") ? "," : ".";
}
