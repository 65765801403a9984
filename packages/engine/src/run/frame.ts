// What a run and a nested run have in common: their start, their way to the end, and their result.
import type { AnyActorRef } from "xstate";
import { type Definition, END } from "../definition.ts";
import { type ErrorCode, Fault, messageOf, toFailure, WorkflowError } from "../errors.ts";
import type { EngineEvents, Outcome } from "../events.ts";
import { is } from "../options.ts";
import { BadValue, type JsonObject, MAX_SIZE } from "../state/json.ts";
import { parse, parseState } from "../state/validate.ts";
import type { Memo, Position } from "../store/memo.ts";
import type { Deps, Question, RunOptions, RunProgress } from "../types.ts";
import { quote } from "../wording.ts";
import { enforceBudgets } from "./budget.ts";
import type { Compiled } from "./machine.ts";
import { type Frame, Pause, type Run, Scope, within } from "./scope.ts";

export interface Program extends Compiled {
  readonly definition: Definition;
}

export const STEP_RULES = {
  deps: is.object,
  signal: is.signal,
  budget: is.counters,
  onEvent: is.function,
  onQuestion: is.function,
};
export const STORED_RULES = { ...STEP_RULES, store: is.store, maxSteps: is.limit };

/** The program behind each workflow. */
export const programs = new WeakMap<object, Program>();

/** How a frame's work ended. */
export interface Ending {
  readonly status: Outcome;
  readonly error?: WorkflowError;
  readonly questions?: readonly Question[];
}

function readInput<T>({ name }: Definition, what: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof BadValue)) throw error;
    throw new WorkflowError("invalid_input", `Workflow ${quote(name)} was given bad ${what}: ${error.message}`);
  }
}

export function firstState(definition: Definition, input: unknown): JsonObject {
  return readInput(definition, "input", () => parseState(definition.state, input === undefined ? {} : input));
}

export function firstPosition(definition: Definition, state: JsonObject, next = definition.start): Position {
  return {
    workflow: definition.name,
    version: definition.version,
    state,
    next,
    error: undefined,
    trace: [],
    usage: {},
  };
}

/** Keys that the schema does not know stay, such as the `model` that a node looks for. */
export function checkDeps(definition: Definition, given: object = {}): Deps {
  const { deps } = definition;
  return (deps ? { ...given, ...readInput(definition, "deps", () => parse(deps, given) as object) } : given) as Deps;
}

/** Where a frame goes: at the root with the run's memo, or under the scope of a node. */
export type Place = { memo: Memo } & ({ repeatable: boolean } | { outer: Scope; segment: string });

export function openFrame(
  run: Run,
  definition: Definition,
  position: Position,
  deps: Deps,
  options: RunOptions,
  place: Place,
): Frame {
  const parent = "outer" in place ? place.outer.frame : undefined;
  const inherited = parent?.listeners ?? [];
  const failure = position.error;
  const frame: Frame = {
    run,
    definition,
    parent,
    position,
    deps,
    maxSteps: options.maxSteps ?? definition.maxSteps,
    budget: options.budget,
    listeners: options.onEvent ? [...inherited, options.onEvent] : inherited,
    onQuestion: options.onQuestion ?? parent?.onQuestion,
    scope: undefined as never,
    single: false,
    error: failure && new WorkflowError(failure.code as ErrorCode, failure.message, { node: failure.node }),
    // The first state's size is not known, so it is measured once a hundredth of the limit has been added.
    growth: MAX_SIZE * 0.99,
    breathedAt: parent?.breathedAt ?? performance.now(),
  };
  frame.scope =
    "outer" in place
      ? new Scope(frame, place.outer, place.segment, place.outer.path, place.outer.repeatable, place.memo)
      : new Scope(frame, undefined, "", NOWHERE, place.repeatable, place.memo);
  return frame;
}

const NOWHERE = Object.freeze([]);

export function opening({ position }: Frame, resumed: boolean): EngineEvents["nested.start"] {
  const { workflow, version, state, next: node, error } = position;
  return { workflow, version, state, node, ...(resumed ? { resumed } : error && { error }) };
}

export function closing({ position }: Frame, { status, error }: Ending) {
  return { status, usage: Object.freeze({ ...position.usage }), ...(error && { error: toFailure(error) }) };
}

export function progressOf({ run, position: { state, trace, usage } }: Frame): RunProgress<JsonObject> {
  return { id: run.id, state, trace: trace.slice(), usage: { ...usage } };
}

// One listener for each signal, however many runs share it: Node warns at the eleventh.
const watchers = new WeakMap<AbortSignal, Set<Scope>>();

function abortAll(this: AbortSignal): void {
  for (const scope of watchers.get(this) ?? []) scope.stop(aborted(this));
}

export function aborted({ reason }: AbortSignal): Fault {
  return new Fault("aborted", `The run was aborted: ${messageOf(reason)}`, { cause: reason });
}

function watch(signal: AbortSignal, scope: Scope): () => void {
  if (signal.aborted) scope.stop(aborted(signal));
  const scopes = watchers.get(signal) ?? new Set();
  watchers.set(signal, scopes.add(scope));
  signal.addEventListener("abort", abortAll);
  return () => {
    scopes.delete(scope);
    if (scopes.size === 0) signal.removeEventListener("abort", abortAll);
  };
}

/** Takes a frame as far as it will go. It never rejects. */
export async function proceed(
  program: Program,
  frame: Frame,
  signal?: AbortSignal,
  actor?: AnyActorRef,
): Promise<Ending> {
  const unwatch = signal && watch(signal, frame.scope);
  try {
    await within(frame.scope, () => program.drive(frame, actor));
    enforceBudgets(frame);
    return { status: "done" };
  } catch (thrown) {
    if (thrown instanceof Pause) return { status: "paused", questions: [...new Set(thrown.questions)] };
    return failed(frame, thrown);
  } finally {
    unwatch?.();
  }
}

export function failed(frame: Frame, thrown: unknown): Ending & { error: WorkflowError } {
  const { next, trace } = frame.position;
  const here = next === END ? trace.at(-1)?.node : next;
  // Anything else is the reason that the work around a nested run was given up.
  const known = thrown instanceof WorkflowError ? thrown : new Fault("aborted", messageOf(thrown), { cause: thrown });
  const error = new WorkflowError(known.code, known.message, {
    node: known.node ?? here,
    cause: known.cause,
    run: progressOf(frame),
  });
  return { status: error.code === "aborted" ? "aborted" : "failed", error };
}
