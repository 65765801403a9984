// The calls beside an agent's reply, for a summary or a memory, go on without an answer if the model declines.
import { ModelError } from "@loopwright/models";

/** The model was reached, and gave no usable answer. */
export const isDeclined = (error: unknown): error is ModelError =>
  error instanceof ModelError && (["invalid_output", "refused"].includes(error.code) || error.reason === "rejected");
