import { checkOptions, type JsonObject, requireOption } from "@loopwright/base";
import {
  type Frozen,
  type RunOptions,
  type RunQueue,
  type RunResult,
  runQueue,
  type Usage,
  type Workflow,
} from "@loopwright/engine";
import { openConnection } from "./connection.ts";
import { type ClusterOptions, readSettings } from "./options.ts";
import { resultOf, waitUntilStopped } from "./result.ts";

interface Limits {
  maxSteps?: number | undefined;
  budget?: Usage | undefined;
}

type StartOptions = Limits & Pick<RunOptions, "id" | "user" | "labels">;

interface AnswerOptions extends Limits {
  answer?: unknown;
  answers?: Readonly<Record<string, unknown>> | undefined;
}

interface Abortable {
  signal?: AbortSignal | undefined;
}

export interface Cluster {
  /** Checks the input, queues a run and gives its id, without waiting for a worker. */
  start<S, Input>(workflow: Workflow<S, Input>, input: NoInfer<Frozen<Input>>, options?: StartOptions): Promise<string>;
  /** Waits until a run ends or pauses. `signal` ends the wait, not the run. */
  result<S = JsonObject>(id: string, options?: Abortable): Promise<RunResult<S>>;
  /** `start`, then `result`. `signal` cancels the run. */
  run<S, Input>(
    workflow: Workflow<S, Input>,
    input: NoInfer<Frozen<Input>>,
    options?: StartOptions & Abortable,
  ): Promise<RunResult<S>>;
  /** Answers a paused run, or queues a failed, aborted or crashed one again, and waits. `signal` cancels the run. */
  resume<S, Input>(
    workflow: Workflow<S, Input>,
    id: string,
    options?: AnswerOptions & Abortable,
  ): Promise<RunResult<S>>;
  /** Stores a signal for the run's `ctx.waitFor(name)` and wakes the run, without waiting for a worker. */
  signal: RunQueue["signal"];
  /** Aborts a run, whether queued, running or paused. False if it had already ended. */
  cancel(id: string): Promise<boolean>;
  /** Ends every wait. The runs go on. */
  close(): Promise<void>;
}

const LIMITS = ["maxSteps", "budget"];
const START_OPTIONS = ["id", "user", "labels", ...LIMITS];
const ON_TEMPORAL = { runner: "temporal" } as const;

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

  /** Sends a queued run to the workers and waits for it. */
  async function submitAndWait<S>(id: string, signal: AbortSignal | undefined): Promise<RunResult<S>> {
    if (!signal?.aborted) await connection.wake(id);
    const run = await waitUntilStopped(store, connection, id, signal).catch(async (error) => {
      if (!signal?.aborted) throw error;
      await cancel(id);
      return waitUntilStopped(store, connection, id);
    });
    return resultOf(run);
  }

  function readCallOptions<Options extends Abortable>(where: string, options: Options | undefined, known: string[]) {
    connection.closed.throwIfAborted();
    checkOptions(where, options, known);
    const { signal, ...rest } = options ?? ({} as Options);
    requireOption(signal === undefined || signal instanceof AbortSignal, where, "signal", "an AbortSignal");
    return { signal, rest };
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

    async start(workflow, input, options) {
      const { rest } = readCallOptions<StartOptions & Abortable>("start()", options, START_OPTIONS);
      const id = await queue.add(workflow as Workflow, input, { ...rest, ...ON_TEMPORAL });
      await connection.wake(id);
      return id;
    },

    async result(id, options) {
      const run = await waitUntilStopped(
        store,
        connection,
        id,
        readCallOptions("result()", options, ["signal"]).signal,
      );
      // A bad answer is an error only to whoever gave it.
      return resultOf(run.status === "paused" ? { ...run, error: undefined } : run);
    },

    async run(workflow, input, options) {
      const { signal, rest } = readCallOptions("run()", options, [...START_OPTIONS, "signal"]);
      return submitAndWait(await queue.add(workflow as Workflow, input, { ...rest, ...ON_TEMPORAL }), signal);
    },

    async resume(workflow, id, options) {
      const { signal, rest } = readCallOptions("resume()", options, ["answer", "answers", "signal", ...LIMITS]);
      await queue.requeue(workflow as Workflow, id, { ...rest, ...ON_TEMPORAL });
      return submitAndWait(id, signal);
    },
  };
}
