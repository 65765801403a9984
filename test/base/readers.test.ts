import { alternativesOf, editSchema, parseNumber, readNumber, readSchema, schemaIssues } from "@loopwright/base";
import { expect, test } from "vitest";

test.each([
  ["12", 12],
  [" -0.5 ", -0.5],
  ["007", 7],
  ["+5.", 5],
  [".5", 0.5],
  ["1e6", 1e6],
  ...["", ".", "1,5", "1.250.000", "0x10", "1e", "5 apples", "Infinity", "1e999", "9007199254740993"].map((text) => [
    text,
  ]),
])("the typed number %j is %s", (text, number) => expect(parseNumber(text)).toBe(number));

test("an amount has a reading for each decimal mark that it allows", () => {
  expect(readNumber("1,250")).toMatchObject({ ".": 1250, ",": 1.25 });
  expect(readNumber("(1.299,50 €)")).toMatchObject({ ".": undefined, ",": -1299.5, currency: "€" });
  expect(readNumber("٤٢")).toMatchObject({ ".": 42, ",": 42 });
});

test("the drafts' spellings of a tuple, a reference and null are read alike", () => {
  const pair = [{ type: "string" }, { type: "number" }];
  expect(readSchema({ items: pair }, {}).tuple).toEqual(readSchema({ prefixItems: pair }, {}).tuple);
  const root = { $ref: "#/definitions/Name", definitions: { Name: { type: "string", nullable: true } } };
  expect(alternativesOf(root, root).map(({ type }) => type)).toEqual(["string", "null"]);
});

test("data and keys that look like keywords are not edited as schemas", () => {
  const schema = { properties: { pattern: { pattern: "^a" } }, default: { pattern: "kept" } };
  expect(editSchema(schema, (part) => delete part.pattern)).toEqual({ ...schema, properties: { pattern: {} } });
  expect(schemaIssues({ pattern: "b" }, { properties: { pattern: { const: "a" } } })).toMatchObject([
    { path: ["pattern"] },
  ]);
});
