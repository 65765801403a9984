// `batch` and `previewBatch`: they check their arguments, and find out which version of the code this is.
import { checkRules, invalid, is } from "@loopwright/base";
import { isTable, type Table } from "@loopwright/documents";
import { type Frozen, type Runnable, requireStorable, type Workflow } from "@loopwright/engine";
import { toFlow } from "../flow.ts";
import { BATCH_RULES, FILE_RULE, runnerOf } from "../options.ts";
import { identityOf } from "./identity.ts";
import { checkIterable, openInputs } from "./inputs.ts";
import { noteBatch } from "./noted.ts";
import { countEffects } from "./redo.ts";
import { runRows } from "./rows.ts";
import { trackSpending } from "./spending.ts";
import { surveyRows } from "./survey.ts";
import { totalBudgetKeeper } from "./total-budget.ts";
import type { BatchOptions, Preview, Row } from "./types.ts";

type Many<Input> = Iterable<Input> | AsyncIterable<Input> | Table;

const RULES = { ...BATCH_RULES, name: is.text, file: FILE_RULE, redo: is.flag, keep: is.flag, cluster: is.object };

/**
 * Runs a workflow or an agent once for each input. With a `store`, it does only what is unfinished.
 *
 * @example
 * ```ts
 * import { batch } from "loopwright/batch";
 * import { agent } from "loopwright/nodes";
 *
 * for await (const row of batch(agent(), [{ prompt: "Name a port." }])) console.log(row.state?.output);
 * ```
 */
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
export function batch(given: unknown, inputs: unknown, options: BatchOptions = {}): AsyncIterable<Row> {
  const caller = callerOf(batch);
  async function* rows(): AsyncGenerator<Row> {
    const { flow, identity, opened } = await prepare("batch()", given, inputs, options, caller);
    const [runner, spending] = [runnerOf(flow.workflow, options), trackSpending(options.totalBudget)];
    if (options.store && isTable(inputs as object)) await noteBatch(flow, options.store, inputs as Table, identity);
    const keepTotalBudget = totalBudgetKeeper(options.store, options.totalBudget);
    yield* runRows({ flow, options, earlier: options.store, identity, runner, spending, keepTotalBudget }, opened);
  }
  return rows();
}

/**
 * Says what `batch` would do with the same arguments. It runs nothing and stores nothing.
 *
 * @example
 * ```ts
 * import { previewBatch, readTable } from "loopwright/batch";
 * import { agent } from "loopwright/nodes";
 *
 * const { toRun } = await previewBatch(agent(), readTable("prompts.csv"));
 * ```
 */
export async function previewBatch(
  given: Runnable,
  inputs: Many<unknown>,
  options: BatchOptions = {},
): Promise<Preview> {
  const { identity, opened } = await prepare("previewBatch()", given, inputs, options, callerOf(previewBatch));
  const { counts, stale } = await surveyRows(options.store, identity, opened.items, options.signal);
  const { unfinished, ...others } = counts;
  return {
    toRun: unfinished + (options.redo ? stale.length : 0),
    ...others,
    stale: stale.length,
    repeats: await countEffects(options.store, stale),
    warnings: opened.warnings ?? [],
  };
}

async function prepare(where: string, given: unknown, inputs: unknown, options: BatchOptions, caller?: string) {
  checkRules(where, options, RULES);
  checkIterable(`The inputs of ${where}`, inputs);
  if (options.redo && options.keep) throw invalid("Stale rows are either redone or kept. Choose one of the two.");
  const flow = toFlow(where, given);
  if (options.store) requireStorable(flow.workflow);
  // Loaded only where runs are kept, since it brings a parser.
  const edits = options.store && (await import("../edits/version.ts"));
  const identity = identityOf(
    "batch",
    flow.workflow,
    options,
    edits?.codeVersionOf(flow.workflow, options.file, caller) ?? {},
  );
  return { flow, identity, opened: await openInputs(flow, inputs) };
}

/** The path or URL of the file whose code has just called `called`. */
function callerOf(called: (...args: never[]) => unknown): string | undefined {
  const trace = { stack: "" };
  Error.captureStackTrace(trace, called);
  return /^\s+at (?:.*? \()?(?:async )?(.+?):\d+:\d+\)?$/m.exec(trace.stack)?.[1];
}
