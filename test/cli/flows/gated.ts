// Notes each piece of work in a file, and can wait for a file to appear, so a test can count work and hold it up.
import { appendFileSync, existsSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { workflow } from "loopwright";
import { z } from "zod";

export default workflow({
  name: "gated",
  state: z.object({
    log: z.string(),
    n: z.number(),
    waitFor: z.string().optional(),
    failWithout: z.string().optional(),
    ask: z.boolean().optional(),
    double: z.number().optional(),
  }),
  start: "begin",
  nodes: {
    begin: (s) => appendFileSync(s.log, `${s.n}\n`),
    finish: async (s, ctx) => {
      while (s.waitFor && !existsSync(s.waitFor)) await setTimeout(5, undefined, { signal: ctx.signal });
      if (s.failWithout && !existsSync(s.failWithout)) throw new Error("not yet");
      if (s.ask) await ctx.ask("go", { prompt: "Go on?", schema: z.boolean() });
      return { double: s.n * 2 };
    },
  },
  edges: { begin: "finish", finish: "end" },
});
