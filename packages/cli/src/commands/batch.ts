import { statSync } from "node:fs";
import type { Progress, Row } from "@loopwright/batch";
import type { Workflow } from "@loopwright/engine";
import type { Command } from "commander";
import { addInputFlags, type ManyRunsFlags, refuseToOverwrite, tableOf, withRunOptions } from "../batch/flags.ts";
import { showProgress } from "../batch/progress.ts";
import { failureOf, UsageError } from "../errors.ts";
import { addRunFlags, FLOW_HELP } from "../flags.ts";
import { loadFlow } from "../flow/load.ts";
import { interruptible } from "../interrupt.ts";
import { oneLine, safeJson } from "../output/escape.ts";
import { formatNumber, joinFacts, plural } from "../output/format.ts";
import { howToReview, resumeCommand } from "../output/next-command.ts";
import { addSubmitFlags } from "../run/cluster.ts";
import { withStore } from "../store.ts";
import { EXIT, printResult, type Terminal } from "../terminal.ts";

interface Flags extends ManyRunsFlags {
  output?: string;
  name?: string;
  redo?: true;
  keep?: true;
  rows?: string;
  cite?: true;
  dryRun?: true;
}

/** A table's paused rows are listed up to here. The rest are for `loopwright questions`. */
const MAX_PAUSED_LISTED = 3;

export function addBatchCommand(program: Command, terminal: Terminal): void {
  const command = program
    .command("batch")
    .description("run a workflow once for each row of a file, skipping what is already done")
    .argument("<flow>", FLOW_HELP)
    .argument("<inputs>", "a .csv, .tsv, .xlsx, .json or JSON Lines file, a folder of documents, or - for stdin")
    .option("-o, --output <file>", "write the results to an .xlsx, .csv, .tsv, .json or .jsonl file, not to stdout")
    .option("--rows <path>", "in that file, one row for each item of this list, such as invoice.lines")
    .option("--cite", "in that file, the page and the quote of each value")
    .option("--name <label>", "keep these runs apart from earlier ones of the same rows")
    .option("--redo", "after an edit to the code or a prompt, run the rows from before it again")
    .option("--keep", "after such an edit, take their old results")
    .option("--dry-run", "say how many rows would run, and run none")
    .option("--json", "print what --dry-run finds as JSON. Results on stdout always are");

  addSubmitFlags(addRunFlags(addInputFlags(command))).action((file: string, inputs: string, flags: Flags) =>
    (flags.dryRun ? previewOnly : runBatch)(terminal, file, inputs, flags),
  );
}

async function previewOnly(terminal: Terminal, file: string, inputs: string, flags: Flags): Promise<void> {
  const { name, redo, keep } = flags;
  const flow = await loadFlow(file);
  const { previewBatch } = await import("@loopwright/batch");
  const table = await tableOf(terminal, inputs, flags);
  const preview = await withStore(terminal, flags, "create", (store) =>
    withRunOptions(store, flags, flow.deps, (options) =>
      previewBatch(flow.exported as Workflow, table, { ...options, name, redo, keep, file }),
    ),
  );
  const { toRun, done, paused, stale, invalid, repeats, warnings } = preview;
  for (const warning of warnings)
    terminal.screen.print(`${terminal.screen.colors.yellow("warning:")} ${oneLine(warning)}`);
  const facts = Object.entries({ done, paused, stale, unreadable: invalid }).map(
    ([word, count]) => count > 0 && `${formatNumber(count)} ${word}`,
  );
  const lines = [joinFacts(`${plural(toRun, "row")} would run`, ...facts)];
  if (stale > 0 && !keep)
    lines.push(`--redo runs the stale rows again, and repeats their records and tool calls: ${formatNumber(repeats)}.`);
  if (stale > 0 && !keep && !redo) lines.push("Without that or --keep, the batch stops before it runs any row.");
  await printResult(terminal, flags.json ? safeJson(preview) : lines.join("\n"));
}

