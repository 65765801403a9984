// Asks one question of each kind that the input names, side by side.
import { each, workflow } from "loopwright";
import { z } from "zod";

const schemas = {
  boolean: z.boolean(),
  text: z.string().min(2),
  number: z.int().min(1).max(5),
  choice: z.enum(["red", "green", "blue"]),
  choices: z.array(z.enum(["red", "green", "blue"])).min(1),
  list: z.array(z.string()),
  form: z.object({ name: z.string(), age: z.int().optional(), admin: z.boolean().default(true) }),
  approval: z.union([z.boolean(), z.object({ allowed: z.literal(false), reason: z.string() })]),
  record: z.record(z.string(), z.number()),
  literal: z.literal(true),
  fixed: z.object({ confirmed: z.literal(true) }),
  even: z.int().refine((n) => n % 2 === 0, "must be even"),
};

export default workflow({
  name: "ask",
  state: z.object({
    kinds: z.array(z.enum(Object.keys(schemas))),
    data: z.json().optional(),
    suggestion: z.json().optional(),
    answers: z.array(z.json()).default([]),
  }),
  start: "ask",
  nodes: {
    ask: each({
      items: (s) => s.kinds,
      run: (kind, { data, suggestion }, ctx) =>
        ctx.ask(kind, { prompt: `Which ${kind}?`, schema: schemas[kind], data, suggestion }),
      into: "answers",
    }),
  },
  edges: { ask: "end" },
});
