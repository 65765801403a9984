// Rewrites every subschema of a JSON Schema, and leaves alone the data in it, such as a `const` or a `default`.
import { type Fields, isFields, type Json, type JsonObject } from "@loopwright/base";

const HOLD_SCHEMAS =
  /^(items|prefixItems|additionalItems|contains|additionalProperties|propertyNames|unevaluated(Items|Properties)|(any|one|all)Of|not|if|then|else)$/;
const HOLD_NAMED_SCHEMAS = /^(properties|patternProperties|\$defs|definitions|dependentSchemas|dependencies)$/;

/** Gives a copy of `schema`. `edit` may change each subschema of the copy in place, innermost first. */
export function editSchema(schema: unknown, edit: (subschema: Fields) => void): JsonObject {
  function visit(part: unknown): unknown {
    if (Array.isArray(part)) return part.map(visit);
    if (!isFields(part)) return part;
    const copy = mapValues(part, (value, keyword) => {
      if (HOLD_SCHEMAS.test(keyword)) return visit(value);
      return HOLD_NAMED_SCHEMAS.test(keyword) && isFields(value) ? mapValues(value, visit) : value;
    });
    edit(copy);
    return copy;
  }
  return visit(schema) as Record<string, Json>;
}

function mapValues(fields: Fields, change: (value: unknown, key: string) => unknown): Fields {
  return Object.fromEntries(Object.entries(fields).map(([key, value]) => [key, change(value, key)]));
}
