// What the engine says when something has gone wrong, or would go wrong quietly.
import { each, memoryStore, parallel, runQueue } from "loopwright";
import { expect, test, vi } from "vitest";
import { z } from "zod";
import { confirm, failure, line, never } from "./build.ts";

test("a failure names its item, and the events tell it from the items that were stopped", async () => {
  const cause = new Error("HTTP 404");
  const run = (page) => (page === "c" ? Promise.reject(cause) : never());
  const events = [];
  const flow = line({ all: parallel({ pages: each({ items: () => ["a", "b", "c"], run, into: "out" }) }) });
  const error = await failure(flow.run({}, { onEvent: (event) => events.push(event) }));
  expect([error.message, error.cause]).toEqual(['Node "all" failed: HTTP 404 (in item 2 of branch "pages")', cause]);
  expect(events.filter(({ failed }) => failed)).toMatchObject([
    { path: ["all", "pages"], failed: "2", item: "c", error: { message: "HTTP 404" } },
    { path: ["all"], failed: "pages" },
  ]);
});

test("onError gives a bad item a result that is kept, and sees no pause", async () => {
  const onError = vi.fn((error, item) => `${item}: ${error.message}`);
  const run = (item, _s, ctx) => (item === "ask" ? confirm(ctx) : item === "bad" ? Promise.reject("no") : item);
  const flow = line({ all: each({ items: () => ["good", "bad", "ask"], run, onError, into: "out" }) });
  const store = memoryStore();
  const { state } = await flow.resume((await flow.run({}, { store })).id, { store, answer: true });
  expect([state.out, onError.mock.calls.length]).toEqual([["good", "bad: no", true], 1]);
});

test("onError does not hide a spent budget, and its own throw fails the node", async () => {
  const run = async (_item, _s, ctx) => ctx.record("n", () => ctx.count({ pages: 1 })).then(() => 1);
  const spending = line({ all: each({ items: () => [1, 2, 3], run, onError: () => 0, into: "out", concurrency: 1 }) });
  expect((await failure(spending.run({}, { budget: { pages: 0 } }))).code).toBe("budget_exceeded");
  const failing = each({
    items: () => [1],
    run: () => JSON.parse("{"),
    onError: (error) => Promise.reject(error),
    into: "out",
  });
  expect((await failure(line({ failing }).run({}))).message).toMatch(/\(in item 0\)$/);
});

test("a node sees the tightest caps of the runs around it", async () => {
  const inner = line({ a: (_s, ctx) => ({ ...ctx.budget }) });
  const a = async (_s, ctx) => {
    ctx.count({ x: 0, y: 0 });
    return (await inner.run({}, { ctx, budget: { x: Infinity } })).state;
  };
  expect((await line({ a }).run({}, { budget: { x: 2, y: 3 } })).state).toEqual({ x: 2, y: 3 });
});

test("a refused input or update lists its problems by path", async () => {
  const flow = line({ a: () => ({ n: "one" }) }, { state: z.object({ n: z.number(), to: z.array(z.string()) }) });
  expect((await failure(flow.run({ to: [1] }))).issues.map(({ path }) => path)).toEqual([["n"], ["to", 0]]);
  expect((await failure(flow.run({ n: 1, to: [] }))).issues).toMatchObject([{ path: ["n"] }]);
});

test("admit sees every new input before it is stored, and no stored one again", async () => {
  const admit = vi.fn(({ text }) => (text === "bad" ? Promise.reject(new Error("blocked")) : { text: "clean" }));
  const [flow, store] = [line({ a: async (_s, ctx) => void (await confirm(ctx)) }, { admit }), memoryStore()];
  await expect(flow.run({ text: "bad" }, { store })).rejects.toThrow("blocked");
  const queue = runQueue(store);
  const id = await queue.add(flow, { text: "secret" });
  await queue.take(flow, id);
  expect((await flow.resume(id, { store, answer: true })).state).toEqual({ text: "clean" });
  expect([admit.mock.calls.length, (await store.list()).length]).toEqual([2, 1]);
});

test("input and output must name keys of the state", () => {
  const state = z.object({ euros: z.number() });
  expect(() => line({ a: () => {} }, { state, output: ["euro"] })).toThrow(/"output" names "euro".*"euros"/);
});
