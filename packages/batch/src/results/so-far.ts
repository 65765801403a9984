// The results that a store holds for a workflow, as a table. Nothing runs.
import { checkRules, is, required } from "@loopwright/base";
import type { Runnable, Store, StoredRun } from "@loopwright/engine";
import { TRIAL_LABELS } from "@loopwright/nodes";
import { type Flow, firstStateOf, toFlow } from "../flow.ts";
import { runnerOf } from "../options.ts";
import { inputOfCase } from "../review/corrections.ts";
import { notedBatches } from "../run/noted.ts";
import type { Outcome } from "../run/row-run.ts";
import { runRows } from "../run/rows.ts";
import { trackSpending } from "../run/spending.ts";
import { rowIdOf } from "../run/stored-runs.ts";
import { rowMaker } from "../run/to-row.ts";
import type { Row } from "../run/types.ts";
import type { WriteOptions } from "./lines.ts";
import { writeTable } from "./write.ts";

const NOT_RUN = { code: "not_run", message: "It has not finished yet." };

/**
 * Writes the rows of each batch, with their own columns, and then every other run, with its input. A row that was
 * redone stands once, and a correction that came late is in its row.
 */
export async function writeResults(path: string, given: Runnable, options: WriteOptions & { store: Store }) {
  checkRules("writeResults()", options, { store: required(is.store), rows: is.text, cite: is.flag });
  const { store, ...shape } = options;
  await writeTable(path, rowsSoFar(toFlow("writeResults()", given), store), shape);
}

async function* rowsSoFar(flow: Flow, store: Store): AsyncGenerator<Row> {
  // A batch that has stopped gives what is stored, and starts nothing.
  const spending = { ...trackSpending(), stopped: NOT_RUN };
  const options = { store, keep: true, onProgress() {} };
  const plan = { flow, options, earlier: store, runner: runnerOf(flow.workflow, options), spending };
  const seen = new Set<string>();
  for await (const { inputs, identity, isLatest } of notedBatches(flow, store)) {
    for await (const row of runRows({ ...plan, identity }, inputs)) {
      if (row.id !== undefined) seen.add(rowIdOf(row.id));
      if (isLatest) yield row;
    }
  }

  const runs = (await store.list({ workflow: flow.workflow.name })).reverse();
  const others = runs.filter(({ id, labels }) => !seen.has(rowIdOf(id)) && labels?.review !== TRIAL_LABELS.review);
  const newestOfEachRow = new Map(others.map(({ id }) => [rowIdOf(id), id]));
  const toRow = await rowMaker(plan);
  for (const [index, id] of [...newestOfEachRow.values()].entries()) {
    const run = await store.load(id);
    if (run) yield toRow({ line: index + 1, input: inputOfCase(flow, firstStateOf(run)) }, outcomeOf(run));
  }
}

function outcomeOf(run: StoredRun): Outcome {
  const { id, status, error } = run;
  if (status === "done" || status === "paused") return { id, run };
  return error ? { id, thrown: { error: { ...error, run } } } : { id };
}
