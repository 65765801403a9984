export type Fields = Record<string, unknown>;

/** Whether a value has keys, as a JSON object does. Lists and null do not. */
export function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
