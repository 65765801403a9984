import type { Answered } from "@loopwright/batch";
import type { Workflow } from "@loopwright/engine";
import type { Command } from "commander";
import { addTableFlags, type ManyRunsFlags, refuseToOverwrite, tableOf, withRunOptions } from "../batch/flags.ts";
import { addRunFlags, FLOW_HELP } from "../flags.ts";
import { loadFlow } from "../flow/load.ts";
import { interruptible } from "../interrupt.ts";
import { oneLine, safeJson } from "../output/escape.ts";
import { formatNumber, joinFacts, plural } from "../output/format.ts";
import { addSubmitFlags } from "../run/cluster.ts";
import { withStore } from "../store.ts";
import { EXIT, printResult, type Terminal } from "../terminal.ts";

interface Flags extends ManyRunsFlags {
  cases?: string;
}

export function addAnswerCommand(program: Command, terminal: Terminal): void {
  const command = program
    .command("answer")
    .description("read a filled-in review sheet, and resume the runs that it answers")
    .argument("<flow>", FLOW_HELP)
    .argument("<sheet>", "a sheet that `questions -o` wrote")
    .option("--cases <file>", "also add the answered rows to this table of cases, for eval and for examples")
    .option("--json", "print what became of each row as one line of JSON");

  addSubmitFlags(addRunFlags(addTableFlags(command))).action(async (file: string, sheet: string, flags: Flags) => {
    await refuseToOverwrite(sheet, flags.cases);
    const flow = await loadFlow(file);
    const { answerQuestions } = await import("@loopwright/batch");
    const table = await tableOf(terminal, sheet, flags);
    const stop = flags.quiet
      ? () => {}
      : await terminal.screen.animate((spinner) => [`${spinner} Sending the answers`]);
    const rows = await withStore(terminal, flags, "existing", (store) =>
      withRunOptions(store, flags, flow.depsFor, (options) =>
        interruptible(terminal, (signal) =>
          answerQuestions(flow.exported as Workflow, table, { ...options, cases: flags.cases, signal }),
        ),
      ),
    ).finally(stop);
    if (flags.json) for (const row of rows) await printResult(terminal, safeJson(row));
    terminal.exitCode = conclude(terminal, rows, flags);
  });
}

/** Prints the bad rows and a summary, and gives the exit code. */
function conclude({ screen }: Terminal, rows: readonly Answered[], { quiet }: Flags): number {
  const count = (answer: Answered["answer"]) => rows.filter((row) => row.answer === answer).length;
  const runsThatAre = (status: string) =>
    new Set(rows.filter((row) => row.answer !== "refused" && row.status === status).map(({ id }) => id)).size;
  for (const { line, answer, error } of rows) {
    const lead = answer === "refused" || answer === "late" ? "" : "The answer was taken, but the run then stopped. ";
    if (error) screen.print(`${screen.colors.red("✗")} row ${line}: ${lead}${oneLine(error.message, 500)}`);
  }
  const [earlier, empty, refused, paused] = [count("earlier"), count("empty"), count("refused"), runsThatAre("paused")];
  const summary = joinFacts(
    `${plural(count("taken"), "answer")} taken`,
    earlier > 0 && `${formatNumber(earlier)} taken earlier`,
    count("late") > 0 && `${formatNumber(count("late"))} too late`,
    empty > 0 && `${formatNumber(empty)} left empty`,
    refused > 0 && `${formatNumber(refused)} refused`,
    `${plural(runsThatAre("done"), "run")} done`,
    paused > 0 && `${formatNumber(paused)} still paused`,
  );
  if (!quiet) screen.print(summary);
  if (!quiet && count("taken") > 0) screen.print("For a batch's results, run the batch again.");
  if (refused > 0) return EXIT.usage;
  if (rows.some(({ error }) => error)) return EXIT.failed;
  return empty + paused > 0 ? EXIT.paused : EXIT.done;
}
