// Takes one run from the queue, and hands it back when the worker stops. Temporal's worker uses this too.
import { failureOf } from "@loopwright/base";
import type { RunEvent, RunQueue, RunResult, Workflow } from "@loopwright/engine";
import type { WorkerSettings } from "./options.ts";

interface Taking {
  readonly id: string;
  readonly workflow: Workflow;
  readonly user?: string | undefined;
  /** Asks for the run to be handed back. */
  readonly stopping: AbortSignal;
  /** How long the current step may go on after that. */
  graceMs(): number;
}

/**
 * Gives nothing if the run needs no work, or another runner was quicker. The current step is allowed to finish before a
 * hand-back, so that its work is not done twice.
 */
export async function takeRun(
  queue: RunQueue,
  settings: WorkerSettings,
  { id, workflow, user, stopping, graceMs }: Taking,
): Promise<RunResult<unknown> | "handed back" | undefined> {
  const deps = await settings.depsFor(user);
  if (stopping.aborted) return "handed back";

  const controller = new AbortController();
  const handBack = () => controller.abort(new Error("its worker handed it back."));
  let graceTimer: NodeJS.Timeout | undefined;
  const startGrace = () => {
    graceTimer = setTimeout(handBack, graceMs());
  };
  function onEvent(event: RunEvent) {
    if (stopping.aborted && event.type === "node.end" && event.path.length === 1 && event.next !== "end") handBack();
    return settings.onEvent?.(event);
  }

  stopping.addEventListener("abort", startGrace);
  try {
    return await queue.take(workflow, id, { deps, signal: controller.signal, onEvent });
  } catch (error) {
    const { code } = failureOf(error);
    if (controller.signal.aborted && code === "aborted") return "handed back";
    if (code === "run_busy" || code === "run_finished") return undefined;
    throw error;
  } finally {
    stopping.removeEventListener("abort", startGrace);
    clearTimeout(graceTimer);
  }
}
