// From the state of an agent's run to what its caller gets.
import type { Frozen, RunResult } from "@loopwright/engine";
import type { Message } from "@loopwright/models";
import { type AnySchema, contractOf, renderProblems } from "@loopwright/nodes";
import type { AgentResult, AgentState } from "./types.ts";

const NO_LONGER_FITS = "The stored answer no longer fits the agent's schema:";

/** `messages` replace the state's, which in a long session are not the whole conversation. */
export async function toResult<T>(
  run: RunResult<AgentState>,
  schema: AnySchema | undefined,
  messages = run.state.messages as readonly Message[],
): Promise<AgentResult<T>> {
  const { state, trace: _trace, ...outcome } = run;
  const { steps, toolCalls, agent } = state as AgentState;
  const progress = { steps, toolCalls, messages, ...(agent !== undefined && { agent }) };
  if (outcome.status === "paused") return { ...outcome, ...progress };
  if (state.status !== "done") return { ...outcome, status: "limit", ...progress };
  return { ...outcome, output: (await outputOf(state, schema)) as T, ...progress };
}

/** An output that is not JSON was not stored, and is parsed again. */
export async function outputOf(state: Frozen<AgentState>, schema: AnySchema | undefined): Promise<unknown> {
  if (!schema || state.rawOutput === undefined) return structuredClone(state.output);
  const validation = await contractOf(schema, "agent()").validate(structuredClone(state.rawOutput));
  if (validation.ok) return validation.value;
  throw new Error(`${NO_LONGER_FITS}\n${renderProblems(validation.problems)}`);
}

type Validate = (value: unknown) => Promise<unknown> | { value?: unknown; issues?: readonly { message: string }[] };

/** A synchronous `outputOf`, for an `into` function, which cannot await. zod schemas are Standard Schemas too. */
export function outputOfSync(state: Frozen<AgentState>, schema: AnySchema | undefined): unknown {
  if (!schema || state.rawOutput === undefined) return structuredClone(state.output);
  const standard = (schema as { "~standard": object })["~standard"] as { validate: Validate };
  const result = standard.validate(structuredClone(state.rawOutput));
  if (result instanceof Promise) {
    result.catch(() => {});
    const problem = "An agent's node() cannot take an async schema whose output is not JSON.";
    throw new TypeError(`${problem} Await the agent's run(prompt, { ctx }) in a node of your own.`);
  }
  if (!result.issues) return result.value;
  throw new Error(`${NO_LONGER_FITS}\n${[...result.issues].map(({ message }) => `- ${message}`).join("\n")}`);
}
