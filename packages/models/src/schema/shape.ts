// The part of JSON Schema that strict mode can be made to express, as a tree. strict.ts writes a shape as a strict
// schema, and restore.ts maps an answer back along it.
import { followPointer, isFields, type Json, type JsonObject, readSchema } from "@loopwright/base";

export type Shape = { source: JsonObject } & (
  | { kind: "scalar"; type: string; values: readonly Json[] | undefined }
  | { kind: "object"; fields: Map<string, { shape: Shape; optional: boolean }> }
  | { kind: "list"; item: Shape }
  | { kind: "record"; key: Shape; value: Shape }
  | { kind: "tuple"; items: Shape[] }
  | { kind: "union"; options: Shape[] }
  | { kind: "ref"; pointer: string }
);

/** Each shape by the pointer that refers to it. The root is "#". */
export type Shapes = ReadonlyMap<string, Shape>;

/** Thrown where strict mode would forbid a valid answer, or make two answers look the same. */
export class Inexpressible extends Error {}

const SCALARS: readonly Json[] = ["string", "number", "integer", "boolean", "null"];
const NOT_IN_STRICT_MODE = [
  "not",
  "if",
  "patternProperties",
  "dependentSchemas",
  "unevaluatedProperties",
  "$dynamicRef",
];

export function isSchema(value: unknown): value is JsonObject {
  return isFields(value);
}

export const listOf = (value: Json | undefined): readonly Json[] | undefined =>
  Array.isArray(value) ? value : undefined;

export function toShapes(root: JsonObject): Shapes {
  const pointers = new Set(["#"]);
  const shapes = new Map<string, Shape>();
  // The set grows as references are found.
  for (const pointer of pointers) shapes.set(pointer, toShape(followPointer(root, pointer) as Json, pointers));
  for (const shape of shapes.values()) checkUnambiguous(shape, shapes);
  return shapes;
}

function toShape(source: Json | undefined, pointers: Set<string>): Shape {
  if (!isSchema(source) || NOT_IN_STRICT_MODE.some((keyword) => keyword in source)) throw new Inexpressible();
  const inner = (schema: Json | undefined) => toShape(schema, pointers);
  const { type, $ref } = source;
  if (typeof $ref === "string") {
    pointers.add($ref);
    return { kind: "ref", source, pointer: $ref };
  }
  const allOf = listOf(source.allOf);
  if (allOf && !SCALARS.includes(type ?? null)) {
    if (allOf.length > 1 || type) throw new Inexpressible();
    return inner(allOf[0]);
  }

  const { options: values, branches, tuple, properties, required, rest, ...read } = readSchema(source, undefined);
  const types = read.types ?? [...new Set(values?.map(typeOf))];
  const [only] = types;
  if (branches.length > 0 && source.properties) throw new Inexpressible();
  if (branches.length > 0) return { kind: "union", source, options: branches.map(inner) };
  if (types.length > 1) {
    const { description: _, nullable: __, ...shared } = source;
    return { kind: "union", source, options: types.map((each) => inner({ ...shared, type: each })) };
  }
  if (only && SCALARS.includes(only)) {
    const own = values?.filter((value) => typeOf(value) === only.replace("integer", "number"));
    if (own?.length === 0) throw new Inexpressible();
    return { kind: "scalar", source, type: only, values: own };
  }
  if (values) throw new Inexpressible();
  if (only === "array" && !source.prefixItems) return { kind: "list", source, item: inner(source.items) };
  // Older zod 4 releases state no bounds on a tuple.
  if (only === "array" && !source.items && (source.minItems ?? tuple.length) === tuple.length) {
    return { kind: "tuple", source, items: tuple.map(inner) };
  }
  if (only === "object" && !rest && (source.properties || properties.size > 0)) {
    const fields = [...properties].map(
      ([key, each]) => [key, { shape: inner(each), optional: !required.has(key) }] as const,
    );
    return { kind: "object", source, fields: new Map(fields) };
  }
  if (only !== "object" || source.properties) throw new Inexpressible();
  const key = inner({ ...(source.propertyNames as JsonObject), type: "string" });
  return { kind: "record", source, key, value: inner(rest) };
}

export const typeOf = (value: Json) => (value === null ? "null" : typeof value);

/** The shapes that a value may have, through unions and references. */
export function alternatives(shape: Shape, shapes: Shapes, seen = new Set<Shape>()): Shape[] {
  if (seen.has(shape)) return [];
  seen.add(shape);
  if (shape.kind === "union") return shape.options.flatMap((option) => alternatives(option, shapes, seen));
  const target = shape.kind === "ref" && shapes.get(shape.pointer);
  return target ? alternatives(target, shapes, seen) : [shape];
}

function checkUnambiguous(shape: Shape, shapes: Shapes): void {
  const check = (inner: Shape) => checkUnambiguous(inner, shapes);
  if (shape.kind === "list") check(shape.item);
  if (shape.kind === "record") check(shape.value);
  if (shape.kind === "tuple") shape.items.forEach(check);
  if (shape.kind === "union") {
    // A record is sent as a list, so `[]` could be either.
    const kinds = alternatives(shape, shapes).map(({ kind }) => kind);
    if (kinds.includes("record") && kinds.includes("list")) throw new Inexpressible();
    shape.options.forEach(check);
  }
  if (shape.kind !== "object") return;
  for (const field of shape.fields.values()) {
    // An absent key is sent as null, so null could be either.
    const nullable = alternatives(field.shape, shapes).some((each) => each.kind === "scalar" && each.type === "null");
    if (field.optional && nullable) throw new Inexpressible();
    check(field.shape);
  }
}
