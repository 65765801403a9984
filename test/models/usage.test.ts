import { rmSync } from "node:fs";
import { each, memoryStore } from "loopwright";
import { agent, fallback, generate, ModelError, model, text } from "loopwright/nodes";
import { scripted } from "loopwright/testing";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { chunk, fails, hello, oneNode, providersFile, serve, stalls, stream, warnings, wired } from "./setup.ts";

const counts = { prompt_tokens: 1000, completion_tokens: 100 };
const counted = (content = "ok", usage = counts) => stream({ ...chunk({ content }, "stop"), usage });
const costOf = async (name, options, usage = counts) =>
  (await wired([counted("ok", usage)], { apiKey: "key", ...options }, name).ask(hello)).usage.costUsd;

describe("costUsd", () => {
  test("comes from the model's prices, else providers.json, else the table", async () => {
    expect(await costOf("openai/gpt-4o-2024-08-06")).toBeCloseTo(0.0035, 9);
    providersFile({
      openai: { prices: { input: 1, output: 1 }, models: { big: { prices: { input: 2, output: 2 } } } },
    });
    expect([await costOf("openai/gpt-4o"), await costOf("openai/big")]).toEqual([0.0011, 0.0022]);
    expect(await costOf("openai/big", { prices: { input: 0, output: 0 } })).toBe(0);
  });

  test("prices cache reads and writes apart", async () => {
    const usage = { ...counts, prompt_tokens_details: { cached_tokens: 500, cache_write_tokens: 400 } };
    const prices = { input: 10, output: 0, cachedInput: 1, cacheWrite: 20 };
    expect(await costOf("vllm/m", { prices }, usage)).toBe(0.0095);
  });

  test.each(["openai/no-such-model", "ollama/gpt-4o", "https://mine.test#gpt-4o"])("is absent for %s", async (name) => {
    expect(await costOf(name)).toBeUndefined();
  });

  test("that leaves out a model's calls comes with a warning", async () => {
    const warned = warnings();
    await costOf("vllm/free", { prices: { input: 0, output: 0 } });
    await costOf("vllm/unlisted");
    await costOf("vllm/unlisted");
    expect(warned().filter((text) => text.includes("vllm/unlisted is unknown"))).toHaveLength(1);
  });

  test("is absent when the server states no tokens", async () => {
    expect(await costOf("openai/gpt-4o", {}, null)).toBeUndefined();
    expect(await costOf("openai/gpt-4o", {}, { prompt_tokens: 0, completion_tokens: 0 })).toBeUndefined();
  });

  test("covers a request that broke off, and each member of a fallback at its own price", async () => {
    const broken = stream({ ...chunk({ content: "x" }), usage: counts });
    const first = wired([broken], { maxRetries: 0, prices: { input: 1, output: 0 } });
    const second = wired([counted()], { prices: { input: 4, output: 0 } }, "vllm/second");
    expect(await fallback([first.ask, second.ask])(hello)).toMatchObject({
      answeredBy: "vllm/second",
      usage: { costUsd: 0.005 },
    });
  });

  test("has its prices checked when the model is made", () => {
    expect(() => model("vllm/m", { prices: { input: "1", output: 1 } })).toThrow('"input" must be a number');
  });
});

describe("what a provider says of the bill", () => {
  test("wins over the table, but not over the user's own prices", async () => {
    const usage = { ...counts, cost: 0.25 };
    expect(await costOf("openrouter/openai/gpt-4o", {}, usage)).toBe(0.25);
    expect(await costOf("https://gateway.test#m", {}, usage)).toBe(0.25);
    expect(await costOf("openrouter/auto", { prices: { input: 1, output: 0 } }, usage)).toBe(0.001);
    const ownKey = { ...usage, is_byok: true, cost_details: { upstream_inference_cost: 5 } };
    expect(await costOf("openrouter/auto", {}, ownKey)).toBe(5.25);
  });

  test.each([
    ["default", 0.0035],
    ["flex", 0.00175],
    ["priority", undefined],
  ])("prices the %s tier at %s, whether the reply or only the request names it", async (service_tier, costUsd) => {
    const stated = stream({ ...chunk({ content: "ok" }, "stop"), usage: counts, service_tier });
    const { usage } = await wired([stated], { apiKey: "key" }, "openai/gpt-4o").ask(hello);
    expect(usage).toEqual({ requests: 1, inputTokens: 1000, outputTokens: 100, totalTokens: 1100, costUsd });
    expect(await costOf("openai/gpt-4o", { settings: { extra: { service_tier } } })).toBe(costUsd);
  });

  test("has a higher price for a cache write that lasts an hour", async () => {
    const written = { ...counts, cache_creation_input_tokens: 1000 };
    const forAnHour = { ...written, cache_creation: { ephemeral_1h_input_tokens: 1000 } };
    const name = "anthropic/claude-sonnet-4-5";
    expect((await costOf(name, {}, forAnHour)) - (await costOf(name, {}, written))).toBeCloseTo(0.00225, 9);
  });

  test("is found under Google's own name for a model", async () => {
    expect(await costOf("gemini/models/gemini-2.5-flash")).toBeCloseTo(0.00055, 9);
  });
});

