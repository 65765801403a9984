// Whatever was thrown, as a code and a message that are safe to show.
import { redact } from "./redact.ts";

/** A failure as plain data. */
export interface Failure {
  readonly code: string;
  readonly message: string;
  readonly node?: string;
}

/** Reads the fields and not the class, since a workflow may bring its own copy of the engine. */
export function failureOf(error: unknown): Failure {
  const { code, message, node } = Object(error) as Record<string, unknown>;
  return {
    code: typeof code === "string" ? code : "failed",
    message: redact(typeof message === "string" && message ? message : String(error)),
    ...(typeof node === "string" && { node }),
  };
}
