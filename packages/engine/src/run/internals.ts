// Run options that only our own packages use. They travel under a symbol, so they are no part of the public options.
import type { Failure, Json } from "@loopwright/base";
import type { Context } from "../context/types.ts";
import type { Thrown } from "../errors/thrown.ts";
import type { Usage } from "./types.ts";

export interface Internals {
  playback?: Playback | undefined;
  sharedBudget?: SharedBudget | undefined;
  /** The ids of earlier runs in the same store, whose results `takeFromEarlierRuns` offers. It is stored with the run. */
  reuse?: readonly string[] | undefined;
}

/** Caps on several runs together. Each run adds what it counts to `used`. */
export interface SharedBudget {
  readonly caps: Usage;
  readonly used: Record<string, number>;
}

const INTERNALS = Symbol.for("loopwright.internals");

export const internalsOf = (options: object | undefined): Internals => Object(options)[INTERNALS] ?? {};

/** A copy of a run's options that carries `internals`. Spreading the options keeps them. */
export function withInternals<Options extends object>(options: Options, internals: Internals): Options {
  return { ...options, [INTERNALS]: { ...internalsOf(options), ...internals } };
}

/** Stands in for all recorded work, as `replay` does. */
export interface Playback {
  /** The node to start at, when not the workflow's own. */
  start?: string | undefined;
  /** What that node finds in `ctx.error`. */
  error?: Failure | undefined;
  /** How many of the first steps began under store format 1, and under format 1 or 2. */
  format1Steps?: number | undefined;
  format2Steps?: number | undefined;
  /** Called in place of the work given to `ctx.record`, and in place of waiting for a time or a signal. */
  record: (call: PlayedCall) => unknown;
  /** Awaited before a branch or an item fails the `parallel` or `each` with this key, so that another may come first. */
  beforeFailure?: (failure: { key: string; part: string; error: unknown }) => Promise<void>;
}

export interface PlayedCall {
  readonly key: string;
  readonly name: string;
  readonly path: readonly string[];
  readonly input: Json | undefined;
  readonly count: Context["count"];
  /** What the call throws when it was cut off and is not run again. Nothing if it always runs again. */
  readonly refusal: () => Error | undefined;
  /** Makes the visit with this scope, which the call is inside, run out of time now if it has a limit. */
  readonly timeOut: (scope: string) => void;
  /** For a wait: the error to throw so that the run pauses on it. */
  readonly pause: () => Error;
  /** Rebuilds what a stored call threw. */
  readonly restoreError: (thrown: Thrown) => unknown;
}
