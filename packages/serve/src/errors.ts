// What a caller is told when something goes wrong. Only a RequestError's message is ever sent.
import { clip, messageOf, type WorkflowError } from "@loopwright/base";
import type { z } from "zod";

/** The HTTP status of each code that a request can be refused with. */
const STATUS = {
  invalid_json: 400,
  invalid_input: 400,
  invalid_answer: 400,
  forged_history: 400,
  no_user: 401,
  not_allowed: 403,
  not_found: 404,
  run_busy: 409,
  run_finished: 409,
  question_closed: 409,
  stopped: 409,
  too_large: 413,
  not_json: 415,
  blocked: 422,
  key_reused: 422,
  too_many: 429,
  closing: 503,
} as const;

/** A refusal whose message was written for the caller. */
export class RequestError extends Error {
  readonly code: keyof typeof STATUS;

  constructor(code: keyof typeof STATUS, message: string) {
    super(message);
    this.code = code;
  }
}

/** The code of an error from the engine or an agent. Other errors' codes, such as ECONNREFUSED, are not shown. */
export function codeOf(error: unknown): string {
  const { name, code } = Object(error) as { name?: unknown; code?: unknown };
  return name === "WorkflowError" && typeof code === "string" ? code : "internal";
}

export const runBusy = () => new RequestError("run_busy", "The run is going on. Try again once it has paused.");
export const runFinished = () => new RequestError("run_finished", "The run has ended.");

/**
 * Turns an error that the caller caused into a refusal. An error has `issues` when a schema refused the input or the
 * answer, and its message is then passed on. Other messages can name private questions, `deps` or state.
 */
export function refusalOf(error: unknown): unknown {
  const { issues, reason, refusal } = Object(error) as WorkflowError & { reason?: unknown };
  const code = codeOf(error);
  const message = clip(messageOf(error), 1000);
  if (code === "run_busy") return runBusy();
  if (code === "run_finished") return runFinished();
  if (code === "blocked") return new RequestError(code, String(reason ?? "The input was not accepted."));
  if (refusal === "question_closed") return new RequestError(refusal, "The question is no longer open.");
  if (refusal === "too_large") return new RequestError(refusal, message);
  return issues && (code === "invalid_input" || code === "invalid_answer") ? new RequestError(code, message) : error;
}

export function publicError(error: unknown): { code: string; message: string } {
  if (error instanceof RequestError) return { code: error.code, message: error.message };
  return { code: codeOf(error), message: "The server could not carry out the request. Its log has the cause." };
}

export function errorResponse(error: unknown): Response {
  const status = error instanceof RequestError ? STATUS[error.code] : 500;
  return jsonResponse({ error: publicError(error) }, status);
}

export function jsonResponse(body: unknown, status = 200, headers?: Record<string, string>): Response {
  return Response.json(body, {
    status,
    headers: { "cache-control": "no-store", "x-content-type-options": "nosniff", ...headers },
  });
}

/** Parses part of a request. `at` names that part in the error, as in ["messages", 2]. */
export function parseRequest<T>(schema: z.ZodType<T>, value: unknown, at: readonly (string | number)[] = []): T {
  const { data, error } = schema.safeParse(value);
  const [issue] = error?.issues ?? [];
  if (!issue) return data as T;
  const path = [...at, ...issue.path].join(".") || "The request";
  throw new RequestError("invalid_input", `${path}: ${issue.message.slice(0, 300)}.`);
}
