// The activity that works on a run. The store decides who may work on it, and Temporal only decides who tries. An attempt
// never takes a run from a live owner, so a worker that was frozen cannot take its run back from the next worker.
import { setTimeout as sleep } from "node:timers/promises";
import { type Failure, redactError, WorkflowError } from "@loopwright/base";
import { isDue, runQueue } from "@loopwright/engine";
import type { Context } from "@temporalio/activity";
import type { WorkerSettings } from "../options.ts";
import { takeRun } from "../take.ts";
import type { RunReport } from "./protocol.ts";

/** The store has the whole message. Temporal refuses a large one. */
const LONGEST_MESSAGE = 2000;

export async function workOnRun(settings: WorkerSettings, id: string, activity: Context): Promise<RunReport> {
  const heartbeatMs = (activity.info.heartbeatTimeoutMs as number) / 4;
  const heartbeat = setInterval(() => activity.heartbeat(), heartbeatMs);
  try {
    while (!activity.cancellationSignal.aborted) {
      const report = await tryToTake(settings, id, activity);
      // A refusal is not in the store, and whoever sent the run may not be waiting for it.
      if (report?.status === "refused") settings.report(`Loopwright cannot take run "${id}".`, report.error);
      if (report) return report;
      // Its owner will either finish it or let the lease run out.
      await sleep(Math.min(heartbeatMs, 500));
    }
    return { status: "queued" };
  } finally {
    clearInterval(heartbeat);
  }
}

/** Gives nothing if another runner has the run. Throws when the store or `deps` fails, which Temporal retries. */
async function tryToTake(settings: WorkerSettings, id: string, activity: Context): Promise<RunReport | undefined> {
  const { store, workflows, graceMs } = settings;
  const [run] = await store.list({ id });
  if (!run) {
    return refusal("run_not_found", `The worker's store has no run "${id}". Give clients and workers the same store.`);
  }
  const { status, wakeAt, user } = run;
  if (status === "running") return undefined;
  if (status === "done") return { status };
  if (status === "paused" && !isDue(run)) return paused(wakeAt);
  if (status === "failed" || status === "aborted") return { status, ...shortError((await store.load(id))?.error) };

  const workflow = workflows.get(run.workflow);
  if (!workflow) {
    const problem = `A worker on task queue "${activity.info.taskQueue}" has no workflow "${run.workflow}".`;
    return refusal("incompatible_run", `${problem} It has: ${[...workflows.keys()].join(", ")}.`);
  }

  try {
    const result = await takeRun(runQueue(store), settings, {
      id,
      workflow,
      user,
      stopping: activity.cancellationSignal,
      graceMs: () => (activity.cancellationDetails?.workerShutdown ? graceMs : 0),
    });
    if (result === "handed back") return { status: "queued" };
    if (result?.status !== "paused") return result && { status: result.status };
    // A signal may have come while the run was pausing, which makes it due at once.
    return paused((await store.list({ id }))[0]?.wakeAt);
  } catch (error) {
    if (!(error instanceof WorkflowError) || error.code === "store_failed") throw redactError(error);
    return error.run ? { status: "failed", ...shortError(error) } : refusal(error.code, error.message);
  }
}

const paused = (wakeAt: number | undefined): RunReport => ({
  status: "paused",
  ...(wakeAt !== undefined && { wakeAt }),
});
const refusal = (code: string, message: string): RunReport => ({ status: "refused", ...shortError({ code, message }) });

function shortError(error: Failure | WorkflowError | undefined): Pick<RunReport, "error"> {
  return error ? { error: { code: error.code, message: error.message.slice(0, LONGEST_MESSAGE) } } : {};
}
