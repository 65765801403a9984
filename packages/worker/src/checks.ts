// Checks on the values of options, for workers, clusters, servers and batches. The engine's `checkOptions` checks only
// their names.
import { checkOptions, WorkflowError } from "loopwright";

export interface Rule {
  /** Completes "must be …". */
  readonly wanted: string;
  readonly test: (value: unknown) => boolean;
  readonly required?: true;
}

export const rule = (wanted: string, test: Rule["test"]): Rule => ({ wanted, test });

export const required = (optional: Rule): Rule => ({ ...optional, required: true });

/** The engine's rule for ids and users, which go into database columns. */
export const isLabel = (value: unknown): value is string =>
  typeof value === "string" && /^[^\p{Cc}\p{Cs}]{1,500}$/u.test(value);

const isObject = (value: unknown): value is object => typeof value === "object" && value !== null;
const isCount = (value: unknown) => Number.isInteger(value) && Number(value) > 0;
const isFromZero = (value: unknown) => typeof value === "number" && value >= 0;

export const objectOf = (test: Rule["test"]) => (value: unknown) =>
  isObject(value) && !Array.isArray(value) && Object.values(value).every(test);

export const is = {
  anything: rule("given", () => true),
  text: rule("a string", (value) => typeof value === "string"),
  label: rule("1 to 500 printable characters", isLabel),
  flag: rule("true or false", (value) => typeof value === "boolean"),
  function: rule("a function", (value) => typeof value === "function"),
  object: rule("an object", isObject),
  count: rule("a whole number from 1", isCount),
  limit: rule("a whole number from 1", (value) => value === Infinity || isCount(value)),
  // Timers fire at once when given more than 32 bits.
  delay: rule("from 0 to 2147483647 ms", (value) => isFromZero(value) && Number(value) < 2 ** 31),
  budget: rule("an object of numbers from 0", objectOf(isFromZero)),
  store: rule("a store, such as sqliteStore(path)", (value) => isObject(Object(value).backend)),
  deps: rule("an object, or a function that gives one", (value) => isObject(value) || typeof value === "function"),
  oneOf: (...values: string[]) => rule(`one of "${values.join('", "')}"`, (value) => values.includes(value as string)),
};

/** Refuses an option that has no rule, or that breaks its rule. */
export function checkRules(where: string, options: unknown, rules: Readonly<Record<string, Rule>>): void {
  checkOptions(where, options, Object.keys(rules));
  for (const [name, { wanted, test, required }] of Object.entries(rules)) {
    const value = Object(options)[name];
    requireOption(value === undefined ? !required : test(value), where, name, wanted);
  }
}

export function requireOption(isValid: boolean, where: string, option: string, wanted: string): asserts isValid {
  if (!isValid) throw new WorkflowError("invalid_input", `In ${where}, "${option}" must be ${wanted}.`);
}
