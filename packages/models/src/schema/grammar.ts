// Servers that turn a schema into a grammar take nearly all of JSON Schema, so the answer needs no mapping back.
import type { Json, JsonObject } from "@loopwright/base";
import { isSchema, listOf } from "./shape.ts";

const ONE = ["items", "additionalProperties", "propertyNames"];
const MANY = ["anyOf", "oneOf", "allOf", "prefixItems"];
const NAMED = ["properties", "$defs", "definitions"];

/**
 * A server meets a bound by cutting the value short: under a maximum of 10, an age of 31 comes out as a valid 3. And
 * a pattern that llama.cpp cannot compile switches its whole grammar off. The prompt still states these rules, and
 * the caller still checks them.
 */
const DROPPED = /^(\$schema|pattern|multipleOf|(min|max)(imum|Length|Items|Properties)|exclusiveM(in|ax)imum)$/;

/** The one bound that is sent, as it cuts nothing short. Without it a small model answers `[]` again and again. */
export function leastItems({ minItems }: JsonObject): JsonObject {
  // A grammar grows with the count.
  return typeof minItems === "number" && minItems > 0 && minItems <= 100 ? { minItems } : {};
}

/** llama.cpp cannot refer to the root, so a schema that does is given a copy of itself under this name. */
const ROOT = "__root";

export function forGrammar(schema: JsonObject): JsonObject {
  let recursive = false;

  function loosen(source: Json | undefined): Json {
    if (!isSchema(source)) return source ?? {};
    const entries = Object.entries(source).flatMap(([keyword, value]): [string, Json][] => {
      // llama.cpp refuses the `items: false` that closes a tuple, and allows no further items anyway.
      if (value === undefined || DROPPED.test(keyword) || (keyword === "items" && value === false)) return [];
      if (keyword === "$ref" && value === "#") {
        recursive = true;
        return [[keyword, `#/$defs/${ROOT}`]];
      }
      if (ONE.includes(keyword)) return [[keyword, loosen(value)]];
      if (MANY.includes(keyword)) {
        const left = listOf(value)?.map(loosen) ?? [];
        return keyword === "allOf" && left.every((each) => Object.keys(each ?? {}).length === 0)
          ? []
          : [[keyword, left]];
      }
      if (!NAMED.includes(keyword) || !isSchema(value)) return [[keyword, value]];
      return [[keyword, Object.fromEntries(Object.entries(value).map(([name, each]) => [name, loosen(each)]))]];
    });
    return { ...Object.fromEntries(entries), ...leastItems(source) };
  }

  const loose = loosen(schema) as JsonObject;
  if (!recursive) return loose;
  const { $defs, ...root } = loose;
  return { ...root, $defs: { ...(isSchema($defs) ? $defs : {}), [ROOT]: root } };
}
