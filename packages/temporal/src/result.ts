// Temporal says when to look, and the store says what happened.
import { setTimeout as sleep } from "node:timers/promises";
import { type ErrorCode, type RunResult, type Store, type StoredRun, WorkflowError } from "loopwright";
import type { ClientConnection } from "./connection.ts";

const IN_PROGRESS = ["queued", "running", "crashed"];
const POLL_MS = 250;
/** A run is queued in the store a moment before Temporal hears of it, so a closed workflow may be an earlier one. */
const LOOKS = { atFailed: 2, atClosed: 20 };

/** Gives the run once it has ended or paused. */
export async function waitUntilStopped(
  store: Store,
  connection: ClientConnection,
  id: string,
  signal?: AbortSignal,
): Promise<StoredRun> {
  const waiting = AbortSignal.any(signal ? [signal, connection.closed] : [connection.closed]);
  let ending: Awaited<ReturnType<ClientConnection["waitForClose"]>> | undefined;
  let idleLooks = 0;

  while (!waiting.aborted) {
    const [summary] = await store.list({ id });
    if (!summary) throw new WorkflowError("run_not_found", `The store has no run "${id}".`);
    if (!IN_PROGRESS.includes(summary.status)) {
      const run = await store.load(id);
      if (run && !IN_PROGRESS.includes(run.status)) return run;
    } else if (summary.status !== "running") {
      if (typeof ending === "object" && ++idleLooks >= LOOKS.atFailed) {
        throw new WorkflowError(ending.code as ErrorCode, ending.message);
      }
      if (ending === "closed" && ++idleLooks >= LOOKS.atClosed) {
        const problem = `Run "${id}" is ${summary.status}, and Temporal is not working on it.`;
        throw new WorkflowError("aborted", `${problem} Resume it to send it to the cluster.`);
      }
    }
    if (ending === "silent" || summary.status === "running") idleLooks = 0;
    if (ending !== undefined) await sleep(POLL_MS);
    ending = await connection.waitForClose(id, waiting);
  }
  throw new WorkflowError("aborted", `The wait for run "${id}" was ended. The run goes on.`, { cause: waiting.reason });
}

/** Throws the run's error. A paused run has one when it refused an answer. */
export function resultOf<S>({ id, status, state, trace, usage, questions, error }: StoredRun): RunResult<S> {
  const run = { id, state, trace, usage };
  if (error) throw new WorkflowError(error.code as ErrorCode, error.message, { node: error.node, run });
  return (status === "paused" ? { ...run, status, questions } : { ...run, status: "done" }) as RunResult<S>;
}
