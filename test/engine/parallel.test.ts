import { setImmediate as tick } from "node:timers/promises";
import { each, memoryStore, parallel } from "loopwright";
import { expect, test, vi } from "vitest";
import { z } from "zod";
import { confirm, failure, gate, line, never } from "./build.ts";

const base = { n: 0, text: "a", log: ["start"], doc: { rows: [{ x: 1 }, { x: 2 }] }, gone: 1 };
const fan = (a, b, options?) => line({ fan: parallel({ a: () => a, b: () => b }) }, options).run(base);

test("branches advance independently, and the next node runs once", async () => {
  // Each branch's first step waits for the other's second, or is waited for: lockstep would hang.
  const quickDone = gate();
  const branch = (first, second) => line({ first, second }).node({ input: () => ({}), into: () => {} });
  const next = vi.fn();
  const fan = parallel({
    slow: branch(
      () => quickDone.opened,
      () => {},
    ),
    quick: branch(
      () => {},
      () => quickDone.open(),
    ),
  });
  await line({ fan, next }).run({});
  expect(next).toHaveBeenCalledTimes(1);
});

test("different paths combine, and appends concatenate in declared order", async () => {
  const late = async (s) => {
    await tick();
    return { title: "t", log: [...s.log, "a"], gone: undefined, doc: { rows: [{ x: 5 }, s.doc.rows[1]] } };
  };
  const early = () => (draft) => {
    draft.log.push("b");
    draft.doc.rows[1].x = 6;
    draft.doc.rows.push({ x: 7 });
  };
  const { state } = await line({ fan: parallel({ late, early }) }).run(base);
  expect(state).toEqual({
    n: 0,
    text: "a",
    title: "t",
    log: ["start", "a", "b"],
    doc: { rows: [{ x: 5 }, { x: 6 }, { x: 7 }] },
  });
});

test.each([
  [{ n: 1 }, { n: 1 }, "n"],
  [{ text: "ab" }, { text: "ac" }, "text"],
  [{ gone: undefined }, { gone: 2 }, "gone"],
  [{ log: [] }, { log: ["start", "b"] }, "log"],
  [{ log: ["start", "a"] }, { log: [] }, "log"],
  [(d) => d.doc.rows.shift(), (d) => d.doc.rows[1].x++, "doc.rows"],
  [(d) => d.doc.rows[1].x++, { doc: null }, "doc"],
])("other writes to one path conflict, naming it and both branches (%#)", async (a, b, path) => {
  const error = await failure(fan(a, b));
  expect(error).toMatchObject({ code: "write_conflict", node: "fan" });
  expect(error.message).toContain(`Branches "a" and "b" both wrote ${path}.`);
});

test("merge gets the whole new values of the branches that changed its key", async () => {
  const merge = { n: (was, values) => values.reduce((sum, n) => sum + n - was, was), text: vi.fn() };
  expect((await fan({ n: 1, text: "only" }, { n: 2 }, { merge })).state).toMatchObject({ n: 3, text: "only" });
  expect(merge.text).not.toHaveBeenCalled();
});

test("a failing branch aborts its siblings, outranks a pause, and finished ones are kept", async () => {
  const store = memoryStore();
  const finished = vi.fn(() => ({ finished: true }));
  let signal: AbortSignal;
  let mended = false;
  const fan = parallel({
    finished,
    asks: async (_s, ctx) => ({ ok: await confirm(ctx) }),
    slow: (_s, ctx) => {
      signal = ctx.signal;
      return mended ? undefined : never();
    },
    fails: async () => {
      await tick();
      if (!mended) throw new Error("boom");
    },
  });
  const error = await failure(line({ fan }).run({}, { store }));
  expect([error.code, error.cause.message, signal.aborted]).toEqual(["node_failed", "boom", true]);
  mended = true;
  expect((await line({ fan }).resume(error.run.id, { store, answer: false })).state).toEqual({
    finished: true,
    ok: false,
  });
  expect(finished).toHaveBeenCalledTimes(1);
});

test("each keeps item order and its concurrency, and reports progress", async () => {
  let [running, most] = [0, 0];
  const run = async (n) => {
    most = Math.max(most, ++running);
    for (let waits = n % 3; waits >= 0; waits--) await tick();
    running--;
    return n * 2;
  };
  const items = Array.from({ length: 20 }, (_, n) => n);
  const progress = [];
  const onEvent = (event) => event.type === "node.progress" && progress.push(`${event.done} of ${event.total}`);
  const { state } = await line({ all: each({ items: () => items, run, into: "out" }) }).run(
    { out: ["old"] },
    { onEvent },
  );
  expect([state.out, most]).toEqual([items.map((n) => n * 2), 8]);
  expect(progress).toEqual([...items, 20].map((n) => `${n} of 20`));
});

