// The command runs an agent through the agent's workflow. These convert its input and its result.
import type { Json, JsonObject } from "loopwright";
import type { JsonSchema } from "../input/json-schema.ts";
import type { Flow } from "./load.ts";

/** An agent also takes `prompt`, as the short way to write one message. */
export function inputSchemaOf({ workflow, isAgent }: Flow): JsonSchema {
  const schema: JsonSchema = workflow.stateSchema;
  return isAgent ? { ...schema, properties: { ...schema.properties, prompt: { type: "string" } } } : schema;
}

export function toInput({ isAgent }: Flow, given: JsonObject): JsonObject {
  const { prompt, messages = [], ...rest } = given;
  if (!isAgent || prompt === undefined || !Array.isArray(messages)) return given;
  return { ...rest, messages: [...messages, { role: "user", content: prompt }] };
}

/** The result to print. Throws if an agent reached its step limit, although its workflow then ends as "done". */
export function outputOf({ isAgent }: Flow, run: { id: string; state: unknown }): Json {
  const state = run.state as JsonObject;
  if (!isAgent) return state;
  if (state.status === "done") return state.output ?? state.rawOutput ?? null;
  const problem = `In run ${run.id}, the agent made ${state.steps} model calls without an answer.`;
  throw Object.assign(new Error(`${problem} Raise its "maxSteps", or give it a smaller task.`), { code: "step_limit" });
}
