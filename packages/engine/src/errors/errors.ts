import { type JsonObject, WorkflowError } from "@loopwright/base";
import type { RunProgress } from "../run/types.ts";

declare module "@loopwright/base" {
  interface WorkflowError {
    /** The last good state and the trace. Absent when the run never began. */
    readonly run: RunProgress<JsonObject> | undefined;
  }
}

/** An error that the engine raised about this very run. It keeps its code, while whatever a node throws is `node_failed`. */
export class EngineError extends WorkflowError {}

/** Sets `error.run`. It is not enumerable, so that logging the error does not print the whole state. */
export function withRun(error: WorkflowError, run: RunProgress<JsonObject> | undefined): WorkflowError {
  return Object.defineProperty(error, "run", { value: run, configurable: true });
}

/** For a node that has a limit on steps of its own, as an agent does. The run then fails with this code. */
export const stepLimitError = (message: string): WorkflowError => new EngineError("step_limit", message);
