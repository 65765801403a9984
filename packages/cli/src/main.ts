#!/usr/bin/env node
// The `loopwright` command: the one file that touches the process itself.
import { Console } from "node:console";
import { existsSync } from "node:fs";
import { basename, delimiter, dirname, relative, sep } from "node:path";
import { Writable } from "node:stream";
import { printError } from "./errors.ts";
import { loadEnvFile } from "./input/env-file.ts";
import { withWholeWrites } from "./output/whole-writes.ts";
import { runProgram } from "./program.ts";
import { createTerminal, EXIT, isClosedPipe } from "./terminal.ts";

const { env, argv } = process;
const [stdout, stderr] = [withWholeWrites(process.stdout), withWholeWrites(process.stderr)];
let writeError: Error | undefined;

function launchCommand(script: string): string[] {
  if (script.split(sep).includes("node_modules")) {
    if (existsSync("node_modules/.bin/loopwright")) return ["npx", "loopwright"];
  } else if (basename(script) === "loopwright" && env.PATH?.split(delimiter).includes(dirname(script))) {
    return ["loopwright"];
  }
  const near = relative(".", script);
  return ["node", near.startsWith("..") ? script : near];
}

/** Exiting drops whatever a pipe has not taken yet. */
async function flush(): Promise<void> {
  await Promise.all([stdout, stderr].map((stream) => new Promise((flushed) => stream.write("", flushed))));
  // A stream emits its error after it has called the write's callback.
  await new Promise(setImmediate);
}

async function exit(code: number): Promise<never> {
  await flush();
  if (writeError && (code === EXIT.done || code === EXIT.paused)) {
    printError(terminal, new Error(`The output could not be written: ${writeError.message}`));
    return exit(EXIT.failed);
  }
  // A client in `deps`, or a node that ignores its signal, would keep the process alive.
  process.exit(code);
}

const terminal = createTerminal({
  stdin: process.stdin,
  stdout,
  stderr,
  env,
  signals: process,
  launcher: launchCommand(argv[1] ?? ""),
});

// Not every writer waits for its write, so a failure is kept for `exit` to report.
for (const stream of [stdout, stderr]) {
  stream.on("error", (error) => {
    if (!isClosedPipe(error)) writeError ??= error;
  });
}

// What a workflow logs goes with the progress, so that stdout holds results alone.
const log = new Writable({
  write(chunk, _, next) {
    terminal.screen.print(String(chunk).replace(/\n$/, ""));
    next();
  },
});
Object.assign(console, new Console(log));

process.on("uncaughtException", (error) => {
  printError(terminal, error);
  void exit(EXIT.failed);
});
// The event loop is empty but the command has not finished. Node would exit without a message.
process.once("beforeExit", () => {
  printError(terminal, new Error("The workflow waits on a promise that nothing is left to settle."));
  void exit(EXIT.failed);
});

await loadEnvFile(terminal, ".env", env).catch((error) => {
  printError(terminal, error);
  return exit(EXIT.usage);
});
await exit(await runProgram(argv.slice(2), terminal));
