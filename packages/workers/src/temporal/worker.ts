import { extname } from "node:path";
import { fileURLToPath } from "node:url";
import { redactError } from "@loopwright/base";
import { runQueue } from "@loopwright/engine";
import type { LogEntry, NativeConnection } from "@temporalio/worker";
import {
  type WorkerOptions as CommonOptions,
  readWorkerOptions,
  WHERE,
  WORKER_RULES,
  type Worker,
} from "../options.ts";
import { createProblems } from "../problems.ts";
import { startTicks } from "../schedules.ts";
import { workOnRun } from "./activity.ts";
import { openConnection } from "./connection.ts";
import { wakeDueRuns } from "./due-runs.ts";
import { type ClusterOptions, connectionError, explainMissingPackages, readSettings, rootMessage } from "./options.ts";
import type { Activities } from "./protocol.ts";

export type { Worker };
export interface WorkerOptions extends ClusterOptions, Omit<CommonOptions, "store"> {}

/**
 * Starts a worker that takes runs from Temporal. Resolves once it has reached the store and Temporal.
 *
 * @example
 * ```ts
 * import type { Store, Workflow } from "loopwright";
 * import { startWorker } from "loopwright/temporal";
 *
 * const work = (blog: Workflow, store: Store) => startWorker({ workflows: [blog], store, address: "temporal:7233" });
 * ```
 */
export async function startWorker(options: WorkerOptions): Promise<Worker> {
  const cluster = readSettings(WHERE, options, WORKER_RULES);
  const { store, server, namespace, taskQueue } = cluster;
  const settings = await readWorkerOptions(options);

  // A worker that cannot reach its store would take jobs only to fail them.
  await store.list({ limit: 0 });
  const [temporal, { Context }] = await Promise.all([
    import("@temporalio/worker"),
    import("@temporalio/activity"),
    // Only the bundler reads this one, but its complaint would not say what to install.
    import("@temporalio/workflow"),
  ]).catch(explainMissingPackages);
  installRuntime(temporal);

  const client = await openConnection(cluster);
  const queue = runQueue(store);
  const problems = createProblems(settings.report);
  const activities: Activities = {
    drive: (id) => workOnRun(settings, id, Context.current()),
    cancel: async (id) => void (await queue.cancel(id)),
    async tick(name) {
      const schedule = settings.schedules.get(name);
      if (!schedule) return { isKnown: false };
      const nextAt = await startTicks(settings, queue, schedule, Date.now(), client.wake).catch((error) => {
        problems.add(name, `Schedule "${name}" cannot start its run.`, error);
        // Temporal keeps the error in its history.
        throw redactError(error);
      });
      problems.clear(name);
      return { isKnown: true, nextAt };
    },
  };

  let connection: NativeConnection | undefined;
  const close = () => Promise.all([connection?.close(), client.close()]);
  try {
    for (const name of settings.schedules.keys()) await client.wakeSchedule(name);
    connection = await temporal.NativeConnection.connect(server);
    const worker = await temporal.Worker.create({
      connection,
      namespace,
      taskQueue,
      activities,
      workflowsPath: fileURLToPath(new URL(`workflow${extname(import.meta.url)}`, import.meta.url)),
      maxConcurrentActivityTaskExecutions: settings.concurrency,
      maxHeartbeatThrottleInterval: store.backend.leaseMs / 3,
      // A cached workflow is tied to its worker, and would wait for a dead one. Replaying a dozen events costs less.
      maxCachedWorkflows: 0,
    });
    const waking = wakeDueRuns(settings, client);
    const stopped = worker.run().finally(() => close().then(() => waking));
    return {
      stopped,
      stop() {
        if (worker.getState() === "RUNNING") worker.shutdown();
        return stopped;
      },
    };
  } catch (cause) {
    await close();
    throw connectionError(cluster, cause);
  }
}

/** By default, Temporal logs its bundler's output and takes over the process's signals. */
function installRuntime({ Runtime, DefaultLogger, IllegalStateError }: typeof import("@temporalio/worker")): void {
  try {
    Runtime.install({ logger: new DefaultLogger("WARN", warn), shutdownSignals: [] });
  } catch (error) {
    // The application, or an earlier worker, has set it up.
    if (!(error instanceof IllegalStateError)) throw error;
  }
}

function warn({ message, meta }: LogEntry): void {
  // A run's own failure is in its events and in the store. Temporal would only repeat it.
  // The error has crossed from the sandbox's thread, so only its stack still says what kind it is.
  if (message === "Workflow failed" && meta?.error?.stack?.startsWith("ApplicationFailure")) return;
  // A schedule's problem has gone to `onError`.
  if (message === "Activity failed" && meta?.activityType === "tick") return;
  const parts = ["Temporal", meta?.workflowId, message, meta?.error && rootMessage(meta.error)];
  console.warn(parts.filter(Boolean).join(": "));
}
