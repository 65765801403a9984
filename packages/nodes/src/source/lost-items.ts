// A model that is told of a bad value in a list item may answer again without that item. This notices it.
import { canonicalJson, distinct, isFields, type Json, type Path, valueAt } from "@loopwright/base";
import type { Problem } from "@loopwright/models";
import type { LeftOut } from "../answer.ts";
import { sharedFields } from "../majority.ts";

/** A reply that could not be used, as it was read. */
export interface Refused {
  given: unknown;
  problems: readonly Problem[];
}

/** The items that had a problem in an earlier reply, and of which the `last` reply has no version. */
export function lostItems(earlier: readonly Refused[], last: unknown): LeftOut[] {
  const lost = earlier.flatMap(({ given, problems }) => {
    const items = distinct(
      problems.map(({ path }) => path.slice(0, path.findIndex((step) => typeof step === "number") + 1)),
    );
    return items.flatMap((path): LeftOut[] => {
      const list: Path = path.slice(0, -1);
      const [value, before, after = []] = [valueAt(given, path), valueAt(given, list), valueAt(last, list)];
      if (path.length === 0 || !isFields(value) || !Array.isArray(before)) return [];
      const now: readonly Json[] = Array.isArray(after) ? after : [];
      const unchanged = new Set(before.map(canonicalJson));
      const isHealed = now.some((item) => !unchanged.has(canonicalJson(item)) && sharedFields(value, item) >= 0.5);
      if (isHealed || now.length >= before.length) return [];
      const reason = `The model left out an item when it was asked to correct it: ${JSON.stringify(value)}.`;
      return [{ path, value, doubt: { path: list, reason } }];
    });
  });
  return distinct(lost);
}
