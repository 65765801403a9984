// Checks the options that callers pass, since JavaScript callers have no compiler to do it.

import { isSchema } from "../state/schema-parts.ts";
import { type ErrorCode, WorkflowError } from "./errors.ts";
import { quote, showValue, suggest } from "./wording.ts";

export interface Rule {
  /** Completes "must be …". */
  readonly wanted: string;
  readonly test: (value: unknown) => boolean;
  readonly required?: true;
}

const rule = (wanted: string, test: Rule["test"]): Rule => ({ wanted, test });

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const required = (optional: Rule): Rule => ({ ...optional, required: true });

export const is = {
  anything: rule("anything", () => true),
  text: rule("a string", (value) => typeof value === "string"),
  flag: rule("true or false", (value) => typeof value === "boolean"),
  function: rule("a function", (value) => typeof value === "function"),
  object: rule("an object", isObject),
  schema: rule("a zod 4 schema", isSchema),
  count: rule("a whole number from 0", (value) => Number.isInteger(value) && Number(value) >= 0),
  limit: rule("a whole number from 1", (value) => value === Infinity || (Number.isInteger(value) && Number(value) > 0)),
  // Timers fire at once when given more than 32 bits.
  delay: rule("from 0 to 2147483647 ms", (value) => typeof value === "number" && value >= 0 && value < 2 ** 31),
  // These go into database columns, which cannot hold a NUL or half a surrogate pair.
  label: rule(
    "1 to 500 characters, none a control character",
    (value) => typeof value === "string" && /^[^\p{Cc}\p{Cs}]{1,500}$/u.test(value),
  ),
  signal: rule("an AbortSignal", (value) => isObject(value) && typeof value.addEventListener === "function"),
  store: rule("a store, such as memoryStore()", (value) => isObject(value) && isObject(value.backend)),
  counters: rule(
    "an object of numbers from 0",
    (value) =>
      isObject(value) && Object.values(value).every((n) => n === undefined || (typeof n === "number" && n >= 0)),
  ),
  labels: rule(
    "an object of strings, under 10,000 characters in all",
    (value) =>
      isObject(value) &&
      Object.values(value).every((text) => text === undefined || typeof text === "string") &&
      JSON.stringify(value).length < 10_000,
  ),
  clock: rule(
    "a clock, { now(), sleep(ms, signal) }",
    (value) => isObject(value) && typeof value.now === "function" && typeof value.sleep === "function",
  ),
  keys: rule("a list of keys", (value) => Array.isArray(value) && value.every((key) => typeof key === "string")),
  oneOf: (...values: string[]) =>
    rule(`one of ${values.map(quote).join(", ")}`, (value) => values.includes(value as string)),
};

/** Throws a `WorkflowError` that offers the nearest name when `options` has a key that is not in `known`. */
export function checkOptions(
  where: string,
  options: unknown,
  known: readonly string[],
  code: ErrorCode = "invalid_input",
): void {
  if (options === undefined) return;
  if (!isObject(options)) {
    throw new WorkflowError(code, `${where} takes an object of options, not ${showValue(options)}.`);
  }
  for (const key of Object.keys(options)) {
    if (!known.includes(key))
      throw new WorkflowError(code, `${where} has no option ${quote(key)}. ${suggest(key, known)}`);
  }
}

export function checkRules(
  where: string,
  options: unknown,
  rules: Readonly<Record<string, Rule>>,
  code: ErrorCode = "invalid_input",
): void {
  checkOptions(where, options, Object.keys(rules), code);
  for (const key in rules) {
    checkValue(where, key, (options as Record<string, unknown> | undefined)?.[key], rules[key] as Rule, code);
  }
}

export function checkValue(where: string, name: string, value: unknown, rule: Rule, code: ErrorCode = "invalid_input") {
  if (value === undefined ? rule.required : !rule.test(value)) {
    throw new WorkflowError(code, `In ${where}, ${quote(name)} must be ${rule.wanted}, but it is ${showValue(value)}.`);
  }
}
