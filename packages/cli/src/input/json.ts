// Parses JSON that a user typed. A value that cannot be kept exactly is a usage error.
import { type Json, parseJson as parseExactly } from "@loopwright/base";
import { asUsage } from "../errors.ts";

export { isObject } from "@loopwright/base";

/** `source` names the text in an error, as in "--input". */
export function parseJson(text: string, source: string): Json {
  return asUsage(() => parseExactly(text, source));
}

/** For an argument that may be JSON or bare text. Text that starts with "{" or "[" must be valid JSON. */
export function parseJsonOrText(text: string, source: string): Json {
  const isScalar = /^\s*(true|false|null|-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?|".*")\s*$/.test(text);
  return isScalar || /^\s*[[{]/.test(text) ? parseJson(text, source) : text;
}
