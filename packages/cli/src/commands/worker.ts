import { once } from "node:events";
import type { Command } from "commander";
import type { RunEvent } from "loopwright";
import { type ClusterFlags, FLOW_HELP, MODEL_HELP, wholeNumber } from "../flags.ts";
import { loadFlow } from "../flow/load.ts";
import { interruptible } from "../interrupt.ts";
import { oneLine } from "../output/escape.ts";
import { formatUsage, joinFacts } from "../output/format.ts";
import { addClusterFlags } from "../run/runner.ts";
import { type StoreFlags, storeOption, withStore } from "../store.ts";
import type { Terminal } from "../terminal.ts";

export function addWorkerCommand(program: Command, terminal: Terminal): void {
  const command = program
    .command("worker")
    .description("take this workflow's runs from a Temporal cluster")
    .argument("<flow>", FLOW_HELP)
    .option("-c, --concurrency <n>", "how many runs it holds at once (default: 50)", wholeNumber(1, 10_000))
    .option("-m, --model <name>", MODEL_HELP)
    .option("-q, --quiet", "print no line for each run")
    .addOption(storeOption());

  type Flags = StoreFlags & ClusterFlags & { concurrency?: number; model?: string; quiet?: true };
  addClusterFlags(command, "Temporal's host:port (default: localhost:7233)").action(
    async (file: string, flags: Flags) => {
      const { screen } = terminal;
      const [flow, { startWorker }] = await Promise.all([loadFlow(file), import("loopwright/temporal")]);
      const { temporal: address, taskQueue, namespace, concurrency } = flags;
      const onEvent = (event: RunEvent) => {
        if (event.type !== "run.end" || flags.quiet) return;
        screen.print(
          oneLine(`${event.runId}  ${joinFacts(event.status, formatUsage(event.usage), event.error?.message)}`, 600),
        );
      };

      await withStore(terminal, flags, "create", async (store) => {
        const deps = await flow.deps(flags);
        const workflows = [flow.workflow];
        const worker = await startWorker({
          workflows,
          store,
          deps,
          address,
          taskQueue,
          namespace,
          concurrency,
          onEvent,
        });
        await interruptible(terminal, async (signal) => {
          screen.print(`The worker is ready for runs of "${oneLine(flow.workflow.name)}". Ctrl-C stops it.`);
          await Promise.race([worker.stopped, once(signal, "abort")]);
          screen.print("Stopping. Each run is handed back at the end of its step.");
          await worker.stop();
        });
      });
    },
  );
}
