// The part of a JSON Schema that guides repairs: types, keys, options and branches, with references followed.
// Ranges, patterns and the rest are left to the validator.

import { clip, type JsonObject, readSchema, type SchemaParts, show } from "@loopwright/base";
import { foldKey } from "./names.ts";

/** A keyword of ours: the schema has its own way with a wrong value here (`catch`, `preprocess`). */
export const LENIENT = "x-loopwright-lenient";
/** A keyword of ours: the schema would coerce any string here, so only one that fits `pattern` may reach it. */
export const COERCED = "x-loopwright-coerced";
/** A keyword of ours: zod's `z.iso.time()`, which has no `format` because JSON Schema's "time" needs a zone. */
export const TIME_OF_DAY = "x-loopwright-time";
/** A keyword of ours: the model quotes a date here, and this is the `DateFormat` that the schema wants it in. */
export const DATE = "x-loopwright-date";

/** The form in which a schema wants a date. */
export type DateFormat = {
  kind: "date" | "time" | "date and time";
  pattern?: string | undefined;
  /** It takes a day with no time too, as `z.coerce.date()` does. */
  takesDay: boolean;
};

export interface Shape extends SchemaParts<Shape> {
  /** The JSON Schema that it was read from, with our own keywords. */
  schema: JsonObject;
  /** The declared keys, by their folded form. */
  folded: Map<string, string[]>;
  lenient: boolean;
  format?: { pattern: RegExp; name: string } | undefined;
  /** Whether a value must be found in the source. Absent unless the schema says so. */
  quoted?: boolean | undefined;
  /** It is a string in a named format, such as an email address. */
  isFormatted: boolean;
  date?: DateFormat | undefined;
}

export function shapeOf(root: object): Shape {
  const shapes = new Map<JsonObject, Shape>();

  function build(schema: JsonObject): Shape {
    const known = shapes.get(schema);
    if (known) return known;
    // A schema may contain itself, so the shape is known before it is filled.
    const shape = {} as Shape;
    shapes.set(schema, shape);
    const { types, options, required, properties, rest, tuple, items, branches, parts } = readSchema(schema, root);
    const folded = new Map<string, string[]>();
    for (const key of properties.keys()) folded.set(foldKey(key), [...(folded.get(foldKey(key)) ?? []), key]);
    const coerced = schema[COERCED];
    return Object.assign(shape, {
      ...{ schema, types, options, required, folded },
      properties: new Map([...properties].map(([key, property]) => [key, build(property)])),
      rest: rest && build(rest),
      tuple: tuple.map(build),
      items: items && build(items),
      branches: branches.map(build),
      parts: parts.map(build),
      lenient: schema[LENIENT] === true,
      format: coerced ? { pattern: new RegExp(String(schema.pattern)), name: String(coerced) } : undefined,
      quoted: typeof schema.quoted === "boolean" ? schema.quoted : undefined,
      isFormatted: isFormatted(schema),
      date: schema[DATE] as DateFormat | undefined,
    });
  }
  return build(root as JsonObject);
}

/** zod also writes a `format` for these rules on plain text. */
const TEXT_RULES = ["regex", "starts_with", "ends_with", "includes", "lowercase", "uppercase"];

function isFormatted({ type, format, [COERCED]: coerced, [TIME_OF_DAY]: isTime }: JsonObject): boolean {
  if (coerced || isTime) return true;
  return [type].flat().includes("string") && typeof format === "string" && !TEXT_RULES.includes(format);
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
