import { join } from "node:path";
import { createGoogleGenerativeAI } from "@ai-sdk/google";
import { memoryStore, workflow } from "loopwright";
import { embed, embeddingModel, model, modelCache } from "loopwright/nodes";
import { exportRun, replay } from "loopwright/testing";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { fails, oneNode, tempFolder } from "./setup.ts";

/** A vector from which the text's length can be read back. */
const vectorOf = (text) => [text.length, 1, 0];
const lengthsOf = ({ vectors }) => vectors.map(([a, b]) => Math.round(a / b));
const numbered = (count) => Array.from({ length: count }, (_, i) => `text ${i}`);

const dataOf = (input, vector = vectorOf) => input.map((text, index) => ({ index, embedding: vector(text) }));
const answers = ({ input }) => ({ data: dataOf(input), usage: { prompt_tokens: 1000 * input.length } });

/** An embedding model whose fetch is `answer`. Nothing leaves the process. */
function wired(name, answer = answers, options = {}) {
  const sent = [];
  async function fetch(url, init) {
    if (!init.body) return options.isOllama ? Response.json({ models: [] }) : fails(404, {});
    const body = JSON.parse(init.body);
    const given = await answer(body, sent.push({ url: String(url), ...body }));
    return given instanceof Response ? given : Response.json(given);
  }
  const { isOllama: _, ...rest } = options;
  return { sent, model: embeddingModel(name, { apiKey: "sk-very-secret", retryDelayMs: 0, fetch, ...rest }) };
}

const OPENAI = "openai/text-embedding-3-small";
const GEMINI = "gemini/gemini-embedding-001";

describe("servers", () => {
  test("OpenAI's base64 vectors come back in the texts' order, of length 1, with their cost", async () => {
    const base64 = (text) => Buffer.from(Float32Array.from(vectorOf(text)).buffer).toString("base64");
    const answer = (body) => ({ ...answers(body), data: dataOf(body.input, base64).reverse() });
    const { model, sent } = wired(OPENAI, answer, { dimensions: 3 });
    const result = await embed({ model, texts: ["a", "bbb", "a", "cc"] });
    expect(lengthsOf(result)).toEqual([1, 3, 1, 2]);
    for (const vector of result.vectors) expect(Math.hypot(...vector)).toBeCloseTo(1, 6);
    expect(result.usage).toEqual({
      requests: 1,
      inputTokens: 3000,
      totalTokens: 3000,
      costUsd: expect.closeTo(6e-5, 9),
    });
    expect(sent).toEqual([
      {
        url: "https://api.openai.com/v1/embeddings",
        model: "text-embedding-3-small",
        input: ["a", "bbb", "cc"],
        dimensions: 3,
        encoding_format: "base64",
      },
    ]);
  });

  test.each([
    [OPENAI, numbered(2050), [2048, 2]],
    [OPENAI, numbered(12).map((text) => text.padEnd(30_000, ".")), [10, 2]],
    [GEMINI, numbered(150), [100, 50]],
    ["http://embed.test#m", numbered(40), [32, 8]],
  ])("%s gets batches within its limits (%#)", async (name, texts, sizes) => {
    const { model, sent } = wired(name);
    const result = await embed({ model, texts });
    expect(sent.map(({ input }) => input.length)).toEqual(sizes);
    expect(lengthsOf(result)).toEqual(texts.map(({ length }) => length));
    expect(result.usage).toMatchObject({ requests: 2, inputTokens: 1000 * texts.length });
  });

  test.each([
    ["only the first has none", (data) => data.map((item) => ({ ...item, index: item.index || undefined })).reverse()],
    ["none has one", (data) => data.map(({ embedding }) => ({ embedding }))],
  ])("the order is kept without an index, when %s", async (_, change) => {
    const { model } = wired(GEMINI, ({ input }) => ({ data: change(dataOf(input)) }));
    expect(lengthsOf(await embed({ model, texts: ["a", "bb", "ccc"] }))).toEqual([1, 2, 3]);
  });

  test.each([
    ["no vectors", () => undefined],
    ["1 vectors for 2 texts", ([first]) => [first]],
    ["missing", ([first]) => [first, first]],
    ["all zeros", ([first]) => [first, { index: 1, embedding: [0, 0, 0] }]],
    ["not numbers", ([first]) => [first, { index: 1, embedding: [1, null, 0] }]],
    ["2 dimensions, not 3", ([first]) => [first, { index: 1, embedding: [1, 1] }]],
  ])("a wrong answer is an error: %s", async (message, change) => {
    const { model } = wired(OPENAI, ({ input }) => ({ data: change(dataOf(input)) }));
    await expect(embed({ model, texts: ["a", "b"] })).rejects.toThrow(message);
  });

  test("a server that ignores `dimensions` is found out", async () => {
    const { model } = wired("llamacpp/m", answers, { dimensions: 2 });
    await expect(embed({ model, texts: ["a"] })).rejects.toThrow("3 dimensions, not 2");
  });

  test("only the batch that failed is sent again, and an error has all the usage and no key", async () => {
    const failures = { 2: fails(429, {}), 4: fails(401, { error: { message: "Wrong: sk-very-secret" } }) };
    const { model, sent } = wired(GEMINI, (body, turn) => failures[turn] ?? answers(body));
    const error = await embed({ model, texts: numbered(201) }).catch((thrown) => thrown);
    expect(sent.map(({ input }) => input[0])).toEqual(["text 0", "text 100", "text 100", "text 200"]);
    expect(error).toMatchObject({ reason: "auth", usage: { requests: 4, inputTokens: 200_000 } });
    expect(error.message).toContain("Wrong: [redacted key]");
  });

  test("calls share the model's limit", async () => {
    let [now, most] = [0, 0];
    async function answer(body) {
      most = Math.max(most, ++now);
      await new Promise((resolve) => setTimeout(resolve, 5));
      now--;
      return answers(body);
    }
    const { model } = wired("openai/limited", answer, { limit: { concurrent: 2 } });
    await Promise.all(numbered(6).map((text) => embed({ model, texts: [text] })));
    expect(most).toBe(2);
  });

  test("an abort ends the call with its reason", async () => {
    const stop = new AbortController();
    const { model } = wired(OPENAI, () => new Promise(() => setTimeout(() => stop.abort(new Error("enough")))));
    await expect(embed({ model, texts: ["a"], signal: stop.signal })).rejects.toThrow("enough");
  });

  test("llama.cpp without --embeddings gets that advice", async () => {
    const { model, sent } = wired("llamacpp/m", () => fails(501, { error: { message: "Not supported" } }));
    await expect(embed({ model, texts: ["a"] })).rejects.toThrow("Start llama-server with --embeddings");
    expect(sent).toHaveLength(1);
  });
});

