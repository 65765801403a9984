// The schema of an answer or of a signal's body: zod, or any Standard Schema that can give its JSON Schema.

import {
  isStandardSchema,
  type Json,
  type JsonObject,
  type Rule,
  type StandardSchema,
  standardIssues,
  standardJson,
  validateStandard,
} from "@loopwright/base";
import { BadValue, refusedBySchema, toFrozenJson } from "../state/json.ts";
import { isSchema } from "../state/schema-parts.ts";
import { describeInput, parse } from "../state/validate.ts";
import type { WaitOptions } from "./types.ts";

type AnswerSchema<T> = WaitOptions<T>["schema"];

export const ANSWER_SCHEMA: Rule = {
  wanted: "a zod 4 schema or another Standard Schema",
  test: (schema) => isSchema(schema) || isStandardSchema(schema),
  required: true,
};

/** The JSON Schema of what `schema` accepts. `what` opens the error's message. */
export function toJsonSchema(what: string, schema: AnswerSchema<unknown>): JsonObject {
  return isSchema(schema)
    ? describeInput(schema)
    : (toFrozenJson(standardJson(schema as StandardSchema, what)) as JsonObject);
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
  const result = validateStandard(schema as StandardSchema, raw);
  if (result instanceof Promise) {
    result.catch(() => {});
    throw new BadValue([], "its schema must be synchronous.");
  }
  if (!result.issues) return result.value;
  throw refusedBySchema(standardIssues(result));
}
