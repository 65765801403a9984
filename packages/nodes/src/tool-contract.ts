// The contract for a tool's input, which may be plain JSON Schema as well as a library's schema.
import type { OutputUnit, SchemaDraft, Validator } from "@cfworker/json-schema";
import { type Fields, isFields, pointerKeys } from "@loopwright/base";
import type { Problem } from "@loopwright/models";
import { type Contract, contractOf, isSchema } from "./contract.ts";
import { LIMITS } from "./limits.ts";
import { shapeOf } from "./reader/shape.ts";
import { toJavaScriptPattern } from "./schema/patterns.ts";
import { editSchema } from "./schema/walk.ts";

/** `where` names the tool in errors. */
export function toolContractOf(input: object, where: string): Contract {
  if (isSchema(input)) return contractOf(input, where, "input");
  if ("_def" in input) throw new TypeError(`${where}: "input" must be of zod 4, not zod 3.`);
  if (Object.values(input).some(isSchema)) {
    throw new TypeError(`${where}: "input" must be a schema. Wrap its fields in z.object({ … }).`);
  }
  // Read as JSON Schema, another library's object would have no keywords, and so would accept any arguments.
  if (typeof input === "function" || hasMethods(input)) {
    throw new TypeError(`${where}: "input" must be a zod 4 schema, a Standard Schema or plain JSON Schema.`);
  }
  return jsonContract(input);
}

function hasMethods(input: object): boolean {
  const inherited = ["validate", "parse", "safeParse", "decode"].map((name) => (input as Fields)[name]);
  return [...Object.values(input), ...inherited].some((member) => typeof member === "function");
}

function jsonContract(schema: object): Contract {
  const { $schema, ...json } = JSON.parse(JSON.stringify(schema));
  let validator: Validator | undefined;
  return {
    json,
    shape: shapeOf(json),
    async validate(value) {
      const { Validator } = await import("@cfworker/json-schema");
      validator ??= new Validator(editSchema(json, adaptForValidator), draftOf(String($schema)), false);
      const { valid, errors } = validator.validate(value);
      return valid ? { ok: true, value } : { ok: false, problems: problemsOf(errors) };
    },
  };
}

/** A rule that we cannot check as its author meant it is left to the tool. The model is still shown it. */
function adaptForValidator(schema: Fields): void {
  // OpenAPI's way to allow null.
  if (schema.nullable === true && typeof schema.type === "string") schema.type = [schema.type, "null"];
  // In JSON Schema a format is only a note, and servers accept more than it says: a "date-time" with no zone, say.
  delete schema.format;
  if (typeof schema.pattern === "string") schema.pattern = toJavaScriptPattern(schema.pattern);
  if (!isFields(schema.patternProperties)) return;
  const rules = Object.entries(schema.patternProperties).map(([key, rule]) => [toJavaScriptPattern(key), rule]);
  schema.patternProperties = Object.fromEntries(rules.filter(([pattern]) => pattern !== undefined));
  // The keys of a dropped pattern would count as additional.
  if (rules.some(([pattern]) => pattern === undefined)) delete schema.additionalProperties;
}

function draftOf(uri: string): SchemaDraft {
  if (uri.includes("draft-04")) return "4";
  if (/draft-0[67]/.test(uri)) return "7";
  return uri.includes("2019-09") ? "2019-09" : "2020-12";
}

/** These only say that something inside them is wrong, and that has an entry of its own. */
const CONTAINERS = new Set(["properties", "patternProperties", "items", "prefixItems", "$ref", "allOf", "if", "false"]);

function problemsOf(errors: readonly OutputUnit[]): Problem[] {
  const first = errors.slice(0, LIMITS.notes * 10);
  const inside = (place: string) => first.filter(({ instanceLocation }) => `${instanceLocation}/`.startsWith(place));
  const specific = first.filter(({ keyword, instanceLocation }, index) => {
    if (keyword !== "additionalProperties") return !CONTAINERS.has(keyword);
    // The validator also calls a declared key additional when its value is wrong.
    const key = first[index + 1]?.instanceLocation ?? instanceLocation;
    return inside(`${key}/`).every((error) => error.keyword === "false");
  });
  return (specific.length > 0 ? specific : first).map(({ instanceLocation, error }) => ({
    path: pointerKeys(instanceLocation).map((key) => (/^\d+$/.test(key) ? Number(key) : key)),
    message: error,
  }));
}
