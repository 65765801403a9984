// The part of JSON Schema that is needed to read a cell, to parse an argument or to choose a prompt.
import type { Json } from "./json.ts";

export interface JsonSchema {
  readonly $ref?: string;
  readonly $defs?: Readonly<Record<string, JsonSchema>>;
  readonly type?: string | readonly string[];
  readonly const?: Json;
  readonly enum?: readonly Json[];
  readonly anyOf?: readonly JsonSchema[];
  readonly oneOf?: readonly JsonSchema[];
  readonly properties?: Readonly<Record<string, JsonSchema>>;
  readonly additionalProperties?: JsonSchema | boolean;
  readonly required?: readonly string[];
  readonly items?: JsonSchema;
  readonly format?: string;
  readonly pattern?: string;
  readonly default?: Json;
  readonly title?: string;
  readonly description?: string;
}

/** The alternatives that a schema allows: one for each branch of a union, member of an enum, or type in a list. */
export function alternativesOf(schema: JsonSchema, root: JsonSchema, seen: readonly string[] = []): JsonSchema[] {
  const { $ref, anyOf, oneOf, enum: members, ...rest } = schema;
  if ($ref !== undefined) {
    const target = $ref === "#" ? root : root.$defs?.[$ref.replace("#/$defs/", "")];
    return target && !seen.includes($ref) ? alternativesOf({ ...target, ...rest }, root, [...seen, $ref]) : [{}];
  }
  const branches = anyOf ?? oneOf;
  if (branches) return branches.flatMap((branch) => alternativesOf(branch, root, seen));
  if (members) return members.map((member) => ({ const: member }));
  return Array.isArray(rest.type) ? rest.type.map((type) => ({ ...rest, type })) : [rest];
}

/** The alternatives for the value at `path`. Empty if the schema has no such key. */
export function alternativesAt(root: JsonSchema, path: readonly string[]): JsonSchema[] {
  const inside = (alternatives: JsonSchema[], key: string) =>
    alternatives.flatMap(({ properties = {}, additionalProperties }) => {
      const child = Object.hasOwn(properties, key) ? properties[key] : additionalProperties;
      return typeof child === "object" ? alternativesOf(child, root) : [];
    });
  return path.reduce(inside, alternativesOf(root, root));
}

export function typeOf(alternative: JsonSchema): string | undefined {
  if (alternative.const === undefined) return alternative.type as string | undefined;
  return alternative.const === null ? "null" : typeof alternative.const;
}
