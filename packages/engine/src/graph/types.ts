// What a workflow's author writes: the state's schema, nodes, edges and policies.

import type { JsonObject } from "@loopwright/base";
import type { Context } from "../context/types.ts";
import type { Frozen } from "../state/json.ts";

export type Awaitable<T> = T | PromiseLike<T>;

/** Any zod 4 schema. It is structural, which keeps type checks quick and independent of zod's minor version. */
export interface Schema<Output = unknown, Input = unknown> {
  readonly _zod: { readonly output: Output; readonly input: Input };
}

/** Clients, keys and anything else that must not be stored. */
export type Deps = Readonly<Record<string, unknown>>;

/** Some keys of the state (`undefined` removes one), an immer recipe, or nothing. */
// biome-ignore lint/suspicious/noConfusingVoidType: a node with no return statement must type-check
export type Update<S> = { readonly [K in keyof S]?: Frozen<S[K]> } | ((draft: S) => void) | undefined | void;

export type Node<S, D = Deps> = (state: Frozen<S>, ctx: Context<D>) => Awaitable<Update<S>>;

declare const unreal: unique symbol;

/**
 * A `Node`, since nothing is `unreal`. TypeScript reads a function with no parameters before it knows the state, and
 * would widen `() => ({ status: "open" })` to a string. A `const` type parameter in the expected result prevents that.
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

export interface WorkflowOptions<S, Input, Name extends string, Target extends string, D, DepsInput, Literal> {
  name: string;
  /** What it does, for whoever calls it through a server. */
  description?: string | undefined;
  /** The keys of the state that a caller from outside may set. The default is the required ones. */
  input?: NoInfer<readonly (keyof S & string)[]> | undefined;
  /** The keys of the state that a caller from outside may see. The default is none. */
  output?: NoInfer<readonly (keyof S & string)[]> | undefined;
  /** A zod object that describes JSON data, with no transforms. */
  state: Schema<S, Input>;
  /** Types and checks `ctx.deps`. */
  deps?: Schema<D, DepsInput>;
  start: NoInfer<Name>;
  nodes: { readonly [K in Name]: InlineNode<S, D, Literal> };
  edges: Record<NoInfer<Name>, Edge<NoInfer<S>, Target>>;
  policies?: NoInfer<{ readonly [K in Name]?: Policy<Name | "end"> }>;
  /** The default is 100. */
  maxSteps?: number | undefined;
  /** How to combine a key that several parallel branches changed. `values` are their whole new values. */
  merge?: NoInfer<{ readonly [K in keyof S]?: (base: Frozen<S[K]>, values: Frozen<S[K]>[]) => Frozen<S[K]> }>;
  /** Stored runs of another version resume only through `migrate`. The default is 1. */
  version?: string | number | undefined;
  migrate?: (state: JsonObject, from: string | number) => unknown;
  /**
   * Sees the input of each new run before it is checked or stored, and returns the input to use. What it throws rejects
   * the call, and nothing is stored. An agent's `guard` is built on it.
   */
  admit?: ((input: unknown, context: AdmitContext) => unknown) | undefined;
  /** @internal */
  about?: About | undefined;
}

/** What a package that makes workflows, as the agents' does, tells our other packages about one. */
export interface About {
  /** Why its runs may not be stored, if they may not. */
  readonly whyNotStored?: string | undefined;
  readonly [fact: string]: unknown;
}

export interface AdmitContext {
  readonly deps: Deps;
  readonly signal: AbortSignal | undefined;
  readonly user: string | undefined;
  /** For a nested run. `admit` is called again whenever the outer node runs again, so record its work with this. */
  readonly ctx: Context<unknown> | undefined;
}
