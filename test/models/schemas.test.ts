import { Validator } from "@cfworker/json-schema";
import fc from "fast-check";
import { generate, ModelError, model } from "loopwright/nodes";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { fails, hello, says, serve, wired } from "./setup.ts";

const jsonSchema = (schema) => z.toJSONSchema(schema, { io: "input" });
const modeOf = ({ body }) => body.response_format?.type ?? "prompt";

/** Asks a server with OpenAI's rules, whose model gives `text`. */
async function askStrictly(schema, text) {
  const server = await serve([text], { provider: "openai" });
  const { message } = await server.model({ ...hello, schema: jsonSchema(schema) });
  expect(server.requests).toHaveLength(1);
  const [request] = server.requests;
  return { content: message.content, mode: modeOf(request), sent: request.body.response_format?.json_schema?.schema };
}

const Tree = z.object({
  name: z.string(),
  get children() {
    return z.array(Tree).optional();
  },
});
const Nest = z.array(z.lazy(() => z.union([z.number(), Nest])));
const Counts = z.record(z.string(), z.number());
const Event = z.discriminatedUnion("is", [
  z.object({ is: z.literal("clear"), at: z.string().nullable() }),
  z.object({ is: z.literal("set"), at: z.string().optional() }),
]);

describe("strict mode", () => {
  test.each([
    [
      "optional keys",
      z.object({ a: z.string().optional(), b: z.number().default(1), c: z.string().nullable() }),
      { a: null, b: null, c: null },
      { c: null },
    ],
    ["a list at the root", z.array(z.string()), { result: ["a"] }, ["a"]],
    ["a scalar at the root", z.enum(["yes", "no"]), { result: "no" }, "no"],
    ["null at the root", z.string().nullable(), { result: null }, null],
    ["a record", z.object({ n: Counts }), { n: [{ key: "a", value: 1 }] }, { n: { a: 1 } }],
    ["an empty record", Counts, { result: [] }, {}],
    ["a record of known keys", z.partialRecord(z.enum(["a", "b"]), z.number()), { a: 1, b: null }, { a: 1 }],
    ["a tuple", z.tuple([z.string(), z.number()]), { result: { item2: 1, item1: "a" } }, ["a", 1]],
    [
      "a union whose null depends on the branch",
      z.array(Event),
      {
        result: [
          { is: "clear", at: null },
          { is: "set", at: null },
        ],
      },
      [{ is: "clear", at: null }, { is: "set" }],
    ],
    ["mixed literals", z.object({ a: z.literal([1, "one"]) }), { a: 1 }, { a: 1 }],
    [
      "recursion",
      Tree,
      { name: "a", children: [{ name: "b", children: null }] },
      { name: "a", children: [{ name: "b" }] },
    ],
    ["recursion under a wrapper", Nest, { result: [1, [2, []]] }, [1, [2, []]]],
    ["a key called result", z.object({ result: z.array(z.string()).optional() }), { result: ["a"] }, { result: ["a"] }],
  ])("expresses %s, and maps the answer back", async (_, schema, strict, plain) => {
    const { content, sent } = await askStrictly(schema, JSON.stringify(strict));
    expect(new Validator(sent, "2020-12").validate(strict).errors).toEqual([]);
    expect(JSON.parse(content)).toEqual(plain);
  });

  test.each([
    [
      "numbers",
      z.array(z.number()),
      '{"result": [12345678901234567890, 1.10, 1e400]}',
      "[12345678901234567890,1.10,1e400]",
    ],
    ["escapes", z.string(), '{"result": "\\u00e9 \\"}],\\\\"}', '"\\u00e9 \\"}],\\\\"'],
    [
      "repeated keys",
      Counts,
      '{"result":[{"key":"__proto__","value":1},{"key":"__proto__","value":2}]}',
      '{"__proto__":1,"__proto__":2}',
    ],
  ])("keeps %s as written", async (_, schema, strict, plain) => {
    expect((await askStrictly(schema, strict)).content).toBe(plain);
  });

  test.each([
    ["is cut off", z.array(z.string()), '{"result": ["a"'],
    ["has more than the wrapper", z.array(z.string()), '{"result":["a"],"more":["b"]}'],
    ["has two wrappers", z.array(z.string()), '{"result":["a"],"result":["b"]}'],
    ["ignores the format", Counts, '{"result":1}'],
    ["gives an optional key twice", z.object({ a: z.string().optional() }), '{"a":"x","a":null}'],
    ["nests without end", Nest, `{"result":${"[".repeat(20_000)}${"]".repeat(20_000)}}`],
  ])("leaves alone a reply that %s", async (_, schema, text) => {
    expect((await askStrictly(schema, text)).content).toBe(text);
  });

  const deep = Array.from({ length: 11 }).reduce((inner) => z.object({ inner }), z.string());
  test.each([
    ["any value", z.object({ a: z.unknown() }), "json_object"],
    ["a loose object", z.looseObject({ a: z.string() }), "json_object"],
    ["a key that may be null or absent", z.object({ a: z.string().nullish() }), "json_object"],
    ["a record or a list", z.object({ a: z.union([Counts, z.array(z.string())]) }), "json_object"],
    ["eleven levels", deep, "json_object"],
    [
      "too many keys",
      z.object(Object.fromEntries(Array.from({ length: 5001 }, (_, n) => [`k${n}`, z.null()]))),
      "json_object",
    ],
    ["a tuple with a rest", z.tuple([z.string()], z.number()), "prompt"],
  ])("gives way to a weaker mode for %s", async (_, schema, mode) => {
    expect(await askStrictly(schema, '{"a":null}')).toMatchObject({ mode, content: '{"a":null}' });
  });

  test("gives back any value of any schema", async () => {
    // Each sample is a schema, a value, and that value in strict form.
    const { sample } = fc.letrec((tie) => ({
      sample: fc.oneof(
        { maxDepth: 3 },
        fc.string().map((text) => [z.string(), text, text]),
        fc.integer().map((n) => [z.union([z.boolean(), z.int()]), n, n]),
        tie("sample").map(([schema, value, strict]) => [z.array(schema), [value, value], [strict, strict]]),
        fc
          .tuple(fc.string(), tie("sample"))
          .map(([key, [schema, value, strict]]) => [
            z.record(z.string(), schema),
            { [key]: value },
            [{ key, value: strict }],
          ]),
        fc
          .tuple(tie("sample"), tie("sample"))
          .map(([a, b]) => [z.tuple([a[0], b[0]]), [a[1], b[1]], { item1: a[2], item2: b[2] }]),
        fc
          .tuple(tie("sample"), tie("sample"))
          .map(([a, b]) => [
            z.object({ result: a[0], gone: b[0].optional() }).or(z.object({ other: b[0] })),
            { result: a[1] },
            { result: a[2], gone: null },
          ]),
      ),
    }));
    const property = fc.asyncProperty(sample, async ([schema, value, strict]) => {
      const { ask, sent } = wired([says(JSON.stringify({ result: strict }, null, 1))], { schemaMode: "strict" });
      const { message } = await ask({ ...hello, schema: jsonSchema(schema) });
      expect(new Validator(sent[0].body.response_format.json_schema.schema).validate({ result: strict }).valid).toBe(
        true,
      );
      expect(message.content).toBe(JSON.stringify(value));
    });
    await fc.assert(property, { seed: 1, numRuns: 150 });
  });
});

