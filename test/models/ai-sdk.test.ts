// The provider suite, through the AI SDK's real providers.
import { createAnthropic } from "@ai-sdk/anthropic";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { agent, fallback, generate, model, tool } from "loopwright/nodes";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { anthropicModel, googleModel } from "./ai-sdk-servers.ts";
import { fails, hello, lookup, serve, stalls, warnings } from "./setup.ts";

const twoCalls = [
  { name: "lookup", args: { word: "tide pool" } },
  { name: "lookup", args: { word: "kelp" } },
];
const finder = tool({
  name: "lookup",
  description: "Finds a word",
  input: z.object({ word: z.string() }),
  run: ({ word }) => word,
});
const refusal = (status, message, more = {}, headers = {}) =>
  fails(status, { type: "error", error: { type: "error", code: status, status: "ERROR", message, ...more } }, headers);
const pdf = { type: "file", file: { filename: "a.pdf", file_data: "data:application/pdf;base64,JVBERi0=" } };
const png = { type: "image_url", image_url: { url: "data:image/png;base64,iVBORw0K" } };

describe.each([
  ["anthropic/claude-sonnet-4-5", anthropicModel],
  ["google/gemini-2.5-flash", googleModel],
])("%s", (id, create) => {
  function connect(answers, options = {}) {
    const { sent, languageModel } = create(answers);
    return { sent, languageModel, ask: model(languageModel, { retryDelayMs: 0, ...options }) };
  }

  test("streams reasoning and text, and reports usage and cost", async () => {
    const { ask } = connect([{ thought: "Greet them.", text: "Hello, 世界 🌊" }]);
    const deltas = [];
    const reply = await ask({ ...hello, onDelta: (delta) => deltas.push(delta) });
    expect(ask.id).toBe(id);
    expect(reply).toMatchObject({
      message: { content: "Hello, 世界 🌊" },
      finish: "stop",
      usage: { requests: 1, inputTokens: 20, outputTokens: 7, totalTokens: 27, cachedTokens: 16 },
    });
    expect(reply.usage.costUsd).toBeGreaterThan(0);
    expect(deltas).toEqual([{ reasoning: "Gre" }, { reasoning: "et them." }, { text: "Hel" }, { text: "lo, 世界 🌊" }]);
  });

  test("sends settings only when they are set", async () => {
    const { ask, sent } = connect([{ text: "a" }, { text: "b" }, { text: "c" }]);
    for (const settings of [{}, { temperature: 0, maxTokens: 50, extra: { topK: 3 } }, { reasoningEffort: "low" }])
      await ask({ ...hello, settings });
    const [plain, set, thinking] = sent.map((body) => JSON.stringify(body));
    expect(plain).not.toMatch(/temperature|thinking|top_?k/i);
    for (const pattern of [/"temperature":0/, /tokens":50/i, /top_?k":3/i]) expect(set).toMatch(pattern);
    expect(thinking).toContain("thinking");
  });

  test("runs an agent's two calls, and sends its signature back, with a schema as well", async () => {
    const { languageModel, sent } = connect([{ thought: "Look both up.", calls: twoCalls }, { text: '{"done":true}' }]);
    const result = await agent({ model: languageModel, tools: [finder], schema: z.object({ done: z.boolean() }) }).run(
      "Go",
    );
    expect(result).toMatchObject({ output: { done: true }, toolCalls: [{ result: "tide pool" }, { result: "kelp" }] });
    expect(sent).toHaveLength(2);
    expect(JSON.stringify(sent[1])).toContain("SIGNED");
  });

  test("takes a history that others wrote, and keeps its own fields from them", async () => {
    const server = await serve([{ tool: "no.such tool", args: '{"word": "cu', id: "functions.x:0" }, "fine"], {
      provider: "deepseek",
    });
    const answered = (message) => [
      message,
      ...message.tool_calls.map(({ id }) => ({ role: "tool", tool_call_id: id, content: "found" })),
    ];
    const messages = [
      ...hello.messages,
      { role: "assistant", content: null },
      ...answered((await server.model(hello)).message),
    ];
    const { ask, sent } = connect([{ thought: "Again.", calls: twoCalls }]);
    const { message } = await ask({ messages, tools: [lookup] });
    expect(sent).toHaveLength(1);
    await server.model({ messages: [...messages, ...answered(message)], tools: [lookup] });
    expect(JSON.stringify(server.requests[1].body)).not.toContain("SIGNED");
  });

  test("has a schema enforced, and the answer mapped back", async () => {
    const { languageModel, sent } = connect([{ text: '{"result":[{"name":"Ann","phone":null}]}' }]);
    const schema = z.array(z.object({ name: z.string(), phone: z.string().optional() }));
    expect((await generate({ model: languageModel, schema, prompt: "Go" })).output).toEqual([{ name: "Ann" }]);
    expect(JSON.stringify(sent[0].output_config ?? sent[0].generationConfig)).toContain('"phone"');
  });

  test("heals across a rate limit, a broken stream and a dropped connection", async () => {
    const dropped = () => Promise.reject(new TypeError("fetch failed", { cause: new Error("ECONNRESET") }));
    const limited = refusal(429, "Slow down", {}, { "retry-after": "0" });
    const { ask } = connect([
      { text: '{"n":"many"}' },
      limited,
      { text: '{"n":1}', broken: true },
      dropped,
      { text: '{"n":3}' },
    ]);
    const { output, attempts, usage } = await generate({
      model: ask,
      schema: z.object({ n: z.number() }),
      prompt: "Count",
    });
    expect([output, attempts.length, usage.requests]).toEqual([{ n: 3 }, 2, 5]);
  });

  test.each([
    [{ code: "truncated" }, () => ({ text: "Once", finish: "length" })],
    [{ code: "refused" }, () => ({ finish: "filtered" })],
    [{ reason: "auth", status: 401 }, () => refusal(401, "invalid x-api-key")],
    [{ reason: "quota" }, () => refusal(400, "Your credit balance is too low")],
    [{ reason: "context" }, () => refusal(400, "prompt is too long: 250000 tokens")],
    [{ message: `${id} failed: HTTP 404: No such model.` }, () => refusal(404, "No such model")],
  ])("fails with %j and no second request", async (error, answer) => {
    const { ask, sent } = connect([answer()]);
    await expect(generate({ model: ask, prompt: "Go" })).rejects.toMatchObject(error);
    expect(sent).toHaveLength(1);
  });

  test("stops at an abort, and when the server stalls", async () => {
    const stop = new AbortController();
    let signal = null;
    const hanging = (init) => {
      signal = init.signal;
      setTimeout(() => stop.abort("Stop"));
      return stalls();
    };
    await expect(connect([hanging]).ask({ ...hello, signal: stop.signal })).rejects.toBe("Stop");
    expect(signal.aborted).toBe(true);
    await expect(connect([stalls()], { idleTimeoutMs: 20, maxRetries: 0 }).ask(hello)).rejects.toThrow(
      "nothing came for 20 ms",
    );
  });

  test("carries an image and a PDF", async () => {
    const { ask, sent } = connect([{ text: "A dot." }]);
    await ask({ messages: [{ role: "user", content: [png, pdf] }] });
    expect(JSON.stringify(sent[0])).toMatch(/"image\/png","data":"iVBORw0K".*"application\/pdf","data":"JVBERi0="/);
  });
});

