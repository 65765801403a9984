// Schedules. A tick's run has an id made of the workflow's name, the schedule's name and the tick's time, so the store
// accepts it only once, however many workers try. The store also keeps each schedule's last tick, so a pruned run is not
// started again.

import { checkOptions, isLabel, requireOption } from "@loopwright/base";
import {
  type Awaitable,
  memoryStore,
  type Runnable,
  type RunQueue,
  runQueue,
  type Usage,
  type Workflow,
  workflowOf,
} from "@loopwright/engine";
import type { Cron } from "croner";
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
  maxSteps?: number | undefined;
  budget?: Usage | undefined;
  user?: string | undefined;
}

export interface CheckedSchedule {
  readonly name: string;
  readonly workflow: Workflow;
  readonly cron: Cron;
  /** The start of its runs' ids. Workflows that share a store may each have a schedule of one name. */
  readonly idPrefix: string;
  /** Names its last tick in the store. A new cron line starts afresh, and makes up no tick from before the change. */
  readonly key: string;
  readonly input: Schedule["input"];
  readonly runOptions: Pick<Schedule, "maxSteps" | "budget" | "user">;
}

const KEYS = ["name", "workflow", "cron", "timezone", "input", "maxSteps", "budget", "user"];
const MAX_LENGTH = 200;

export async function readSchedules(given: readonly Schedule[], workflows: ReadonlyMap<string, Workflow>) {
  const isList = Array.isArray(given) && given.every((schedule) => typeof schedule === "object" && schedule !== null);
  requireOption(isList, "startWorker()", "schedules", "a list such as [{ name, workflow, cron }]");
  const schedules = new Map<string, CheckedSchedule>();
  for (const schedule of given as readonly Schedule[]) {
    checkOptions("A schedule", schedule, KEYS);
    const { name, workflow: runnable, cron: line, timezone = "UTC", input, ...runOptions } = schedule;
    const isName = isLabel(name) && name.length <= MAX_LENGTH;
    requireOption(isName, "a schedule", "name", `1 to ${MAX_LENGTH} characters, such as "digest"`);
    const where = `schedule "${name}"`;
    const workflow = workflowOf(runnable);
    const isListed = workflow !== undefined && workflows.get(workflow.name) === workflow;
    requireOption(isListed, where, "workflow", `one of the worker's "workflows"`);
    const idPrefix = `${workflow.name.slice(0, MAX_LENGTH)}.${name}`;
    requireOption(!schedules.has(idPrefix), where, "name", "different from that of the workflow's other schedules");

    const cron = await readCron(where, line, timezone);
    schedules.set(idPrefix, {
      name,
      workflow,
      cron,
      idPrefix,
      key: `${idPrefix} ${line} ${timezone}`,
      input,
      runOptions,
    });
  }
  return schedules;
}

/** Queues a run in a store that is thrown away, so that a wrong input is an error now and not at the first tick. */
export async function checkInput({ name, workflow, input, runOptions }: CheckedSchedule, deps: object | undefined) {
  if (typeof input === "function") return;
  await runQueue(memoryStore())
    .add(workflow, input, { ...runOptions, deps })
    .catch((error: Error) => {
      throw Object.assign(error, { message: `Schedule "${name}" cannot start its run. ${error.message}` });
    });
}

async function readCron(where: string, line: string, timezone: string): Promise<Cron> {
  const zoneExample = `a time zone such as "Europe/Berlin" or "UTC", but it is ${JSON.stringify(timezone)}`;
  requireOption(isTimeZone(timezone), where, "timezone", zoneExample);
  const { Cron } = await import("croner");
  // Croner reads text with a colon as one date.
  let problem = "it is not one";
  if (typeof line === "string" && line.length <= MAX_LENGTH && !line.includes(":")) {
    try {
      const cron = new Cron(line, { timezone });
      if (cron.nextRun()) return cron;
      problem = "no date to come matches it";
    } catch (error) {
      problem = (error as Error).message.replace(/^CronPattern: |\.$/g, "");
    }
  }
  const shown = JSON.stringify(String(line).slice(0, MAX_LENGTH));
  requireOption(
    false,
    where,
    "cron",
    `a line such as "0 9 * * MON-FRI" (minute, hour, day, month, weekday). ${shown} cannot be used: ${problem}`,
  );
}

function isTimeZone(timeZone: string): boolean {
  try {
    return typeof timeZone === "string" && Boolean(new Intl.DateTimeFormat("en", { timeZone }));
  } catch {
    return false;
  }
}

/**
 * Queues the run of the schedule's last tick up to `now`, unless a worker has. A schedule that is new to the store starts
 * with its next tick. Gives the time of the next tick, if there is one. On a cluster, `wake` tells Temporal of the run.
 */
export async function startLastTick(
  { store, depsFor }: WorkerSettings,
  queue: RunQueue,
  { workflow, idPrefix, cron, key, input, runOptions }: CheckedSchedule,
  now: number,
  wake?: (id: string) => Promise<void>,
): Promise<number | undefined> {
  const startedUpTo = await store.backend.advance(key, 0);
  const tick = startedUpTo ? lastTickBetween(cron, startedUpTo, now) : undefined;
  if (tick) {
    const id = `${idPrefix}@${tick.toISOString().replace(".000", "")}`;
    const options = { ...runOptions, id, deps: await depsFor(runOptions.user), runner: wake && ("temporal" as const) };
    await queue.add(workflow, typeof input === "function" ? await input(tick) : input, options).catch((error) => {
      if (error?.code !== "run_exists") throw error;
    });
    // Also for a run that exists, since whoever stored it may have died before telling Temporal.
    await wake?.(id);
  }
  // After the run is stored, so that a crash in between loses no tick.
  await store.backend.advance(key, now);
  return cron.nextRun(new Date(now))?.getTime();
}

/** Looks back twice as far each time, so that a long downtime does not mean going through every missed tick. */
function lastTickBetween(cron: Cron, after: number, now: number): Date | undefined {
  for (let lookBackMs = 1000; ; lookBackMs *= 2) {
    const from = Math.max(after, now - lookBackMs);
    let last: Date | undefined;
    for (let tick = cron.nextRun(new Date(from)); tick && tick.getTime() <= now; tick = cron.nextRun(tick)) last = tick;
    if (last || from === after) return last;
  }
}
