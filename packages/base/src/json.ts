// JSON values: read exactly or refused, compared, and taken apart by path.

import { invalid } from "./errors.ts";
import { failureOf } from "./failure.ts";
import { canonicalJson, isFields } from "./fields.ts";
import { findTooLargeNumber } from "./numerals.ts";
import { type Keys, valueAt } from "./paths.ts";
import { setField } from "./values.ts";

export type Json = null | boolean | number | string | readonly Json[] | JsonObject;
export type JsonObject = { readonly [key: string]: Json };

const MAX_DEPTH = 200;

/** `source` names the text in an error, as in "--input" or "The line". */
export function parseJson(text: string, source: string): Json {
  let value: Json;
  try {
    value = JSON.parse(text);
  } catch (cause) {
    const reason = failureOf(cause).message.replace(/ is not valid JSON$/, "");
    throw invalid(`${source} is not valid JSON: ${reason.replace(/\s+/g, " ")}.`, cause);
  }
  if (isNestedDeeper(value, MAX_DEPTH)) throw invalid(`${source} is nested past the limit of ${MAX_DEPTH} levels.`);
  const large = findTooLargeNumber(text);
  if (large)
    throw invalid(`${source} has a number too large to keep exactly (about ${Number(large)}). Put it in quotes.`);
  return value;
}

/** Whether lists and objects lie inside each other more than `levels` deep. */
export function isNestedDeeper(value: unknown, levels: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => isNestedDeeper(inner, levels - 1));
}

/** `isFields`, for a value that is known to be JSON. */
export function isObject(value: unknown): value is Record<string, Json> {
  return isFields(value);
}

/** Compares as JSON, where an absent value equals `null`. */
export function isEqual(a: unknown, b: unknown): boolean {
  return a === b || canonicalJson(a) === canonicalJson(b);
}

/** Every value inside nested objects, with its path. A list counts as one value. */
export function leavesOf(value: unknown, path: Keys = []): [Keys, Json][] {
  if (value === undefined) return [];
  if (!isObject(value)) return [[path, value as Json]];
  return Object.entries(value).flatMap(([key, part]) => leavesOf(part, [...path, key]));
}

/** The object that has these values at these paths. A key such as `__proto__` is an ordinary key. */
export function fromLeaves(leaves: Iterable<readonly [Keys, Json]>): Record<string, Json> {
  const root: Record<string, Json> = {};
  for (const [path, leaf] of leaves) {
    let parent = root;
    for (const [depth, key] of path.entries()) {
      const earlier = valueAt(parent, [key]);
      const value = depth === path.length - 1 ? leaf : { ...(isObject(earlier) && earlier) };
      setField(parent, key, value);
      parent = value as Record<string, Json>;
    }
  }
  return root;
}
