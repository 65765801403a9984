// Checks options in the packages that are built on the engine, which exports only the check on their names.
import { checkOptions, WorkflowError } from "loopwright";
import { problemWithOption, type Rule } from "./rules.ts";

/** Refuses an option that has no rule, or that breaks its rule. */
export function checkRules(where: string, options: unknown, rules: Readonly<Record<string, Rule>>): void {
  checkOptions(where, options, Object.keys(rules));
  for (const [name, rule] of Object.entries(rules)) {
    const problem = problemWithOption(where, name, Object(options)[name], rule);
    if (problem) throw new WorkflowError("invalid_input", problem);
  }
}

export function requireOption(isValid: boolean, where: string, option: string, wanted: string): asserts isValid {
  if (!isValid) throw new WorkflowError("invalid_input", `In ${where}, "${option}" must be ${wanted}.`);
}
