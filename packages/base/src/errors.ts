// The one error class that our packages throw, and its codes.
import { redact } from "./redact.ts";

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

/** Tells apart two refusals that share a code, for a server that answers each with its own status. */
export type Refusal = "question_closed" | "too_large";

export interface ErrorDetails {
  refusal?: Refusal | undefined;
  issues?: readonly Issue[] | undefined;
  node?: string | undefined;
  cause?: unknown;
}

/**
 * What Loopwright throws. `code` says what kind of failure it is, and the message says how to fix it.
 *
 * @example
 * ```ts
 * import { WorkflowError } from "loopwright";
 *
 * const isOverBudget = (error: unknown) => error instanceof WorkflowError && error.code === "budget_exceeded";
 * ```
 */
export class WorkflowError extends Error {
  override readonly name = "WorkflowError";
  readonly code: ErrorCode;
  readonly node: string | undefined;
  /** What a schema refused in an input, an update or an answer, with paths from the top of that value. */
  declare readonly issues: readonly Issue[] | undefined;
  /** @internal */
  declare readonly refusal: Refusal | undefined;

  constructor(code: ErrorCode, message: string, details: ErrorDetails = {}) {
    super(redact(message), details.cause === undefined ? undefined : { cause: details.cause });
    this.code = code;
    this.node = details.node;
    Object.defineProperty(this, "issues", { value: details.issues });
    Object.defineProperty(this, "refusal", { value: details.refusal });
  }
}

/** The caller's input or options are wrong. */
export function invalid(message: string, cause?: unknown): WorkflowError {
  return new WorkflowError("invalid_input", message, { cause });
}

/** The message of whatever was thrown, with its secrets hidden. */
export const messageOf = (thrown: unknown): string => redact(rawMessageOf(thrown));

function rawMessageOf(thrown: unknown): string {
  if (typeof thrown !== "object" || thrown === null) return String(thrown);
  if ("message" in thrown && typeof thrown.message === "string" && thrown.message) return thrown.message;
  return thrown instanceof Error ? thrown.name : "an object with no message was thrown";
}