// Each of these was seen on llama.cpp's server, and test/live holds it to them.
describe("a server with a grammar", () => {
  async function sentFor(schema, schemaMode = "schema") {
    const { ask, sent } = wired([], { schemaMode });
    await ask({ ...hello, schema: jsonSchema(schema) });
    return sent[0].body.response_format.json_schema.schema;
  }

  test.each(["schema", "strict"])(
    "gets no bound or pattern in %s mode, as it would cut a value to fit",
    async (mode) => {
      const schema = z.object({
        maximum: z.int().max(10),
        pattern: z.string().max(2).regex(/^\d+$/),
        all: z.array(z.string()).max(1),
      });
      expect((await sentFor(schema, mode)).properties).toEqual({
        maximum: { type: "integer" },
        pattern: { type: "string" },
        all: { type: "array", items: { type: "string" } },
      });
    },
  );

  test.each(["schema", "strict"])("gets a list's least length in %s mode", async (mode) => {
    expect((await sentFor(z.object({ all: z.array(z.string()).min(2) }), mode)).properties.all.minItems).toBe(2);
  });

  test("gets no `items: false` and no reference to the root, which it refuses", async () => {
    expect(await sentFor(z.tuple([z.string()]))).toEqual({
      type: "array",
      prefixItems: [{ type: "string" }],
      minItems: 1,
    });
    const sent = await sentFor(Tree);
    expect(JSON.stringify(sent)).not.toContain('"#"');
    expect(new Validator(sent).validate({ name: "a", children: [{ name: 1 }] }).valid).toBe(false);
  });
});

