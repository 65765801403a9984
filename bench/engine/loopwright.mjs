// The built package at its defaults: every update is validated and frozen, and the trace is kept.
import { each, workflow } from "loopwright";
import { z } from "zod";
import { delay, note, upTo } from "./rows.mjs";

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

export function runs() {
  const flow = workflow({
    name: "runs",
    state: z.object({ n: z.number() }),
    start: "add",
    nodes: { add: (s) => ({ n: s.n + 1 }), double: (s) => ({ n: s.n * 2 }), subtract: (s) => ({ n: s.n - 3 }) },
    edges: { add: "double", double: "subtract", subtract: "end" },
  });
  return {
    async run(size) {
      const results = [];
      for (let n = 0; n < size; n++) results.push((await flow.run({ n })).state.n);
      return results;
    },
  };
}

export function fanout() {
  const flow = workflow({
    name: "fanout",
    state: z.object({ items: z.array(z.number()), results: z.array(z.number()).default([]) }),
    start: "double",
    nodes: { double: each({ items: (s) => s.items, run: (item) => item * 2, into: "results" }) },
    edges: { double: "end" },
  });
  return { run: async (size) => (await flow.run({ items: upTo(size) })).state.results };
}

export async function sqlite(path) {
  const { sqliteStore } = await import("loopwright/sqlite");
  const store = sqliteStore(path);
  const flow = workflow({
    name: "sqlite",
    state: z.object({ notes: z.array(z.string()).default([]), size: z.number() }),
    start: "append",
    nodes: { append: (s) => ({ notes: [...s.notes, note(s.notes.length)] }) },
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

export function waiting() {
  const flow = workflow({
    name: "waiting",
    state: z.object({ n: z.number() }),
    start: "wait",
    nodes: { wait: (s) => delay.wait({ n: s.n + 1 }) },
    edges: { wait: "end" },
  });
  return { run: (size) => Promise.all(upTo(size).map(async (n) => (await flow.run({ n })).state.n)) };
}
