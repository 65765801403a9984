import { mockServer, scripted } from "loopwright/testing";
import { describe, expect, test } from "vitest";
import { hello, lookup, serve } from "./setup.ts";

describe("scripted", () => {
  test("gives each kind of reply in order, and says when it has run out", async () => {
    const model = scripted([
      "Hi",
      { tool: "a", args: { n: 1 } },
      new Error("Down"),
      ({ messages }) => `${messages[0].content}!`,
    ]);
    expect((await model(hello)).message.content).toBe("Hi");
    expect((await model(hello)).message.tool_calls).toMatchObject([{ function: { name: "a", arguments: '{"n":1}' } }]);
    await expect(model(hello)).rejects.toThrow("Down");
    expect((await model(hello)).message.content).toBe("Hello!");
    await expect(model(hello)).rejects.toThrow('it has 4, and this is request 5. Its last message is "Hello"');
    expect(model.requests).toHaveLength(5);
  });

  test("streams once what a function has streamed itself", async () => {
    const early = ({ onDelta }) => {
      onDelta({ text: "Hel" });
      return "Hello";
    };
    expect((await (await serve([early])).model(hello)).message.content).toBe("Hello");
  });

  test("says how to give a JSON answer", async () => {
    await expect(scripted([{ approved: true }])(hello)).rejects.toThrow("use JSON.stringify");
  });
});

describe("mockServer", () => {
  test("reports a script that has run out, with no retry", async () => {
    const server = await serve([]);
    await expect(server.model(hello)).rejects.toThrow("ran out of replies");
    expect(server.requests).toHaveLength(1);
  });

  test("breaks the stream when its model fails part-way", async () => {
    const half = ({ onDelta }) => {
      onDelta({ text: "Half" });
      throw new Error("Lost");
    };
    expect(await (await serve([half, "Whole"])).model(hello)).toMatchObject({
      message: { content: "Whole" },
      usage: { requests: 2 },
    });
  });

  test("refuses an unknown provider or option", async () => {
    await expect(mockServer([], { provider: "opnai" })).rejects.toThrow('must be one of "openai"');
    await expect(mockServer([], { apikey: "k" })).rejects.toThrow("apiKey");
  });

  const tools = [{ type: "function", function: lookup }];
  const strict = (schema) => ({
    response_format: { type: "json_schema", json_schema: { name: "a", strict: true, schema } },
  });
  const closed = (a) => ({ type: "object", properties: { a }, required: ["a"], additionalProperties: false });
  const call = {
    role: "assistant",
    content: null,
    tool_calls: [{ id: "c1", type: "function", function: { name: "a", arguments: "{}" } }],
  };
  const called = { tools, messages: [...hello.messages, call, { role: "tool", tool_call_id: "c1", content: "" }] };

  test.each([
    ["openai", { max_tokens: 5 }, 400, "max_tokens"],
    ["openai", { model: "gpt-6-astra", tools, reasoning_effort: "none" }, 400, "/v1/responses"],
    ["openai", { model: "gpt-5.6", tools }, 400, "/v1/responses"],
    ["openai", strict({ type: "array", items: { type: "string" } }), 400, "root must be an object"],
    ["openai", strict({ ...closed({ type: "string" }), required: [] }), 400, "a must be required"],
    ["openai", strict(closed({ type: "string", format: "uri" })), 400, "format uri"],
    ["openai", { response_format: { type: "json_object" } }, 400, "the word JSON"],
    ["openai", { tools: [{ type: "function", function: { name: "files.read" } }] }, 400, "name"],
    ["openai", { tools: Array(129).fill(tools[0]) }, 400, "128"],
    ["openai", { messages: [...hello.messages, call] }, 400, "have no result"],
    ["deepseek", strict(closed({ type: "string" })), 400, "not available"],
    ["deepseek", called, 400, "reasoning_content must be passed back"],
    ["zhipu", { tools, tool_choice: "required" }, 400, "tool_choice"],
    ["groq", { ...strict(closed({ type: "string" })), tools }, 400, "combined with tools"],
    [
      "groq",
      { messages: [{ role: "assistant", content: "Hi", reasoning_content: "" }] },
      400,
      "unknown field reasoning_content",
    ],
    ["mistral", called, 422, "must match"],
    ["mistral", { stream_options: { include_usage: true } }, 422, "stream_options"],
    ["gemini", called, 400, "thought_signature"],
    ["llamacpp", strict(closed({ $ref: "#" })), 400, "conversion failed"],
    ["lmstudio", { response_format: { type: "json_object" } }, 400, "not available"],
  ])("as %s, refuses what that provider refuses (%#)", async (provider, body, status, words) => {
    const { url } = await serve(() => "ok", { provider });
    const response = await fetch(`${url}/chat/completions`, {
      method: "POST",
      body: JSON.stringify({ model: "m", ...hello, ...body }),
    });
    expect([response.status, await response.text()]).toEqual([status, expect.stringContaining(words)]);
  });
});
