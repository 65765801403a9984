// `runQueue`: hands runs, answers and signals from one process to another through the store. A worker takes them.

import {
  checkRules,
  checkValue,
  failureOf,
  is,
  type JsonObject,
  quote,
  required,
  WorkflowError,
} from "@loopwright/base";
import { EngineError } from "../errors/errors.ts";
import { BadValue, startWalk, toFrozenJson } from "../state/json.ts";
import type { RunEnd } from "../store/backend.ts";
import { withStoreErrors } from "../store/errors.ts";
import type { Position } from "../store/kept.ts";
import type { LogEntry } from "../store/log.ts";
import { createPacker, emptyDictionary } from "../store/pack.ts";
import { type LoadedRun, loadRun } from "../store/read.ts";
import { describeRun } from "../store/summary.ts";
import type { Limits, Store } from "../store/types.ts";
import { type Claim, openWriter } from "../store/writer.ts";
import { compiledOf, type Workflow } from "../workflow.ts";
import { type SignalResult, sendSignal } from "./inbox.ts";
import { internalsOf } from "./internals.ts";
import { limitsToGoOn } from "./limits.ts";
import { claimOn, claimRun, resume, runBusy } from "./resume.ts";
import { ANSWER_RULES, LIMIT_RULES, TAG_RULES, TAKE_RULES } from "./rules.ts";
import { admit, firstPosition, firstState } from "./run.ts";
import { requireStorable } from "./runnable.ts";
import { realClock } from "./timers.ts";
import type { Clock, ResumeOptions, RunOptions, RunResult, RunTags, StepOptions } from "./types.ts";

type Answers = Pick<ResumeOptions, "answer" | "answers">;

/** Marks a run as Temporal's, so that no worker of `loopwright/worker` takes it. */
type RunnerOption = { runner?: "temporal" | undefined };

const RUNNER_RULES = { runner: is.oneOf("temporal") };
/** A run that kills its process would otherwise do so for ever. */
const MAX_LOSSES = 20;
const MAX_SIGNAL_SIZE = 1_000_000;

export interface RunQueue {
  /** Checks the input and stores it as a "queued" run. Gives its id. `deps` is only for the workflow's `admit`. */
  add(
    workflow: Workflow,
    input: unknown,
    options?: Limits & RunTags & RunnerOption & Pick<RunOptions, "id" | "deps">,
  ): Promise<string>;
  /** Queues a run that `resume` would take, with its answers. The runner that takes it checks them against their schemas. */
  requeue(workflow: Workflow, id: string, options?: Answers & Limits & RunnerOption): Promise<void>;
  /**
   * Runs a run that is queued, crashed, due or signalled, within its stored limits. An abort or a failure of the store
   * puts it back in the queue. Gives `undefined` if there is nothing to do, and rejects with `run_busy` for a live run.
   */
  take(workflow: Workflow, id: string, options?: Omit<StepOptions, "budget">): Promise<RunResult<unknown> | undefined>;
  /** Stores a signal for the run's `ctx.waitFor(name)`. One with a `key` that the run has seen before is ignored. */
  signal(id: string, name: string, body?: unknown, options?: { key?: string | undefined }): Promise<SignalResult>;
  /** Ends a run as aborted, wherever it is running. False if it had ended already. */
  cancel(id: string): Promise<boolean>;
}

/**
 * Hands runs, answers and signals to whichever worker shares the store.
 *
 * @example
 * ```ts
 * import { runQueue } from "loopwright";
 * import { sqliteStore } from "loopwright/sqlite";
 *
 * await runQueue(sqliteStore("runs.db")).signal("order-17", "delivered", { tracking: "T-77" });
 * ```
 */