test("Anthropic gets its thinking back first, with its own call ids", async () => {
  const { languageModel, sent } = anthropicModel([
    { thought: "Look.", text: "One moment.", calls: twoCalls },
    { text: "Done." },
  ]);
  await agent({ model: languageModel, tools: [finder] }).run("Go");
  expect(sent[1].messages[1].content).toMatchObject([
    { thinking: "Look.", signature: "SIGNED" },
    { text: "One moment." },
    { id: "toolu_0" },
    { id: "toolu_1" },
  ]);
});

test("Anthropic caches a prompt with tools, unless the user decides", async () => {
  const { languageModel, sent } = anthropicModel(Array(4).fill({ text: "ok" }));
  const choosing = (cacheControl) => ({
    tools: [lookup],
    settings: { extra: { providerOptions: { anthropic: { cacheControl } } } },
  });
  for (const request of [{}, { tools: [lookup] }, choosing(false), choosing({ type: "ephemeral", ttl: "1h" })])
    await model(languageModel)({ ...hello, ...request });
  expect(sent.map((body) => JSON.stringify(body).match(/(?<="cache_control":){.*?}/g))).toEqual([
    null,
    ['{"type":"ephemeral"}'],
    null,
    ['{"type":"ephemeral","ttl":"1h"}'],
  ]);
});

test("a missing key is an auth error, from which a fallback moves on", async () => {
  const keyless = createAnthropic({ fetch: expect.unreachable })("claude-sonnet-4-5");
  await expect(model(keyless)(hello)).rejects.toMatchObject({
    reason: "auth",
    message: expect.stringContaining("ANTHROPIC_API_KEY"),
  });
  expect((await fallback([keyless, googleModel([{ text: "Hi" }]).languageModel])(hello)).answeredBy).toBe(
    "google/gemini-2.5-flash",
  );
});

