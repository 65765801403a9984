// The little of JSON Schema that it takes to read a typed value or to choose a prompt.
import type { Json } from "loopwright";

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
  readonly default?: Json;
  readonly title?: string;
  readonly description?: string;
}

/** The forms that a value may take: one for each branch of a union, member of an enum, or type in a list. */
export function formsOf(schema: JsonSchema, root: JsonSchema, seen: readonly string[] = []): JsonSchema[] {
  const { $ref, anyOf, oneOf, enum: members, ...rest } = schema;
  if ($ref !== undefined) {
    const target = $ref === "#" ? root : root.$defs?.[$ref.replace("#/$defs/", "")];
    return target && !seen.includes($ref) ? formsOf({ ...target, ...rest }, root, [...seen, $ref]) : [{}];
  }
  const branches = anyOf ?? oneOf;
  if (branches) return branches.flatMap((branch) => formsOf(branch, root, seen));
  if (members) return members.map((member) => ({ const: member }));
  return Array.isArray(rest.type) ? rest.type.map((type) => ({ ...rest, type })) : [rest];
}

/** The forms of the value at `path`. There are none if the schema has no such place. */
export function formsAt(root: JsonSchema, path: readonly string[]): JsonSchema[] {
  const inside = (forms: JsonSchema[], key: string) =>
    forms.flatMap(({ properties = {}, additionalProperties }) => {
      const child = Object.hasOwn(properties, key) ? properties[key] : additionalProperties;
      return typeof child === "object" ? formsOf(child, root) : [];
    });
  return path.reduce(inside, formsOf(root, root));
}

export function typeOf(form: JsonSchema): string | undefined {
  if (form.const === undefined) return form.type as string | undefined;
  return form.const === null ? "null" : typeof form.const;
}
