// What a call threw, as JSON for the store, and the error that is rebuilt from that when the node runs again.
import { BadValue, type Json, type JsonObject, put, toFrozenJson } from "../state/json.ts";
import { messageOf, WorkflowError } from "./errors.ts";
import { isObject } from "./options.ts";

export interface Thrown {
  readonly name: string;
  readonly message: string;
  readonly code?: string;
  /** The error's other fields, where they are JSON. */
  readonly fields?: JsonObject;
  readonly cause?: Thrown;
  /** What was thrown, when that was JSON and no error. */
  readonly value?: Json;
}

type ErrorClass = { readonly prototype: Error };

const classes = new Map<string, ErrorClass>([
  ["WorkflowError", WorkflowError],
  ...[TypeError, RangeError, SyntaxError].map((type) => [type.name, type] as const),
]);

/** Makes a stored error with this `name` come back as an instance of this class. Its constructor is not called. */
export function registerErrorClass(name: string, errorClass: ErrorClass): void {
  classes.set(name, errorClass);
}

const MAX_CAUSES = 8;

export function describeThrown(error: unknown, depth = 0): Thrown {
  const code = isObject(error) && typeof error.code === "string" ? { code: error.code } : {};
  const message = messageOf(error);
  if (!(error instanceof Error)) {
    const value = jsonOrNothing(error);
    return { name: "Error", message, ...code, ...(value !== undefined && { value }) };
  }
  const fields: Record<string, Json> = {};
  for (const [key, field] of Object.entries(error)) {
    const value = key in code || ["name", "message", "stack", "cause"].includes(key) ? undefined : jsonOrNothing(field);
    if (value !== undefined) put(fields, key, value);
  }
  return {
    name: String(error.name),
    message,
    ...code,
    ...(Object.keys(fields).length > 0 && { fields }),
    ...(error.cause !== undefined && depth < MAX_CAUSES && { cause: describeThrown(error.cause, depth + 1) }),
  };
}

function jsonOrNothing(value: unknown): Json | undefined {
  try {
    return toFrozenJson(value);
  } catch (error) {
    if (error instanceof BadValue) return undefined;
    throw error;
  }
}

export function restoreThrown({ name, message, code, fields, cause, value }: Thrown): unknown {
  if (value !== undefined) return value;
  const error = new Error(message, cause && { cause: restoreThrown(cause) });
  Object.setPrototypeOf(error, (classes.get(name) ?? Error).prototype);
  const restored = { ...fields, ...(code !== undefined && { code }), ...(error.name !== name && { name }) };
  return Object.defineProperties(error, Object.getOwnPropertyDescriptors(restored));
}

/** An error, its causes, and the errors that an AggregateError gathers. */
export function withCauses(error: unknown): Set<unknown> {
  // A Set's loop also visits what is added during it.
  const all = new Set([error]);
  for (const found of all) {
    if (found instanceof Error && found.cause !== undefined) all.add(found.cause);
    if (found instanceof AggregateError) for (const inner of found.errors) all.add(inner);
  }
  return all;
}
