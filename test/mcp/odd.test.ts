import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { ODD_SCHEMAS } from "../agents/odd-schemas.ts";
import { calling, connect, listen, oldServer, oldWith } from "./setup.ts";

const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
afterEach(() => void warn.mockClear());

const withProperty = (schema) => ({ type: "object", properties: { a: schema } });
const allowed = { approve: () => true };

const USABLE = [
  { name: "plain" },
  { name: "no_schema", inputSchema: null, description: null, title: 7 },
  { name: "no_type", inputSchema: { properties: { a: { type: "string" } } } },
  { name: "nulls", inputSchema: { type: "object", properties: null, required: null } },
  { name: "php", inputSchema: { type: "object", properties: [] } },
  { name: "draft3", inputSchema: withProperty({ type: "string", required: false }) },
  { name: "python_pattern", inputSchema: withProperty({ type: "string", pattern: "(?P<n>x)" }) },
  { name: "odd_output", outputSchema: { type: "array", items: { $ref: "#/nowhere" } }, icons: "none" },
  { name: "odd_hint", annotations: { readOnlyHint: "true" } },
  { name: "keywords_as_names", inputSchema: { properties: { type: {}, required: {}, $ref: {}, enum: {} } } },
];
const UNUSABLE = [
  [{ name: null }, /no name/],
  [{ name: "list", inputSchema: { type: "array" } }, /not an object/],
  [{ name: "text", inputSchema: "{}" }, /not an object/],
  [{ name: "str", inputSchema: withProperty({ type: "str" }) }, /unknown type "str"/],
  [{ name: "dangling", inputSchema: withProperty({ $ref: "#/$defs/Gone" }) }, /does not contain/],
  [{ name: "bare", inputSchema: withProperty("string") }, /"properties"/],
  [{ name: "one_required", inputSchema: { type: "object", required: "a" } }, /"required"/],
  [{ name: "task", execution: { taskSupport: "required" } }, /task/],
] as const;
const ALL = [...UNUSABLE.map(([tool]) => tool), ...USABLE];

/** A server of revision 2026-07-28 with no SDK, since the SDK would refuse to send these. */
async function newServer(tools) {
  const results = {
    "server/discover": { supportedVersions: ["2026-07-28"], capabilities: { tools: {} } },
    "tools/list": { tools: tools.map((tool) => ({ inputSchema: { type: "object" }, ...tool })), nextCursor: null },
  };
  const { url } = await listen(async (request, response) => {
    const { id, method, params } = JSON.parse((await request.toArray()).join(""));
    const result = results[method] ?? { content: [{ type: "text", text: `called ${params.name}` }] };
    const body = { jsonrpc: "2.0", id, result: { resultType: "complete", ttlMs: 0, cacheScope: "private", ...result } };
    response.setHeader("content-type", "application/json").end(JSON.stringify(body));
  });
  return { url };
}

test.each([
  ["an old", () => oldServer({ pages: [ALL.slice(0, 4), ALL.slice(4)] })],
  ["a new", () => newServer(ALL)],
])("of %s server, odd tools work where they can, and each of the rest is reported", async (_, entry) => {
  const { capabilities, skipped } = await connect({ s: await entry() });
  const tools = capabilities[0].tools;
  const calls = tools.map(({ name }) => ({ tool: name }));
  const { toolCalls } = await calling(capabilities, calls, allowed).run("Go");
  expect(toolCalls.map(({ result }) => result)).toEqual(USABLE.map(({ name }) => `called ${name}`));
  expect(tools.every(({ destructive }) => destructive)).toBe(true);
  expect(skipped).toEqual(
    UNUSABLE.map(([{ name }, reason]) => ({ server: "s", tool: name ?? "", reason: expect.stringMatching(reason) })),
  );
  expect(warn).toHaveBeenCalledTimes(UNUSABLE.length);
  expect(warn).toHaveBeenCalledWith('Tool "list" of MCP server "s" is left out. Its input is not an object.');
});

