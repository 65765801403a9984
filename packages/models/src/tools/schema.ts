// Rewrites a tool's input schema into a form that providers accept. The form may allow more than the tool does, since
// the arguments are checked against the tool's own schema before it runs.
import {
  distinct,
  editSchema,
  type Fields,
  followPointer,
  type Json,
  type JsonObject,
  mapSubschemas,
} from "@loopwright/base";
import { isSchema, listOf } from "../schema/shape.ts";

/** How many references one schema may have expanded. Each can double its size. */
const MAX_EXPANSIONS = 1000;

/** The form for every provider: one plain object at the root, and one schema for the items of each list. */
export function forProviders(schema: JsonObject): JsonObject {
  // A reference into a root that is rewritten would lead nowhere.
  const refersIntoRoot = /"\$ref":"#\/((any|one|all)Of|not)\//.test(JSON.stringify(schema));
  const plain = toPlainRoot(schema);
  return withItems(editSchema(refersIntoRoot ? withoutReferences(plain, schema) : plain, withoutBooleans));
}

/** `true` allows any value and `false` none, but several servers take only objects as the schemas of keys. */
function withoutBooleans(schema: Fields): void {
  if (!isSchema(schema.properties)) return;
  const allowed = Object.entries(schema.properties).filter(([, each]) => each !== false);
  schema.properties = Object.fromEntries(allowed.map(([name, each]) => [name, each === true ? {} : each]));
}

/** For a server that has refused a tool's schema: only names and types, with the whole schema in the description. */
export function plainestForm(schema: JsonObject): JsonObject {
  function keep({ type, description, enum: options, items, ...rest }: JsonObject): JsonObject {
    const types = [type ?? []].flat().filter((each) => each !== "null");
    const properties = Object.entries(propertiesOf(rest)).map(([name, each]) => [
      name,
      keep(isSchema(each) ? each : {}),
    ]);
    const required = requiredOf(rest).filter((name) => properties.some(([known]) => known === name));
    return {
      ...(types.length === 1 && { type: types[0] as Json }),
      ...(typeof description === "string" && { description }),
      ...(listOf(options)?.every((each) => typeof each === "string") && type === "string" && { enum: options as Json }),
      ...(types.includes("array") && { items: keep(isSchema(items) ? items : {}) }),
      ...(types.includes("object") && { properties: Object.fromEntries(properties), required }),
    };
  }
  return { ...keep(withoutReferences(forProviders(schema))), description: `JSON Schema: ${JSON.stringify(schema)}` };
}

/** Spells out `$ref`, `const`, `oneOf` and `allOf`. Ollama drops them with no error, and leaves a value with no type. */
export function withoutReferences(whole: JsonObject, root = whole): JsonObject {
  let expansions = 0;
  function simplify(schema: JsonObject, expanding: readonly string[]): JsonObject {
    const { $ref, $defs: _, definitions: __, const: only, oneOf, allOf, ...rest } = schema;
    const inner = (each: JsonObject) => simplify(each, expanding);
    const own = mapSubschemas(
      { ...rest, ...(only !== undefined && { enum: [only] }), ...(oneOf && { anyOf: oneOf }) },
      inner,
    );
    const parts = schemasIn(allOf).map(inner);
    const target = typeof $ref === "string" && followPointer(root, $ref);
    if (isSchema(target)) {
      const stop = expanding.includes($ref as string) || ++expansions > MAX_EXPANSIONS;
      parts.push(stop ? { type: target.type ?? "object" } : simplify(target, [...expanding, $ref as string]));
    }
    return [...parts, own].reduce(intersect);
  }
  return simplify(whole, ["#"]);
}

const schemasIn = (value: Json | undefined) => listOf(value)?.filter(isSchema) ?? [];
const propertiesOf = ({ properties }: JsonObject) => (isSchema(properties) ? properties : {});
const requiredOf = ({ required }: JsonObject) => listOf(required) ?? [];

function withItems(schema: JsonObject): JsonObject {
  if (![schema.type].flat().includes("array") || isSchema(schema.items)) return mapSubschemas(schema, withItems);
  // A tuple has its schemas in `prefixItems`, or in older drafts as a list in `items`.
  const tuple = listOf(schema.prefixItems ?? schema.items);
  const items = tuple?.length ? anyOf(tuple) : {};
  return mapSubschemas({ ...schema, ...(tuple && { prefixItems: tuple }), items }, withItems);
}

function anyOf(options: readonly Json[]): Json {
  const different = distinct(options);
  return different.length === 1 ? (different[0] as Json) : { anyOf: different };
}

/** OpenAI and Anthropic refuse a union, an intersection, `enum` or `not` at the root. */
function toPlainRoot(root: JsonObject): JsonObject {
  let expansions = 0;
  function flatten(schema: JsonObject): JsonObject {
    const { $ref, allOf, anyOf: any, oneOf, not: _, enum: __, ...own } = schema;
    const target = typeof $ref === "string" && ++expansions <= 100 ? followPointer(root, $ref) : undefined;
    const parts = [...schemasIn(allOf), ...(isSchema(target) ? [target] : [])].map(flatten);
    const unions = [any, oneOf].map((options) => schemasIn(options).map(flatten)).filter(({ length }) => length > 0);
    return [...parts, ...unions.map(unite), own].reduce(intersect);
  }
  const flat = flatten(root);
  return { ...flat, type: "object", properties: propertiesOf(flat) };
}

/** One object with the keys of all the options. Its description says which keys belong together. */
function unite(options: readonly JsonObject[]): JsonObject {
  const names = [...new Set(options.flatMap((option) => Object.keys(propertiesOf(option))))];
  const schemasOf = (name: string) =>
    options.flatMap((option) => new Map(Object.entries(propertiesOf(option))).get(name) ?? []);
  return {
    description: `Give the keys of one of these forms: ${options.map(describeForm).join(" or ")}.`,
    properties: Object.fromEntries(names.map((name) => [name, anyOf(schemasOf(name))])),
    required: names.filter((name) => options.every((option) => requiredOf(option).includes(name))),
  };
}

function describeForm(option: JsonObject): string {
  const properties = propertiesOf(option);
  const keys = [...new Set([...Object.keys(properties), ...requiredOf(option).map(String)])].map((name) => {
    const schema = properties[name];
    const fixed = isSchema(schema) && schema.const !== undefined ? `: ${JSON.stringify(schema.const)}` : "";
    return `${name}${requiredOf(option).includes(name) ? "" : "?"}${fixed}`;
  });
  return `{ ${keys.join(", ")} }`;
}

/** A schema with the keywords of both, and the keys of both. */
function intersect(a: JsonObject, b: JsonObject): JsonObject {
  const both = (keyword: string) => a[keyword] !== undefined && b[keyword] !== undefined;
  return {
    ...a,
    ...b,
    ...(both("properties") && { properties: { ...propertiesOf(a), ...propertiesOf(b) } }),
    ...(both("required") && { required: [...new Set([...requiredOf(a), ...requiredOf(b)])] }),
    ...(both("description") && { description: `${b.description} ${a.description}` }),
  };
}
