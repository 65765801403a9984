// The schema of an answer or of a signal's body: zod, or any Standard Schema that can give its JSON Schema.

import { type Json, type JsonObject, messageOf, type Path, type Rule, WorkflowError } from "@loopwright/base";
import { BadValue, refusedBySchema, toFrozenJson } from "../state/json.ts";
import { isSchema } from "../state/schema-parts.ts";
import { describeInput, parse } from "../state/validate.ts";
import type { WaitOptions } from "./types.ts";

type AnswerSchema<T> = WaitOptions<T>["schema"];

interface Issue {
  readonly message: string;
  readonly path?: readonly (PropertyKey | { readonly key: PropertyKey })[] | undefined;
}

interface Standard {
  readonly vendor: string;
  validate(value: unknown): { value?: unknown; issues?: readonly Issue[] } | Promise<never>;
  readonly jsonSchema?: { input(options: { target: string }): object };
}

const standardOf = (schema: unknown) => (schema as { "~standard"?: Standard } | null | undefined)?.["~standard"];

export const ANSWER_SCHEMA: Rule = {
  wanted: "a zod 4 schema or another Standard Schema",
  test: (schema) => isSchema(schema) || typeof standardOf(schema)?.validate === "function",
  required: true,
};

/** The JSON Schema of what `schema` accepts. `what` opens the error's message. */
export function toJsonSchema(what: string, schema: AnswerSchema<unknown>): JsonObject {
  if (isSchema(schema)) return describeInput(schema);
  const { vendor, jsonSchema } = standardOf(schema) as Standard;
  const refuse = (reason: string) =>
    new WorkflowError("invalid_input", `${what} is a ${vendor} schema that cannot give its JSON Schema. ${reason}`);
  if (!jsonSchema) {
    const valibot = "Wrap it in toStandardJsonSchema(), from @valibot/to-json-schema.";
    throw refuse(vendor === "valibot" ? valibot : "Use a version that implements Standard JSON Schema.");
  }
  try {
    return toFrozenJson({ ...jsonSchema.input({ target: "draft-2020-12" }) }) as JsonObject;
  } catch (error) {
    throw refuse(messageOf(error));
  }
}

/** `raw` is what is stored, and `value` what the node receives. */
export type Checked<T> = { raw: Json; value: T; problem?: undefined } | { problem: BadValue };

export function checkAgainst<T>(schema: AnswerSchema<T>, given: unknown): Checked<T> {
  try {
    const raw = toFrozenJson(given);
    return { raw, value: isSchema(schema) ? (parse(schema, raw) as T) : (parseStandard(schema, raw) as T) };
  } catch (error) {
    if (error instanceof BadValue) return { problem: error };
    throw error;
  }
}

function parseStandard(schema: unknown, raw: Json): unknown {
  // Some libraries write defaults into their input.
  const result = (standardOf(schema) as Standard).validate(structuredClone(raw));
  if (result instanceof Promise) {
    result.catch(() => {});
    throw new BadValue([], "its schema must be synchronous.");
  }
  if (!result.issues) return result.value;
  const issues = Array.from(result.issues, ({ message, path = [] }) => ({
    path: Array.from(path, (part) => (typeof part === "object" ? part.key : part)) as Path,
    message,
  }));
  throw refusedBySchema(issues);
}
