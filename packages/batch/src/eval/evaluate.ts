// Runs a workflow on cases whose right answers are known, and scores it.
import { randomUUID } from "node:crypto";
import { checkRules, failureOf, groupBy, is, type JsonObject, valueAt } from "@loopwright/base";
import {
  addUsage,
  type Deps,
  type Frozen,
  memoryStore,
  type RunEvent,
  requireStorable,
  runQueue,
  type Usage,
  type Workflow,
} from "@loopwright/engine";
import { TRIAL_LABELS } from "@loopwright/nodes";
import { type Flow, toFlow } from "../flow.ts";
import { BATCH_RULES, depsOf, runnerOf } from "../options.ts";
import { identityOf } from "../run/identity.ts";
import { inOrder } from "../run/in-order.ts";
import { checkIterable } from "../run/inputs.ts";
import { runRows } from "../run/rows.ts";
import { trackSpending } from "../run/spending.ts";
import { DETAILS, type Row } from "../run/types.ts";
import { automaticOf, listenForConfidence, meanScore } from "./automatic.ts";
import { type CaseItem, expectedValuesOf, readCases } from "./cases.ts";
import { isScored } from "./compare.ts";
import { isExpected } from "./equality.ts";
import type { CaseResult, EvaluateOptions, Report, WrongValue } from "./types.ts";

/**
 * Runs every case afresh, and reports the score of each case, each field and the whole.
 *
 * @example
 * ```ts
 * import { evaluate, readTable } from "loopwright/batch";
 * import { agent } from "loopwright/nodes";
 *
 * const { score } = await evaluate(agent(), { cases: readTable("cases.csv") });
 * ```
 */
