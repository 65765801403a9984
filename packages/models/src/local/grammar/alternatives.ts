// Takes the references, `allOf`, `anyOf` and `oneOf` out of a schema. What is left is a list of alternatives, and each
// alternative is a list of plain schemas that all hold at once.
import type { Json, JsonObject } from "@loopwright/base";
import { followPointer } from "@loopwright/base";
import { isSchema, listOf } from "../../schema/shape.ts";

/** Schemas that a value must fit all of. Only their own keywords count: what they refer to is in the list too. */
export type Parts = readonly JsonObject[];

/** Unions within an `allOf` multiply. One that would pass this count is left out, which only allows more. */
const MAX_ALTERNATIVES = 1000;

/** The ways to fit all of `schemas`. There is none if one of them is `false`. */
export function alternativesOf(root: JsonObject, schemas: readonly (Json | undefined)[]): Parts[] {
  function addAll(alternatives: Parts[], all: readonly (Json | undefined)[]): Parts[] {
    return all.reduce<Parts[]>((soFar, schema) => {
      const next: Parts[] = [];
      for (const parts of soFar) if (next.push(...add(parts, schema)) > MAX_ALTERNATIVES) return soFar;
      return next;
    }, alternatives);
  }

  function add(parts: Parts, schema: Json | undefined): Parts[] {
    if (schema === false) return [];
    if (!isSchema(schema) || parts.includes(schema)) return [parts];
    const target = typeof schema.$ref === "string" ? (followPointer(root, schema.$ref) as Json) : undefined;
    let alternatives = addAll([[...parts, schema]], [target, ...(listOf(schema.allOf) ?? [])]);
    for (const options of [listOf(schema.anyOf), listOf(schema.oneOf)]) {
      const before = alternatives;
      const after = options?.flatMap((option) => addAll(before, [option]));
      if (after && after.length <= MAX_ALTERNATIVES) alternatives = after;
    }
    return alternatives;
  }

  return addAll([[]], schemas);
}

const TYPES = ["object", "array", "string", "number", "integer", "boolean", "null"] as const;
export type JsonType = (typeof TYPES)[number];

/** The types that every part allows. */
export function typesOf(parts: Parts): JsonType[] {
  const allows = ({ type, nullable }: JsonObject, wanted: JsonType) => {
    const named = type === undefined ? TYPES : (listOf(type) ?? [type]);
    if (wanted === "integer" && named.includes("number")) return true;
    return named.includes(wanted) || (wanted === "null" && nullable === true);
  };
  const types = TYPES.filter((type) => parts.every((part) => allows(part, type)));
  return types.includes("number") ? types.filter((type) => type !== "integer") : types;
}

/** The only values that can fit, if a part lists them. */
export function listedValues(parts: Parts): readonly Json[] | undefined {
  const part = parts.find((each) => each.const !== undefined || listOf(each.enum));
  if (!part) return undefined;
  return [...(listOf(part.enum) ?? [part.const ?? null]), ...(part.nullable === true ? [null] : [])];
}
