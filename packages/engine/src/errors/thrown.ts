// What a call threw, as JSON for the store, and the error that is rebuilt from that when the node runs again.

import {
  checkRules,
  is,
  isFields,
  type Json,
  type JsonObject,
  messageOf,
  required,
  setField,
  WorkflowError,
} from "@loopwright/base";
import { BadValue, toFrozenJson } from "../state/json.ts";
import { EngineError } from "./errors.ts";
import { lineageOf, restoreInstanceOf } from "./lost-parts.ts";

export interface Thrown {
  readonly name: string;
  readonly message: string;
  readonly code?: string;
  /** The name of the error's class, where `name` does not tell it. */
  readonly class?: string;
  /** The names of the classes that its class extends, up to `Error`. Absent if it is not declared as extending that. */
  readonly extends?: readonly string[];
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

/**
 * Makes a stored error of this class, or with this `name`, come back with the class's methods. The constructor is not
 * called.
 *
 * @example
 * ```ts
 * import { registerErrorClass } from "loopwright";
 *
 * class CardError extends Error {
 *   isFinal = false;
 *   advice() {
 *     return this.isFinal ? "Use another card." : "Try again.";
 *   }
 * }
 * registerErrorClass("CardError", CardError);
 * ```
 */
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
  function keep(key: string, value: unknown): void {
    const kept = jsonOrNothing(value);
    if (kept === undefined) lost.push(key);
    else setField(fields, key, kept);
  }
  for (const [key, { value, get, enumerable }] of Object.entries(Object.getOwnPropertyDescriptors(error))) {
    if (key in code || KEPT_APART.includes(key) || key in Error.prototype || (value === undefined && !get)) continue;
    // A hidden field may be large or secret. But a schema's `issues`, which zod hides, are what a catch reads.
    if (enumerable || key === "issues") keep(key, get && enumerable ? get.call(error) : value);
    else lost.push(key);
  }
  const className = classNameOf(error);
  const lineage = className ? lineageOf(error.constructor) : [];
  if (className && !classes.has(className)) for (const key of classMembersOf(error)) keep(key, Reflect.get(error, key));
  return {
    name: String(error.name),
    message,
    ...code,
    ...(className && { class: className }),
    ...(lineage.length > 0 && { extends: lineage.slice(1) }),
    ...(Object.keys(fields).length > 0 && { fields }),
    ...(lost.length > 0 && { lost }),
    ...(error.cause !== undefined && depth < MAX_CAUSES && { cause: describeThrown(error.cause, depth + 1) }),
  };
}

/** The names of the getters and methods that an error has from its own classes, less those that give nothing. */
function classMembersOf(error: Error): string[] {
  const names: string[] = [];
  for (let type = Object.getPrototypeOf(error); type instanceof Error; type = Object.getPrototypeOf(type)) {
    names.push(...Object.getOwnPropertyNames(type));
  }
  const isInherited = (key: string) => !Object.hasOwn(error, key) && !(key in Error.prototype) && key !== "toJSON";
  return names.filter((key) => isInherited(key) && Reflect.get(error, key) !== undefined);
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
  const lineage = thrown.class === undefined ? [] : [thrown.class, ...(thrown.extends ?? [])];
  const nearest = [...lineage, name].map((known) => classes.get(known)).find(Boolean) ?? Error;
  Object.setPrototypeOf(error, nearest.prototype);
  if (thrown.class !== undefined && !classes.has(thrown.class)) restoreInstanceOf(error, lineage);
  const restored = { ...fields, ...(code !== undefined && { code }), ...(error.name !== name && { name }) };
  return Object.defineProperties(error, Object.getOwnPropertyDescriptors(restored));
}

/** The error's class, if neither a registration nor `restoreInstanceOf` can bring it back. */
export const unknownClassOf = ({ class: type, extends: ancestors }: Thrown) =>
  type === undefined || ancestors || classes.has(type) ? undefined : type;

/** An error, its causes, and the errors that an AggregateError gathers. */
export function withCauses(error: unknown): Set<unknown> {
  // A Set's loop also visits what is added during it.
  const all = new Set([error]);
  for (const found of all) {
    if (found instanceof Error && found.cause !== undefined) all.add(found.cause);
    // Not `found.errors`, which throws on an error that has lost that field in the store.
    const gathered = found instanceof AggregateError && Object.getOwnPropertyDescriptor(found, "errors")?.value;
    for (const inner of gathered || []) all.add(inner);
  }
  return all;
}
