import fc from "fast-check";
import { cost } from "loopwright/nodes";
import { describe, expect, test } from "vitest";
import { chunk, hello, lookup, stream, wired } from "./setup.ts";

const piece = (index, id, name, args) => ({ index, id, function: { name, arguments: args } });
const _ = undefined;

async function readCalls(fragments, finish = "stop") {
  const events = [...fragments.map((fragment) => chunk({ tool_calls: [fragment] })), chunk({}, finish)];
  const reply = await wired([stream(...events)]).ask(hello);
  const calls = reply.message.tool_calls;
  expect(new Set(calls.map(({ id }) => id)).size).toBe(calls.length);
  return { finish: reply.finish, calls: calls.map((call) => `${call.function.name} ${call.function.arguments}`) };
}

describe("tool calls are read from a stream with", () => {
  const two = ['a {"n":1}', 'b {"n":2}'];
  const twice = ['a {"n":1}', 'a {"n":2}'];
  test.each([
    ["two calls at index 0", [piece(0, "x", "a", '{"n":1}'), piece(0, "y", "b", '{"n":2}')], two],
    ["no indexes", [piece(_, "x", "a", '{"n"'), piece(_, _, _, ":1}"), piece(_, "y", "b", '{"n":2}')], two],
    ["no ids or indexes", [piece(_, _, "a", '{"n":1}'), piece(_, _, "a", '{"n":2}')], twice],
    ["one id for two tools", [piece(0, "x", "a", '{"n":1}'), piece(1, "x", "b", '{"n":2}')], two],
    [
      "one id, index and tool",
      [piece(0, "x", "a", ""), piece(0, _, _, '{"n":1}'), piece(0, "x", "a", ""), piece(0, _, _, '{"n":2}')],
      twice,
    ],
    [
      "interleaved calls",
      [piece(0, "x", "a", '{"n"'), piece(1, "y", "b", '{"n"'), piece(0, _, _, ":1}"), piece(1, _, _, ":2}")],
      two,
    ],
    ["a late name", [piece(0, "x", _, '{"n":'), piece(0, _, "a", "1}")], ['a {"n":1}']],
    [
      "the name on every piece",
      [piece(0, "x", "a", '{"n":'), piece(0, "x", "a", "{}"), piece(0, "x", "a", "}"), piece(0, "x", "a", "")],
      ['a {"n":{}}'],
    ],
    [
      "a new id on every piece",
      [piece(0, "x", "a", '{"n":'), piece(0, "y", _, "1}"), piece(0, "z", _, "")],
      ['a {"n":1}'],
    ],
    ["empty arguments", [piece(0, "x", "a", "")], ["a {}"]],
    ["arguments as an object", [piece(0, "x", "a", { n: 1 })], ['a {"n":1}']],
    ["broken arguments", [piece(0, "x", "a", '{"n":')], ['a {"n":']],
  ])("%s", async (_name, fragments, calls) => {
    expect(await readCalls(fragments)).toEqual({ finish: "tool_calls", calls });
  });

  test("a cut, whose missing arguments are not made up", async () => {
    expect(await readCalls([piece(0, "x", "a", "")], "length")).toEqual({ finish: "length", calls: ["a "] });
  });

  test("any split of any calls", async () => {
    const call = fc.record({
      name: fc.constantFrom("a", "b"),
      args: fc.dictionary(fc.string(), fc.jsonValue({ maxDepth: 2 }), { maxKeys: 2 }),
    });
    const manner = fc.record({
      size: fc.integer({ min: 3, max: 30 }),
      index: fc.constantFrom("own", 0, _),
      id: fc.constantFrom("own", "same", _),
    });
    const property = fc.asyncProperty(
      fc.array(call, { minLength: 1, maxLength: 3 }),
      manner,
      async (calls, { size, index, id }) => {
        const fragments = calls.flatMap(({ name, args }, at) => {
          const place = index === "own" ? at : index;
          const parts = JSON.stringify(args).match(new RegExp(`.{1,${size}}`, "gs"));
          return [
            piece(place, id === "own" ? `id${at}` : id, name, ""),
            ...parts.map((part) => piece(place, _, _, part)),
          ];
        });
        expect((await readCalls(fragments)).calls).toEqual(
          calls.map(({ name, args }) => `${name} ${JSON.stringify(args)}`),
        );
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });
});

test("thinking parts are reasoning, not text", async () => {
  const content = [
    { type: "thinking", thinking: [{ type: "text", text: "Hmm" }] },
    { type: "text", text: "Hi" },
  ];
  const deltas = [];
  await wired([stream(chunk({ content }, "stop"))]).ask({ ...hello, onDelta: (delta) => deltas.push(delta) });
  expect(deltas).toEqual([{ reasoning: "Hmm" }, { text: "Hi" }]);
});

test("thinking that is counted only in the total is billed as output", async () => {
  const usage = { prompt_tokens: 10, completion_tokens: 5, total_tokens: 115 };
  const reply = await wired([stream(chunk({ content: "Hi" }, "stop"), { choices: [], usage })]).ask(hello);
  expect(reply.usage).toEqual({
    requests: 1,
    inputTokens: 10,
    outputTokens: 105,
    reasoningTokens: 100,
    totalTokens: 115,
  });
});

test("cost charges cached tokens once, at their own price", () => {
  const usage = { inputTokens: 3e6, cachedTokens: 2e6, outputTokens: 1e6, reasoningTokens: 5e5 };
  expect(cost(usage, { input: 2, cachedInput: 0.5, output: 10 })).toBe(13);
  expect(cost(usage, { input: 2, output: 10 })).toBe(16);
  expect(() => cost(usage, { input: 2 })).toThrow('"output" must be a number');
});

describe("the Responses API", () => {
  const said = (text, phase) => ({ type: "message", phase, content: [{ type: "output_text", text }] });
  const completed = (...output) => stream({ type: "response.completed", response: { status: "completed", output } });

  test("stores nothing, and keeps optional tool arguments optional", async () => {
    const { ask, sent } = wired([completed(said("Hi"))], { apiKey: "key" }, "openai/gpt-6-astra");
    await ask({ ...hello, tools: [lookup] });
    expect(sent[0].url).toBe("https://api.openai.com/v1/responses");
    expect(sent[0].body).toMatchObject({ store: false, tools: [{ ...lookup, strict: false }] });
  });

  test("names the type of an assistant's message, without which llama.cpp refuses it", async () => {
    const { ask, sent } = wired([completed(said("Hi"))], { api: "responses" });
    await ask({ messages: [{ role: "assistant", content: "Hello" }] });
    expect(sent[0].body.input).toEqual([{ type: "message", role: "assistant", content: "Hello" }]);
  });

  test("takes a reply that used the whole token cap as cut off, though llama.cpp calls it complete", async () => {
    const response = { status: "completed", output: [said("Once upon")], usage: { input_tokens: 9, output_tokens: 2 } };
    const { ask } = wired([stream({ type: "response.completed", response })], { api: "responses" });
    expect((await ask({ ...hello, settings: { maxTokens: 2 } })).finish).toBe("length");
  });

  test("leaves commentary out of the answer", async () => {
    const { ask } = wired([completed(said("Looking.", "commentary"), said("42", "final_answer"))], {
      api: "responses",
    });
    expect((await ask(hello)).message.content).toBe("42");
  });

  test("is asked again after a cut, an error event or a failed response", async () => {
    const failed = {
      type: "response.failed",
      response: { status: "failed", error: { code: "server_error", message: "Oops" } },
    };
    const answers = [
      stream({ type: "response.output_text.delta", delta: "x" }),
      stream({ type: "error", message: "Oops" }),
      stream(failed),
      completed(said("Hi")),
    ];
    expect(await wired(answers, { api: "responses" }).ask(hello)).toMatchObject({
      message: { content: "Hi" },
      usage: { requests: 4 },
    });
  });
});
