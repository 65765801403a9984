import { workflow } from "loopwright";
import { agent, tool } from "loopwright/nodes";
import { scripted } from "loopwright/testing";
import { z } from "zod";

/** Whatever holds the word SECRET must stay on the server. */
export const order = workflow({
  name: "order",
  description: "Orders something",
  state: z.object({
    euros: z.number().positive(),
    note: z.string().optional(),
    approved: z.boolean().default(false),
    risk: z.string().default("SECRET risk"),
    receipt: z.string().optional(),
  }),
  input: ["euros", "note"],
  output: ["receipt"],
  start: "confirm",
  nodes: {
    async confirm(s, ctx) {
      ctx.emit({ type: "audit", detail: "SECRET event" });
      await ctx.deps.before?.(ctx);
      const sure = await ctx.ask("confirm", { prompt: `Pay €${s.euros}?`, schema: z.boolean() });
      if (s.euros > 1000) await ctx.ask("manager", { prompt: "SECRET question", schema: z.boolean() });
      return { approved: sure, risk: "SECRET change" };
    },
    async deliver(s, ctx) {
      if (s.euros === 13) throw new Error("SECRET failure");
      const { by } = await ctx.waitFor("delivered", { schema: z.object({ by: z.string() }) });
      return { receipt: `€${s.euros}, delivered by ${by}` };
    },
  },
  edges: { confirm: (s) => (s.approved ? "deliver" : "end"), deliver: "end" },
});

export const OPEN = { answers: ["confirm"], signals: ["delivered"] };

/** A workflow of one node, which may set `result`. */
export const single = (node, name = "single") =>
  workflow({
    name,
    state: z.object({ result: z.unknown().optional() }),
    output: ["result"],
    start: "work",
    nodes: { work: node },
    edges: { work: "end" },
  });

/** An agent with a safe tool, a destructive one and a broken one. `refunds` lists the refunds that ran. */
export function clerk(replies, options = {}) {
  const refunds = [];
  const model = scripted(replies);
  const tools = [
    tool({ name: "look", description: "Looks", input: z.object({}), run: () => ({ found: true }) }),
    tool({
      name: "refund",
      description: "Refunds",
      input: z.object({ euros: z.number() }),
      destructive: true,
      run: ({ euros }) => `paid ${refunds.push(euros) && euros}`,
    }),
    tool({
      name: "broken",
      description: "Fails",
      input: z.object({}),
      run: () => Promise.reject(new Error("SECRET tool error")),
    }),
  ];
  return { agent: agent({ name: "clerk", system: "SECRET prompt", model, tools, ...options }), model, refunds };
}

export const refund = (euros) => ({ tool: "refund", args: { euros } });

/** A reply that streams `first`, waits at the gate, and streams `rest`. */
export const inTwo =
  (first, { opened }, rest) =>
  async (request) => {
    request.onDelta({ text: first });
    await opened;
    return first + rest;
  };

/** The messages that the model was sent last, without the system prompt. */
export const lastSent = ({ requests }) =>
  requests
    .at(-1)
    .messages.slice(1)
    .map(({ content }) => content);
