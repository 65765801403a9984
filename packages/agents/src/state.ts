// The schema of an agent's state. types.ts says what each key means.
import type { Schema } from "@loopwright/engine";
import { z } from "zod";
import { type Definition, teamOf } from "./definition.ts";
import type { AgentInput, AgentState } from "./types.ts";

const ToolCall = z.looseObject({
  id: z.string(),
  function: z.looseObject({ name: z.string(), arguments: z.string() }),
});
const Message = z.discriminatedUnion("role", [
  z.looseObject({ role: z.literal("system"), content: z.string() }),
  z.looseObject({ role: z.literal("user"), content: z.union([z.string(), z.array(z.looseObject({}))]) }),
  z.looseObject({
    role: z.literal("assistant"),
    content: z.string().nullable(),
    tool_calls: z.array(ToolCall).optional(),
  }),
  z.looseObject({ role: z.literal("tool"), tool_call_id: z.string(), content: z.string() }),
]);
const count = z.int().min(0);
const limit = z.int().min(1);

const Fields = z.object({
  messages: z.array(Message),
  toolCalls: z.array(z.looseObject({ step: z.int(), tool: z.string() })).default([]),
  steps: count.default(0),
  status: z.enum(["done", "limit", "interrupted"]).optional(),
  output: z.unknown().optional(),
  rawOutput: z.unknown().optional(),
  citations: z.array(z.object({ id: z.string(), page: z.number().optional(), quote: z.string() })).optional(),
  recalled: z
    .object({ agent: z.string().optional(), texts: z.array(z.object({ capability: z.string(), text: z.string() })) })
    .optional(),
  agent: z.string().optional(),
  summary: z.object({ text: z.string(), upTo: count }).optional(),
  earlier: z
    .object({ key: z.string(), turn: z.string(), count, calls: count, system: z.array(z.string()), window: limit })
    .optional(),
  context: z
    .object({
      size: z.object({ model: z.string(), tokens: z.number().optional(), agent: z.string().optional() }),
      learnt: z.object({ model: z.string(), tokens: z.number() }),
      scale: z.number(),
      resultsFrom: count,
      filesFrom: count,
      canRead: z.literal(true),
    })
    .partial()
    .optional(),
  alreadyRan: z.array(z.string()).optional(),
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
});

type StateSchema = Schema<AgentState, AgentInput>;

export const State = Fields as unknown as StateSchema;

const schemas = new WeakMap<Definition, StateSchema>();

/** The same, for a conversation that begins with `first`. A resume is refused if its agent is no longer reachable. */
export function stateFor(first: Definition): StateSchema {
  const known = schemas.get(first);
  if (known) return known;
  const agent = z.string().refine((name) => teamOf(first).has(name), {
    error: ({ input }) =>
      `the conversation was handed to "${input}", which agent "${first.name}" can no longer reach. Put it back in "handoffs"`,
  });
  const schema = Fields.extend({ agent: agent.optional() }) as unknown as StateSchema;
  schemas.set(first, schema);
  return schema;
}
