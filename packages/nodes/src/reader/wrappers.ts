// Objects that are about the answer without being it: a wrapper around it, or the schema said back.

import { type Fields, isFields, sameJson } from "@loopwright/base";
import { foldKey } from "./names.ts";
import { repair } from "./repair.ts";
import { declaredKeys, facets, type Shape } from "./shape.ts";

/** Keys that say nothing about what they hold, unlike "error" or "rejected". */
const NEUTRAL = new Set(
  "result results data items item output response answer value values json object list array properties".split(" "),
);
const SCHEMA_TYPES = new Set(["object", "array", "string", "number", "integer", "boolean", "null"]);

/** Small models fill in the schema itself, and leave its keywords beside the answer. */
function isKeyword(key: string, value: unknown): boolean {
  if (key === "type") return typeof value === "string" && SCHEMA_TYPES.has(value);
  if (key === "required") return Array.isArray(value);
  return key === "$schema" || (key === "additionalProperties" && value === false);
}

/** Each wrapper costs a pass over all that it holds. */
const MOST_WRAPPERS = 3;

/** The value inside any neutral wrappers, and their keys. */
export function unwrap(given: unknown, shape: Shape): { value: unknown; keys: string[] } {
  const keys: string[] = [];
  let value = given;
  while (keys.length < MOST_WRAPPERS) {
    const key = wrapperKey(value, shape);
    if (key === undefined) break;
    value = (value as Fields)[key];
    keys.push(key);
  }
  return { value, keys };
}

function wrapperKey(value: unknown, shape: Shape): string | undefined {
  if (!isFields(value)) return undefined;
  const keys = Object.keys(value).filter((key) => !isKeyword(key, value[key]));
  const [key] = keys;
  if (key === undefined || keys.length > 1 || !NEUTRAL.has(key.toLowerCase())) return undefined;
  if ([...declaredKeys(shape)].some((name) => foldKey(name) === foldKey(key))) return undefined;
  // A record may really have a key called "data".
  const asItIs = repair(value, shape);
  return asItIs.problems.length === 0 && asItIs.ignored === 0 ? undefined : key;
}

/** Whether `value` repeats the schema. It could pass for the answer when that has a key such as `type` or `title`. */
export function repeatsSchema(value: unknown, schema: Fields, shape: Shape): boolean {
  if (!isFields(value)) return false;
  const declared = declaredKeys(shape);
  // With a keyword or two, as in {"type": "object"}, it could as well be an answer.
  const keywords = Object.keys(schema);
  if (keywords.length > 1 && keywords.every((key) => sameJson(value[key], schema[key]))) return true;
  const { properties, items } = value;
  if (isFields(properties) && !declared.has("properties")) {
    const entries = Object.entries(properties);
    return entries.length > 0 && entries.every(([key, property]) => declared.has(key) && isSchema(property));
  }
  const wantsList = facets(shape).some((facet) => facet.types?.includes("array") && facet.items);
  const describesList = wantsList && declared.size === 0 && value.type === "array" && isSchema(items);
  return describesList && repair(value, shape).problems.length > 0;
}

function isSchema(value: unknown): boolean {
  if (!isFields(value)) return false;
  const typed = [value.type].flat().every((type) => typeof type === "string" && SCHEMA_TYPES.has(type));
  return typed || ["anyOf", "oneOf", "allOf", "$ref", "enum", "const"].some((keyword) => keyword in value);
}
