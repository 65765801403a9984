import type { Command } from "commander";
import { ID_HELP } from "../flags.ts";
import { safeJson } from "../output/escape.ts";
import { findRunId, type StoreFlags, storeOption, withStore } from "../store.ts";
import { printResult, type Terminal } from "../terminal.ts";

export function addExportCommand(program: Command, terminal: Terminal): void {
  program
    .command("export")
    .description("print a run as one JSON recording, for replay in a test")
    .argument("<id>", ID_HELP)
    .option("--json", "changes nothing: the recording is always JSON")
    .addOption(storeOption())
    .action(async (id: string, flags: StoreFlags) => {
      const { exportRun } = await import("@loopwright/testing");
      const recording = await withStore(terminal, flags, "existing", async (store) =>
        exportRun(store, await findRunId(store, id)),
      );
      await printResult(terminal, safeJson(recording, 2));
    });
}
