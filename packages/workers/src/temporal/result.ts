// Waits for a run's result. Temporal says when to read the store, and the store says what happened.

import { setTimeout as sleep } from "node:timers/promises";
import { type ErrorCode, WorkflowError } from "@loopwright/base";
import { isActive, isDue, type RunResult, type Store, type StoredRun, watchRun, withRun } from "@loopwright/engine";
import type { ClientConnection } from "./connection.ts";

const POLL_MS = 250;
/**
 * How many times in a row a run must be idle while its Temporal workflow is closed before that is an error. A run is
 * queued in the store a moment before Temporal hears of it, so the closed workflow may be an earlier one.
 */
const IDLE_POLLS = { afterFailure: 2, afterClose: 20 };

const isInProgress = (run: StoredRun) => (run.status === "paused" ? isDue(run) : isActive(run.status));

/** Gives the run once it has ended, or has paused and is not due. */
export async function waitUntilStopped(
  store: Store,
  connection: ClientConnection,
  id: string,
  { signal, onChange }: { signal?: AbortSignal | undefined; onChange?: ((run: StoredRun) => void) | undefined },
): Promise<StoredRun> {
  const waiting = AbortSignal.any(signal ? [signal, connection.closed] : [connection.closed]);
  let execution: Awaited<ReturnType<ClientConnection["waitForClose"]>> = "open";
  let idlePolls = 0;
  let polledAt = -Infinity;
  // The first waits are short: if the run has just begun a sleep, its workflow stays open until that ends.
  let timeoutMs = 500;

  async function wait({ status }: StoredRun): Promise<void> {
    idlePolls = execution === "open" || status === "running" ? 0 : idlePolls + 1;
    if (typeof execution === "object" && idlePolls >= IDLE_POLLS.afterFailure) {
      throw new WorkflowError(execution.code as ErrorCode, execution.message);
    }
    if (idlePolls >= IDLE_POLLS.afterClose) {
      const problem = `Run "${id}" is ${status}, and Temporal is not working on it.`;
      throw new WorkflowError("aborted", `${problem} Resume it to send it to the cluster.`);
    }
    if (performance.now() - polledAt < POLL_MS) await sleep(POLL_MS);
    polledAt = performance.now();
    if (!onChange) timeoutMs *= 2;
    execution = await connection.waitForClose(id, waiting, timeoutMs);
    if (!waiting.aborted) return;
    const problem = `The wait for run "${id}" was ended. The run goes on.`;
    throw new WorkflowError("aborted", problem, { cause: waiting.reason });
  }

  for await (const run of watchRun(store, id, { wait })) {
    onChange?.(run);
    if (!isInProgress(run)) return run;
  }
  throw new WorkflowError("run_not_found", `The store has no run "${id}".`);
}

/** Throws the run's error. A paused run has one when it refused an answer. */
export function resultOf<S>(stored: StoredRun): RunResult<S> {
  const { id, status, state, trace, usage, questions, waits, wakeAt, error, records } = stored;
  const run = { id, state, trace, usage };
  if (error) {
    // The store has what each record threw, and the run's error quotes the one that ended it.
    const thrown = records.findLast((record) => record.error && error.message.includes(record.error.message))?.error;
    const cause = thrown && { ...thrown, ...thrown.fields };
    throw withRun(new WorkflowError(error.code as ErrorCode, error.message, { node: error.node, cause }), run);
  }
  if (status !== "paused") return { ...run, status: "done" } as RunResult<S>;
  return {
    ...run,
    status,
    questions,
    ...(waits && { waits }),
    ...(wakeAt !== undefined && { wakeAt }),
  } as RunResult<S>;
}
