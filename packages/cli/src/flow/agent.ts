// The command runs an agent through the agent's workflow. These convert its input and its result.
import type { JsonSchema } from "@loopwright/base";
import type { Flow } from "./load.ts";

export { outputOf, toInput } from "@loopwright/batch";

/** An agent also takes `prompt`, as the short way to write one message. */
export function inputSchemaOf({ workflow, isAgent }: Flow): JsonSchema {
  const schema: JsonSchema = workflow.stateSchema;
  return isAgent ? { ...schema, properties: { ...schema.properties, prompt: { type: "string" } } } : schema;
}
