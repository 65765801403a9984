// The agent as a workflow: think ⇄ act.
import { type Frozen, type RunResult, type Schema, WorkflowError, workflow } from "loopwright";
import { z } from "zod";
import { contractOf } from "../output/contract.ts";
import { act } from "./act.ts";
import { merge, type Options, unstoredOverrides, withDefaults } from "./options.ts";
import { think } from "./think.ts";
import { keepingRaw } from "./tools/arguments.ts";
import { toolboxOf } from "./tools/toolbox.ts";
import type { Agent, AgentInput, AgentResult, AgentState } from "./types.ts";

const Call = z.looseObject({ id: z.string(), function: z.looseObject({ name: z.string(), arguments: z.string() }) });
const Message = z.discriminatedUnion("role", [
  z.looseObject({ role: z.literal("system"), content: z.string() }),
  z.looseObject({ role: z.literal("user"), content: z.union([z.string(), z.array(z.looseObject({}))]) }),
  z.looseObject({ role: z.literal("assistant"), content: z.string().nullable(), tool_calls: z.array(Call).optional() }),
  z.looseObject({ role: z.literal("tool"), tool_call_id: z.string(), content: z.string() }),
]);
const limit = z.int().min(1);

const State = z.object({
  messages: z.array(Message),
  toolCalls: z.array(z.looseObject({ step: z.int(), tool: z.string() })).default([]),
  steps: z.int().min(0).default(0),
  status: z.enum(["done", "limit", "interrupted"]).optional(),
  output: z.unknown().optional(),
  rawOutput: z.unknown().optional(),
  summary: z.object({ text: z.string(), upTo: z.int().min(0) }).optional(),
  overrides: z
    .object({
      model: z.string(),
      settings: z.looseObject({}),
      system: z.string(),
      maxSteps: limit,
      concurrency: limit,
      window: limit,
      summarize: z.boolean(),
      maxResultChars: limit,
    })
    .partial()
    .optional(),
}) as unknown as Schema<AgentState, AgentInput>;

export interface Definition {
  readonly name: string;
  readonly options: Options;
}

export interface Variant {
  /** For one call. They win over those in the state, which win over the definition. */
  readonly overrides?: Options;
  /** Fail at the limit, where there is no status to report it in. */
  readonly strict?: boolean;
  /** Wind the run up: call no model and no tool, and give each unfinished call this error. */
  readonly cancel?: string;
}

export function loopOf({ name, options }: Definition, variant: Variant = {}): Agent["workflow"] {
  const { overrides = {}, strict, cancel } = variant;
  const { tools, capabilities, schema } = merge(options, overrides);
  const toolbox = toolboxOf(tools, capabilities);
  const contract = schema && keepingRaw(contractOf(schema, "agent()"));
  function setupFor(state: Frozen<AgentState>) {
    const config = withDefaults(merge(options, state.overrides as Options | undefined, overrides));
    function onLimit(): "limit" {
      if (!strict) return "limit";
      const problem = `Agent "${name}" reached its limit of ${config.maxSteps} model calls without an answer.`;
      throw new WorkflowError("step_limit", `${problem} Raise "maxSteps", or give it a smaller task.`);
    }
    return { ...config, toolbox, contract, onLimit };
  }
  const given = unstoredOverrides(overrides);

  return workflow({
    name,
    state: State,
    start: "think",
    nodes: {
      think: (state, ctx) => (cancel === undefined ? think(state, ctx, setupFor(state)) : { status: "interrupted" }),
      act: (state, ctx) => act(state, ctx, setupFor(state), cancel),
    },
    edges: { think: (s) => (s.status ? "end" : "act"), act: "think" },
    maxSteps: Infinity,
    // The version names the overrides that could not be stored. So a resume that lacks one, and would run under the
    // agent's own tools or policy instead, is refused before it touches the run.
    version: given.length === 0 ? 1 : ["1", ...given].join("+"),
    migrate(state, from) {
      const [, ...needed] = String(from).split("+");
      const missing = needed.filter((option) => !given.includes(option)).map((option) => `"${option}"`);
      if (missing.length === 0 || cancel !== undefined) return state;
      const problem = `it was given its own ${missing.join(" and ")}, which cannot be stored.`;
      throw new Error(`${problem} Pass the same to the agent's resume().`);
    },
  });
}

/** An output that is not JSON was not stored, and is parsed again. Only a recipe needs `parseAtOnce`. */
export function outputOf(
  state: Frozen<AgentState>,
  schema: Schema | undefined,
  parse: (schema: z.ZodType, raw: unknown) => unknown = z.parseAsync,
): unknown {
  if (schema && state.rawOutput !== undefined) return parse(schema as z.ZodType, state.rawOutput);
  return structuredClone(state.output);
}

/** For a recipe, which cannot wait. */
export function parseAtOnce(schema: z.ZodType, raw: unknown): unknown {
  try {
    return z.parse(schema, raw);
  } catch (cause) {
    if (cause instanceof z.core.$ZodError) throw cause;
    // The value has passed this schema before. What zod throws on meeting a promise differs from schema to schema.
    const problem = "The schema threw. An agent's node() cannot take an async schema whose output is not JSON.";
    throw new TypeError(`${problem} Await the agent's run(prompt, { ctx }) in a node of your own.`, { cause });
  }
}

export async function toResult<T>(run: RunResult<AgentState>, schema: Schema | undefined): Promise<AgentResult<T>> {
  const { id, state, usage } = run;
  const { steps, toolCalls, messages } = state as AgentState;
  const progress = { steps, toolCalls, messages, usage };
  if (run.status === "paused") return { id, status: "paused", questions: run.questions, ...progress };
  if (state.status !== "done") return { id, status: "limit", ...progress };
  return { id, status: "done", output: (await outputOf(state, schema)) as T, ...progress };
}
