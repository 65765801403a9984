// What calls throw is kept, so that a node which caught a throw takes the same path when it runs again.
//
//   after a pause or a crash       the call throws again
//   if that escapes the node       the call is tried afresh, at no cost in attempts
//   after the node has failed      the throws since the last pause are forgotten (`forgetThrows` in store/kept.ts)
import { quote, redactError } from "@loopwright/base";
import { EngineError } from "../errors/errors.ts";
import { guardLostFields } from "../errors/lost-parts.ts";
import { describeThrown, restoreThrown, type Thrown, unknownClassOf, withCauses } from "../errors/thrown.ts";
import { keyFormatOf } from "../run/key-format.ts";
import { type KeptThrow, walk } from "../store/kept.ts";
import { type Call, callsOf } from "./calls.ts";
import { callSegment } from "./keys.ts";
import { commitInTurn, waitForTurn } from "./order.ts";
import { failWholeRun, note, type Scope } from "./scope.ts";

/** A kept throw, and the error that the node received for it in this attempt. */
export interface SeenThrow {
  readonly error: unknown;
  readonly scope: Scope;
  readonly kept: KeptThrow;
}

const callerOf = (call: Call) => call.scope.parent as Scope;

/** Tells the next call of the same label that this one threw. */
export function rememberThrow(call: Call, error: Thrown): void {
  const { counts, throws, failedLabels } = callsOf(callerOf(call));
  failedLabels.add(call.label);
  const next = counts.get(call.label) as number;
  throws.set(call.label, [...(throws.get(call.label) ?? []), { call, error, next }]);
}

/** Keeps what a call threw, and throws it in its turn. `record` is given if the call is a record. */
export async function keepThrow(
  call: Call,
  caught: unknown,
  record?: { name: string; finished?: true },
): Promise<never> {
  const { scope } = call;
  const error = redactError(caught, scope.run.deps);
  const thrown = describeThrown(error);
  const order = note(scope, record ? { type: "$throw", ...record, error: thrown } : { type: "$failed", error: thrown });
  if (scope.repeatable) {
    const kept = scope.kept.throws?.at(-1) as KeptThrow;
    kept.original = error;
    markAsSeen(scope, kept, error);
  }
  await commitInTurn(callerOf(call), order);
  rememberThrow(call, thrown);
  throw error;
}

function markAsSeen(scope: Scope, kept: KeptThrow, error: unknown): void {
  kept.seen = true;
  scope.attempt.throws.push({ error, scope, kept });
}

/** If this call threw when the node ran before, gives a promise that rejects with the same again. */
export function replayThrow(call: Call, restore = restoreThrown): Promise<never> | undefined {
  const { scope } = call;
  const kept = scope.repeatable ? scope.kept.throws?.find(({ seen }) => !seen) : undefined;
  if (!kept) return undefined;
  const error = kept.original ?? restore(kept.error);
  if (error !== kept.original) guardRebuiltError(scope, error, kept);
  markAsSeen(scope, kept, error);
  return throwInTurn(call, kept, error);
}

/**
 * Keeps a `catch` from taking another path because `error` was rebuilt from less than was thrown. If the node had not
 * yet acted on the throw, the call is simply tried afresh. If it had, nobody can tell which path is right.
 */
function guardRebuiltError(scope: Scope, error: unknown, kept: KeptThrow): void {
  const hasActed = kept.beforePause || [...walk(scope.visit.kept)].some(([, { began = -1 }]) => began > kept.order);
  const refuse = (problem: string, fix: string) =>
    hasActed && keyFormatOf(scope.run) >= 3
      ? failWholeRun(scope, new EngineError("incompatible_run", `${problem} ${fix}`))
      : new TypeError(problem, { cause: error });

  guardLostFields(error, kept.error, (field) =>
    refuse(
      `The field ${quote(field)} of this error could not be stored.`,
      "Have the catch block read another, or register the error's class if it is a method. Then resume the run.",
    ),
  );
  const type = unknownClassOf(kept.error);
  if (type && hasActed && keyFormatOf(scope.run) >= 3) {
    const fix = `Call registerErrorClass(${quote(type)}, ${type}), then resume the run.`;
    throw refuse(`The node caught a ${type} earlier, and this process does not know that class.`, fix);
  }
}

async function throwInTurn(call: Call, kept: { error: Thrown; order: number }, error: unknown): Promise<never> {
  await waitForTurn(callerOf(call), kept.order);
  rememberThrow(call, kept.error);
  throw error;
}

/**
 * A node may catch a throw and call the same name again, with no input. If the first call then succeeded on a retry,
 * the node would make one call fewer, and each later call would get the result of the one before it. So such a throw
 * is repeated even after a failure, as long as a later call of its name was kept.
 */
export function throwIfLaterCallWasKept(call: Call): Promise<never> | undefined {
  const { scope, label } = call;
  const threw = scope.repeatable ? scope.kept.threwBeforeSameName : undefined;
  if (!threw) return undefined;
  for (let number = threw.next; ; number++) {
    const later = callerOf(call).kept.children?.get(callSegment(label, number));
    if (!later) break;
    if (!later.threwBeforeSameName) return throwInTurn(call, threw, restoreThrown(threw.error));
  }
  note(scope, { type: "$threw" });
  return undefined;
}

/**
 * Drops the kept throws that `escaped` is, or was caused by: the node did not catch them after all. True if one of them
 * came from the store, so that its call has not had a real try in this attempt.
 */
export function dropEscapedThrows(visit: Scope, escaped: unknown): boolean {
  if (!visit.repeatable) return false;
  const causes = withCauses(escaped);
  const matches = visit.attempt.throws.filter(({ error }) => causes.has(error));
  for (const { scope, kept } of matches) {
    const from = scope.kept.throws?.indexOf(kept) ?? -1;
    if (from >= 0) note(scope, { type: "$afresh", from });
  }
  return matches.some(({ kept }) => kept.order < visit.run.root.storedOrders);
}
