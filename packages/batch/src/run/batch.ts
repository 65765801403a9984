// A run for each input, several at once, with the rows in the order of the inputs.

import { checkRules, type Failure, failureOf, invalid, is, type Json, type JsonObject } from "@loopwright/base";
import type { Item, Table } from "@loopwright/documents";
import { addUsage, type Frozen, type Usage, type Workflow } from "@loopwright/engine";
import { type Flow, outputOf, resultsOf, toFlow, toInput } from "../flow.ts";
import { BATCH_RULES, FILE_RULE, runnerOf } from "../options.ts";
import { labelsOf, runIds } from "./identity.ts";
import { inOrder } from "./in-order.ts";
import { checkIterable, type Inputs, openInputs } from "./inputs.ts";
import { findRunOfRow, finishRun, type Outcome, type Plan } from "./row-run.ts";
import { budgetOfRun, type Spending, trackSpending } from "./spending.ts";
import { type BatchOptions, DETAILS, type Progress, type Row } from "./types.ts";

type Many<Input> = Iterable<Input> | AsyncIterable<Input> | Table;

/** Runs a workflow or an agent once for each input. With a `store`, it does only what is unfinished. */
export function batch<S, Input>(
  workflow: Workflow<S, Input>,
  inputs: Many<NoInfer<Frozen<Input>>>,
  options?: BatchOptions,
): AsyncIterable<Row<S>>;
export function batch<S, Input>(
  agent: { readonly workflow: Workflow<S, Input> },
  inputs: Many<NoInfer<Frozen<Input>> | { prompt: string }>,
  options?: BatchOptions,
): AsyncIterable<Row<S>>;
export async function* batch(given: unknown, inputs: unknown, options: BatchOptions = {}): AsyncIterable<Row> {
  const rules = { ...BATCH_RULES, name: is.text, file: FILE_RULE, redo: is.flag, cluster: is.object };
  checkRules("batch()", options, rules);
  checkIterable("The inputs of batch()", inputs);
  if (options.redo && options.file === undefined) throw invalid(`"redo" needs "file", to tell which rows are stale.`);
  const flow = toFlow("batch()", given);
  yield* runRows("batch", flow, await openInputs(flow, inputs), options, trackSpending(options.totalBudget));
}

export async function* runRows(
  idPrefix: string,
  flow: Flow,
  { items, total, from, layout, warnings = [] }: Inputs,
  options: BatchOptions,
  spending: Spending,
): AsyncGenerator<Row> {
  const { store, signal, onProgress, concurrency, redo = false } = options;
  const runner = runnerOf(flow.workflow, { ...options, budget: budgetOfRun(options.budget, options.totalBudget) });
  const plan: Plan = { flow, store, runner, redo, spending, labels: labelsOf(flow, options) };
  const idOf = runIds(idPrefix, flow.workflow, options);
  // Stored rows may come after new ones, so what they used is counted before any row starts.
  const countsFirst = options.store !== undefined && options.totalBudget !== undefined && total !== undefined;
  if (countsFirst) await countStoredUsage(plan, items, runIds(idPrefix, flow.workflow, options), signal);
  const counts = { done: 0, paused: 0, failed: 0, skipped: 0, stale: 0, earlier: 0 };
  const held = new Set<number>();
  let usage: Usage = {};

  const report = () =>
    onProgress?.({ total, ...counts, held: [...held], usage, warnings, stopped: spending.stopped } satisfies Progress);

  async function runItem({ line, input, error, columns }: Item, signal: AbortSignal): Promise<Row> {
    const onHeld = () => {
      if (held.has(line)) return;
      held.add(line);
      report();
    };
    const { id, problem } = identify(input, idOf);
    const outcome =
      id === undefined ? undefined : await finishRun(plan, id, toInput(flow, input ?? {}), signal, onHeld);
    held.delete(line);
    // A row that was interrupted has not failed. It goes on next time.
    if (outcome?.thrown) signal.throwIfAborted();
    const failure = error ?? problem;
    const fields: Omit<Row, "line"> = outcome
      ? describe(plan, outcome)
      : { status: "failed", ...(failure && { error: failure }) };
    const state = outcome?.run?.state as JsonObject | undefined;
    const details = { from, layout, input, state, results: state && resultsOf(flow, state) };
    const row: Row = { line, ...fields, ...(columns && { columns }), [DETAILS]: details };

    if (outcome?.thrown) spending.noteError(outcome.thrown.error);
    if (row.usage) {
      spending.count(row.usage, countsFirst ? outcome?.usedBefore : undefined);
      if (!outcome?.wasStored) usage = addUsage(addUsage(usage, row.usage), outcome?.usedBefore ?? {}, -1);
    }
    counts[row.status]++;
    if (row.stale) counts.stale++;
    if (row.status === "done" && outcome?.wasStored) counts.earlier++;
    report();
    return row;
  }

  report();
  if (!onProgress) for (const warning of warnings) console.warn(warning);
  yield* inOrder(items, runItem, { name: "The batch", concurrency, signal, mayStart: spending.hasRoom });
}

async function countStoredUsage(
  plan: Plan,
  items: Inputs["items"],
  idOf: (input: Json) => string,
  signal?: AbortSignal,
) {
  for await (const { input } of items) {
    if (signal?.aborted) return;
    const { id } = identify(input, idOf);
    const found = id === undefined ? undefined : await findRunOfRow(plan, id);
    for (const run of [found?.summary, ...(found?.replaces ?? [])]) if (run) plan.spending.count(run.usage);
  }
}

function identify(input: Json | undefined, idOf: (input: Json) => string): { id?: string; problem?: Failure } {
  try {
    return input ? { id: idOf(input) } : {};
  } catch (cause) {
    return { problem: { code: "invalid_input", message: `The input is not JSON: ${failureOf(cause).message}` } };
  }
}

function describe({ flow, spending }: Plan, { id, run, thrown, stale }: Outcome): Omit<Row, "line"> {
  const failed = (cause: unknown, usage: Usage | undefined): Omit<Row, "line"> => {
    const error = failureOf(cause);
    if (error.code === "invalid_input" && !usage) return { status: "failed", error };
    return { id, status: "failed", error, usage: usage ?? {}, ...(stale && { stale }) };
  };
  if (thrown) return failed(thrown.error, Object(thrown.error).run?.usage);
  if (!run) return { status: "skipped", ...(spending.stopped && { error: spending.stopped }) };

  const { state, usage, questions = [], wakeAt } = run;
  if (run.status === "paused")
    return { id, status: "paused", questions, usage, ...(wakeAt && { wakeAt }), ...(stale && { stale }) };
  try {
    outputOf(flow, { id, state });
  } catch (gaveUp) {
    return failed(gaveUp, usage);
  }
  return { id, status: "done", state, usage, ...(stale && { stale }) };
}
