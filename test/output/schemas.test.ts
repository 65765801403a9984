import { generate } from "loopwright/nodes";
import { scripted } from "loopwright/testing";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { REFUSED, read } from "./read.ts";

/** Reads `json` as the one key of an object. */
async function field(schema, json) {
  const { output, problems } = await read(z.object({ v: schema }), `{"v": ${json}}`);
  return problems ? { problems } : output.v;
}

describe("a string is read as another type only when it spells exactly that", () => {
  test.each([
    [z.number(), '" -1.5e3 "', -1500],
    [z.boolean(), '"TRUE"', true],
    [z.literal(3), '"3"', 3],
    [z.enum(["low", "high"]), '" Low"', "low"],
    [z.enum(["mW", "MW"]), '"MW"', "MW"],
    [z.tuple([z.int(), z.boolean()]), '["1", "false"]', [1, false]],
    [z.record(z.string(), z.int()), '{"a": "1"}', { a: 1 }],
    [z.record(z.enum(["a", "b"]), z.int()), '{"A": 1, "b": "2"}', { a: 1, b: 2 }],
    [z.string(), '"[1]"', "[1]"],
    [z.unknown(), '"1"', "1"],
  ])("reads case %#: %o %s", async (schema, json, value) => expect(await field(schema, json)).toStrictEqual(value));

  test.each([
    ...['"007"', '"1.250"', '"$5"', '"5 kg"', '" "', '"0x10"', "true", "null", "[5]"].map((json) => [json, z.number()]),
    ...['"yes"', '"0"', "1", '""'].map((json) => [json, z.boolean()]),
    ...["7", "true", '["a"]'].map((json) => [json, z.string()]),
    ['"a"', z.array(z.string())],
    ['"a, b"', z.array(z.string())],
    ['"mw"', z.enum(["mW", "MW"])],
    ['"hgih"', z.enum(["low", "high"])],
    ['"7.5"', z.int()],
  ])("refuses %s", async (json, schema) => expect(await field(schema, json)).toEqual(REFUSED));
});

describe("coercing schemas", () => {
  test('"false" is false, and exact spellings pass', async () => {
    expect(await field(z.coerce.boolean(), '"false"')).toBe(false);
    expect(await field(z.coerce.date(), '"2024-02-29"')).toEqual(new Date("2024-02-29"));
    expect(await field(z.coerce.date(), '"2024-02-29T10:00:00+01:00"')).toEqual(new Date("2024-02-29T09:00:00Z"));
    expect(await field(z.coerce.bigint(), '"9007199254740993"')).toBe(9007199254740993n);
  });

  test.each([
    ...['"no"', '""', "0", "null", "{}"].map((json) => [json, z.coerce.boolean()]),
    ...['""', "null", "[]", "true"].map((json) => [json, z.coerce.number()]),
    ...["null", "{}"].map((json) => [json, z.coerce.string()]),
    ...['"2023-02-30"', '"01/02/2024"', '"7"', "null", "0"].map((json) => [json, z.coerce.date()]),
    ['""', z.coerce.bigint()],
    ['"no"', z.coerce.boolean().optional()],
    ['"no"', z.coerce.boolean().catch(false)],
    ['""', z.coerce.number().nullable()],
    ['""', z.coerce.number().pipe(z.int())],
  ])("never turn %s into a value", async (json, schema) => expect(await field(schema, json)).toEqual(REFUSED));

  test("are refused in a union where they would take another branch's values", async () => {
    await expect(field(z.union([z.coerce.number(), z.null()]), "null")).rejects.toThrow(/v is a union .* Put it last/);
    expect(await field(z.union([z.null(), z.coerce.number()]), "null")).toBeNull();
  });

  test("never make up a missing key", async () => {
    expect(await read(z.object({ a: z.coerce.boolean(), b: z.coerce.string() }), "{}")).toEqual(REFUSED);
  });
});

describe("the schema's own conversions", () => {
  test("transforms, defaults, catch and preprocess apply, once", async () => {
    let calls = 0;
    const schema = z.object({
      cents: z.number().transform((euros) => (calls++ === 0 ? euros * 100 : Number.NaN)),
      tags: z.array(z.string()).default([]),
      mood: z.enum(["glad", "other"]).catch("other"),
      parts: z.preprocess((text) => String(text).split(","), z.array(z.string())),
      on: z.preprocess((text) => new Date(String(text)), z.date()),
    });
    const { output } = await read(schema, '{"cents": "2", "tags": null, "mood": "sad", "parts": "a,b", "on": "2024"}');
    expect(output).toEqual({ cents: 200, tags: [], mood: "other", parts: ["a", "b"], on: new Date("2024") });
  });

  test("async refinements run, and their messages are problems", async () => {
    const schema = z.string().refine(async (name) => name === "Ada", "No such user");
    expect(await field(schema, '"Ada"')).toBe("Ada");
    expect(await field(schema, '"Bo"')).toEqual({
      problems: [{ path: ["v"], message: "No such user", received: '"Bo"' }],
    });
  });

  test("a type that JSON cannot hold is refused with its path and the fix", async () => {
    await expect(read(z.object({ trip: z.object({ on: z.date() }) }), "{}")).rejects.toThrow(
      "generate(): trip.on is a z.date(), which JSON cannot hold. Use z.iso.datetime() or z.coerce.date().",
    );
  });
});

