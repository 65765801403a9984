// What a workflow's author works with: nodes, their context, and the options and results of a run.
import type { WorkflowError } from "./errors.ts";
import type { Emitted, RunEvent } from "./events.ts";
import type { Change } from "./state/changes.ts";
import type { Frozen, Json } from "./state/json.ts";
import type { Store } from "./store/types.ts";

export type Awaitable<T> = T | PromiseLike<T>;

/** Any zod 4 schema. It is structural, which keeps type checks quick and independent of zod's minor version. */
export interface Schema<Output = unknown, Input = unknown> {
  readonly _zod: { readonly output: Output; readonly input: Input };
}

/** Clients, keys and anything else that must not be stored. */
export type Deps = Readonly<Record<string, unknown>>;

/** Named counters, such as `{ requests: 2, totalTokens: 310 }`. */
export type Usage = Readonly<Record<string, number>>;

/** Some keys of the state (`undefined` removes one), an immer recipe, or nothing. */
// biome-ignore lint/suspicious/noConfusingVoidType: a node with no return statement must type-check
export type Update<S> = { readonly [K in keyof S]?: Frozen<S[K]> } | ((draft: S) => void) | undefined | void;

export type Node<S, D = Deps> = (state: Frozen<S>, ctx: Context<D>) => Awaitable<Update<S>>;

declare const unreal: unique symbol;

/**
 * A `Node`, since nothing is `unreal`. TypeScript reads a function with no parameters before it knows the state, and
 * would widen `() => ({ status: "open" })` to a string. A `const` type parameter in the expected result stops that.
 */
export type InlineNode<S, D, Literal> = (
  state: NoInfer<Frozen<S>>,
  ctx: NoInfer<Context<D>>,
) => Awaitable<NoInfer<Update<S>> | (Literal & { [unreal]: true })>;

export type Edge<S, Target extends string> =
  | Target
  | ((state: Frozen<S>) => Awaitable<Target>)
  | { readonly to: readonly Target[]; readonly pick: (state: Frozen<S>) => Awaitable<Target> };

export interface Policy<Target extends string> {
  readonly maxAttempts?: number | undefined;
  /** About how long to wait before the second attempt; it doubles each time. The default is 200. */
  readonly backoffMs?: number | undefined;
  /** For each attempt. Time spent waiting for `onQuestion` does not count. */
  readonly timeoutMs?: number | undefined;
  /** Where to go when the last attempt fails. That node reads `ctx.error`. */
  readonly onError?: Target | undefined;
}

export interface Context<D = Deps> {
  /** Aborts when this work is no longer wanted: the run was aborted, the node timed out, a sibling failed. */
  readonly signal: AbortSignal;
  readonly deps: D;
  readonly runId: string;
  /** In a node reached through `onError`, the failure that led here. */
  readonly error: WorkflowError | undefined;
  /** Whether the run has a store or an `onQuestion`, so that `ask` can reach someone. */
  readonly canAsk: boolean;
  /** Sends a JSON event to the run's listeners and its store. A type that ends in ".delta" is not stored. */
  readonly emit: (event: Emitted) => void;
  /** Adds to the run's usage. Call it inside `record`, so that replayed work is not counted twice. */
  readonly count: (usage: Readonly<Record<string, number | undefined>>) => void;
  /** Runs `work` and keeps its JSON result. When the node runs again it gets that result, frozen, instead. */
  readonly record: <T>(
    name: string,
    work: (call: { key: string }) => Awaitable<T>,
    options?: RecordOptions,
  ) => Promise<T>;
  /** Gives concurrent work a context, and so record keys, of its own. */
  readonly scope: <T>(name: string, work: (ctx: Context<D>) => Awaitable<T>, options?: ScopeOptions) => Promise<T>;
  /** Returns a person's answer, pausing the run if it must. */
  readonly ask: <T>(name: string, question: { prompt: string; schema: Schema<T>; data?: unknown }) => Promise<T>;
}

export interface RecordOptions {
  /** What to do when an earlier try began and never finished. The default is "retry". */
  onCrash?: "retry" | "ask" | "fail" | undefined;
  /** JSON that the work depends on. Its hash joins the key, so other input never gets this result. */
  input?: unknown;
}

export interface ScopeOptions {
  /** Drop the scope's records when it throws, so that the next try starts afresh. */
  forgetOnError?: boolean | undefined;
  /** JSON that the work depends on. Its hash joins the scope's keys. */
  input?: unknown;
}

export interface Question {
  /** The same for as long as the question's place, prompt and data are. */
  readonly id: string;
  readonly name: string;
  readonly path: readonly string[];
  readonly prompt: string;
  readonly data?: Json;
  /** The JSON Schema of the answer. */
  readonly schema: { readonly [keyword: string]: Json };
}

/** A failure as plain data. */
export interface Failure {
  readonly code: string;
  readonly message: string;
  readonly node?: string;
}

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

export type RunResult<S> =
  | (RunProgress<S> & { readonly status: "done"; readonly questions?: undefined })
  | (RunProgress<S> & { readonly status: "paused"; readonly questions: readonly Question[] });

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
}

export interface RunOptions<D = object> extends StepOptions<D> {
  id?: string | undefined;
  store?: Store | undefined;
  maxSteps?: number | undefined;
  /** A node's context: nests this run in that node. */
  ctx?: Context<unknown> | undefined;
  /**
   * An earlier run in the same store, such as a conversation's last turn, whose text is then not stored again. Give its
   * id, or its result, which spares reading it back.
   */
  follows?: string | { readonly id: string } | undefined;
  playback?: Playback | undefined;
}

/** Stands in for all recorded work, as `replay` does. */
export interface Playback {
  /** The node to start at, when not the workflow's own. */
  start?: string | undefined;
  /** What that node finds in `ctx.error`. */
  error?: Failure | undefined;
  /** Called in place of the work given to `ctx.record`. */
  record: (call: PlayedCall) => unknown;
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
}

export interface ResumeOptions<D = object> extends StepOptions<D> {
  store: Store;
  maxSteps?: number | undefined;
  /** The answer to the one open question. */
  answer?: unknown;
  /** Answers by question id. Questions left out stay open. */
  answers?: Readonly<Record<string, unknown>> | undefined;
  /** Take the run from a runner that still holds it. */
  takeOver?: boolean | undefined;
}

export interface ForkOptions<S, D = object> extends StepOptions<D> {
  store: Store;
  /** How many of the old run's steps to start from. */
  after: number;
  /** A change to that state. The last step's edge is then followed again. */
  edit?: Update<S>;
  /** The new run's id. */
  id?: string | undefined;
  maxSteps?: number | undefined;
}