describe("a text that is too long", () => {
  const tooLong = { name: "ModelError", reason: "context", message: expect.stringContaining("Split the text") };

  test.each([
    [OPENAI, 400, "Invalid 'input[0]': maximum input length is 8192 tokens."],
    ["llamacpp/m", 500, "input (600 tokens) is too large to process. increase the physical batch size"],
    ["ollama/m", 400, "the input length exceeds the context length"],
  ])("is not sent again to %s", async (name, status, message) => {
    const { model, sent } = wired(name, () => fails(status, { error: { message } }));
    await expect(embed({ model, texts: ["a"] })).rejects.toMatchObject(tooLong);
    expect(sent).toHaveLength(1);
  });

  test.each(["ollama/m", "http://ollama.test#m"])("%s is asked not to cut it, through its own API", async (name) => {
    const answer = ({ input }) => ({ embeddings: input.map(vectorOf), prompt_eval_count: 7 });
    const { model, sent } = wired(name, answer, { isOllama: true });
    const result = await embed({ model, texts: ["a", "bb"] });
    expect([lengthsOf(result), result.usage.inputTokens]).toEqual([[1, 2], 7]);
    expect(sent).toMatchObject([{ url: expect.stringMatching(/(11434|test)\/api\/embed$/), truncate: false }]);
  });

  test.each([GEMINI, "openrouter/a/b"])("is noticed when %s cuts it in silence", async (name) => {
    const { model } = wired(name, ({ input }) => ({ data: dataOf(input, (text) => vectorOf(text.slice(0, 5000))) }));
    const [fits, long] = [1000, 1100].map((words) => "word ".repeat(words));
    expect(lengthsOf(await embed({ model, texts: ["a", fits] }))).toEqual([1, 5000]);
    const error = await embed({ model, texts: [fits, "a", long] }).catch((thrown) => thrown);
    expect(error).toMatchObject(tooLong);
    expect(error.message).toContain("texts[2]");
  });
});

describe("AI SDK models", () => {
  test("a real provider's model is batched, retried and given its dimensions", async () => {
    const sent = [];
    async function fetch(_url, init) {
      const { requests } = JSON.parse(init.body);
      if (sent.push(requests) === 1)
        return fails(503, { error: { code: 503, message: "Busy", status: "UNAVAILABLE" } });
      return Response.json({
        embeddings: requests.map(({ content }) => ({ values: vectorOf(content.parts[0].text) })),
      });
    }
    const google = createGoogleGenerativeAI({ apiKey: "key", fetch }).embedding("gemini-embedding-001");
    const texts = numbered(102);
    const result = await embed({ model: embeddingModel(google, { dimensions: 3, retryDelayMs: 0 }), texts });
    expect(lengthsOf(result)).toEqual(texts.map(({ length }) => length));
    expect(sent.map(({ length }) => length)).toEqual([100, 100, 2]);
    expect(sent[0][0].outputDimensionality).toBe(3);
  });

  test("one that is given as it is has usage and cost", async () => {
    const doEmbed = async ({ values }) => ({ embeddings: values.map(vectorOf), usage: { tokens: 1e6 } });
    const own = {
      specificationVersion: "v2",
      provider: "openai.embedding",
      modelId: "text-embedding-3-small",
      doEmbed,
    };
    const { usage } = await embed({ model: own, texts: ["a"] });
    expect(usage).toMatchObject({ inputTokens: 1e6, costUsd: expect.closeTo(0.02) });
  });
});