test("the model is shown an integer's own bounds, and not the safe ones", async () => {
  const model = scripted(["[1, 2]"]);
  await generate({ model, schema: z.tuple([z.int(), z.int().min(0).optional()]), prompt: "Go" });
  expect(model.requests[0].messages[0].content).toContain('[{"type":"integer"},{"type":"integer","minimum":0}]');
  expect(await field(z.int(), "1e20")).toEqual(REFUSED);
});

describe("keys", () => {
  const Person = z.object({ firstName: z.string(), email: z.string().optional(), boss: z.string().nullish() });

  test("another case or separator is the same key", async () => {
    for (const key of ["first_name", "First Name", "FIRST-NAME"]) {
      expect((await read(Person, `{"${key}": "Ada"}`)).output).toStrictEqual({ firstName: "Ada" });
    }
  });

  test("null is absent only where null is not allowed", async () => {
    const { output } = await read(Person, '{"firstName": "Ada", "email": null, "boss": null}');
    expect(output).toStrictEqual({ firstName: "Ada", boss: null });
    expect(await read(Person, '{"firstName": null}')).toEqual(REFUSED);
  });

  test.each(["emial", "emails", "mail", "email_address", "workEmail", "bos"])("%s is not dropped", async (key) => {
    expect((await read(Person, `{"firstName": "Ada", "${key}": "x"}`)).problems[0].message).toContain("Did you mean");
  });

  test("other unknown keys are the schema's business", async () => {
    const reply = '{"a": 1, "why": "x"}';
    expect((await read(z.object({ a: z.int() }), reply)).output).toEqual({ a: 1 });
    expect((await read(z.looseObject({ a: z.int() }), reply)).output).toEqual({ a: 1, why: "x" });
    expect((await read(z.strictObject({ a: z.int() }), reply)).problems[0].path).toEqual(["why"]);
  });

  test("keys that differ only in case stay apart when the schema has both", async () => {
    const schema = z.object({ id: z.int().optional(), ID: z.int().optional(), n: z.int() });
    expect((await read(schema, '{"ID": 1, "n": 0}')).output).toEqual({ ID: 1, n: 0 });
    expect(await read(schema, '{"Id": 1, "n": 0}')).toEqual(REFUSED);
  });

  test("__proto__ is data: it supplies no key and is never lost quietly", async () => {
    const reply = '{"__proto__": {"admin": true}}';
    expect(await read(z.object({ admin: z.boolean() }), reply)).toEqual(REFUSED);
    expect(await read(z.record(z.string(), z.unknown()), reply)).toEqual(REFUSED);
    expect(JSON.stringify((await read(z.unknown(), reply)).output)).toBe('{"__proto__":{"admin":true}}');
    expect({}.admin).toBeUndefined();
  });

  test("an optional key called constructor may be absent", async () => {
    const schema = z.object({ name: z.string(), constructor: z.string().optional() });
    expect(Object.entries((await read(schema, '{"name": "Ada"}')).output)).toEqual([["name", "Ada"]]);
  });
});

