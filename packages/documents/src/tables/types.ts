import type { DateOrder, DecimalMark, Failure, Json, JsonObject, Keys } from "@loopwright/base";
import type { Document } from "../read/document.ts";

/** What a cell holds. Only an xlsx file has dates, and only a JSON list has lists and objects. Empty is `null`. */
export type Cell = Json | Date;

export type Format = "csv" | "tsv" | "xlsx" | "jsonl" | "json";
export type { DateOrder, DecimalMark };

export interface TableOptions {
  /** The header that fills each key, as in `{ text: "Message" }`. An empty header leaves the key unfilled. */
  columns?: Readonly<Record<string, string>> | undefined;
  /** The sheet of an xlsx file. The default is the visible one whose headers fit best. */
  sheet?: string | undefined;
  /** Settles numbers such as 1,250. */
  decimal?: DecimalMark | undefined;
  /** Settles dates such as 03/04/2026: day first, or month first. */
  dates?: DateOrder | undefined;
  /** Such as "windows-1252". The default is UTF-8, or UTF-16 if the file has its mark. */
  encoding?: string | undefined;
  /** The default goes by the file's extension, and is JSON Lines for any other. */
  format?: Format | undefined;
}

/** A file of rows. `batch` and `evaluate` read its cells by the workflow's schema. A loop gets them as they are. */
export interface Table extends AsyncIterable<Record<string, Cell>> {
  /** The file's path, or "stdin" for a stream. */
  readonly name: string;
}

/** How a table was laid out, so that its results can be written the same way. */
export interface Layout {
  readonly headers: readonly string[];
  readonly csv?: { readonly separator: string; readonly hasByteOrderMark: boolean } | undefined;
  readonly decimal?: DecimalMark | undefined;
  readonly isFolder?: boolean;
}

/** An input on its way into a batch, or the reason why its row could not be read. */
export interface Item {
  readonly line: number;
  readonly input?: JsonObject;
  readonly error?: Failure;
  readonly columns?: Readonly<Record<string, Cell>>;
  /** What its run is known by, where that is not the input. For a document, it holds a hash of the file. */
  readonly key?: JsonObject;
  /** A folder's document that has yet to be read. The item has no `input` until then. */
  readonly document?: UnreadDocument;
}

export interface UnreadDocument {
  open(signal?: AbortSignal): Promise<Document>;
  /** Where its text goes in the input. */
  readonly path: Keys;
  withText(text: string): Item;
}

/** An xlsx cell's number, and its text under the cell's format. */
export interface ShownNumber {
  readonly value: number;
  readonly shown: string;
}

/** Stands for a formula whose value was not saved, in the manner of a spreadsheet's own errors. */
export const NOT_CALCULATED = "#UNCALCULATED!";

export interface GridRow {
  readonly line: number;
  readonly cells: readonly Cell[];
  /** For the cells of an xlsx file that have a number format. */
  readonly numbers?: readonly (ShownNumber | undefined)[];
  /** What a document has for the cells of an xlsx file that do not show their value as it is. */
  readonly looks?: readonly (string | undefined)[];
  /** The columns into which a merged cell reaches from the left. */
  readonly copies?: readonly number[];
  /** For a folder's document, whose text is not among the cells. */
  readonly document?: { readonly hash: string; readonly open: UnreadDocument["open"] };
  /** It is hidden, or filtered out. */
  readonly isHidden?: boolean;
  /** Why the row could not be read. */
  readonly problem?: string;
}

/** Rows of cells, before anything is known about the header. Empty rows are left out. */
export interface Grid {
  /** Reads from the start each time. */
  rows(): AsyncIterable<GridRow> | Iterable<GridRow>;
  /** Present when the format itself gives the headers, so that every row is data. */
  readonly headers?: readonly string[];
  /** The cells are JSON values, which need no reading. */
  readonly isJson?: boolean;
  readonly sheet?: string;
  readonly isHidden?: boolean;
  /** Counted from 0. */
  readonly hiddenColumns?: ReadonlySet<number>;
  /** The headers of a sheet's printed pages, and their footers. */
  readonly above?: readonly string[];
  readonly below?: readonly string[];
  readonly csv?: Layout["csv"];
}

export const LIMITS = {
  rows: 1_000_000,
  columns: 1000,
  /** Of a CSV, TSV or JSON file, of a stream, and of an xlsx file once it is unzipped. */
  megabytes: 100,
  /** Of one row of a CSV, or one plain text file of a folder. */
  rowMegabytes: 10,
  /** An xlsx sheet is held in memory, whether it is read or written. */
  xlsxCells: 5_000_000,
} as const;
