import { alternativesAt, type Json, type JsonSchema } from "@loopwright/base";
import { type Command, Option } from "commander";
import { addOneRunFlags, FLOW_HELP, ID_HELP, type RunFlags } from "../flags.ts";
import { loadFlow } from "../flow/load.ts";
import { parseBySchema, readObject } from "../input/read.ts";
import { addSubmitFlags } from "../run/cluster.ts";
import { runAndReport } from "../run/run-and-report.ts";
import { findRunId, loadRun, withStore } from "../store.ts";
import type { Terminal } from "../terminal.ts";

export function addResumeCommand(program: Command, terminal: Terminal): void {
  const command = program
    .command("resume")
    .description("continue a paused, failed, interrupted or crashed run")
    .argument("<flow>", FLOW_HELP)
    .argument("<id>", ID_HELP)
    .addOption(
      new Option("-a, --answer <value>", "the answer to a run's only question: JSON, or text").conflicts("answers"),
    )
    .option("--answers <json|file|->", "answers by question id")
    .option("--take-over", "take the run from a runner that still holds it");

  type Flags = RunFlags & { answer?: string; answers?: string; takeOver?: true };
  addSubmitFlags(addOneRunFlags(command)).action(async (file: string, given: string, flags: Flags) => {
    const flow = await loadFlow(file);
    const answers = flags.answers === undefined ? undefined : await readObject(terminal, "--answers", flags.answers);
    await withStore(terminal, flags, "existing", async (store) => {
      const id = await findRunId(store, given);
      let answer: Json | undefined;
      if (flags.answer !== undefined) {
        const [question] = (await loadRun(store, id)).questions;
        answer = parseBySchema(flags.answer, alternativesAt((question?.schema ?? {}) as JsonSchema, []), "--answer");
      }
      const { takeOver } = flags;
      await runAndReport(terminal, flow, store, flags, (runner, hooks) =>
        runner.resume(id, { ...hooks, answer, answers, takeOver }),
      );
    });
  });
}
