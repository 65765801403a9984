import { workflow } from "loopwright";
import { z } from "zod";

export const deps = (user) => ({ owner: user ?? "nobody" });

export default workflow({
  name: "parcel",
  state: z.object({ tracking: z.string().optional(), owner: z.string().optional() }),
  start: "wait",
  nodes: {
    wait: async (_, ctx) => ({
      tracking: await ctx.waitFor("delivered", { schema: z.string(), timeout: "3d" }),
      owner: ctx.deps.owner,
    }),
  },
  edges: { wait: "end" },
});
