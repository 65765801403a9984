// A table of cases as the `examples` of `generate` and `structured`.

import {
  checkRules,
  invalid,
  is,
  isObject,
  type JsonSchema,
  type Keys,
  quote,
  required,
  valueAt,
} from "@loopwright/base";
import { itemsOf, type Table, toTable } from "@loopwright/documents";
import type { Schema } from "@loopwright/engine";
import { z } from "zod";
import { nullable } from "./cases.ts";

export interface ExamplesOptions<Output> {
  /** The key that holds an example's text, such as "message". */
  input: string;
  /** The key under `expected` that holds its answer, such as "ticket". */
  output: string;
  /** The zod schema of that answer. */
  schema: Schema<unknown, Output>;
}

const RULES = {
  input: required(is.text),
  output: required(is.text),
  schema: required(is.schema),
};

/**
 * The cases that have an expected value at `output`, as `{ input, output }`.
 *
 * @example
 * ```ts
 * import { readExamples } from "loopwright/batch";
 * import { z } from "zod";
 *
 * const examples = await readExamples("cases.csv", { input: "message", output: "team", schema: z.string() });
 * ```
 */
export async function readExamples<Output>(
  from: string | Table,
  options: ExamplesOptions<Output>,
): Promise<{ input: string; output: Output }[]> {
  checkRules("readExamples()", options, RULES);
  const table = toTable(from);

  const zodSchema = options.schema as z.ZodType;
  const { $defs, ...answer } = z.toJSONSchema(zodSchema, { io: "input", unrepresentable: "any" }) as JsonSchema;
  const inputPath = options.input.split(".");
  const outputPath = ["expected", ...options.output.split(".")];
  const text = nest(inputPath, { type: "string" }, true);
  const properties = { ...text.properties, ...nest(outputPath, nullable(answer), false).properties, input: text };
  const items = itemsOf(table, { schema: { ...text, properties, ...($defs && { $defs }) }, wrapper: "input" });

  const examples: { input: string; output: Output }[] = [];
  let count = 0;
  for await (const { line, input: record, error } of items) {
    const refuse = (problem: string) => invalid(`${table.name}, row ${line}: ${problem}`);
    if (error) throw refuse(error.message);
    count++;
    const given = valueAt(record, outputPath);
    if (given === undefined) continue;
    const input = valueAt(record, inputPath) ?? valueAt(record, ["input", ...inputPath]);
    if (typeof input !== "string") throw refuse(`it has no text for ${quote(options.input)}.`);
    // In a case, null says that a value is absent.
    const parsed = await z.safeParseAsync(zodSchema, given);
    const output = parsed.success ? given : withoutNulls(given);
    const [issue] = (await z.safeParseAsync(zodSchema, output)).error?.issues ?? [];
    if (issue) throw refuse(`${[...outputPath, ...issue.path].join(".")} does not fit the schema: ${issue.message}.`);
    examples.push({ input, output: output as Output });
  }
  if (count > 0 && examples.length === 0)
    throw invalid(`No case in ${table.name} has a value for ${quote(outputPath.join("."))}.`);
  return examples;
}

function nest(path: Keys, inner: JsonSchema, isRequired: boolean): JsonSchema {
  return path.reduceRight<JsonSchema>(
    (schema, key) => ({ type: "object", properties: { [key]: schema }, required: isRequired ? [key] : [] }),
    inner,
  );
}

export function withoutNulls(value: unknown): unknown {
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, part]) => (part === null ? [] : [[key, withoutNulls(part)]])),
  );
}
