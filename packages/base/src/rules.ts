// What the value of an option must be, since JavaScript callers have no compiler to check it.
import { isFields } from "./fields.ts";
import { LONGEST_TIMER } from "./timer.ts";
import { quote } from "./wording.ts";

export interface Rule {
  /** Completes "must be …". */
  readonly wanted: string;
  readonly test: (value: unknown) => boolean;
  readonly required?: true;
}

export const rule = (wanted: string, test: Rule["test"]): Rule => ({ wanted, test });

export const required = (optional: Rule): Rule => ({ ...optional, required: true });

/** Ids and users go into database columns, which cannot hold a NUL or half a surrogate pair. */
export const isLabel = (value: unknown): value is string =>
  typeof value === "string" && /^[^\p{Cc}\p{Cs}]{1,500}$/u.test(value);

const isPositiveInteger = (value: unknown) => Number.isInteger(value) && Number(value) > 0;
const isWithin = (value: unknown, least: number, most: number) =>
  typeof value === "number" && value >= least && value <= most;

export const is = {
  anything: rule("anything", () => true),
  text: rule("a string", (value) => typeof value === "string"),
  flag: rule("true or false", (value) => typeof value === "boolean"),
  function: rule("a function", (value) => typeof value === "function"),
  object: rule("an object", isFields),
  schema: rule("a zod 4 schema", (value) => isFields(value) && "_zod" in value),
  count: rule("a whole number from 0", (value) => Number.isInteger(value) && Number(value) >= 0),
  positiveInteger: rule("a whole number from 1", isPositiveInteger),
  limit: rule("a whole number from 1", (value) => value === Infinity || isPositiveInteger(value)),
  fromZero: rule("a number from 0", (value) => isWithin(value, 0, Number.MAX_VALUE)),
  delay: rule(`from 0 to ${LONGEST_TIMER} ms`, (value) => isWithin(value, 0, LONGEST_TIMER)),
  timeout: rule(`from 1 to ${LONGEST_TIMER} ms`, (value) => isWithin(value, 1, LONGEST_TIMER)),
  label: rule("1 to 500 characters, none a control character", isLabel),
  signal: rule("an AbortSignal", (value) => isFields(value) && typeof value.addEventListener === "function"),
  store: rule("a store, such as memoryStore()", (value) => isFields(value) && isFields(value.backend)),
  deps: rule("an object, or a function that gives one", (value) => isFields(value) || typeof value === "function"),
  counters: rule(
    "an object of numbers from 0",
    (value) => isFields(value) && Object.values(value).every((n) => n === undefined || isWithin(n, 0, Infinity)),
  ),
  labels: rule(
    "an object of strings, under 10,000 characters in all",
    (value) =>
      isFields(value) &&
      Object.values(value).every((text) => text === undefined || typeof text === "string") &&
      JSON.stringify(value).length < 10_000,
  ),
  clock: rule(
    "a clock, { now(), sleep(ms, signal) }",
    (value) => isFields(value) && typeof value.now === "function" && typeof value.sleep === "function",
  ),
  keys: rule("a list of keys", (value) => Array.isArray(value) && value.every((key) => typeof key === "string")),
  oneOf: (...values: string[]) =>
    rule(`one of ${values.map(quote).join(", ")}`, (value) => values.includes(value as string)),
};
