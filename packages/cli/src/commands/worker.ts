import type { Command } from "commander";
import { cacheOption, FLOW_HELP, MODEL_HELP, wholeNumber } from "../flags.ts";
import { loadFlow } from "../flow/load.ts";
import { addClusterFlags } from "../run/cluster.ts";
import { runWorker, type WorkerFlags } from "../run/worker.ts";
import { storeOption } from "../store.ts";
import type { Terminal } from "../terminal.ts";

export function addWorkerCommand(program: Command, terminal: Terminal): void {
  const command = program
    .command("worker")
    .description("carry on this workflow's queued, due and signalled runs, and start its schedules")
    .argument("<flow>", FLOW_HELP)
    .option("-c, --concurrency <n>", "how many runs it holds at once (default: 50)", wholeNumber(1, 10_000))
    .option("-m, --model <name>", MODEL_HELP)
    .addOption(cacheOption())
    .option("-q, --quiet", "print no line for each run")
    .addOption(storeOption());

  addClusterFlags(command, "take runs from Temporal at this host:port, and not straight from the store").action(
    async (file: string, flags: WorkerFlags) => runWorker(terminal, await loadFlow(file), flags),
  );
}
