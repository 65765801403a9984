// Reads and rewrites JSON Schema. This is the one module that knows how its drafts spell the same thing.
import { type Fields, isFields } from "./fields.ts";
import type { Json, JsonObject } from "./json.ts";
import { followPointer } from "./pointer.ts";

export interface JsonSchema {
  readonly $ref?: string;
  readonly $defs?: Readonly<Record<string, JsonSchema>>;
  readonly type?: string | readonly string[];
  readonly const?: Json;
  readonly enum?: readonly Json[];
  readonly anyOf?: readonly JsonSchema[];
  readonly oneOf?: readonly JsonSchema[];
  readonly properties?: Readonly<Record<string, JsonSchema>>;
  readonly additionalProperties?: JsonSchema | boolean;
  readonly required?: readonly string[];
  readonly items?: JsonSchema;
  readonly format?: string;
  readonly pattern?: string;
  readonly default?: Json;
  readonly title?: string;
  readonly description?: string;
}

/** What one schema says of its value's structure. The schemas inside it are given as they are written. */
export interface SchemaParts<Inner = JsonObject> {
  /** Absent when any type will do. */
  types: readonly string[] | undefined;
  /** The members of an enum, or the one constant. */
  options: readonly Json[] | undefined;
  properties: Map<string, Inner>;
  required: Set<string>;
  /** For the keys that are not declared, if the schema says that it keeps them. */
  rest: Inner | undefined;
  /** For the first items of a list, and for all the others. */
  tuple: Inner[];
  items: Inner | undefined;
  /** The value must fit one of the `branches`, and all of the `parts`. The target of a `$ref` is a part. */
  branches: Inner[];
  parts: Inner[];
}

const ANYTHING: JsonObject = {};
const toSchema = (value: unknown) => (isFields(value) ? (value as JsonObject) : ANYTHING);
const toList = (value: unknown): Json[] => (Array.isArray(value) ? value : []);

/** `root` is the document in which references are looked up. */
export function readSchema(schema: unknown, root: unknown): SchemaParts {
  const { type, nullable, const: only, enum: members, $ref, items, ...other } = toSchema(schema);
  const { properties, propertyNames, additionalProperties } = other;
  // A record whose keys are an enum is read as an object with those keys.
  const named = toList(toSchema(propertyNames).enum).map((key) => [String(key), additionalProperties] as const);
  const declared = isFields(properties) ? Object.entries(properties) : named;
  const rest = other.patternProperties ? ANYTHING : named.length === 0 && additionalProperties;
  const target = typeof $ref === "string" ? [followPointer(root, $ref)] : [];
  return {
    // `nullable` is OpenAPI's way to allow null.
    types: type === undefined ? undefined : [type, nullable === true ? "null" : []].flat().map(String),
    options: only !== undefined ? [only] : Array.isArray(members) ? members : undefined,
    properties: new Map(declared.map(([key, property]) => [key, toSchema(property)])),
    required: new Set(toList(other.required).map(String)),
    rest: rest ? toSchema(rest) : undefined,
    tuple: toList(other.prefixItems ?? items).map(toSchema),
    items: isFields(items) ? toSchema(items) : undefined,
    branches: toList(other.anyOf ?? other.oneOf).map(toSchema),
    parts: [...toList(other.allOf), ...target].map(toSchema),
  };
}

/** The schema with the keywords of its `$ref`'s target in place of the reference. */
export function withRefInPlace<Schema extends JsonSchema | Fields>(schema: Schema, root: unknown): Schema {
  const { $ref, ...rest } = schema;
  const target = typeof $ref === "string" ? followPointer(root, $ref) : undefined;
  return isFields(target) ? ({ ...target, ...rest } as Schema) : schema;
}

/** The alternatives that a schema allows: one for each branch of a union, member of an enum, or type in a list. */
export function alternativesOf(schema: JsonSchema, root: JsonSchema, seen: readonly string[] = []): JsonSchema[] {
  const { $ref, anyOf: _, oneOf: __, enum: members, ...rest } = schema;
  if ($ref) return seen.includes($ref) ? [{}] : alternativesOf(withRefInPlace(schema, root), root, [...seen, $ref]);
  const { branches, types } = readSchema(schema, root);
  if (branches.length > 0) return branches.flatMap((branch) => alternativesOf(branch, root, seen));
  return members?.map((member) => ({ const: member })) ?? types?.map((type) => ({ ...rest, type })) ?? [rest];
}

/** The alternatives for the value at `path`. Empty if the schema has no such key. */
export function alternativesAt(root: JsonSchema, path: readonly string[]): JsonSchema[] {
  const inside = (alternatives: JsonSchema[], key: string) =>
    alternatives.flatMap(({ properties = {}, additionalProperties }) => {
      const child = Object.hasOwn(properties, key) ? properties[key] : additionalProperties;
      return typeof child === "object" ? alternativesOf(child, root) : [];
    });
  return path.reduce(inside, alternativesOf(root, root));
}

export function typeOf(alternative: JsonSchema): string | undefined {
  if (alternative.const === undefined) return alternative.type as string | undefined;
  return alternative.const === null ? "null" : typeof alternative.const;
}

const HOLD_SCHEMAS =
  /^(items|prefixItems|additionalItems|contains|additionalProperties|propertyNames|unevaluated(Items|Properties)|(any|one|all)Of|not|if|then|else)$/;
const HOLD_NAMED_SCHEMAS = /^(properties|patternProperties|\$defs|definitions|dependentSchemas|dependencies)$/;

/** A copy in which `change` has replaced each schema directly inside this one. Data, such as a `default`, is left alone. */
export function mapSubschemas(schema: object, change: (inner: JsonObject, keyword: string) => unknown): JsonObject {
  return mapValues(schema, (value, keyword) => {
    const one = (inner: unknown) => (isFields(inner) ? change(inner as JsonObject, keyword) : inner);
    if (HOLD_SCHEMAS.test(keyword)) return Array.isArray(value) ? value.map(one) : one(value);
    return HOLD_NAMED_SCHEMAS.test(keyword) && isFields(value) ? mapValues(value, one) : value;
  });
}

/** A copy of `schema`. `edit` may change each subschema of the copy in place, innermost first. */
export function editSchema(schema: object, edit: (subschema: Fields) => void): JsonObject {
  const copy = mapSubschemas(schema, (inner) => editSchema(inner, edit));
  edit(copy);
  return copy;
}

function mapValues(fields: object, change: (value: unknown, key: string) => unknown): JsonObject {
  return Object.fromEntries(Object.entries(fields).map(([key, value]) => [key, change(value, key) as Json]));
}
