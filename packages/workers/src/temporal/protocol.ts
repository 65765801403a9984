// All that passes through Temporal. Inputs, answers and results stay in the store. Clients and workers of different
// releases meet here, so these names and shapes may only grow.
import type { Failure } from "@loopwright/base";

export const WORKFLOW_TYPE = "loopwrightRun";

export const SCHEDULE_WORKFLOW_TYPE = "loopwrightSchedule";

/** Says that the store has work for the run, or that a schedule may have changed. It carries nothing, so sending it twice is harmless. */
export const WAKE = "wake";

export interface RunJob {
  readonly id: string;
  /** How long a worker may be silent before Temporal gives the job to another. */
  readonly heartbeatMs: number;
  /** When a paused run is due. The workflow sleeps until then, or until it is woken. */
  readonly wakeAt?: number;
}

export interface RunReport {
  /** "queued" means that the worker handed the run back, and "refused" that it could not begin. */
  readonly status: "done" | "paused" | "failed" | "aborted" | "queued" | "refused";
  readonly error?: Failure;
  /** When a paused run is due. */
  readonly wakeAt?: number;
}

export interface TickReport {
  /** False if the worker has no schedule of that name. */
  readonly isKnown: boolean;
  /** The time of the schedule's next tick, if it has one. */
  readonly nextAt?: number;
}

export interface Activities {
  /** Works on the run until it ends, pauses or is handed back. Open workflows know it by this name. */
  drive(id: string): Promise<RunReport>;
  cancel(id: string): Promise<void>;
  /** Starts the runs of the schedule's ticks that are due. */
  tick(name: string): Promise<TickReport>;
}
