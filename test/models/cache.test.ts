import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { withInternals } from "@loopwright/engine";
import { depsForSample } from "@loopwright/models";
import { memoryStore, workflow } from "loopwright";
import { agent, generate, model, modelCache, tool } from "loopwright/nodes";
import { scripted } from "loopwright/testing";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { oneNode, serve, tempFolder, warnings } from "./setup.ts";

function openCache(path = join(tempFolder(), "deep", "cache.db")) {
  const cache = modelCache(path);
  onTestFinished(() => cache.close());
  return cache;
}

/** A model that answers "1", "2" and so on. */
function counter(id = "counter") {
  let calls = 0;
  return Object.assign(() => String(++calls), { id });
}

const asking = (...requests) =>
  oneNode(async (_, ctx) => {
    const out = [];
    for (const request of requests) out.push((await generate({ ctx, prompt: "Go", ...request })).output);
    return { out };
  });
const outOf = async (flow, deps) => (await flow.run({}, { deps })).state.out;

test("a second run pays nothing, and its listeners still hear the reply", async () => {
  const server = await serve(["Hello"]);
  const deps = { model: model(server.modelName, { prices: { input: 1, output: 1 } }), cache: openCache() };
  expect((await asking({}).run({}, { deps })).usage.costUsd).toBeGreaterThan(0);
  const events = [];
  const { state, usage } = await asking({}).run(
    {},
    { deps, onEvent: (event) => event.type.startsWith("model.") && events.push(event) },
  );
  expect([state.out, server.requests.length]).toEqual([["Hello"], 1]);
  expect(usage).toMatchObject({ cacheHits: 1, requests: 0, totalTokens: 0, costUsd: 0 });
  expect(events).toMatchObject([{ type: "model.start" }, { text: "Hello" }, { type: "model.end", usage }]);
});

test("identical calls in one run stay distinct samples, wherever they are in the workflow", async () => {
  const deps = { model: counter(), cache: openCache() };
  expect(await outOf(asking({}, {}), deps)).toEqual(["1", "2"]);
  expect(await outOf(asking({ prompt: "New" }, {}, {}, {}), deps)).toEqual(["3", "1", "2", "4"]);
});

test("the count carries on when another process resumes the run", async () => {
  const path = join(tempFolder(), "cache.db");
  const sample = async ({ out = [] }, ctx) => ({ out: [...out, (await generate({ ctx, prompt: "Go" })).output] });
  const wait = async (_, ctx) => void (await ctx.ask("go", { prompt: "Go on?", schema: z.boolean() }));
  const flow = workflow({
    name: "twice",
    state: z.looseObject({}),
    start: "first",
    nodes: { first: sample, wait, second: sample },
    edges: { first: "wait", wait: "second", second: "end" },
  });
  const [store, model] = [memoryStore(), counter()];
  const { id } = await flow.run({}, { store, deps: { model, cache: openCache(path) } });
  expect((await flow.resume(id, { store, answer: true, deps: { model, cache: openCache(path) } })).state.out).toEqual([
    "1",
    "2",
  ]);
});

test("another model, server, setting or schema is another entry", async () => {
  const [one, two] = [await serve(counter()), await serve(() => "9")];
  const cache = openCache();
  const ask = async (model, request = {}) => (await outOf(asking(request), { model, cache }))[0];
  const hot = { settings: { temperature: 1 } };
  expect([
    await ask(model("vllm/a", { baseUrl: one.url })),
    await ask(model("vllm/b", { baseUrl: one.url })),
    await ask(model("vllm/a", { baseUrl: two.url })),
    await ask(model("vllm/a", { baseUrl: one.url, ...hot })),
    await ask(model("vllm/a", { baseUrl: one.url }), { schema: z.number() }),
    await ask(model("vllm/a", { baseUrl: one.url, apiKey: "another" })),
  ]).toEqual(["1", "2", "9", "3", 4, "1"]);
});

test("deployments that differ in their query, a header or an AI SDK address are kept apart", async () => {
  const [{ url }, other] = [await serve(counter()), await serve(() => "other")];
  const cache = openCache();
  const ask = async (model) => (await outOf(asking({}), { model, cache }))[0];
  const routed = (to, more) => model(`${url}#m`, { headers: { "x-deployment": to, ...more } });
  const aiSdk = (baseURL) => createOpenAICompatible({ name: "mine", baseURL })("m");
  expect([
    await ask(`${url}?deployment=a#m`),
    await ask(`${url}?deployment=b#m`),
    await ask(routed("a")),
    await ask(routed("b")),
    await ask(routed("a", { Authorization: "Bearer new" })),
    await ask(aiSdk(url)),
    await ask(aiSdk(other.url)),
    await ask(aiSdk(url)),
  ]).toEqual(["1", "2", "3", "4", "3", "5", "other", "5"]);
});

