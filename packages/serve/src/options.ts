// The options that `handler` and `serveMcp` share, and their checks.

import type { Agent } from "@loopwright/agents";
import { is, isLabel, type Rule, required, rule } from "@loopwright/base";
import type { DepsOption, RunEvent, Store, Usage, Workflow } from "@loopwright/engine";

/** A workflow or an agent. */
export type Served = Workflow | Agent<unknown>;

export const isAgent = (served: Served): served is Agent<unknown> => "session" in served;
export const servedWorkflow = (served: Served): Workflow => (isAgent(served) ? served.workflow : served);

export interface ServeOptions {
  store: Store;
  /** Given to every run. A function is called with the run's user, each time that the run starts or goes on. */
  deps?: DepsOption<string>;
  /** The names of the questions that a caller may see and answer. For tool approvals, name "approve". */
  answers?: readonly string[] | undefined;
  /** The names of the signals that a caller may send. */
  signals?: readonly string[] | undefined;
  /** Caps on the usage of each run, or of each turn of a chat. */
  budget?: Usage | undefined;
  /** The most steps in a workflow's run, or model calls in an agent's turn. */
  maxSteps?: number | undefined;
  /** How long `close` waits for runs to end before it hands them to a worker. The default is 10 seconds. */
  graceMs?: number | undefined;
  /** Hears every event of the runs that this server carries out, unfiltered. */
  onEvent?: ((event: RunEvent) => void) | undefined;
  /** Gets each error of which the caller was told only the code. The default is `console.error`. */
  onError?: ((error: unknown) => void) | undefined;
}

/** The user of a server that does not ask who is calling. */
export const LOCAL_USER = "local";

const NAMES = rule("a list of names", (value) => Array.isArray(value) && value.every(isLabel));

export const SERVE_RULES: Record<keyof ServeOptions, Rule> = {
  store: required(is.store),
  deps: is.deps,
  answers: NAMES,
  signals: NAMES,
  budget: is.counters,
  maxSteps: is.positiveInteger,
  graceMs: is.delay,
  onEvent: is.function,
  onError: is.function,
};
