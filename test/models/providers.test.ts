// One suite, against a server that enforces each provider's rules. A refused request would show as an extra one.
import { generate, ModelError, model, providers } from "loopwright/nodes";
import { scripted } from "loopwright/testing";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { hello, lookup, serve } from "./setup.ts";

const ids =
  "openai deepseek zhipu groq mistral together openrouter anthropic gemini ollama llamacpp lmstudio vllm".split(" ");
const names = [
  ...ids.map((id) => `${id}/org/some-model`),
  "openai/gpt-5.6",
  "openai/gpt-6-sol",
  "openai/gpt-6-astra",
  "openai/gpt-6.1-sol",
];

async function connect(name, replies) {
  const brain = scripted(replies);
  const server = await serve(brain, { provider: name.split("/")[0], apiKey: "key" });
  return { brain, server, ask: model(name, { apiKey: "key", fetch: server.fetch, retryDelayMs: 0 }) };
}

const twoCalls = [
  { tool: "lookup", args: { word: "tide pool" } },
  { tool: "lookup", args: { word: "kelp" } },
];
const resultsOf = (message) =>
  message.tool_calls.map(({ id }) => ({ role: "tool", tool_call_id: id, content: "found" }));
const ended = (finish, message = {}) => ({ message: { role: "assistant", content: '{"a":', ...message }, finish });

test("the suite covers every built-in provider", () => {
  expect(providers().map(({ id }) => id)).toEqual(ids);
});

describe.each(names)("%s", (name) => {
  test("streams reasoning and text, and reports usage", async () => {
    const usage = { inputTokens: 20, outputTokens: 7, totalTokens: 27, cachedTokens: 16, reasoningTokens: 3 };
    const think = ({ onDelta }) => {
      onDelta({ reasoning: "Greet them back." });
      return { ...ended("stop", { content: "Hello there, 世界 🌊" }), usage };
    };
    const { ask, server } = await connect(name, [think]);
    const deltas = [];
    const reply = await ask({ ...hello, onDelta: (delta) => deltas.push(delta) });
    expect(reply).toMatchObject({
      message: { content: "Hello there, 世界 🌊" },
      finish: "stop",
      usage: { ...usage, requests: 1 },
    });
    expect(deltas.filter(({ text }) => text).length).toBeGreaterThan(1);
    expect(deltas.map(({ text }) => text).join("")).toBe("Hello there, 世界 🌊");
    expect(deltas.map(({ reasoning }) => reasoning).join("")).toContain("Greet them back.");
    expect(server.requests[0].body.model).toBe(name.slice(name.indexOf("/") + 1));
  });

  test("sends settings only when they are set", async () => {
    const { ask, brain, server } = await connect(name, ["a", "b"]);
    const settings = { temperature: 0, maxTokens: 50, reasoningEffort: "low" };
    await ask(hello);
    await ask({ ...hello, settings });
    // Ollama is sent the model's own temperature, which it would otherwise replace.
    const fields = Object.keys(server.requests[0].body).filter(
      (field) => field !== "temperature" || !ask.id.startsWith("ollama/"),
    );
    expect(fields.join(" ")).not.toMatch(/temperature|tokens|reasoning|stop|tool|\bn\b/);
    expect(brain.requests[1].settings).toEqual(settings);
    expect(server.requests).toHaveLength(2);
  });

  test("runs two tool calls and takes their results back, with a schema as well", async () => {
    const { ask, server } = await connect(name, [twoCalls, '{"done":true}']);
    const request = { tools: [lookup], schema: z.toJSONSchema(z.object({ done: z.boolean() })) };
    const { message, finish } = await ask({ ...hello, ...request });
    expect(finish).toBe("tool_calls");
    expect(message.tool_calls.map((call) => JSON.parse(call.function.arguments))).toEqual(
      twoCalls.map(({ args }) => args),
    );
    const last = await ask({ ...request, messages: [...hello.messages, message, ...resultsOf(message)] });
    expect(last.message.content).toBe('{"done":true}');
    expect(server.requests).toHaveLength(2);
  });

  test("takes a history that other providers wrote, broken calls included", async () => {
    const messages = [...hello.messages, { role: "assistant", content: null }];
    for (const other of ["deepseek/m", "gemini/m", "openrouter/m", "openai/gpt-6-astra"]) {
      const broken = { tool: "no.such tool", args: '{"word": "cu', id: `${other}:${"x".repeat(40)}` };
      const { message } = await (await connect(other, [[broken]])).ask({ ...hello, tools: [lookup] });
      messages.push(message, ...resultsOf(message));
    }
    const before = structuredClone(messages);
    const { ask, server } = await connect(name, ["fine"]);
    expect((await ask({ messages, tools: [lookup] })).message.content).toBe("fine");
    expect(server.requests).toHaveLength(1);
    expect(messages).toEqual(before);
  });

  const Tree = z.object({
    name: z.string(),
    get children() {
      return z.array(Tree).optional();
    },
  });
  test("has no schema refused", async () => {
    const cases = [
      [
        z.object({ url: z.url(), mail: z.email(), note: z.string().optional() }),
        { url: "https://a.test", mail: "a@b.test" },
      ],
      [z.array(z.string()).min(1), ["a"]],
      [z.number(), 4],
      [z.record(z.string(), z.tuple([z.string(), z.number()])), { a: ["b", 1] }],
      [z.discriminatedUnion("is", [z.object({ is: z.literal("a") }), z.object({ is: z.literal("b") })]), { is: "b" }],
      [Tree, { name: "a", children: [{ name: "b" }] }],
      [z.looseObject({ any: z.unknown() }), { any: [1], more: 2 }],
    ];
    const { ask, server } = await connect(
      name,
      cases.map(([, value]) => JSON.stringify(value)),
    );
    for (const [schema, value] of cases)
      expect((await generate({ model: ask, schema, prompt: "Go" })).output).toEqual(value);
    expect(server.requests).toHaveLength(cases.length);
  });

  test("heals across a rate limit, which the model never hears of", async () => {
    const limited = new ModelError("provider_error", "Slow down", { status: 429 });
    const { ask, brain } = await connect(name, ['{"n":"many"}', limited, '{"n":3}']);
    const { output, attempts, usage } = await generate({
      model: ask,
      schema: z.object({ n: z.number() }),
      prompt: "Count",
    });
    expect([output, attempts.length, usage.requests]).toEqual([{ n: 3 }, 2, 3]);
    expect(brain.requests[2].messages).toEqual(brain.requests[1].messages);
  });

  test.each([
    ["truncated", ended("length")],
    ["refused", ended("content_filter")],
    ["refused", ended("stop", { content: null, refusal: "I cannot." })],
  ])("gives %s with no second request", async (code, reply) => {
    const { ask, server } = await connect(name, [reply]);
    await expect(generate({ model: ask, prompt: "Go" })).rejects.toMatchObject({ code });
    expect(server.requests).toHaveLength(1);
  });

  test("shows the provider's own words for an error", async () => {
    const { ask } = await connect(name, [new ModelError("provider_error", "No such model", { status: 404 })]);
    await expect(ask(hello)).rejects.toMatchObject({
      code: "provider_error",
      status: 404,
      message: expect.stringContaining("HTTP 404: No such model."),
    });
  });

  test("carries images", async () => {
    const content = [
      { type: "text", text: "What is this?" },
      { type: "image_url", image_url: { url: "data:image/png;base64,AAAA" } },
    ];
    const { ask, brain } = await connect(name, ["A dot."]);
    await ask({ messages: [{ role: "user", content }] });
    expect(brain.requests[0].messages).toEqual([{ role: "user", content }]);
  });
});

