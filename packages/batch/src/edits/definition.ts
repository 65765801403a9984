// A workflow as it is in memory. This shows what its source cannot: a prompt that was passed in, or put together.
import { isFields, redact } from "@loopwright/base";
import { definitionOf, type Workflow, workflowOf } from "@loopwright/engine";
import { type ModelChoice, modelId } from "@loopwright/models";
import { z } from "zod";
import { parseCode, textOfCode } from "./syntax.ts";

/** JSON that differs when a node, an edge, a schema or an option of a recipe or an agent does. */
export function describeWorkflow(root: Workflow): unknown {
  const seen = new Set<unknown>();

  function describe(value: unknown): unknown {
    if (Object(value) !== value) return typeof value === "string" ? value : String(value);
    if (seen.has(value)) return "as above";
    seen.add(value);
    if (value instanceof z.ZodType) return describeSchema(value);
    const workflow = workflowOf(value);
    if (workflow) return describeFields(workflow.about?.agent ?? partsOf(workflow));
    // Our own nodes are known by their options, so that a new release of Loopwright makes no row stale.
    if (typeof value === "function") return "options" in value ? describe(value.options) : describeFunction(value);
    if (Array.isArray(value)) return value.map(describe);
    // An instance of a class, such as a client, holds state and not code.
    return isFields(value) && Object.getPrototypeOf(value) === Object.prototype ? describeFields(value) : null;
  }

  function describeFields(fields: object): unknown {
    const entries = Object.entries(fields).filter(([key, value]) => key !== "examples" && value !== undefined);
    const isModel = (key: string) => key === "model" || key === "embeddingModel";
    return Object.fromEntries(
      entries.map(([key, value]) => [key, isModel(key) ? describeModel(value) : describe(value)]),
    );
  }

  return describe(root);
}

function partsOf(workflow: Workflow): object {
  const { state, start, nodes } = definitionOf(workflow);
  return { state, start, nodes: [...nodes.values()].map(({ name, work, edge }) => ({ name, work, edge })) };
}

/** Some defaults are made anew each time, such as a random id, so none counts here. They do in the source. */
function describeSchema(schema: z.ZodType): unknown {
  return z.toJSONSchema(schema, { unrepresentable: "any", override: ({ jsonSchema }) => delete jsonSchema.default });
}

function describeModel(model: unknown): unknown {
  if (typeof model === "string") return redact(model);
  return typeof model === "function" && !("id" in model) ? describeFunction(model) : modelId(model as ModelChoice);
}

function describeFunction(given: object): string {
  const text = String(given);
  // A method is code only inside an object.
  const code = parseCode(`(${text})`) ?? parseCode(`({${text}})`);
  return code ? textOfCode(code) : text;
}
