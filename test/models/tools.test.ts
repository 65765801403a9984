// The schemas of tools as each provider needs them, and calls that a model writes as text.
import { Validator } from "@cfworker/json-schema";
import fc from "fast-check";
import { agent, model, tool } from "loopwright/nodes";
import { scripted } from "loopwright/testing";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { fails, hello, serve, wired } from "./setup.ts";

const Port = z.object({ name: z.string() }).meta({ id: "Port" });
const Tree = z.object({
  name: z.string(),
  get children() {
    return z.array(Tree).optional();
  },
});
const Mooring = z.discriminatedUnion("to", [
  z.object({ to: z.literal("buoy") }),
  z.object({ to: z.literal("quay"), berth: z.int() }),
]);
const json = (schema) => z.toJSONSchema(schema, { io: "input" });

describe.each(["openai/m", "openai/gpt-6-sol", "anthropic/m", "ollama/m"])("%s takes a tool's schema", (name) => {
  test.each([
    ["a union", json(Mooring), { to: "quay", berth: 1 }, { to: "pier" }],
    [
      "an intersection",
      { allOf: [json(z.looseObject({ a: z.int() })), { properties: { b: { type: "string" } }, required: ["b"] }] },
      { a: 1, b: "x" },
      { a: 1 },
    ],
    ["a reference", { $ref: "#/$defs/a", $defs: { a: json(Mooring) } }, { to: "buoy" }, {}],
    [
      "shared parts",
      json(z.object({ kind: z.literal("rope"), from: Port, to: Port })),
      { kind: "rope", from: { name: "a" }, to: { name: "b" } },
      { kind: "rope", from: 1, to: 2 },
    ],
    ["recursion", json(Tree), { name: "a", children: [{ name: "b" }] }, { name: "a", children: [1] }],
    ["a tuple", json(z.object({ at: z.tuple([z.number(), z.string()]) })), { at: [1, "a"] }, { at: [true] }],
    [
      "a list of item schemas",
      { properties: { at: { type: "array", items: [{ type: "number" }] } } },
      { at: [1] },
      { at: ["a"] },
    ],
    [
      "a list with no items",
      { properties: { all: { anyOf: [{ type: "array" }, { type: "null" }] } } },
      { all: [1, "a"] },
      { all: 1 },
    ],
  ])("with %s, and the model still sees its rules", async (_, parameters, valid, invalid) => {
    const brain = scripted(["ok"]);
    const server = await serve(brain, { provider: name.split("/")[0] });
    await model(name, { apiKey: "key", fetch: server.fetch })({
      ...hello,
      tools: [{ name: "a", description: "", parameters }],
    });
    const seen = new Validator(brain.requests[0].tools[0].parameters, "2020-12");
    expect([seen.validate(valid).valid, seen.validate(invalid).valid]).toEqual([true, false]);
  });
});

async function sentToOllama(parameters) {
  const { ask, sent } = wired([], {}, "ollama/m");
  await ask({ ...hello, tools: [{ name: "a", description: "", parameters }] });
  return sent[0].body.tools[0].function.parameters;
}

test("keys with a boolean schema, and references into a flattened root, reach the model as plain schemas", async () => {
  const { ask, sent } = wired([]);
  const properties = { a: { type: "string" }, b: { $ref: "#/allOf/0/properties/a" }, any: true, never: false };
  await ask({ ...hello, tools: [{ name: "a", description: "", parameters: { allOf: [{ properties }] } }] });
  const { a } = properties;
  expect(sent[0].body.tools[0].function.parameters.properties).toEqual({ a, b: a, any: {} });
});

test("a schema that the server refuses is sent as names and types from then on, with its rules in words", async () => {
  const { ask, sent } = wired([fails(400, { error: { message: "JSON schema conversion failed" } })]);
  const parameters = { type: "object", properties: { code: { type: ["string", "null"], pattern: "(?=a)" } } };
  for (const _ of [1, 2]) await ask({ ...hello, tools: [{ name: "a", description: "", parameters }] });
  const [, plain, again] = sent.map(({ body }) => body.tools[0].function.parameters);
  expect([plain.properties, again]).toEqual([{ code: { type: "string" } }, plain]);
  expect(plain.description).toContain('"pattern":"(?=a)"');
});

test("tools may have names in any script, which the provider never sees", async () => {
  const names = ["会計", "配送", "réserver", "files.read", "files_read", "x".repeat(90)];
  const tools = names.map((name) => ({ name, description: "Does it", parameters: {} }));
  const server = await serve([({ tools }) => tools.map(({ name }) => ({ tool: name })), "Done."], {
    provider: "openai",
  });
  const { message } = await server.model({ ...hello, tools });
  expect(message.tool_calls.map((call) => call.function.name)).toEqual(names);

  const results = message.tool_calls.map(({ id }) => ({ role: "tool", tool_call_id: id, content: "ok" }));
  await server.model({ messages: [...hello.messages, message, ...results], tools });
  const { messages, tools: offered } = server.requests[1].body;
  const namesIn = (list) => list.map((each) => each.function.name);
  expect(namesIn(messages[1].tool_calls)).toEqual(namesIn(offered));
  expect(offered[0].function.description).toBe("会計: Does it");
});

test("a flattened union says which keys belong together", async () => {
  expect((await sentToOllama(json(Mooring))).description).toContain('{ to: "buoy" } or { to: "quay", berth }');
});

test("a key or a default that looks like a keyword is left alone", async () => {
  const parameters = {
    type: "object",
    properties: { const: { type: "object", default: { $ref: "#", type: "array" } } },
  };
  expect(await sentToOllama(parameters)).toEqual(parameters);
});

