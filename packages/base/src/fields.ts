export type Fields = Record<string, unknown>;

/** Whether a value has keys, as a JSON object does. Lists and null do not. */
export function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** One field of a value of any shape. A null counts as absent. */
export function field(value: unknown, name: string): unknown {
  return (typeof value === "object" && value !== null ? Reflect.get(value, name) : undefined) ?? undefined;
}

/** The value of JSON text, or undefined if it is not JSON. */
export function tryParseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/**
 * The same text for the same value, whatever the order of its keys. An absent value counts as `null`.
 * The ids of stored batch runs and chats are hashes of this text, so it must never change.
 */
export function canonicalJson(value: unknown): string {
  return JSON.stringify(value ?? null, (_, part) =>
    isFields(part) ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1))) : part,
  );
}

export function isJsonObject(text: string): boolean {
  return text.trimEnd().endsWith("}") && isFields(tryParseJson(text));
}
