// The command line. Each command imports its heavy parts when it runs, which keeps start-up quick.
import { createRequire } from "node:module";
import { Command, CommanderError } from "commander";
import { addBatchCommand } from "./commands/batch.ts";
import { addChatCommand } from "./commands/chat.ts";
import { addDrawCommand } from "./commands/draw.ts";
import { addForkCommand, addResumeCommand, addRunCommand } from "./commands/run.ts";
import { addInspectCommand, addWorkerCommand } from "./commands/serve.ts";
import { addExportCommand, addRunsCommand, addShowCommand } from "./commands/show.ts";
import { addCheckCommand, addPruneCommand } from "./commands/upkeep.ts";
import { exitCodeOf, failureOf, hidePasswords, printError } from "./errors.ts";
import { harmless, safeJson } from "./escape.ts";
import { EXIT, printResult, type Terminal } from "./terminal.ts";

const COMMANDS = [
  addRunCommand,
  addBatchCommand,
  addDrawCommand,
  addRunsCommand,
  addShowCommand,
  addResumeCommand,
  addForkCommand,
  addCheckCommand,
  addExportCommand,
  addPruneCommand,
  addChatCommand,
  addInspectCommand,
  addWorkerCommand,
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
      writeErr: (text) => stderr.write(harmless(hidePasswords(text))),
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
