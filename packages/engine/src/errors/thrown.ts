// What a call threw, as JSON for the store, and the error that is rebuilt from that when the node runs again.

import {
  checkRules,
  is,
  isFields,
  type Json,
  type JsonObject,
  messageOf,
  quote,
  required,
  WorkflowError,
} from "@loopwright/base";
import { BadValue, put, toFrozenJson } from "../state/json.ts";
import { EngineError } from "./errors.ts";

export interface Thrown {
  readonly name: string;
  readonly message: string;
  readonly code?: string;
  /** The name of the error's class, where `name` does not tell it. */
  readonly class?: string;
  /** The error's other fields, where they are JSON. */
  readonly fields?: JsonObject;
  /** The names of the fields that could not be kept. */
  readonly lost?: readonly string[];
  readonly cause?: Thrown;
  /** What was thrown, when that was JSON and no error. */
  readonly value?: Json;
}

type ErrorClass = { readonly prototype: Error };

const classes = new Map<string, ErrorClass>([
  ["WorkflowError", WorkflowError],
  ...[Error, TypeError, RangeError, SyntaxError].map((type) => [type.name, type] as const),
]);

/** Code knows these by their `name`, or by the class that they extend. */
const KNOWN_BY_NAME: readonly unknown[] = [Error, EngineError, BadValue, globalThis.DOMException];

/** Makes a stored error of this class, or with this `name`, come back as an instance. The constructor is not called. */
export function registerErrorClass(name: string, errorClass: ErrorClass): void {
  checkRules(
    "registerErrorClass()",
    { name, errorClass },
    { name: required(is.label), errorClass: required(is.function) },
  );
  classes.set(name, errorClass);
}

const MAX_CAUSES = 8;
const KEPT_APART = ["name", "message", "stack", "cause"];

export function describeThrown(error: unknown, depth = 0): Thrown {
  const code = isFields(error) && typeof error.code === "string" ? { code: error.code } : {};
  const message = messageOf(error);
  if (!(error instanceof Error)) {
    const value = jsonOrNothing(error);
    return { name: "Error", message, ...code, ...(value !== undefined && { value }) };
  }
  const fields: Record<string, Json> = {};
  const lost: string[] = [];
  for (const [key, { value, get, enumerable }] of Object.entries(Object.getOwnPropertyDescriptors(error))) {
    if (key in code || KEPT_APART.includes(key) || key in Error.prototype || (value === undefined && !get)) continue;
    // A hidden field may be large or secret. But a schema's `issues`, which zod hides, are what a catch reads.
    const kept =
      enumerable || key === "issues" ? jsonOrNothing(get && enumerable ? get.call(error) : value) : undefined;
    if (kept === undefined) lost.push(key);
    else put(fields, key, kept);
  }
  const className = classNameOf(error);
  return {
    name: String(error.name),
    message,
    ...code,
    ...(className && { class: className }),
    ...(Object.keys(fields).length > 0 && { fields }),
    ...(lost.length > 0 && { lost }),
    ...(error.cause !== undefined && depth < MAX_CAUSES && { cause: describeThrown(error.cause, depth + 1) }),
  };
}

function classNameOf({ name, constructor: type }: Error): string | undefined {
  if (KNOWN_BY_NAME.includes(type) || classes.get(name) === type) return undefined;
  return [...classes].find(([, registered]) => registered === type)?.[0] ?? type?.name;
}

function jsonOrNothing(value: unknown): Json | undefined {
  try {
    return toFrozenJson(value);
  } catch (error) {
    if (error instanceof BadValue) return undefined;
    throw error;
  }
}

export function restoreThrown(thrown: Thrown): unknown {
  const { name, message, code, fields, cause, value } = thrown;
  if (value !== undefined) return value;
  const error = new Error(message, cause && { cause: restoreThrown(cause) });
  Object.setPrototypeOf(error, (classes.get(thrown.class ?? name) ?? classes.get(name) ?? Error).prototype);
  const restored = { ...fields, ...(code !== undefined && { code }), ...(error.name !== name && { name }) };
  return Object.defineProperties(error, Object.getOwnPropertyDescriptors(restored));
}

const warnedOf = new Set<string>();

/**
 * Keeps a node from taking another path unnoticed, because `error` was rebuilt from less than was thrown. To read a lost
 * field throws, with `error` as the cause, so the call is tried afresh. An `instanceof` cannot be seen, so a lost class
 * gets a warning.
 */
export function guardLostParts(error: unknown, thrown: Thrown): void {
  const type = thrown.class;
  if (type && !classes.has(type) && !warnedOf.has(type)) {
    warnedOf.add(type);
    const fix = `If your code needs its class, call registerErrorClass(${quote(type)}, ${type}).`;
    console.warn(`Loopwright: a ${type} that a node caught earlier is thrown again as a plain error. ${fix}`);
  }
  for (let [part, kept] = [error, thrown as Thrown | undefined]; kept && part instanceof Error; kept = kept.cause) {
    for (const key of kept.lost ?? []) {
      if (Object.hasOwn(part, key)) continue;
      const get = () => {
        throw new TypeError(`The field ${quote(key)} of this error could not be stored.`, { cause: error });
      };
      const set = function (this: object, value: unknown) {
        Object.defineProperty(this, key, { value, writable: true, enumerable: true });
      };
      Object.defineProperty(part, key, { get, set, configurable: true });
    }
    part = part.cause;
  }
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
