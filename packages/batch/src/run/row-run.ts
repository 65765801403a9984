// Takes the run of one row as far as it goes: finds it in the store, or starts it, resumes it or redoes it.
import { setTimeout as sleep } from "node:timers/promises";
import { failureOf, type Json } from "@loopwright/base";
import {
  addUsage,
  isDue,
  type Question,
  type RunEvent,
  type RunSummary,
  type Store,
  type StoredRun,
  type Usage,
  withInternals,
} from "@loopwright/engine";
import { depsForSample } from "@loopwright/models";
import type { Runner } from "@loopwright/workers";
import type { Flow } from "../flow.ts";
import { depsOf } from "../options.ts";
import { closeSureReviews } from "../review/late.ts";
import { type Cells, isSameRow } from "./equal-rows.ts";
import type { Identity, Labels } from "./identity.ts";
import { answersIn, cancelWaitingRuns, type KeptAnswers, staleError } from "./redo.ts";
import type { Spending } from "./spending.ts";
import { currentRun, findRuns } from "./stored-runs.ts";
import type { totalBudgetKeeper } from "./total-budget.ts";
import type { BatchOptions } from "./types.ts";

/** What all rows of a batch share. */
export interface Plan {
  readonly flow: Flow;
  readonly options: BatchOptions;
  /** Where earlier runs of the rows may be. An evaluation has none. */
  readonly earlier: Store | undefined;
  readonly identity: Identity;
  readonly runner: Runner;
  readonly spending: Spending;
  readonly keepTotalBudget?: ReturnType<typeof totalBudgetKeeper>;
}

/** One row on its way to a run. */
export interface Task {
  readonly stem: string;
  /** Among the rows with this input. */
  readonly number: number;
  readonly cells: Cells;
  readonly signal: AbortSignal;
  /** Called only if a run is to start, since a document takes time to read. */
  open(): Promise<{ input: Json; labels: Labels }>;
  /** Hears the events of a run that starts here. */
  onEvent(event: RunEvent): void;
  /** Hears what the row's stored runs have used, before anything more is spent. */
  onStored(usage: Usage): void;
  /** Hears that another process holds the run. */
  onHeld(): void;
}

type Ended = Pick<StoredRun, "status" | "usage"> &
  Partial<Pick<StoredRun, "events" | "labels">> & {
    readonly state: unknown;
    readonly questions?: readonly Question[] | undefined;
    readonly wakeAt?: number | undefined;
  };

/** With neither `run` nor `thrown`, the batch has stopped and the run was left alone. */
export interface Outcome {
  readonly id: string;
  readonly run?: Ended;
  readonly thrown?: { readonly error: unknown };
  /** What the run had used before this batch. */
  readonly usedBefore?: Usage | undefined;
  /** Nothing ran for it this time. */
  readonly wasStored?: boolean;
  readonly stale?: boolean;
  /** How many of its open reviews could pass this time. */
  readonly closed?: number;
}

const POLL_MS = 250;
/** Another process reached the run first. */
const RACES = ["run_exists", "run_busy", "run_finished"];

/** The usual case of a batch that is started again, in one read: the row's first run is done, with today's code. */
export async function findFinished({ earlier, identity, flow }: Plan, id: string, cells: Cells) {
  const run = await earlier?.load(id).catch(() => undefined);
  if (run?.status !== "done" || run.version !== flow.workflow.version) return undefined;
  const isOwn = identity.isOwn(run.labels) && !identity.isStale(run.labels) && isSameRow(run.labels?.cells, cells);
  return isOwn ? { id, run, wasStored: true } : undefined;
}

