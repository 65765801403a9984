// The calls to Temporal's service. Its errors are reworded to say what happened to the run.
import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Failure } from "@loopwright/base";
import { type ClusterSettings, connectionError, explainMissingPackages, rootMessage } from "./options.ts";
import { type RunJob, SCHEDULE_WORKFLOW_TYPE, WAKE, WORKFLOW_TYPE } from "./protocol.ts";

export interface ClientConnection {
  readonly closed: AbortSignal;
  /** Makes sure that a worker will look at a run that is queued or due. */
  wake(id: string): Promise<void>;
  /** Starts the schedule's workflow, or makes it work out its next tick again. */
  wakeSchedule(name: string): Promise<void>;
  /** Waits until the run's Temporal workflow closes. "open" means that it is still open, or that Temporal is out of reach. */
  waitForClose(id: string, signal: AbortSignal, timeoutMs: number): Promise<Failure | "closed" | "open">;
  terminate(id: string): Promise<void>;
  close(): Promise<void>;
}

/** gRPC's CANCELLED, UNKNOWN, DEADLINE_EXCEEDED, RESOURCE_EXHAUSTED, ABORTED, INTERNAL and UNAVAILABLE. */
const TRANSIENT_CODES = [1, 2, 4, 8, 10, 13, 14];
/** How long one call may take, and how long a call that fails is tried again. */
const TIMEOUT_MS = 30_000;

/** Temporal's databases hold ids of up to 255 bytes. */
function workflowIdOf(id: string, prefix = "loopwright"): string {
  if (Buffer.byteLength(prefix + id) <= 250) return `${prefix}/${id}`;
  return `${prefix}#${createHash("sha256").update(id).digest("hex")}`;
}

export async function openConnection(settings: ClusterSettings): Promise<ClientConnection> {
  const { store, server, namespace, taskQueue } = settings;
  const temporal = await import("@temporalio/client").catch(explainMissingPackages);
  // The default interceptor retries from a timer, which throws an uncaught error if the connection closes meanwhile.
  const connection = temporal.Connection.lazy({ ...server, interceptors: [] });
  const client = new temporal.WorkflowClient({ connection, namespace });
  const closing = new AbortController();
  const withTimeout = <T>(call: () => Promise<T>) => connection.withDeadline(Date.now() + TIMEOUT_MS, call);

  await withTimeout(() => connection.workflowService.describeNamespace({ namespace })).catch(async (cause) => {
    await connection.close();
    throw connectionError(settings, cause);
  });

  function isTransient(error: unknown): boolean {
    const cause = error instanceof temporal.ServiceError ? error.cause : error;
    return temporal.isGrpcServiceError(cause) && TRANSIENT_CODES.includes(cause.code);
  }

  /** For calls that are safe to repeat. */
  async function withRetries(call: () => Promise<unknown>): Promise<unknown> {
    const giveUpAt = performance.now() + TIMEOUT_MS;
    for (let waitMs = 100; ; waitMs = Math.min(waitMs * 2, 2000)) {
      closing.signal.throwIfAborted();
      try {
        return await withTimeout(call);
      } catch (error) {
        if (!isTransient(error) || performance.now() >= giveUpAt) throw error;
        await sleep(waitMs * (1 - Math.random() / 2));
      }
    }
  }

  function closingFailure(id: string, { cause }: Error): Failure {
    if (cause instanceof temporal.ApplicationFailure) return { code: cause.type ?? "aborted", message: cause.message };
    const problem = `Temporal stopped working on run "${id}": ${rootMessage(cause)}.`;
    return { code: "aborted", message: `${problem} Resume it to go on.` };
  }

  return {
    closed: closing.signal,

    async wake(id) {
      // Temporal cannot detect a dead worker in under a second.
      const job: RunJob = { id, heartbeatMs: Math.max(store.backend.leaseMs, 1000) };
      const start = { workflowId: workflowIdOf(id), taskQueue, args: [job], signal: WAKE };
      await withRetries(() => client.signalWithStart(WORKFLOW_TYPE, start)).catch((cause) => {
        const problem = `Run "${id}" is stored, but Temporal at ${server.address} did not take it: ${rootMessage(cause)}.`;
        throw new Error(`${problem} Resume it to send it again.`, { cause });
      });
    },

    async wakeSchedule(name) {
      const workflowId = workflowIdOf(`${taskQueue}/${name}`, "loopwright-schedule");
      const start = { workflowId, taskQueue, args: [name], signal: WAKE };
      await withRetries(() => client.signalWithStart(SCHEDULE_WORKFLOW_TYPE, start));
    },

    async waitForClose(id, signal, timeoutMs) {
      // Temporal leaves a listener on the signal for each poll, so it gets one that is soon thrown away.
      const poll = new AbortController();
      const stop = () => poll.abort();
      const timer = setTimeout(stop, Math.min(timeoutMs, TIMEOUT_MS));
      signal.addEventListener("abort", stop);
      try {
        signal.throwIfAborted();
        await connection.withAbortSignal(poll.signal, () =>
          client.result(workflowIdOf(id), undefined, { followRuns: false }),
        );
        return "closed";
      } catch (error) {
        if (error instanceof temporal.WorkflowNotFoundError) return "closed";
        if (error instanceof temporal.WorkflowFailedError) return closingFailure(id, error);
        const isStopped = poll.signal.aborted || signal.aborted;
        if (isStopped || isTransient(error) || error instanceof temporal.WorkflowContinuedAsNewError) return "open";
        throw connectionError(settings, error);
      } finally {
        clearTimeout(timer);
        signal.removeEventListener("abort", stop);
      }
    },

    // A request to cancel would wait for a worker, and there may be none.
    async terminate(id) {
      await withRetries(() => client.getHandle(workflowIdOf(id)).terminate("The run was cancelled.")).catch((cause) => {
        if (cause instanceof temporal.WorkflowNotFoundError) return;
        const problem = `Run "${id}" is cancelled, but Temporal at ${server.address} could not be told`;
        throw new Error(`${problem}: ${rootMessage(cause)}.`, { cause });
      });
    },

    async close() {
      if (closing.signal.aborted) return;
      closing.abort(new Error("This connection to the cluster has been closed."));
      await connection.close();
    },
  };
}
