// What a caller may do with runs: start, read, answer, signal and cancel. The HTTP routes and the MCP tools both use it.

import { fingerprint, isFields, isLabel, type Json, quote } from "@loopwright/base";
import { type RunEvent, type RunSummary, runQueue, type StoredRun } from "@loopwright/engine";
import { codeOf, RequestError, refusalOf, runBusy, runFinished } from "../errors.ts";
import { checkNumbers } from "../http/body.ts";
import type { Hooks, Job, JobOptions, Jobs } from "../jobs.ts";
import { isAgent, type Served, type ServeOptions, servedWorkflow } from "../options.ts";
import { problemWith } from "../questions.ts";
import { inputKeys } from "./schemas.ts";
import { type Allowed, viewRun } from "./view.ts";

const refuse = (error: unknown) => Promise.reject(refusalOf(error));
const listed = (names: readonly string[]) => names.map(quote).join(", ") || "none";

export function runService(served: Served, options: ServeOptions, jobs: Jobs) {
  const { store, budget, maxSteps, answers = [], signals = [] } = options;
  const flow = servedWorkflow(served);
  const queue = runQueue(store);
  const allowed: Allowed = { output: flow.output ?? [], answers, signals };
  /** The jobs in this process, with the ids of their runs. */
  const held = new Map<Job, string>();

  function hold(id: string, job: JobOptions, work: (hooks: Hooks) => Promise<unknown>): Job {
    const started = jobs.start(job, work);
    held.set(started, id);
    void started.ended.finally(() => held.delete(started));
    return started;
  }

  /** A run that is not this user's, or not of this workflow, looks the same as one that does not exist. */
  async function find(user: string, id: string): Promise<RunSummary> {
    const [run] = isLabel(id) ? await store.list({ id }) : [];
    if (run?.user === user && run.workflow === flow.name) return run;
    throw notFound(id);
  }

  async function load(user: string, id: string): Promise<StoredRun> {
    await find(user, id);
    const run = await store.load(id);
    if (!run) throw notFound(id);
    return run;
  }

  function checkInput(input: unknown): asserts input is Record<string, Json> {
    const keys = isAgent(served) ? ["prompt"] : inputKeys(flow);
    if (!isFields(input))
      throw new RequestError("invalid_input", `The input must be an object. Its keys are ${listed(keys)}.`);
    const unknown = Object.keys(input).find((key) => !keys.includes(key));
    if (unknown !== undefined) {
      throw new RequestError("invalid_input", `The input has no key ${quote(unknown)}. Its keys are ${listed(keys)}.`);
    }
    if (isAgent(served) && (typeof input.prompt !== "string" || input.prompt.trim() === "")) {
      throw new RequestError("invalid_input", 'The "prompt" must be text, and not empty.');
    }
    checkNumbers(input);
  }

  /** Resolves once the run is stored. A `key` that this user has sent before gives the same run. */
  async function start(caller: JobOptions & { user: string }, input: unknown, key?: string) {
    checkInput(input);
    const { user } = caller;
    const id = key === undefined ? crypto.randomUUID() : fingerprint([flow.name, user, key]);
    const labels = key === undefined ? undefined : { input: fingerprint(input) };
    const job = hold(id, caller, (hooks) => {
      const all = { ...hooks, store, id, user, labels, budget, ...(maxSteps && { maxSteps }), recoverable: true };
      return isAgent(served) ? served.run(input.prompt as string, all) : served.run(input, all);
    });
    try {
      await job.accepted;
    } catch (error) {
      if (codeOf(error) !== "run_exists") throw refusalOf(error);
      if ((await find(user, id)).labels?.input !== labels?.input) {
        throw new RequestError("key_reused", "This Idempotency-Key has already started a run with another input.");
      }
    }
    return { id, job };
  }

  /** Resolves once the run has taken every answer. */
  async function answer(caller: JobOptions, run: StoredRun, given: unknown): Promise<Job> {
    const ids = checkAnswers(run, given);
    const isAccepted = (event: RunEvent) => event.type === "answer" && ids.delete(event.id) && ids.size === 0;
    // The server's limits only fill the gaps in the run's own. An agent's `maxSteps` counts model calls, and is in its state.
    const limits = {
      maxSteps: run.limits?.maxSteps ?? (isAgent(served) ? undefined : maxSteps),
      budget: { ...budget, ...run.limits?.budget },
    };
    const job = hold(run.id, { ...caller, isAccepted }, (hooks) =>
      flow.resume(run.id, { ...hooks, ...limits, store, answers: given as Record<string, Json>, recoverable: true }),
    );
    const accepted = await job.accepted.catch(refuse);
    if (!accepted) throw new RequestError("question_closed", "The question has changed. Read the run again.");
    return job;
  }

  /** The engine would store a refused attempt, so all that can be checked beforehand is checked here. */
  function checkAnswers(run: StoredRun, given: unknown): Set<string> {
    if (answers.length === 0) throw new RequestError("not_allowed", "This server takes no answers.");
    if (!isFields(given) || Object.keys(given).length === 0) {
      throw new RequestError("invalid_input", 'Send one or more answers by question id: { "<id>": answer }.');
    }
    checkNumbers(given);
    const { status, questions } = viewRun(run, allowed);
    if (status === "running") throw runBusy();
    if (status !== "paused") throw runFinished();
    for (const [id, value] of Object.entries(given)) {
      const question = questions.find((open) => open.id === id);
      if (!question) throw new RequestError("question_closed", `No question ${quote(id)} is open for you to answer.`);
      const problem = problemWith(value, question.schema);
      if (problem) throw new RequestError("invalid_answer", `The answer to ${quote(id)} does not fit. ${problem}`);
    }
    return new Set(Object.keys(given));
  }

  /** Stores the signal, then goes on with the run here unless a worker is quicker. */
  async function signal(caller: JobOptions, run: StoredRun, name: string, body: unknown, key?: string) {
    if (!signals.includes(name)) {
      throw new RequestError("not_allowed", `You may not send ${quote(name)}. The signals are ${listed(signals)}.`);
    }
    checkNumbers(body);
    const waits = viewRun(run, allowed).signals.filter((wait) => wait.name === name);
    const problems = waits.map(({ schema = {} }) => problemWith(body, schema));
    if (problems.length > 0 && problems.every(Boolean)) {
      throw new RequestError("invalid_input", `The signal ${quote(name)} does not fit. ${problems[0]}`);
    }
    const { status } = await queue.signal(run.id, name, body, { key }).catch(refuse);
    if (jobs.isClosing()) return { status };
    const job = hold(run.id, caller, (hooks) => queue.take(flow, run.id, hooks));
    await job.accepted.catch((error) => codeOf(error) === "run_busy" || jobs.report(error));
    return { status, job };
  }

  /** False if the run had ended already. */
  async function cancel(id: string): Promise<boolean> {
    // The store first: an abort alone would put the run back in the queue.
    const cancelled = await queue.cancel(id);
    for (const [job, heldId] of held) if (heldId === id) job.abort();
    return cancelled;
  }

  return { allowed, find, load, start, answer, signal, cancel };
}

const notFound = (id: string) => new RequestError("not_found", `There is no run ${quote(id)}.`);