describe("unions", () => {
  const Shape = z.discriminatedUnion("kind", [
    z.object({ kind: z.literal("circle"), radius: z.number().positive() }),
    z.object({ kind: z.literal("box"), width: z.number(), height: z.number(), label: z.string().optional() }),
  ]);

  test("a value that fits a branch is left alone", async () => {
    expect(await field(z.union([z.number(), z.string()]), '"7"')).toBe("7");
    expect(await field(z.union([z.int().min(0), z.string().min(1)]), '"7"')).toBe("7");
  });

  test("repairs reach into the branch that is meant", async () => {
    const box = await field(Shape, '{"Kind": "BOX", "width": "1", "height": 2, "label": null}');
    expect(box).toStrictEqual({ kind: "box", width: 1, height: 2 });
    const wide = z.union([z.object({ name: z.string(), age: z.int() }), z.object({ name: z.string() })]);
    expect(await field(wide, '{"name": "Ada", "age": "36"}')).toEqual({ name: "Ada", age: 36 });
  });

  test("two branches that repair a value differently refuse it", async () => {
    expect(await field(z.union([z.literal("TRUE"), z.boolean()]), '"true"')).toEqual(REFUSED);
  });

  test.each([
    [{ a: z.int() }, { a: z.int().describe("The first"), b: z.int() }, { a: 1, b: 2 }],
    [{ name: z.string().optional() }, { error: z.string() }, { error: "x" }],
    [{ n: z.coerce.number() }, { n: z.null() }, { n: null }],
  ])("a branch that would spoil a later one's values must come after it: %#", async (wide, narrow, value) => {
    const [first, second, json] = [z.object(wide), z.object(narrow), JSON.stringify(value)];
    await expect(field(z.union([first, second]), json)).rejects.toThrow(/v is a union .* Put the narrower one first/);
    expect(await field(z.union([second, first]), json)).toEqual(value);
  });

  test.each([
    z.strictObject({ a: z.string() }),
    z.object({ a: z.email() }),
    z.object({ a: z.literal("y") }),
    z.object({ a: z.string().refine((a) => a !== "x") }),
    z.object({ a: z.string() }).refine(({ a }) => a !== "x"),
    z.object({ a: z.string(), c: z.int() }),
  ])("a branch that can turn a later one's values down may come first: %#", async (first) => {
    const union = z.union([first, z.object({ a: z.string(), b: z.int() })]);
    expect(await field(union, '{"a": "x", "b": 1}')).toEqual({ a: "x", b: 1 });
  });

  test("the closest branch explains a failure", async () => {
    expect((await field(Shape, '{"kind": "box", "width": 1}')).problems).toEqual([
      { path: ["v", "height"], message: "This required key is missing.", expected: "number" },
    ]);
    const contact = z.union([z.string(), z.object({ phone: z.string() }), z.object({ email: z.email() })]);
    expect((await field(contact, '{"email": "x"}')).problems).toMatchObject([
      { path: ["v", "email"], received: '"x"' },
    ]);
  });

  test("an unknown tag lists every tag", async () => {
    expect((await field(Shape, '{"kind": "circel", "radius": 1}')).problems).toEqual([
      {
        path: ["v", "kind"],
        message: 'This is not one of the allowed values. Did you mean "circle"?',
        expected: '"circle" or "box"',
        received: '"circel"',
      },
    ]);
  });

  test("a wrong type lists every type", async () => {
    const { problems } = await field(z.union([z.array(z.int()), z.object({ a: z.int() })]), "true");
    expect(problems).toMatchObject([{ path: ["v"], expected: "array or object", received: "true" }]);
  });

  test("a recursive union is repaired at depth, without trying every path", async () => {
    const Sum = z.lazy(() =>
      z.discriminatedUnion("op", [
        z.object({ op: z.literal("neg"), of: Sum }),
        z.object({ op: z.literal("abs"), of: Sum }),
        z.object({ op: z.literal("num"), value: z.number() }),
      ]),
    );
    const nest = (value) => `${'{"OP": "abs", "of": '.repeat(60)}{"op": "num", "value": ${value}}${"}".repeat(60)}`;
    expect((await read(Sum, nest('"1"'))).output).toEqual(JSON.parse(nest("1").replaceAll("OP", "op")));
    expect((await read(Sum, nest('"x"'))).problems).toMatchObject([{ path: [...Array(60).fill("of"), "value"] }]);
  });

  test("the halves of an intersection know of each other's keys", async () => {
    const both = z.intersection(
      z.object({ names: z.array(z.string()).optional() }),
      Shape.or(z.object({ name: z.int() })),
    );
    expect(await field(both, '{"name": "1"}')).toEqual({ name: 1 });
  });
});

describe("a scalar at the root", () => {
  test.each([
    ["42", z.int(), 42],
    ["```json\n42\n```", z.int(), 42],
    ['<think>41?</think>\n"42"', z.int(), 42],
    ['{"value": 42}', z.int(), 42],
    ["False", z.boolean(), false],
    ['"a [1] {b"', z.string(), "a [1] {b"],
    ["High\n", z.enum(["low", "high"]), "high"],
    ["null", z.object({ a: z.int() }).nullable(), null],
  ])("reads %j", async (reply, schema, value) => expect((await read(schema, reply)).output).toBe(value));

  test.each([
    ["Not 42", z.int()],
    ["42 or 43", z.int()],
    ["1,250", z.int()],
    ["true, if it rains", z.boolean()],
    ["Sorry, I cannot.", z.string()],
    ['"cut sho', z.string()],
    ["not high", z.enum(["low", "high"])],
    ['{"value": 42} no, {"value": "many"}', z.int()],
  ])("refuses %j", async (reply, schema) => expect(await read(schema, reply)).toEqual(REFUSED));
});