describe("in a run", () => {
  const embedding = (model, texts) => oneNode(async (_, ctx) => ({ out: await embed({ model, texts, ctx }) }));

  test("it is counted, told as events, not repeated on a resume, and replayed", async () => {
    const { model, sent } = wired(OPENAI);
    const flowOf = (texts) =>
      workflow({
        name: "embedding",
        state: z.object({ vectors: z.any().optional() }),
        nodes: {
          async work(_, ctx) {
            const { vectors } = await embed({ model, texts, ctx });
            await ctx.ask("go", { prompt: "Go on?", schema: z.boolean() });
            return { vectors };
          },
        },
        start: "work",
        edges: { work: "end" },
      });
    const [flow, store, events] = [flowOf(["a", "bb"]), memoryStore(), []];
    await flow.run({}, { id: "r", store, onEvent: (event) => event.type.startsWith("model.") && events.push(event) });
    const { state, usage } = await flow.resume("r", { store, answer: true });
    expect([lengthsOf(state), sent.length]).toEqual([[1, 2], 1]);
    expect(usage).toMatchObject({ requests: 1, inputTokens: 2000 });
    expect(events).toMatchObject([{ purpose: "embedding", model: OPENAI }, { usage: { inputTokens: 2000 } }]);

    const recording = JSON.parse(JSON.stringify(await exportRun(store, "r")));
    expect((await replay(flow, recording)).state).toEqual(state);
    await expect(replay(flowOf(["a", "changed"]), recording)).rejects.toThrow(/- +bb\n\+ +changed/);
    expect(sent).toHaveLength(1);
  });

  test("a stored vector takes under six bytes a dimension", async () => {
    const wide = (texts) => texts.map((text) => Array.from({ length: 1000 }, (_, i) => Math.sin(i * text.length)));
    const store = memoryStore();
    const flow = oneNode(async (_, ctx) => void (await embed({ model: wide, texts: numbered(20), ctx })));
    await flow.run({}, { id: "r", store });
    const { length } = JSON.stringify((await store.load("r")).records);
    expect(length / 20_000).toSatisfy((bytes) => bytes > 4 && bytes < 6);
  });

  test("the cache keeps each text, apart for each model and length", async () => {
    const deps = { cache: modelCache(join(tempFolder(), "cache.db")) };
    onTestFinished(() => deps.cache.close());
    const run = async (model, texts) => (await embedding(model, texts).run({}, { deps })).state.out;
    const { model, sent } = wired(OPENAI);
    const first = await run(model, ["a", "bb"]);
    expect(lengthsOf(await run(model, ["bb", "ccc", "a"]))).toEqual([2, 3, 1]);
    expect(await run(model, ["a", "bb"])).toEqual({ ...first, usage: { requests: 0, costUsd: 0, cacheHits: 1 } });
    expect(sent.map(({ input }) => input)).toEqual([["a", "bb"], ["ccc"]]);
    for (const other of [wired(GEMINI), wired(OPENAI, answers, { dimensions: 3 })]) {
      await run(other.model, ["a"]);
      expect(other.sent).toHaveLength(1);
    }
  });

  test("a cost budget refuses a model with no price", async () => {
    const { model, sent } = wired("llamacpp/m");
    await expect(embedding(model, ["a"]).run({}, { budget: { costUsd: 1 } })).rejects.toThrow("price of llamacpp/m");
    expect(sent).toEqual([]);
  });
});

describe("options", () => {
  test("LOOPWRIGHT_EMBEDDING_MODEL is the default, and no texts need no request", async () => {
    vi.stubEnv("LOOPWRIGHT_EMBEDDING_MODEL", OPENAI);
    expect(await embed({ texts: [] })).toEqual({ vectors: [], usage: {} });
    await expect(embed({ texts: ["a"] })).rejects.toThrow("There is no key for openai");
  });

  test.each([
    [{ texts: "a" }, '"texts" must be a list of strings'],
    [{ texts: ["a", " \n"] }, '"texts[1]" must be a string with some text'],
    [{ texts: ["a", 5] }, "texts[1]"],
    [{ text: ["a"] }, '"texts"'],
    [{ texts: ["a"], model: "anthropic/claude" }, "anthropic has no embedding models"],
    [{ texts: ["a"], model: "deepseek/deepseek-chat" }, "deepseek has no embedding models"],
    [{ texts: ["a"], model: model(OPENAI) }, "embeddingModel(), not model()"],
    [{ texts: ["a"], model: createGoogleGenerativeAI({ apiKey: "key" })("gemini") }, "is not an embedding model"],
  ])("%o is refused", async (options, message) => {
    await expect(embed(options)).rejects.toThrow(message);
  });

  test.each([
    [OPENAI, { dimension: 3 }, '"dimensions"'],
    [OPENAI, { dimensions: 0 }, "a whole number from 1"],
    ["local", { apiKey: "key" }, "apiKey"],
  ])("embeddingModel(%j, %j) is refused", (name, options, message) => {
    expect(() => embeddingModel(name, options)).toThrow(message);
  });
});