test("tools whose schemas are odd but legal are offered, and can be called", async () => {
  const server = await newServer(ODD_SCHEMAS.map(([name, inputSchema]) => ({ name, inputSchema })));
  const { capabilities, skipped } = await connect({ s: server });
  expect(skipped).toEqual([]);
  const calls = ODD_SCHEMAS.map(([name, , args]) => ({ tool: `s__${name}`, args }));
  const { toolCalls } = await calling(capabilities, calls, allowed).run("Go");
  expect(toolCalls.map(({ result, error }) => result ?? error)).toEqual(ODD_SCHEMAS.map(([name]) => `called ${name}`));
});

test("a repeated name and a tool that the client drops are reported, and one that is switched off is not", async () => {
  const header = { name: "header", inputSchema: withProperty({ type: "object", "x-mcp-header": "bad name" }) };
  const entry = await newServer([{ name: "twice" }, { name: "twice" }, header, UNUSABLE[1][0]]);
  const { capabilities, skipped } = await connect({ s: { ...entry, disabledTools: ["list"] } });
  expect([capabilities[0].tools.length, skipped.map(({ tool }) => tool)]).toEqual([1, ["twice", "header"]]);
});

test("an odd result reaches the model, since the tool has run", async () => {
  const text = (text) => ({ type: "text", text });
  const cases = [
    [{ content: "Plain" }, "Plain"],
    [{ content: [text("Kept"), { type: "video", data: "AAAA" }] }, "Kept\n[video, not shown]"],
    [{ content: [{ type: "json", json: { n: 1 } }] }, '{"type":"json","json":{"n":1}}'],
    [{ content: [{ text: "No type" }, { ...text("Noted"), annotations: { priority: 9 } }] }, "No type\nNoted"],
    [{ content: [text("Fine")], isError: null, structuredContent: null }, "Fine"],
    [{ content: null, structuredContent: [1, 2] }, "[1,2]"],
    [{ toolResult: 7 }, '{"toolResult":7}'],
  ];
  const { capabilities } = await connect({ s: oldWith(["reply"]) });
  const results = [...cases.map(([result]) => result), { content: "Broken", isError: 1 }];
  const calls = results.map((result) => ({ tool: "s__reply", args: { result } }));
  const { toolCalls } = await calling(capabilities, calls).run("Go");
  expect(toolCalls).toMatchObject([...cases.map(([, result]) => ({ result })), { error: "Broken" }]);
});

/** JSON of any shape, made of the words that the protocol and JSON Schema give a meaning to. */
function madeOf(keys, words) {
  const { object } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(...words, null, true, 1),
      fc.array(tie("value"), { maxLength: 2 }),
      tie("object"),
    ),
    object: fc.dictionary(fc.constantFrom(...keys), tie("value"), { maxKeys: 3 }),
  }));
  return fc.sample(object, { seed: 9, numRuns: 100 });
}

test("whatever its schema, a tool is offered or reported, and does not cost the others", async () => {
  const keys = "type properties items required enum anyOf allOf $ref $defs pattern default propertyNames".split(" ");
  const schemas = madeOf(keys, ["object", "string", "array", "#", "#/properties/a", "("]);
  const listed = schemas.map((schema, n) => ({ name: `t${n}`, inputSchema: n % 2 ? schema : withProperty(schema) }));
  const { capabilities, skipped } = await connect({ s: oldServer({ pages: [listed] }) });
  const { tools } = capabilities[0];
  expect([tools.length + skipped.length, tools.length > 20, skipped.length > 20]).toEqual([100, true, true]);
  const calls = tools.map(({ name }) => ({ tool: name, args: { a: null } }));
  const { toolCalls } = await calling(capabilities, calls, allowed).run("Go");
  expect(toolCalls.map(({ result, error }) => result ?? error)).toEqual(
    tools.map(() => expect.stringMatching(/^called|did not run/)),
  );
});

test("whatever its shape, a result reaches the model as text", async () => {
  const keys = "content structuredContent type text data mimeType resource uri toolResult".split(" ");
  const results = madeOf(keys, ["text", "image", "resource", "resource_link", ""]);
  const { capabilities } = await connect({ s: oldWith(["reply"]) });
  const calls = results.map((result, n) => ({
    tool: "s__reply",
    args: { result: n % 2 ? result : { content: [result] } },
  }));
  const { toolCalls } = await calling(capabilities, calls).run("Go");
  expect(toolCalls.map(({ result, error }) => error ?? typeof result)).toEqual(results.map(() => "string"));
});
