// Gives a reviewer's answer to its run, and says what became of it. Sending the same answer twice does no harm.
import { setTimeout as sleep } from "node:timers/promises";
import { failureOf, invalid, isEqual, type Json, redact, type WorkflowError } from "@loopwright/base";
import { learnLate, missedReview, personsAnswer, totalBudgets } from "@loopwright/batch";
import { type Question, type RunEvent, type StoredRun, type Workflow, withInternals } from "@loopwright/engine";
import { modelId } from "@loopwright/models";
import { decisionOf } from "@loopwright/nodes";
import { createJobs } from "@loopwright/serve";
import type { Outcome } from "../../desk-views.ts";
import type { ServerOptions } from "../../options.ts";
import { askedIn } from "./item.ts";
import { type OpenQuestions, partsOf } from "./open.ts";

export interface AnswerRequest {
  key: string;
  answer: Json;
  /** It is to stand in place of the answer that another person gave. */
  replaces?: boolean;
}

/** A run takes one answer at a time. The page sends an answer again if its run is busy for longer than this. */
const BUSY = { tries: 20, waitMs: 150 };
/** Another runner reached the run first. */
const RACES = ["run_busy", "run_finished"];

const TAKEN: Outcome = { status: "taken" };
const closed = (message: string): Outcome => ({ status: "closed", message });

export function createAnswers({ store, agent, deps }: ServerOptions, workflow: Workflow, open: OpenQuestions) {
  let failed = 0;
  const jobs = createJobs({ deps, onError: () => failed++ });
  const budgetOf = totalBudgets(store);
  const going = new Set<Promise<unknown>>();

  async function resume(run: StoredRun, { id }: Question, answer: Json): Promise<void> {
    const isAccepted = (event: RunEvent) => event.type === "answer" && event.id === id;
    const options = withInternals({ answers: { [id]: answer }, store }, await budgetOf(run));
    const job = jobs.start({ user: run.user, isAccepted }, (hooks) =>
      workflow.resume(run.id, { ...hooks, deps: withBatchModel(hooks.deps, run), ...options }),
    );
    const noted = job.ended
      .then(() => open.read(run.id))
      .catch(() => {})
      .finally(() => going.delete(noted));
    going.add(noted);
    await job.accepted;
  }

  async function sendLate(run: StoredRun, question: Question, answer: Json): Promise<Outcome> {
    const { isInResults } = await learnLate({ workflow, isAgent: !!agent }, store, run, question, answer);
    const message = "Your answer was learnt, but the work had gone on without it. Its result needs correcting by hand.";
    return isInResults ? TAKEN : closed(message);
  }

  /** Gives nothing if the run has to be looked at again. */
  async function tryOnce({ key, answer, replaces }: AnswerRequest, mayResume = true): Promise<Outcome | undefined> {
    const run = await open.read(partsOf(key).runId);
    const question = run?.workflow === workflow.name ? askedIn(run, key) : undefined;
    if (!run || !question) return closed("This item has been deleted, so your answer was not used.");

    const isOpen = run.questions.some(({ id }) => id === question.id) && !["aborted", "done"].includes(run.status);
    const theirs = isOpen ? undefined : await personsAnswer(store, run, question);
    if (theirs !== undefined && isEqual(theirs, answer)) return TAKEN;
    if (run.status === "running") return undefined;
    if (isOpen && !mayResume) return { status: "refused", message: "The workflow did not take this answer." };
    if (isOpen) {
      if ((question.until ?? Infinity) <= Date.now()) return closed("The time to answer ran out before yours came.");
      // The next look shows whether the run took it: code that has changed may ask something else.
      await resume(run, question, answer);
      return tryOnce({ key, answer }, false);
    }
    const isReview = decisionOf(run, question) !== undefined;
    if (theirs !== undefined && !(replaces && isReview)) return { status: "conflict", theirs, canReplace: isReview };
    if (theirs !== undefined || (await missedReview(store, run, question))) return sendLate(run, question, answer);
    return closed("This is no longer asked, so your answer was not used.");
  }

  return {
    /** Undefined if the run is still busy. */
    async send(request: AnswerRequest): Promise<Outcome | undefined> {
      for (let tries = 0; tries < BUSY.tries; tries++) {
        const outcome = await tryOnce(request).catch(refusalOf);
        if (outcome) return outcome;
        await sleep(BUSY.waitMs);
      }
      return undefined;
    },

    failed: () => failed,
    /** Resolves once the runs that have been answered so far have ended or paused. */
    settled: () => Promise.all(going),

    async close(): Promise<void> {
      await jobs.close();
      await Promise.all(going);
    },
  };
}

function refusalOf(error: unknown): Outcome | undefined {
  const { code, message } = failureOf(error);
  const { issues, refusal } = error as WorkflowError;
  if (RACES.includes(code) || refusal === "question_closed") return undefined;
  return { status: "refused", message: issues?.length ? "Some values do not fit." : message, issues };
}

/** A run goes on with the model that its batch was given. A name that holds a key was not stored. */
function withBatchModel(deps: object | undefined, { labels = {} }: StoredRun): object | undefined {
  if (labels.modelOption !== "") return labels.modelOption ? { ...deps, model: labels.modelOption } : deps;
  const { model } = Object(deps);
  if (model && redact(modelId(model)) === labels.model) return deps;
  throw invalid("The name of the batch's model holds a key, so it was not stored. Start again with the same --model.");
}
