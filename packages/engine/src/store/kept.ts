// What unfinished steps have done so far, as a tree in which a key is a path. A live run and a reader of its log build
// the same tree from the same notes. A step's part of the tree is dropped when the step is committed.

import type { Failure, Json, JsonObject } from "@loopwright/base";
import { joinKey, labelWithNoInput, splitKey } from "../context/keys.ts";
import type { Question } from "../context/types.ts";
import type { Thrown } from "../errors/thrown.ts";
import type { TraceEntry } from "../run/types.ts";

/** Where a run, or a nested run, has got to. */
export interface Position {
  readonly workflow: string;
  version: string | number;
  state: JsonObject;
  /** The node to run, or "end". */
  next: string;
  /** The failure that `onError` sent to `next`. */
  error: Failure | undefined;
  readonly trace: TraceEntry[];
  readonly usage: Record<string, number>;
  /** The order of its last step. */
  order: number;
}

/** An `order`, here and below, says when something was stored: a later outcome has a higher one. */
export interface KeptThrow {
  readonly error: Thrown;
  readonly order: number;
  /** The very error, in the process that caught it. */
  original?: unknown;
  /** Whether the run has paused since. Then a failure does not forget it. */
  beforePause?: boolean;
  /** Whether the attempt under way has received it. */
  seen?: boolean;
}

export interface KeptWork {
  children?: Map<string, KeptWork> | undefined;
  /** How many tries at a record have begun. */
  tries?: number | undefined;
  /** The order of the first. */
  began?: number | undefined;
  /** The last of them has not thrown. With no result either, it was cut off. */
  underWay?: boolean | undefined;
  /** What the call threw, in order. Tries with the same input share a key, so there may be several, and then a result. */
  throws?: KeptThrow[] | undefined;
  /** What the call threw before its name came up again, and how many calls of that name had been made by then. */
  threwBeforeSameName?: { error: Thrown; next: number; order: number } | undefined;
  /** The record's function finished, but its result could not be kept. */
  notJson?: { error: Thrown; order: number } | undefined;
  /** A record's result, a wait's outcome, or an answer. */
  done?: { value?: Json | undefined; order: number } | undefined;
  /** The `variant` of the call that has this key, if a call of its name and input threw before it. */
  variant?: string | undefined;
  /** A finished branch's changes, or a finished item's result. */
  branch?: { value?: Json | undefined; order: number } | undefined;
  /** When a wait ends, and the name of the signal that it is for. */
  wait?: { until?: number | undefined; signal?: string | undefined } | undefined;
  /** On a visit: its last attempt that failed, and how many had when the run paused on a wait. Those stay used up. */
  lastFailedAttempt?: number | undefined;
  attemptsUsed?: number | undefined;
  question?: Question | undefined;
  position?: Position | undefined;
}

export type Note =
  | { type: "$begin" }
  | { type: "$record"; name: string; value?: Json | undefined }
  /** A record threw. With no `error`, it paused. With `finished`, the error is about its result. */
  | { type: "$throw"; name: string; error?: Thrown | undefined; finished?: true }
  /** A scope, a nested run, a `parallel` or an `each` threw. */
  | { type: "$failed"; error: Thrown }
  /** The call's name came up again after it threw. With no `error`, the call is being made again. */
  | { type: "$threw"; error?: Thrown; next?: number }
  /** Drops the call's throws from this one on. */
  | { type: "$afresh"; from: number }
  | { type: "$variant"; variant: string }
  | { type: "$branch"; value?: Json | undefined }
  | { type: "$wait"; until?: number | undefined; signal?: string | undefined }
  /** The question's time is up. */
  | { type: "$expired" }
  /** Drops everything under the key. */
  | { type: "$forget" }
  /** Drops the finished branches under the key, and keeps their records. */
  | { type: "$redo" };

