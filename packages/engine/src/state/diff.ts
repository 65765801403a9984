// Turns what a node returned into the next state and its changes, in one pass. Whatever is the same object as before
// is skipped, so the cost follows the size of the change. `applyChanges(before, changes)` always equals the result,
// key order included: a resumed run must hash its state as the first did.

import { type Json, type JsonObject, setField } from "@loopwright/base";
import type { Change } from "./changes.ts";
import { addSize, freezeAt, freezeItems, isPlain, own, toFrozenJson, type Walk } from "./json.ts";

interface DiffWalk extends Walk {
  readonly changes: Change[];
}

export interface NextState {
  readonly state: JsonObject;
  readonly changes: readonly Change[];
  /** The size of what was added. */
  readonly size: number;
}

/** Up to this many edits to one list are listed one by one, however short it is. */
const FEW = 8;

/** With `whole`, a key that `fields` lacks is removed. Otherwise it is left alone. */
export function diffState(before: JsonObject, fields: Record<string, unknown>, whole: boolean): NextState {
  const diff: DiffWalk = { path: [], parents: [], size: 0, changes: [] };
  const state = diffFields(before, fields, whole, diff);
  return { state, changes: Object.freeze(diff.changes), size: diff.size };
}

function addChange(diff: DiffWalk, op: "set" | "append", value: Json): void {
  diff.changes.push(Object.freeze({ op, path: Object.freeze(diff.path.slice()), value }));
}

function addRemoval(diff: DiffWalk, key: string | number): void {
  diff.changes.push(Object.freeze({ op: "remove", path: Object.freeze([...diff.path, key]) }));
}

function diffAt(key: string | number, before: Json | undefined, after: unknown, diff: DiffWalk): Json {
  if (before === after && before !== undefined) return before;
  diff.path.push(key);
  const value = diffValue(before, after, diff);
  diff.path.pop();
  return value;
}

function diffValue(before: Json | undefined, after: unknown, diff: DiffWalk): Json {
  if (Array.isArray(before) && Array.isArray(after)) return diffList(before, after, diff);
  if (isPlain(before) && isPlain(after)) return diffFields(before as JsonObject, after, true, diff);
  if (typeof before === "string" && typeof after === "string" && continues(before, after)) {
    addSize(diff, after.length - before.length);
    addChange(diff, "append", detach(after.slice(before.length)));
    return after;
  }
  const value = toFrozenJson(after, diff);
  addChange(diff, "set", value);
  return value;
}

/** On long strings, this is many times quicker than `startsWith`. */
function continues(before: string, after: string): boolean {
  return before !== "" && after.slice(0, before.length) === before;
}

/** V8's slices keep the whole string alive, so a trace of appends would hold every version of it. */
function detach(text: string): string {
  return JSON.parse(JSON.stringify(text));
}

function diffFields(before: JsonObject, after: Record<string, unknown>, whole: boolean, diff: DiffWalk): JsonObject {
  let copy: Record<string, Json> | undefined;
  const remove = (key: string) => {
    copy ??= { ...before };
    delete copy[key];
    addRemoval(diff, key);
  };
  for (const key of Object.keys(after)) {
    const old = own(before, key);
    const given = after[key];
    if (given === old) continue;
    if (given === undefined) {
      remove(key);
      continue;
    }
    const value = diffAt(key, old, given, diff);
    if (value === old) continue;
    copy ??= { ...before };
    setField(copy, key, value);
  }
  if (whole) for (const key of Object.keys(before)) if (!Object.hasOwn(after, key)) remove(key);
  return copy ? Object.freeze(copy) : before;
}

function diffList(before: readonly Json[], after: readonly unknown[], diff: DiffWalk): Json {
  // V8 reads a frozen list so slowly that copying it first is quicker, and an append needs the copy anyway.
  const items = [...before];
  let same = 0;
  // `===` would read each string from memory, where this compares only the references.
  while (same < items.length && Object.is(items[same], after[same])) same++;
  if (same === items.length) return after.length === same ? before : append(items, after, diff);

  const dropped = countDropped(items, after, same);
  if (dropped > 0) {
    for (let count = 0; count < dropped; count++) addRemoval(diff, same);
    return append(items.toSpliced(same, dropped), after, diff);
  }
  const edited = editItems(items, after, same, diff);
  if (!edited) return replaceList(items, after, diff);
  for (const [index, value] of edited) items[index] = value;
  return edited.size > 0 || after.length > items.length ? append(items, after, diff) : before;
}

/** `head` and the items of `after` that lie past its end, frozen. */
function append(head: Json[], after: readonly unknown[], diff: DiffWalk): Json {
  if (after.length === head.length) return Object.freeze(head);
  const added = Object.freeze(freezeItems(after, head.length, diff));
  addChange(diff, "append", added);
  // `push` would make room for half as many again, and `concat` is slow with a frozen list.
  return Object.freeze(head.concat([...added]));
}

/** How many items were removed at `from`, if that and an append explain `after`, as in a queue or a sliding window. */
function countDropped(before: readonly Json[], after: readonly unknown[], from: number): number {
  const resumes = from === after.length ? before.length : before.indexOf(after[from] as Json, from + 1);
  if (resumes < 0) return 0;
  const dropped = resumes - from;
  const moved = before.length - resumes;
  // In a list that is no shorter, a few matching items are likelier an edit that repeats a value.
  if (dropped > before.length - dropped || (after.length >= before.length && moved <= FEW)) return 0;
  for (let index = 1; index < moved; index++) if (before[resumes + index] !== after[from + index]) return 0;
  return dropped;
}

/**
 * Compares item by item, and gives the new items by their index. Gives up, adding no change, when the items have moved
 * or most were rewritten.
 */
function editItems(before: readonly Json[], after: readonly unknown[], from: number, diff: DiffWalk) {
  if (after.length < before.length) return undefined;
  const first = after[from];
  if (typeof first === "object" && first !== null && before.includes(first as Json)) return undefined;

  const { size, changes } = diff;
  const start = changes.length;
  const giveUp = () => {
    changes.length = start;
    diff.size = size;
    return undefined;
  };
  let allowance = Math.max(FEW, before.length / 2);
  const edited = new Map<number, Json>();
  for (let index = from; index < before.length; index++) {
    if (Object.is(before[index], after[index])) continue;
    const noted = changes.length;
    const value = diffAt(index, before[index], after[index], diff);
    if (value === before[index]) continue;
    edited.set(index, value);
    if (changes[noted]?.op !== "append" && --allowance < 0) return giveUp();
  }
  return wasReordered(before, edited) ? giveUp() : edited;
}

/** As edits by index, a reordering would merge with another branch's edit of what is now a different item. */
function wasReordered(before: readonly Json[], edited: ReadonlyMap<number, Json>): boolean {
  const indexes = [...edited.keys()].filter((index) => typeof before[index] === "object");
  if (indexes.length < 2) return false;
  const replaced = new Set(indexes.map((index) => JSON.stringify(before[index])));
  return indexes.some((index) => replaced.has(JSON.stringify(edited.get(index))));
}

function replaceList(before: readonly Json[], after: readonly unknown[], diff: DiffWalk): Json {
  const reusable = new Set<unknown>(before);
  const items: Json[] = [];
  for (let index = 0; index < after.length; index++) {
    const item = after[index];
    items.push(typeof item === "object" && reusable.delete(item) ? (item as Json) : freezeAt(index, item, diff));
  }
  addChange(diff, "set", Object.freeze(items));
  return items;
}
