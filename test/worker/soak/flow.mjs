// What the soak's driver and its workers share: the workflow, the store and a fast clock.
import { setTimeout as sleep } from "node:timers/promises";
import { workflow } from "loopwright";
import { z } from "zod";

export async function openStore(location, options) {
  if (location.startsWith("postgres")) return (await import("loopwright/postgres")).postgresStore(location, options);
  return (await import("loopwright/sqlite")).sqliteStore(location, options);
}

/** A thousand times as fast as real time, and the same in every process, so that a real pause takes under a second. */
export const fastClock = (epoch) => ({
  now: () => epoch + (Date.now() - epoch) * 1000,
  sleep: (ms, signal) => sleep(ms / 1000, undefined, { signal }),
});

/** A record whose result is different each time that it runs. */
async function work({ record, deps, runId }, name) {
  const token = await record(name, async () => {
    deps.note("began", runId, name);
    await sleep(30);
    return crypto.randomUUID();
  });
  deps.note("recorded", runId, name, token);
  return token;
}

export const flow = workflow({
  name: "soak",
  state: z.object({ tokens: z.array(z.string()).default([]), got: z.array(z.unknown()).default([]) }),
  start: "sleep",
  nodes: {
    async sleep(_, ctx) {
      const before = await work(ctx, "before");
      await ctx.sleep("rest", "5m");
      return { tokens: [before, await work(ctx, "after")] };
    },
    async wait({ tokens }, ctx) {
      const first = await ctx.waitFor("part", { schema: z.string() });
      const between = await work(ctx, "between");
      const second = await ctx.waitFor("part", { schema: z.string() });
      // Only a duplicate that was not ignored could end this one.
      const third = await ctx.waitFor("part", { schema: z.string(), timeout: "2m" });
      return { tokens: [...tokens, between], got: [first, second, third ?? "timeout"] };
    },
    async ask({ tokens, got }, ctx) {
      const answer = await ctx.ask("sign", { prompt: "Sign?", schema: z.string() });
      return { tokens: [...tokens, await work(ctx, "last")], got: [...got, answer] };
    },
  },
  edges: { sleep: "wait", wait: "ask", ask: "end" },
});

export const RECORDS = ["before", "after", "between", "last"];
