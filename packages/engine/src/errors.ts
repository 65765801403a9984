import type { JsonObject } from "./state/json.ts";
import type { Failure, RunProgress } from "./types.ts";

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
  | "no_store"
  | "run_exists"
  | "run_not_found"
  | "run_busy"
  | "run_finished"
  | "invalid_answer"
  | "incompatible_run"
  | "store_failed";

interface Details {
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

  constructor(code: ErrorCode, message: string, details: Details = {}) {
    super(message, details.cause === undefined ? undefined : { cause: details.cause });
    this.code = code;
    this.node = details.node;
    // Not enumerable, so that logging the error does not print the whole state.
    Object.defineProperty(this, "run", { value: details.run });
  }
}

/** The engine's own verdict on the run in hand. It keeps its code, where anything a node throws is `node_failed`. */
export class Fault extends WorkflowError {}

export function messageOf(thrown: unknown): string {
  if (typeof thrown !== "object" || thrown === null) return String(thrown);
  if ("message" in thrown && typeof thrown.message === "string" && thrown.message) return thrown.message;
  return thrown instanceof Error ? thrown.name : "an object with no message was thrown";
}

export function toFailure({ code, message, node }: WorkflowError): Failure {
  return node === undefined ? { code, message } : { code, message, node };
}
