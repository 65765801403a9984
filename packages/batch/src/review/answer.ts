// Reads a filled-in review sheet, and resumes each run with its answers.

import {
  canonicalJson,
  checkRules,
  type Failure,
  failureOf,
  invalid,
  is,
  isEqual,
  type Json,
  type Keys,
  quote,
  required,
} from "@loopwright/base";
import { type Table, toTable } from "@loopwright/documents";
import {
  type DepsOption,
  depsOfUser,
  type Question,
  type Runnable,
  type RunStatus,
  requireStorable,
  type Store,
  type StoredRun,
  withInternals,
} from "@loopwright/engine";
import { type Flow, toFlow } from "../flow.ts";
import { MANY_RUNS_RULES, runnerOf } from "../options.ts";
import { inOrder } from "../run/in-order.ts";
import { trackSpending } from "../run/spending.ts";
import { totalBudgets } from "../run/total-budget.ts";
import type { BatchOptions, ManyRunsOptions } from "../run/types.ts";
import { answerReader } from "./answer-cells.ts";
import { type Correction, openCasesFile, toCorrection } from "./corrections.ts";
import { answerTo, isOpen, learnLate, missedReview } from "./late.ts";
import { findChangedCell, KEY, questionOf, readSheet, type SheetRow } from "./sheet.ts";
import { isAnswered } from "./suggestion.ts";

export interface AnswerOptions extends Omit<ManyRunsOptions, "deps">, Pick<BatchOptions, "cluster"> {
  store: Store;
  /** A function is called with the user of each run that goes on. */
  deps?: DepsOption;
  /** A table of cases to add the answered rows to, for `evaluate` and `readExamples`. */
  cases?: string | undefined;
}

/** What became of one row of a review sheet. */
export interface Answered {
  readonly line: number;
  /**
   * "earlier" means that the sheet was sent before. "late" means that a review's answer was learnt, but its run has gone on
   * with another. An empty or refused row changes nothing.
   */
  readonly answer: "taken" | "earlier" | "late" | "empty" | "refused";
  /** The id of its run. */
  readonly id?: string;
  /** The run's status, once all of the sheet's answers to it are in. */
  readonly status?: RunStatus;
  /** Why the answer was refused, or why the run failed after taking it. */
  readonly error?: Failure;
}

const TOO_LATE = {
  answer: "late",
  error: {
    code: "run_finished",
    message: "The answer was learnt, but its run has gone on without it. Correct that run's result by hand.",
  },
} as const;

const WHERE = "answerQuestions()";
const RULES = {
  ...MANY_RUNS_RULES,
  store: required(is.store),
  deps: is.deps,
  cases: is.text,
  cluster: is.object,
};

/**
 * Sends a review sheet's answers to their runs, and says what became of each row. A bad row stops no other.
 *
 * @example
 * ```ts
 * import type { Store, Workflow } from "loopwright";
 * import { answerQuestions } from "loopwright/batch";
 *
 * const send = (flow: Workflow, store: Store) => answerQuestions(flow, "review.xlsx", { store });
 * ```
 */
