// The calls that a node makes on its ctx: what keeps them apart from one attempt to the next, and how a pause spreads.
import { messageOf } from "../errors.ts";
import { hash } from "../hash.ts";
import { isObject } from "../options.ts";
import type { Json } from "../state/json.ts";
import { escapeName } from "../store/memo.ts";
import type { Thrown } from "../store/types.ts";
import { note, Pause, type Scope, throwIfStopped } from "./scope.ts";

export interface Calls {
  /** Those under way, and whether each is a record. */
  readonly underWay: Map<Promise<unknown>, boolean>;
  /** How many times each label has come up. */
  readonly counts: Map<string, number>;
  /** Throws that matter only if their label comes up again. */
  readonly throws: Map<string, { place: Scope; error: Thrown; next: number }[]>;
  /** Goes before each label while a record's function runs up to its first await. */
  prefix: string;
  /** How many calls have been made, which tells what began before what. */
  made: number;
  /** The number of the latest call that paused. */
  lastPaused: number;
}

export function callsOf(scope: Scope): Calls {
  scope.calls ??= { underWay: new Map(), counts: new Map(), throws: new Map(), prefix: "", made: 0, lastPaused: 0 };
  return scope.calls;
}

/** Makes a call on behalf of a scope's context. Once the scope has paused, it can make no more. */
export function call<T>(scope: Scope, work: () => Promise<T>, isRecord = false): Promise<T> {
  const outcome = new Promise<T>((resolve, reject) => {
    track(scope, work, isRecord).then(resolve, (error) => {
      // A node that started two calls awaits only the first before it pauses. Node would exit over the second.
      if (error instanceof Pause || !scope.active) outcome.catch(() => {});
      reject(error);
    });
  });
  return outcome;
}

async function track<T>(scope: Scope, work: () => Promise<T>, isRecord: boolean): Promise<T> {
  throwIfStopped(scope);
  if (scope.waiting) throw new Pause([]);
  if (scope.closed) throw new Error("This ctx was used after its work had ended. Await the call before returning.");

  const calls = callsOf(scope);
  const number = ++calls.made;
  const promise = work();
  calls.underWay.set(promise, isRecord);
  try {
    return await promise;
  } catch (error) {
    if (error instanceof Pause) {
      scope.waiting ??= [];
      for (const question of error.questions) scope.waiting.push(question);
      calls.lastPaused = Math.max(calls.lastPaused, number);
    }
    throw error;
  } finally {
    calls.underWay.delete(promise);
  }
}

/** A call's place among the calls of its kind, name and input. See store/log.ts for the kinds. */
export interface Slot {
  readonly label: string;
  readonly index: number;
  readonly segment: string;
  readonly hasInput: boolean;
}

export function takeSlot(scope: Scope, kind: "r" | "s" | "q" | "w" | "g", name: string, input?: Json): Slot {
  const { counts, throws, prefix } = callsOf(scope);
  const hasInput = input !== undefined;
  const label = `${prefix}${kind}:${escapeName(name)}${hasInput ? `@${hash(input)}` : ""}`;
  for (const { place, error, next } of throws.get(label) ?? []) note(place, { type: "$threw", error, next });
  throws.delete(label);
  const index = counts.get(label) ?? 0;
  counts.set(label, index + 1);
  return { label, index, segment: `${label}#${index}`, hasInput };
}

// A node may catch a call's throw and call again under the same name. If the first call then succeeded on a resume,
// the node would make one call fewer, and each later one would get the result of the one before it. The next two
// functions prevent that, with the note that `takeSlot` leaves when the name does come again.

export function noteThrow(scope: Scope, { label, index, hasInput }: Slot, place: Scope, error: unknown): void {
  const { counts, throws } = callsOf(scope);
  const next = counts.get(label) as number;
  if (!hasInput) throws.set(label, [...(throws.get(label) ?? []), { place, error: describe(error), next }]);
  // With the same input, the next call is another try at this one, so it takes this one's key.
  else if (next === index + 1) counts.set(label, index);
}

/** Throws again what this call threw before, if a call of its name that came after the throw has been kept. */
export function repeatThrow(scope: Scope, { label }: Slot, place: Scope): void {
  const threw = place.repeatable ? place.memo.threw : undefined;
  if (!threw) return;
  for (let index = threw.next; ; index++) {
    const later = scope.memo.children?.get(`${label}#${index}`);
    if (!later) break;
    if (!later.threw) throw Object.assign(new Error(), threw.error);
  }
  note(place, { type: "$threw" });
}

export function describe(error: unknown): Thrown {
  const code = isObject(error) && typeof error.code === "string" ? { code: error.code } : {};
  return { name: error instanceof Error ? error.name : "Error", message: messageOf(error), ...code };
}
