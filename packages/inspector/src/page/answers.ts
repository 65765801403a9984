// Reads a question's JSON Schema as a form, and the filled form as an answer. The run's own schema has the last word.
import type { Json } from "loopwright";

export interface JsonSchema {
  type?: string | string[];
  title?: string;
  description?: string;
  default?: Json;
  const?: Json;
  enum?: Json[];
  anyOf?: JsonSchema[];
  oneOf?: JsonSchema[];
  properties?: Record<string, JsonSchema>;
  required?: string[];
  minimum?: number;
  maximum?: number;
}

export type Field = { schema: JsonSchema } & (
  | { kind: "text" | "number" | "json" }
  | { kind: "fixed"; value: Json }
  | { kind: "choice"; values: Json[] }
  | { kind: "object"; members: { name: string; required: boolean; field: Field }[] }
  | { kind: "union"; options: Field[] }
);

/** What has no plainer control, such as a list, is typed as JSON. */
export function fieldOf(schema: JsonSchema): Field {
  const options = (schema.anyOf ?? schema.oneOf)?.map(fieldOf).flatMap((o) => (o.kind === "union" ? o.options : o));
  if (options?.every(isPick)) return { schema, kind: "choice", values: options.flatMap(valuesOf) };
  if (options) return { schema, kind: "union", options };
  if (schema.const !== undefined || schema.type === "null")
    return { schema, kind: "fixed", value: schema.const ?? null };
  if (schema.enum || schema.type === "boolean") return { schema, kind: "choice", values: schema.enum ?? [true, false] };
  if (schema.type === "string") return { schema, kind: "text" };
  if (schema.type === "number" || schema.type === "integer") return { schema, kind: "number" };
  if (!schema.properties) return { schema, kind: "json" };
  const members = Object.entries(schema.properties).map(([name, member]) => ({
    name,
    required: schema.required?.includes(name) ?? false,
    field: fieldOf(member),
  }));
  return { schema, kind: "object", members };
}

export const isPick = (field: Field) => field.kind === "choice" || field.kind === "fixed";

export const valuesOf = (field: Field): Json[] =>
  field.kind === "choice" ? field.values : field.kind === "fixed" ? [field.value] : [];

export function valueLabel(value: Json): string {
  if (typeof value === "boolean") return value ? "Yes" : "No";
  return typeof value === "string" ? value : JSON.stringify(value);
}

/** Names one alternative of a union by what sets it apart. */
export function optionLabel(field: Field): string {
  const given = field.schema.title ?? field.schema.description;
  if (given) return given;
  if (isPick(field)) return valuesOf(field).map(valueLabel).join(" or ");
  if (field.kind !== "object") return field.kind === "json" ? "JSON" : `A ${field.kind}`;
  const fixed = field.members.flatMap(({ name, field }) => {
    if (field.kind !== "fixed") return [];
    return typeof field.value === "boolean" ? `${field.value ? "" : "not "}${name}` : valueLabel(field.value);
  });
  const free = field.members.filter(({ field }) => field.kind !== "fixed").map(({ name }) => name);
  return [fixed.join(", "), free.length && `with ${free.join(", ")}`].filter(Boolean).join(", ") || "Nothing";
}

export function parseJson(text: string, what: string): Json {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Error(`${what} is not valid JSON: ${(error as Error).message}`);
  }
}

/** Controls are named by position, such as "answer.1.0". An optional one that is left empty is absent. */
export function answerOf(
  field: Field,
  form: FormData,
  key: string,
  required: boolean,
  label: string,
): Json | undefined {
  const text = String(form.get(key) ?? "");
  switch (field.kind) {
    case "fixed":
      return required ? field.value : undefined;
    case "object": {
      if (!required && ![...form].some(([name, value]) => name.startsWith(`${key}.`) && value !== "")) return undefined;
      const entries = field.members.map((member, index) => [
        member.name,
        answerOf(member.field, form, `${key}.${index}`, member.required, member.name),
      ]);
      return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
    }
    case "union": {
      const option = text ? field.options[Number(text)] : undefined;
      return option && answerOf(option, form, `${key}.${text}`, true, label);
    }
    case "text":
      return text || required ? text.replaceAll("\r\n", "\n") : undefined;
    case "choice":
      return text ? field.values[Number(text)] : undefined;
    case "number":
      return text ? Number(text) : undefined;
    case "json":
      return text.trim() || required ? parseJson(text, label) : undefined;
  }
}
