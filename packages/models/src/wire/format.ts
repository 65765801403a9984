import type { z } from "zod";
import type { ChatRequest } from "../endpoint.ts";
import { RequestFailure } from "../failure.ts";
import type { Target } from "../providers/target.ts";
import type { ModelReply } from "../types.ts";

export type WireEvent =
  /** An event of a stream, or the whole body of an answer that was not streamed. */
  | { kind: "chunk" | "whole"; data: unknown }
  /** The stream's closing `[DONE]`. */
  | { kind: "done" };

/** Builds up one reply. Both methods throw a RequestFailure when the server failed. */
export interface Reader {
  read(event: WireEvent): void;
  finish(): ModelReply;
}

/** One of OpenAI's two APIs: Chat Completions or Responses. */
export interface WireFormat {
  /** Relative to the base URL. */
  path: string;
  write(target: Target, call: ChatRequest): object;
  reader(target: Target, call: ChatRequest): Reader;
}

/** `data` as `schema` reads it. Anything else is not this API. */
export function expectShape<T>(schema: z.ZodType<T>, data: unknown): T {
  const parsed = schema.safeParse(data);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  const where = issue?.path.join(".") || "the top";
  throw new RequestFailure(`the answer is not in OpenAI's format (at ${where}: ${issue?.message})`, {
    retryable: false,
  });
}
