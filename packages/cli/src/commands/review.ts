import { statSync } from "node:fs";
import type { Command } from "commander";
import { UsageError } from "../errors.ts";
import { FLOW_HELP, MODEL_HELP, wholeNumber } from "../flags.ts";
import { loadFlow } from "../flow/load.ts";
import { oneLine } from "../output/escape.ts";
import { type StoreFlags, storeOption, withStore } from "../store.ts";
import type { Terminal } from "../terminal.ts";
import { serveUntilStopped } from "./inspect.ts";

interface Flags extends StoreFlags {
  port?: number;
  model?: string;
  files?: string;
  rows?: string;
  cite?: true;
}

export function addReviewCommand(program: Command, terminal: Terminal): void {
  program
    .command("review")
    .description("serve the desk: a local web page on which a person answers the open questions")
    .argument("<flow>", FLOW_HELP)
    .option("-p, --port <n>", "the port (default: any free one)", wholeNumber(0, 65_535))
    .option("-m, --model <name>", MODEL_HELP)
    .option("--files <folder>", "where the documents are, if they have been moved since they were read")
    .option("--rows <path>", "in the results, one row for each item of this list, such as invoice.lines")
    .option("--cite", "in the results, the page and the quote of each value")
    .addOption(storeOption())
    .action(async (file: string, flags: Flags) => {
      const { port, files, rows, cite } = flags;
      if (files !== undefined && !statSync(files, { throwIfNoEntry: false })?.isDirectory())
        throw new UsageError(`--files names ${oneLine(files)}, which is not a folder.`);
      const flow = await loadFlow(file);
      const { inspect } = await import("@loopwright/inspector");
      // The desk may be opened before the first batch has asked anything.
      await withStore(terminal, flags, flags.store === undefined ? "create" : "existing", async (store) => {
        const deps = await flow.depsFor(flags);
        const { url, close } = await inspect({
          store,
          workflow: flow.exported,
          port,
          deps,
          desk: { files, rows, cite },
        });
        await serveUntilStopped(terminal, "The desk", { url: `${url}desk`, close });
      });
    });
}