test("runs that are separate samples each keep their own reply", async () => {
  const deps = { model: counter(), cache: openCache() };
  const outs = [];
  for (const sample of [1, 2, 3, 2, 1]) outs.push(...(await outOf(asking({}), depsForSample(deps, sample))));
  expect(outs).toEqual(["1", "2", "3", "2", "1"]);
});

test("a run that redoes another pays only for the requests that changed, and takes each sample once", async () => {
  const [store, deps] = [memoryStore(), { model: counter() }];
  await asking({}, {}, { prompt: "Old" }).run({}, { id: "first", store, deps });
  const redo = (flow, more) => flow.run({}, withInternals({ store, deps, ...more }, { reuse: ["first"] }));
  const { state, usage } = await redo(asking({ prompt: "New" }, {}, {}, {}));
  expect([state.out, usage]).toEqual([["4", "1", "2", "5"], { requests: 2, cacheHits: 2 }]);
  expect((await redo(asking({}), { deps: { model: counter("another") } })).usage).toEqual({ requests: 1 });
});

test("a generate that fails leaves nothing, not even the replies that it found there", async () => {
  const deps = { model: counter(), cache: openCache() };
  const failing = asking({ check: () => "No", maxAttempts: 2 });
  await expect(outOf(failing, deps)).rejects.toThrow("no usable reply");
  expect(await outOf(asking({}), deps)).toEqual(["3"]);
  await expect(outOf(failing, deps)).rejects.toThrow("no usable reply");
  expect(await outOf(asking({}), deps)).toEqual(["5"]);
});

test("a reply that came after a failure or a cut is the one that the next run gets", async () => {
  const cut = { message: { role: "assistant", content: "Ha" }, finish: "length" };
  const deps = { model: scripted([new Error("Down"), cut, "Whole"]), cache: openCache() };
  const persistent = oneNode(async (_, ctx) => {
    const ask = () => generate({ ctx, prompt: "Go" });
    return { out: [(await ask().catch(ask).catch(ask)).output] };
  });
  await outOf(persistent, deps);
  expect(await outOf(asking({}), deps)).toEqual(["Whole"]);
});

test("an agent's replies are cached, and its tools still run", async () => {
  let runs = 0;
  const find = tool({ name: "find", description: "Finds", input: z.object({}), run: () => void runs++ });
  const helper = agent({ model: scripted([{ tool: "find" }, "Done."]), tools: [find] });
  const deps = { cache: openCache() };
  await helper.run("Go", { deps });
  expect([await helper.run("Go", { deps }), runs]).toMatchObject([{ output: "Done.", usage: { cacheHits: 2 } }, 2]);
});

test("a function with no id is not cached, and a user's own deps.cache is left alone", async () => {
  const printed = warnings();
  const cache = openCache();
  await outOf(asking({}), { model: () => "a", cache });
  expect(await outOf(asking({}), { model: () => "b", cache })).toEqual(["b"]);
  expect(printed()).toEqual([expect.stringContaining("not cached")]);
  expect(await outOf(asking({}), { model: counter(), cache: new Map() })).toEqual(["1"]);
});

test("a file that is no cache is named before any call", async () => {
  const path = join(tempFolder(), "notes.txt");
  writeFileSync(path, "These are my notes, and they are not a database.");
  const model = scripted([]);
  await expect(outOf(asking({}), { model, cache: openCache(path) })).rejects.toThrow(
    `Cannot use the model cache at ${path}`,
  );
  expect(model.requests).toEqual([]);
});

test("processes that start together share one file", async () => {
  const path = join(tempFolder(), "cache.db");
  const program = `
    import { agent, modelCache } from "loopwright/nodes";
    const model = Object.assign(({ messages }) => messages.at(-1).content + "\\0\\ud83d", { id: "echo" });
    const deps = { cache: modelCache(process.argv[1]) };
    for (let n = 0; n < 20; n++) await agent({ model }).run(process.argv[2] + n, { deps });`;
  const outcomes = await Promise.all(
    ["a", "b", "a"].map((name) =>
      promisify(execFile)(process.execPath, ["--input-type=module", "-e", program, path, name]),
    ),
  );
  expect(outcomes.map(({ stderr }) => stderr)).toEqual(["", "", ""]);

  const helper = agent({ model: Object.assign(() => "not cached", { id: "echo" }) });
  const deps = { cache: openCache(path) };
  for (const prompt of ["a0", "a19", "b0", "b19"])
    expect((await helper.run(prompt, { deps })).output).toBe(`${prompt}\0\ud83d`);
});
