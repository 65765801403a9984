// Describes a schema to a model. Small models copy a JSON Schema back, and fill in an outline such as {"city": string}.
import { type Fields, isFields, type JsonObject, readSchema } from "@loopwright/base";

const FORMATS = new Map([
  ["date", "a date as YYYY-MM-DD"],
  ["date-time", "a date and time as YYYY-MM-DDThh:mm:ssZ"],
  ["email", "an email address"],
  ["uri", "a URL"],
  ["uuid", "a UUID"],
]);
/** The keywords that an outline and its notes state in full. */
const OUTLINED =
  /^(type|enum|const|properties|required|additionalProperties|propertyNames|items|prefixItems|anyOf|oneOf|\$ref|\$defs|definitions|\$?id|title|description|default|readOnly)$/;
/** References can make an outline far longer than its schema. */
const MOST_PARTS = 2000;

/** An outline where one can be written, after the JSON Schema if that has rules, such as bounds, which the outline lacks. */
export function describeSchema(schema: JsonObject): string {
  const outlining: Outlining = { root: schema, notes: new Set(), open: new Set(), parts: 0, lacks: "nothing" };
  const text = outline(schema, "", outlining);
  const ask = "Reply with one JSON value and nothing else.";
  // With no keys to show the use of quotes, a small model fills in [string, ...] as [France, Spain].
  if (outlining.lacks === "structure" || !text.includes("{"))
    return `${ask} It must fit this JSON Schema:\n${JSON.stringify(schema)}`;
  const shape = [`${ask} It must have this shape:`, text, ...outlining.notes].join("\n");
  if (outlining.lacks === "nothing") return shape;
  return `The answer must fit this JSON Schema:\n${JSON.stringify(schema)}\n\n${shape}`;
}

interface Outlining {
  readonly root: JsonObject;
  readonly notes: Set<string>;
  /** The schemas around the one being written, to notice recursion. */
  readonly open: Set<unknown>;
  parts: number;
  /** What the outline cannot say. Without the structure it would mislead, and is not sent. */
  lacks: "nothing" | "rules" | "structure";
}

function outline(schema: unknown, path: string, outlining: Outlining): string {
  if (!isFields(schema)) return "any";
  if (schema.allOf || outlining.open.has(schema) || ++outlining.parts > MOST_PARTS) outlining.lacks = "structure";
  if (outlining.lacks === "structure") return "";
  // The pattern behind a well-known format is hundreds of characters long, and says no more than its name.
  const isNamed = (keyword: string) => /^(format|pattern)$/.test(keyword) && FORMATS.has(String(schema.format));
  if (!Object.keys(schema).every((keyword) => OUTLINED.test(keyword) || isNamed(keyword))) outlining.lacks = "rules";
  const note = noteOn(schema);
  if (note) outlining.notes.add(`- ${path || "The answer"}: ${note}`);
  outlining.open.add(schema);
  const text = outlineType(schema, path, outlining);
  outlining.open.delete(schema);
  return text;
}

function outlineType(schema: Fields, path: string, outlining: Outlining): string {
  const { options, parts, tuple, items, ...read } = readSchema(schema, outlining.root);
  if (options) return options.map((option) => JSON.stringify(option)).join(" | ");
  const branches = schema.$ref ? parts : read.branches;
  if (branches.length > 0) {
    // A note could not say which of two objects it is about.
    const before = outlining.notes.size;
    const texts = branches.map((branch) => outline(branch, path, outlining));
    const nested = texts.filter((text) => /^[[{]/.test(text)).length;
    if (schema.properties || (nested > 1 && outlining.notes.size > before)) outlining.lacks = "structure";
    return texts.join(" | ");
  }
  const types = (read.types ?? [schema.properties ? "object" : "any"]).map((type) => {
    if (type === "object") return outlineObject(schema, path, outlining);
    if (type !== "array") return type;
    const fixed = tuple.map((item, i) => outline(item, `${path}[${i}]`, outlining));
    const others = items || tuple.length === 0 ? [outline(items, `${path}[]`, outlining), "..."] : [];
    return `[${[...fixed, ...others].join(", ")}]`;
  });
  return types.join(" | ");
}

function outlineObject(schema: Fields, path: string, outlining: Outlining): string {
  const { properties, required, additionalProperties: rest, propertyNames } = schema;
  const inside = (key: string) => (path ? `${path}.${key}` : key);
  const members = Object.entries(isFields(properties) ? properties : {}).map(([key, property]) => {
    const optional = Array.isArray(required) && required.includes(key) ? "" : "?";
    return `${JSON.stringify(key)}${optional}: ${outline(property, inside(key), outlining)}`;
  });
  if (isFields(rest) && (members.length === 0 || Object.keys(rest).length > 0)) {
    const key = propertyNames ? outline(propertyNames, `each key of ${path || "the answer"}`, outlining) : "string";
    members.push(`[key: ${key}]: ${outline(rest, inside("*"), outlining)}`);
  }
  return `{${members.join(", ")}}`;
}

function noteOn(schema: Fields): string {
  const { description = schema.title, format } = schema;
  const fallback = "default" in schema && `${JSON.stringify(schema.default)} by default`;
  const stated = [FORMATS.get(String(format)), fallback].filter(Boolean).join(", ");
  return description && stated ? `${description} (${stated})` : String(description ?? stated);
}
