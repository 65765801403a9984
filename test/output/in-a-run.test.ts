import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { each, memoryStore, workflow } from "loopwright";
import { generate, modelCache, structured, text } from "loopwright/nodes";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";

const flowOf = (only) =>
  workflow({ name: "one", state: z.looseObject({}), start: "only", nodes: { only }, edges: { only: "end" } });

/** A model that gives `reply(number of the call, request)`, and counts its calls. */
function counting(reply) {
  const model = Object.assign((request) => reply(++model.calls, request), { id: "counting", calls: 0 });
  return model;
}

test("a generate with no ctx belongs to its node: it uses deps.model, counts, and is not paid for twice", async () => {
  const [store, model] = [memoryStore(), counting((n) => `reply ${n}`)];
  const flow = flowOf(async (_, ctx) => {
    const replies = await Promise.all(["a", "b"].map(async (prompt) => (await generate({ prompt })).output));
    await ctx.ask("go", { prompt: "Go on?", schema: z.boolean() });
    return { replies };
  });
  const { id } = await flow.run({}, { store, deps: { model } });
  const { state, usage } = await flow.resume(id, { store, deps: { model }, answer: true });
  expect([state.replies, usage.requests, model.calls]).toEqual([["reply 1", "reply 2"], 2, 2]);
});

test("a generate with no ctx stops at the run's budget", async () => {
  const model = counting(() => "ok");
  const flow = flowOf(async () => {
    for (let i = 0; i < 20; i++) await generate({ model, prompt: `Part ${i}` });
  });
  await expect(flow.run({}, { budget: { requests: 2 } })).rejects.toMatchObject({ code: "budget_exceeded" });
  expect(model.calls).toBeLessThanOrEqual(3);
});

test("structured and text with no into are the body of an each", async () => {
  const items = () => ["Brest 3", "Cork 5"];
  const model = ({ messages }) => messages.at(-1).content.replace(/^\w+ /, "");
  const seen: unknown[] = [];
  const check = (days, item, state) => void seen.push([days, item, state.unit]);
  const days = each({
    items,
    run: structured({ schema: z.int(), prompt: "Days?", source: (item) => item, check }),
    into: "out",
  });
  const words = each({ items, run: text({ prompt: (item, state) => `${item} ${state.unit}` }), into: "out" });
  const outOf = async (node) => (await flowOf(node).run({ unit: "days" }, { deps: { model } })).state.out;
  expect([await outOf(days), await outOf(words)]).toEqual([
    [3, 5],
    ["3 days", "5 days"],
  ]);
  expect(seen).toContainEqual([5, "Cork 5", "days"]);
});

test("a node that needs an into, or can have none, fails before any call", async () => {
  const model = counting(() => "ok");
  await expect(flowOf(text({ model, prompt: "Go" })).run({})).rejects.toThrow(/needs "into"/);
  const run = text({ model, prompt: "Go", into: () => {} });
  await expect(flowOf(each({ items: () => [1], run, into: "out" })).run({})).rejects.toThrow(/takes no "into"/);
  expect(model.calls).toBe(0);
});

test.each([
  ["voters", { votes: 6 }, () => "1", 6],
  ["attempts that send the same request", { maxAttempts: 6 }, (n) => (n < 6 ? "no" : "1"), 6],
])("with a cache, %s are separate samples, and a second run pays for none", async (_, options, reply, calls) => {
  const folder = mkdtempSync(join(tmpdir(), "samples-"));
  const deps = { model: counting(reply), cache: modelCache(join(folder, "cache.db")) };
  onTestFinished(() => {
    deps.cache.close();
    rmSync(folder, { recursive: true });
  });
  const flow = flowOf(structured({ schema: z.int(), prompt: "Pick.", into: "n", ...options }));
  for (const hits of [undefined, calls]) {
    const { state, usage } = await flow.run({}, { deps });
    expect([state.n, deps.model.calls, usage.cacheHits]).toEqual([1, calls, hits]);
  }
});

test("a reply that fits two objects of a union never loses a key to the first", async () => {
  const schema = z.union([z.object({ id: z.number() }), z.object({ id: z.number().nullable(), note: z.string() })]);
  const ask = (reply) => generate({ schema, prompt: "Go", model: () => JSON.stringify(reply) });
  await expect(ask({ id: 1, note: "urgent" })).rejects.toThrow(/would drop "note"/);
  expect((await ask({ id: 1, junk: true })).output).toEqual({ id: 1 });
});
