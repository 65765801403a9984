// A client of the cluster. It writes to the store, and tells Temporal which run has work to do.
import { checkRules, is, type JsonObject, type Rule } from "@loopwright/base";
import {
  type Frozen,
  type ResumeOptions,
  type RunOptions,
  type RunQueue,
  type RunResult,
  requireStorable,
  runQueue,
  type StoredRun,
  type Workflow,
} from "@loopwright/engine";
import { openConnection } from "./connection.ts";
import { type ClusterOptions, readSettings } from "./options.ts";
import { resultOf, waitUntilStopped } from "./result.ts";

type StartOptions = Pick<RunOptions, "id" | "user" | "labels" | "maxSteps" | "budget">;
type AnswerOptions = Pick<ResumeOptions, "answer" | "answers" | "maxSteps" | "budget">;
/** `signal` cancels the run. `onEvent` hears its events as they reach the store. */
type Hooks = Pick<RunOptions, "signal" | "onEvent" | "onQuestion">;

export interface Cluster {
  /** Checks the input, queues a run and gives its id, without waiting for a worker. */
  start<S, Input>(workflow: Workflow<S, Input>, input: NoInfer<Frozen<Input>>, options?: StartOptions): Promise<string>;
  /** Waits until a run ends or pauses. `signal` ends the wait, not the run. */
  result<S = JsonObject>(id: string, options?: Pick<Hooks, "signal">): Promise<RunResult<S>>;
  /** `start`, then `result`. */
  run<S, Input>(
    workflow: Workflow<S, Input>,
    input: NoInfer<Frozen<Input>>,
    options?: StartOptions & Hooks,
  ): Promise<RunResult<S>>;
  /** Answers a paused run, or queues a failed, aborted or crashed one again, and waits. */
  resume<S, Input>(workflow: Workflow<S, Input>, id: string, options?: AnswerOptions & Hooks): Promise<RunResult<S>>;
  /** Stores a signal for the run's `ctx.waitFor(name)` and wakes the run, without waiting for a worker. */
  signal: RunQueue["signal"];
  /** Aborts a run, whether queued, running or paused. False if it had already ended. */
  cancel(id: string): Promise<boolean>;
  /** Ends every wait. The runs go on. */
  close(): Promise<void>;
}

const LIMIT_RULES = { maxSteps: is.limit, budget: is.counters };
const START_RULES = { id: is.label, user: is.label, labels: is.labels, ...LIMIT_RULES };
const HOOK_RULES = { signal: is.signal, onEvent: is.function, onQuestion: is.function };
const RESUME_RULES = { answer: is.anything, answers: is.object, ...LIMIT_RULES, ...HOOK_RULES };
const ON_TEMPORAL = { runner: "temporal" } as const;

/**
 * Connects to Temporal, to send runs to the workers that share the store.
 *
 * @example
 * ```ts
 * import type { Store, Workflow } from "loopwright";
 * import { connectCluster } from "loopwright/temporal";
 *
 * async function runOnCluster(blog: Workflow, store: Store) {
 *   const cluster = await connectCluster({ store });
 *   return cluster.run(blog, { topic: "tides" }).finally(cluster.close);
 * }
 * ```
 */
export async function connectCluster(options: ClusterOptions): Promise<Cluster> {
  const settings = readSettings("connectCluster()", options);
  const { store } = settings;
  const queue = runQueue(store);
  const connection = await openConnection(settings);

  async function cancel(id: string): Promise<boolean> {
    connection.closed.throwIfAborted();
    // The store comes first: from then on the run's worker can commit nothing.
    if (!(await queue.cancel(id))) return false;
    await connection.terminate(id);
    // A resume between those two would be left queued with no Temporal workflow.
    if ((await store.list({ id, status: "queued" })).length > 0) await queue.cancel(id);
    return true;
  }

  /** Sends a queued run to the workers, and waits until it ends or has no question that `onQuestion` answers. */
  async function finish<S>(workflow: Workflow, id: string, hooks: Hooks, eventsHeard = 0): Promise<RunResult<S>> {
    const { signal, onEvent, onQuestion } = hooks;
    function tellOfEvents({ events }: StoredRun): void {
      for (const event of events.slice(eventsHeard)) onEvent?.(event);
      eventsHeard = events.length;
    }
    const onChange = onEvent && tellOfEvents;
    if (!signal?.aborted) await connection.wake(id);
    const run = await waitUntilStopped(store, connection, id, { signal, onChange }).catch(async (error) => {
      if (!signal?.aborted) throw error;
      await cancel(id);
      return waitUntilStopped(store, connection, id, { onChange });
    });

    const result = resultOf<S>(run);
    const answers: Record<string, unknown> = {};
    for (const question of result.questions ?? []) {
      answers[question.id] = await onQuestion?.(question, { signal: signal ?? connection.closed });
    }
    if (Object.values(answers).every((answer) => answer === undefined)) return result;
    await queue.requeue(workflow, id, { answers, ...ON_TEMPORAL });
    return finish(workflow, id, hooks, eventsHeard);
  }

  function add(workflow: Workflow, input: unknown, options: StartOptions): Promise<string> {
    requireStorable(workflow);
    return queue.add(workflow, input, { ...options, ...ON_TEMPORAL });
  }

  function check(where: string, options: object, rules: Record<string, Rule>): void {
    connection.closed.throwIfAborted();
    checkRules(where, options, rules);
  }

  return {
    cancel,
    close: connection.close,

    async signal(id, name, body, options) {
      connection.closed.throwIfAborted();
      const result = await queue.signal(id, name, body, options);
      // The signal is stored, and workers find signalled runs by themselves. An error would make the caller send it twice.
      if (result.status !== "duplicate") await connection.wake(id).catch(() => {});
      return result;
    },

    async start(workflow, input, options = {}) {
      check("start()", options, START_RULES);
      const id = await add(workflow as Workflow, input, options);
      await connection.wake(id);
      return id;
    },

    async result(id, options = {}) {
      check("result()", options, { signal: is.signal });
      const run = await waitUntilStopped(store, connection, id, options);
      // A bad answer is an error only to whoever gave it.
      return resultOf(run.status === "paused" ? { ...run, error: undefined } : run);
    },

    async run(workflow, input, options = {}) {
      check("run()", options, { ...START_RULES, ...HOOK_RULES });
      const { signal, onEvent, onQuestion, ...queued } = options;
      const id = await add(workflow as Workflow, input, queued);
      return finish(workflow as Workflow, id, options);
    },

    async resume(workflow, id, options = {}) {
      check("resume()", options, RESUME_RULES);
      const { signal, onEvent, onQuestion, ...queued } = options;
      const before = onEvent && (await store.load(id));
      await queue.requeue(workflow as Workflow, id, { ...queued, ...ON_TEMPORAL });
      return finish(workflow as Workflow, id, options, before?.events.length);
    },
  };
}
