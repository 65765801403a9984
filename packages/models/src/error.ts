import { registerErrorClass } from "@loopwright/engine";
import type { ModelUsage } from "./types.ts";

/** One thing wrong with a reply, and where in the answer it is. */
export type Problem = { path: (string | number)[]; message: string; expected?: string; received?: string };

/** One reply to a request for structured output: what was repaired in it, and what was still wrong. */
export type Attempt = { reply: string; repairs: string[]; problems: Problem[] };

export type ModelErrorCode = "provider_error" | "refused" | "truncated" | "invalid_output";

/** Why a provider did not answer, where a caller can act on it. */
export type ModelErrorReason = "rate_limit" | "quota" | "auth" | "context" | "rejected";

interface Details {
  reason?: ModelErrorReason | undefined;
  cause?: unknown;
  status?: number | undefined;
  requestId?: string | undefined;
  contextTokens?: number | undefined;
  attempts?: readonly Attempt[] | undefined;
  usage?: ModelUsage | undefined;
}

/**
 * What a model call throws. `code` says what went wrong, and `reason` why a provider did not answer.
 * @example
 * ```ts
 * import { ModelError } from "loopwright/nodes";
 * const isOutOfCredit = (error: unknown) => error instanceof ModelError && error.reason === "quota";
 * ```
 */
export class ModelError extends Error {
  override readonly name = "ModelError";
  readonly code: ModelErrorCode;
  readonly reason: ModelErrorReason | undefined;
  /** The HTTP status, when the provider gave one. */
  readonly status: number | undefined;
  /** The provider's id for the request, which its support asks for. */
  readonly requestId: string | undefined;
  /** With the reason "context": the size of the model's context, if the provider stated it. */
  readonly contextTokens: number | undefined;
  /** Every reply that was read, when the call was for structured output. */
  readonly attempts: readonly Attempt[];
  /** What the failed work used. */
  readonly usage: ModelUsage;

  constructor(
    code: ModelErrorCode,
    message: string,
    { cause, reason, status, requestId, contextTokens, attempts = [], usage = {} }: Details = {},
  ) {
    super(message, cause === undefined ? undefined : { cause });
    this.code = code;
    this.reason = reason;
    this.status = status;
    this.requestId = requestId;
    this.contextTokens = contextTokens;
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
