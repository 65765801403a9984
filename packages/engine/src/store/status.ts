// What a stored run's summary says about whether it will go on.
import type { RunStatus, RunSummary } from "./types.ts";

/** Whether a run is going on, or will as soon as a worker takes it. */
export const isActive = (status: RunStatus) => status === "running" || status === "queued" || status === "crashed";

/** Whether a paused run has a signal to take or a wait that is over. */
export function isDue({ signalled, wakeAt = Infinity }: RunSummary): boolean {
  return signalled === true || wakeAt <= Date.now();
}
