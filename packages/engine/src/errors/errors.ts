import type { Failure, RunProgress } from "../run/types.ts";
import type { JsonObject } from "../state/json.ts";

export type ErrorCode =
  | "invalid_workflow"
  | "invalid_input"
  | "invalid_update"
  | "invalid_edge"
  | "node_failed"
  | "step_limit"
  | "budget_exceeded"
  | "timeout"
  | "aborted"
  | "write_conflict"
  | "blocked"
  | "no_store"
  | "run_exists"
  | "run_not_found"
  | "run_busy"
  | "run_finished"
  | "invalid_answer"
  | "incompatible_run"
  | "store_failed";

/** One thing that a schema refused. */
export interface Issue {
  readonly path: readonly (string | number)[];
  readonly message: string;
}

interface Details {
  issues?: readonly Issue[] | undefined;
  node?: string | undefined;
  cause?: unknown;
  run?: RunProgress<JsonObject> | undefined;
}

export class WorkflowError extends Error {
  override readonly name = "WorkflowError";
  readonly code: ErrorCode;
  readonly node: string | undefined;
  /** The last good state and the trace. Absent when the run never began. */
  declare readonly run: RunProgress<JsonObject> | undefined;
  /** What a schema refused in an input, an update or an answer, with paths from the top of that value. */
  declare readonly issues: readonly Issue[] | undefined;

  constructor(code: ErrorCode, message: string, details: Details = {}) {
    super(message, details.cause === undefined ? undefined : { cause: details.cause });
    this.code = code;
    this.node = details.node;
    // Not enumerable, so that logging the error does not print the whole state.
    Object.defineProperty(this, "run", { value: details.run, configurable: true });
    Object.defineProperty(this, "issues", { value: details.issues });
  }
}

/** An error that the engine raised about this very run. It keeps its code, while whatever a node throws is `node_failed`. */
export class EngineError extends WorkflowError {}

export function messageOf(thrown: unknown): string {
  if (typeof thrown !== "object" || thrown === null) return String(thrown);
  if ("message" in thrown && typeof thrown.message === "string" && thrown.message) return thrown.message;
  return thrown instanceof Error ? thrown.name : "an object with no message was thrown";
}

export function toFailure({ code, message, node }: WorkflowError): Failure {
  return node === undefined ? { code, message } : { code, message, node };
}
