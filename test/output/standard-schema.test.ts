import { toStandardJsonSchema } from "@valibot/to-json-schema";
import { type } from "arktype";
import { generate } from "loopwright/nodes";
import { scripted } from "loopwright/testing";
import * as v from "valibot";
import { describe, expect, expectTypeOf, test } from "vitest";
import { z as zod3 } from "zod/v3";
import { read } from "./read.ts";

const valibot = toStandardJsonSchema(
  v.object({
    port: v.pipe(v.string(), v.trim()),
    berths: v.array(
      v.pipe(
        v.number(),
        v.check((berth) => berth % 2 === 0, "must be even"),
      ),
    ),
    tide: v.optional(v.picklist(["high", "low"]), "high"),
  }),
);
const arktype = type({
  port: "string.trim",
  berths: type("number")
    .narrow((berth, ctx) => berth % 2 === 0 || ctx.mustBe("even"))
    .array(),
  tide: "'high' | 'low' = 'high'",
});

describe.each([
  ["valibot", valibot],
  ["arktype", arktype],
])("a schema of %s", (_, schema) => {
  test("gets the same repairs, and applies its defaults and transforms", async () => {
    const { output, repairs } = await read(schema, "Sure: {Port: ' Brest ', berths: ['2', 4,], tide: null}");
    expect(output).toEqual({ port: "Brest", berths: [2, 4], tide: "high" });
    expect(repairs).toContain("berths[0]: read the string as a number");
  });

  test("is sent as JSON Schema, and its refinements reach the model by path", async () => {
    const model = scripted(['{"port": "Brest", "berths": [2, 3]}', '{"port": "Brest", "berths": [2]}']);
    const { attempts } = await generate({ model, schema, prompt: "Go" });
    expect(model.requests[0].schema).toMatchObject({ type: "object", properties: { port: { type: "string" } } });
    expect(attempts[0].problems).toEqual([
      { path: ["berths", 1], message: expect.stringContaining("must be even"), received: "3" },
    ]);
  });
});

test("the output's type is inferred", async () => {
  const model = () => '{"port": "Brest", "berths": []}';
  type Visit = { port: string; berths: number[]; tide: "high" | "low" };
  expectTypeOf((await generate({ model, schema: valibot, prompt: "Go" })).output).toEqualTypeOf<Visit>();
  expectTypeOf((await generate({ model, schema: arktype, prompt: "Go" })).output).toEqualTypeOf<Visit>();
});

test("an async validator is awaited, and a library may know only draft 7", async () => {
  const input = ({ target }) => {
    if (target !== "draft-07") throw new Error("Unknown target");
    return { type: "number" };
  };
  const validate = async (value) => (value > 20 ? { issues: [{ message: "Too long" }] } : { value });
  const schema = { "~standard": { version: 1, vendor: "own", validate, jsonSchema: { input } } };
  expect((await read(schema, "30")).problems).toEqual([{ path: [], message: "Too long", received: "30" }]);
  expect((await read(schema, "3")).output).toBe(3);
});

test.each([
  [v.string(), /valibot schema that cannot give.*toStandardJsonSchema/],
  [toStandardJsonSchema(v.object({ on: v.date() })), /valibot schema that cannot give.*date/],
  [zod3.string(), /zod 4, not zod 3/],
])("a schema that cannot give JSON Schema is refused by name: %#", async (schema, message) => {
  await expect(generate({ model: scripted([]), schema, prompt: "Go" })).rejects.toThrow(message);
});
