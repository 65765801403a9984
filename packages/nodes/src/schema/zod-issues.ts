// zod's issues as problems: one flat list, by path, with what was expected and what came.

import { clip, type Path, show, valueAt } from "@loopwright/base";
import type { Problem } from "@loopwright/models";
import type { $ZodIssue } from "zod/v4/core";
import { LIMITS } from "../limits.ts";

export function problemsOf(issues: readonly $ZodIssue[], input: unknown, above: Path = []): Problem[] {
  return issues.slice(0, LIMITS.notes).flatMap((issue): Problem[] => {
    const path = [...above, ...issue.path.map((step) => (typeof step === "number" ? step : String(step)))];
    // A union says only "Invalid input" until a branch is chosen for it.
    if (issue.code === "invalid_union" && issue.errors.length > 0) {
      const [closest = []] = [...issue.errors].sort((a, b) => distance(a) - distance(b));
      return problemsOf(closest, input, path);
    }
    if (issue.code === "unrecognized_keys") {
      const keys = issue.keys.slice(0, LIMITS.notes);
      return keys.map((key) => ({ path: [...path, key], message: "This key is not in the schema. Leave it out." }));
    }
    if (issue.code === "invalid_key")
      return [{ path, message: `This key is not allowed: ${issue.issues[0]?.message}` }];
    const expected = expectation(issue);
    const received = valueAt(input, path);
    const message = clip(issue.message, 1000);
    return [
      { path, message, ...(expected && { expected }), ...(received !== undefined && { received: show(received) }) },
    ];
  });
}

/** How far a value is from a branch. A wrong type or tag outweighs any number of small faults. */
function distance(issues: readonly $ZodIssue[]): number {
  let sum = 0;
  for (const { code, path } of issues) {
    if (code === "invalid_type" && path.length === 0) sum += 1e9;
    else sum += code === "invalid_value" && path.length <= 1 ? 1e6 : code === "invalid_type" ? 2 : 1;
  }
  return sum;
}

function expectation(issue: $ZodIssue): string | undefined {
  switch (issue.code) {
    case "invalid_type":
      return issue.expected;
    case "invalid_value":
      return clip(issue.values.map(show).join(" or "), 400);
    case "invalid_format":
      return issue.format === "regex" ? `a match for ${issue.pattern}` : undefined;
    case "not_multiple_of":
      return `a multiple of ${issue.divisor}`;
    case "too_big":
      return bound(issue.exact ? "exactly" : issue.inclusive ? "at most" : "less than", issue.maximum, issue.origin);
    case "too_small":
      return bound(issue.exact ? "exactly" : issue.inclusive ? "at least" : "more than", issue.minimum, issue.origin);
    default:
      return undefined;
  }
}

function bound(relation: string, limit: number | bigint, origin: string): string {
  const unit = origin === "string" ? " character" : origin === "array" ? " item" : "";
  return `${relation} ${limit}${unit}${unit && limit !== 1 ? "s" : ""}`;
}