test("no items, and a nested workflow that leaves a list alone, change nothing", async () => {
  const into = (draft, inner) => Object.assign(draft, inner);
  const { state } = await line({
    none: each({ items: () => [], run: never, into: "out" }),
    fan: parallel({ nested: line({ idle: () => {} }).node({ input: (s) => s, into }) }),
  }).run({ list: [1, 2] });
  expect(state).toEqual({ list: [1, 2], out: [] });
});

test("items whose results did not fit are run again once the code is mended", async () => {
  const store = memoryStore();
  const state = z.object({ out: z.array(z.number()).default([]) });
  const flow = (run) => line({ all: each({ items: () => [1], run, into: "out" }) }, { state });
  await expect(flow(() => undefined).run({})).rejects.toThrow('Item 0 of node "all" made a bad update: out[0]');
  const error = await failure(flow(String).run({}, { store }));
  expect(error.code).toBe("invalid_update");
  expect((await flow(Number).resume(error.run.id, { store })).state).toEqual({ out: [1] });
});

test("a nested run shares the id, deps and events, and has its own trace, usage and limit", async () => {
  const spend = (_s, ctx) => ctx.count({ tokens: ctx.deps.price });
  const inner = line({ a: spend, b: spend }, { name: "inner" });
  const events = [];
  let nested: unknown;
  const outer = line({
    call: async (s, ctx) => {
      spend(s, ctx);
      nested = await inner.run({}, { ctx });
    },
  });
  const result = await outer.run({}, { id: "root", maxSteps: 1, deps: { price: 2 }, onEvent: (e) => events.push(e) });
  expect(nested).toMatchObject({ id: "root", usage: { tokens: 4 }, trace: [{ node: "a" }, { node: "b" }] });
  expect(result).toMatchObject({ usage: { tokens: 6 }, trace: [{ node: "call" }] });
  expect(events.map(({ seq }) => seq)).toEqual([...events.keys()]);
  expect(events.filter(({ type }) => type === "node.end").map(({ path }) => path)).toEqual([
    ["call", "a"],
    ["call", "b"],
    ["call"],
  ]);
  expect((await failure(outer.run({}, { deps: { price: 2 }, budget: { tokens: 3 } }))).code).toBe("budget_exceeded");
});

test("a nested failure is the cause of its node's, and a retry goes on from where it stopped", async () => {
  const first = vi.fn();
  const second = vi.fn().mockRejectedValueOnce(new Error("once")).mockRejectedValueOnce(new Error("twice"));
  const call = line({ first, second }).node({ input: () => ({}), into: "x" });
  expect(await failure(line({ call }).run({}))).toMatchObject({
    node: "call",
    cause: { code: "node_failed", node: "second" },
  });
  await line({ call }, { policies: { call: { maxAttempts: 2, backoffMs: 0 } } }).run({});
  expect([first.mock.calls.length, second.mock.calls.length]).toEqual([2, 3]);
});

test("a reordering conflicts with an edit by index, even when its items are new objects", async () => {
  const error = await failure(fan({ doc: { rows: [{ x: 2 }, { x: 1 }] } }, (d) => (d.doc.rows[0].approved = true)));
  expect(error.code).toBe("write_conflict");
});

test("one item's bad result does not make a retry redo the others", async () => {
  const run = vi.fn(() => (run.mock.calls.length === 3 ? Number.NaN : 1));
  const all = each({ items: () => [1, 2, 3], run, into: "out", concurrency: 1 });
  await line({ all }, { policies: { all: { maxAttempts: 2, backoffMs: 0 } } }).run({});
  expect(run.mock.calls.map(([item]) => item)).toEqual([1, 2, 3, 3]);
});

test("a retry does not let a nested run past its budget", async () => {
  const inner = line({ spend: (_s, ctx) => ctx.count({ tokens: 2 }) });
  const call = async (_s, ctx) => void (await inner.run({}, { ctx, budget: { tokens: 1 } }));
  const error = await failure(line({ call }, { policies: { call: { maxAttempts: 2, backoffMs: 0 } } }).run({}));
  expect(error.cause.code).toBe("budget_exceeded");
});

test.each([2, 8])(
  "items start, and make their calls, in order whenever the run yields (%d at once)",
  async (concurrency) => {
    const items = [0, 1, 2, 3, 4, 5, 6, 7];
    // The run yields once 10 ms have passed. Here they pass at each reading of the time in turn.
    for (let jumpAt = 1; jumpAt < 40; jumpAt++) {
      let readings = 0;
      const now = vi.spyOn(performance, "now").mockImplementation(() => (readings++ < jumpAt ? 0 : 100));
      const [started, called] = [[], []];
      async function run(item, _, ctx) {
        started.push(item);
        await Promise.resolve();
        return ctx.record("call", () => called.push(item));
      }
      await line({ all: each({ items: () => items, run, concurrency, into: "out" }) })
        .run({})
        .finally(() => now.mockRestore());
      expect({ jumpAt, started, called }).toEqual({ jumpAt, started: items, called: items });
    }
  },
);
