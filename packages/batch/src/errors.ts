import { WorkflowError } from "loopwright";

/** The caller's input or options are wrong. */
export function invalid(message: string, cause?: unknown): WorkflowError {
  return new WorkflowError("invalid_input", message, { cause });
}
