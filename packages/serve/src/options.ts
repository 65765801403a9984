// The options that `handler` and `serveMcp` share, and their checks.

import { type Awaitable, checkOptions, type RunEvent, type Store, type Usage, type Workflow } from "loopwright";
import type { Agent } from "loopwright/nodes";
import { isFields } from "../../models/src/fields.ts";
import { requireOption } from "../../worker/src/checks.ts";

/** A workflow or an agent. */
export type Served = Workflow | Agent<unknown>;

export interface ServeOptions {
  store: Store;
  /** Given to every run. A function is called with the run's user, each time that the run starts or goes on. */
  deps?: ((user: string) => Awaitable<object>) | object | undefined;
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

/** What an option must be, in words that follow "must be", and the test of that. */
export type Rule = readonly [wanted: string, test: (value: unknown) => boolean];

/** The engine's rule for ids and users, which go into database columns. */
export const isLabel = (value: unknown): value is string =>
  typeof value === "string" && /^[^\p{Cc}\p{Cs}]{1,500}$/u.test(value);

export const optional = ([wanted, test]: Rule): Rule => [wanted, (value) => value === undefined || test(value)];
export const COUNT: Rule = ["a whole number from 1", (value) => Number.isInteger(value) && Number(value) > 0];

const isFunction = (value: unknown) => typeof value === "function";
const isCap = (value: unknown) => typeof value === "number" && value >= 0;
const NAMES: Rule = ["a list of names", (value) => Array.isArray(value) && value.every(isLabel)];

const SHARED_RULES: Record<keyof ServeOptions, Rule> = {
  store: ["a store, such as sqliteStore(path)", (value) => isFields(value) && isFields(value.backend)],
  deps: optional(["an object, or a function of the user", (value) => isFields(value) || isFunction(value)]),
  answers: optional(NAMES),
  signals: optional(NAMES),
  budget: optional(["an object of numbers from 0", (value) => isFields(value) && Object.values(value).every(isCap)]),
  maxSteps: optional(COUNT),
  graceMs: optional(["from 0 to 2147483647 ms", (value) => isCap(value) && Number(value) < 2 ** 31]),
  onEvent: optional(["a function", isFunction]),
  onError: optional(["a function", isFunction]),
};

export function checkServeOptions(where: string, options: object | undefined, own: Record<string, Rule>): void {
  const rules = { ...SHARED_RULES, ...own };
  checkOptions(where, options, Object.keys(rules));
  for (const [name, [wanted, test]] of Object.entries(rules)) {
    requireOption(test(Object(options)[name]), where, name, wanted);
  }
}

export const isAgent = (served: Served): served is Agent<unknown> => "session" in served;
export const workflowOf = (served: Served): Workflow => (isAgent(served) ? served.workflow : served);
export const isServed = (value: unknown) => isFields(value) && isFields(workflowOf(value as never)?.graph);
