import type { Command } from "commander";
import { oneLine, safeJson } from "../output/escape.ts";
import { plural } from "../output/format.ts";
import { describeQuestion } from "../output/next-command.ts";
import { type StoreFlags, storeOption, withStore } from "../store.ts";
import { printResult, type Terminal } from "../terminal.ts";

interface Flags extends StoreFlags {
  output?: string;
  workflow?: string;
  json?: true;
}

export function addQuestionsCommand(program: Command, terminal: Terminal): void {
  const { screen, launcher } = terminal;
  program
    .command("questions")
    .description("list the open questions, or write them to a spreadsheet for a person to answer")
    .option("-o, --output <file>", "write a review sheet, as .xlsx, .csv or .tsv")
    .option("--workflow <name>", "only the questions of this workflow")
    .option("--json", "print each question as one line of JSON")
    .addOption(storeOption())
    .action((flags: Flags) =>
      withStore(terminal, flags, "existing", async (store) => {
        const { output, workflow } = flags;
        const { openQuestions, writeQuestions } = await import("@loopwright/batch");
        if (output !== undefined) {
          const count = await writeQuestions(output, { store, workflow });
          if (count === 0) return screen.print("There are no open questions, so nothing was written.");
          screen.print(
            `Wrote ${plural(count, "question")} to ${oneLine(output)}. Fill in the answers, type x under "checked" if there is such a column, and save it.`,
          );
          return screen.print(`Then send the answers with "${launcher.join(" ")} answer <flow> <sheet>".`);
        }

        let count = 0;
        for await (const [run, question] of openQuestions({ store, workflow })) {
          count++;
          const heading = `Run ${oneLine(run.id)} of ${oneLine(run.workflow)}`;
          const text = flags.json
            ? safeJson({ runId: run.id, workflow: run.workflow, ...question })
            : `${heading}\n${describeQuestion(question)}\n`;
          if (!(await printResult(terminal, text))) return;
        }
        if (count === 0) screen.print("There are no open questions.");
      }),
    );
}
