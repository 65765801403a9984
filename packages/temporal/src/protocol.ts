// All that passes through Temporal. Inputs, answers and results stay in the store. Clients and workers of different
// releases meet here, so these names and shapes may only grow.
import type { Failure } from "loopwright";

export const WORKFLOW_TYPE = "loopwrightRun";

/** Says that the store has the run queued. It carries nothing, so sending it twice is harmless. */
export const WAKE = "wake";

export interface Job {
  readonly id: string;
  /** How long a worker may be silent before Temporal gives the job to another. */
  readonly heartbeatMs: number;
}

export interface Report {
  /** "queued" means that the worker handed the run back, and "refused" that it could not begin. */
  readonly status: "done" | "paused" | "failed" | "aborted" | "queued" | "refused";
  readonly error?: Failure;
}

export interface Activities {
  drive(id: string): Promise<Report>;
  cancel(id: string): Promise<void>;
}
