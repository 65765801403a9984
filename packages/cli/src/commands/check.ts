import type { Failure } from "@loopwright/base";
import type { RunStatus } from "@loopwright/engine";
import type { Command } from "commander";
import { failureOf } from "../errors.ts";
import { FLOW_HELP } from "../flags.ts";
import { loadFlow } from "../flow/load.ts";
import { oneLine, safeJson } from "../output/escape.ts";
import { plural } from "../output/format.ts";
import { type StoreFlags, storeOption, withStore } from "../store.ts";
import { EXIT, printResult, type Terminal } from "../terminal.ts";

export function addCheckCommand(program: Command, terminal: Terminal): void {
  program
    .command("check")
    .description("list the stored runs that this code could not resume")
    .argument("<flow>", FLOW_HELP)
    .option("--json", "print a JSON list")
    .addOption(storeOption())
    .action(async (file: string, flags: StoreFlags & { json?: true }) => {
      const { workflow } = await loadFlow(file);
      const incompatible: { id: string; status: RunStatus; error: Failure }[] = [];
      const others = new Set<string>();
      let checked = 0;

      await withStore(terminal, flags, "existing", async (store) => {
        for (const { id, status, workflow: name } of await store.list()) {
          if (status === "done") continue;
          if (name !== workflow.name) {
            others.add(name);
            continue;
          }
          checked++;
          await workflow.check(id, { store }).catch((thrown) => {
            const error = failureOf(thrown);
            if (error.code === "incompatible_run") incompatible.push({ id, status, error });
            else if (error.code !== "run_not_found") throw thrown;
          });
        }
      });

      const lines = incompatible.map(({ id, status, error }) => oneLine(`${id}  ${status}  ${error.message}`));
      if (flags.json || lines.length > 0)
        await printResult(terminal, flags.json ? safeJson(incompatible) : lines.join("\n"));
      const runs = `${plural(checked, "unfinished run")} of "${oneLine(workflow.name)}"`;
      terminal.screen.print(`This code can resume ${checked - incompatible.length} of ${runs}.`);
      // They may be this workflow's runs under an older name, which only the user can know.
      if (others.size > 0)
        terminal.screen.print(`Not checked: unfinished runs of ${oneLine([...others].join(", "), 300)}.`);
      if (incompatible.length > 0) terminal.exitCode = EXIT.failed;
    });
}
