// CSV and TSV files as grids.
import { pipeline } from "node:stream";
import { failureOf } from "@loopwright/base";
import { parse } from "csv-parse";
import { parse as parseAll } from "csv-parse/sync";
import { cannotRead, explain, type Source, textOf } from "./source.ts";
import { type Grid, LIMITS } from "./types.ts";

const SEPARATORS = [",", ";", "\t", "|"];
const SAMPLE_LENGTH = 65_536;
const SYNTAX = { record_delimiter: ["\r\n", "\n", "\r"], relax_column_count: true, relax_quotes: true, ltrim: true };

/** One grid for each separator that the file might have, the likeliest first. The header decides between them. */
export async function csvGrids(source: Source, isTsv: boolean, encoding: string | undefined): Promise<Grid[]> {
  let sample = "";
  for await (const piece of textOf(source, encoding)) {
    sample += piece;
    if (sample.length >= SAMPLE_LENGTH) break;
  }
  if (sample.startsWith("PK\x03\x04")) throw cannotRead(source.name, "it is an xlsx file. Give it that extension");
  // Excel takes a first line such as "sep=;" as the separator, and does not show it as a row.
  const [preamble = "", declared] = /^\ufeff?(?:"?sep=(.)"?(?:\r\n|\r|\n))?/i.exec(sample) ?? [];
  const ranked = rankSeparators(sample.slice(preamble.length));
  const separators = declared ? [declared] : isTsv ? [...new Set(["\t", ...ranked])] : ranked;
  return separators.map((separator) => ({
    csv: { separator, hasByteOrderMark: preamble.startsWith("\ufeff") },
    rows: () => readRows(source, encoding, separator, preamble.length),
  }));
}

/** The likeliest separator is the one that splits the most rows into the same number of cells. */
function rankSeparators(sample: string): string[] {
  const ranked = SEPARATORS.map((delimiter) => {
    const rows: string[][] = parseAll(sample, { ...SYNTAX, delimiter, to: 100, skip_records_with_error: true });
    const rowsByWidth = new Map<number, number>();
    for (const { length } of rows) if (length > 1) rowsByWidth.set(length, (rowsByWidth.get(length) ?? 0) + 1);
    const [[width, agreeing] = [1, 0]] = [...rowsByWidth].sort((a, b) => b[1] - a[1]);
    return { delimiter, width, agreeing };
  });
  return ranked.sort((a, b) => b.agreeing - a.agreeing || b.width - a.width).map(({ delimiter }) => delimiter);
}

async function* readRows(source: Source, encoding: string | undefined, delimiter: string, skip: number) {
  async function* text() {
    let left = skip;
    for await (const piece of textOf(source, encoding)) {
      yield piece.slice(left);
      left = Math.max(0, left - piece.length);
    }
  }
  const parser = parse({ ...SYNTAX, delimiter, raw: true, max_record_size: LIMITS.rowMegabytes * 1e6 });
  const unclosed = (line: number, cause?: unknown) =>
    cannotRead(source.name, `a quote opens in row ${line} and is not closed. Write a quote inside a cell as ""`, cause);

  let line = 0;
  try {
    for await (const { record, raw } of pipeline(text, parser, () => {})) {
      line++;
      const texts = tidyQuotes(record, raw, delimiter);
      if (!texts) throw unclosed(line);
      const cells = texts.map((cell) => (cell.trim() === "" ? null : unescapeFormula(cell)));
      if (cells.some((cell) => cell !== null)) yield { line, cells };
    }
  } catch (cause) {
    const { code } = failureOf(cause);
    const badLine = parser.info.records + 1;
    if (code === "CSV_QUOTE_NOT_CLOSED") throw unclosed(badLine, cause);
    if (code !== "CSV_MAX_RECORD_SIZE") throw explain(source.name, cause);
    throw cannotRead(source.name, `row ${badLine} is over the limit of ${LIMITS.rowMegabytes} MB`, cause);
  }
}

/**
 * The parser leaves a cell's quotes on when anything follows the closing one, even a space. A stray quote, as in
 * `5" screen`, is text. But one at a cell's start swallows the rows up to the next quote. Then this gives undefined.
 */
function tidyQuotes(record: string[], raw: string, delimiter: string): string[] | undefined {
  if (!record.some((cell) => cell.startsWith('"'))) return record;
  try {
    return parseAll(raw, { ...SYNTAX, delimiter, relax_quotes: false, trim: true })[0];
  } catch {
    if (record.some((cell) => cell.startsWith('"') && /[\r\n]/.test(cell))) return undefined;
    return record.map((cell) => cell.replace(/^"([^"]*)" +$/, "$1"));
  }
}

const FORMULA = /^'*[\s]*[=+\-@＝＋－＠]/;

/** A spreadsheet would run text that starts like a formula. An apostrophe before it keeps it text. */
export function escapeFormula(text: string): string {
  return FORMULA.test(text) && !/^[+-]\d[\d.,]*$/.test(text) ? `'${text}` : text;
}

function unescapeFormula(text: string): string {
  return text.startsWith("'") && FORMULA.test(text) ? text.slice(1) : text;
}
