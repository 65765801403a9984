// Each text is judged by llama.cpp's own grammar engine.

import { answerGrammar, callGrammar, loadLlama } from "@loopwright/models/local";
import fc from "fast-check";
import { expect, test } from "vitest";
import { z } from "zod";

async function engineFor(grammar) {
  const parsed = await (await loadLlama()).createGrammar({ grammar });
  return (text) => parsed._testText(text);
}

const text = fc.oneof(
  fc.string({ unit: "binary", maxLength: 5 }),
  fc.constantFrom('"', "\\", "]", "^", "a-z", "\n", "\x7f", "#"),
);
// A key that is a number would move to the front of its object.
const key = fc
  .oneof(fc.constantFrom("a", "ab", "abc", "", "type", "constructor"), text)
  .filter((name) => !/^\d+$/.test(name));
const json = fc.jsonValue({ maxDepth: 1 });
const scalar = fc.oneof(text, fc.integer(), fc.boolean(), fc.constant(null));
const sample = (schema, values) => ({ schema, values });
const schemasOf = (samples) => samples.map(({ schema }) => schema);
const valuesOf = (samples) => samples.map(({ values }) => values);

const TREE = { type: "object", properties: { children: { type: "array", items: { $ref: "#/$defs/tree" } } } };
const trees = fc.letrec((tie) => ({
  tree: fc.record({ children: fc.array(tie("tree"), { maxLength: 2, depthIdentifier: "tree" }) }),
})).tree;

/** Gives a schema, with a generator of values that fit it. */
const { any: samples } = fc.letrec((tie) => ({
  any: fc.oneof(
    { maxDepth: 3, depthSize: "large" },
    tie("leaf"),
    tie("object"),
    tie("object"),
    tie("list"),
    tie("record"),
    tie("union"),
    tie("both"),
  ),
  leaf: fc.oneof(
    fc.constantFrom(
      sample({}, json),
      sample({ description: "Anything" }, json),
      sample({ type: "string" }, text),
      sample({ type: "string", format: "email", pattern: "@", minLength: 3 }, fc.constant("ann@example.com")),
      sample({ type: "number" }, fc.double({ noNaN: true, noDefaultInfinity: true })),
      sample({ type: "integer", maximum: 2 ** 53 }, fc.maxSafeInteger()),
      sample({ allOf: [{ type: "number" }, { type: "integer" }] }, fc.integer()),
      sample({ type: ["array", "boolean", "null"] }, fc.oneof(fc.array(json), fc.boolean(), fc.constant(null))),
      sample({ not: { type: "string" } }, fc.integer()),
      sample({ minimum: 3, required: ["a"] }, text),
      sample({ type: "object", patternProperties: { "^x": {} }, additionalProperties: false }, fc.record({ x1: json })),
      sample({ $ref: "#/$defs/tree" }, trees),
    ),
    fc
      .array(fc.oneof(scalar, json), { minLength: 1, maxLength: 3 })
      .map((all) => sample({ enum: all }, fc.constantFrom(...all))),
    scalar.map((only) => sample({ const: only }, fc.constant(only))),
  ),
  object: fc
    .tuple(
      fc.uniqueArray(fc.tuple(key, tie("any"), fc.boolean()), { selector: ([name]) => name, maxLength: 4 }),
      fc.constantFrom(false, undefined, { type: "integer" }),
    )
    .map(([fields, additionalProperties]) => {
      const properties = Object.fromEntries(fields.map(([name, { schema }]) => [name, schema]));
      const required = fields.filter(([, , needed]) => needed).map(([name]) => name);
      const members = fields.map(([name, { values }, needed]) =>
        fc.array(fc.tuple(fc.constant(name), values), { minLength: Number(needed), maxLength: 1 }),
      );
      const other = fc.tuple(
        key.filter((name) => !Object.hasOwn(properties, name)),
        fc.integer(),
      );
      const others = fc.array(other, { maxLength: additionalProperties === false ? 0 : 2 });
      const values = fc.tuple(...members, others).map((entries) => Object.fromEntries(entries.flat()));
      return sample({ type: "object", properties, required, additionalProperties }, values);
    }),
  list: fc
    .tuple(fc.array(tie("any"), { maxLength: 2 }), fc.option(tie("any")), fc.nat(3))
    .map(([first, rest, least]) => {
      const minItems = rest ? least : Math.min(least, first.length);
      const more = rest ? fc.array(rest.values, { minLength: 3, maxLength: 3 }) : fc.constant([]);
      const values = fc
        .tuple(fc.tuple(...valuesOf(first)), more, fc.nat(3))
        .map(([a, b, further]) => [...a, ...b].slice(0, minItems + further));
      return sample({ type: "array", prefixItems: schemasOf(first), items: rest?.schema ?? false, minItems }, values);
    }),
  record: tie("any").map(({ schema, values }) =>
    sample({ type: "object", additionalProperties: schema }, fc.dictionary(key, values, { maxKeys: 2 })),
  ),
  union: fc
    .array(tie("any"), { minLength: 1, maxLength: 3 })
    .map((options) => sample({ anyOf: schemasOf(options) }, fc.oneof(...valuesOf(options)))),
  both: fc.tuple(tie("any"), tie("any")).map(([a, b]) => {
    const part = (name, { schema }) => ({ properties: { [name]: schema }, required: [name] });
    const schema = { type: "object", allOf: [part("a", a), { oneOf: [part("b", b), false] }] };
    return sample(schema, fc.record({ a: a.values, b: b.values }));
  }),
}));

