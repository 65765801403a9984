import { RequestFailure } from "../failure.ts";

/** Nothing that a local model does goes better at a second try. */
export const failure = (
  message: string,
  details: { reason?: "context" | "rejected"; advice?: string; cause?: unknown } = {},
) => new RequestFailure(message, { retryable: false, advice: "", ...details });
