// The parts of a workflow's state that a caller may set and see, as JSON Schemas.
import { editSchema, type JsonObject } from "@loopwright/base";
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
  const used = new Map<string, JsonObject>();
  function collect({ $ref }: { $ref?: unknown }): void {
    const name = String($ref).replace("#/$defs/", "");
    const definition = (stateSchema.$defs as Record<string, JsonObject> | undefined)?.[name];
    if (!definition || used.has(name)) return;
    used.set(name, definition);
    editSchema(definition, collect);
  }
  editSchema({ properties }, collect);
  return { type: "object", properties, ...(used.size > 0 && { $defs: Object.fromEntries(used) }) };
}

/** A copy of `schema` whose references work when it is put at `pointer` in a larger document. */
export function placedAt(pointer: string, schema: JsonObject): JsonObject {
  return editSchema(schema, (part) => {
    if (typeof part.$ref === "string") part.$ref = part.$ref.replace(/^#/, () => pointer);
  });
}