test("the grammar accepts every value that fits a generated schema", async () => {
  const cases = samples.chain(({ schema, values }) =>
    fc.tuple(fc.constant({ ...schema, $defs: { tree: TREE } }), fc.array(values, { minLength: 4, maxLength: 4 })),
  );
  const property = fc.asyncProperty(cases, async (generated) => {
    const [schema, values] = JSON.parse(JSON.stringify(generated));
    const accepts = await engineFor(answerGrammar(schema));
    for (const value of values) expect(accepts(JSON.stringify(value)), JSON.stringify(value)).toBe(true);
  });
  await fc.assert(property, { seed: 23, numRuns: 200, endOnFailure: true });
});

const Person = z.strictObject({
  name: z.string(),
  get spouse() {
    return Person.optional();
  },
});
const of = (schema) => z.toJSONSchema(schema, { io: "input" });

test.each([
  ["a union", of(z.union([z.int(), z.array(z.string())])), ["3", '[\n  "a",\n  "b"\n]'], ["null", "3.5", "[3]"]],
  ["an enum", of(z.enum(["Oslo", "Tromsø"])), ['"Tromsø"', ' "Oslo"'], ['"Rome"', "Oslo"]],
  [
    "a bound, which must not cut a value short",
    of(z.tuple([z.int().max(10), z.string().max(2)])),
    ['[31, "Ann"]'],
    ['[31, "Ann", 1]'],
  ],
  ["a least number of items", of(z.array(z.int()).min(2)), ["[1, 2]", "[1, 2, 3]"], ["[]", "[1]"]],
  [
    "recursion",
    of(Person),
    ['{"name": "A", "spouse": {"name": "B"}}'],
    ['{"name": "A", "spouse": 1}', "{}", '{"name": "A", "x": 1}'],
  ],
  [
    "an open object, whose optional keys keep their types in any order",
    of(z.object({ size: z.enum(["S"]).optional(), count: z.int().optional() })),
    ["{}", '{"count": 1, "size": "S"}', '{"sizes": 1, "siz": 2}'],
    ['{"size": "XL"}', '{"count": 1, "size": 2}', '{"count": 1,}'],
  ],
  ["a record with listed keys", of(z.partialRecord(z.enum(["a", "b"]), z.int())), ['{"b": 1, "a": 2}'], ['{"c": 1}']],
  [
    "a tuple of draft 7",
    { type: "array", items: [{ type: "integer" }], additionalItems: { type: "null" } },
    ["[1, null]"],
    ["[1, 2]"],
  ],
  ["OpenAPI's nullable", { type: "string", nullable: true }, ["null", '"a"'], ["1"]],
  ["a reference to itself", { anyOf: [{ $ref: "#" }, { type: "null" }] }, ["null"], ["nul"]],
  ["a reference to another document", { $ref: "other.json" }, ['{"a": [1]}'], ["{"]],
  ["a string", { type: "string" }, ['"a\\n\\u00e9"'], ['"a\nb"', '"\\x"', `${" ".repeat(50)}"a"`]],
])("%s", async (_, schema, good, bad) => {
  const accepts = await engineFor(answerGrammar(schema));
  expect([...good, ...bad].filter(accepts)).toEqual(good);
});

test("unions that multiply give a grammar of bounded size, which still accepts a valid value", async () => {
  const allOf = Array.from({ length: 30 }, (_, n) => ({ anyOf: [{ minProperties: 0 }, { maxProperties: n }] }));
  const grammar = answerGrammar({ type: "object", properties: { a: { type: "integer" } }, required: ["a"], allOf });
  expect(grammar.length).toBeLessThan(2_000_000);
  expect((await engineFor(grammar))('{"a": 1}')).toBe(true);
});

test("a call names a tool, and has that tool's arguments", async () => {
  const tools = [
    { name: "add", parameters: of(z.strictObject({ n: z.int() })) },
    { name: "stop", parameters: of(z.strictObject({})) },
  ];
  const call = (name, args) => `\n{"name": "${name}", "arguments": ${args}}\n</tool_call>`;
  const good = [call("add", '{"n": 1}'), `${call("add", '{"n": 1}')}\n<tool_call>${call("stop", "{}")}`];
  const bad = [call("add", "{}"), call("sum", "{}"), `${call("stop", "{}")} Done.`];
  expect([...good, ...bad].filter(await engineFor(callGrammar(tools)))).toEqual(good);
});
