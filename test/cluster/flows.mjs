import { workflow } from "loopwright";
import { z } from "zod";

export const STEPS = 5;

/** One record in each step. `deps.after` is called between a record and the end of its step. */
export const tokens = workflow({
  name: "tokens",
  state: z.object({ tokens: z.array(z.string()).default([]), finishers: z.array(z.number()).default([]) }),
  deps: z.object({ work: z.function(), after: z.function() }),
  start: "earn",
  nodes: {
    async earn(state, { deps, record, runId, signal }) {
      const step = state.tokens.length;
      const token = await record("work", () => deps.work(runId, step, signal));
      await deps.after(runId, step, token);
      return { tokens: [...state.tokens, token], finishers: [...state.finishers, process.pid] };
    },
  },
  edges: { earn: (state) => (state.tokens.length < STEPS ? "earn" : "end") },
});

export const review = workflow({
  name: "review",
  state: z.object({ text: z.string(), draft: z.string().optional(), verdict: z.string().optional() }),
  start: "write",
  nodes: {
    write(state, ctx) {
      ctx.count({ drafts: 1 });
      if (state.text.startsWith("fail")) throw new Error(state.text);
      return { draft: state.text.toUpperCase() };
    },
    ask: async (_state, ctx) => ({ verdict: await ctx.ask("verdict", { prompt: "Well?", schema: z.string() }) }),
  },
  edges: { write: (state) => (state.text.startsWith("ask") ? "ask" : "end"), ask: "end" },
});

export default review;
