// The data of a run that is under way, and how one is set up. A nested run is a `Run` too; all that it shares with the
// runs around it is in `Root`.

import { type ErrorCode, failureOf, type JsonObject, quote, WorkflowError } from "@loopwright/base";
import type { Turn } from "../context/chains.ts";
import { type Current, currentRecord } from "../context/current.ts";
import type { OutcomeQueue } from "../context/order.ts";
import { type PauseReason, Scope } from "../context/scope.ts";
import type { Question } from "../context/types.ts";
import type { EngineError } from "../errors/errors.ts";
import type { Definition } from "../graph/definition.ts";
import type { Deps } from "../graph/types.ts";
import { BadValue, MAX_SIZE } from "../state/json.ts";
import { parse, parseState } from "../state/validate.ts";
import type { KeptWork, Position } from "../store/kept.ts";
import type { Store, StoredRun } from "../store/types.ts";
import type { LogWriter } from "../store/writer.ts";
import type { PendingEvent } from "./emit.ts";
import type { EngineEvents, Listener, Outcome } from "./events.ts";
import type { Inbox } from "./inbox.ts";
import type { Playback, SharedBudget } from "./internals.ts";
import type { ActorLink, Compiled } from "./machine.ts";
import type { Clock, RunOptions, RunProgress, StepOptions, Usage } from "./types.ts";

/** What a run shares with all the runs that are nested in it. */
export interface Root {
  readonly id: string;
  readonly clock: Clock;
  readonly playback: Playback | undefined;
  readonly user: string | undefined;
  readonly labels: RunOptions["labels"];
  readonly sharedBudget: SharedBudget | undefined;
  /** The scope of the node whose code started this run without nesting it. */
  readonly startedIn: Scope | undefined;
  /** The earlier runs whose results it may take, and the ids of the results that it has taken. */
  readonly reuse: { ids: readonly string[]; taken: Set<string>; runs?: Promise<(StoredRun | undefined)[]> } | undefined;
  /** These three are present when the run has a store. */
  readonly store: Store | undefined;
  writer?: LogWriter;
  inbox?: Inbox;
  /** The number of the next event. */
  seq: number;
  readonly pendingEvents: PendingEvent[];
  delivering?: boolean;
  /** The number of the next note. Those below `storedOrders` were read from the store. */
  nextOrder: number;
  readonly storedOrders: number;
  outcomes?: OutcomeQueue;
  turn?: Turn | undefined;
  /** How many of the first steps began under store format 1, and under format 1 or 2. */
  readonly format1Steps: number;
  readonly format2Steps: number;
  /** The answers that came with `resume`, by question id, until they are used. */
  readonly answers: Map<string, { key: string; question: Question; answer: unknown }> | undefined;
  /** The path and name of each question that has come up. */
  asked?: Set<string>;
  /** Why one of those answers was not accepted. */
  refusal?: EngineError;
  /** When the run last yielded to the event loop. */
  yieldedAt: number;
  /** While it is yielding. */
  nextTurn?: Promise<void> | undefined;
}

export interface Run {
  readonly root: Root;
  readonly parent: Run | undefined;
  readonly compiled: Compiled;
  readonly definition: Definition;
  readonly position: Position;
  readonly deps: Deps;
  readonly maxSteps: number;
  readonly budget: Usage | undefined;
  readonly listeners: readonly Listener[];
  readonly onQuestion: StepOptions["onQuestion"];
  /** Set once, as the run is made. */
  scope: Scope;
  /** What the code outside its nodes runs as. A step puts its edge's scope here. */
  readonly betweenNodes: Current;
  /** Present when a user's actor started the run. */
  actorLink: ActorLink | undefined;
  /** `position.error`, with its cause if that happened in this process. */
  error: WorkflowError | undefined;
  /** At least the state's size: what it was when last measured, plus all that has been added since. */
  stateSize: number;
}

/** How a run ended. */
export interface Ending {
  readonly status: Outcome;
  readonly error?: WorkflowError;
  readonly pausedFor?: readonly PauseReason[];
}

function readInput<T>({ name }: Definition, what: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof BadValue)) throw error;
    throw new WorkflowError("invalid_input", `Workflow ${quote(name)} was given bad ${what}: ${error.message}`, {
      issues: what === "input" ? error.issues : undefined,
    });
  }
}

/** The input as the workflow's `admit` leaves it. */
export async function admit(definition: Definition, input: unknown, options: RunOptions): Promise<unknown> {
  const { signal, user, ctx } = options;
  const deps = { ...(ctx?.deps as Deps | undefined), ...options.deps };
  return definition.admit ? definition.admit(input, { deps, signal, user, ctx }) : input;
}

export function firstState(definition: Definition, input: unknown): JsonObject {
  return readInput(definition, "input", () => parseState(definition.state, input === undefined ? {} : input));
}

export function firstPosition({ name, version, start }: Definition, state: JsonObject, next = start): Position {
  return { workflow: name, version, state, next, error: undefined, trace: [], usage: {}, order: 0 };
}

/** Keys that the schema does not know stay, such as the `model` that a node looks for. */
export function checkDeps(definition: Definition, given: object = {}): Deps {
  const { deps } = definition;
  return (deps ? { ...given, ...readInput(definition, "deps", () => parse(deps, given) as object) } : given) as Deps;
}

const EMPTY = Object.freeze([]);

/** `within` gives the run's kept work and, for a nested run, the scope that it runs in and its segment of the key. */
export function openRun(
  root: Root,
  compiled: Compiled,
  position: Position,
  deps: Deps,
  options: RunOptions,
  within: { kept: KeptWork | undefined; outer?: Scope; segment?: string },
): Run {
  const { kept, outer, segment = "" } = within;
  const parent = outer?.run;
  const inherited = parent?.listeners ?? EMPTY;
  const failure = position.error;
  const run: Run = {
    root,
    parent,
    compiled,
    definition: compiled.definition,
    position,
    deps,
    maxSteps: options.maxSteps ?? compiled.definition.maxSteps,
    budget: options.budget,
    listeners: options.onEvent ? [...inherited, options.onEvent] : inherited,
    onQuestion: options.onQuestion ?? parent?.onQuestion,
    scope: undefined as never,
    betweenNodes: { record: parent && currentRecord() },
    actorLink: undefined,
    error: failure && new WorkflowError(failure.code as ErrorCode, failure.message, { node: failure.node }),
    // The first state's size is not known, so it is measured once a hundredth of the limit has been added.
    stateSize: MAX_SIZE * 0.99,
  };
  run.scope = new Scope(run, outer, segment, outer?.path ?? EMPTY, outer?.repeatable ?? Boolean(options.store), kept);
  return run;
}

/** The fields of `run.start` and `nested.start`. */
export function startFields({ position }: Run, resumed: boolean): EngineEvents["nested.start"] {
  const { workflow, version, state, next: node, error } = position;
  return { workflow, version, state, node, ...(resumed ? { resumed } : error && { error }) };
}

/** The fields of `run.end` and `nested.end`. */
export function endFields({ position }: Run, { status, error }: Ending) {
  return { status, usage: Object.freeze({ ...position.usage }), ...(error && { error: failureOf(error) }) };
}

export function progressOf({ root, position: { state, trace, usage } }: Run): RunProgress<JsonObject> {
  return { id: root.id, state, trace: trace.slice(), usage: { ...usage } };
}
