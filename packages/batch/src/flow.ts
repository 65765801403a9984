// A workflow or an agent. An agent runs as its workflow does: only what goes in and what comes out differ.

import { agentAnswerOf, isAgentState } from "@loopwright/agents/runs";
import { invalid, isObject, type Json, type JsonObject, type JsonSchema } from "@loopwright/base";
import { type StoredRun, type Workflow, workflowOf } from "@loopwright/engine";

export interface Flow {
  readonly workflow: Workflow;
  readonly isAgent: boolean;
}

export function toFlow(where: string, given: unknown): Flow {
  const workflow = workflowOf(given);
  if (!workflow) throw invalid(`${where} takes a workflow or an agent first.`);
  return { workflow, isAgent: workflow !== given };
}

/** An agent also takes `prompt`, as the short way to write one message. */
export function toInput({ isAgent }: Flow, given: JsonObject): JsonObject {
  const { prompt, messages = [], ...rest } = given;
  if (!isAgent || prompt === undefined || !Array.isArray(messages)) return given;
  return { ...rest, messages: [...messages, { role: "user", content: prompt }] };
}

/** What a finished run has to show. An agent's workflow also finishes when it gives up, and that is a failure. */
export function outputOf({ isAgent }: Flow, run: { id: string; state: unknown }): Json {
  const state = run.state as JsonObject;
  if (!isAgent) return state;
  const answer = agentAnswerOf(state);
  if (answer !== undefined) return answer;
  const problem = `In run ${run.id}, the agent made ${state.steps} model calls without an answer.`;
  throw Object.assign(new Error(`${problem} Raise its "maxSteps" in agent(), or give it a smaller task.`), {
    code: "step_limit",
  });
}

/** The keys that the columns of a table may fill: those in the workflow's `input`, or else the whole state. */
export function columnSchemaOf({ workflow, isAgent }: Flow): JsonSchema {
  if (isAgent) return { type: "object", properties: { prompt: { type: "string" }, messages: { type: "array" } } };
  const schema: JsonSchema = workflow.stateSchema;
  const { input } = workflow;
  if (!input) return schema;
  const isInput = (key: string) => input.includes(key) || schema.required?.includes(key);
  return {
    ...schema,
    properties: Object.fromEntries(Object.entries(schema.properties ?? {}).filter(([key]) => isInput(key))),
  };
}

/** The keys that go into a table of results: those in the workflow's `output`, or else the whole state. */
export function resultsOf({ workflow, isAgent }: Flow, state: JsonObject): JsonObject {
  if (isAgent) return { output: agentAnswerOf(state) ?? null };
  const { output } = workflow;
  return output ? Object.fromEntries(output.map((key) => [key, state[key] as Json])) : state;
}

/** The schema of what `resultsOf` gives. */
export function resultSchemaOf({ workflow, isAgent }: Flow): JsonSchema {
  if (isAgent) return { type: "object", properties: { output: {} } };
  const schema: JsonSchema = workflow.stateSchema;
  const kept = Object.entries(schema.properties ?? {}).filter(([key]) => workflow.output?.includes(key) ?? true);
  return { ...schema, properties: Object.fromEntries(kept) };
}

/** The state that a run began with. An agent's one message is given as `prompt`. */
export function firstStateOf({ events }: Pick<StoredRun, "events">): JsonObject {
  const state = events.find((event) => event.type === "run.start")?.state ?? {};
  const [message, more] = isAgentState(state) && Array.isArray(state.messages) ? state.messages : [];
  return isObject(message) && typeof message.content === "string" && !more ? { prompt: message.content } : state;
}