export async function answerQuestions(
  given: Runnable,
  sheet: string | Table,
  options: AnswerOptions,
): Promise<Answered[]> {
  checkRules(WHERE, options, RULES);
  const flow = toFlow(WHERE, given);
  const { store, signal, concurrency } = options;
  requireStorable(flow.workflow);
  const table = toTable(sheet);
  const rows = await readSheet(table);
  const addCases = options.cases === undefined ? undefined : await openCasesFile(options.cases);
  const readAnswer = answerReader(rows, table);
  const spending = trackSpending();
  const budgetOf = totalBudgets(store);

  const results: Answered[] = [];
  const rowsByRun = new Map<string, SheetRow[]>();
  for (const row of rows) {
    const { line, runId, cells, mark, error } = row;
    if (error) results.push({ line, answer: "refused", error });
    else if (cells.length === 0 && mark === "") results.push({ line, answer: "empty", ...(runId && { id: runId }) });
    else if (runId) rowsByRun.set(runId, [...(rowsByRun.get(runId) ?? []), row]);
    else results.push(refusal(line, invalid(`Column ${quote(KEY)} is empty or has been changed.`)));
  }

  /** One question at a time, so that an answer which the run refuses holds up no other. */
  async function answerRun([id, own]: [string, SheetRow[]], signal: AbortSignal) {
    let run = await store.load(id);
    const outcomes: Answered[] = [];
    const accepted: [Question, Json][] = [];
    const late: [Keys, Json][] = [];
    for (const row of own) {
      try {
        const question = findQuestion(flow, run, row);
        if (!isAnswered(row, question)) {
          outcomes.push({ line: row.line, answer: "empty" });
          continue;
        }
        refuseChangedCell(row, run as StoredRun, question);
        const answer = readAnswer(row, question);
        const conflicting = own.find(
          (other) => other.key === row.key && canonicalJson(other.cells) !== canonicalJson(row.cells),
        );
        if (conflicting) throw invalid(`Row ${conflicting.line} gives another answer to the same question.`);

        if (run && (await missedReview(store, run, question))) {
          const { wasSent, expected, isInResults } = await learnLate(flow, store, run, question, answer);
          late.push(...expected);
          outcomes.push({ line: row.line, ...(isInResults ? { answer: wasSent ? "earlier" : "taken" } : TOO_LATE) });
          continue;
        }
        const wasOpen = isOpen(run, question);
        let failure: unknown;
        if (wasOpen) {
          if (spending.stopped) throw spending.stopped;
          const runner = runnerOf(flow.workflow, await optionsToResume(run, options));
          const internals = options.cluster ? {} : await budgetOf(run as StoredRun);
          failure = await runner
            .resume(id, withInternals({ signal, answers: { [question.id]: answer } }, internals))
            .then(
              () => undefined,
              (error) => error,
            );
          spending.noteError(failure);
          run = await store.load(id);
        }
        const taken = run && answerTo(run, question);
        if (taken === undefined || isOpen(run, question))
          throw failure ?? invalid("The question is no longer open. Write a new sheet with: loopwright questions");
        if (!isEqual(taken, answer))
          throw invalid(`The question has been answered already, with ${JSON.stringify(taken).slice(0, 200)}.`);
        accepted.push([question, answer]);
        outcomes.push({ line: row.line, answer: wasOpen ? "taken" : "earlier" });
      } catch (error) {
        signal.throwIfAborted();
        outcomes.push(refusal(row.line, error));
      }
    }
    const ending = run && { id, status: run.status, ...(run.status !== "paused" && run.error && { error: run.error }) };
    for (const outcome of outcomes) results.push({ ...ending, ...outcome });
    return run && addCases && toCorrection(flow, run, accepted, late);
  }

  const corrections: Correction[] = [];
  for await (const correction of inOrder(rowsByRun, answerRun, { name: "Answering", concurrency, signal }))
    if (correction) corrections.push(correction);
  await addCases?.(corrections);
  return results.sort((a, b) => a.line - b.line);
}

const refusal = (line: number, error: unknown): Answered => ({ line, answer: "refused", error: failureOf(error) });

/** A run goes on with the model that its batch gave it, unless the caller gives another. */
async function optionsToResume(run: StoredRun | undefined, options: AnswerOptions): Promise<BatchOptions> {
  const model = options.model ?? (options.cluster ? undefined : run?.labels?.modelOption);
  if (model === "")
    throw invalid("The name of the batch's model holds a key, so it was not stored. Give --model again.");
  return { ...options, model, deps: await depsOfUser(WHERE, options.deps, run?.user) };
}

function findQuestion({ workflow }: Flow, run: StoredRun | undefined, row: SheetRow): Question {
  const { runId } = row;
  if (!run)
    throw invalid(`The store has no run ${quote(runId ?? "")}. Check that it is the store that the sheet came from.`);
  if (run.workflow !== workflow.name)
    throw invalid(`The question belongs to the workflow ${quote(run.workflow)}, not to ${quote(workflow.name)}.`);
  const question = questionOf(row, run);
  if (!question)
    throw invalid(
      "The run never asked this question: the sheet is older than the run. Write a new one with: loopwright questions",
    );
  return question;
}

function refuseChangedCell(row: SheetRow, run: StoredRun, question: Question): void {
  const changed = findChangedCell(row, run, question);
  if (!changed) return;
  const problem = `Column ${quote(changed)} is not what the question with this row's ${quote(KEY)} showed.`;
  throw invalid(`${problem} Was it edited or cleared, or were only some columns sorted?`);
}
