// The `worker` command: starts the right kind of worker, prints a line for each run, and stops on Ctrl-C or SIGTERM.

import { once } from "node:events";
import { isUnnamedAgent, type RunEvent, type Store } from "@loopwright/engine";
import { type Schedule, startWorker, type WorkerOptions } from "@loopwright/workers";
import { failureOf } from "../errors.ts";
import type { ClusterFlags, RunFlags } from "../flags.ts";
import { type DepsFlags, type Flow, loadFlow } from "../flow/load.ts";
import { interruptible } from "../interrupt.ts";
import { oneLine } from "../output/escape.ts";
import { formatUsage, joinFacts, plural } from "../output/format.ts";
import { describeRejectedSignal, summarizeWaits } from "../output/waits.ts";
import { type StoreFlags, withStore } from "../store.ts";
import type { Terminal } from "../terminal.ts";
import { usesCluster } from "./cluster.ts";

export type WorkerFlags = StoreFlags &
  ClusterFlags &
  DepsFlags &
  Pick<RunFlags, "budget" | "maxSteps"> & { concurrency?: number; quiet?: true };

function warn({ screen }: Terminal, text: string): void {
  screen.print(`${screen.colors.yellow("warning:")} ${oneLine(text, 2000)}`);
}

/** The options of a worker for this file, with its schedules and its terminal output. `serve` uses them too. */
export async function workerOptions(
  terminal: Terminal,
  flow: Flow,
  flags: WorkerFlags,
  store: Store,
): Promise<WorkerOptions> {
  const { screen } = terminal;
  function onEvent(event: RunEvent): void {
    if (event.type === "signal.rejected") warn(terminal, `In run ${event.runId}, ${describeRejectedSignal(event)}`);
    if (event.type !== "run.end" || flags.quiet) return;
    const { runId, status, waits, usage, error } = event;
    const waiting = waits?.length ? summarizeWaits(waits) : "";
    screen.print(oneLine(`${runId}  ${joinFacts(status, waiting, formatUsage(usage), error?.message)}`, 600));
  }

  if (isUnnamedAgent(flow.exported)) {
    const problem = "The agent has no name, so it also carries on the runs of any other such agent in this store.";
    warn(terminal, `${problem} Give it one, as in agent({ name: "support" }).`);
  }

  return {
    workflows: [flow.workflow],
    store,
    deps: await flow.depsFor(flags),
    schedules: schedulesOf(flow, flags),
    concurrency: flags.concurrency,
    onEvent,
    onError: (error) => warn(terminal, failureOf(error).message),
  };
}

export async function runWorker(terminal: Terminal, file: string, flags: WorkerFlags): Promise<void> {
  const { screen } = terminal;
  const { temporal: address, taskQueue, namespace } = flags;
  const temporal = usesCluster(flags) && (await import("@loopwright/workers/temporal"));
  const flow = await loadFlow(file);
  await withStore(terminal, flags, "create", async (store) => {
    const options = await workerOptions(terminal, flow, flags, store);
    // Listening first, so that a SIGTERM just after the start still hands the runs back.
    await interruptible(terminal, async (signal) => {
      const interrupted = once(signal, "abort");
      const worker = await (temporal
        ? temporal.startWorker({ ...options, address, taskQueue, namespace })
        : startWorker(options));
      const schedules = options.schedules?.length ? ` and ${plural(options.schedules.length, "schedule")}` : "";
      screen.print(`The worker is ready for runs of "${oneLine(flow.workflow.name)}"${schedules}. Ctrl-C stops it.`);
      await Promise.race([worker.stopped, interrupted]);
      screen.print("Stopping. Each run is handed back at the end of its step.");
      await worker.stop();
    });
  });
}

/** The file's `schedules`, which by default have the file's workflow and the flags' limits. `startWorker` checks them. */
function schedulesOf({ exports: { schedules }, workflow, isAgent }: Flow, flags: WorkerFlags): Schedule[] | undefined {
  // For an agent the flag counts model calls, where a schedule's `maxSteps` counts the workflow's steps.
  const defaults = { workflow, budget: flags.budget, maxSteps: isAgent ? undefined : flags.maxSteps };
  return Array.isArray(schedules) ? schedules.map((own) => ({ ...defaults, ...own })) : (schedules as undefined);
}
