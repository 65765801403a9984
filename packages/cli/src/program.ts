// The command line. Each command imports its heavy parts when it runs, which keeps start-up quick.
import { createRequire } from "node:module";
import { redact } from "@loopwright/base";
import { Command, CommanderError } from "commander";
import { addAnswerCommand } from "./commands/answer.ts";
import { addBatchCommand } from "./commands/batch.ts";
import { addCancelCommand } from "./commands/cancel.ts";
import { addChatCommand } from "./commands/chat.ts";
import { addCheckCommand } from "./commands/check.ts";
import { addDrawCommand } from "./commands/draw.ts";
import { addEvalCommand } from "./commands/eval.ts";
import { addExportCommand } from "./commands/export.ts";
import { addForkCommand } from "./commands/fork.ts";
import { addIndexCommand } from "./commands/index-folder.ts";
import { addInitCommand } from "./commands/init.ts";
import { addInspectCommand } from "./commands/inspect.ts";
import { addLearnCommand } from "./commands/learn.ts";
import { addLoginCommand } from "./commands/login.ts";
import { addMcpCommand } from "./commands/mcp.ts";
import { addMemoriesCommand } from "./commands/memories.ts";
import { addPruneCommand } from "./commands/prune.ts";
import { addQuestionsCommand } from "./commands/questions.ts";
import { addResumeCommand } from "./commands/resume.ts";
import { addReviewCommand } from "./commands/review.ts";
import { addRunCommand } from "./commands/run.ts";
import { addRunsCommand } from "./commands/runs.ts";
import { addServeCommand } from "./commands/serve.ts";
import { addShowCommand } from "./commands/show.ts";
import { addSignalCommand } from "./commands/signal.ts";
import { addWorkerCommand } from "./commands/worker.ts";
import { exitCodeOf, failureOf, printError } from "./errors.ts";
import { escapeControls, safeJson } from "./output/escape.ts";
import { EXIT, printResult, type Terminal } from "./terminal.ts";

const COMMANDS = [
  addInitCommand,
  addRunCommand,
  addBatchCommand,
  addReviewCommand,
  addQuestionsCommand,
  addAnswerCommand,
  addEvalCommand,
  addLearnCommand,
  addDrawCommand,
  addRunsCommand,
  addShowCommand,
  addResumeCommand,
  addSignalCommand,
  addCancelCommand,
  addForkCommand,
  addCheckCommand,
  addExportCommand,
  addPruneCommand,
  addChatCommand,
  addIndexCommand,
  addMemoriesCommand,
  addLoginCommand,
  addInspectCommand,
  addWorkerCommand,
  addServeCommand,
  addMcpCommand,
];

/** Runs one command line, and gives its exit code. */
export async function runProgram(args: readonly string[], terminal: Terminal): Promise<number> {
  const { stdout, stderr } = terminal;
  const { version } = createRequire(import.meta.url)("../../../package.json");
  const program = new Command("loopwright")
    .description("Runs, resumes, inspects and draws LLM workflows.")
    .version(version)
    .addHelpText("after", "\nExit codes: 0 done, 1 failed, 2 bad usage, 3 paused, 130 interrupted.")
    .showHelpAfterError("Add --help to see what the command takes.")
    .exitOverride()
    .configureOutput({
      writeOut: (text) => stdout.write(text),
      writeErr: (text) => stderr.write(escapeControls(redact(text))),
    });
  for (const add of COMMANDS) add(program, terminal);

  let wantsJson = false;
  program.hook("preAction", (_, command) => {
    wantsJson = command.opts().json === true;
  });
  try {
    await program.parseAsync(args, { from: "user" });
    return terminal.exitCode;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.usage;
    printError(terminal, error);
    // stdout itself may be what failed.
    if (wantsJson) await printResult(terminal, safeJson({ status: "failed", error: failureOf(error) })).catch(() => {});
    return exitCodeOf(error);
  }
}
