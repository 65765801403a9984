// Knows which node, and which record's function, the running code belongs to, across its awaits. That gives a model
// call its `ctx` when its author passed none. It also gives the calls that a record's function makes keys of their own:
// a replay skips that function, so they would otherwise shift the numbers of the calls that follow the record.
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

export interface Current {
  scope?: Scope;
  readonly record?: RunningRecord | undefined;
}

const asyncHooks = globalThis.process?.getBuiltinModule?.("node:async_hooks");

/** Absent in a browser, where code is recognised only until its first `await`. */
const storage: AsyncLocalStorage<Current> | undefined = asyncHooks && new asyncHooks.AsyncLocalStorage();
export const canFollowAwaits = storage !== undefined;

/** The code that is running and has not yet reached an `await`. */
let starting: Current | undefined;

const current = (): Current | undefined => starting ?? storage?.getStore();
export const currentRecord = () => current()?.record;

/** The scope of the running code. Code that outlives a run which ended well, such as a server's, belongs to none. */
export function currentScope(): Scope | undefined {
  const scope = current()?.scope;
  return scope?.top.closed && !scope.top.stopped ? undefined : scope;
}

/** Runs `work` as code of this scope, and of this record's function. */
export function runAs<T>(now: Current, work: () => T): T {
  const before = starting;
  starting = now;
  try {
    return storage ? storage.run(now, work) : work();
  } finally {
    starting = before;
  }
}

/** Runs `work` as code that belongs to no node, such as a listener. */
export const withoutContext = <T>(work: () => T): T => runAs({}, work);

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
  if (keyFormatOf(scope.run) > 1) return insideRecordPrefix(scope.key, record.scope.key, record.earlierThrows);
  // Format 1 marked only the calls that a function made on its own ctx, before its first await.
  const isMarked = record === starting?.record && record.scope.parent === scope;
  return isMarked ? insideRecordPrefix(scope.key, record.scope.key, 0) : "";
}
