// The only file that looks inside zod's schemas.

import { is, type Path } from "@loopwright/base";
import type * as z from "zod/v4/core";
import type { Schema } from "../graph/types.ts";
import { own } from "./json.ts";

/** The parts of a container's schema. */
export interface ZodParts {
  readonly kind: "object" | "record" | "array" | "other";
  /** False when the container has rules of its own, so that a change to a part means checking the whole. */
  readonly separable: boolean;
  readonly shape: Readonly<Record<string, Schema>>;
  /** The schema of every key outside `shape`, if such keys are allowed. */
  readonly rest: Schema | undefined;
  /** A union's branches. */
  readonly options?: readonly Schema[];
}

export function isSchema(value: unknown): value is Schema {
  return is.schema.test(value);
}

const zodDefOf = (schema: Schema) => (schema as z.$ZodTypes)._zod.def;

const partsBySchema = new WeakMap<Schema, ZodParts>();

export function partsOf(schema: Schema): ZodParts {
  let parts = partsBySchema.get(schema);
  if (!parts) {
    parts = readParts(schema);
    partsBySchema.set(schema, parts);
  }
  return parts;
}

function readParts(schema: Schema): ZodParts {
  const def = zodDefOf(schema);
  const separable = !def.checks?.length;
  const through = (inner: Schema): ZodParts => (separable ? partsOf(inner) : { ...partsOf(inner), separable });
  switch (def.type) {
    case "optional":
    case "nullable":
    case "default":
    case "prefault":
    case "readonly":
    case "nonoptional":
      return through(def.innerType);
    case "lazy":
      return through((schema as z.$ZodLazy)._zod.innerType);
    case "object": {
      const open = def.catchall && zodDefOf(def.catchall).type !== "never";
      return { kind: "object", separable, shape: def.shape, rest: open ? def.catchall : undefined };
    }
    case "array":
      return { kind: "array", separable, shape: {}, rest: def.element };
    case "record": {
      const key = zodDefOf(def.keyType);
      const anyKey = key.type === "string" && !key.checks?.length && !("check" in key);
      return { kind: "record", separable: separable && anyKey, shape: {}, rest: def.valueType };
    }
    case "union":
      return { kind: "other", separable: false, shape: {}, rest: undefined, options: def.options };
    default:
      return { kind: "other", separable: false, shape: {}, rest: undefined };
  }
}

export function schemaAt(parts: ZodParts, key: string | number): Schema | undefined {
  return own(parts.shape, key) ?? parts.rest;
}

export const mayBeAbsent = (schema: Schema) => (schema as z.$ZodType)._zod.optout === "optional";

export function defaultOf(schema: Schema): unknown {
  const def = zodDefOf(schema);
  if (def.type === "default") return def.defaultValue;
  return "innerType" in def ? defaultOf(def.innerType) : undefined;
}

/** Where a schema turns its input into something else, if it does. */
export function findTransform(schema: Schema): Path | undefined {
  return findPart(schema, (part) => {
    const def = zodDefOf(part);
    return def.type === "transform" || (def.type === "pipe" && def.transform !== undefined);
  });
}

/** Where a key such as `constructor` may be left out. Reading it, in zod or in a node, would give the inherited value. */
export function findInheritedKey(schema: Schema): Path | undefined {
  return findPart(
    schema,
    (part, key) => key !== undefined && key in Object.prototype && (part as z.$ZodType)._zod.optin !== undefined,
  );
}

/** `key` is set for a field of an object. */
type PartTest = (part: Schema, key?: string) => boolean;

function findPart(root: Schema, matches: PartTest): Path | undefined {
  const seen = new Set<Schema>();
  function search(schema: Schema, path: Path, key?: string): Path | undefined {
    // One schema can stand under several keys, so each is tested before `seen` rules it out.
    if (matches(schema, key)) return path;
    if (seen.has(schema)) return undefined;
    seen.add(schema);
    for (const [name, part] of innerSchemasOf(schema)) {
      const found = isSchema(part) && search(part, name === undefined ? path : [...path, name], name);
      if (found) return found;
    }
    return undefined;
  }
  return search(root, []);
}

function innerSchemasOf(schema: Schema): (readonly [string | undefined, unknown])[] {
  const def = zodDefOf(schema);
  if (def.type === "default" || def.type === "prefault") return [[undefined, def.innerType]];
  const named = def.type === "object" ? Object.entries(def.shape) : [];
  const unnamed = Object.values(def).flat();
  return [...named, ...unnamed.map((part) => [undefined, part] as const)];
}