export function runQueue(store: Store, queueOptions: { clock?: Clock | undefined } = {}): RunQueue {
  checkValue("runQueue(store)", "store", store, required(is.store));
  checkRules("runQueue()", queueOptions, { clock: is.clock });
  const { backend } = store;
  const { clock = realClock } = queueOptions;
  const queued = (): RunEnd => ({ status: "queued", dueAt: clock.now() });
  /** The last signal that is being sent to each run. Sending them in turn keeps their order, and spares retries. */
  const sending = new Map<string, Promise<unknown>>();

  async function giveUp(stored: LoadedRun): Promise<never> {
    const { id, revision } = stored.summary;
    const owner = crypto.randomUUID();
    if (!(await withStoreErrors(() => backend.claim(id, owner, revision)))) throw runBusy(id);
    const problem = `Run ${quote(id)} has lost its runner ${MAX_LOSSES} times, so workers have given up on it.`;
    const fix = "Find out what ends the process, then resume it.";
    const error = new EngineError("node_failed", `${problem} ${fix}`, { node: stored.position.next });
    await endFromOutside(claimOn(backend, stored, owner), stored, "failed", error);
    throw error;
  }

  return {
    async add(workflow, input, options = {}) {
      checkRules("add()", options, { ...LIMIT_RULES, ...TAG_RULES, ...RUNNER_RULES, deps: is.object });
      const { definition } = compiledOf(workflow);
      requireStorable(workflow as Workflow);
      const { id = crypto.randomUUID(), runner } = options;
      const position = firstPosition(definition, firstState(definition, await admit(definition, input, options)));
      const { version, state, next: node } = position;
      const run = { ...describeRun(id, position, options), runner };
      const claim = { backend, run, owner: crypto.randomUUID(), revision: 0, pack: createPacker(emptyDictionary()) };
      const start = { type: "run.start", workflow: run.workflow, version, state, node, ...envelope(0) } as LogEntry;
      await writeAndRelease(claim, position, queued(), [start, ...reuseOf(options)]);
      return id;
    },

    async requeue(workflow, id, options = {}) {
      checkRules("requeue()", options, { ...LIMIT_RULES, ...ANSWER_RULES, ...RUNNER_RULES });
      const { definition } = compiledOf(workflow);
      const { answer, answers: byId, runner } = options;
      const given = { store, clock, ...freezeAnswers({ answer, answers: byId }) };
      const loaded = await loadRun(backend, id);
      const limits = limitsToGoOn(loaded, options);
      const { stored, answers, claim } = await claimRun(definition, loaded, given, {
        limits,
        runner,
        recoverable: true,
      });
      const offered = Object.fromEntries([...(answers ?? [])].map(([key, { answer }]) => [key, answer])) as JsonObject;
      await writeAndRelease(claim, stored.position, queued(), [
        { type: "$offer", answers: offered },
        ...reuseOf(options),
      ]);
    },

    async take(workflow, id, options = {}) {
      checkRules("take()", options, TAKE_RULES);
      const compiled = compiledOf(workflow);
      const own = { ...options, clock: options.clock ?? clock };
      const stored = await loadRun(backend, id);
      const { status, losses = 0 } = stored.summary;
      if (!hasWorkToDo(stored, own.clock.now())) return undefined;
      if (status === "crashed" && losses + 1 >= MAX_LOSSES) return giveUp(stored);
      return resume(compiled, stored, { ...own, store, recoverable: true });
    },

    async signal(id, name, body = null, options = {}) {
      checkRules("signal(id, name, body)", { id, name }, { id: required(is.label), name: required(is.label) });
      checkRules("signal()", options, { key: is.label });
      const signal = { name, body: freezeSignalBody(name, body), key: options.key };
      const send = () => sendSignal(backend, clock, id, signal);
      const sent = sending.get(id)?.then(send, send) ?? send();
      sending.set(id, sent);
      try {
        return await sent;
      } finally {
        if (sending.get(id) === sent) sending.delete(id);
      }
    },

    async cancel(id) {
      if (["done", "failed", "aborted"].includes((await loadRun(backend, id)).summary.status)) return false;
      const owner = crypto.randomUUID();
      if (!(await withStoreErrors(() => backend.claim(id, owner, undefined)))) return false;
      const stored = await loadRun(backend, id);
      const error = new EngineError("aborted", "The run was cancelled.", { node: stored.position.next });
      await endFromOutside(claimOn(backend, stored, owner), stored, "aborted", error);
      return true;
    },
  };
}

function reuseOf(options: object): LogEntry[] {
  const { reuse } = internalsOf(options);
  return reuse ? [{ type: "$reuse", ids: reuse }] : [];
}

function hasWorkToDo({ summary: { status, signalled }, waits }: LoadedRun, now: number): boolean {
  if (status !== "paused") return ["queued", "crashed", "running"].includes(status);
  return signalled === true || waits.some(({ until = Infinity }) => until <= now);
}

const envelope = (seq: number) => ({ seq, time: Date.now(), path: [] as readonly string[], scope: "" });

function freezeAnswers(options: Answers): Answers {
  try {
    return toFrozenJson(options) as Answers;
  } catch (error) {
    throw error instanceof BadValue ? new WorkflowError("invalid_answer", error.message) : error;
  }
}

function freezeSignalBody(name: string, body: unknown) {
  const walk = startWalk();
  try {
    const frozen = toFrozenJson(body, walk);
    if (walk.size <= MAX_SIGNAL_SIZE) return frozen;
    throw new BadValue([], "it is past the limit of 1 MB. Keep large data outside, and send its name.");
  } catch (error) {
    if (!(error instanceof BadValue)) throw error;
    throw new WorkflowError("invalid_input", `The body of signal ${quote(name)} cannot be kept: ${error.message}`, {
      refusal: walk.size > MAX_SIGNAL_SIZE ? "too_large" : undefined,
    });
  }
}

function endFromOutside(claim: Claim, stored: LoadedRun, status: "failed" | "aborted", cause: WorkflowError) {
  const { position, nextSeq } = stored;
  const error = failureOf(cause);
  // With its questions closed, a late answer cannot revive the run.
  const end = {
    type: "run.end",
    status,
    questions: [],
    usage: position.usage,
    error,
    ...envelope(nextSeq),
  } as unknown as LogEntry;
  return writeAndRelease(claim, position, { status, error }, [{ type: "$offer" }, end]);
}

/** Stores `entries` in one write, and gives up the claim. */
function writeAndRelease(claim: Claim, { trace, usage }: Position, end: RunEnd, entries: LogEntry[]): Promise<void> {
  const totals = () => ({ steps: trace.length, usage });
  return openWriter(claim, totals, () => {}).finish(end, ...entries);
}
