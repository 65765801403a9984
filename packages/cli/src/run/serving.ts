// What the `serve` and `mcp` commands share: their flags, and a worker beside the server.
import { once } from "node:events";
import type { ServeOptions } from "@loopwright/serve";
import { startWorker } from "@loopwright/workers";
import type { Command } from "commander";
import { printError } from "../errors.ts";
import { addRunFlags, collect, FLOW_HELP, type RunFlags, wholeNumber } from "../flags.ts";
import type { Flow } from "../flow/load.ts";
import { interruptible } from "../interrupt.ts";
import { withStore } from "../store.ts";
import type { Terminal } from "../terminal.ts";
import { workerOptions } from "./worker.ts";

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
  const { answers, signals, budget, maxSteps, grace = 10 } = flags;
  const graceMs = grace * 1000;
  const onError = (error: unknown) => printError(terminal, error);

  await withStore(terminal, flags, "create", (store) =>
    interruptible(terminal, async (signal) => {
      const interrupted = once(signal, "abort");
      const options = await workerOptions(terminal, flow, flags, store);
      const { deps, onEvent } = options;
      const server = await start({ store, deps, onEvent, onError, graceMs, answers, signals, budget, maxSteps });
      try {
        const worker = await startWorker({ ...options, graceMs });
        await Promise.race([interrupted, worker.stopped, ...(server.closed ? [server.closed] : [])]);
        terminal.screen.print(`Stopping. Runs that have not ended in ${grace} s go back in the queue.`);
        await Promise.all([worker.stop(), server.close()]);
      } finally {
        await server.close();
      }
    }),
  );
}