export function evaluate<S, Input>(
  workflow: Workflow<S, Input>,
  options: NoInfer<EvaluateOptions<S, Frozen<Input>>>,
): Promise<Report<S>>;
export function evaluate<S, Input>(
  agent: { readonly workflow: Workflow<S, Input> },
  options: NoInfer<EvaluateOptions<S, Frozen<Input> | { prompt: string }>>,
): Promise<Report<S>>;
export async function evaluate<S, Input>(given: unknown, options: EvaluateOptions<S, Input>): Promise<Report<unknown>> {
  checkRules("evaluate()", options, { ...BATCH_RULES, cases: is.anything, score: is.function });
  checkIterable('"cases"', options.cases);
  const flow = toFlow("evaluate()", given);
  if (options.store) requireStorable(flow.workflow);
  const { score: ownScore, signal, concurrency } = options;
  const { cases, warnings } = await readCases(flow, options.cases, ownScore === undefined);
  const createdAt = Date.now();
  const spending = trackSpending(options.totalBudget);
  // A run can pause only with a store.
  const store = options.store ?? memoryStore();
  const byLine = new Map(cases.map((item) => [item.line, item]));
  let scoreUsage: Usage = {};

  const sureness = listenForConfidence();
  function onEvent(event: RunEvent): unknown {
    sureness.onEvent(event);
    return options.onEvent?.(event);
  }

  let scored = 0;
  const capped = Object.keys(options.totalBudget ?? {});
  const isScoringPaid = () => capped.some((counter) => scoreUsage[counter]);
  // Under a budget, the first case is scored alone, to see whether that costs anything.
  const mayStart = (underWay: number) =>
    !ownScore || capped.length === 0 || (scored > 0 && (!isScoringPaid() || spending.hasRoom(underWay)));

  async function scoreRow(row: Row, signal: AbortSignal): Promise<CaseResult> {
    const item = byLine.get(row.line) as CaseItem;
    const result = { ...scoreByEquality(flow, item, row, options.store !== undefined), ...sureness.take(row.id) };
    // Nobody will answer the run, and a paused one could never be pruned.
    if (row.id && row.status === "paused") await runQueue(store).cancel(row.id);
    if (row.id && !options.store) await store.prune({ id: row.id });
    if (!ownScore || !result.got) return result;
    if (isScoringPaid() && spending.stopped) return { ...result, status: "skipped", score: 0, error: spending.stopped };

    let explained = {};
    const context = {
      signal,
      deps: (depsOf(options) ?? {}) as Deps,
      budget: options.totalBudget ?? {},
      explain(reason: string) {
        explained = { reason: String(reason) };
      },
      count(usage: Usage) {
        scoreUsage = addUsage(scoreUsage, usage);
        spending.add(usage);
        spending.noteRow(usage);
      },
    };
    try {
      const { input, expected, got } = result;
      const score = await ownScore({ input, expected, got } as never, context);
      if (typeof score !== "boolean" && !(typeof score === "number" && score >= 0 && score <= 1))
        throw new Error(`it must give a number from 0 to 1, but gave ${String(score)}.`);
      return { ...result, score: Number(score), ...explained };
    } catch (cause) {
      signal.throwIfAborted();
      spending.noteError(cause);
      const message = `The score function failed: ${failureOf(cause).message}`;
      return { ...result, score: 0, error: { code: "score_failed", message } };
    } finally {
      scored++;
    }
  }

  // A fresh name, since a stored result says nothing about the code as it is now.
  const own = { ...options, store, onEvent, name: randomUUID() };
  const plain = identityOf("eval", flow.workflow, own, {});
  // So that its nodes learn nothing, ask nobody, and are not shown a case's own answer.
  const identity = { ...plain, labels: { ...plain.labels, ...TRIAL_LABELS } };
  const plan = { flow, options: own, earlier: undefined, identity, runner: runnerOf(flow.workflow, own), spending };
  const rows = runRows(plan, { items: cases, total: cases.length, warnings });
  const results: CaseResult[] = [];
  try {
    const name = "The evaluation";
    for await (const result of inOrder(rows, scoreRow, { name, concurrency, signal, mayStart })) results.push(result);
  } finally {
    // Waits until the runs that were stopped have been stored.
    await rows.return(undefined);
  }

  const { model } = identity.labels;
  const stoppedEarly =
    spending.stopped?.code !== "budget_exceeded" || results.some(({ status }) => status === "skipped");
  return {
    format: 1,
    workflow: flow.workflow.name,
    ...(model && { model }),
    createdAt,
    ms: Date.now() - createdAt,
    score: meanScore(results.filter(isScored)),
    fields: scoreFields(results),
    automatic: automaticOf(results),
    usage: results.reduce<Usage>((sum, { usage }) => addUsage(sum, usage), {}),
    scoreUsage,
    cases: results,
    ...(stoppedEarly && spending.stopped && { stopped: spending.stopped }),
  };
}

function scoreByEquality(
  flow: Flow,
  { line, input = {}, expected, isFromCell }: CaseItem,
  row: Row,
  isStored: boolean,
): CaseResult {
  const { status, error, usage = {}, id } = row;
  const got = error ? undefined : row[DETAILS]?.state;
  const leaves = expectedValuesOf(expected);
  const wrong = leaves.flatMap(([path, wanted]): WrongValue[] => {
    const found = valueAt(got, path) ?? null;
    return got && isExpected(wanted, found, { isFromCell, isUntyped: flow.isAgent })
      ? []
      : [{ path: path.join("."), expected: wanted, got: found }];
  });
  const score = got && leaves.length > 0 ? (leaves.length - wrong.length) / leaves.length : 0;
  return {
    line,
    input,
    expected,
    status,
    ...(got && { got }),
    score,
    wrong,
    ...(error && { error }),
    usage,
    ...(isStored && id && { runId: id }),
  };
}

function scoreFields(results: readonly CaseResult<JsonObject>[]): Record<string, number> {
  const marks = results.flatMap(({ expected, wrong }) =>
    expectedValuesOf(expected).map(([keys]) => {
      const path = keys.join(".");
      return { path, score: wrong.some((value) => value.path === path) ? 0 : 1 };
    }),
  );
  return Object.fromEntries(groupBy(marks, ({ path }) => path).map((group) => [group[0]?.path, meanScore(group)]));
}
