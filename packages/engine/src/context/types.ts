// What a node can do with its `ctx`.
import type { Json, StandardSchema, WorkflowError } from "@loopwright/base";
import type { Awaitable, Deps, Schema } from "../graph/types.ts";
import type { Emitted } from "../run/events.ts";
import type { Usage } from "../run/types.ts";

export interface Context<D = Deps> {
  /** Aborts when this work is no longer wanted: the run was aborted, the node timed out, a sibling failed. */
  readonly signal: AbortSignal;
  readonly deps: D;
  readonly runId: string;
  /** Whose run it is. */
  readonly user: string | undefined;
  /** In a node reached through `onError`, the failure that led here. */
  readonly error: WorkflowError | undefined;
  /** Whether the run has a store or an `onQuestion`, so that `ask` can reach someone. */
  readonly canAsk: boolean;
  /** The tightest cap on each counter, over this run and the runs around it. */
  readonly budget: Usage;
  /**
   * @internal The store format under which this step began. A library that has changed the names or inputs of its records
   * since then must use the old ones in that step, or the step's finished work would be done again.
   */
  readonly keyFormat: 1 | 2 | 3;
  /** Sends a JSON event to the run's listeners and its store. By default a type that ends in ".delta" is not stored. */
  readonly emit: (event: Emitted, options?: EmitOptions) => void;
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
  /** Returns a person's answer, pausing the run if it must. With a `timeout`, it is `undefined` once the time is up. */
  readonly ask: {
    <T>(name: string, question: AskOptions<T> & { timeout?: undefined }): Promise<T>;
    <T>(name: string, question: AskOptions<T>): Promise<T | undefined>;
  };
  /** Waits for a length of time or until a date. A stored run pauses, unless the wait is only a few seconds. */
  readonly sleep: (name: string, time: Duration | Date) => Promise<void>;
  /** Returns the body of the next signal of this name. With a `timeout`, it is `undefined` once the time is up. */
  readonly waitFor: {
    <T>(name: string, options: WaitOptions<T> & { timeout?: undefined }): Promise<T>;
    <T>(name: string, options: WaitOptions<T>): Promise<T | undefined>;
  };
}

/** Milliseconds, or text such as "90s", "1h30m" or "3 days". */
export type Duration = number | string;

export interface WaitOptions<T> {
  schema: Schema<T> | StandardSchema<T>;
  timeout?: Duration | Date | undefined;
}

export interface AskOptions<T> extends WaitOptions<T> {
  prompt: string;
  /** JSON that helps a person to answer. */
  data?: unknown;
  /** An answer to fill in, for the person to accept or correct. It need not fit the schema. */
  suggestion?: unknown;
  /** The tool call that the question is about. It is no part of the question's id. */
  callId?: string | undefined;
}

export interface EmitOptions {
  store?: boolean | undefined;
  /** @internal For a listener of `signal`'s abort. Work that has been stopped is otherwise heard no more. */
  whileStopping?: boolean | undefined;
}

export interface RecordOptions {
  /** What to do when an earlier try began and never finished. The default is "retry". */
  onCrash?: "retry" | "ask" | "fail" | undefined;
  /** JSON that the work depends on. Its hash joins the key, so other input never gets this result. */
  input?: unknown;
  /**
   * Who does the work, such as which model. It is no part of the key, so finished work is kept when it changes. But a
   * call that follows a failed one never shares a result with a call of another variant.
   */
  variant?: string | undefined;
  /** @internal What a replay shows in place of `input` when the call differs. It is not part of the key, and is not stored. */
  shown?: unknown;
}

export interface ScopeOptions {
  /** Drop the scope's records when it throws, so that the next try starts afresh. */
  forgetOnError?: boolean | undefined;
  /** JSON that the work depends on. Its hash joins the scope's keys. */
  input?: unknown;
  /** As on a record. */
  variant?: string | undefined;
}

export interface Question {
  /** The same for as long as the question's key, prompt, data and suggestion are. */
  readonly id: string;
  readonly name: string;
  readonly path: readonly string[];
  readonly prompt: string;
  readonly data?: Json;
  readonly suggestion?: Json;
  /** The JSON Schema of the answer. */
  readonly schema: { readonly [keyword: string]: Json };
  /** When its time is up, in milliseconds since the epoch. */
  readonly until?: number;
  readonly callId?: string;
}

/** Something other than an open-ended question that a paused run waits for. */
export interface Wait {
  /** "answer" is a question with a timeout. */
  readonly kind: "sleep" | "signal" | "answer";
  readonly name: string;
  readonly path: readonly string[];
  /** When the wait ends by itself, in milliseconds since the epoch. */
  readonly until?: number;
  /** The JSON Schema of a signal's body. */
  readonly schema?: { readonly [keyword: string]: Json };
}
