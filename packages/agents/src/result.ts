// From the state of an agent's run to what its caller gets.
import type { Awaitable, Frozen, RunResult } from "@loopwright/engine";
import type { Message } from "@loopwright/models";
import { type AnySchema, contractOf, renderProblems } from "@loopwright/nodes";
import type { Definition } from "./definition.ts";
import { merge, type Options, withDefaults } from "./options.ts";
import type { AgentResult, AgentState } from "./types.ts";

const NO_LONGER_FITS = "The stored answer no longer fits the agent's schema:";

/**
 * Waits for a run, and gives the agent's result. A run that is out of steps has failed, for whatever reads the store
 * or the events. The agent's own caller gets the status "limit" instead, with the messages so far.
 */
export async function toResult<T>(
  running: Promise<RunResult<AgentState>>,
  { options }: Definition,
  overrides: Options,
  messagesOf = (state: Frozen<AgentState>): Awaitable<readonly Message[]> => state.messages as readonly Message[],
): Promise<AgentResult<T>> {
  const run = await running.catch((error) => {
    if (error?.code !== "step_limit" || !error.run) throw error;
    return { ...error.run, status: "done" } as RunResult<AgentState>;
  });
  const { state, trace: _trace, ...outcome } = run;
  const { steps, toolCalls, agent, citations = [] } = state as AgentState;
  const { schema, maxSteps } = withDefaults(merge(options, state.overrides as Options | undefined, overrides));
  const progress = {
    steps,
    toolCalls,
    citations,
    messages: await messagesOf(state),
    ...(agent !== undefined && { agent }),
  };
  if (outcome.status === "paused") return { ...outcome, ...progress };
  // The calls of a step that failed are not in the state's count.
  if (state.status !== "done") return { ...outcome, status: "limit", ...progress, steps: Math.max(steps, maxSteps) };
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
