import { setImmediate as tick } from "node:timers/promises";
import { each, memoryStore } from "loopwright";
import { beforeEach, expect, test, vi } from "vitest";
import { answering, confirm, failure, line, never } from "./build.ts";

let store = memoryStore();
let counted = 0;
const next = () => ++counted;
beforeEach(() => {
  store = memoryStore();
  counted = 0;
});

/** What `work` gives before a pause, and what it gives after. */
async function twice(work) {
  const results = [];
  const flow = line({
    a: async (_s, ctx) => {
      results.push(await work(ctx, results.length));
      await confirm(ctx);
    },
  });
  await flow.resume((await flow.run({}, { store })).id, { store, answer: true });
  return results;
}

test("one name in a loop gives distinct results, each replayed in its place", async () => {
  const three = async (ctx) => [
    await ctx.record("n", next),
    await ctx.record("n", next),
    await ctx.record("n", () => {}),
  ];
  expect(await twice(three)).toEqual([
    [1, 2, undefined],
    [1, 2, undefined],
  ]);
});

test("each visit and each run has keys of its own", async () => {
  const keys = [];
  const flow = line(
    { a: (_s, ctx) => ctx.record("n", ({ key }) => void keys.push(key)) },
    { edges: { a: () => (keys.length % 2 ? "a" : "end") } },
  );
  await flow.run({}, { store });
  await flow.run({}, { store });
  expect(new Set(keys).size).toBe(4);
});

test("other input never gets a record's result", async () => {
  expect(await twice((ctx, pass) => ctx.record("n", next, { input: { pass } }))).toEqual([1, 2]);
  expect(await twice((ctx, pass) => ctx.scope("s", (c) => c.record("n", next), { input: pass }))).toEqual([3, 4]);
  const inner = line({ a: () => ({ n: next() }) });
  expect(await twice(async (ctx, pass) => (await inner.run({ pass }, { ctx })).state.n)).toEqual([5, 6]);
});

test("scopes keep concurrent work apart, whichever finishes first", async () => {
  const side = (ctx, name, late) =>
    ctx.scope(name, async (c) => {
      if (late) await tick();
      return c.record("n", () => name);
    });
  const both = (ctx, pass) => Promise.all([side(ctx, "a", pass === 0), side(ctx, "b", pass === 1)]);
  expect(await twice(both)).toEqual([
    ["a", "b"],
    ["a", "b"],
  ]);
});

test("a record inside a record does not shift the ones after it", async () => {
  const both = async (ctx) => [await ctx.record("outer", () => ctx.record("n", next)), await ctx.record("n", next)];
  expect(await twice(both)).toEqual([
    [1, 2],
    [1, 2],
  ]);
});

test("a retry replays results, even with no store, and runs what threw with the same key", async () => {
  const keys = [];
  const a = async (_s, ctx) => {
    const slow = ctx.record("slow", () => tick().then(next));
    const flaky = ctx.record("flaky", ({ key }) => (keys.push(key) < 2 ? Promise.reject(new Error("no")) : "yes"));
    return { got: await Promise.all([slow, flaky]) };
  };
  const { state } = await line({ a }, { policies: { a: { maxAttempts: 2, backoffMs: 0 } } }).run({});
  expect([state.got, counted, keys[1]]).toEqual([[1, "yes"], 1, keys[0]]);
});

test("forgetOnError drops a scope's records after it throws, but not after a pause", async () => {
  const scoped = (work) => line({ a: (_s, ctx) => ctx.scope("s", work, { forgetOnError: true }) });
  const flow = scoped(async (ctx) => {
    const n = await ctx.record("n", next);
    if (n === 1) throw new Error("bad sample");
    await confirm(ctx);
    return { n };
  });
  await failure(flow.run({}, { store, id: "run" }));
  await flow.resume("run", { store });
  expect((await flow.resume("run", { store, answer: true })).state).toEqual({ n: 2 });
});

test("a result that is not JSON is refused, with or without a store", async () => {
  const flow = line({ a: (_s, ctx) => ctx.record("now", () => ({ at: new Date() })) });
  for (const options of [{}, { store }])
    await expect(flow.run({}, options)).rejects.toThrow(/record "now".*at: an instance of Date/);
});

test("a nested run that pauses does not send its mail again, and counts it once", async () => {
  const mail = vi.fn((_s, ctx) => ctx.count({ mails: 1 }));
  const inner = line({ mail, ask: async (_s, ctx) => void (await confirm(ctx)) });
  const flow = line({ call: async (_s, ctx) => ({ usage: (await inner.run({}, { ctx })).usage }) });
  const { id } = await flow.run({}, { store });
  expect(await flow.resume(id, { store, answer: true })).toMatchObject({
    state: { usage: { mails: 1 } },
    usage: { mails: 1 },
  });
  expect(mail).toHaveBeenCalledTimes(1);
});

test("an item that changes while the run waits is redone, and no other", async () => {
  const run = vi.fn((item, _s, ctx) => (item === "ask" ? confirm(ctx) : item));
  const flow = line({ all: each({ items: (_s, ctx) => ctx.deps.items, run, into: "out" }) });
  const { id } = await flow.run({}, { store, deps: { items: ["same", "old", "ask"] } });
  run.mockClear();
  const { state } = await flow.resume(id, { store, deps: { items: ["same", "new", "ask"] }, answer: true });
  expect(state.out).toEqual(["same", "new", true]);
  expect(run.mock.calls.map(([item]) => item)).toEqual(["new", "ask"]);
});