describe("a costUsd budget", () => {
  const writes = (model) => oneNode(text({ model, prompt: "Write", into: "note" }));
  const budget = { costUsd: 1 };

  test("refuses a model of unknown price before any request, also in a fallback", async () => {
    const { ask, sent } = wired([]);
    const priced = wired([], { prices: { input: 1, output: 1 } });
    for (const each of [ask, fallback([priced.ask, ask])]) {
      await expect(writes(each).run({}, { budget })).rejects.toThrow("the price of model.test/m is unknown");
    }
    expect([...sent, ...priced.sent]).toEqual([]);
  });

  test("stops the run once it is spent", async () => {
    const { ask, sent } = wired([counted(), counted(), counted()], { prices: { input: 600, output: 0 } });
    const endless = oneNode(async (_, ctx) => {
      for (;;) await generate({ model: ask, prompt: "More", ctx });
    });
    await expect(endless.run({}, { budget })).rejects.toMatchObject({ code: "budget_exceeded" });
    expect(sent).toHaveLength(2);
  });
});

describe("usage is counted exactly once", () => {
  test("when the run is aborted in mid-stream", async () => {
    const { ask } = wired([fails(503, {}), stalls({ ...chunk({ content: "Hi" }), usage: counts })]);
    const stop = new AbortController();
    const onEvent = ({ type }) => type === "model.delta" && setTimeout(() => stop.abort());
    await expect(agent({ model: fallback([ask]) }).run("Go", { signal: stop.signal, onEvent })).rejects.toMatchObject({
      run: { usage: { requests: 2, totalTokens: 1100 } },
    });
  });

  test("when one item's failure aborts the others", async () => {
    const usage = { requests: 1, totalTokens: 100 };
    const waits = ({ signal }) =>
      new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
    const failing = () =>
      new Promise((_, reject) => setTimeout(reject, 20, new ModelError("provider_error", "Down", { usage })));
    const run = async (n, _state, ctx) => (await generate({ ctx, model: n ? waits : failing, prompt: "Go" })).output;
    const error = await oneNode(each({ items: () => [0, 1, 2], run, into: "out" }))
      .run({})
      .catch((thrown) => thrown);
    expect(error.run.usage).toEqual(usage);
  });
});

describe("a failed call", () => {
  test("comes back after a pause as the same ModelError", async () => {
    const { model: refusing, requests } = await serve([new ModelError("provider_error", "No", { status: 401 })]);
    const flow = oneNode(async (_, ctx) => {
      const error = await generate({ ctx, model: refusing, prompt: "Go" }).catch((thrown) => thrown);
      await ctx.ask("go", { prompt: "Go on?", schema: z.boolean() });
      return { seen: [error instanceof ModelError, error.code, error.reason, error.status] };
    });
    const store = memoryStore();
    const { id } = await flow.run({}, { store });
    expect((await flow.resume(id, { store, answer: true })).state.seen).toEqual([true, "provider_error", "auth", 401]);
    expect(requests).toHaveLength(1);
  });

  test.each([
    ["ids", (reply, id) => Object.assign((request) => reply(request), { id })],
    ["names", (reply, value) => Object.defineProperty((request) => reply(request), "name", { value })],
  ])("never gets the reply of another model, with %s", async (_, make) => {
    const [a, b] = [make(scripted([new Error("Down"), "from a"]), "a"), make(() => "from b", "b")];
    let attempts = 0;
    const flow = oneNode(
      async (_state, ctx) => {
        const ask = (model) =>
          generate({ ctx, model, prompt: "Who?" }).then(
            ({ output }) => output,
            () => "failed",
          );
        const out = [await ask(a), await ask(b)];
        if (++attempts === 1) throw new Error("Again");
        return { out };
      },
      { policies: { only: { maxAttempts: 2, backoffMs: 0 } } },
    );
    expect((await flow.run({})).state.out).toEqual(["from a", "from b"]);
  });
});

test("a fallback has a reason only if it holds for all its members", async () => {
  const failing = (reason) => scripted([new ModelError("provider_error", "No", { reason })]);
  const reasonOf = (...reasons) => fallback(reasons.map(failing))(hello).catch(({ reason }) => reason);
  expect(
    await Promise.all([reasonOf("context", "context"), reasonOf("auth", "quota"), reasonOf("auth", undefined)]),
  ).toEqual(["context", "auth", undefined]);
});

test("a model that is given by name reads providers.json once", async () => {
  providersFile({ mine: { "base-url": (await serve(() => "ok")).url } });
  await generate({ model: "mine/m", prompt: "Go" });
  rmSync(process.env.LOOPWRIGHT_PROVIDERS);
  expect((await generate({ model: "mine/m", prompt: "Go" })).output).toBe("ok");
});
