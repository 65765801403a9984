// How real servers and gateways stream, and what they need back.
import { agent, model, tool } from "loopwright/nodes";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { chunk, fails, frames, hello, lookup, says, serve, sse, stream, warnings, wired } from "./setup.ts";

const _ = undefined;
const piece = (index, id, name, args) => chunk({ tool_calls: [{ index, id, function: { name, arguments: args } }] });
const calling = (...events) => stream(...events, chunk({}, "tool_calls"));
const endingInDone = (...events) => sse(`${frames(events)}data: [DONE]\n\n`);
const finder = tool({
  name: "find",
  description: "Finds",
  input: z.object({ n: z.int().optional() }),
  run: () => "ok",
});

describe("the arguments of tool calls, from a stream with", () => {
  const one = '{"n":1}';
  test.each([
    ["a call repeated at another index", [piece(0, "x", "a", one), piece(1, "x", "a", '{ "n": 1 }')], [one]],
    [
      "a call repeated whole at the end",
      [piece(0, "x", "a", '{"n"'), piece(0, _, _, ":1}"), piece(0, "x", "a", one)],
      [one],
    ],
    ["the same call under two ids", [piece(0, "x", "a", one), piece(1, "y", "a", one)], [one, one]],
    ["the same call twice with no id", [piece(0, _, "a", one), piece(1, _, "a", one)], [one, one]],
    [
      "one id and text that differs by a space",
      [piece(0, "x", "a", '{"s":"a b"}'), piece(1, "x", "a", '{"s":"ab"}')],
      ['{"s":"a b"}', '{"s":"ab"}'],
    ],
    ["a placeholder first", [piece(0, "x", "a", "{}"), piece(0, _, _, '{"n"'), piece(0, _, _, ":1}")], [one]],
    [
      "a placeholder, and the name on each piece",
      [piece(0, "x", "a", "{}"), piece(0, "x", "a", '{"n"'), piece(0, "x", "a", ":1}")],
      [one],
    ],
    ["a placeholder last", [piece(0, "x", "a", one), piece(0, "x", "a", "{}")], [one]],
    ["null for no arguments", [piece(0, "x", "a", "null")], ["{}"]],
    ["null as a value", [piece(0, "x", "a", '{"n":'), piece(0, _, _, "null"), piece(0, _, _, "}")], ['{"n":null}']],
    [
      "all the arguments so far in each piece",
      [piece(0, "x", "a", "{"), piece(0, _, _, '{"n"'), piece(0, _, _, one)],
      [one],
    ],
    ["the arguments again at the end", [piece(0, "x", "a", '{"n"'), piece(0, _, _, ":1}"), piece(0, _, _, one)], [one]],
    [
      "a nested object that begins as its parent does",
      [piece(0, "x", "a", '{"n":'), piece(0, _, _, one), piece(0, _, _, "}")],
      ['{"n":{"n":1}}'],
    ],
    [
      "two different objects, of which neither is picked",
      [piece(0, "x", "a", one), piece(0, _, _, '{"n":2}')],
      ['{"n":1}{"n":2}'],
    ],
  ])("%s", async (_name, events, args) => {
    const { message } = await wired([calling(...events)]).ask(hello);
    expect(message.tool_calls.map((call) => call.function.arguments)).toEqual(args);
  });
});

describe("a stream is whole with", () => {
  const hi = chunk({ content: "Hi" }, "stop");
  const thenAlso = (after) =>
    sse(
      new ReadableStream({
        start(out) {
          out.enqueue(Buffer.from(`${frames([hi])}data: [DONE]\n\n`));
          setTimeout(() => after(out), 20);
        },
      }),
    );
  test.each([
    ["[DONE] and no finish reason", () => endingInDone(chunk({ content: "Hi" }))],
    [
      "events that hold nothing",
      () => sse(`data: null\n\ndata:\n\nevent: ping\ndata: ping\n\n${frames([{ error: null }, hi])}`),
    ],
    ["no blank line at the end", () => sse(frames([hi]).trim())],
    [
      "the whole message as one event",
      () => stream({ choices: [{ message: { content: "Hi" }, finish_reason: "stop" }] }),
    ],
    ["a reset after [DONE]", () => thenAlso((out) => out.error(new TypeError("terminated")))],
    ["a connection that stays open after [DONE]", () => thenAlso(() => {})],
  ])("%s", async (_name, answer) => {
    expect(await wired([answer()]).ask(hello)).toMatchObject({
      message: { content: "Hi" },
      finish: "stop",
      usage: { requests: 1 },
    });
  });
});

test("[DONE] with no finish reason does not pass off an empty, broken or capped reply as whole", async () => {
  const capped = endingInDone({ ...chunk({ content: "Once" }), usage: { prompt_tokens: 9, completion_tokens: 2 } });
  const { ask } = wired([endingInDone(), endingInDone(piece(0, "x", "a", '{"n":')), capped]);
  expect(await ask({ ...hello, settings: { maxTokens: 2 } })).toMatchObject({
    finish: "length",
    usage: { requests: 3 },
  });
});

test("usage survives a later chunk of zeros, and the reply names the model that answered", async () => {
  const usage = { prompt_tokens: 9, completion_tokens: 2, prompt_tokens_details: { cache_write_tokens: 4 } };
  const zeros = { choices: [], usage: { prompt_tokens: 0, completion_tokens: 0 } };
  const reply = await wired([stream({ ...chunk({ content: "Hi" }, "stop"), model: "m-0613", usage }, zeros)]).ask(
    hello,
  );
  expect(reply).toMatchObject({ responseModel: "m-0613", usage: { totalTokens: 11, cacheWriteTokens: 4 } });
});

