// Checks on the values of options, since JavaScript callers have no compiler to do it.
import { checkOptions } from "loopwright";
import { invalid, quote } from "./errors.ts";
import { isObject } from "./json.ts";

/** The words that complete "must be …", and the test for them. */
export type Rule = readonly [wanted: string, test: (value: unknown) => boolean];

const objectOf = (test: Rule[1]) => (value: unknown) => isObject(value) && Object.values(value).every(test);

export const is = {
  anything: ["given", () => true],
  text: ["a string", (value) => typeof value === "string"],
  flag: ["true or false", (value) => typeof value === "boolean"],
  function: ["a function", (value) => typeof value === "function"],
  object: ["an object", (value) => typeof value === "object" && value !== null],
  limit: ["a whole number from 1", (value) => value === Infinity || (Number.isInteger(value) && Number(value) > 0)],
  concurrency: ["a whole number from 1 to 10,000", (n) => Number.isInteger(n) && Number(n) > 0 && Number(n) <= 10_000],
  caps: ["an object of numbers from 0", objectOf((cap) => typeof cap === "number" && cap >= 0)],
  names: ["an object of strings", objectOf((name) => typeof name === "string")],
  store: ["a store, such as memoryStore()", (value) => isObject(value) && isObject(value.backend)],
  file: ["a path or a file URL", (value) => typeof value === "string" || value instanceof URL],
  model: ["a model or its name", (value) => ["string", "function", "object"].includes(typeof value)],
} satisfies Record<string, Rule>;

export function oneOf(...values: string[]): Rule {
  return [`one of ${values.map(quote).join(", ")}`, (value) => values.includes(value as string)];
}

export function checkRules(where: string, options: unknown, rules: Record<string, Rule>, required: string[] = []) {
  checkOptions(where, options, Object.keys(rules));
  for (const [key, [wanted, test]] of Object.entries(rules)) {
    const value = Object(options)[key];
    if (value === undefined ? required.includes(key) : !test(value))
      throw invalid(`In ${where}, ${quote(key)} must be ${wanted}.`);
  }
}
