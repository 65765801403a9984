// Schemas of other libraries, such as valibot and arktype, through the Standard Schema interface (standardschema.dev).

import { clip, show, valueAt } from "@loopwright/base";
import type { Problem } from "@loopwright/models";
import { LIMITS } from "../limits.ts";

/** A schema of any library that implements Standard Schema. It must also be able to give its JSON Schema. */
export interface StandardSchema<Output = unknown> {
  readonly "~standard": {
    readonly version: 1;
    readonly vendor: string;
    readonly types?: { readonly output: Output } | undefined;
  };
}

interface Issue {
  message: string;
  path?: Iterable<PropertyKey | { key: PropertyKey }> | undefined;
}

interface Methods {
  vendor: string;
  validate(value: unknown): Promise<Result> | Result;
  jsonSchema?: { input?(options: { target: string; libraryOptions?: object | undefined }): object };
}

type Result = { value: unknown; issues?: undefined } | { issues: readonly Issue[] };

/** An arktype schema is a function. */
export function isStandardSchema(schema: unknown): schema is StandardSchema {
  return (typeof schema === "object" || typeof schema === "function") && schema !== null && "~standard" in schema;
}

const methodsOf = (schema: StandardSchema) => schema["~standard"] as unknown as Methods;

/** By default these libraries refuse to convert a rule that JSON Schema cannot state. Their validator still checks it. */
const SKIP_REFINEMENTS = new Map<string, object>([
  ["valibot", { overrideAction: ({ jsonSchema }: { jsonSchema: object }) => jsonSchema }],
  ["arktype", { fallback: { predicate: ({ base }: { base: object }) => base } }],
]);

const HOW_TO_CONVERT = new Map([
  ["valibot", "Wrap it in toStandardJsonSchema() from @valibot/to-json-schema."],
  ["zod", "It must be of zod 4, not zod 3."],
]);

/** The JSON Schema of the schema's input. `what` names the schema in errors. */
export function standardJson(schema: StandardSchema, what: string): object {
  const { vendor, jsonSchema } = methodsOf(schema);
  const refusal = `${what} must be a zod 4 schema, or a Standard Schema that gives its JSON Schema. This ${vendor} schema`;
  if (typeof jsonSchema?.input !== "function") {
    const fix = HOW_TO_CONVERT.get(vendor) ?? `Use a version of ${vendor} that implements Standard JSON Schema.`;
    throw new TypeError(`${refusal} gives none. ${fix}`);
  }
  let cause: unknown;
  // A library need not implement every draft.
  for (const target of ["draft-2020-12", "draft-07"]) {
    try {
      return jsonSchema.input({ target, libraryOptions: SKIP_REFINEMENTS.get(vendor) });
    } catch (error) {
      cause ??= error;
    }
  }
  throw new TypeError(`${refusal} failed to: ${cause instanceof Error ? cause.message : String(cause)}`, { cause });
}

export async function validateStandard<T>(schema: StandardSchema<T>, value: unknown) {
  // A library may write its defaults and transforms into the value that it is given.
  const result = await methodsOf(schema).validate(structuredClone(value));
  if (!result.issues) return { ok: true as const, value: result.value as T };
  const problems = [...result.issues].slice(0, LIMITS.notes).map((issue): Problem => {
    const keys = [...(issue.path ?? [])].map((step) => (typeof step === "object" ? step.key : step));
    const path = keys.map((key) => (typeof key === "number" ? key : String(key)));
    const received = valueAt(value, path);
    return { path, message: clip(issue.message, 1000), ...(received !== undefined && { received: show(received) }) };
  });
  return { ok: false as const, problems };
}
