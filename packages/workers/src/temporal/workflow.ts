// The only code in Temporal's sandbox: one workflow for each run, and one for each schedule.
// Open executions replay against new releases. So a history that an earlier release could write must keep giving the
// same commands: add a command only behind a new field of a report or job, or behind `patched`.
import {
  ApplicationFailure,
  CancellationScope,
  condition,
  continueAsNew,
  defineSignal,
  isCancellation,
  proxyActivities,
  setHandler,
  workflowInfo,
} from "@temporalio/workflow";
import { type Activities, type RunJob, type RunReport, WAKE } from "./protocol.ts";

/** Only a lost worker or store uses an attempt: a run's own failure is a report. The cap ends a run that kills workers. */
const retry = { initialInterval: "100 ms", maximumInterval: "30 s", maximumAttempts: 20 } as const;

/** At least 100 ms, so that a worker whose clock is behind Temporal's does not cause a busy loop. */
const msUntil = (time: number) => Math.min(Math.max(time - Date.now(), 100), 3650 * 86_400_000);

/**
 * Lasts while its run has work to do or a time to wake at. A pause with no such time ends it, and the answer or signal
 * starts it again under the same id.
 */
export async function loopwrightRun({ wakeAt, ...job }: RunJob): Promise<RunReport> {
  const { drive } = proxyActivities<Activities>({
    startToCloseTimeout: "3650 days",
    heartbeatTimeout: job.heartbeatMs,
    retry,
  });
  const { cancel } = proxyActivities<Activities>({ startToCloseTimeout: "1 minute", retry });

  // A run can be answered between its pause in the store and the report of that pause.
  let woken = false;
  setHandler(defineSignal(WAKE), () => {
    woken = true;
  });

  let report: RunReport;
  try {
    if (wakeAt !== undefined) await condition(() => woken, msUntil(wakeAt));
    do {
      if (workflowInfo().continueAsNewSuggested) await continueAsNew<typeof loopwrightRun>(job);
      woken = false;
      report = await drive(job.id);
    } while (woken || report.status === "queued");
  } catch (error) {
    if (isCancellation(error)) await CancellationScope.nonCancellable(() => cancel(job.id));
    throw error;
  }

  // Closing this execution tells a waiting client of the pause, and keeps the history short.
  if (report.wakeAt !== undefined) await continueAsNew<typeof loopwrightRun>({ ...job, wakeAt: report.wakeAt });
  if (report.status === "done" || report.status === "paused") return report;
  const { code, message = `The run is ${report.status}.` } = report.error ?? {};
  throw ApplicationFailure.nonRetryable(message, code);
}

/** During a deployment only some workers have a new schedule, so one that no worker knows is tried for an hour. */
const UNKNOWN_SCHEDULE = { attempts: 360, waitMs: 10_000 };

/**
 * Lasts while workers have the schedule, and each worker that starts with it starts or wakes this workflow. Temporal's own
 * Schedule would start no run for the hour that is skipped in spring, and two for the hour that is repeated in autumn.
 */
export async function loopwrightSchedule(name: string): Promise<void> {
  const { tick } = proxyActivities<Activities>({
    startToCloseTimeout: "1 minute",
    retry: { initialInterval: "1 s", maximumInterval: "30 s" },
  });
  let woken = false;
  setHandler(defineSignal(WAKE), () => {
    woken = true;
  });

  for (let unknown = 0; unknown < UNKNOWN_SCHEDULE.attempts; ) {
    woken = false;
    const { isKnown, nextAt } = await tick(name);
    if (isKnown && nextAt === undefined) return;
    const wasWoken = await condition(() => woken, nextAt === undefined ? UNKNOWN_SCHEDULE.waitMs : msUntil(nextAt));
    if (isKnown) await continueAsNew<typeof loopwrightSchedule>(name);
    unknown = wasWoken ? 0 : unknown + 1;
  }
}