test("references that double at each level do not blow a schema up", async () => {
  const level = (n) => ({
    type: "object",
    properties: { a: { $ref: `#/$defs/${n + 1}` }, b: { $ref: `#/$defs/${n + 1}` } },
  });
  const $defs = Object.fromEntries(Array.from({ length: 40 }, (_, n) => [n, level(n)]));
  expect(JSON.stringify(await sentToOllama({ ...level(0), $defs })).length).toBeLessThan(100_000);
});

describe("a tool call that is written as text", () => {
  async function run(replies, more = {}) {
    const ran = [];
    const input = z.object({ metres: z.number(), code: z.string().optional() });
    const order = tool({ name: "order", description: "Orders rope", input, run: (args) => void ran.push(args) });
    const brain = scripted([...replies, "Done."]);
    let shown = "";
    const onEvent = (event) => {
      if (event.type === "model.delta") shown = event.reset ? "" : shown + event.text;
    };
    const { output, usage } = await agent({ model: brain, tools: [order], ...more }).run("Order", { onEvent });
    return { ran, output, usage, shown, requests: brain.requests };
  }
  const call = '{"name": "order", "arguments": {"metres": 3}}';

  test.each([
    `<tool_call>\n${call}\n</tool_call>`,
    `<tool_call>${call}`,
    `<think>Maybe <tool_call>{}</tool_call></think>\n<tool_call>${call}</tool_call>`,
    call,
    `\`\`\`json\n${call}\n\`\`\``,
    '<|python_tag|>{"name": "order", "parameters": {"metres": 3}}',
    '{"type": "function", "function": {"name": "order", "arguments": "{\\"metres\\": 3}"}}',
    `[TOOL_CALLS][${call}]`,
    `<|tool_call|>[${call}]`,
    '[TOOL_CALLS]order[ARGS]{"metres": 3}',
    '<function=order>{"metres": 3}</function>',
    "<tool_call>\n<function=order>\n<parameter=metres>\n3\n</parameter>\n</function>\n</tool_call>",
  ])("is run, and not shown: %j", async (text) => {
    expect(await run([text])).toMatchObject({ ran: [{ metres: 3 }], output: "Done.", shown: "Done." });
  });

  test("keeps the words before it, several calls, and text that looks like a number", async () => {
    const second = "<function=order><parameter=metres>4</parameter><parameter=code>12</parameter></function>";
    const { ran, shown } = await run([`One moment.\n<tool_call>${call}</tool_call>\n${second}`]);
    expect([ran, shown]).toEqual([[{ metres: 3 }, { metres: 4, code: "12" }], "One moment.Done."]);
  });

  test.each([
    '<tool_call>{"name": "order", "arguments": {"metres": </tool_call>',
    `<tool_call>${call}</tool_call>\nI have ordered it.`,
    '<tool_call>{"name": "order", "arguments": {"metres": 12345678901234567891}}</tool_call>',
    "<|tool_calls_section_begin|><|tool_call_begin|>functions.order:0",
    `I could send ${call} for you.`,
    `Should I write <tool_call>${call}</tool_call>`,
  ])("is asked for again if it has no one reading: %j", async (text) => {
    const { ran, output, usage, requests } = await run([text, { tool: "order", args: { metres: 5 } }]);
    expect([ran, output, usage.requests]).toEqual([[{ metres: 5 }], "Done.", 3]);
    expect(requests[1].messages.at(-1).content).toContain("No tool was called");
    expect(JSON.stringify(requests[2].messages)).not.toContain("No tool was called");
  });

  test("fails the run if it never can be read", async () => {
    await expect(run(Array(3).fill("<tool_call>order three"))).rejects.toMatchObject({
      cause: { code: "invalid_output" },
      run: { usage: { requests: 3 } },
    });
  });

  test("is an example if the model gives it among other words twice", async () => {
    const text = `The request would be ${call}, as you asked.`;
    expect(await run([text, text])).toMatchObject({ ran: [], output: text });
  });

  test.each(["Models write `<tool_call>` first.", '{"name": "Ann", "arguments": {}}', '{"note": "<tool_call>"}'])(
    "is not found in an answer: %j",
    async (text) => {
      expect(await run([text])).toMatchObject({ ran: [], output: text, usage: { requests: 1 } });
    },
  );

  test("is not found in a structured answer of that very shape", async () => {
    const schema = z.object({ name: z.string(), arguments: z.object({ metres: z.number() }) });
    expect(await run([call], { schema })).toMatchObject({ ran: [], output: JSON.parse(call) });
  });

  test("runs only with arguments that were written, whatever surrounds them", async () => {
    const bits = [
      "<tool_call>",
      "</tool_call>",
      call,
      "[TOOL_CALLS]",
      "<function=order>",
      "</function>",
      "<parameter=metres>",
      "</parameter>",
      "```",
      "\n",
      "{",
      '"',
      "word",
    ];
    const property = fc.asyncProperty(
      fc.array(fc.constantFrom(...bits), { minLength: 1, maxLength: 5 }),
      async (parts) => {
        const { ran, output } = await run([parts.join(""), "Done."]);
        expect(ran.length).toBeLessThanOrEqual(parts.filter((part) => part === call).length);
        for (const args of ran) expect(args).toEqual({ metres: 3 });
        expect(output).not.toMatch(/^(<tool_call>|<function=|\[TOOL_CALLS])/);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 150 });
  });
});
