import { setMaxListeners } from "node:events";
import type { Command } from "commander";
import { type Line, type Outcome, runBatch, splitLines } from "../batch.ts";
import { UsageError } from "../errors.ts";
import { addRunFlags, FLOW_HELP, type RunFlags, wholeNumber } from "../flags.ts";
import { loadFlow } from "../flow/load.ts";
import { readText } from "../input/read.ts";
import { interruptible } from "../interrupt.ts";
import { oneLine, safeJson } from "../output/escape.ts";
import { duration, formatNumber, formatUsage, joinFacts, plural } from "../output/format.ts";
import { resumeCommand } from "../output/next-command.ts";
import { addSubmitFlags, withRunner } from "../run/runner.ts";
import { withStore } from "../store.ts";
import { EXIT, printResult, type Terminal } from "../terminal.ts";

interface Flags extends RunFlags {
  concurrency: number;
  name?: string;
}

export function addBatchCommand(program: Command, terminal: Terminal): void {
  const command = program
    .command("batch")
    .description("run a workflow once for each line of a file, skipping what is already done")
    .argument("<flow>", FLOW_HELP)
    .argument("<inputs>", "a file with one JSON object on each line, or - for stdin")
    .option("-c, --concurrency <n>", "how many runs go at once", wholeNumber(1, 10_000), 8)
    .option("--name <label>", "keep these runs apart from earlier ones of the same lines")
    .option("--json", "changes nothing: the results are always JSON Lines");

  addSubmitFlags(addRunFlags(command)).action(async (file: string, inputs: string, flags: Flags) => {
    const flow = await loadFlow(file);
    const lines = splitLines(await readText(terminal, inputs));
    if (lines.length === 0) throw new UsageError("The batch has no lines. Write one JSON object on each line.");
    const model = flags.temporal === undefined ? (flags.model ?? terminal.env.LOOPWRIGHT_MODEL?.trim()) : undefined;
    const variant = { model: model || null, name: flags.name ?? null };

    await withStore(terminal, flags, "create", (store) =>
      withRunner(flow, store, flags, async (runner) => {
        const report = await startReport(terminal, file, lines, flags);
        const unwanted = new AbortController();
        const write = async (outcome: Outcome) => {
          if (!(await printResult(terminal, safeJson(outcome)))) unwanted.abort();
        };
        await interruptible(terminal, async (interrupt) => {
          const signal = AbortSignal.any([interrupt, unwanted.signal]);
          setMaxListeners(0, signal);
          const { onOutcome, onWait } = report;
          await runBatch(lines, {
            store,
            runner,
            flow,
            variant,
            concurrency: flags.concurrency,
            signal,
            onOutcome,
            onWait,
            write,
          });
        }).finally(report.stop);
        terminal.exitCode = report.conclude();
      }),
    );
  });
}

async function startReport(terminal: Terminal, file: string, lines: readonly Line[], flags: Flags) {
  const { screen } = terminal;
  const { cyan, dim, green, red, yellow } = screen.colors;
  const { keepStart } = await import("../output/columns.ts");
  const startedAt = Date.now();
  const tally = { done: 0, failed: 0, paused: 0, doneBefore: 0, totalTokens: 0 };
  const ended = () => tally.done + tally.failed + tally.paused;
  const figures = () =>
    joinFacts(
      `${formatNumber(tally.done)} of ${plural(lines.length, "line")} done${tally.doneBefore > 0 ? ` (${formatNumber(tally.doneBefore)} earlier)` : ""}`,
      tally.failed > 0 && `${formatNumber(tally.failed)} failed`,
      tally.paused > 0 && `${formatNumber(tally.paused)} paused`,
      duration(Date.now() - startedAt),
      formatUsage(tally),
    );

  function bar(spinner: string): string[] {
    const width = Math.min(24, Math.floor(screen.columns / 4));
    const filled = Math.floor((width * ended()) / lines.length);
    const text = keepStart(figures(), screen.columns - width - 4);
    return [`${cyan(`${spinner} ${"█".repeat(filled)}`)}${dim("░".repeat(width - filled))} ${text}`];
  }

  return {
    stop: flags.quiet ? () => {} : await screen.animate(bar),

    onOutcome({ line, id, status, usage, error }: Outcome, wasStored: boolean): void {
      tally[status]++;
      if (wasStored && status === "done") tally.doneBefore++;
      if (!wasStored) tally.totalTokens += usage?.totalTokens ?? 0;
      if (error) screen.print(`${red("✗")} line ${line}: ${oneLine(error.message, 500)}`);
      if (status === "paused" && id)
        screen.print(`${yellow("?")} line ${line} waits for an answer: ${resumeCommand(terminal, file, id, flags)}`);
    },

    onWait(line: number): void {
      if (!flags.quiet) screen.print(dim(`line ${line} is held by another runner. Waiting for it to finish or lapse.`));
    },

    /** Prints the summary, and gives the exit code. */
    conclude(): number {
      if (tally.done === lines.length) {
        if (!flags.quiet) screen.print(`${green("Done")} ${dim(`· ${figures()}`)}`);
        return EXIT.done;
      }
      const isCut = ended() < lines.length;
      screen.print(`${yellow(isCut ? "Interrupted" : "Unfinished")} ${dim(`· ${figures()}`)}`);
      screen.print("The same command again does only what is unfinished.");
      if (isCut) return EXIT.interrupted;
      return tally.failed > 0 ? EXIT.failed : EXIT.paused;
    },
  };
}