describe("a provider's own call ids", () => {
  const idsOf = ({ messages }) =>
    messages.flatMap((each) => each.tool_call_id ?? each.tool_calls?.map(({ id }) => id) ?? []);

  test("go back to it, but never twice, and to no other provider", async () => {
    const turn = () => calling(piece(0, "functions.find:0", "find", "{}"));
    const { ask, sent } = wired([turn(), turn()]);
    const { messages } = await agent({ model: ask, tools: [finder] }).run("Go");
    expect(idsOf(sent[2].body)).toEqual(["functions.find:0", "functions.find:0", "call00002", "call00002"]);

    const other = wired([], {}, "http://other.test#m");
    await other.ask({ messages });
    expect(idsOf(other.sent[0].body)).toEqual(idsOf({ messages }));
    expect(idsOf({ messages })).not.toContain("functions.find:0");
  });

  test.each(["openrouter/anthropic/claude", "openrouter/google/gemini"])(
    "and signed reasoning satisfy %s",
    async (name) => {
      const server = await serve([{ tool: "find" }, "Done."], { provider: "openrouter" });
      await agent({ model: model(name, { apiKey: "key", fetch: server.fetch }), tools: [finder] }).run("Go");
      expect(server.requests).toHaveLength(2);
      expect(JSON.stringify(server.requests[1].body)).toContain("c2lnbmVk");
    },
  );
});

test("fragments of reasoning are joined up to each signature", async () => {
  const parts = [{ text: "A", signature: null }, { text: "B" }, { signature: "1" }, { text: "C", signature: "2" }];
  const events = parts.map((part) => chunk({ reasoning_details: [{ type: "reasoning.text", index: 0, ...part }] }));
  const { message } = await wired([stream(...events, chunk({ content: "Hi" }, "stop"))]).ask(hello);
  expect(message.extra.message.reasoning_details).toMatchObject([
    { text: "AB", signature: "1" },
    { text: "C", signature: "2" },
  ]);
});

test("Ollama gets its reasoning back", async () => {
  const { ask, sent } = wired([stream(chunk({ reasoning: "Hmm" }), chunk({ content: "Hi" }, "stop"))], {}, "ollama/m");
  await ask({ messages: [...hello.messages, (await ask(hello)).message] });
  expect(sent[1].body.messages[1].reasoning).toBe("Hmm");
});

describe("the Responses API is used", () => {
  test.each([
    ["gpt-5-pro", {}, "responses"],
    ["o3-pro-2025-06-10", {}, "responses"],
    ["gpt-5.1-codex-max", {}, "responses"],
    ["gpt-5.4", { tools: [lookup], settings: { reasoningEffort: "low" } }, "responses"],
    ["gpt-5.4", { tools: [lookup] }, "chat/completions"],
  ])("where %s needs it (%#)", async (name, request, path) => {
    const server = await serve(["Hi"], { provider: "openai" });
    await model(`openai/${name}`, { apiKey: "key", fetch: server.fetch })({ ...hello, ...request });
    expect(server.requests.map((each) => each.path)).toEqual([`/v1/${path}`]);
  });

  test("once a server asks for it, unless the user chose the other", async () => {
    const server = await serve(() => "Hi", { provider: "openai" });
    const gateway = model({ baseUrl: server.url, name: "next-pro" });
    await gateway(hello);
    await gateway(hello);
    expect(server.requests.map(({ path }) => path)).toEqual(["/v1/chat/completions", "/v1/responses", "/v1/responses"]);
    await expect(model({ baseUrl: server.url, name: "next-pro", api: "chat" })(hello)).rejects.toThrow("v1/responses");
  });
});

test("a temperature that the model refuses is left out, with one warning", async () => {
  const printed = warnings();
  const server = await serve(() => "Hi", { provider: "anthropic" });
  const ask = model("anthropic/claude-opus-4-7", { apiKey: "key", fetch: server.fetch, settings: { temperature: 0 } });
  await ask(hello);
  await ask(hello);
  expect(server.requests.map(({ body }) => body.temperature)).toEqual([0, undefined, undefined]);
  expect(printed()).toEqual([expect.stringContaining("refuses settings.temperature")]);
});

test.each([
  ["quota", 429, { error: { type: "insufficient_quota", code: "other", message: "No" } }, 1],
  ["quota", 400, { error: { message: "Your credit balance is too low" } }, 1],
  ["quota", 402, { error: { message: "Pay" } }, 1],
  ["quota", 429, { error: { message: "Limit reached on tokens per day" } }, 4],
  ["rate_limit", 429, { error: { message: "Slow down" } }, 4],
  ["auth", 401, { error: "No" }, 1],
  ["auth", 400, [{ error: { code: 400, message: "API key not valid." } }], 1],
  ["context", 400, { error: { code: "context_length_exceeded", message: "Long" } }, 1],
  ["context", 429, { error: { message: "Request too large for gpt-4o on tokens per min" } }, 1],
  ["rejected", 403, { error: { message: "Your input was flagged" } }, 1],
  ["quota", 429, { error: { code: "credit_balance_exhausted", message: "No" } }, 1],
  ["quota", 429, { error: { code: "project_spend_limit_exceeded", message: "No" } }, 1],
  ["rejected", 400, { error: { message: "The image is damaged" } }, 1],
  ["rejected", 404, { error: { message: "No endpoints support image input" } }, 1],
  [undefined, 404, { error: { message: "No such model" } }, 1],
  [undefined, 503, { error: { message: "Down" } }, 4],
])("the reason is %s for HTTP %i %j", async (reason, status, body, requests) => {
  const { ask } = wired([...Array.from({ length: 4 }, () => fails(status, body)), says("late")]);
  await expect(ask(hello)).rejects.toMatchObject({ reason, status, usage: { requests } });
});
