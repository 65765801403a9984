// The work that bench/scaling/run.mjs measures. `prepare(size, store)` is not timed. It gives the work, which must return
// the size that it got through. A case that `isExempt` sends the model a whole conversation for each reply, so it must
// grow faster than its size.
import assert from "node:assert/strict";
import { each, parallel, workflow } from "loopwright";
import { agent, tool } from "loopwright/nodes";
import { z } from "zod";
import { note, upTo } from "../../engine/rows.mjs";

const confirm = (ctx) => ctx.ask("go", { prompt: "Go on?", schema: z.boolean() });

const counting = workflow({
  name: "counting",
  state: z.object({ n: z.int().default(0), size: z.int(), pause: z.boolean().default(false) }),
  start: "count",
  maxSteps: Infinity,
  nodes: {
    count: (s) => ({ n: s.n + 1 }),
    last: async (s, ctx) => (s.pause ? { pause: !(await confirm(ctx)) } : undefined),
  },
  edges: { count: (s) => (s.n < s.size ? "count" : "last"), last: "end" },
});

const editing = workflow({
  name: "editing",
  state: z.object({ rows: z.array(z.object({ id: z.int(), text: z.string() })), edits: z.int().default(0) }),
  start: "edit",
  nodes: {
    edit: () => (draft) => {
      draft.rows[draft.edits++].text = "edited";
    },
  },
  edges: { edit: (s) => (s.edits < 20 ? "edit" : "end") },
});

const doubling = workflow({
  name: "doubling",
  state: z.object({ size: z.int(), results: z.array(z.int()).default([]) }),
  start: "double",
  nodes: { double: each({ items: (s) => upTo(s.size), run: (item) => item * 2, into: "results" }) },
  edges: { double: "end" },
});

const read = tool({
  name: "read",
  description: "Reads a page.",
  input: z.object({ page: z.int() }),
  run: ({ page }) => note(page),
});

/** Calls the tool `size` times, then answers. */
function reader(size) {
  let page = 0;
  return () => {
    if (page === size) return "Done.";
    const call = { id: `call_${page}`, type: "function", function: { name: "read", arguments: `{"page":${page++}}` } };
    return { message: { role: "assistant", content: null, tool_calls: [call] }, finish: "tool_calls" };
  };
}

const paused = async (size, store) => (await counting.run({ size, pause: true }, { store })).id;

function withAndWithoutStore(name, size, prepare, more) {
  return {
    [name]: { size, prepare: (count) => prepare(count, undefined), ...more },
    [`${name}, on SQLite`]: { size, prepare, ...more },
  };
}

/** Turns of 1 KB. With `afresh`, each turn opens the session again, as a server does. */
function chat({ window, afresh, messages }) {
  return (size, store) => {
    let replies = 0;
    const bot = agent({ name: "agent", model: () => note(replies++), window });
    const id = crypto.randomUUID();
    const open = () => bot.session({ store, id, messages });
    const session = open();
    return async () => {
      for (const turn of upTo(size)) await (afresh ? open() : session).run(`Question ${turn}`);
      return (await open().transcript()).length / 2;
    };
  };
}

const windowed = (options) => ({ size: 200, mostGrowth: 12, prepare: chat({ window: 20, ...options }) });

export const CASES = {
  ...withAndWithoutStore("steps", 1000, (size, store) => async () => (await counting.run({ size }, { store })).state.n),
  ...withAndWithoutStore("state, in rows, edited in 20 steps", 2000, (size, store) => {
    const rows = upTo(size).map((id) => ({ id, text: `row ${id}` }));
    return async () => (await editing.run({ rows }, { store })).state.rows.length;
  }),
  ...withAndWithoutStore("items in an each", 2000, (size, store) => async () => {
    return (await doubling.run({ size }, { store })).state.results.length;
  }),
  "a run to load, in steps": {
    size: 1000,
    async prepare(size, store) {
      const id = await paused(size, store);
      return async () => (await store.load(id)).state.n;
    },
  },
  "a run to resume, in steps": {
    size: 1000,
    async prepare(size, store) {
      const id = await paused(size, store);
      return async () => (await counting.resume(id, { store, answer: true })).trace.length - 1;
    },
  },
  ...withAndWithoutStore(
    "an agent's conversation, in tool calls of 1 KB",
    20,
    (size, store) => {
      const bot = agent({ name: "agent", model: reader(size), tools: [read], maxSteps: size + 1 });
      return async () => (await bot.run("Read it all.", { store })).toolCalls.length;
    },
    { isExempt: true },
  ),
  "a session with no window, in turns, on SQLite": { size: 10, prepare: chat({}), isExempt: true },
  "a session with a window of 20, in turns, on SQLite": windowed({}),
  "a session with a window of 20, opened for each turn": windowed({ afresh: true }),
  'a session with a window of 20, opened with messages: "turn"': windowed({ afresh: true, messages: "turn" }),
};

/** A run with a bit of everything. All share one signal, one in ten fails, and one in ten is stored. */
export function manyRuns(store) {
  const { signal } = new AbortController();
  const flow = workflow({
    name: "many",
    state: z.object({ n: z.int(), twice: z.int().optional(), agreed: z.boolean().optional() }),
    start: "both",
    nodes: {
      both: parallel({
        double: async (s, ctx) => ({ twice: await ctx.record("double", () => s.n * 2) }),
        ask: async (_s, ctx) => ({ agreed: await confirm(ctx) }),
      }),
      check: (s) => assert.notEqual(s.n % 10, 3),
    },
    edges: { both: "check", check: "end" },
    policies: { both: { timeoutMs: 60_000 } },
  });
  return async (n) => {
    const running = flow.run(
      { n },
      { signal, store: n % 10 === 7 ? store : undefined, onQuestion: () => true, onEvent() {} },
    );
    if (n % 10 === 3) await assert.rejects(running, { code: "node_failed" });
    else assert.deepEqual((await running).state, { n, twice: n * 2, agreed: true });
  };
}
