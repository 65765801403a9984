// What the `serve` and `mcp` commands share: their flags, and a worker beside the server.
import { once } from "node:events";
import type { Command } from "commander";
import type { RunEvent } from "loopwright";
import type { ServeOptions } from "../../../serve/src/options.ts";
import { printError } from "../errors.ts";
import { addRunFlags, collect, FLOW_HELP, type RunFlags, wholeNumber } from "../flags.ts";
import type { Flow } from "../flow/load.ts";
import { interruptible } from "../interrupt.ts";
import { oneLine } from "../output/escape.ts";
import { formatUsage, joinFacts } from "../output/format.ts";
import { withStore } from "../store.ts";
import type { Terminal } from "../terminal.ts";

export interface ServingFlags extends RunFlags {
  answers?: string[];
  signals?: string[];
  grace?: number;
}

export interface Server {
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

/** Runs a server and a worker until one of them ends or the process is interrupted, then drains both. */
export async function serveWithWorker(
  terminal: Terminal,
  flow: Flow,
  flags: ServingFlags,
  start: (options: ServeOptions) => Promise<Server>,
): Promise<void> {
  const { screen } = terminal;
  const { answers, signals, budget, maxSteps, grace = 10 } = flags;
  const { startWorker } = await import("loopwright/worker");
  const deps = await flow.depsFor(flags);
  const onError = (error: unknown) => printError(terminal, error);
  function onEvent(event: RunEvent): void {
    if (event.type !== "run.end" || flags.quiet) return;
    screen.print(oneLine(`${event.runId}  ${joinFacts(event.status, formatUsage(event.usage), event.error?.code)}`));
  }

  await withStore(terminal, flags, "create", (store) =>
    interruptible(terminal, async (signal) => {
      const interrupted = once(signal, "abort");
      const shared = { store, deps, graceMs: grace * 1000, onEvent, onError };
      const server = await start({ ...shared, answers, signals, budget, maxSteps });
      try {
        const worker = await startWorker({ ...shared, workflows: [flow.workflow] });
        await Promise.race([interrupted, worker.stopped, ...(server.closed ? [server.closed] : [])]);
        screen.print(`Stopping. Runs that take over ${grace} s more go back in the queue.`);
        await Promise.all([worker.stop(), server.close()]);
      } finally {
        await server.close();
      }
    }),
  );
}
