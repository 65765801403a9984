// Schedules. A tick's run has an id made of the workflow's name, the schedule's name and the tick's time, so the store
// accepts it only once, however many workers try. The store also keeps the time up to which each schedule's ticks have
// been dealt with, so a pruned run is not started again.

import { checkRules, is, isLabel, required, requireOption, rule } from "@loopwright/base";
import {
  type Awaitable,
  isActive,
  memoryStore,
  type Runnable,
  type RunQueue,
  runQueue,
  type Store,
  type Usage,
  type Workflow,
  workflowOf,
} from "@loopwright/engine";
import type { Cron } from "croner";
import { lastTicks, readCron, TIME_ZONE } from "./cron.ts";
import type { WorkerSettings } from "./options.ts";

export interface Schedule {
  /** Its runs have ids such as "digest.morning@2027-03-28T07:00:00Z", where "digest" is the workflow. */
  name: string;
  /** One of the worker's `workflows`. */
  workflow: Runnable;
  /** Minute, hour, day, month and weekday, such as "0 9 * * MON-FRI". A sixth field in front is the second. */
  cron: string;
  /** Such as "Europe/Berlin". The default is "UTC". */
  timezone?: string | undefined;
  /** The run's input, or a function that makes it from the tick's time. */
  input?: object | ((tick: Date) => Awaitable<object>) | undefined;
  /** After downtime, how many of the latest ticks get a run. The default is 1. `onError` hears of the others. */
  catchUp?: number | undefined;
  /** Start no run while the schedule's last one is queued, running or paused. `onError` hears of each such tick. */
  skipIfRunning?: boolean | undefined;
  maxSteps?: number | undefined;
  budget?: Usage | undefined;
  user?: string | undefined;
}

export interface CheckedSchedule extends Omit<Schedule, "workflow" | "cron"> {
  readonly workflow: Workflow;
  readonly cron: Cron;
  /** The start of its runs' ids. Workflows that share a store may each have a schedule of one name. */
  readonly idPrefix: string;
  /** Names its time in the store. A new cron line starts afresh, and makes up no tick from before the change. */
  readonly key: string;
}

const MAX_LENGTH = 200;
const SHORT_TEXT = rule(`1 to ${MAX_LENGTH} characters`, (text) => isLabel(text) && text.length <= MAX_LENGTH);
const RULES = {
  name: required(SHORT_TEXT),
  workflow: is.anything,
  cron: required(is.text),
  timezone: TIME_ZONE,
  input: is.anything,
  catchUp: is.limit,
  skipIfRunning: is.flag,
  maxSteps: is.limit,
  budget: is.counters,
  user: is.label,
};

export async function readSchedules(given: readonly Schedule[], workflows: ReadonlyMap<string, Workflow>) {
  const isList = Array.isArray(given) && given.every(is.object.test);
  requireOption(isList, "startWorker()", "schedules", "a list such as [{ name, workflow, cron }]");
  const schedules = new Map<string, CheckedSchedule>();
  for (const schedule of given as readonly Schedule[]) {
    const { name, cron: line, timezone = "UTC", catchUp = 1, skipIfRunning } = schedule;
    const where = `schedule "${name}"`;
    checkRules(where, schedule, RULES);
    requireOption(
      catchUp === 1 || !skipIfRunning,
      where,
      "catchUp",
      '1, since "skipIfRunning" allows one run at a time',
    );
    const workflow = workflowOf(schedule.workflow);
    const isListed = workflow !== undefined && workflows.get(workflow.name) === workflow;
    requireOption(isListed, where, "workflow", `one of the worker's "workflows"`);
    const idPrefix = `${workflow.name.slice(0, MAX_LENGTH)}.${name}`;
    requireOption(!schedules.has(idPrefix), where, "name", "different from that of the workflow's other schedules");

    const cron = await readCron(where, line, timezone);
    schedules.set(idPrefix, { ...schedule, workflow, cron, idPrefix, key: `${idPrefix} ${line} ${timezone}` });
  }
  return schedules;
}

/** Queues a run in a store that is thrown away, so that a wrong input is an error now and not at the first tick. */
export async function checkInput({ name, workflow, input, user, budget }: CheckedSchedule, deps: object | undefined) {
  if (typeof input === "function") return;
  await runQueue(memoryStore())
    .add(workflow, input, { user, budget, deps })
    .catch((error: Error) => {
      throw Object.assign(error, { message: `Schedule "${name}" cannot start its run. ${error.message}` });
    });
}

const timeOf = (tick: Date) => tick.toISOString().replace(".000", "");

/**
 * Queues the runs of the ticks that are due at `now`, unless a worker has, and reports those that get none. A schedule
 * that is new to the store starts with its next tick. Gives the time of the next tick, if there is one. On a cluster,
 * `wake` tells Temporal of a run.
 */
export async function startTicks(
  { store, depsFor, report }: WorkerSettings,
  queue: RunQueue,
  schedule: CheckedSchedule,
  now: number,
  wake?: (id: string) => Promise<void>,
): Promise<number | undefined> {
  const { name, workflow, idPrefix, cron, key, input, catchUp = 1, maxSteps, budget, user } = schedule;
  const doneUpTo = (await store.backend.advance(key, 0)) || now;
  const ticks = lastTicks(cron, doneUpTo, now, catchUp + 1);
  const lastMissed = ticks.length > catchUp ? ticks.shift() : undefined;

  /** Of the workers that deal with the same ticks, only the first to store the new time reports on them. */
  async function leaveOut(from: Date, to: Date, reason: string): Promise<void> {
    if (((await store.backend.advance(key, to.getTime())) ?? 0) >= to.getTime()) return;
    const which = from < to ? `ticks from ${timeOf(from)} to ${timeOf(to)}` : `tick at ${timeOf(to)}`;
    report(`Schedule "${name}" started no run for its ${which}.`, reason);
  }

  if (lastMissed) {
    const reason = 'No worker could start one in time. Raise "catchUp" to make up more ticks.';
    await leaveOut(cron.nextRun(new Date(doneUpTo)) as Date, lastMissed, reason);
  }
  for (const tick of ticks) {
    const id = `${idPrefix}@${timeOf(tick)}`;
    const going = schedule.skipIfRunning ? await unfinishedRunOf(store, schedule) : undefined;
    if (going !== undefined && going !== id) {
      await leaveOut(tick, tick, `Run "${going}" has not ended.`);
      continue;
    }
    const options = { id, maxSteps, budget, user, deps: await depsFor(user), runner: wake && ("temporal" as const) };
    await queue.add(workflow, typeof input === "function" ? await input(tick) : input, options).catch((error) => {
      if (error?.code !== "run_exists") throw error;
    });
    // Also for a run that exists, since whoever stored it may have died before telling Temporal.
    await wake?.(id);
    // After the run is stored, so that a crash in between loses no tick.
    await store.backend.advance(key, tick.getTime());
  }
  await store.backend.advance(key, now);
  return cron.nextRun(new Date(now))?.getTime();
}

/** The id of the schedule's latest run, unless that has ended. */
async function unfinishedRunOf(store: Store, { workflow, idPrefix }: CheckedSchedule): Promise<string | undefined> {
  const [last] = await store.list({ prefix: `${idPrefix}@`, workflow: workflow.name, limit: 1 });
  return last && (isActive(last.status) || last.status === "paused") ? last.id : undefined;
}
