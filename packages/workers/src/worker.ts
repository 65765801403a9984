// The worker's loop: ask the store which runs are due, take as many as there is room for, wait, and ask again.
// Workers need no contact with each other, since the store lets only one of them claim a run.
import { setMaxListeners } from "node:events";
import { checkRules, is, required, WorkflowError } from "@loopwright/base";
import { type Clock, runQueue, type Workflow } from "@loopwright/engine";
import { readWorkerOptions, WHERE, WORKER_RULES, type Worker, type WorkerOptions } from "./options.ts";
import { createProblems } from "./problems.ts";
import { startTicks } from "./schedules.ts";
import { takeRun } from "./take.ts";

/** How often an idle worker asks the store. A queued run or a signal wakes it sooner, where the store can tell. */
const POLL_MS = 250;

/**
 * Starts a worker, which carries on the runs in a store that are queued, due or signalled. Resolves once it is taking them.
 *
 * @example
 * ```ts
 * import type { Store, Workflow } from "loopwright";
 * import { startWorker } from "loopwright/worker";
 *
 * async function work(refund: Workflow, store: Store) {
 *   const worker = await startWorker({ workflows: [refund], store });
 *   process.once("SIGTERM", worker.stop);
 * }
 * ```
 */
export async function startWorker(options: WorkerOptions & { clock?: Clock | undefined }): Promise<Worker> {
  checkRules(WHERE, options, { ...WORKER_RULES, store: required(is.store), clock: is.clock });
  const settings = await readWorkerOptions(options);
  const { store, workflows, schedules, concurrency } = settings;
  const queue = runQueue(store, { clock: options.clock });
  const now = () => (options.clock ?? Date).now();

  const stopping = new AbortController();
  setMaxListeners(0, stopping.signal);
  const held = new Map<string, Promise<void>>();
  const runProblems = createProblems(settings.report);
  const otherProblems = createProblems(settings.report);
  const nextTicks = new Map<string, number>();
  let wake = () => {};

  async function work(id: string, workflow: Workflow, user: string | undefined): Promise<void> {
    try {
      const taking = { id, workflow, user, stopping: stopping.signal, graceMs: () => settings.graceMs };
      if (await takeRun(queue, settings, taking)) runProblems.clear(id);
      else runProblems.delay(id);
    } catch (error) {
      const { code, run } = error instanceof WorkflowError ? error : ({} as Partial<WorkflowError>);
      if (code === "run_not_found") runProblems.delay(id);
      // A run that failed has its error in the store. One that this code cannot resume stays due, so it must wait.
      else if (run && code !== "store_failed" && code !== "incompatible_run") runProblems.clear(id);
      else runProblems.add(id, `Loopwright cannot take run "${id}".`, error);
    }
  }

  async function takeDueRuns(): Promise<void> {
    if (held.size >= concurrency) return;
    // Held and refused runs may be in the list too, and must not hide the runs behind them.
    const limit = concurrency + runProblems.size();
    const due = await store.backend.due({ workflows: [...workflows.keys()], now: now(), limit });
    if (due.length < limit) runProblems.keepOnly(new Set([...held.keys(), ...due.map(({ id }) => id)]));
    for (const { id, workflow, user } of due) {
      if (held.size >= concurrency || stopping.signal.aborted) return;
      if (held.has(id) || runProblems.isDelayed(id)) continue;
      const working = work(id, workflows.get(workflow) as Workflow, user).then(() => {
        held.delete(id);
        wake();
      });
      held.set(id, working);
    }
  }

  async function startScheduledRuns(): Promise<void> {
    for (const [key, schedule] of schedules) {
      if (now() < (nextTicks.get(key) ?? 0)) continue;
      await otherProblems.attempt(`schedule ${key}`, `Schedule "${schedule.name}" cannot start its run.`, async () => {
        nextTicks.set(key, (await startTicks(settings, queue, schedule, now())) ?? Infinity);
      });
    }
  }

  async function loop(): Promise<void> {
    while (!stopping.signal.aborted) {
      // Made before the store is asked, so that a wake-up meanwhile is not missed.
      const woken = new Promise<void>((resolve) => {
        wake = resolve;
      });
      await startScheduledRuns();
      await otherProblems.attempt("store", "The worker cannot reach its store, and keeps trying.", takeDueRuns);
      const timer = setTimeout(wake, POLL_MS);
      await woken;
      clearTimeout(timer);
      // With SQLite, short runs could otherwise follow one another without ever letting a SIGTERM be heard.
      await new Promise(setImmediate);
    }
    await Promise.all(held.values());
  }

  // A wrong URL or password should fail the start, and not be retried for ever.
  await store.list({ limit: 0 });
  await startScheduledRuns();
  const unsubscribe = store.backend.onDue(() => wake());
  const stopped = loop().finally(unsubscribe);
  return {
    stopped,
    stop() {
      stopping.abort();
      wake();
      return stopped;
    },
  };
}
