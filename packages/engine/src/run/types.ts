// The options and the results of a run.
import type { Failure } from "@loopwright/base";
import type { Context, Question, Wait } from "../context/types.ts";
import type { Deps, Update } from "../graph/types.ts";
import type { Change } from "../state/changes.ts";
import type { Frozen } from "../state/json.ts";
import type { Store } from "../store/types.ts";
import type { RunEvent } from "./events.ts";

/** Named counters, such as `{ requests: 2, totalTokens: 310 }`. */
export type Usage = Readonly<Record<string, number>>;

export interface TraceEntry {
  readonly node: string;
  readonly next: string;
  readonly changes: readonly Change[];
  readonly ms: number;
  /** Present when the node failed and `onError` chose `next`. */
  readonly error?: Failure;
}

export interface RunProgress<S> {
  readonly id: string;
  readonly state: Frozen<S>;
  readonly trace: readonly TraceEntry[];
  readonly usage: Usage;
}

/** What a paused run waits for, beside its questions. Both are absent when it waits only for answers with no timeout. */
export interface Waits {
  readonly waits?: readonly Wait[];
  /** When the first of the waits ends by itself, in milliseconds since the epoch. */
  readonly wakeAt?: number;
}

type NotWaiting = { readonly [Field in keyof Waits | "questions"]?: undefined };

export type RunResult<S> =
  | (RunProgress<S> & NotWaiting & { readonly status: "done" })
  | (RunProgress<S> & Waits & { readonly status: "paused"; readonly questions: readonly Question[] });

/** The time that sleeps and timeouts go by. A test gives one that it can move. */
export interface Clock {
  /** Milliseconds since the epoch. */
  now(): number;
  /** Rejects with the signal's reason if that aborts first. A "deadline" runs beside other work, so must not be skipped. */
  sleep(ms: number, signal: AbortSignal, kind?: "deadline"): Promise<void>;
}

export interface RunStream<Result> extends AsyncIterable<RunEvent> {
  readonly result: Promise<Result>;
}

export interface StepOptions<D = object> {
  deps?: D | (D & Deps) | undefined;
  signal?: AbortSignal | undefined;
  /** Caps on usage counters. The run fails once a counter has passed its cap. */
  budget?: Usage | undefined;
  onEvent?: ((event: RunEvent) => void) | undefined;
  /** Answers a question in process. Returning `undefined` leaves it open, which pauses a stored run. */
  onQuestion?: ((question: Question, context: { signal: AbortSignal }) => unknown) | undefined;
  clock?: Clock | undefined;
}

/** What is stored with a new run, for finding it again. */
export interface RunTags {
  /** Whose run it is. */
  user?: string | undefined;
  labels?: Readonly<Record<string, string | undefined>> | undefined;
}

interface Recoverable {
  /**
   * Lets a worker finish the run if this process dies. An abort, or a failure of the store, then puts the run in the
   * queue instead of ending it. An abort whose reason has the code "cancelled" still ends it.
   */
  recoverable?: boolean | undefined;
}

export interface RunOptions<D = object> extends StepOptions<D>, RunTags, Recoverable {
  id?: string | undefined;
  store?: Store | undefined;
  maxSteps?: number | undefined;
  /** A node's context: nests this run in that node. The default is the node that starts it, unless it has its own store or id. */
  ctx?: Context<unknown> | undefined;
  /** An earlier run in the same store, such as a conversation's last turn, whose text is then not stored again. */
  follows?:
    | string
    | {
        readonly id: string;
        /** @internal With `false` the runs are only linked: text is stored again, and this run loads without the other. */
        readonly quote?: boolean | undefined;
      }
    | undefined;
}

export interface ResumeOptions<D = object> extends StepOptions<D>, Recoverable {
  store: Store;
  maxSteps?: number | undefined;
  /** The answer, for a run that has asked just one question. */
  answer?: unknown;
  /** Answers by question id. Questions left out stay open. */
  answers?: Readonly<Record<string, unknown>> | undefined;
  /** Take the run from a runner that still holds it. */
  takeOver?: boolean | undefined;
}

export interface ForkOptions<S, D = object> extends StepOptions<D>, RunTags {
  store: Store;
  /** How many of the old run's steps to start from. */
  after: number;
  /** A change to that state. The last step's edge is then followed again. */
  edit?: Update<S>;
  /** The new run's id. */
  id?: string | undefined;
  maxSteps?: number | undefined;
}
