// The options that this worker and Temporal's have in common.

import { failureOf, is, redactError, requireOption } from "@loopwright/base";
import {
  type DepsOption,
  depsOfUser,
  type RunEvent,
  type Runnable,
  requireStorable,
  type Store,
  type Workflow,
  workflowOf,
} from "@loopwright/engine";
import { checkInput, readSchedules, type Schedule } from "./schedules.ts";

export interface WorkerOptions {
  /** The workflows and agents whose runs it takes. */
  workflows: readonly Runnable[];
  /** It is not closed for you. */
  store: Store;
  /** Given to every run. A function is called with the run's user each time that a run is taken. */
  deps?: DepsOption;
  schedules?: readonly Schedule[] | undefined;
  /** How many runs this worker holds at once. The default is 50. */
  concurrency?: number | undefined;
  /** How long `stop` lets a step go on before it aborts it. The default is 10 seconds. */
  graceMs?: number | undefined;
  /** Hears the events of every run on this worker. */
  onEvent?: ((event: RunEvent) => void) | undefined;
  /**
   * Hears, once each, of the problems that are in no run's events: a run that this code cannot resume, a tick that
   * got no run, a store that is down. The default is `console.warn`.
   */
  onError?: ((error: Error) => void) | undefined;
}

export interface Worker {
  /** Takes no more runs, and hands back each one that it has at the end of its step. */
  stop(): Promise<void>;
  /** Resolves once the worker has stopped, and rejects if it broke down. */
  readonly stopped: Promise<void>;
}

export const WHERE = "startWorker()";
export const WORKER_RULES = {
  workflows: is.anything,
  schedules: is.anything,
  deps: is.deps,
  concurrency: is.positiveInteger,
  graceMs: is.delay,
  onEvent: is.function,
  onError: is.function,
};

export type WorkerSettings = Awaited<ReturnType<typeof readWorkerOptions>>;

/** Takes options that have passed `WORKER_RULES`, and checks the workflows and schedules in them. */
export async function readWorkerOptions(options: WorkerOptions) {
  const { store, deps, concurrency = 50, graceMs = 10_000, onEvent, onError = warn } = options;
  const workflows = byName(options.workflows);
  const schedules = await readSchedules(options.schedules ?? [], workflows);

  const depsFor = (user: string | undefined) => depsOfUser(WHERE, deps, user);
  for (const schedule of schedules.values()) await checkInput(schedule, await depsFor(schedule.user));

  return {
    store,
    workflows,
    schedules,
    concurrency,
    graceMs,
    onEvent,
    depsFor,
    /** `problem` is a sentence on what the worker could not do. */
    report(problem: string, cause: unknown): void {
      const error = new Error(`${problem} ${failureOf(cause).message}`, { cause: redactError(cause) });
      // A listener that throws or rejects must not end the worker.
      (async () => onError(error))().catch(() => warn(error));
    },
  };
}

const warn = (error: Error) => console.warn(error.message);

function byName(given: readonly Runnable[]): ReadonlyMap<string, Workflow> {
  const wanted = "a list of one or more workflows or agents";
  requireOption(Array.isArray(given) && given.length > 0, WHERE, "workflows", wanted);
  const named = new Map<string, Workflow>();
  for (const flow of given.map(workflowOf)) {
    requireOption(flow !== undefined, WHERE, "workflows", wanted);
    requireStorable(flow);
    const isUnique = (named.get(flow.name) ?? flow) === flow;
    requireOption(isUnique, WHERE, "workflows", `named differently, but two are called "${flow.name}"`);
    named.set(flow.name, flow);
  }
  return named;
}
