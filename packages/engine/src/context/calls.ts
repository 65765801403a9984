// What every call on a `ctx` goes through: it is refused if its scope cannot take more work, it gets its key, and if
// it pauses, so does its scope.

import type { Json } from "@loopwright/base";
import type { Thrown } from "../errors/thrown.ts";
import { type Chains, checkChain } from "./chains.ts";
import { currentRecord, labelPrefix, recordAround } from "./current.ts";
import { type CallKind, callLabel, callSegment } from "./keys.ts";
import { note, Pause, type Scope, throwIfStopped } from "./scope.ts";

/** The calls that have been made on one scope. */
export interface Calls {
  /** Those under way, and whether each is a record. */
  readonly underWay: Map<Promise<unknown>, boolean>;
  /** How many times each label has come up. */
  readonly counts: Map<string, number>;
  /** The calls of each label that have thrown since it last came up. */
  readonly throws: Map<string, { call: Call; error: Thrown; next: number }[]>;
  /** For each label with no input, the chains that have used it. */
  readonly chains: Map<string, Chains>;
  /** The labels of which any call has thrown. */
  readonly failedLabels: Set<string>;
  /** How many calls have been made, which tells what began before what. */
  made: number;
  /** The number of the latest call that paused. */
  lastPaused: number;
}

/** One call, with its key. */
export interface Call {
  /** The call's own scope. Its parent is the scope whose `ctx` made the call. */
  readonly scope: Scope;
  readonly segment: string;
  readonly label: string;
  /** Its number among the calls of its label. */
  readonly number: number;
  /** Whether a call that follows its throw with the same label is another try at it. */
  readonly sharesKey: boolean;
  readonly hasInput: boolean;
  readonly variant: string;
}

export function callsOf(scope: Scope): Calls {
  scope.calls ??= {
    underWay: new Map(),
    counts: new Map(),
    throws: new Map(),
    chains: new Map(),
    failedLabels: new Set(),
    made: 0,
    lastPaused: 0,
  };
  return scope.calls;
}

/** Makes a call on behalf of a scope's context. */
export function makeCall<T>(scope: Scope, work: () => Promise<T>, isRecord = false): Promise<T> {
  const outcome = new Promise<T>((resolve, reject) => {
    track(scope, work, isRecord).then(resolve, (error) => {
      // A node that started two calls awaits only the first before it pauses or fails. Node would exit over the second.
      if (error instanceof Pause || scope.failed || !scope.active) outcome.catch(() => {});
      reject(error);
    });
  });
  return outcome;
}

async function track<T>(scope: Scope, work: () => Promise<T>, isRecord: boolean): Promise<T> {
  const calls = callsOf(scope);
  const caller = currentRecord();
  const number = ++calls.made;
  let promise: Promise<T> | undefined;
  try {
    refuseLateCall(scope);
    promise = work();
    calls.underWay.set(promise, isRecord);
    return await promise;
  } catch (error) {
    if (error instanceof Pause) {
      scope.pausedFor ??= [];
      for (const reason of error.reasons) scope.pausedFor.push(reason);
      if (promise) calls.lastPaused = Math.max(calls.lastPaused, number);
      for (let record = caller; record; record = record.outer) {
        if (record.scope.run.root === scope.run.root) record.paused = true;
      }
    }
    throw error;
  } finally {
    if (promise) calls.underWay.delete(promise);
  }
}

/** A scope that has paused or failed starts nothing new, though a record that is under way may finish its own calls. */
function refuseLateCall(scope: Scope): void {
  throwIfStopped(scope);
  if (!scope.pausedFor && !scope.failed && !scope.closed) return;
  if (!scope.closed && recordAround(scope)?.paused === false) return;
  if (scope.pausedFor) {
    scope.attempt.wasRefused = true;
    throw new Pause([]);
  }
  throw new Error("This ctx was used after its work had ended. Await the call before returning.");
}

/** Gives a call its key: its kind, name and input, and how many such calls its scope has made before. */
export function openCall(scope: Scope, kind: CallKind, name: string, input?: Json, variant = ""): Call {
  const { counts, throws, chains, failedLabels } = callsOf(scope);
  const label = callLabel(labelPrefix(scope), kind, name, input);
  if (input === undefined && !chains.has(label)) chains.set(label, { all: new Set(), untimed: new Set() });
  checkChain(scope, name, chains.get(label));
  let number = counts.get(label) ?? 0;
  if (kind === "wait") scope.attempt.hasWaited = true;

  for (const { call, error, next } of throws.get(label) ?? []) {
    // With the same input, this is another try at the call that just threw, and takes its key.
    if (call.sharesKey && call.variant === variant && call.number === number - 1) number--;
    // With no input it may be other work. See `throwIfLaterCallWasKept`.
    else if (!call.hasInput && kind !== "group") note(call.scope, { type: "$threw", error, next });
  }
  throws.delete(label);
  while (isKeptForOtherVariant(scope, callSegment(label, number), variant)) number++;

  counts.set(label, number + 1);
  const segment = callSegment(label, number);
  const hasInput = input !== undefined;
  // A nested run that is called again after it failed starts from its first node.
  const sharesKey = hasInput && kind !== "nested";
  const own = scope.child(segment);
  if (sharesKey && scope.repeatable && failedLabels.has(label) && own.kept.variant === undefined) {
    note(own, { type: "$variant", variant });
  }
  return { scope: own, segment, label, number, sharesKey, hasInput, variant };
}

/**
 * Say that model A failed as call 0, and model B then answered as call 1. If A succeeds on a retry, B is never called,
 * and the node's next call to A would be call 1. So a key that came after a throw notes its variant, and others skip it.
 */
function isKeptForOtherVariant(scope: Scope, segment: string, variant: string): boolean {
  const kept = scope.repeatable ? scope.kept.children?.get(segment)?.variant : undefined;
  return kept !== undefined && kept !== variant;
}
