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
import { BadValue, isPlain, toFrozenJson } from "../state/json.ts";
import { EngineError } from "./errors.ts";
import { lineageOf, restoreClass } from "./lost-parts.ts";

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
  /** What was thrown, when that was neither: nothing at all, or an object such as a `Response`. */
  readonly kind?: "undefined" | "object";
  /** What could be kept of a `response` field that is not JSON, which is where HTTP clients put the status. */
  readonly response?: Thrown;
  /** The names by which zod's `instanceof` knows one of its errors. */
  readonly zodTraits?: readonly string[];
}

type ErrorClass = { readonly prototype: object };

const classes = new Map<string, ErrorClass>([
  ["WorkflowError", WorkflowError],
  ...[Error, TypeError, RangeError, SyntaxError, DOMException].map((type) => [type.name, type] as const),
]);

/** Code knows these by their `name`, or by the class that they extend. */
const KNOWN_BY_NAME: readonly unknown[] = [Error, EngineError, BadValue];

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
  if (!(error instanceof Error)) return { ...describeValue(error), message, ...code };

  const className = classNameOf(error);
  const lineage = className ? lineageOf(error.constructor) : [];
  const members = className && !classes.has(className) ? classMembersOf(error) : [];
  const keys = [...ownFieldsOf(error), ...members].filter((key) => !(key in code) && !KEPT_APART.includes(key));
  // A hidden field may be large or secret. But a schema's `issues`, which zod hides, are what a catch reads.
  const canKeep = (key: string) => isVisible(error, key) || key === "issues" || members.includes(key);
  const parts = sortFields(keys, (key) => (canKeep(key) ? Reflect.get(error, key) : undefined));
  const response = parts.lost?.includes("response") && canKeep("response") && Reflect.get(error, "response");
  const traits = Object.getOwnPropertyDescriptor(error, "_zod")?.value?.traits;
  return {
    name: String(error.name),
    message,
    ...code,
    ...(className && { class: className }),
    ...(lineage.length > 0 && { extends: lineage.slice(1) }),
    ...parts,
    ...(isFields(response) && { response: describeValue(response) }),
    ...(traits instanceof Set && { zodTraits: [...traits] }),
    ...(error.cause !== undefined && depth < MAX_CAUSES && { cause: describeThrown(error.cause, depth + 1) }),
  };
}

/** Describes something that is no error. */
function describeValue(given: unknown): Thrown {
  const unnamed = { name: "Error", message: "" };
  if (given === undefined) return { ...unnamed, kind: "undefined" };
  const value = jsonOrNothing(given);
  if (value !== undefined) return { ...unnamed, value };
  if (!isFields(given)) return unnamed;

  // Only plain data has been redacted, so no text of another object is kept.
  const isRedacted = isPlain(given);
  const parts = sortFields([...ownFieldsOf(given), ...classMembersOf(given)], (key) => {
    const field = isVisible(given, key) || !Object.hasOwn(given, key) ? given[key] : undefined;
    return isRedacted || typeof field === "number" || typeof field === "boolean" ? field : undefined;
  });
  return { ...unnamed, kind: "object", ...(!isRedacted && { class: classNameOf(given) }), ...parts };
}

/** Sorts fields into those that are JSON, and those that are lost. */
function sortFields(keys: readonly string[], read: (key: string) => unknown): Pick<Thrown, "fields" | "lost"> {
  const fields: Record<string, Json> = {};
  const lost: string[] = [];
  for (const key of keys) {
    const kept = jsonOrNothing(read(key));
    if (kept === undefined) lost.push(key);
    else setField(fields, key, kept);
  }
  return { ...(Object.keys(fields).length > 0 && { fields }), ...(lost.length > 0 && { lost }) };
}

const isVisible = (object: object, key: string) => Object.prototype.propertyIsEnumerable.call(object, key);

/** The names of an object's own fields, less those that hold nothing. */
function ownFieldsOf(object: object): string[] {
  return Object.entries(Object.getOwnPropertyDescriptors(object)).flatMap(([key, { value, get }]) =>
    key in Object.prototype || (value === undefined && !get) ? [] : key,
  );
}

/** The names of the getters and methods that an object has from its own classes, less those that give nothing. */
function classMembersOf(object: object): string[] {
  const names = new Set<string>();
  for (let type = Object.getPrototypeOf(object); type; type = Object.getPrototypeOf(type)) {
    for (const key of Object.getOwnPropertyNames(type)) names.add(key);
  }
  const base = object instanceof Error ? Error.prototype : Object.prototype;
  const isInherited = (key: string) => !Object.hasOwn(object, key) && !(key in base) && key !== "toJSON";
  return [...names].filter((key) => isInherited(key) && givesSomething(object, key));
}

/** A getter that throws, as one of a used `Response` may, gives nothing. */
function givesSomething(object: object, key: string): boolean {
  try {
    return Reflect.get(object, key) !== undefined;
  } catch {
    return false;
  }
}

function classNameOf(object: object): string | undefined {
  const type: unknown = object.constructor;
  if (KNOWN_BY_NAME.includes(type) || (object instanceof Error && classes.get(object.name) === type)) return undefined;
  return [...classes].find(([, registered]) => registered === type)?.[0] ?? object.constructor?.name;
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
  const { name, code, fields, value, kind, response, zodTraits } = thrown;
  if (value !== undefined || kind === "undefined") return value;
  const rebuilt =
    kind === "object" ? Object.create(nearestClass([thrown.class], Object).prototype) : emptyError(thrown);
  const restored = {
    ...fields,
    ...(code !== undefined && { code }),
    ...(response && { response: restoreThrown(response) }),
    ...(kind !== "object" && rebuilt.name !== name && { name }),
  };
  if (zodTraits) Object.defineProperty(rebuilt, "_zod", { value: { traits: new Set(zodTraits) } });
  return Object.defineProperties(rebuilt, Object.getOwnPropertyDescriptors(restored));
}

const nearestClass = (names: readonly (string | undefined)[], otherwise: { prototype: object }) =>
  names.map((name) => classes.get(name ?? "")).find(Boolean) ?? otherwise;

/** An error with the class, the message and the cause that were thrown, and no fields yet. */
function emptyError({ name, message, cause, class: className, extends: ancestors = [] }: Thrown): Error {
  const lineage = className === undefined ? [] : [className, ...ancestors];
  const nearest = nearestClass([...lineage, name], Error);
  // The getters of a DOMException work only on one that its constructor made.
  const error = nearest === DOMException ? new DOMException(message, name) : new Error(message);
  Object.setPrototypeOf(error, nearest.prototype);
  if (cause) Object.defineProperty(error, "cause", { value: restoreThrown(cause), writable: true, configurable: true });
  if (className !== undefined && !classes.has(className)) restoreClass(error, lineage);
  return error;
}

/** The error's class, if neither a registration nor `restoreClass` can bring it back. */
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