/** A flow whose payment is cut off each time that `cutOff` runs it. */
function payment(onCrash) {
  const pay = vi.fn((ctx) => (ctx.deps.cut ? never(ctx.deps.cut()) : "paid"));
  const flow = line({ a: async (_s, ctx) => ({ result: await ctx.record("pay", () => pay(ctx), { onCrash }) }) });
  const cutOff = (start) => {
    const controller = new AbortController();
    return failure(start({ store, signal: controller.signal, deps: { cut: () => controller.abort() } }));
  };
  return { pay, flow, cutOff, started: cutOff((options) => flow.run({}, { id: "run", ...options })) };
}

test("work that was cut off runs again by default", async () => {
  const { flow, started } = payment(undefined);
  await started;
  expect((await flow.resume("run", { store })).state).toEqual({ result: "paid" });
});

test('onCrash: "fail" does not run it again', async () => {
  const { flow, pay, started } = payment("fail");
  await started;
  expect((await failure(flow.resume("run", { store }))).cause.code).toBe("cut_off");
  expect(pay).toHaveBeenCalledTimes(1);
});

test('onCrash: "ask" asks after each crash', async () => {
  const { flow, pay, cutOff, started } = payment("ask");
  await started;
  const { questions } = await flow.resume("run", { store });
  expect(questions).toMatchObject([
    { name: "pay", prompt: expect.stringContaining("Run it again?"), schema: { type: "boolean" } },
  ]);
  await cutOff((options) => flow.resume("run", { ...options, answer: true }));
  expect((await flow.resume("run", { store })).status).toBe("paused");
  expect((await failure(flow.resume("run", { store, answers: await answering(store, "run", false) }))).cause.code).toBe(
    "cut_off",
  );
  expect(pay).toHaveBeenCalledTimes(2);
});

test.each([
  ["with no input", () => undefined],
  ["with input", (to) => ({ input: to })],
])("a loop that catches and tries again %s pays each person once, with their own receipt", async (_, optionsFor) => {
  const paid = [];
  const pay = (to) => (next() === 1 ? Promise.reject(new Error("503")) : `receipt ${paid.push(to)} for ${to}`);
  const payAll = async (ctx) => {
    const receipts = [];
    for (const to of ["first", "second"]) {
      const attempt = () => ctx.record("pay", () => pay(to), optionsFor(to));
      receipts.push(await attempt().catch(attempt));
    }
    return receipts;
  };
  expect(await twice(payAll)).toEqual(Array(2).fill(["receipt 1 for first", "receipt 2 for second"]));
  expect(paid).toEqual(["first", "second"]);
});

test("a scope that threw does not hand its successor's records to a later one", async () => {
  const both = async (ctx) => {
    const attempt = (to) => ctx.scope("pay", (c) => c.record("bank", () => (next() === 1 ? JSON.parse("{") : to)));
    return [await attempt("first").catch(() => attempt("first")), await attempt("second")];
  };
  expect(await twice(both)).toEqual(Array(2).fill(["first", "second"]));
});

test("tries that all threw run again on a resume", async () => {
  const attempt = (ctx) => ctx.record("n", () => (next() <= 2 ? Promise.reject(new Error("down")) : "up"));
  const flow = line({ a: async (_s, ctx) => ({ got: await attempt(ctx).catch(() => attempt(ctx)) }) });
  await failure(flow.run({}, { store, id: "run" }));
  expect((await flow.resume("run", { store })).state).toEqual({ got: "up" });
});

test("a failure is not held up for ever by a record that waits for the signal", async () => {
  const a = (_s, ctx) => Promise.all([ctx.record("wait", never), ctx.record("fail", () => JSON.parse("{"))]);
  expect((await failure(line({ a }).run({}))).cause).toBeInstanceOf(SyntaxError);
});

test("an endless loop of instant records still hears a timer", async () => {
  const a = async (_s, ctx) => {
    for (;;) await ctx.record("n", next);
  };
  expect((await failure(line({ a }, { policies: { a: { timeoutMs: 20 } } }).run({}))).code).toBe("timeout");
});

test("an input that is changed in place, under a frozen shell, is new input", async () => {
  const inner = { n: 0 };
  const input = [Object.freeze({ inner })];
  const work = (ctx, pass) => {
    inner.n = pass;
    return ctx.record("n", next, { input });
  };
  expect(await twice(work)).toEqual([1, 2]);
});

test("a scope that fails while being replayed is tried again, though later ones of its name were kept", async () => {
  const a = async (_s, ctx) => {
    const attempt = next();
    await ctx.scope("part", () => attempt === 2 && JSON.parse("{"));
    await ctx.scope("part", (c) => c.record("n", () => 1));
    if (attempt === 1) throw new Error("late");
    return { attempt };
  };
  const { state } = await line({ a }, { policies: { a: { maxAttempts: 3, backoffMs: 0 } } }).run({});
  expect(state).toEqual({ attempt: 3 });
});
