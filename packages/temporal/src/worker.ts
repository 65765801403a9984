import { extname } from "node:path";
import { fileURLToPath } from "node:url";
import type { LogEntry } from "@temporalio/worker";
import { type RunEvent, runQueue, type Workflow } from "loopwright";
import { drive, type Host } from "./activity.ts";
import {
  type ClusterOptions,
  connectionError,
  explainMissingPackages,
  readSettings,
  requireOption,
  rootMessage,
} from "./options.ts";
import type { Activities } from "./protocol.ts";

export interface WorkerOptions extends ClusterOptions {
  workflows: readonly Workflow[];
  /** Given to every run. */
  deps?: object | undefined;
  /** How many runs this worker holds at once. The default is 50. */
  concurrency?: number | undefined;
  /** How long `stop` lets a step go on before it aborts it. The default is 10 seconds. */
  graceMs?: number | undefined;
  /** Hears the events of every run on this worker. */
  onEvent?: ((event: RunEvent) => void) | undefined;
}

export interface Worker {
  /** Takes no more runs, and hands back each one that it has at the end of its step. */
  stop(): Promise<void>;
  /** Resolves once the worker has stopped, and rejects if it broke down. */
  readonly stopped: Promise<void>;
}

const WHERE = "startWorker()";

/** Resolves once the worker has reached the store and Temporal, and is taking runs. */
export async function startWorker(options: WorkerOptions): Promise<Worker> {
  const settings = readSettings(WHERE, options, ["workflows", "deps", "concurrency", "graceMs", "onEvent"]);
  const { store, server, namespace, taskQueue } = settings;
  const { concurrency = 50, graceMs = 10_000, deps, onEvent } = options;
  requireOption(Number.isInteger(concurrency) && concurrency > 0, WHERE, "concurrency", "a whole number from 1");
  requireOption(
    Number.isFinite(graceMs) && graceMs >= 0 && graceMs < 2 ** 31,
    WHERE,
    "graceMs",
    "from 0 to 2147483647 ms",
  );
  requireOption(deps === undefined || typeof deps === "object", WHERE, "deps", "an object");
  requireOption(onEvent === undefined || typeof onEvent === "function", WHERE, "onEvent", "a function");
  const host: Host = { workflows: byName(options.workflows), store, deps, graceMs, onEvent };

  // A worker that cannot reach its store would take jobs only to fail them.
  await store.list({ limit: 0 });
  const [temporal, { Context }] = await Promise.all([
    import("@temporalio/worker"),
    import("@temporalio/activity"),
    // Only the bundler reads this one, but its complaint would not say what to install.
    import("@temporalio/workflow"),
  ]).catch(explainMissingPackages);
  installRuntime(temporal);

  const activities: Activities = {
    drive: (id) => drive(host, id, Context.current()),
    cancel: async (id) => void (await runQueue(store).cancel(id)),
  };
  const connection = await temporal.NativeConnection.connect(server).catch((cause) => {
    throw connectionError(settings, cause);
  });
  const worker = await temporal.Worker.create({
    connection,
    namespace,
    taskQueue,
    activities,
    workflowsPath: fileURLToPath(new URL(`workflow${extname(import.meta.url)}`, import.meta.url)),
    maxConcurrentActivityTaskExecutions: concurrency,
    maxHeartbeatThrottleInterval: store.backend.leaseMs / 3,
    // A cached workflow is tied to its worker, and would wait for a dead one. Replaying a dozen events costs less.
    maxCachedWorkflows: 0,
  }).catch(async (cause) => {
    await connection.close();
    throw connectionError(settings, cause);
  });

  const stopped = worker.run().finally(() => connection.close());
  return {
    stopped,
    stop() {
      if (worker.getState() === "RUNNING") worker.shutdown();
      return stopped;
    },
  };
}

function byName(workflows: readonly Workflow[]): Map<string, Workflow> {
  const listed = Array.isArray(workflows) && workflows.length > 0 && workflows.every((flow) => flow?.graph);
  requireOption(listed, WHERE, "workflows", "a list of one or more workflows");
  const named = new Map<string, Workflow>();
  for (const flow of workflows) {
    const unique = (named.get(flow.name) ?? flow) === flow;
    requireOption(unique, WHERE, "workflows", `named differently, but two are called "${flow.name}"`);
    named.set(flow.name, flow);
  }
  return named;
}

/** Left to itself, Temporal logs its bundler's output and takes over the process's signals. */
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
  const parts = ["Temporal", meta?.workflowId, message, meta?.error && rootMessage(meta.error)];
  console.warn(parts.filter(Boolean).join(": "));
}
