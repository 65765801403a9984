// How errors show names, paths and values.

import { distance } from "fastest-levenshtein";
import { clip } from "./values.ts";

export const quote = (name: string): string => JSON.stringify(clip(name));

export function quoteAll(names: readonly string[]): string {
  return names.slice(0, 20).map(quote).join(", ") + (names.length > 20 ? ", …" : "");
}

export function showValue(value: unknown): string {
  if (typeof value === "string") return quote(value);
  if (typeof value === "function") return "a function";
  if (typeof value === "bigint") return "a BigInt";
  if (Array.isArray(value)) return "a list";
  if (typeof value !== "object" || value === null) return String(value);
  const kind = Object.getPrototypeOf(value)?.constructor?.name;
  return !kind || kind === "Object" ? "an object" : `an instance of ${kind}`;
}

/** The one of `names` that `name` is most likely a misspelling of, if any is within `maxEdits` of it. */
export function nearestName(
  name: string,
  names: readonly string[],
  maxEdits = Math.max(2, name.length / 3),
): string | undefined {
  let nearest: string | undefined;
  let least = maxEdits + 1;
  for (const candidate of names) {
    const apart = distance(name.slice(0, 200).toLowerCase(), candidate.slice(0, 200).toLowerCase());
    if (apart < least) [nearest, least] = [candidate, apart];
  }
  return nearest;
}

/** A sentence that offers the nearest name, or else lists them. */
export function suggest(name: string, names: readonly string[]): string {
  const nearest = nearestName(name, names);
  if (nearest !== undefined) return `Did you mean ${quote(nearest)}?`;
  if (names.length === 0) return "None is allowed here.";
  return `Use one of ${quoteAll(names)}${names.length > 20 ? "" : "."}`;
}
