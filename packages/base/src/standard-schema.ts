// Schemas of other libraries, such as valibot and arktype, through the Standard Schema interface (standardschema.dev).
import { type Issue, invalid, messageOf } from "./errors.ts";

/** A schema of any library that implements Standard Schema. It must also be able to give its JSON Schema. */
export interface StandardSchema<Output = unknown> {
  readonly "~standard": { readonly vendor: string; readonly types?: { readonly output: Output } | undefined };
}

interface Methods {
  vendor: string;
  validate(value: unknown): Promise<Result> | Result;
  jsonSchema?: { input?(options: { target: string; libraryOptions?: object | undefined }): object };
}

interface Result {
  value?: unknown;
  issues?: Iterable<{ message: string; path?: Iterable<PropertyKey | { key: PropertyKey }> }>;
}

const methodsOf = (schema: unknown) => (schema as { "~standard"?: Methods } | null | undefined)?.["~standard"];

export const isStandardSchema = (schema: unknown): schema is StandardSchema =>
  typeof methodsOf(schema)?.validate === "function";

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
  const { vendor, jsonSchema } = methodsOf(schema) as Methods;
  const refusal = `${what} is a ${vendor} schema that cannot give its JSON Schema.`;
  if (typeof jsonSchema?.input !== "function") {
    throw invalid(`${refusal} ${HOW_TO_CONVERT.get(vendor) ?? "Use a version that implements Standard JSON Schema."}`);
  }
  let cause: unknown;
  // A library need not implement every draft.
  for (const target of ["draft-2020-12", "draft-07"]) {
    try {
      return { ...jsonSchema.input({ target, libraryOptions: SKIP_REFINEMENTS.get(vendor) }) };
    } catch (error) {
      cause ??= error;
    }
  }
  throw invalid(`${refusal} ${messageOf(cause)}`, cause);
}

/** The library gets a copy of `value`, since some write their defaults into it. The result may be a promise. */
export const validateStandard = (schema: StandardSchema, value: unknown) =>
  (methodsOf(schema) as Methods).validate(structuredClone(value));

export function standardIssues({ issues = [] }: Result): Issue[] {
  return Array.from(issues, ({ message, path = [] }) => {
    const keys = Array.from(path, (step) => (typeof step === "object" ? step.key : step));
    return { path: keys.map((key) => (typeof key === "number" ? key : String(key))), message };
  });
}
