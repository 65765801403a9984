// Servers that turn a schema into a grammar take nearly all of JSON Schema, so the answer needs no mapping back.
import { type Json, type JsonObject, mapSubschemas } from "@loopwright/base";
import { isSchema, listOf } from "./shape.ts";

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

  function loosen(source: JsonObject): JsonObject {
    // Inside these two, a bound that is dropped would forbid more, not less.
    const inner = mapSubschemas(source, (each, keyword) =>
      keyword === "not" || keyword === "if" ? each : loosen(each),
    );
    const kept: Record<string, Json> = Object.fromEntries(Object.entries(inner).filter(([key]) => !DROPPED.test(key)));
    // llama.cpp refuses the `items: false` that closes a tuple, and allows no further items anyway.
    if (kept.items === false) delete kept.items;
    if (listOf(kept.allOf)?.every((each) => Object.keys(each ?? {}).length === 0)) delete kept.allOf;
    if (kept.$ref === "#") [kept.$ref, recursive] = [`#/$defs/${ROOT}`, true];
    return { ...kept, ...leastItems(source) };
  }

  const loose = loosen(schema);
  if (!recursive) return loose;
  const { $defs, ...root } = loose;
  return { ...root, $defs: { ...(isSchema($defs) ? $defs : {}), [ROOT]: root } };
}
