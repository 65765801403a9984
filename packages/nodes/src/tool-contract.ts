// The contract for a tool's input, which may be plain JSON Schema as well as a library's schema.
import { editSchema, type Fields, isFields, validatorOf } from "@loopwright/base";
import { type Contract, contractOf, isSchema } from "./contract.ts";
import { LIMITS } from "./limits.ts";
import { shapeOf } from "./reader/shape.ts";
import { toJavaScriptPattern } from "./schema/patterns.ts";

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
  let issuesWith: ReturnType<typeof validatorOf> | undefined;
  return {
    json,
    shape: shapeOf(json),
    async validate(value) {
      issuesWith ??= validatorOf(editSchema(editSchema(json, adaptPatterns), fromDraft4), draftOf(String($schema)));
      const problems = issuesWith(value).slice(0, LIMITS.notes);
      return problems.length === 0 ? { ok: true, value } : { ok: false, problems };
    },
  };
}

/** A pattern that we cannot check as its author meant it is left to the tool. The model is still shown it. */
function adaptPatterns(schema: Fields): void {
  if (typeof schema.pattern === "string") schema.pattern = toJavaScriptPattern(schema.pattern);
  if (!isFields(schema.patternProperties)) return;
  const rules = Object.entries(schema.patternProperties).map(([key, rule]) => [toJavaScriptPattern(key), rule]);
  schema.patternProperties = Object.fromEntries(rules.filter(([pattern]) => pattern !== undefined));
  // The keys of a dropped pattern would count as additional.
  if (rules.some(([pattern]) => pattern === undefined)) delete schema.additionalProperties;
}

/** OpenAPI 3.0 and older servers write these forms, often with no `$schema` to say so. */
function fromDraft4(schema: Fields): void {
  for (const [exclusive, bound] of [
    ["exclusiveMinimum", "minimum"],
    ["exclusiveMaximum", "maximum"],
  ] as const) {
    if (typeof schema[exclusive] === "boolean") schema[exclusive] = schema[exclusive] ? schema[bound] : undefined;
  }
  // The validator refuses a schema in which two parts have one `id`.
  if (!String(schema.id).startsWith("#")) delete schema.id;
}

function draftOf(uri: string) {
  if (/draft-0[467]/.test(uri)) return "7";
  return uri.includes("2019-09") ? "2019-09" : "2020-12";
}
