// A run's budget holds however its model calls are made.
import fc from "fast-check";
import { memoryStore } from "loopwright";
import { fallback, generate, model } from "loopwright/nodes";
import { scripted } from "loopwright/testing";
import { expect, test } from "vitest";
import { chunk, fails, hello, oneNode, stream, wired } from "./setup.ts";

const tenTokens = (more) =>
  stream({ ...chunk({ content: "ok" }, "stop"), usage: { prompt_tokens: 5, completion_tokens: 5, ...more } });
const atOnce = (count, call) =>
  oneNode(async (_, ctx) => void (await Promise.all(Array.from({ length: count }, (_, n) => call(`Part ${n}`, ctx)))));
const stopped = { code: "budget_exceeded" };
let servers = 0;
const ownName = () => `http://budget${++servers}.test#m`;

test("queued and retried calls pass a budget by no more than those under way", async () => {
  const job = fc.record({
    concurrent: fc.integer({ min: 1, max: 3 }),
    cap: fc.integer({ min: 0, max: 80 }),
    failures: fc.array(fc.boolean(), { maxLength: 6 }),
    withCtx: fc.boolean(),
  });
  const property = fc.asyncProperty(job, async ({ concurrent, cap, failures, withCtx }) => {
    let [sent, paid] = [0, 0];
    async function fetch() {
      if (failures[sent++]) return fails(503, {});
      paid++;
      return tenTokens();
    }
    const queued = model(ownName(), { fetch, limit: { concurrent }, retryDelayMs: 0, maxRetries: 6 });
    const flow = atOnce(20, (prompt, ctx) => generate({ model: queued, prompt, ...(withCtx && { ctx }) }));
    await expect(flow.run({}, { budget: { totalTokens: cap } })).rejects.toMatchObject(stopped);
    expect(paid).toBeLessThanOrEqual(Math.floor(cap / 10) + concurrent);
  });
  await fc.assert(property, { seed: 1, numRuns: 15 });
});

test("the reply that passes the budget is kept for the resume", async () => {
  const { ask, sent } = wired(
    Array.from({ length: 5 }, () => tenTokens()),
    { limit: { concurrent: 1 } },
    ownName(),
  );
  const [flow, store] = [atOnce(5, (prompt, ctx) => generate({ model: ask, prompt, ctx })), memoryStore()];
  await expect(flow.run({}, { id: "r", store, budget: { totalTokens: 15 } })).rejects.toMatchObject(stopped);
  expect(sent).toHaveLength(2);
  await flow.resume("r", { store, budget: { totalTokens: 100 } });
  expect(sent).toHaveLength(5);
});

test.each([{ totalTokens: 100 }, { costUsd: 0.01 }])("%j holds when the server states no usage", async (budget) => {
  const { ask, sent } = wired([], { limit: { concurrent: 1 }, prices: { input: 100, output: 100 } }, ownName());
  const flow = atOnce(5, (prompt, ctx) => generate({ model: ask, prompt: prompt.repeat(200), ctx }));
  const error = await flow.run({}, { budget }).catch((thrown) => thrown);
  expect([error.code, sent.length]).toEqual(["budget_exceeded", 1]);
  expect(error.run.usage.estimatedTokens).toBe(error.run.usage.totalTokens);
  expect((await flow.run({})).usage).toEqual({ requests: 5 });
});

test("a request that broke off before it stated its usage counts too, and one that was refused does not", async () => {
  const { ask, sent } = wired([fails(503, {}), stream(chunk({ content: "x" }))]);
  const flow = atOnce(1, (prompt, ctx) => generate({ model: ask, prompt: prompt.repeat(200), ctx }));
  await expect(flow.run({}, { budget: { totalTokens: 100 } })).rejects.toMatchObject(stopped);
  expect(sent).toHaveLength(2);
});

test("a token budget holds for a function that states no usage", async () => {
  const endless = oneNode(async (_, ctx) => {
    for (let n = 0; n < 50; n++) await generate({ model: () => "word ".repeat(100), prompt: "More", ctx });
  });
  const error = await endless.run({}, { budget: { totalTokens: 100 } }).catch((thrown) => thrown);
  expect(error).toMatchObject({ ...stopped, run: { usage: { requests: 1 } } });
});

test("a cost cap fails on a reply of unknown cost, and takes a stated or a scripted one", async () => {
  const run = (model, settings) =>
    atOnce(1, (prompt, ctx) => generate({ model, prompt, settings, ctx })).run({}, { budget: { costUsd: 1 } });
  await expect(run(() => "ok")).rejects.toThrow("the price of this call to custom is unknown");
  const priority = run(wired([tenTokens()], { apiKey: "k" }, "openai/gpt-4o").ask, {
    extra: { service_tier: "priority" },
  });
  await expect(priority).rejects.toMatchObject({ run: { usage: { requests: 1, totalTokens: 10 } } });
  const stating = wired([tenTokens({ cost: 0.5 })], { apiKey: "k" }, "openrouter/no-such/model:nitro");
  expect((await run(stating.ask)).usage.costUsd).toBe(0.5);
  expect((await run(scripted(["ok"]))).usage.costUsd).toBe(0);
});

test.each([
  ["generate with no ctx", (ask) => generate({ model: ask, prompt: "Hi" })],
  ["a model that is called as a function", (ask) => ask(hello)],
  ["a fallback that is called as a function", (ask) => fallback([ask])(hello)],
  ["a function around a model", (ask) => generate({ model: ({ messages }) => ask({ messages }), prompt: "Hi" })],
])("%s in a node is counted once, and not repeated by a resume", async (_, call) => {
  const { ask, sent } = wired([tenTokens()]);
  let isBroken = true;
  const flow = oneNode(async () => {
    await call(ask);
    if (isBroken) throw new Error("Later");
  });
  const store = memoryStore();
  await expect(flow.run({}, { id: "r", store })).rejects.toThrow("Later");
  isBroken = false;
  expect((await flow.resume("r", { store })).usage).toMatchObject({ requests: 1, totalTokens: 10 });
  expect(sent).toHaveLength(1);
});