export function applyNote(kept: KeptWork, note: Note, order: number): void {
  switch (note.type) {
    case "$begin":
      kept.tries = (kept.tries ?? 0) + 1;
      kept.began ??= order;
      kept.underWay = true;
      kept.notJson = undefined;
      break;
    case "$record":
      kept.done = { value: note.value, order };
      break;
    case "$throw":
    case "$failed":
      kept.underWay = false;
      if (!note.error) break;
      kept.throws = [...(kept.throws ?? []), { error: note.error, order }];
      if ("finished" in note) kept.notJson = { error: note.error, order };
      break;
    case "$threw": {
      const thrownAt = kept.throws?.at(-1)?.order ?? kept.threwBeforeSameName?.order ?? order;
      kept.threwBeforeSameName = note.error && { error: note.error, next: note.next as number, order: thrownAt };
      break;
    }
    case "$afresh":
      kept.throws = kept.throws?.slice(0, note.from);
      kept.threwBeforeSameName = undefined;
      break;
    case "$variant":
      kept.variant = note.variant;
      break;
    case "$branch":
      kept.branch = { value: note.value, order };
      break;
    case "$wait":
      kept.wait = { until: note.until, signal: note.signal };
      break;
    case "$expired":
      kept.question = undefined;
      break;
    case "$forget":
      kept.children = undefined;
      break;
    case "$redo":
      forEachBelow(kept, (inner) => {
        inner.branch = undefined;
      });
      break;
    default:
      throw new Error(`its log has an entry of the unknown type ${JSON.stringify((note as Note).type)}`);
  }
}

function forEachBelow(kept: KeptWork, visit: (inner: KeptWork) => void): void {
  if (!kept.children) return;
  for (const child of kept.children.values()) {
    visit(child);
    forEachBelow(child, visit);
  }
}

function forEachThrowBelow(kept: KeptWork, visit: (thrown: KeptThrow) => void): void {
  forEachBelow(kept, ({ throws }) => throws?.forEach(visit));
}

/** For a new attempt, which has received none of them yet. */
export function markThrowsUnseen(kept: KeptWork): void {
  forEachThrowBelow(kept, (thrown) => {
    thrown.seen = false;
  });
}

export function markThrowsBeforePause(kept: KeptWork): void {
  forEachThrowBelow(kept, (thrown) => {
    thrown.beforePause = true;
  });
}

/**
 * After a failure, the calls that have thrown since the last pause are tried again. A throw stays if the node went on
 * to make several calls of one name with no input. Those are told apart only by their order, so on another path they
 * would get each other's results.
 */
export function forgetThrows(kept: KeptWork, keepBefore = -1): void {
  const limit = Math.max(keepBefore, startOfNumberedCalls(kept));
  for (const child of kept.children?.values() ?? []) {
    child.throws &&= child.throws.filter(({ beforePause, order }) => beforePause || order < limit);
    for (const thrown of child.throws ?? []) thrown.seen = false;
    forgetThrows(child, limit);
  }
}

/**
 * Throws before this order must be kept, since later calls share a name and are matched by their position. After "find"
 * (which threw), "pay" and "pay", it is the order of the first "pay".
 */
function startOfNumberedCalls(kept: KeptWork): number {
  const starts = new Map<string, number[]>();
  for (const [segment, child] of kept.children ?? []) {
    const label = labelWithNoInput(segment);
    const start = label === undefined ? Infinity : startOfResults(child);
    if (label === undefined || start === Infinity) continue;
    if (!starts.get(label)?.push(start)) starts.set(label, [start]);
  }
  return [...starts.values()].reduce((latest, all) => Math.max(latest, all.sort((a, b) => b - a)[1] ?? -1), -1);
}

/** When the first call in `kept` that has a result began. */
function startOfResults(kept: KeptWork): number {
  let first = kept.done ? (kept.began ?? kept.done.order) : Infinity;
  for (const child of kept.children?.values() ?? []) first = Math.min(first, startOfResults(child));
  return first;
}

export function openQuestion(kept: KeptWork, question: Question): void {
  kept.question = question;
  kept.done = undefined;
}

/** Finished branches hold changes to the old version's state, so they run again. */
export function setVersion(kept: KeptWork, version: string | number): void {
  const position = kept.position as Position;
  if (position.version !== version) applyNote(kept, { type: "$redo" }, 0);
  position.version = version;
}

export function childOf(kept: KeptWork, segment: string): KeptWork {
  kept.children ??= new Map();
  let child = kept.children.get(segment);
  if (!child) {
    child = {};
    kept.children.set(segment, child);
  }
  return child;
}

export const keptAt = (top: KeptWork, key: string) => splitKey(key).reduce(childOf, top);

/** `kept` and all below it, each with its key. */
export function* walk(kept: KeptWork, key = ""): Generator<[string, KeptWork]> {
  yield [key, kept];
  for (const [segment, child] of kept.children ?? []) yield* walk(child, joinKey(key, segment));
}

export function openQuestions(kept: KeptWork): { key: string; question: Question }[] {
  return [...walk(kept)].flatMap(([key, { question, done }]) => (question && !done ? [{ key, question }] : []));
}