describe("a refused mode", () => {
  const schema = jsonSchema(z.object({ a: z.string() }));
  const refusal = (message, status = 400) => fails(status, { error: { message } });

  test("gives way to the next, and is not tried again", async () => {
    const { ask, sent } = wired([refusal("response_format is unavailable"), refusal("Bad request", 422)]);
    await ask({ ...hello, schema });
    await ask({ ...hello, schema: jsonSchema(Tree) });
    expect(sent.map(modeOf)).toEqual(["json_schema", "json_object", "prompt", "prompt"]);
  });

  test("is remembered for a model that is given by name", async () => {
    const server = await serve(() => '{"a":"x"}', { provider: "deepseek" });
    for (const _ of [1, 2])
      await generate({ model: server.modelName, schema: z.object({ a: z.string() }), prompt: "Go" });
    // The second request only leaves out the token probabilities, in case those were refused.
    expect(server.requests.map(modeOf)).toEqual(["json_schema", "json_schema", "json_object", "json_object"]);
  });

  test("still serves other schemas, when only one was refused", async () => {
    const { ask, sent } = wired([refusal("JSON schema conversion failed", 500)]);
    for (const each of [schema, schema, jsonSchema(Tree)]) await ask({ ...hello, schema: each });
    expect(sent.map(modeOf)).toEqual(["json_schema", "json_object", "json_object", "json_schema"]);
  });

  test("is not blamed for an error that comes in every mode", async () => {
    const { ask, sent } = wired([1, 2, 3].map(() => refusal("Bad temperature")));
    await expect(ask({ ...hello, schema })).rejects.toThrow("Bad temperature");
    await ask({ ...hello, schema });
    expect(modeOf(sent[3])).toBe("json_schema");
  });

  test("is not blamed for a full context", async () => {
    const server = await serve([
      new ModelError("provider_error", "exceeds the available context size", { status: 400 }),
    ]);
    await expect(server.model({ ...hello, schema })).rejects.toThrow("larger context");
    expect(server.requests).toHaveLength(1);
  });
});

test("an answer that the server's own check threw out is healed", async () => {
  const rejected = fails(400, {
    error: { code: "json_validate_failed", message: "Bad JSON", failed_generation: '{"b":1}' },
  });
  const { attempts, output } = await generate({
    model: wired([rejected, says('{"a":1}')]).ask,
    schema: z.object({ a: z.number() }),
    prompt: "Go",
  });
  expect([attempts[0].reply, output]).toEqual(['{"b":1}', { a: 1 }]);
});

test("schemaMode picks the mode", async () => {
  const server = await serve(() => "{}");
  for (const schemaMode of ["json", "prompt"])
    await model(server.modelName, { schemaMode })({ ...hello, schema: jsonSchema(Tree) });
  expect(server.requests.map(modeOf)).toEqual(["json_object", "prompt"]);
});
