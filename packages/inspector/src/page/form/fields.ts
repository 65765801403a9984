// Turns a JSON Schema into the fields of a form, and a filled form into a value. The workflow's own schema then checks it.

import type { Issue } from "@loopwright/base";
import {
  exactNumber,
  isEqual,
  isObject,
  type Json,
  type JsonSchema,
  numeralsIn,
  parseNumber,
  readSchema,
  withRefInPlace,
} from "@loopwright/base";
import type { Path } from "../../views.ts";
import { FormError } from "../requests.ts";

export type Field = { schema: JsonSchema } & (
  | { kind: "text" | "number" | "json" }
  | { kind: "fixed"; value: Json }
  | { kind: "choice"; values: readonly Json[] }
  | { kind: "object"; members: { name: string; required: boolean; field: Field }[] }
  | { kind: "union"; options: Field[] }
);

/** A value that has no simpler control, such as a list or an object inside itself, is typed as JSON. */
export function fieldOf(given: JsonSchema, root = given, followed: readonly unknown[] = []): Field {
  const schema = followed.includes(given.$ref ?? "") ? given : withRefInPlace(given, root);
  const inner = (each: JsonSchema) => fieldOf(each, root, [...followed, given.$ref]);
  const { branches, properties, required } = readSchema(schema, root);
  const options = branches.map(inner).flatMap((option) => (option.kind === "union" ? option.options : option));
  if (!options.every(isChoice)) return { schema, kind: "union", options };
  if (options.length > 0) return { schema, kind: "choice", values: options.flatMap(valuesOf) };
  if (schema.const !== undefined || schema.type === "null")
    return { schema, kind: "fixed", value: schema.const ?? null };
  if (schema.enum || schema.type === "boolean") return { schema, kind: "choice", values: schema.enum ?? [true, false] };
  if (schema.type === "string") return { schema, kind: "text" };
  if (schema.type === "number" || schema.type === "integer") return { schema, kind: "number" };
  if (!schema.properties) return { schema, kind: "json" };
  const members = [...properties].map(([name, member]) => ({
    name,
    required: required.has(name),
    field: inner(member),
  }));
  return { schema, kind: "object", members };
}

export const isChoice = (field: Field) => field.kind === "choice" || field.kind === "fixed";

export const valuesOf = (field: Field): readonly Json[] =>
  field.kind === "choice" ? field.values : field.kind === "fixed" ? [field.value] : [];

/** The place of the value among a choice's values, or of the first option of a union that it fits. Else -1. */
export function indexOf(field: Field, value: Json | undefined): number {
  if (field.kind !== "union") return valuesOf(field).findIndex((each) => isEqual(each, value));
  return value === undefined ? -1 : field.options.findIndex((option) => isOfKind(option, value));
}

function isOfKind(field: Field, value: Json | undefined): boolean {
  if (field.kind === "text" || field.kind === "number")
    return typeof value === (field.kind === "text" ? "string" : "number");
  if (field.kind === "json") return typeof value === "object" && value !== null;
  if (field.kind !== "object") return indexOf(field, value) >= 0;
  const fixed = field.members.filter((member) => member.required && isChoice(member.field));
  return isObject(value) && fixed.every((member) => isOfKind(member.field, value[member.name]));
}

export function valueLabel(value: Json): string {
  if (typeof value === "boolean") return value ? "Yes" : "No";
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

export function parseJson(text: string, what: string): Json {
  let value: Json;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new FormError(`${what} is not valid JSON: ${(error as Error).message}`);
  }
  const rounded = numeralsIn(text).find((numeral) => exactNumber(numeral) === undefined);
  if (rounded)
    throw new FormError(`${what} holds ${rounded}, which would be rounded. Write up to 15 digits, or use text.`);
  return value;
}

/** Controls are named by their position, such as "value.1.0", since a key can be any text. */
export const ROOT_NAME = "value";

/** The value of a filled form. An optional field that is left empty is absent. Throws if a field cannot be read. */
export function readForm(root: Field, element: HTMLFormElement): Json {
  const form = new FormData(element);
  const issues: Issue[] = [];

  function read(field: Field, name: string, path: Path, required: boolean): Json | undefined {
    const text = String(form.get(name) ?? "").replaceAll("\r\n", "\n");
    const refuse = (message: string) => void issues.push({ path, message });
    if (field.kind === "fixed") return required ? field.value : undefined;
    if (field.kind === "text") return text || required ? text : undefined;
    if (field.kind === "object") {
      if (!required && ![...form].some(([other, value]) => other.startsWith(`${name}.`) && value !== ""))
        return undefined;
      const entries = field.members.map((member, index) => [
        member.name,
        read(member.field, `${name}.${index}`, [...path, member.name], member.required),
      ]);
      return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
    }
    if (!text.trim()) return required ? refuse("This needs a value.") : undefined;
    if (field.kind === "union") return read(field.options[Number(text)] as Field, `${name}.${text}`, path, true);
    if (field.kind === "choice") return field.values[Number(text)];
    if (field.kind === "number")
      return parseNumber(text) ?? refuse("Write a number such as 1234.5, of up to 15 digits.");
    try {
      return parseJson(text, String(path.at(-1) ?? "This"));
    } catch (error) {
      return refuse((error as Error).message);
    }
  }

  const value = read(root, ROOT_NAME, [], true);
  if (issues.length) throw new FormError("Some fields cannot be read.", issues);
  return value as Json;
}
