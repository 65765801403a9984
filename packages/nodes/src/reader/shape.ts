// The part of a JSON Schema that guides repairs: types, keys, options and branches, with references followed.
// Ranges, patterns and the rest are left to the validator.

import { clip, type Fields, followPointer, isFields, show } from "@loopwright/base";
import { foldKey } from "./names.ts";

/** A keyword of ours: the schema has its own way with a wrong value here (`catch`, `preprocess`). */
export const LENIENT = "x-loopwright-lenient";
/** A keyword of ours: the schema would coerce any string here, so only one that fits `pattern` may reach it. */
export const COERCED = "x-loopwright-coerced";

export interface Shape {
  /** Absent when any type will do. */
  types?: readonly string[] | undefined;
  options?: readonly unknown[] | undefined;
  properties: Map<string, Shape>;
  /** The declared keys, by their folded form. */
  folded: Map<string, string[]>;
  required: Set<string>;
  /** The shape of undeclared keys, when the schema keeps them. */
  rest?: Shape | undefined;
  tuple: Shape[];
  items?: Shape | undefined;
  /** The value must fit one of these. */
  branches: Shape[];
  /** The value must fit all of these. */
  parts: Shape[];
  lenient: boolean;
  format?: { pattern: RegExp; name: string } | undefined;
  /** Whether a value must be found in the source. Absent unless the schema says so, or names a format. */
  quoted?: boolean | undefined;
}

export function shapeOf(root: unknown): Shape {
  const shapes = new Map<unknown, Shape>();

  function build(schema: unknown): Shape {
    const known = shapes.get(schema);
    if (known) return known;
    const shape: Shape = {
      properties: new Map(),
      folded: new Map(),
      required: new Set(),
      tuple: [],
      branches: [],
      parts: [],
      lenient: false,
    };
    shapes.set(schema, shape);
    if (!isFields(schema)) return shape;
    const { type, $ref, items } = schema;
    if (type !== undefined) shape.types = [type].flat().map(String);
    if (shape.types && schema.nullable === true) shape.types = [...shape.types, "null"];
    shape.options = "const" in schema ? [schema.const] : Array.isArray(schema.enum) ? schema.enum : undefined;
    shape.lenient = schema[LENIENT] === true;
    if (schema[COERCED]) shape.format = { pattern: new RegExp(String(schema.pattern)), name: String(schema[COERCED]) };
    shape.quoted = typeof schema.quoted === "boolean" ? schema.quoted : isFormatted(schema) ? false : undefined;
    addKeys(shape, schema);
    shape.tuple = list(schema.prefixItems ?? items).map(build);
    if (isFields(items)) shape.items = build(items);
    shape.branches = list(schema.anyOf ?? schema.oneOf).map(build);
    shape.parts = [...list(schema.allOf), ...(typeof $ref === "string" ? [followPointer(root, $ref)] : [])].map(build);
    return shape;
  }

  function addKeys(shape: Shape, schema: Fields): void {
    const { properties, propertyNames, additionalProperties: rest } = schema;
    // A record whose keys are an enum is an object by another name.
    const named = isFields(propertyNames) ? list(propertyNames.enum) : [];
    const declared = isFields(properties)
      ? Object.entries(properties)
      : named.map((key) => [String(key), rest] as const);
    for (const [key, property] of declared) {
      shape.properties.set(key, build(property));
      shape.folded.set(foldKey(key), [...(shape.folded.get(foldKey(key)) ?? []), key]);
    }
    shape.required = new Set(list(schema.required).map(String));
    if (schema.patternProperties) shape.rest = build(true);
    else if (rest && named.length === 0) shape.rest = build(rest);
  }

  return build(root);
}

/** zod also writes a `format` for these rules on plain text. */
const TEXT_RULES = ["regex", "starts_with", "ends_with", "includes", "lowercase", "uppercase"];

function isFormatted({ type, format, [COERCED]: coerced }: Fields): boolean {
  return (
    Boolean(coerced) || ([type].flat().includes("string") && typeof format === "string" && !TEXT_RULES.includes(format))
  );
}

function list(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

/** The shape with all its branches and parts: every shape that applies to the same value. */
export function facets(shape: Shape): Shape[] {
  const all = new Set([shape]);
  for (const facet of all) for (const next of [...facet.branches, ...facet.parts]) all.add(next);
  return [...all];
}

export function declaredKeys(shape: Shape): Set<string> {
  return new Set(facets(shape).flatMap((facet) => [...facet.properties.keys()]));
}

export function hasType(value: unknown, types: readonly string[]): boolean {
  const type = value === null ? "null" : Array.isArray(value) ? "array" : typeof value;
  return types.includes(type) || (type === "number" && types.includes("integer") && Number.isInteger(value));
}

export function allowsNull(shape: Shape): boolean {
  if (shape.types?.includes("null") === false || shape.options?.includes(null) === false) return false;
  return shape.parts.every(allowsNull) && (shape.branches.length === 0 || shape.branches.some(allowsNull));
}

/** Whether the schema names null as a value. One that takes anything allows null too, but does not ask for it. */
export function isNullable(shape: Shape): boolean {
  const namesNull = ({ types, options }: Shape) => types?.includes("null") || options?.includes(null);
  return allowsNull(shape) && facets(shape).some(namesNull);
}

/** What a shape asks for, in a few words. */
export function describe(shape: Shape): string {
  const words = facets(shape).flatMap((facet) => facet.options?.map(show) ?? facet.format?.name ?? facet.types ?? []);
  return clip([...new Set(words)].join(" or "), 400) || "any value";
}
