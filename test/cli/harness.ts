// Runs the command in this process, on streams that the test holds and a store of its own.
import { EventEmitter } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { PassThrough } from "node:stream";
import { stripVTControlCharacters } from "node:util";
import { createTerminal, runProgram } from "@loopwright/cli";
import { onTestFinished, vi } from "vitest";

export const ROOT = resolve(import.meta.dirname, "../..");
export const BIN = join(ROOT, "dist/cli.js");
export const flow = (name: string) => join(import.meta.dirname, "flows", `${name}.ts`);

/** The imports of a workflow that a test writes. */
export const HEADER = `import { each, workflow } from "loopwright"; import { z } from "zod";`;

export const KEYS = { enter: "\r", down: "\x1b[B", up: "\x1b[A", ctrlC: "\x03", backspace: "\x7f" };

interface Options {
  stdin?: string | Buffer;
  env?: Record<string, string | undefined>;
  /** Pretend to be a terminal of this many columns. */
  columns?: number;
}

/** A folder inside the package, so that a workflow written there can import "loopwright". */
export function project() {
  mkdirSync(join(ROOT, "out"), { recursive: true });
  const dir = mkdtempSync(join(ROOT, "out", "test-"));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  const store = join(dir, "runs.db");

  function file(name: string, content: string | Buffer) {
    writeFileSync(join(dir, name), content);
    return join(dir, name);
  }

  function start(args: string[], { stdin: given, env, columns }: Options = {}) {
    const stream = () => Object.assign(new PassThrough(), columns ? { isTTY: true, columns, rows: 24 } : {});
    const [stdin, stdout, stderr] = [Object.assign(stream(), { setRawMode() {} }), stream(), stream()];
    const heard = { stdout: "", stderr: "" };
    stdout.setEncoding("utf8").on("data", (text) => (heard.stdout += text));
    stderr.setEncoding("utf8").on("data", (text) => (heard.stderr += text));
    if (!columns) stdin.end(given);
    const signals = new EventEmitter();
    const host = { stdin, stdout, stderr, signals, env: { LOOPWRIGHT_STORE: store, ...env }, launcher: ["loopwright"] };
    const done = runProgram(args, createTerminal(host)).then((code) => ({ code, ...heard }));

    let read = 0;
    /** Waits for stderr to show this, after whatever was waited for last. */
    async function sees(text: string) {
      const look = () => {
        const fresh = stripVTControlCharacters(heard.stderr.slice(read));
        if (!fresh.includes(text)) throw new Error(`Expected ${JSON.stringify(text)} in:\n${fresh}`);
        read = heard.stderr.length;
      };
      await vi.waitFor(look, { timeout: 15_000, interval: 5 });
    }
    async function answers(prompt: string, keys: string) {
      await sees(prompt);
      stdin.write(keys);
    }
    return { done, heard, stdin, stdout, sees, answers, interrupt: () => signals.emit("SIGINT") };
  }

  return { dir, store, file, start, cli: (args: string[], options?: Options) => start(args, options).done };
}

export const jsonLines = (text: string) =>
  text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
