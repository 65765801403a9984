// Waits for a run's result. Temporal says when to read the store, and the store says what happened.

import { setTimeout as sleep } from "node:timers/promises";
import { type ErrorCode, WorkflowError } from "@loopwright/base";
import {
  isActive,
  isDue,
  type RunResult,
  type RunSummary,
  type Store,
  type StoredRun,
  withRun,
} from "@loopwright/engine";
import type { ClientConnection } from "./connection.ts";

const POLL_MS = 250;
/**
 * How many times in a row a run must be idle while its Temporal workflow is closed before that is an error. A run is
 * queued in the store a moment before Temporal hears of it, so the closed workflow may be an earlier one.
 */
const IDLE_POLLS = { afterFailure: 2, afterClose: 20 };

function isInProgress(run: RunSummary): boolean {
  return run.status === "paused" ? isDue(run) : isActive(run.status);
}

/** Gives the run once it has ended, or has paused and is not due. */
export async function waitUntilStopped(
  store: Store,
  connection: ClientConnection,
  id: string,
  signal?: AbortSignal,
): Promise<StoredRun> {
  const waiting = AbortSignal.any(signal ? [signal, connection.closed] : [connection.closed]);
  let execution: Awaited<ReturnType<ClientConnection["waitForClose"]>> | undefined;
  let idlePolls = 0;
  let polledAt = -Infinity;

  // The first waits are short: if the run has just begun a sleep, its workflow stays open until that ends.
  for (let timeoutMs = 1000; !waiting.aborted; timeoutMs *= 1.5) {
    const [summary] = await store.list({ id });
    if (!summary) throw new WorkflowError("run_not_found", `The store has no run "${id}".`);
    if (!isInProgress(summary)) {
      const run = await store.load(id);
      if (run && !isInProgress(run)) return run;
    } else if (summary.status !== "running") {
      if (typeof execution === "object" && ++idlePolls >= IDLE_POLLS.afterFailure) {
        throw new WorkflowError(execution.code as ErrorCode, execution.message);
      }
      if (execution === "closed" && ++idlePolls >= IDLE_POLLS.afterClose) {
        const problem = `Run "${id}" is ${summary.status}, and Temporal is not working on it.`;
        throw new WorkflowError("aborted", `${problem} Resume it to send it to the cluster.`);
      }
    }
    if (execution === "open" || summary.status === "running") idlePolls = 0;
    if (performance.now() - polledAt < POLL_MS) await sleep(POLL_MS);
    polledAt = performance.now();
    execution = await connection.waitForClose(id, waiting, timeoutMs);
  }
  throw new WorkflowError("aborted", `The wait for run "${id}" was ended. The run goes on.`, { cause: waiting.reason });
}

/** Throws the run's error. A paused run has one when it refused an answer. */
export function resultOf<S>(stored: StoredRun): RunResult<S> {
  const { id, status, state, trace, usage, questions, waits, wakeAt, error } = stored;
  const run = { id, state, trace, usage };
  if (error) throw withRun(new WorkflowError(error.code as ErrorCode, error.message, { node: error.node }), run);
  if (status !== "paused") return { ...run, status: "done" } as RunResult<S>;
  return {
    ...run,
    status,
    questions,
    ...(waits && { waits }),
    ...(wakeAt !== undefined && { wakeAt }),
  } as RunResult<S>;
}
