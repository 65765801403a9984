// Takes the run of one row as far as it goes: finds it in the store, or starts it, resumes it or redoes it.
//
// A row's first run has the row's id. A run for another model or agent, and one that redoes a stale run, has that id
// followed by ".2", ".3" and so on.

import { setTimeout as sleep } from "node:timers/promises";
import { canonicalJson, failureOf, type Json } from "@loopwright/base";
import {
  isDue,
  type Question,
  type RunResult,
  type RunSummary,
  runQueue,
  type Store,
  type StoredRun,
  type Usage,
} from "@loopwright/engine";
import type { Runner } from "@loopwright/workers";
import type { Flow } from "../flow.ts";
import { isSameWork, isStale, type Labels } from "./identity.ts";
import type { Spending } from "./spending.ts";

export interface Plan {
  readonly flow: Flow;
  readonly store: Store | undefined;
  readonly runner: Runner;
  readonly labels: Labels;
  readonly redo: boolean;
  readonly spending: Spending;
}

type Ended = Pick<StoredRun, "status" | "usage"> & {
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
}

interface Found {
  readonly id: string;
  /** Absent when the run has yet to be started. */
  readonly summary?: RunSummary;
  /** The stale runs that it takes the place of, oldest first. */
  readonly replaces: readonly RunSummary[];
}

interface KeptAnswers {
  has(question: Question): boolean;
  /** The answer to one of these questions, by its id. Each is given out once. */
  take(questions: readonly Question[] | undefined): Record<string, unknown> | undefined;
}

const POLL_MS = 250;
/** Another process reached the run first. */
const RACES = ["run_exists", "run_busy", "run_finished"];

export async function finishRun(
  plan: Plan,
  rowId: string,
  input: Json,
  signal: AbortSignal,
  onHeld: () => void,
): Promise<Outcome> {
  const { runner, labels, spending } = plan;
  for (;;) {
    const { id, summary, replaces } = await findRunOfRow(plan, rowId);
    const known = { id, usedBefore: summary?.usage, stale: isStale(summary?.labels, labels) };
    try {
      const stored = summary && (await loadEnded(plan, summary));
      const kept = await answersIn(plan.store, stored?.status === "done" ? [] : replaces);
      const canContinue = stored?.status === "paused" && (isDue(summary ?? stored) || stored.questions.some(kept.has));
      if (stored && (!canContinue || spending.stopped)) return { ...known, run: stored, wasStored: true };
      if (spending.stopped && summary?.status === "failed" && summary.error) {
        return { ...known, thrown: { error: { ...summary.error, run: summary } }, wasStored: true };
      }
      if (spending.stopped) return known;

      if (summary?.status !== "running") {
        if (!summary) await cancelWaitingRuns(plan.store, replaces);
        const run = await (summary
          ? runner.resume(id, { signal })
          : runner.run(input, { id, labels: plan.store && labels, signal }));
        return { ...known, run: await answerAgain(plan, run, kept, signal) };
      }
    } catch (error) {
      if (!RACES.includes(failureOf(error).code)) return { ...known, thrown: { error } };
    }
    // Either that process finishes the run, or it was killed and its lease expires.
    onHeld();
    await sleep(POLL_MS, undefined, { signal });
  }
}

/** Gives a redone run the answers of the runs that it replaces. One that the new code refuses is left to a person. */
async function answerAgain(
  { runner, store }: Plan,
  first: RunResult<unknown>,
  kept: KeptAnswers,
  signal: AbortSignal,
): Promise<Ended> {
  let run: Ended = first;
  for (let answers = kept.take(run.questions); answers; answers = kept.take(run.questions)) {
    run = await runner.resume(first.id, { signal, answers }).catch(async (error) => {
      const stored = failureOf(error).code === "invalid_answer" && (await store?.load(first.id));
      return stored || Promise.reject(error);
    });
  }
  return run;
}

export async function findRunOfRow({ store, labels, redo }: Plan, rowId: string): Promise<Found> {
  const ours: RunSummary[] = [];
  let id = rowId;
  for (let number = 2; store; id = `${rowId}.${number++}`) {
    const [summary] = await store.list({ id });
    if (!summary) break;
    if (isSameWork(summary.labels, labels)) ours.push(summary);
  }
  const summary = ours.at(-1);
  if (!summary) return { id, replaces: [] };
  const isReplaced = isStale(summary.labels, labels) && (redo || (await failedAtOnce(store, summary)));
  if (isReplaced && summary.status !== "running") return { id, replaces: ours };
  return { id: summary.id, summary, replaces: ours.slice(0, -1) };
}

/** Such a run holds no work of the old code. Starting afresh loses nothing, and its row is then not stale. */
async function failedAtOnce(store: Store | undefined, { id, status, steps }: RunSummary): Promise<boolean> {
  const run = status === "failed" && steps === 0 ? await store?.load(id) : undefined;
  return (
    run !== undefined &&
    run.unfinished.length === 0 &&
    run.records.every(({ name, error }) => name === "model" && error)
  );
}

async function loadEnded({ store, flow }: Plan, { id, status }: RunSummary): Promise<StoredRun | undefined> {
  const run = status === "done" || status === "paused" ? await store?.load(id) : undefined;
  if (run && run.version !== flow.workflow.version)
    throw new Error(`Run ${id} has moved on to version ${run.version}. Give --name to run the line afresh.`);
  return run?.status === "done" || run?.status === "paused" ? run : undefined;
}

/** Nobody should be asked the questions of a run that has been replaced. */
async function cancelWaitingRuns(store: Store | undefined, runs: readonly RunSummary[]): Promise<void> {
  for (const { id, status } of runs)
    if (store && (status === "paused" || status === "queued")) await runQueue(store).cancel(id);
}

/** The answers that people gave in `runs`. One is used again only for the very same question at the same place. */
async function answersIn(store: Store | undefined, runs: readonly RunSummary[]): Promise<KeptAnswers> {
  const keyOf = ({ id, schema }: Question) => canonicalJson([id, schema]);
  const answers = new Map<string, unknown>();
  for (const { id } of runs) {
    const asked = new Map<string, Question>();
    for (const event of (await store?.load(id))?.events ?? []) {
      if (event.type === "question") asked.set(event.id, event);
      const question = event.type === "answer" && asked.get(event.id);
      if (question) answers.set(keyOf(question), event.answer);
    }
  }
  const has = (question: Question) => answers.has(keyOf(question));
  return {
    has,
    take(questions = []) {
      const question = questions.find(has);
      if (!question) return undefined;
      const answer = answers.get(keyOf(question));
      answers.delete(keyOf(question));
      return { [question.id]: answer };
    },
  };
}
