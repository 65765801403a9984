import type { Json } from "@loopwright/base";
import type { Command } from "commander";
import { addOneRunFlags, collect, FLOW_HELP, ID_HELP, type RunFlags, SET_HELP, wholeNumber } from "../flags.ts";
import { loadFlow } from "../flow/load.ts";
import { applySettings, readObject } from "../input/read.ts";
import { runAndReport } from "../run/run-and-report.ts";
import { findRun, withStore } from "../store.ts";
import type { Terminal } from "../terminal.ts";

export function addForkCommand(program: Command, terminal: Terminal): void {
  const command = program
    .command("fork")
    .description("start a new run from a step of an old one")
    .argument("<flow>", FLOW_HELP)
    .argument("<id>", ID_HELP)
    .requiredOption("--after <steps>", "how many of the old run's steps to keep", wholeNumber(0))
    .option("--edit <json|file|->", "keys of the state to replace")
    .option("-s, --set <key=value>", SET_HELP, collect)
    .option("--id <id>", "the new run's id (default: a random one)");

  type Flags = RunFlags & { after: number; edit?: string; set?: string[]; id?: string };
  addOneRunFlags(command).action(async (file: string, given: string, flags: Flags) => {
    const flow = await loadFlow(file);
    const { after, set, id } = flags;
    const replaced = flags.edit === undefined ? undefined : await readObject(terminal, "--edit", flags.edit);
    const recipe = (draft: unknown) => {
      const state = Object.assign(draft as Record<string, Json>, replaced);
      if (set) applySettings(state, set, flow.workflow.stateSchema);
    };
    const edit = replaced || set ? recipe : undefined;
    await withStore(terminal, flags, "existing", async (store) => {
      const { id: old, user } = await findRun(store, given);
      const { maxSteps, budget } = flags;
      const options = { store, deps: await (await flow.depsFor(flags))(user), user, maxSteps, budget, after, edit, id };
      await runAndReport(terminal, flow, store, flags, (_, hooks) => flow.workflow.fork(old, { ...options, ...hooks }));
    });
  });
}
