// The built package at its defaults: every update is validated and frozen, and the trace is kept.
import { workflow } from "loopwright";
import { z } from "zod";
import { note } from "./rows.mjs";

export function cycle() {
  const flow = workflow({
    name: "cycle",
    state: z.object({ n: z.number(), size: z.number() }),
    start: "count",
    nodes: { count: (s) => ({ n: s.n + 1 }) },
    edges: { count: (s) => (s.n < s.size ? "count" : "end") },
  });
  return { run: async (size) => (await flow.run({ n: 0, size }, { maxSteps: size })).state.n };
}

export async function sqlite(path, isSynced) {
  const { sqliteStore } = await import("loopwright/sqlite");
  const store = sqliteStore(path, isSynced ? {} : { sync: "normal" });
  const flow = workflow({
    name: "sqlite",
    state: z.object({ notes: z.array(z.string()).default([]), size: z.number() }),
    start: "append",
    nodes: {
      // A record stands for a side effect. By default, the store waits for the disk before each.
      append: async (s, ctx) => ({ notes: [...s.notes, await ctx.record("note", () => note(s.notes.length))] }),
    },
    edges: { append: (s) => (s.notes.length < s.size ? "append" : "end") },
  });
  let id;
  return {
    async run(size) {
      id = crypto.randomUUID();
      return (await flow.run({ size }, { id, store, maxSteps: size })).state.notes;
    },
    stored: async () => (await store.load(id)).state.notes,
    close: () => store.close(),
  };
}
