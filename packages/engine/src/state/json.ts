// Every value that enters the engine comes through here, where it is checked to be JSON, copied and frozen.

import { type Issue, type Json, type JsonObject, type Path, setField, showPath, showValue } from "@loopwright/base";

type Primitive = null | undefined | boolean | number | string;

export type Frozen<T> = T extends Primitive
  ? T
  : T extends readonly (infer Item)[]
    ? Item[] extends T
      ? readonly Frozen<Item>[]
      : { readonly [K in keyof T]: Frozen<T[K]> }
    : T extends object
      ? { readonly [K in keyof T]: Frozen<T[K]> }
      : T;

const MAX_DEPTH = 200;
/** A size counts each character as 1 and each value as 16. */
export const MAX_SIZE = 100_000_000;
const VALUE_SIZE = 16;

/** Something wrong with a value. Whoever catches it adds whose value it was. */
export class BadValue extends TypeError {
  readonly issues: readonly Issue[];

  constructor(path: Readonly<Path>, problem: string, issues?: readonly Issue[]) {
    super(path.length > 0 ? `${showPath(path)}: ${problem}` : problem);
    this.issues = issues ?? [{ path: [...path], message: problem }];
  }
}

/** A `BadValue` for all that a schema refused. Its message lists the first few. */
export function refusedBySchema(issues: readonly Issue[]): BadValue {
  const listed = issues
    .slice(0, 5)
    .map(({ path, message }) => (path.length > 0 ? `${showPath(path)}: ${message}` : message));
  return new BadValue([], `${listed.join("; ")}.`, issues.slice(0, 100));
}

/** Where one pass over a value has got to, and how much data it has seen. */
export interface Walk {
  readonly path: (string | number)[];
  readonly parents: object[];
  size: number;
  /** Whether a list's items are likely to come again, as a conversation's do. */
  readonly recurring?: boolean;
}

export const startWalk = (): Walk => ({ path: [], parents: [], size: 0 });

export function isPlain(value: unknown): value is Record<string, unknown> {
  if (typeof value !== "object" || value === null) return false;
  const prototype = Object.getPrototypeOf(value);
  // The last test admits another realm's Object.prototype.
  return prototype === Object.prototype || prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** Reads a key without falling through to the prototype. */
export function own<T>(object: Readonly<Record<string, T>>, key: string | number): T | undefined {
  return Object.hasOwn(object, key) ? object[key] : undefined;
}

export function addSize(walk: Walk, characters: number): void {
  walk.size += characters + VALUE_SIZE;
  if (walk.size > MAX_SIZE) {
    throw new BadValue(walk.path, "the data is past the limit of 100 MB. Keep large data outside, and pass its name.");
  }
}

/** A deeply frozen copy of `value`. A key that holds `undefined` is left out. */
export function toFrozenJson(value: unknown, walk: Walk = startWalk()): Json {
  addSize(walk, typeof value === "string" ? value.length : 0);
  if (typeof value === "string" || typeof value === "boolean" || value === null) return value;
  // Adding 0 turns -0 into 0, as a store would.
  if (typeof value === "number" && Number.isFinite(value)) return value + 0;
  if (!Array.isArray(value) && !isPlain(value)) {
    const fix = "Use strings, finite numbers, booleans, null, lists and plain objects.";
    throw new BadValue(walk.path, `${showValue(value)} is not JSON. ${fix}`);
  }
  if (walk.parents.includes(value))
    throw new BadValue(walk.path, "this value contains itself, and JSON has no cycles.");
  if (walk.path.length >= MAX_DEPTH) throw new BadValue(walk.path, `nested past the limit of ${MAX_DEPTH} levels.`);

  walk.parents.push(value);
  const copy = Array.isArray(value) ? freezeItems(value, 0, walk) : freezeFields(value, walk);
  walk.parents.pop();
  return Object.freeze(copy);
}

export function freezeAt(key: string | number, value: unknown, walk: Walk): Json {
  walk.path.push(key);
  const copy = toFrozenJson(value, walk);
  walk.path.pop();
  return copy;
}

export function freezeItems(list: readonly unknown[], from: number, walk: Walk): Json[] {
  const items: Json[] = [];
  for (let index = from; index < list.length; index++)
    items.push((walk.recurring ? freezeOnce : freezeAt)(index, list[index], walk));
  return items;
}

/** A deeply frozen object cannot change, so its copy is made once. `depth` is how deep it stood when it was checked. */
const copies = new WeakMap<object, { copy: Json; size: number; depth: number }>();

function freezeOnce(index: number, item: unknown, walk: Walk): Json {
  if (!isPlain(item)) return freezeAt(index, item, walk);
  const known = copies.get(item);
  const depth = walk.path.length;
  if (known && depth <= known.depth) {
    addSize(walk, known.size - VALUE_SIZE);
    return known.copy;
  }
  const sizeBefore = walk.size;
  const copy = freezeAt(index, item, walk);
  if (isDeeplyFrozen(item)) {
    const entry = { copy, size: walk.size - sizeBefore, depth };
    copies.set(item, entry).set(copy as object, entry);
  }
  return copy;
}

function isDeeplyFrozen(value: unknown): boolean {
  return (
    typeof value !== "object" ||
    value === null ||
    (Object.isFrozen(value) && Object.values(value).every(isDeeplyFrozen))
  );
}

function freezeFields(object: Record<string, unknown>, walk: Walk): JsonObject {
  const fields: Record<string, Json> = {};
  for (const key of Object.keys(object)) {
    const value = object[key];
    if (value === undefined) continue;
    walk.size += key.length;
    setField(fields, key, freezeAt(key, value, walk));
  }
  return fields;
}

/** `toFrozenJson` for a value whose list items are likely to be passed again, such as a conversation. */
export const toFrozenJsonCached = (value: unknown) => toFrozenJson(value, { ...startWalk(), recurring: true });

/** `toFrozenJson` for what a node hands to its context. `what` opens the error's message. */
export function toKeptJson(what: string, value: unknown): Json | undefined {
  try {
    return value === undefined ? undefined : toFrozenJsonCached(value);
  } catch (error) {
    throw error instanceof BadValue ? new TypeError(`${what} cannot be kept: ${error.message}`) : error;
  }
}
