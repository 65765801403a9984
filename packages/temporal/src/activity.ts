// One attempt at a run. The store decides who may work on it, and Temporal only decides who tries. No attempt ever
// takes a run from a live owner, so one that wakes from a freeze cannot take it back from its successor.
import { setTimeout as sleep } from "node:timers/promises";
import type { Context } from "@temporalio/activity";
import { type Failure, type RunEvent, runQueue, type Store, type Workflow, WorkflowError } from "loopwright";
import type { Report } from "./protocol.ts";

export interface Host {
  readonly workflows: ReadonlyMap<string, Workflow>;
  readonly store: Store;
  readonly deps: object | undefined;
  readonly graceMs: number;
  readonly onEvent: ((event: RunEvent) => void) | undefined;
}

/** The store has the whole message. Temporal refuses a large one. */
const LONGEST_MESSAGE = 2000;

export async function drive(host: Host, id: string, activity: Context): Promise<Report> {
  const beatMs = (activity.info.heartbeatTimeoutMs as number) / 4;
  const heartbeat = setInterval(() => activity.heartbeat(), beatMs);
  try {
    while (!activity.cancellationSignal.aborted) {
      const report = await tryToTake(host, id, activity);
      // The store has no trace of a refusal, and whoever sent the run may not be waiting for it.
      if (report?.status === "refused") console.warn(`Loopwright cannot take run "${id}". ${report.error?.message}`);
      if (report) return report;
      // Its owner will either finish it or let the lease run out.
      await sleep(Math.min(beatMs, 500));
    }
    return { status: "queued" };
  } finally {
    clearInterval(heartbeat);
  }
}

/** Gives nothing if another runner has the run, or got to it first. Throws only when the store fails, which Temporal retries. */
async function tryToTake(host: Host, id: string, activity: Context): Promise<Report | undefined> {
  const [run] = await host.store.list({ id });
  if (!run) {
    return refusal("run_not_found", `The worker's store has no run "${id}". Give clients and workers the same store.`);
  }
  const { status } = run;
  if (status === "running") return undefined;
  if (status === "done" || status === "paused") return { status };
  if (status === "failed" || status === "aborted") return { status, ...brief((await host.store.load(id))?.error) };

  const workflow = host.workflows.get(run.workflow);
  if (!workflow) {
    const problem = `A worker on task queue "${activity.info.taskQueue}" has no workflow "${run.workflow}".`;
    return refusal("incompatible_run", `${problem} It has: ${[...host.workflows.keys()].join(", ")}.`);
  }

  const { signal, onEvent, release } = leaveWhenAsked(host, activity);
  try {
    const result = await runQueue(host.store).take(workflow, id, { deps: host.deps, signal, onEvent });
    return result && { status: result.status };
  } catch (error) {
    if (!(error instanceof WorkflowError) || error.code === "store_failed") throw error;
    if (error.code === "run_busy" || error.code === "run_finished") return undefined;
    if (!error.run) return refusal(error.code, error.message);
    if (error.code === "aborted" && signal.aborted) return { status: "queued" };
    return { status: "failed", ...brief(error) };
  } finally {
    release();
  }
}

/** A worker that is stopping lets the step in hand finish, so that none of its work is done twice. */
function leaveWhenAsked({ graceMs, onEvent }: Host, activity: Context) {
  const { cancellationSignal: asked } = activity;
  const leaving = new AbortController();
  const leave = () => leaving.abort(new Error("its worker handed it back."));
  let grace: NodeJS.Timeout | undefined;
  const startGrace = () => {
    grace = setTimeout(leave, activity.cancellationDetails?.workerShutdown ? graceMs : 0);
  };
  if (asked.aborted) leave();
  else asked.addEventListener("abort", startGrace);

  return {
    signal: leaving.signal,
    onEvent(event: RunEvent) {
      if (asked.aborted && event.type === "node.end" && event.path.length === 1 && event.next !== "end") leave();
      return onEvent?.(event);
    },
    release() {
      asked.removeEventListener("abort", startGrace);
      clearTimeout(grace);
    },
  };
}

const refusal = (code: string, message: string): Report => ({ status: "refused", ...brief({ code, message }) });

function brief(error: Failure | WorkflowError | undefined): Pick<Report, "error"> {
  return error ? { error: { code: error.code, message: error.message.slice(0, LONGEST_MESSAGE) } } : {};
}
