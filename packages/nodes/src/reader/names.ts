// When one name stands for another, and when it only looks like it.
import { distance } from "fastest-levenshtein";

/** Longer text is no typo for a name, and would be slow to compare. */
const LONGEST = 200;

/** `firstName`, `first_name` and `First Name` fold to the same key. `_id` and `id` stay apart. */
export function foldKey(key: string): string {
  const lower = key.trim().toLowerCase();
  return /[\s_-]/.test(lower) ? lower.replace(/(?<=[^\s_-])[\s_-](?=[^\s_-])/g, "") : lower;
}

/** The closest name that `given` could be a typo for. It is only a guess, so it goes into a problem and is never a repair. */
export function lookalike(given: string, names: readonly string[]): string | undefined {
  if (given.length > LONGEST) return undefined;
  const folded = foldKey(given);
  const close = names.filter((name) => resembles(folded, foldKey(name)));
  return close.sort((a, b) => distance(given, a) - distance(given, b))[0];
}

/** Whether one name is the other with a word before or after it, as `workemail` is for `email`. */
export function extendsName(a: string, b: string): boolean {
  const [short, long] = a.length <= b.length ? [a, b] : [b, a];
  return long.length - short.length > 1 && (long.startsWith(short) || long.endsWith(short));
}

function resembles(a: string, b: string): boolean {
  const [short, long] = a.length <= b.length ? [a, b] : [b, a];
  if (short.length >= 4 && (long.startsWith(short) || long.endsWith(short))) return true;
  if (long.length - short.length > 2) return false;
  const edits = distance(a, b);
  if (edits <= Math.min(2, Math.floor(long.length / 3))) return true;
  // Two swapped letters count as two edits.
  return edits === 2 && a.length > 2 && [...a].sort().join("") === [...b].sort().join("");
}
