// A zod schema as the rest of this folder needs it: JSON Schema for the model, a shape for repairs, and a validator.
import type { JsonObject, Schema } from "loopwright";
import * as zod from "zod/v4/core";
import type { Problem } from "../../../models/src/error.ts";
import { isFields } from "../../../models/src/fields.ts";
import { problemsOf } from "./issues.ts";
import { toGuide } from "./json-schema.ts";
import { LIMITS } from "./limits.ts";
import { COERCED, LENIENT, type Shape, shapeOf } from "./reader/shape.ts";

export type Verdict<T> = { ok: true; value: T } | { ok: false; problems: Problem[] };

/** What an answer must be. For plain JSON Schema, make one from `shapeOf(json)` and a validator. */
export interface Contract<T = unknown> {
  /** What the model is shown. */
  readonly json: JsonObject;
  readonly shape: Shape;
  readonly validate: (value: unknown) => Promise<Verdict<T>>;
}

const contracts = new WeakMap<Schema, Contract>();

/** `where` names the caller in errors. */
export function contractOf<T>(schema: Schema<T>, where: string): Contract<T> {
  if (typeof schema !== "object" || schema === null || !("_zod" in schema)) {
    throw new TypeError(`${where}: "schema" must be a zod 4 schema, such as z.object({ … }).`);
  }
  const known = contracts.get(schema);
  if (known) return known as Contract<T>;
  const type = schema as unknown as zod.$ZodType<T>;
  const guide = toGuide(type, where);
  const text = JSON.stringify(guide);
  const inherits = Object.getOwnPropertyNames(Object.prototype).some((key) => text.includes(`"${key}":`));
  const contract: Contract<T> = {
    json: JSON.parse(text, (key, value) => (isShown(key, value) ? value : undefined)),
    shape: shapeOf(guide),
    validate: (value) => validate(type, inherits ? withoutPrototypes(value) : value),
  };
  contracts.set(schema, contract);
  return contract;
}

/** Our own keywords are not, nor the bounds that zod puts on every `z.int()`, which small models copy as the answer. */
function isShown(key: string, value: unknown): boolean {
  if (key === "minimum") return value !== Number.MIN_SAFE_INTEGER;
  if (key === "maximum") return value !== Number.MAX_SAFE_INTEGER;
  return key !== LENIENT && key !== COERCED;
}

/** `safeParseAsync`, but for the first issues only: wording a whole flood of them takes zod seconds. */
async function validate<T>(type: zod.$ZodType<T>, value: unknown): Promise<Verdict<T>> {
  const context = { async: true };
  const result = await type._zod.run({ value, issues: [] }, context);
  if (result.issues.length === 0) return { ok: true, value: result.value as T };
  const first = result.issues.slice(0, LIMITS.notes);
  const issues = first.map((issue) => zod.util.finalizeIssue(issue, context, zod.config()));
  return { ok: false, problems: problemsOf(issues, value) };
}

/** zod takes an absent key called `constructor` or `toString` from the prototype, and then refuses its type. */
function withoutPrototypes(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutPrototypes);
  if (!isFields(value)) return value;
  const entries = Object.entries(value).map(([key, member]) => [key, withoutPrototypes(member)]);
  return Object.setPrototypeOf(Object.fromEntries(entries), null);
}