export async function finishRun(plan: Plan, task: Task): Promise<Outcome> {
  const { earlier, identity, options } = plan;
  for (let isFirst = true; ; isFirst = false) {
    const [found = { runs: [], freeId: "" }] = await findRuns(earlier, identity, [`${task.stem}-${task.number}`]);
    if (isFirst) task.onStored(found.runs.reduce<Usage>((sum, { usage }) => addUsage(sum, usage), {}));
    const current = await currentRun(earlier, identity, found);
    const stale = identity.isStale(current?.labels);
    if (stale && !options.redo && !options.keep) throw staleError();
    const summary = stale && options.redo && current?.status !== "running" ? undefined : current;
    const known = {
      id: summary?.id ?? found.freeId,
      usedBefore: summary?.usage,
      stale: stale && summary !== undefined,
    };
    const replaced = found.runs.filter((run) => run !== summary);
    try {
      const outcome = summary?.status !== "running" && (await advance(plan, task, known.id, summary, replaced));
      if (outcome) return { ...known, ...outcome };
      if (plan.spending.stopped) return known;
    } catch (error) {
      if (!RACES.includes(failureOf(error).code)) return { ...known, thrown: { error } };
    }
    // Either that process finishes the run, or it was killed and its lease expires.
    task.onHeld();
    await sleep(POLL_MS, undefined, { signal: task.signal });
  }
}

async function advance(
  plan: Plan,
  task: Task,
  id: string,
  summary: RunSummary | undefined,
  replaced: readonly RunSummary[],
): Promise<Omit<Outcome, "id">> {
  const { earlier, options, identity, runner, spending } = plan;
  const stored = summary && (await loadEnded(plan, summary));
  const totalBudget = stored?.status === "done" ? undefined : await plan.keepTotalBudget?.(summary);
  const kept = await answersIn(earlier, stored?.status === "done" ? [] : replaced);
  const isPaused = stored?.status === "paused";
  const mayClose = isPaused && earlier && !spending.stopped && !identity.isStale(stored.labels);
  const answers = mayClose ? await closeSureReviews(plan.flow, earlier, stored) : undefined;
  const canContinue = isPaused && (answers || isDue(summary ?? stored) || stored.questions.some(kept.has));
  if (stored && (!canContinue || spending.stopped)) return { run: stored, wasStored: true };
  if (spending.stopped) {
    const failure = summary?.status === "failed" && summary.error;
    return failure ? { thrown: { error: { ...failure, run: summary } }, wasStored: true } : {};
  }

  const opened = summary ? undefined : await task.open();
  if (!summary) await cancelWaitingRuns(earlier, replaced);
  const labels = options.store && { ...identity.labels, cells: task.cells, totalBudget, ...opened?.labels };
  const reuse = replaced.length > 0 ? replaced.map((run) => run.id).reverse() : undefined;
  function onEvent(event: RunEvent): unknown {
    if (!summary) task.onEvent(event);
    return options.onEvent?.(event);
  }
  const run = await spending.meter(options, summary?.usage, { signal: task.signal, onEvent }, async (metered) => {
    // Equal rows are separate samples, also with a cache.
    const own = options.cluster ? metered : { ...metered, deps: depsForSample(depsOf(options), task.number) };
    const first = summary
      ? runner.resume(id, { ...own, ...(answers && { answers }) })
      : runner.run(opened?.input, withInternals({ ...own, id, labels }, { reuse }));
    return answerAgain(plan, id, await first, kept, own);
  });
  return { run, closed: Object.keys(answers ?? {}).length };
}

/** Gives a redone run the answers of the runs that it replaces. One that the new code refuses is left to a person. */
async function answerAgain({ runner, earlier }: Plan, id: string, first: Ended, kept: KeptAnswers, options: object) {
  let run = first;
  for (let answers = kept.take(run.questions); answers; answers = kept.take(run.questions)) {
    run = await runner.resume(id, { ...options, answers }).catch(async (error) => {
      const stored = failureOf(error).code === "invalid_answer" && (await earlier?.load(id));
      return stored || Promise.reject(error);
    });
  }
  return run;
}

async function loadEnded({ earlier, flow }: Plan, { id, status }: RunSummary): Promise<StoredRun | undefined> {
  const run = status === "done" || status === "paused" ? await earlier?.load(id) : undefined;
  if (run && run.version !== flow.workflow.version)
    throw new Error(`Run ${id} has moved on to version ${run.version}. Give --name to run the line afresh.`);
  return run?.status === "done" || run?.status === "paused" ? run : undefined;
}
