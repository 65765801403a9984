import type { DiagramOptions } from "@loopwright/viz";
import { type Command, Option } from "commander";
import { UsageError } from "../errors.ts";
import { FLOW_HELP } from "../flags.ts";
import { loadFlow } from "../flow/load.ts";
import { escapeControls, oneLine } from "../output/escape.ts";
import { loadRun, type StoreFlags, storeOption, withStore } from "../store.ts";
import { printResult, type Terminal } from "../terminal.ts";

interface Flags extends StoreFlags {
  output?: string;
  run?: string;
  direction?: DiagramOptions["direction"];
}

export function addDrawCommand(program: Command, terminal: Terminal): void {
  program
    .command("draw")
    .description("draw a workflow, as Mermaid text or as a picture")
    .argument("<flow>", FLOW_HELP)
    .option("-o, --output <file>", "a .svg, .png, .pdf or .mmd file (default: Mermaid text on stdout)")
    .option("--run <id>", "mark the path that this run took")
    .addOption(new Option("--direction <way>", "which way the arrows go").choices(["TD", "LR", "BT", "RL"]))
    .addOption(storeOption())
    .action(async (file: string, flags: Flags) => {
      const { output, direction, run: id } = flags;
      if (output !== undefined && !/\.(svg|png|pdf|mmd)$/i.test(output))
        throw new UsageError(`Cannot draw to ${output}. Name a .svg, .png, .pdf or .mmd file.`);
      const [{ workflow }, { render, toMermaid }] = await Promise.all([loadFlow(file), import("@loopwright/viz")]);
      const run =
        id === undefined ? undefined : await withStore(terminal, flags, "existing", (store) => loadRun(store, id));
      if (run && run.workflow !== workflow.name)
        throw new UsageError(
          `Run ${run.id} belongs to workflow "${run.workflow}", and ${file} holds "${workflow.name}".`,
        );

      if (output === undefined)
        return void (await printResult(terminal, escapeControls(toMermaid(workflow, { run, direction })).trimEnd()));
      await render(workflow, { to: output, run, direction });
      terminal.screen.print(`Saved ${oneLine(output)}`);
    });
}