async function runBatch(terminal: Terminal, file: string, inputs: string, flags: Flags): Promise<void> {
  const { screen } = terminal;
  const { red, yellow } = screen.colors;
  const { output, totalBudget, name, redo, keep } = flags;
  if (output === undefined && (flags.rows !== undefined || flags.cite))
    throw new UsageError("--rows and --cite shape a table. Name one, as in -o lines.xlsx.");
  await refuseToOverwrite(inputs, output);
  const flow = await loadFlow(file);
  const { batch, writeTable } = await import("@loopwright/batch");
  const table = await tableOf(terminal, inputs, flags);
  const isFolder = statSync(inputs, { throwIfNoEntry: false })?.isDirectory();
  const noun = isFolder || /^[ct]sv|^xls/i.test(flags.format ?? inputs.split(".").at(-1) ?? "") ? "row" : "line";
  const view = await showProgress(terminal, noun, flags.quiet === true);

  function onProgress(progress: Progress): void {
    if (progress.total === 0 && noun === "row") throw new UsageError(`${oneLine(table.name)} has no rows of data.`);
    if (progress.total === 0) throw new UsageError("The batch has no lines. Write one JSON object on each line.");
    view.onProgress(progress);
  }

  let asking = 0;
  let doubtful = 0;
  async function* printingProblems(rows: AsyncIterable<Row>): AsyncGenerator<Row> {
    for await (const row of rows) {
      const { line, id, status, error, questions } = row;
      if (row.doubts) doubtful++;
      if (status === "failed") screen.print(`${red("✗")} ${noun} ${line}: ${oneLine(error?.message ?? "", 500)}`);
      if (id && questions?.length && (++asking <= MAX_PAUSED_LISTED || noun === "line"))
        screen.print(`${yellow("?")} ${noun} ${line} waits for an answer: ${resumeCommand(terminal, file, id, flags)}`);
      yield row;
    }
  }

  let isWhole = false;
  try {
    await withStore(terminal, flags, "create", (store) =>
      withRunOptions(store, flags, flow.deps, (options) =>
        interruptible(terminal, async (signal) => {
          const own = { totalBudget, name, redo, keep, file, signal, onProgress, onEvent: view.onEvent };
          const rows = printingProblems(batch(flow.exported as Workflow, table, { ...options, ...own }));
          if (output !== undefined) await writeTable(output, rows, { rows: flags.rows, cite: flags.cite });
          else for await (const row of rows) if (!(await printResult(terminal, safeJson(row)))) return;
          isWhole = true;
        }),
      ),
    );
  } catch (error) {
    const { code, message } = failureOf(error);
    if (code === "invalid_input") throw new UsageError(message, { cause: error });
    if (code !== "aborted" || !view.latest) throw error;
  } finally {
    view.stop();
  }
  if (doubtful > 0) screen.print(`${yellow("warning:")} Check the doubts in ${plural(doubtful, noun)}.`);
  const ending = { file, noun, isWhole, asking, flags };
  if (view.latest) terminal.exitCode = conclude(terminal, view.latest, view.summary(view.latest), ending);
}

/** Prints the summary and what to do next, and gives the exit code. */
function conclude(
  terminal: Terminal,
  progress: Progress,
  summary: string,
  {
    file,
    noun,
    isWhole,
    asking,
    flags,
  }: { file: string; noun: string; isWhole: boolean; asking: number; flags: Flags },
): number {
  const { screen } = terminal;
  const { dim, green, red, yellow } = screen.colors;
  const { done, total, failed, skipped, stale, closed, stopped } = progress;
  const saved = isWhole && flags.output !== undefined ? ` · written to ${oneLine(flags.output)}` : "";
  if (stale > 0)
    screen.print(
      `${yellow("warning:")} ${plural(stale, noun)} began before the code or a prompt was last edited. --redo runs ${stale === 1 ? "it" : "them"} again.`,
    );
  if (closed > 0 && !flags.quiet)
    screen.print(`Closed ${plural(closed, "review")} that can now pass without a person.`);
  if (done === total && (isWhole || flags.output === undefined)) {
    if (!flags.quiet) screen.print(`${green("Done")} ${dim(`· ${summary}${saved}`)}`);
    return EXIT.done;
  }

  const isStopped = stopped && (skipped > 0 || stopped.code !== "budget_exceeded");
  if (isStopped) screen.print(`${red("Stopped:")} ${oneLine(stopped.message, 1000)}`);
  screen.print(`${yellow(isWhole ? "Unfinished" : "Interrupted")} ${dim(`· ${summary}${saved}`)}`);
  if (isWhole && asking > 0) screen.print(howToReview(terminal, file, flags));
  screen.print("The same command again does only what is unfinished.");
  if (!isWhole) return EXIT.interrupted;
  return failed + skipped > 0 ? EXIT.failed : EXIT.paused;
}
