// The options that this worker and Temporal's have in common.
import type { Awaitable, RunEvent, Store, Workflow } from "loopwright";
import { type Runnable, requireOption, workflowOf } from "./checks.ts";
import { checkInput, readSchedules, type Schedule } from "./schedules.ts";

export interface WorkerOptions {
  /** The workflows and agents whose runs it takes. */
  workflows: readonly Runnable[];
  /** It is not closed for you. */
  store: Store;
  /** Given to every run. A function is called with the run's user each time that a run is taken. */
  deps?: object | ((user: string | undefined) => Awaitable<object>) | undefined;
  schedules?: readonly Schedule[] | undefined;
  /** How many runs this worker holds at once. The default is 50. */
  concurrency?: number | undefined;
  /** How long `stop` lets a step go on before it aborts it. The default is 10 seconds. */
  graceMs?: number | undefined;
  /** Hears the events of every run on this worker. */
  onEvent?: ((event: RunEvent) => void) | undefined;
  /**
   * Hears, once each, of the problems that are in no run's events: a run that this code cannot resume, a schedule that
   * cannot start its run, a store that is down. The default is `console.warn`.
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
export const WORKER_OPTIONS = ["workflows", "deps", "schedules", "concurrency", "graceMs", "onEvent", "onError"];

export type WorkerSettings = Awaited<ReturnType<typeof readWorkerOptions>>;

export async function readWorkerOptions(options: WorkerOptions) {
  const { store, deps, concurrency = 50, graceMs = 10_000, onEvent, onError = warn } = options;
  requireOption(Number.isInteger(concurrency) && concurrency > 0, WHERE, "concurrency", "a whole number from 1");
  const fitsTimer = Number.isFinite(graceMs) && graceMs >= 0 && graceMs < 2 ** 31;
  requireOption(fitsTimer, WHERE, "graceMs", "from 0 to 2147483647 ms");
  const isDeps = ["undefined", "object", "function"].includes(typeof deps);
  requireOption(isDeps, WHERE, "deps", "an object, or a function that gives one");
  requireOption(onEvent === undefined || typeof onEvent === "function", WHERE, "onEvent", "a function");
  requireOption(typeof onError === "function", WHERE, "onError", "a function");
  const workflows = byName(options.workflows);
  const schedules = await readSchedules(options.schedules ?? [], workflows);

  async function depsFor(user: string | undefined): Promise<object | undefined> {
    if (typeof deps !== "function") return deps;
    const made = await deps(user);
    requireOption(typeof made === "object" && made !== null, WHERE, "deps", "a function that gives an object");
    return made;
  }
  for (const schedule of schedules.values()) await checkInput(schedule, await depsFor(schedule.runOptions.user));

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
      const error = new Error(`${problem} ${Object(cause).message ?? cause}`, { cause });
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
    const isUnique = (named.get(flow.name) ?? flow) === flow;
    requireOption(isUnique, WHERE, "workflows", `named differently, but two are called "${flow.name}"`);
    named.set(flow.name, flow);
  }
  return named;
}
