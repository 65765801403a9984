// Refuses an unknown option, and one whose value breaks its rule.

import { type ErrorCode, invalid, WorkflowError } from "./errors.ts";
import { isFields } from "./fields.ts";
import type { Rule } from "./rules.ts";
import { quote, showValue, suggest } from "./wording.ts";

/** Throws a `WorkflowError` that offers the nearest name when `options` has a key that is not in `known`. */
export function checkOptions(
  where: string,
  options: unknown,
  known: readonly string[],
  code: ErrorCode = "invalid_input",
): void {
  if (options === undefined) return;
  if (!isFields(options)) {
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
  if (value === undefined ? !rule.required : rule.test(value)) return;
  throw new WorkflowError(code, `In ${where}, ${quote(name)} must be ${rule.wanted}, but it is ${showValue(value)}.`);
}

export function requireOption(isValid: boolean, where: string, option: string, wanted: string): asserts isValid {
  if (!isValid) throw invalid(`In ${where}, "${option}" must be ${wanted}.`);
}
