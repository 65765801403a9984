import { renameSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { workflow } from "loopwright";
import { fallback, generate, model, modelCache, text } from "loopwright/nodes";
import { afterEach, expect, test, vi } from "vitest";
import { z } from "zod";
import { CHATML, folder, tinyModel } from "./tiny-model.ts";

afterEach(() => vi.unstubAllEnvs());

const local = (says, file, options) => model(`local/${tinyModel(says, file)}`, options);
const ask = (content = "Hi") => ({ messages: [{ role: "user", content }] });

/** The reply, with what a listener has heard of it. */
async function listen(served, request = ask()) {
  const deltas = [];
  const reply = await served({ ...request, onDelta: (delta) => deltas.push(delta) });
  return { ...reply, deltas };
}

const greeter = local(["Hello", " there"]);
const endless = local(["la", " di"], { forever: true }, { contextTokens: 300 });

test("streams a reply, and counts its tokens at no cost", async () => {
  expect(await listen(greeter)).toEqual({
    message: { role: "assistant", content: "Hello there" },
    finish: "stop",
    deltas: [{ text: "Hello" }, { text: " there" }],
    usage: { requests: 1, inputTokens: 21, outputTokens: 3, totalTokens: 24, cachedTokens: 0, costUsd: 0 },
  });
});

test("a character that is split over tokens is streamed whole", async () => {
  const bytes = Buffer.from("😀");
  const { deltas } = await listen(local([bytes.subarray(0, 1), bytes.subarray(1, 3), bytes.subarray(3), "!"]));
  expect(deltas).toEqual([{ text: "😀" }, { text: "!" }]);
});

test("a space before punctuation is kept", async () => {
  expect((await local(["if (x", " !==", " y", " ?"])(ask())).message.content).toBe("if (x !== y ?");
});

test("a reply that only repeats itself is cut off, unless maxTokens leaves it room", async () => {
  const stuck = local(["la", " di"], { forever: true });
  expect(await stuck(ask())).toMatchObject({ finish: "length", usage: { outputTokens: 600 } });
  expect((await stuck({ ...ask(), settings: { maxTokens: 610 } })).usage.outputTokens).toBe(610);
});

test("a prompt's unchanged start is not read again, though another conversation came between", async () => {
  const [first, second] = ["x", "y"].map((letter) => letter.repeat(500));
  await greeter(ask(`${first} one`));
  await greeter(ask(second));
  expect((await greeter(ask(`${first} two`))).usage.cachedTokens).toBe(507);
});

test("more calls than sequences all end, after as many were aborted", async () => {
  const aborted = Array.from({ length: 9 }, () => {
    const controller = new AbortController();
    return endless({ ...ask(), signal: controller.signal, onDelta: () => controller.abort("Enough") }).catch(String);
  });
  expect(await Promise.all(aborted)).toEqual(Array(9).fill("Enough"));
  const replies = await Promise.all(Array.from({ length: 9 }, () => endless({ ...ask(), settings: { maxTokens: 3 } })));
  expect(replies.map(({ message, finish }) => [message.content, finish])).toEqual(Array(9).fill(["la dila", "length"]));
});

test("a prompt that does not fit is an error, and a reply stops where the context ends", async () => {
  await expect(endless(ask("x".repeat(281)))).rejects.toMatchObject({
    reason: "context",
    message: expect.stringContaining(
      "the prompt has 300 tokens, and the context holds 300. Send less, or raise contextTokens",
    ),
  });
  expect(await endless(ask("x".repeat(278)))).toMatchObject({
    finish: "length",
    usage: { outputTokens: 3, totalTokens: 300 },
  });
});

test("a schema holds the model to its answers", async () => {
  const { output, attempts } = await generate({
    model: greeter,
    prompt: "Hi",
    schema: z.strictObject({ a: z.enum(["b"]) }),
  });
  expect([output, attempts.length]).toEqual([{ a: "b" }, 1]);
});

test.each([0, 0.5])(
  "probabilities are among the tokens that the schema allows, at temperature %d",
  async (temperature) => {
    const undecided = local([["true", "false", "maybe", "never"]]);
    const request = { ...ask(), logprobs: true, settings: { temperature } };
    const free = await undecided(request);
    const held = await undecided({ ...request, schema: { type: "boolean" } });
    expect(Math.exp(free.logprobs[0].logprob)).toBeCloseTo(1 / 4);
    expect(Math.exp(held.logprobs[0].logprob)).toBeCloseTo(1 / 2);
    expect(held.logprobs.map(({ token }) => token).join("")).toBe(held.message.content);
  },
);

test("calls at the same moment are separate samples, unless they have a seed", async () => {
  const dice = local([["1", "2", "3", "4", "5", "6"]], {}, { settings: { temperature: 1 } });
  async function faces(settings) {
    const replies = await Promise.all(Array.from({ length: 16 }, () => dice({ ...ask(), settings })));
    return new Set(replies.map(({ message }) => message.content)).size;
  }
  expect(await faces()).toBeGreaterThan(1);
  expect(await faces({ extra: { seed: 7 } })).toBe(1);
});

test("a tool call is held to the tool's schema, and is not streamed as text", async () => {
  const caller = local(["One moment.", "<tool", "_call>", '{"name":"look","arguments":{', '"door":"west"']);
  const parameters = z.toJSONSchema(z.object({ door: z.enum(["north"]) }));
  const { message, finish, deltas } = await listen(caller, {
    ...ask(),
    tools: [{ name: "look", description: "", parameters }],
  });
  expect([finish, deltas]).toEqual(["tool_calls", [{ text: "One moment." }]]);
  expect(message.tool_calls).toMatchObject([{ function: { name: "look", arguments: '{"door":"north"}' } }]);
});

test("a thought is streamed as reasoning, and the schema holds only after it", async () => {
  const template = `${CHATML}{% if enable_thinking %}<think>{{ "\\n" }}{% endif %}`;
  const thinker = local(["Hmm", "</think>", "true"], { template });
  const reply = await listen(thinker, { ...ask(), schema: { type: "boolean" }, settings: { reasoningEffort: "low" } });
  expect(reply).toMatchObject({
    message: { content: "true" },
    deltas: [{ reasoning: "Hmm" }, { text: "true" }],
    usage: { reasoningTokens: 2 },
  });
});

test("a file that is replaced is another model, for the cache too", async () => {
  const path = tinyModel(["old"]);
  const flow = workflow({
    name: "say",
    state: z.object({ said: z.string().default("") }),
    start: "say",
    nodes: { say: text({ prompt: "Hi", into: "said" }) },
    edges: { say: "end" },
  });
  const deps = { model: fallback([`local/${path}`]), cache: modelCache(join(folder, "cache.db")) };
  const run = () =>
    flow.run({}, { deps, budget: { costUsd: 1 } }).then(({ state, usage }) => [state.said, usage.cacheHits]);
  expect([await run(), await run()]).toEqual([
    ["old", undefined],
    ["old", 1],
  ]);
  renameSync(tinyModel(["newer"]), path);
  expect(await run()).toEqual(["newer", undefined]);
  deps.cache.close();
});

test.each([
  ["an image", () => greeter(ask([{ type: "image_url", image_url: { url: "data:," } }])), "reads only text"],
  ["a file with no chat template", () => local(["a"], { template: "" })(ask()), "not a chat model"],
  ["a context that the model does not have", () => local(["a"], {}, { contextTokens: 4096 })(ask()), "at most 2048"],
  ["a server's option", async () => model("local", { apiKey: "a" }), "apiKey"],
  ["an unknown sampling option", () => greeter({ ...ask(), settings: { extra: { top_k: 1 } } }), "top_k"],
])("%s is an error that says so", async (_, call, words) => {
  await expect(call()).rejects.toThrow(words);
});

test.each([
  ["is garbled", (path) => writeFileSync(path, "GGUF and no more")],
  ["ends in its header", (path) => truncateSync(path, 1000)],
  ["ends in its weights", (path) => truncateSync(path, 100_000)],
])("a file that %s is an error that names it, and works once it is whole", async (_, damage) => {
  const path = tinyModel(["Whole"]);
  damage(path);
  await expect(model(`local/${path}`)(ask())).rejects.toThrow(`${path} cannot be loaded`);
  tinyModel(["Mended"], { path });
  expect((await model(`local/${path}`)(ask())).message.content).toBe("Mended");
});

test('a provider that providers.json calls "local" keeps its name', async () => {
  const providers = join(folder, "providers.json");
  writeFileSync(providers, JSON.stringify({ local: { "base-url": "http://models.test/v1" } }));
  vi.stubEnv("LOOPWRIGHT_PROVIDERS", providers);
  const fetch = vi.fn(async () =>
    Response.json({ choices: [{ message: { content: "Served" }, finish_reason: "stop" }] }),
  );
  expect((await model("local/mine", { fetch })(ask())).message.content).toBe("Served");
});
