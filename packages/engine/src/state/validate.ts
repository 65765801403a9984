// Checks state against its schema. zod quietly drops unknown keys and fills in defaults, so its output is compared with
// what it was given, and such a difference is reported.

import { type Json, type JsonObject, messageOf, type Path, setField, showValue, suggest } from "@loopwright/base";
import { type $ZodType, safeParse, toJSONSchema } from "zod/v4/core";
import type { Schema } from "../graph/types.ts";
import type { Change } from "./changes.ts";
import { BadValue, isPlain, own, refusedBySchema, toFrozenJson, toFrozenJsonCached } from "./json.ts";
import { defaultOf, mayBeAbsent, partsOf, schemaAt, type ZodParts } from "./schema-parts.ts";

/** The schema's output for `value`. Throws a `BadValue` that lists the first few problems. */
export function parse<T>(schema: Schema<T>, value: unknown, path: Readonly<Path> = []): T {
  let result: ReturnType<typeof safeParse>;
  try {
    result = safeParse(schema as $ZodType, value);
  } catch (error) {
    throw new BadValue(path, `its schema threw, and must be synchronous: ${messageOf(error)}`);
  }
  if (result.success) return result.data as T;
  const issues = result.error.issues.map((issue) => {
    const at = [...path, ...(issue.path as Path)];
    const missing = at.length > 0 && issue.code === "invalid_type" && issue.message.endsWith("received undefined");
    return { path: at, message: missing ? `this required key is missing (expected ${issue.expected})` : issue.message };
  });
  throw refusedBySchema(issues);
}

/** The JSON Schema of what `schema` accepts. */
export function describeInput(schema: Schema): JsonObject {
  return toFrozenJson({ ...toJSONSchema(schema as $ZodType, { io: "input", unrepresentable: "any" }) }) as JsonObject;
}

/** What to keep of a schema's output: all that it changed, only the defaults of missing keys, or nothing. */
type KeepFromSchema = "all" | "defaults" | "nothing";

/** A whole state. Stored state keeps only "defaults", since a `.trim()` or an `.overwrite()` has had its turn. */
export function parseState(schema: Schema, input: unknown, keep: KeepFromSchema = "all"): JsonObject {
  return conform(schema, toFrozenJsonCached(input), [], keep) as JsonObject;
}

/** Checks as little of `state` as will show that `changes` left it valid. */
export function validateChanges(root: Schema, state: JsonObject, changes: readonly Change[]): void {
  // Changes come in the order of the tree, so those inside one container are neighbours.
  let checkedWhole: Json | undefined;
  for (const change of changes) {
    const path = change.op === "remove" ? change.path.slice(0, -1) : change.path;
    let schema = root;
    let value: Json | undefined = state;
    let parts = partsOf(schema);
    let depth = 0;
    for (; depth < path.length && parts.separable; depth++) {
      const key = path[depth] as string | number;
      const part = schemaAt(parts, key);
      if (!part) throw unknownKey(schema, path.slice(0, depth + 1));
      schema = part;
      value = own(value as JsonObject, key);
      parts = partsOf(schema);
    }

    if (change.op === "set" && depth === path.length) conform(schema, value, path, "nothing");
    else if (!parts.separable) {
      if (value !== checkedWhole || typeof value !== "object") conform(schema, value, path.slice(0, depth), "nothing");
      checkedWhole = value;
    } else if (change.op === "remove") checkRemoval(parts, change.path);
    else {
      const list = value as Json[];
      for (let index = list.length - (change.value as Json[]).length; index < list.length; index++) {
        conform(parts.rest as Schema, list[index], [...path, index], "nothing");
      }
    }
  }
}

function checkRemoval({ shape }: ZodParts, path: Readonly<Path>): void {
  const part = own(shape, path.at(-1) as string);
  if (!part || (mayBeAbsent(part) && defaultOf(part) === undefined)) return;
  conform(part, undefined, path, "nothing");
  throw new BadValue(path, "this key is required, so it cannot be removed.");
}

function unknownKey(parent: Schema | undefined, path: Readonly<Path>): BadValue {
  const parts = parent && partsOf(parent);
  const hint = parts?.kind === "object" ? ` ${suggest(String(path.at(-1)), Object.keys(parts.shape))}` : "";
  return new BadValue(path, `the schema has no such key.${hint}`);
}

