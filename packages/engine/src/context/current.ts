// Tells whether a call is being made from inside a record's function. A replay skips that function, so such calls
// need keys of their own, or they would shift the numbers of the calls that follow the record.
import type { AsyncLocalStorage } from "node:async_hooks";
import { keyFormatOf } from "../run/key-format.ts";
import { insideRecordPrefix } from "./keys.ts";
import type { Scope } from "./scope.ts";

export interface RunningRecord {
  /** The record's own scope. Its parent is the scope whose `ctx` made it. */
  readonly scope: Scope;
  /** How many tries under the same key have thrown in this attempt. */
  readonly earlierThrows: number;
  /** The record whose function made this one. */
  readonly outer: RunningRecord | undefined;
  /** Whether a call that its function made has paused. */
  paused: boolean;
}

/** Absent in a browser, where only the calls that a function makes before its first `await` can be recognised. */
export const canFollowAwaits = typeof globalThis.process?.getBuiltinModule === "function";

let storage: AsyncLocalStorage<RunningRecord> | undefined;
let runningCount = 0;
/** The record whose function is running and has not yet reached an `await`. */
let starting: RunningRecord | undefined;

export const currentRecord = (): RunningRecord | undefined => starting ?? storage?.getStore();

export async function runAsRecord<T>(record: RunningRecord, work: () => T): Promise<Awaited<T>> {
  function start(): T {
    starting = record;
    try {
      return work();
    } finally {
      starting = undefined;
    }
  }
  if (!canFollowAwaits) return await start();

  storage ??= new (process.getBuiltinModule("node:async_hooks").AsyncLocalStorage)();
  runningCount++;
  try {
    return await storage.run(record, start);
  } finally {
    // Before Node 24, a storage that is switched on slows down every promise in the process.
    if (--runningCount === 0) storage.disable?.();
  }
}

/** The innermost running record that was made on `scope` or below it, if the caller is inside one. */
export function recordAround(scope: Scope): RunningRecord | undefined {
  for (let record = currentRecord(); record; record = record.outer) {
    for (let at = record.scope.parent; at; at = at.parent) if (at === scope) return record;
  }
  return undefined;
}

/** What goes before the label of a call that is made on `scope` now. */
export function labelPrefix(scope: Scope): string {
  const record = recordAround(scope);
  if (!record) return "";
  if (keyFormatOf(scope.run) === 2) return insideRecordPrefix(scope.key, record.scope.key, record.earlierThrows);
  // Format 1 marked only the calls that a function made on its own ctx, before its first await.
  return record === starting && record.scope.parent === scope ? insideRecordPrefix(scope.key, record.scope.key, 0) : "";
}
