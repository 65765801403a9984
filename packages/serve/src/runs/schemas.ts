// The parts of a workflow's state that a caller may set and see, as JSON Schemas.
import type { Json, JsonObject } from "@loopwright/base";
import type { Workflow } from "@loopwright/engine";

const requiredKeys = ({ stateSchema }: Workflow) => (stateSchema.required ?? []) as readonly string[];

export const inputKeys = (flow: Workflow) => flow.input ?? requiredKeys(flow);

export function inputSchema(flow: Workflow): JsonObject {
  return { ...schemaOfKeys(flow, inputKeys(flow)), required: [...requiredKeys(flow)], additionalProperties: false };
}

export const outputSchema = (flow: Workflow) => schemaOfKeys(flow, flow.output ?? []);

function schemaOfKeys({ stateSchema }: Workflow, keys: readonly string[]): JsonObject {
  const all = (stateSchema.properties ?? {}) as JsonObject;
  const properties = Object.fromEntries(keys.map((key) => [key, all[key] ?? {}]));

  // Only the definitions that these keys use are kept, since the others describe private state.
  const used = new Map<string, Json>();
  const collect = (schema: Json) =>
    mapRefs(schema, (ref) => {
      const name = ref.replace("#/$defs/", "");
      const definition = (stateSchema.$defs as JsonObject | undefined)?.[name];
      if (definition !== undefined && !used.has(name)) {
        used.set(name, definition);
        collect(definition);
      }
      return ref;
    });
  collect(properties);
  return { type: "object", properties, ...(used.size > 0 && { $defs: Object.fromEntries(used) }) };
}

/** A copy of `schema` whose references work when it is put at `pointer` in a larger document. */
export function placedAt(pointer: string, schema: JsonObject): JsonObject {
  return mapRefs(schema, (ref) => ref.replace(/^#/, () => pointer));
}

function mapRefs<T extends Json>(schema: T, change: (ref: string) => string): T {
  return JSON.parse(JSON.stringify(schema), (key, part) =>
    key === "$ref" && typeof part === "string" ? change(part) : part,
  );
}
