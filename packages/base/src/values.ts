// Plain JSON values, built, compared and quoted.
import { canonicalJson, type Fields, isFields } from "./fields.ts";

/** Writes a key, even one named `__proto__`, which an assignment would take for the prototype. */
export function setField(fields: Fields, key: string | number, value: unknown): void {
  if (key !== "__proto__") fields[key] = value;
  else Object.defineProperty(fields, key, { value, enumerable: true, writable: true, configurable: true });
}

/** Equality of JSON values. The order of keys does not count. */
export function sameJson(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (Array.isArray(a)) return Array.isArray(b) && a.length === b.length && a.every((item, i) => sameJson(item, b[i]));
  if (!isFields(a) || !isFields(b)) return false;
  const keys = Object.keys(a);
  return (
    keys.length === Object.keys(b).length && keys.every((key) => Object.hasOwn(b, key) && sameJson(a[key], b[key]))
  );
}

export function clip(text: string, length = 80): string {
  // Half of a surrogate pair makes some providers refuse the whole request.
  return text.length <= length ? text : `${text.slice(0, length).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** A short quotation of a value. */
export function show(value: unknown): string {
  if (value === undefined) return "nothing";
  if (typeof value === "function") return "a function";
  return clip(typeof value === "bigint" ? String(value) : JSON.stringify(value));
}

/** The groups of values with the same key, in the order of their first members. */
export function groupBy<T>(values: readonly T[], keyOf: (value: T) => string): T[][] {
  const groups = new Map<string, T[]>();
  for (const value of values) {
    const key = keyOf(value);
    const group = groups.get(key) ?? [];
    group.push(value);
    groups.set(key, group);
  }
  return [...groups.values()];
}

/** The first of each group of equal values. */
export function distinct<T>(values: readonly T[]): T[] {
  return groupBy(values, canonicalJson).map(([first]) => first as T);
}
