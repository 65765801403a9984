import { generate, ModelError } from "loopwright/nodes";
import { expect } from "vitest";

/** What one reply gives, with no second call: `{ output, repairs }` or `{ problems }`. */
export async function read(schema, reply) {
  try {
    const { output, attempts } = await generate({ model: () => reply, schema, prompt: "Go", maxAttempts: 1 });
    return { output, repairs: attempts[0].repairs };
  } catch (error) {
    if (!(error instanceof ModelError) || error.code !== "invalid_output") throw error;
    return { problems: error.attempts[0].problems };
  }
}

export const REFUSED = { problems: expect.arrayContaining([expect.objectContaining({ message: expect.any(String) })]) };
