// What a tool gave, as data that is safe to store and as text for the model.
import { type Json, messageOf, redact, redactor } from "@loopwright/base";
import { LIMITS } from "@loopwright/nodes";

export type Outcome = { result: Json } | { error: string };

/** A longer result is kept only as the clipped text that the model saw. */
const LONGEST_KEPT = 1_000_000;

// Redaction comes first, since clipping could leave half a secret that nothing would match.
export function failure(message: string, maxChars: number): Outcome {
  return { error: shorten(redact(message), maxChars) };
}

export function success(returned: unknown, maxChars: number): Outcome {
  let result: Json;
  try {
    result = toJson(JSON.stringify(returned ?? null, toJsonValue) ?? "null", redactor());
  } catch (error) {
    return failure(`The tool ran, but its result cannot be written as JSON: ${messageOf(error)}`, maxChars);
  }
  const text = textOf(result);
  return { result: text.length > Math.max(LONGEST_KEPT, maxChars) ? shorten(text, maxChars) : result };
}

/** JSON.stringify would throw on these, or turn them into `null` and `{}`. */
function toJsonValue(_key: string, value: unknown): unknown {
  if (typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value))) return String(value);
  if (value instanceof Map || value instanceof Set) return [...value];
  if (value instanceof Error) return messageOf(value);
  const kind = typeof value === "object" && value ? Object.prototype.toString.call(value).slice(8, -1) : "Object";
  if (kind !== "Object" && kind !== "Array" && (kind === "Promise" || Object.keys(value as object).length === 0)) {
    throw new TypeError(`it holds an object of type ${kind}. The tool must await or read that, and return the data.`);
  }
  return value;
}

/** Parses JSON text, with `edit` applied to each key and scalar. It throws on nesting that the state could not hold. */
export function toJson(text: string, edit = (part: string) => part): Json {
  function walk(value: Json, depth: number): Json {
    if (depth > LIMITS.depth) throw new RangeError(`it is nested past the limit of ${LIMITS.depth} levels.`);
    if (value === null || typeof value === "boolean") return value;
    if (typeof value === "string") return edit(value);
    if (typeof value === "number") {
      const edited = edit(String(value));
      return edited === String(value) && Number.isFinite(value) ? value : edited;
    }
    if (Array.isArray(value)) return value.map((item) => walk(item, depth + 1));
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [edit(key), walk(item, depth + 1)]));
  }
  return walk(JSON.parse(text), 0);
}

const textOf = (result: Json) => (typeof result === "string" ? result : JSON.stringify(result));

export function forModel(outcome: Outcome, maxChars: number): string {
  const text = "error" in outcome ? `Error: ${outcome.error}` : shorten(textOf(outcome.result ?? ""), maxChars);
  // Some providers refuse an empty message, and some refuse half a surrogate pair.
  return text.trim() === "" ? "(no output)" : text.replace(/\p{Surrogate}/gu, "\ufffd");
}

/** Keeps the end as well as the start, since that is where a log or a command says how it went. */
function shorten(text: string, maxChars: number): string {
  if (text.length <= maxChars) return text;
  const note = `\n[Cut from ${text.length} characters. Ask for less to see the rest.]\n`;
  const room = maxChars > note.length * 2 ? maxChars - note.length : maxChars;
  const tail = Math.floor(room / 4);
  return text.slice(0, room - tail) + note + text.slice(text.length - tail);
}
