import type { Failure, Json, JsonObject } from "@loopwright/base";
import type { Question } from "../context/types.ts";
import type { Change } from "../state/changes.ts";
import type { Usage, Waits } from "./types.ts";

export type Outcome = "done" | "paused" | "failed" | "aborted";

interface StartFields {
  workflow: string;
  version: string | number;
  state: JsonObject;
  /** The node that runs first, or "end". */
  node: string;
  /** Present when this continues earlier work. */
  resumed?: true;
  /** What the first node finds in `ctx.error`, when a fork begins on an `onError` route. */
  error?: Failure;
}

interface EndFields {
  status: Outcome;
  usage: Usage;
  error?: Failure;
}

export interface EngineEvents {
  "run.start": StartFields & { forkedFrom?: { id: string; after: number } };
  "run.end": EndFields & Waits & { questions?: readonly Question[] };
  "nested.start": StartFields;
  "nested.end": EndFields & { workflow: string };
  "node.start": { node: string; state: JsonObject };
  /** `attempt` is the one that failed, from 1. */
  "node.retry": { node: string; attempt: number; error: Failure };
  "node.end": {
    node: string;
    state: JsonObject;
    changes: readonly Change[];
    next: string;
    ms: number;
    error?: Failure;
  };
  /** How many branches of a `parallel`, or items of an `each`, have finished, and the name of the latest. */
  "node.progress": {
    done: number;
    total: number;
    finished?: string;
    /** The name of a branch or an item that threw. Those that were stopped because of it send nothing. */
    failed?: string;
    error?: Failure;
    /** The item that threw. */
    item?: Json;
    /** Present when the `onError` of the `each` gave that item a result. */
    handled?: true;
  };
  question: Question;
  answer: { id: string; name: string; answer: unknown };
  /** A signal that the schema of no `waitFor` accepted. */
  "signal.rejected": { name: string; body?: Json; problem: string };
}

/** The fields of each event, by type. Add your own with `declare module "loopwright"`. */
export interface EventMap extends EngineEvents {}

interface Envelope {
  runId: string;
  /** The event's number in its run, from 0. */
  seq: number;
  /** Milliseconds since the epoch. */
  time: number;
  /** The names of the nodes, branches and items that lead here. */
  path: readonly string[];
  /**
   * The unit of work that sent it: one visit, branch, scope or nested run. The run's own is "". Work inside another
   * has that one's scope, then "/", as a prefix.
   */
  scope: string;
}

export type RunEvent = { [T in keyof EventMap]: Readonly<{ type: T } & Envelope & EventMap[T]> }[keyof EventMap];

export type EventOf<T extends RunEvent["type"]> = Extract<RunEvent, { type: T }>;

/** An event as a node sends it. */
export interface Emitted {
  readonly type: string;
  readonly [field: string]: unknown;
}

export type Listener = (event: RunEvent) => void;

export const taps = new Set<{ listener: Listener }>();

/**
 * Hears every run in this process, until the function that it returns is called.
 *
 * @example
 * ```ts
 * import { tap } from "loopwright";
 *
 * const stop = tap((event) => console.log(event.runId, event.type));
 * stop();
 * ```
 */
export function tap(listener: Listener): () => void {
  const entry = { listener };
  taps.add(entry);
  return () => void taps.delete(entry);
}