test("an OpenAI-compatible AI SDK model runs an agent", async () => {
  const server = await serve([{ tool: "lookup", args: { word: "kelp" } }, "Done."]);
  const deps = { model: createOpenAICompatible({ name: "mine", baseURL: server.url })("m") };
  expect(await agent({ tools: [finder] }).run("Go", { deps })).toMatchObject({
    output: "Done.",
    toolCalls: [{ result: "kelp" }],
  });
});

describe("a model of an older specification", () => {
  function older(specificationVersion, ending, warnings = []) {
    const calls = [];
    const parts = [
      { type: "stream-start", warnings },
      { type: "text-delta", id: "0", delta: "Hi" },
      { type: "finish", ...ending },
    ];
    const doStream = async (options) => calls.push(options) && { stream: ReadableStream.from(parts) };
    return { calls, specificationVersion, provider: "old.chat", modelId: "m", doStream };
  }

  test.each([
    ["v2", { finishReason: "stop", usage: { inputTokens: 5, outputTokens: 2, reasoningTokens: 1 } }],
    [
      "v3",
      {
        finishReason: { unified: "stop" },
        usage: { inputTokens: { total: 5 }, outputTokens: { total: 2, reasoning: 1 } },
      },
    ],
  ])("%s gives its usage, and gets files in its own form", async (version, ending) => {
    const languageModel = older(version, ending);
    const { usage } = await model(languageModel)({ messages: [{ role: "user", content: [pdf] }] });
    expect(usage).toEqual({ requests: 1, inputTokens: 5, outputTokens: 2, totalTokens: 7, reasoningTokens: 1 });
    expect(languageModel.calls[0].prompt[0].content[0].data).toBe("JVBERi0=");
  });

  test.each([
    [
      "Anthropic's cached tokens as input",
      { inputTokens: 5, outputTokens: 2, totalTokens: 7, cachedInputTokens: 100 },
      { anthropic: { cacheCreationInputTokens: 50 } },
      { inputTokens: 155, outputTokens: 2, totalTokens: 157, cacheWriteTokens: 50 },
    ],
    [
      "Google's thinking as output",
      { inputTokens: 5, outputTokens: 2, totalTokens: 107, reasoningTokens: 100 },
      { google: {} },
      { inputTokens: 5, outputTokens: 102, totalTokens: 107 },
    ],
    [
      "OpenRouter's stated cost",
      { inputTokens: 5, outputTokens: 2 },
      { openrouter: { usage: { cost: 3 } } },
      { costUsd: 3 },
    ],
  ])("v2 counts %s", async (_, usage, providerMetadata, counted) => {
    const reply = await model(older("v2", { finishReason: "stop", usage, providerMetadata }))(hello);
    expect(reply.usage).toMatchObject(counted);
  });

  test("whose answer missed the provider's own check of the schema is a reply, for healing", async () => {
    const languageModel = older("v3", { finishReason: { unified: "other", raw: "schema_enforcement_failed" } });
    expect(await model(languageModel)(hello)).toMatchObject({ finish: "stop", usage: { requests: 1 } });
  });

  test("gets an image's type from its URL", async () => {
    const languageModel = older("v3", { finishReason: "stop" });
    const content = ["a.JPG?size=2", "b"].map((path) => ({
      type: "image_url",
      image_url: { url: `https://x.test/${path}` },
    }));
    await model(languageModel)({ messages: [{ role: "user", content }] });
    expect(languageModel.calls[0].prompt[0].content.map(({ mediaType }) => mediaType)).toEqual([
      "image/jpeg",
      "image/*",
    ]);
  });

  test("has its warnings shown, and one about a file is an error", async () => {
    const printed = warnings();
    const warning = (feature) => model(older("v3", { finishReason: "stop" }, [{ type: "unsupported", feature }]));
    await warning("topK")(hello);
    expect(printed()).toEqual(["Loopwright: old/m does not support topK"]);
    await expect(warning("file parts")({ messages: [{ role: "user", content: [pdf] }] })).rejects.toThrow(
      'old/m failed: it cannot take the file "a.pdf"',
    );
  });

  test("is refused by name if it is too old, or no language model, or given an option of its provider", () => {
    expect(() => model(older("v1"))).toThrow("old/m follows specification v1");
    expect(() => model({ ...older("v4"), doStream: undefined })).toThrow("not a language model");
    expect(() => model(older("v4"), { apiKey: "key" })).toThrow('no option "apiKey"');
  });
});
