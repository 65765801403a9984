// Parses JSON that a user typed. A value that cannot be kept exactly is an error.
import type { Json } from "loopwright";
import { failureOf, UsageError } from "../errors.ts";

const MAX_DEPTH = 200;

/** `source` names the text in an error, as in "--input" or "Line 3". */
export function parseJson(text: string, source: string): Json {
  let value: Json;
  try {
    value = JSON.parse(text);
  } catch (cause) {
    const reason = failureOf(cause).message.replace(/ is not valid JSON$/, "");
    throw new UsageError(`${source} is not valid JSON: ${reason.replace(/\s+/g, " ")}.`, { cause });
  }

  const hasLongInteger = /(?<![\d.])\d{16,}(?![\d.eE])/.test(text);
  const check = (part: Json, depth: number): void => {
    if (depth > MAX_DEPTH) throw new UsageError(`${source} is nested past the limit of ${MAX_DEPTH} levels.`);
    if (typeof part === "object" && part !== null) for (const item of Object.values(part)) check(item, depth + 1);
    if (typeof part !== "number" || Math.abs(part) <= Number.MAX_SAFE_INTEGER) return;
    if (hasLongInteger || !Number.isFinite(part))
      throw new UsageError(`${source} has a number too large to keep exactly (about ${part}). Put it in quotes.`);
  };
  check(value, 0);
  return value;
}

/** For an argument that may be JSON or bare text. Text that starts with "{" or "[" must be valid JSON. */
export function parseJsonOrText(text: string, source: string): Json {
  const isScalar = /^\s*(true|false|null|-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?|".*")\s*$/.test(text);
  return isScalar || /^\s*[[{]/.test(text) ? parseJson(text, source) : text;
}

export function isObject(value: unknown): value is Record<string, Json> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
