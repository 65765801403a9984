// Runs a worker for a file until the process is interrupted: alone for `worker`, and beside a server for `serve` and `mcp`.
import { once } from "node:events";
import { type RunEvent, requireStorable } from "@loopwright/engine";
import type { ServeOptions } from "@loopwright/serve";
import { type Schedule, startWorker } from "@loopwright/workers";
import type { Command } from "commander";
import { failureOf, printError } from "../errors.ts";
import { addRunFlags, collect, FLOW_HELP, type RunFlags, wholeNumber } from "../flags.ts";
import type { Flow } from "../flow/load.ts";
import { interruptible } from "../interrupt.ts";
import { showDownloads } from "../output/downloads.ts";
import { oneLine } from "../output/escape.ts";
import { formatUsage, joinFacts, plural } from "../output/format.ts";
import { describeRejectedSignal, summarizeWaits } from "../output/waits.ts";
import { withStore } from "../store.ts";
import type { Terminal } from "../terminal.ts";
import { usesCluster } from "./cluster.ts";

export interface WorkerFlags extends RunFlags {
  concurrency?: number;
  answers?: string[];
  signals?: string[];
  grace?: number;
}

interface RunningServer {
  /** For a server that can end by itself. */
  readonly closed?: Promise<void>;
  close(): Promise<void>;
}

export function addServingFlags(command: Command): Command {
  return addRunFlags(command.argument("<flow>", `${FLOW_HELP} or an agent`))
    .option("--answers <name>", 'a question that callers may answer, or "approve" for tool calls (repeatable)', collect)
    .option("--signals <name>", "a signal that callers may send (repeatable)", collect)
    .option("--grace <seconds>", "how long runs get to end when it is stopped (default: 10)", wholeNumber(0, 86_400));
}

export async function runWorker(
  terminal: Terminal,
  flow: Flow,
  flags: WorkerFlags,
  startServer?: (options: ServeOptions) => Promise<RunningServer>,
): Promise<void> {
  const { screen } = terminal;
  const { answers, signals, budget, maxSteps, concurrency, grace = 10, temporal, taskQueue, namespace } = flags;
  const cluster = usesCluster(flags) && (await import("@loopwright/workers/temporal"));
  const schedules = schedulesOf(flow, flags);
  const warn = (text: string) => screen.print(`${screen.colors.yellow("warning:")} ${oneLine(text, 2000)}`);
  const downloads = showDownloads(screen);

  function onEvent(event: RunEvent): void {
    downloads.onEvent(event);
    if (event.type === "signal.rejected") warn(`In run ${event.runId}, ${describeRejectedSignal(event)}`);
    if (event.type !== "run.end" || flags.quiet) return;
    const { runId, status, waits, usage, error } = event;
    const waiting = waits?.length ? summarizeWaits(waits) : "";
    screen.print(oneLine(`${runId}  ${joinFacts(status, waiting, formatUsage(usage), error?.message)}`, 600));
  }

  requireStorable(flow.workflow);
  await withStore(terminal, flags, "create", (store) =>
    // Listening first, so that a SIGTERM just after the start still hands the runs back.
    interruptible(terminal, async (signal) => {
      const interrupted = once(signal, "abort");
      const shared = { store, deps: await flow.depsFor(flags), onEvent, graceMs: grace * 1000 };
      const onError = (error: unknown) => printError(terminal, error);
      const server = await startServer?.({ ...shared, onError, answers, signals, budget, maxSteps });
      const stopDrawing = await screen.animate(downloads.lines);
      try {
        const onProblem = (error: Error) => warn(failureOf(error).message);
        const options = { ...shared, workflows: [flow.workflow], schedules, concurrency, onError: onProblem };
        const worker = await (cluster
          ? cluster.startWorker({ ...options, address: temporal, taskQueue, namespace })
          : startWorker(options));
        const work = `"${oneLine(flow.workflow.name)}"${schedules?.length ? ` and ${plural(schedules.length, "schedule")}` : ""}`;
        if (!server) screen.print(`The worker is ready for runs of ${work}. Ctrl-C stops it.`);
        await Promise.race([interrupted, worker.stopped, server?.closed ?? interrupted]);
        screen.print(`Stopping. Runs that have not ended in ${grace} s go back in the queue.`);
        await Promise.all([worker.stop(), server?.close()]);
      } finally {
        stopDrawing();
        await server?.close();
      }
    }),
  );
}

/** The file's `schedules`, which by default have the file's workflow and the flags' limits. `startWorker` checks them. */
function schedulesOf({ exports: { schedules }, workflow, isAgent }: Flow, flags: WorkerFlags): Schedule[] | undefined {
  if (!Array.isArray(schedules)) return schedules as undefined;
  const { budget, maxSteps } = flags;
  return schedules.map((own) => {
    if (!isAgent || maxSteps === undefined) return { workflow, budget, maxSteps, ...own };
    // For an agent the flag counts model calls, and that limit is a part of the run's input.
    const limited = (input: object | undefined) => ({ ...input, overrides: { maxSteps, ...Object(input).overrides } });
    const input =
      typeof own.input === "function" ? async (tick: Date) => limited(await own.input(tick)) : limited(own.input);
    return { workflow, budget, ...own, input };
  });
}