test.each([
  ["deepseek/m", '"reasoning_content":"Let me think."'],
  ["zhipu/m", '"reasoning_content":"Let me think."'],
  ["openrouter/m", '"reasoning_details":[{"type":"reasoning.encrypted","data":"b3BhcXVl","index":0}]'],
  ["gemini/m", '"thought_signature":"c2lnbmVk"'],
  ["openai/gpt-6-astra", '"encrypted_content":"b3BhcXVl"'],
])("%s gets its own fields back, though the calls have new ids", async (name, field) => {
  const { ask, server } = await connect(name, [twoCalls, "done"]);
  const { message } = await ask({ ...hello, tools: [lookup] });
  const renamed = {
    ...message,
    tool_calls: message.tool_calls.map((call, index) => ({ ...call, id: `ours${index}` })),
  };
  await ask({ messages: [...hello.messages, renamed, ...resultsOf(renamed)], tools: [lookup] });
  expect(JSON.stringify(server.requests[1].body)).toContain(field);
});

test.each([
  ...["openai", "groq", "mistral", "together", "openrouter", "gemini", "ollama", "llamacpp", "lmstudio", "vllm"].map(
    (id) => [id, "json_schema"],
  ),
  ["deepseek", "json_object"],
  ["zhipu", "json_object"],
  ["anthropic", undefined],
])("%s is asked in its best mode, %s", async (id, type) => {
  const { ask, server } = await connect(`${id}/m`, ["{}"]);
  await ask({ ...hello, schema: { type: "object", properties: {} } });
  expect(server.requests.map(({ body }) => body.response_format?.type)).toEqual([type]);
});
