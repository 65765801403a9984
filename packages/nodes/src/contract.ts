// A user's schema as the rest of this folder needs it: JSON Schema for the model, a shape for repairs, and a validator.
import {
  clip,
  editSchema,
  type Fields,
  invalid,
  isFields,
  isStandardSchema,
  type JsonObject,
  quoteAll,
  type StandardSchema,
  show,
  standardIssues,
  standardJson,
  validateStandard,
  valueAt,
} from "@loopwright/base";
import type { Schema } from "@loopwright/engine";
import type { Problem } from "@loopwright/models";
import * as zod from "zod/v4/core";
import { LIMITS } from "./limits.ts";
import { repair } from "./reader/repair.ts";
import { COERCED, DATE, LENIENT, type Shape, shapeOf, TIME_OF_DAY } from "./reader/shape.ts";
import { problemsOf } from "./schema/zod-issues.ts";
import { zodJson } from "./schema/zod-json.ts";

/** A zod 4 schema, or any Standard Schema that can give its JSON Schema. */
export type AnySchema<T = unknown> = Schema<T> | StandardSchema<T>;

export type Validation<T> = { ok: true; value: T } | { ok: false; problems: Problem[] };

/** What an answer must be. */
export interface Contract<T = unknown> {
  /** What the model is shown. */
  readonly json: JsonObject;
  readonly shape: Shape;
  /** Whether undeclared keys may reach the output even where the shape does not say so, as in arktype. */
  readonly keepsUnknownKeys?: boolean | undefined;
  /** Whether the model is asked to quote dates: see quoting.ts. */
  readonly hasDates?: boolean | undefined;
  readonly validate: (value: unknown) => Promise<Validation<T>>;
}

const isZod = (schema: unknown): schema is zod.$ZodType => isFields(schema) && "_zod" in schema;

export function isSchema(schema: unknown): schema is AnySchema {
  return isZod(schema) || isStandardSchema(schema);
}

const contracts = new WeakMap<object, Contract>();

/** `where` and `option` name the caller and its option in errors. */
export function contractOf<T>(schema: AnySchema<T>, where: string, option = "schema"): Contract<T> {
  const what = `${where}: "${option}"`;
  if (!isSchema(schema)) {
    throw new TypeError(`${what} must be a zod 4 schema, such as z.object({ … }), or another Standard Schema.`);
  }
  const contract =
    contracts.get(schema) ??
    (isZod(schema) ? zodContract(schema, where) : standardContract(schema as StandardSchema, what));
  contracts.set(schema, contract);
  return contract as Contract<T>;
}

function zodContract(type: zod.$ZodType, where: string): Contract {
  const { json, mayDropKeys } = zodJson(type, where);
  const text = JSON.stringify(json);
  const inherits = Object.getOwnPropertyNames(Object.prototype).some((key) => text.includes(`"${key}":`));
  const contract = toContract(json, async (value) => {
    const validation = await validateZod(type, inherits ? withoutPrototypes(value) : value);
    const dropped = validation.ok && mayDropKeys ? droppedKeys(value, validation.value) : [];
    // Keys that no branch has a place for are dropped on purpose.
    const { ignored, problems } = dropped.length > 0 ? repair(value, contract.shape) : { ignored: 0, problems: [] };
    if (dropped.length <= ignored || problems.length > 0) return validation;
    const problem = `a reply fits two objects of a union, and the first would drop ${quoteAll(dropped)}`;
    throw invalid(`${where}: ${problem}. Put the narrower one first, or give each a literal tag.`);
  });
  return contract;
}

function droppedKeys(input: unknown, output: unknown): string[] {
  if (typeof input !== "object" || input === null || typeof output !== "object" || output === null) return [];
  return Object.entries(input).flatMap(([key, value]) =>
    Object.hasOwn(output, key) ? droppedKeys(value, Reflect.get(output, key)) : key,
  );
}

function standardContract(schema: StandardSchema, what: string): Contract {
  const { $schema, ...json } = standardJson(schema, what) as Fields;
  const keepsUnknownKeys = schema["~standard"].vendor !== "valibot";
  return { ...toContract(json, (value) => validateOther(schema, value)), keepsUnknownKeys };
}

export function toContract(json: object, validate: Contract["validate"]): Contract {
  return { json: editSchema(JSON.parse(JSON.stringify(json)), hideFromModel), shape: shapeOf(json), validate };
}

/** Removes our own keywords, and the bounds that zod puts on every `z.int()`, which small models copy as the answer. */
function hideFromModel(schema: Fields): void {
  if (schema.minimum === Number.MIN_SAFE_INTEGER) delete schema.minimum;
  if (schema.maximum === Number.MAX_SAFE_INTEGER) delete schema.maximum;
  if (typeof schema.quoted === "boolean") delete schema.quoted;
  for (const keyword of [LENIENT, COERCED, TIME_OF_DAY, DATE]) delete schema[keyword];
}

/** `safeParseAsync`, but for the first issues only: wording a whole flood of them takes zod seconds. */
async function validateZod<T>(type: zod.$ZodType<T>, value: unknown): Promise<Validation<T>> {
  const context = { async: true };
  const result = await type._zod.run({ value, issues: [] }, context);
  if (result.issues.length === 0) return { ok: true, value: result.value as T };
  const first = result.issues.slice(0, LIMITS.notes);
  const issues = first.map((issue) => zod.util.finalizeIssue(issue, context, zod.config()));
  return { ok: false, problems: problemsOf(issues, value) };
}

async function validateOther(schema: StandardSchema, value: unknown): Promise<Validation<unknown>> {
  const result = await validateStandard(schema, value);
  if (!result.issues) return { ok: true, value: result.value };
  const problems = standardIssues(result)
    .slice(0, LIMITS.notes)
    .map(({ path, message }): Problem => {
      const received = valueAt(value, path);
      return {
        path: [...path],
        message: clip(message, 1000),
        ...(received !== undefined && { received: show(received) }),
      };
    });
  return { ok: false, problems };
}

/** zod takes an absent key called `constructor` or `toString` from the prototype, and then refuses its type. */
function withoutPrototypes(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutPrototypes);
  if (!isFields(value)) return value;
  const entries = Object.entries(value).map(([key, member]) => [key, withoutPrototypes(member)]);
  return Object.setPrototypeOf(Object.fromEntries(entries), null);
}
