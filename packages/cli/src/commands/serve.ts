// The commands that keep going until they are stopped: inspect and worker.
import { once } from "node:events";
import type { Command } from "commander";
import type { RunEvent } from "loopwright";
import { oneLine } from "../escape.ts";
import { type ClusterFlags, FLOW_HELP, MODEL_HELP, wholeNumber } from "../flags.ts";
import { facts, tokens } from "../format.ts";
import { interruptible } from "../interrupt.ts";
import { loadFlow } from "../load.ts";
import { addClusterFlags } from "../runner.ts";
import { type StoreFlags, storeOption, withStore } from "../store.ts";
import { printResult, type Terminal } from "../terminal.ts";

export function addInspectCommand(program: Command, terminal: Terminal): void {
  program
    .command("inspect")
    .description("serve a local web page that shows the stored runs")
    .argument("[flow]", "the workflow's file, which lets the page answer, resume and fork its runs")
    .option("-p, --port <n>", "the port (default: any free one)", wholeNumber(0, 65_535))
    .option("-m, --model <name>", MODEL_HELP)
    .addOption(storeOption())
    .action(async (file: string | undefined, flags: StoreFlags & { port?: number; model?: string }) => {
      const flow = file === undefined ? undefined : await loadFlow(file);
      const { inspect } = await import("loopwright/viz");
      const { port, model } = flags;
      // The page may be opened before the first run, to watch it.
      await withStore(terminal, flags, "create", async (store) => {
        const deps = await flow?.deps(model);
        const { url, close } = await inspect({ store, workflow: flow?.workflow, port, deps });
        await interruptible(terminal, async (signal) => {
          const stopped = once(signal, "abort");
          terminal.screen.print("The inspector is at this address. Ctrl-C stops it.");
          await printResult(terminal, url);
          await stopped;
          await close();
        });
      });
    });
}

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
        screen.print(oneLine(`${event.runId}  ${facts(event.status, tokens(event.usage), event.error?.message)}`, 600));
      };

      await withStore(terminal, flags, "create", async (store) => {
        const deps = await flow.deps(flags.model);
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
