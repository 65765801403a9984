import { once } from "node:events";
import type { Inspector } from "@loopwright/inspector";
import type { Command } from "commander";
import { collect, MODEL_HELP, wholeNumber } from "../flags.ts";
import { loadFlow } from "../flow/load.ts";
import { interruptible } from "../interrupt.ts";
import { type StoreFlags, storeOption, withStore } from "../store.ts";
import { printResult, type Terminal } from "../terminal.ts";

export function addInspectCommand(program: Command, terminal: Terminal): void {
  program
    .command("inspect")
    .description("serve a local web page that shows the stored runs")
    .argument("[flow]", "the workflow's file, which lets the page start its runs and act on them")
    .option("-p, --port <n>", "the port (default: any free one)", wholeNumber(0, 65_535))
    .option("-m, --model <name>", MODEL_HELP)
    .option("--report <file>", "an evaluation's JSON report to show. Repeat it to compare with the first", collect)
    .addOption(storeOption())
    .action(
      async (file: string | undefined, flags: StoreFlags & { port?: number; model?: string; report?: string[] }) => {
        const flow = file === undefined ? undefined : await loadFlow(file);
        const { inspect } = await import("@loopwright/inspector");
        const report = flags.report === undefined ? undefined : await readAll(flags.report);
        // The page may be opened before the first run, to watch it.
        await withStore(terminal, flags, "create", async (store) => {
          const deps = await flow?.depsFor(flags);
          const workflow = flow?.exported;
          await serveUntilStopped(
            terminal,
            "The inspector",
            await inspect({ store, workflow, port: flags.port, deps, report }),
          );
        });
      },
    );
}

export function serveUntilStopped(terminal: Terminal, name: string, { url, close }: Inspector): Promise<void> {
  return interruptible(terminal, async (signal) => {
    const stopped = once(signal, "abort");
    terminal.screen.print(`${name} is at this address. Ctrl-C stops it.`);
    await printResult(terminal, url);
    await stopped;
    await close();
  });
}

async function readAll(files: readonly string[]) {
  const { readReports } = await import("@loopwright/batch");
  return (await Promise.all(files.map((file) => readReports(file)))).flat();
}
