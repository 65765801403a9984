// Finds the code that changes a variable after its declaration, such as a loop that fills a map of prompts.
import { calledName, partsOf, runsABatch, type Syntax } from "./syntax.ts";

const CHANGES_ITS_OBJECT = /^(push|unshift|splice|set|add|delete|clear|sort|reverse|register)$/;

/** The variables that a statement changes at any depth, each with the code that counts as part of it. */
export function changesIn(statement: Syntax): { name: string; code: Syntax }[] {
  const parts = partsOf(statement);
  // The options and inputs of a batch may change freely, so beside one only the change itself counts.
  const isWhole = !parts.some(runsABatch);
  return parts.flatMap((part) => {
    const code = isWhole ? statement : part;
    return variablesOf(targetOf(part, part === statement.expression)).map((name) => ({ name, code }));
  });
}

/** Any method that is called as a statement of its own is taken to change its object. */
function targetOf(part: Syntax, isOwnStatement: boolean): Syntax | undefined {
  if (part.type === "AssignmentExpression") return part.left;
  const object = part.callee?.object;
  if (object?.name === "Object" && calledName(part) === "assign") return part.arguments?.[0];
  return isOwnStatement || CHANGES_ITS_OBJECT.test(calledName(part)) ? object : undefined;
}

/** For `prompts.sort` that is "prompts", and for `[a, b]` both. */
function variablesOf(target: Syntax | undefined): string[] {
  if (target?.object) return variablesOf(target.object);
  const parts = target?.type.endsWith("Pattern") ? partsOf(target) : [target];
  return parts.flatMap((part) => part?.name ?? []);
}
