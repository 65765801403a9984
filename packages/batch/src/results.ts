// A batch's rows as a table: the user's own columns, then the results, then status, error and cost.
//
// Which result columns there are is known only after the last row. So rows wait in a scratch file, not in memory.
import { isEqual, type Json, leavesOf, valueAt } from "@loopwright/base";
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
import { checkIterable } from "./run/inputs.ts";
import { DETAILS, type Row } from "./run/types.ts";

type Cells = [header: string, Cell][];

const RUN_COLUMNS = ["status", "error", "stale", "totalTokens", "costUsd"];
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
export async function writeTable(path: string, rows: AsyncIterable<Row> | Iterable<Row>): Promise<void> {
  const format = outputFormatOf(path);
  checkIterable("The rows of writeTable()", rows);
  const scratch = await openScratchFile(path);
  try {
    const isJson = format === "json" || format === "jsonl";
    const columns = trackColumns();
    let chunk = "";
    let checked: string | undefined;
    for await (const row of rows) {
      const from = row[DETAILS]?.from;
      if (from !== undefined && from !== checked) await refuseToOverwrite(from, path);
      checked = from;
      chunk += `${JSON.stringify(isJson ? row : columns.add(row))}\n`;
      if (chunk.length < SCRATCH_CHUNK) continue;
      await scratch.appendFile(chunk);
      chunk = "";
    }
    await scratch.appendFile(chunk);

    const lines = linesOf(scratch.createReadStream({ start: 0, autoClose: false, encoding: "utf8" }));
    if (isJson) return await writeWhole(path, jsonContent(lines, format));
    const { layout, toCells } = columns.finish();
    async function* cells() {
      for await (const line of lines) yield toCells(JSON.parse(line));
    }
    await writeSheet(path, { ...layout, rows: cells() });
  } finally {
    await scratch.close();
  }
}

/** A row as it waits in the scratch file. */
interface Waiting {
  readonly own: Cells;
  /** The headers of the own cells that are dates, which JSON turns into text. */
  readonly dates: string[];
  readonly results: Cells;
  readonly run: Record<string, Json | undefined>;
}

function trackColumns() {
  const own = new Set<string>();
  /** By header, whether the value differs from the input in any row. Only then does it get a column. */
  const results = new Map<string, boolean>();
  const run = new Set(["status", "error"]);
  let layout: Layout | undefined;

  function add(row: Row): Waiting {
    const details = row[DETAILS];
    layout ??= details?.layout;
    const input = details?.input;
    const ownCells: Cells = row.columns ? Object.entries(row.columns) : flatten(input);
    for (const header of details?.layout?.headers ?? ownCells.map(([header]) => header)) own.add(header);

    const state = row.state && (details?.results ?? row.state);
    const resultCells: Cells = leavesOf(state).map(([path, value]) => {
      const name = path.join(".");
      results.set(name, results.get(name) || !isEqual(value, valueAt(input, path)));
      return [name, value];
    });

    const { status, stale, error, usage } = row;
    const costUsd = usage?.costUsd === undefined ? undefined : Number(usage.costUsd.toPrecision(12));
    const runCells = { status, error: error?.message, stale, totalTokens: usage?.totalTokens, costUsd };
    for (const [header, value] of Object.entries(runCells)) if (value !== undefined) run.add(header);
    const dates = ownCells.filter(([, cell]) => cell instanceof Date).map(([header]) => header);
    return { own: ownCells, dates, results: resultCells, run: runCells };
  }

  function finish() {
    const resultNames = [...results].flatMap(([name, isResult]) => (isResult ? [name] : []));
    const runNames = RUN_COLUMNS.filter((name) => run.has(name));
    const taken = new Set([...own].map(simplify));
    const freeName = (prefix: string) => (name: string) => {
      let header = name;
      while (taken.has(simplify(header))) header = `${prefix}.${header}`;
      taken.add(simplify(header));
      return header;
    };
    const headers = [...own, ...resultNames.map(freeName("result")), ...runNames.map(freeName("run"))];

    function toCells(row: Waiting): (Cell | undefined)[] {
      const ownCells = new Map(row.own);
      for (const header of row.dates) ownCells.set(header, new Date(ownCells.get(header) as string));
      const resultCells = new Map(row.results);
      return [
        ...[...own].map((header) => ownCells.get(header)),
        ...resultNames.map((name) => resultCells.get(name)),
        ...runNames.map((name) => row.run[name]),
      ];
    }
    return { layout: { ...layout, headers }, toCells };
  }

  return { add, finish };
}

/** Nested values as cells, under headers such as "ticket.team". */
export function flatten(value: unknown, prefix: string[] = []): Cells {
  return leavesOf(value, prefix).map(([path, leaf]) => [path.join("."), leaf]);
}
