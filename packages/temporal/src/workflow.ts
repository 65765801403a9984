// The only code in Temporal's sandbox. It lasts while its run has work to do: a pause ends it, and the answer starts it
// again under the same id. Open executions replay against new releases, so change its commands only with `patched`.
import {
  ApplicationFailure,
  CancellationScope,
  continueAsNew,
  defineSignal,
  isCancellation,
  proxyActivities,
  setHandler,
  workflowInfo,
} from "@temporalio/workflow";
import { type Activities, type Job, type Report, WAKE } from "./protocol.ts";

/** A run's own failure is a report, so only a lost worker or store counts. The cap ends a run that kills its workers. */
const retry = { initialInterval: "100 ms", maximumInterval: "30 s", maximumAttempts: 20 } as const;

export async function loopwrightRun(job: Job): Promise<Report> {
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

  let report: Report;
  try {
    do {
      if (workflowInfo().continueAsNewSuggested) await continueAsNew<typeof loopwrightRun>(job);
      woken = false;
      report = await drive(job.id);
    } while (woken || report.status === "queued");
  } catch (error) {
    if (isCancellation(error)) await CancellationScope.nonCancellable(() => cancel(job.id));
    throw error;
  }

  if (report.status === "done" || report.status === "paused") return report;
  const { code, message = `The run is ${report.status}.` } = report.error ?? {};
  throw ApplicationFailure.nonRetryable(message, code);
}
