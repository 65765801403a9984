import { registerErrorClass } from "@loopwright/engine";
import type { ModelUsage } from "./types.ts";

/** One thing wrong with a reply, and where in the answer it is. */
export type Problem = { path: (string | number)[]; message: string; expected?: string; received?: string };

/** One reply to a request for structured output: what was repaired in it, and what was still wrong. */
export type Attempt = { reply: string; repairs: string[]; problems: Problem[] };

export type ModelErrorCode = "provider_error" | "refused" | "truncated" | "invalid_output";

/** Why a provider did not answer, where a caller can act on it. */
export type ModelErrorReason = "rate_limit" | "quota" | "auth" | "context";

interface Details {
  reason?: ModelErrorReason | undefined;
  cause?: unknown;
  status?: number | undefined;
  attempts?: readonly Attempt[] | undefined;
  usage?: ModelUsage | undefined;
}

export class ModelError extends Error {
  override readonly name = "ModelError";
  readonly code: ModelErrorCode;
  readonly reason: ModelErrorReason | undefined;
  /** The HTTP status, when the provider gave one. */
  readonly status: number | undefined;
  /** Every reply that was read, when the call was for structured output. */
  readonly attempts: readonly Attempt[];
  /** What the failed work used. */
  readonly usage: ModelUsage;

  constructor(
    code: ModelErrorCode,
    message: string,
    { cause, reason, status, attempts = [], usage = {} }: Details = {},
  ) {
    super(message, cause === undefined ? undefined : { cause });
    this.code = code;
    this.reason = reason;
    this.status = status;
    this.attempts = attempts;
    this.usage = usage;
  }
}

// So that one which a node caught is a ModelError again after a pause.
registerErrorClass("ModelError", ModelError);

/** The same error with other usage, such as a total that includes earlier requests. */
export function withUsage(error: ModelError, usage: ModelUsage): ModelError {
  return new ModelError(error.code, error.message, { ...error, cause: error.cause, usage });
}
