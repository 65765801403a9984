// Writes shapes in OpenAI's strict subset of JSON Schema. Bounds and patterns are left out, for the reason
// given in grammar.ts.
import type { Json, JsonObject } from "@loopwright/base";
import { leastItems } from "./grammar.ts";
import { Inexpressible, type Shape, type Shapes } from "./shape.ts";

/** The key that holds an answer which is not an object. */
export const WRAPPER = "result";
export const tupleKey = (index: number) => `item${index + 1}`;

const LIMITS = { depth: 10, properties: 5000, enumValues: 1000 };
const FORMATS: readonly Json[] = ["date-time", "time", "date", "duration", "email", "hostname", "ipv4", "ipv6", "uuid"];

/** The schema, and sentences that tell the model where it differs from the one in the prompt. */
export function toStrict(shapes: Shapes): { schema: JsonObject; notes: string[] } {
  const names = new Map<string, string>();
  const notes = new Set<string>();
  const used = { properties: 0, enumValues: 0 };

  function object(entries: [string, JsonObject][]): JsonObject {
    used.properties += entries.length;
    return {
      type: "object",
      properties: Object.fromEntries(entries),
      required: entries.map(([name]) => name),
      additionalProperties: false,
    };
  }

  function write(shape: Shape, depth: number): JsonObject {
    const { description } = shape.source;
    const schema = writeWithoutDescription(shape, depth);
    if (depth > LIMITS.depth && (schema.properties || schema.items)) throw new Inexpressible();
    // Strict mode allows no other keyword beside `$ref`.
    return typeof description === "string" && shape.kind !== "ref" ? { description, ...schema } : schema;
  }

  function writeWithoutDescription(shape: Shape, depth: number): JsonObject {
    switch (shape.kind) {
      case "scalar": {
        const { type, values, source } = shape;
        used.enumValues += values?.length ?? 0;
        if (values && type !== "null") return { type, enum: values };
        return FORMATS.includes(source.format ?? null) ? { type, format: String(source.format) } : { type };
      }
      case "list":
        return { type: "array", items: write(shape.item, depth + 1), ...leastItems(shape.source) };
      case "union":
        return { anyOf: shape.options.map((option) => write(option, depth)) };
      case "ref":
        if (!names.has(shape.pointer)) names.set(shape.pointer, `shape${names.size + 1}`);
        return { $ref: `#/$defs/${names.get(shape.pointer)}` };
      case "tuple":
        notes.add(
          `Write a list of fixed length as an object with the keys "${tupleKey(0)}", "${tupleKey(1)}" and so on.`,
        );
        return object(shape.items.map((item, index) => [tupleKey(index), write(item, depth + 1)]));
      case "record":
        notes.add('Write an object that has free keys as a list of {"key", "value"} pairs.');
        return {
          type: "array",
          items: object([
            ["key", write(shape.key, depth + 2)],
            ["value", write(shape.value, depth + 2)],
          ]),
        };
      case "object":
        return object(
          [...shape.fields].map(([name, field]) => {
            const schema = write(field.shape, depth + 1);
            if (field.optional) notes.add("Write null for an optional key that has no value.");
            return [name, field.optional ? { anyOf: [schema, { type: "null" }] } : schema];
          }),
        );
    }
  }

  const root = shapes.get("#") as Shape;
  if (root.kind !== "object") notes.add(`Put the answer under the key "${WRAPPER}".`);
  const top = root.kind === "object" ? write(root, 1) : object([[WRAPPER, write(root, 2)]]);
  const definitions: Record<string, JsonObject> = {};
  // The map grows as definitions refer to others.
  for (const [pointer, name] of names) definitions[name] = write(shapes.get(pointer) as Shape, 1);
  if (used.properties > LIMITS.properties || used.enumValues > LIMITS.enumValues) throw new Inexpressible();
  return { schema: names.size > 0 ? { ...top, $defs: definitions } : top, notes: [...notes] };
}
