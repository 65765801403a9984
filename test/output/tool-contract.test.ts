import { toolContractOf } from "@loopwright/nodes";
import { toStandardJsonSchema } from "@valibot/to-json-schema";
import { type } from "arktype";
import fc from "fast-check";
import { agent, tool } from "loopwright/nodes";
import { scripted } from "loopwright/testing";
import * as v from "valibot";
import { expect, test } from "vitest";

/** Whether a tool with this input runs when the model calls it with these arguments. */
async function runs(input, args) {
  const ran: unknown[] = [];
  const order = tool({ name: "order", description: "Orders", input, run: (given) => void ran.push(given) });
  await agent({ model: scripted([{ tool: "order", args }, "Done."]), tools: [order] }).run("Order");
  return ran.length > 0;
}
const withPort = (port) => ({ type: "object", properties: { port: { type: "string", ...port } } });

test.each([
  ["\\A[a-z]+\\Z", "brest", "brest!"],
  ["^(?P<name>[a-z]+)$", "brest", "42"],
  ["^[[:alpha:]_]+$", "Le_Havre", "42"],
])("the pattern %s of another dialect is translated", async (pattern, good, bad) => {
  expect([await runs(withPort({ pattern }), { port: good }), await runs(withPort({ pattern }), { port: bad })]).toEqual(
    [true, false],
  );
});

test.each([{ pattern: "(?i)^brest$" }, { pattern: "^\\w++$" }, { format: "date-time" }, { format: "uri" }])(
  "%j is left to the tool, and the rest is still checked",
  async (rule) => {
    expect([await runs(withPort(rule), { port: "Brest" }), await runs(withPort(rule), { port: [] })]).toEqual([
      true,
      false,
    ]);
  },
);

test("a pattern that JavaScript reads keeps its meaning, and no other pattern stops a tool from being called", async () => {
  const joined = (units, maxLength) =>
    fc.array(fc.constantFrom(...units), { maxLength }).map((parts) => parts.join(""));
  const syntax = [
    ..."ad-.^$+*|()[]\\",
    "\\d",
    "\\w-",
    "\\.",
    "\\\\",
    "\\-",
    "[\\d-]",
    "[a\\-z]",
    "\\p{L}",
    "(?P<n>",
    "\\A",
  ];
  const property = fc.asyncProperty(joined(syntax, 4), joined([..."ad1-.\\"], 3), async (pattern, port) => {
    const ran = await runs(withPort({ pattern }), { port });
    const own = await (async () => new RegExp(pattern, "u"))().catch(() => undefined);
    if (own) expect(ran).toBe(own.test(port));
    else expect(await runs(withPort({ pattern }), {})).toBe(true);
  });
  await fc.assert(property, { seed: 5, numRuns: 120 });
});

test("keys are not refused for a pattern that could not be read, and data is not taken for keywords", async () => {
  expect(await runs({ patternProperties: { "(?i)^x-": {} }, additionalProperties: false }, { "X-Tide": 1 })).toBe(true);
  const format = { const: { format: "csv" } };
  expect(await runs({ properties: { format } }, { format: format.const })).toBe(true);
});

test.each([
  [
    "valibot",
    toStandardJsonSchema(
      v.object({
        metres: v.pipe(
          v.number(),
          v.check((metres) => metres <= 20),
        ),
      }),
    ),
  ],
  ["arktype", type({ metres: type("number").narrow((metres) => metres <= 20) })],
])("%s's own validator checks the arguments", async (_, input) => {
  expect([await runs(input, { metres: 20 }), await runs(input, { metres: 30 })]).toEqual([true, false]);
});

test.each([
  [v.object({ metres: v.number() }), /valibot schema that cannot give/],
  [{ metres: v.number() }, /Wrap its fields/],
  [Object.create({ validate: () => false }), /a Standard Schema or plain JSON Schema/],
])("another library's object %# is never taken for a JSON Schema that allows anything", async (input, message) => {
  await expect(runs(input, {})).rejects.toThrow(message);
});

test("a reference to another document allows anything, and the rest is still checked", async () => {
  const properties = { port: { $ref: "https://example.invalid/port.json" }, days: { type: "integer" } };
  const { validate } = toolContractOf({ type: "object", properties }, "Tool");
  expect([(await validate({ port: [1], days: 2 })).ok, (await validate({ port: 1, days: "x" })).ok]).toEqual([
    true,
    false,
  ]);
});
