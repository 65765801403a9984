// A batch's rows as a table: the user's own columns, then the results, then status, error and cost.
//
// Which result columns there are is known only after the last row. So rows wait in a scratch file, not in memory.
import { checkRules, is } from "@loopwright/base";
import {
  type Cell,
  jsonContent,
  type Layout,
  linesOf,
  openScratchFile,
  outputFormatOf,
  refuseToOverwrite,
  simplify,
  writeSheet,
  writeWhole,
} from "@loopwright/documents";
import { checkIterable } from "../run/inputs.ts";
import { DETAILS, type Row, type RowDetails } from "../run/types.ts";
import { checkListPath, type Line, linesOfRow, type WriteOptions } from "./lines.ts";

const RUN_COLUMNS = ["status", "error", "doubts", "stale", "totalTokens", "costUsd"];
const SCRATCH_CHUNK = 65_536;

/**
 * Writes rows to an .xlsx, .csv or .tsv file, or as they are to a .jsonl or .json file.
 *
 * @example
 * ```ts
 * import { batch, readTable, writeTable } from "loopwright/batch";
 * import { agent } from "loopwright/nodes";
 *
 * await writeTable("answers.xlsx", batch(agent(), readTable("prompts.csv")));
 * ```
 */
export async function writeTable(
  path: string,
  rows: AsyncIterable<Row> | Iterable<Row>,
  options: WriteOptions = {},
): Promise<void> {
  checkRules("writeTable()", options, { rows: is.text, cite: is.flag });
  const format = outputFormatOf(path);
  checkIterable("The rows of writeTable()", rows);
  const scratch = await openScratchFile(path);
  try {
    const isAsTheyAre = (format === "json" || format === "jsonl") && options.rows === undefined && !options.cite;
    const columns = trackColumns();
    let chunk = "";
    let checked: RowDetails | undefined;
    for await (const row of rows) {
      const details = row[DETAILS];
      if (details && details.schema !== checked?.schema) {
        if (details.from !== undefined) await refuseToOverwrite(details.from, path);
        if (options.rows !== undefined) checkListPath(options.rows, details.schema);
        checked = details;
      }
      const waiting = isAsTheyAre ? [row] : linesOfRow(row, options).map((line) => columns.add(line, details?.layout));
      for (const line of waiting) chunk += `${JSON.stringify(line)}\n`;
      if (chunk.length < SCRATCH_CHUNK) continue;
      await scratch.appendFile(chunk);
      chunk = "";
    }
    await scratch.appendFile(chunk);

    const lines = linesOf(scratch.createReadStream({ start: 0, autoClose: false, encoding: "utf8" }));
    if (isAsTheyAre) return await writeWhole(path, jsonContent(lines, format));
    const { layout, toCells } = columns.finish();
    async function* cells() {
      for await (const line of lines) yield toCells(JSON.parse(line));
    }
    await writeSheet(path, { ...layout, rows: cells() });
  } finally {
    await scratch.close();
  }
}

/** A line as it waits in the scratch file. */
interface Waiting extends Line {
  /** The headers of the own cells that are dates, which JSON turns into text. */
  readonly dates: string[];
}

type Part = (typeof PARTS)[number];

/** The columns that one result can have. */
const PARTS = ["value", "page", "quote"] as const;

function trackColumns() {
  const own = new Set<string>();
  /** By name, the parts that some line has. A value that only ever repeats the input is no result, and has none. */
  const results = new Map<string, Set<Part>>();
  const run = new Set(["status", "error"]);
  let layout: Layout | undefined;

  function add(line: Line, from: Layout | undefined): Waiting {
    layout ??= from;
    const headers = new Set(line.own.map(([header]) => header));
    // An object puts keys such as "2026" first, so the layout has the true order.
    for (const header of from?.headers.filter((header) => headers.has(header)) ?? headers) own.add(header);
    for (const cell of line.results) {
      const parts = results.get(cell.name) ?? new Set();
      for (const part of cell.isInput ? [] : PARTS) if (cell[part] !== undefined) parts.add(part);
      results.set(cell.name, parts);
    }
    for (const [header, value] of Object.entries(line.run)) if (value !== undefined) run.add(header);
    return { ...line, dates: line.own.filter(([, cell]) => cell instanceof Date).map(([header]) => header) };
  }

  function finish() {
    const resultColumns = [...results].flatMap(([name, parts]) =>
      PARTS.filter((part) => parts.has(part)).map((part) => ({ name, part })),
    );
    const runNames = RUN_COLUMNS.filter((name) => run.has(name));
    const taken = new Set([...own].map(simplify));
    function freeName(prefix: string, name: string): string {
      let header = name;
      while (taken.has(simplify(header))) header = `${prefix}.${header}`;
      taken.add(simplify(header));
      return header;
    }
    const headers = [
      ...own,
      ...resultColumns.map(({ name, part }) => freeName("result", part === "value" ? name : `${name}.${part}`)),
      ...runNames.map((name) => freeName("run", name)),
    ];

    function toCells(line: Waiting): (Cell | undefined)[] {
      const ownCells = new Map(line.own);
      for (const header of line.dates) ownCells.set(header, new Date(ownCells.get(header) as string));
      const resultCells = new Map(line.results.map((cell) => [cell.name, cell]));
      return [
        ...[...own].map((header) => ownCells.get(header)),
        ...resultColumns.map(({ name, part }) => resultCells.get(name)?.[part]),
        ...runNames.map((name) => line.run[name]),
      ];
    }
    return { layout: { ...layout, headers }, toCells };
  }

  return { add, finish };
}