/** `value`, with what is to be kept of the schema's output. Any other difference from that output is refused. */
function conform(
  schema: Schema,
  value: Json | undefined,
  path: Readonly<Path>,
  keep: KeepFromSchema,
): Json | undefined {
  let parsed: unknown;
  try {
    parsed = parse(schema, value, path);
  } catch (error) {
    // zod lets a default break its own rules, as in `.min(1).default("")`, but only where it fills that default in.
    const bare = withoutDefaults(schema, value);
    // A misspelt key is the likelier cause than the missing one that zod reports.
    if (bare === value) throw findUnknownKey(schema, value, path) ?? error;
    parsed = conform(schema, bare, path, "all");
  }
  return parsed === value ? value : compare(schema, value, parsed, [...path], keep);
}

function withoutDefaults(schema: Schema, value: Json | undefined): Json | undefined {
  const fallback = defaultOf(schema);
  if (fallback !== undefined && JSON.stringify(fallback) === JSON.stringify(value)) return undefined;
  if (typeof value !== "object" || value === null) return value;
  const parts = partsOf(schema);
  const entries = Object.entries(value);
  const bare = entries.map(([key, item]) => {
    const part = schemaAt(parts, key);
    return [key, part ? withoutDefaults(part, item) : item] as const;
  });
  if (bare.every(([, item], index) => item === entries[index]?.[1])) return value;
  if (Array.isArray(value)) return bare.map(([, item]) => item) as Json;
  return Object.fromEntries(bare.filter(([, item]) => item !== undefined)) as Json;
}

function conformToUnion(
  options: readonly Schema[],
  value: Json | undefined,
  path: Readonly<Path>,
  keep: KeepFromSchema,
) {
  let refusal: unknown;
  for (const option of options) {
    if (!safeParse(option as $ZodType, value).success) continue;
    try {
      return conform(option, value, path, keep);
    } catch (error) {
      refusal ??= error;
    }
  }
  throw refusal ?? new BadValue(path, "no branch of the union accepts this as it is.");
}

function findUnknownKey(schema: Schema, value: Json | undefined, path: Readonly<Path>): BadValue | undefined {
  const parts = partsOf(schema);
  const isList = Array.isArray(value);
  if (parts.kind === "other" || isList !== (parts.kind === "array") || !(isList || isPlain(value))) return undefined;
  for (const [name, item] of Object.entries(value as JsonObject)) {
    const at = [...path, isList ? Number(name) : name];
    const part = schemaAt(parts, name);
    const found = part ? findUnknownKey(part, item, at) : unknownKey(schema, at);
    if (found) return found;
  }
  return undefined;
}

/** The keys of two objects, or the indexes of two lists. */
function keysOfEither(before: object, after: object): Iterable<string | number> {
  if (Array.isArray(before) && Array.isArray(after)) return (before.length < after.length ? after : before).keys();
  const keys = Object.keys(before);
  for (const key of Object.keys(after)) if (!Object.hasOwn(before, key)) keys.push(key);
  return keys;
}

function compare(
  schema: Schema | undefined,
  given: Json | undefined,
  parsed: unknown,
  path: (string | number)[],
  keep: KeepFromSchema,
): Json | undefined {
  if (given === parsed) return given;
  const isList = Array.isArray(given) && Array.isArray(parsed);
  if (!isList && !(isPlain(given) && isPlain(parsed))) {
    const isKept = keep === "all" || (keep === "defaults" && given === undefined);
    if (isKept) return parsed === undefined ? undefined : toFrozenJson(parsed, { path, parents: [], size: 0 });
    if (given === undefined)
      throw new BadValue(path, "this key has a default, so it must be present. Give it a value.");
    throw new BadValue(path, `${showValue(given)} does not fit: the schema would turn it into ${showValue(parsed)}.`);
  }

  const before = given as Record<string, Json>;
  const after = parsed as Record<string, unknown>;
  const parts = schema && partsOf(schema);
  // zod takes the first branch of a union that fits, even if it has to drop a key that a later branch knows.
  if (parts?.options) return conformToUnion(parts.options, given, path, keep);
  let copy: Record<string, Json> | undefined;
  for (const key of keysOfEither(before, after)) {
    const part = parts && schemaAt(parts, key);
    const old = own(before, key);
    path.push(key);
    let value = old;
    if (Object.hasOwn(after, key)) value = compare(part, old, after[key], path, keep);
    // zod neither checks nor returns a key named __proto__.
    else if (key === "__proto__" && part) value = conform(part, old, path, keep);
    else if (key !== "__proto__" || parts?.kind === "object") throw unknownKey(schema, path);
    path.pop();
    if (value === old || value === undefined) continue;
    copy ??= Array.isArray(before) ? ([...before] as never) : { ...before };
    setField(copy, key, value);
  }
  return copy ? Object.freeze(copy) : given;
}
