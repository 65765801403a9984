// Turns a JSON Schema into the fields of a form.
import { isEqual, isObject, type Json, type JsonSchema, readSchema, takesDate, withRefInPlace } from "@loopwright/base";
import type { Typed } from "./typed.ts";

/** A field that is `nullable` gives null when it is left empty. */
export type Field = { schema: JsonSchema; nullable?: boolean } & (
  | { kind: "text" | "json" | Typed }
  | { kind: "fixed"; value: Json }
  | { kind: "choice"; values: readonly Json[] }
  | { kind: "object"; members: { name: string; required: boolean; field: Field }[] }
  | { kind: "list"; first: Field[]; rest: Field | undefined }
  | { kind: "union"; options: Field[] }
);

export type FieldOf<Kind extends Field["kind"]> = Field & { kind: Kind };

/** A value that has no simpler control, such as a record or an object inside itself, is typed as JSON. */
export function fieldOf(given: JsonSchema, root = given, followed: readonly unknown[] = []): Field {
  const schema = followed.includes(given.$ref ?? "") ? given : withRefInPlace(given, root);
  const inner = (each: JsonSchema) => fieldOf(each, root, [...followed, given.$ref]);
  const { branches, types = [], properties, required, tuple, items } = readSchema(schema, root);
  if (schema.const !== undefined || schema.type === "null")
    return { schema, kind: "fixed", value: schema.const ?? null };
  if (schema.enum || schema.type === "boolean") return { schema, kind: "choice", values: schema.enum ?? [true, false] };
  if (branches.length > 0) return unionOf(schema, branches.map(inner));
  if (types.length > 1) {
    const { title, description, nullable, ...shared } = schema as JsonSchema & { nullable?: boolean };
    return unionOf(
      schema,
      types.map((type) => inner({ ...shared, type })),
    );
  }
  if (schema.type === "string") return { schema, kind: kindOfText(schema) };
  if (schema.type === "number" || schema.type === "integer") return { schema, kind: "number" };
  if (schema.type === "array")
    return {
      schema,
      kind: "list",
      first: tuple.map(inner),
      rest: items || !tuple.length ? inner(items ?? {}) : undefined,
    };
  if (!schema.properties) return { schema, kind: "json" };
  const members = [...properties].map(([name, member]) => ({
    name,
    required: required.has(name),
    field: inner(member),
  }));
  return { schema, kind: "object", members };
}

const NULL: Field = { schema: {}, kind: "fixed", value: null };

export function alternativesOf(field: Field): Field[] {
  if (field.kind === "union") return field.options;
  return field.nullable ? [{ ...field, nullable: false }, NULL] : [field];
}

function unionOf(schema: JsonSchema, branches: Field[]): Field {
  const options = branches.flatMap(alternativesOf);
  if (options.every(isChoice)) return { schema, kind: "choice", values: options.flatMap(valuesOf) };
  const [only, ...others] = options.filter((option) => option.kind !== "fixed" || option.value !== null);
  if (!only || others.length > 0) return { schema, kind: "union", options };
  return { ...only, schema: { ...only.schema, ...schema }, nullable: options.length > 1 };
}

function kindOfText(schema: JsonSchema): "text" | Typed {
  const { format, pattern } = schema;
  if (format === "date" || format === "time" || format === "duration") return format;
  if (takesDate(schema)) return "date-time";
  // zod gives a time of day no format, only this pattern.
  return pattern?.startsWith("^(?:[01]\\d|2[0-3]):[0-5]\\d") ? "time" : "text";
}

export const itemField = ({ first, rest }: FieldOf<"list">, index: number): Field =>
  first[index] ?? rest ?? { schema: {}, kind: "json" };

export const isChoice = (field: Field) => field.kind === "choice" || field.kind === "fixed";

export const valuesOf = (field: Field): readonly Json[] =>
  field.kind === "choice" ? field.values : field.kind === "fixed" ? [field.value] : [];

/** The place of the value among a choice's values, or of the first option of a union that it fits. Else -1. */
export function indexOf(field: Field, value: Json | undefined): number {
  if (field.kind !== "union") return valuesOf(field).findIndex((each) => isEqual(each, value));
  return value === undefined ? -1 : field.options.findIndex((option) => isOfKind(option, value));
}

function isOfKind(field: Field, value: Json | undefined): boolean {
  if (field.kind === "json") return typeof value === "object" && value !== null;
  if (field.kind === "list") return Array.isArray(value);
  if (field.kind === "union" || isChoice(field)) return indexOf(field, value) >= 0;
  if (field.kind !== "object") return typeof value === (field.kind === "number" ? "number" : "string");
  const fixed = field.members.filter((member) => member.required && isChoice(member.field));
  return isObject(value) && fixed.every((member) => isOfKind(member.field, value[member.name]));
}

/** A key as words: "dueDate" and "due_date" are "Due date". */
export function plainName(key: string): string {
  const words = key.replace(/(?<=\p{Ll})\p{Lu}(?=\p{Ll})/gu, (letter) => ` ${letter.toLowerCase()}`);
  const spaced = words.replace(/_+|(?<=\p{Ll})(?=\p{Lu})/gu, " ").trim() || key;
  return spaced.charAt(0).toUpperCase() + spaced.slice(1);
}

export function valueLabel(value: Json): string {
  if (typeof value === "boolean") return value ? "Yes" : "No";
  if (value === null) return "None";
  return typeof value === "string" ? value : JSON.stringify(value);
}

/** Names one alternative of a union by what sets it apart. */
export function optionLabel(field: Field): string {
  const given = field.schema.title ?? field.schema.description;
  if (given) return given;
  if (isChoice(field)) return valuesOf(field).map(valueLabel).join(" or ");
  if (field.kind !== "object") return field.kind === "json" ? "JSON" : `A ${field.kind}`;
  const fixed = field.members.flatMap(({ name, field }) => {
    if (field.kind !== "fixed") return [];
    return typeof field.value === "boolean" ? `${field.value ? "" : "not "}${name}` : valueLabel(field.value);
  });
  const free = field.members.filter(({ field }) => field.kind !== "fixed").map(({ name }) => name);
  return [fixed.join(", "), free.length && `with ${free.join(", ")}`].filter(Boolean).join(", ") || "Nothing";
}
