// The client's own stdio transport ends only the process that it started, which leaves a server behind `npx` or a
// script running. This one ends the whole tree, and keeps the stderr that says why a server died.
import { stripVTControlCharacters } from "node:util";
import type { Redact } from "@loopwright/base";
import { type JSONRPCMessage, ReadBuffer, serializeMessage, type Transport } from "@modelcontextprotocol/client";
import { getDefaultEnvironment } from "@modelcontextprotocol/client/stdio";
import { atMost, type ProcessTree, startTree } from "../capabilities/process-tree.ts";
import type { Program } from "./config/types.ts";

const MAX_MESSAGE_BYTES = 64 * 1024 * 1024;
const STDERR_CHARS = 4000;
/** How long a server has to exit by itself once its input has closed. */
const EXIT_WAIT_MS = 500;

export class ProgramTransport implements Transport {
  onclose?: () => void;
  onerror?: (error: Error) => void;
  onmessage?: (message: JSONRPCMessage) => void;

  // The client tells a stdio transport from others by its `pid` and `stderr`.
  pid: number | undefined;
  stderr = "";
  /** Why it ended, if it was not asked to. */
  ending: string | undefined;

  readonly #buffer = new ReadBuffer({ maxBufferSize: MAX_MESSAGE_BYTES });
  #tree: Promise<ProcessTree> | undefined;
  #closing: Promise<void> | undefined;

  constructor(private readonly program: Program) {}

  async start(): Promise<void> {
    if (this.#closing) throw new Error("It was closed before it started.");
    const { command, args, cwd, env } = this.program;
    this.#tree = startTree(command, args, { cwd, env: { ...getDefaultEnvironment(), ...env } });
    const { child, exited } = await this.#tree;
    this.pid = child.pid;
    child.stdout.on("data", (chunk: Buffer) => this.#read(chunk));
    child.stderr.setEncoding("utf8").on("data", (text: string) => {
      this.stderr = (this.stderr + text).slice(-STDERR_CHARS);
    });
    // A write fails only when the server has gone, which its exit reports.
    child.stdin.on("error", () => {});
    exited.then((how) => this.#fail(`It ended with ${how}.`));
  }

  async send(message: JSONRPCMessage): Promise<void> {
    const stdin = (await this.#tree)?.child.stdin;
    if (stdin?.writable) stdin.write(serializeMessage(message));
  }

  close(): Promise<void> {
    this.#closing ??= this.#shutDown();
    return this.#closing;
  }

  /** The end of its stderr, safe to print. */
  endOfStderr(redact: Redact): string {
    const plain = stripVTControlCharacters(this.stderr).replace(/[^\P{Cc}\n\t]/gu, "");
    return redact(plain, this.stderr.length < STDERR_CHARS ? undefined : "start").trim();
  }

  async #shutDown(): Promise<void> {
    const tree = await this.#tree?.catch(() => undefined);
    if (tree) {
      await tree.stop(() => {
        tree.child.stdin.end();
        return atMost(EXIT_WAIT_MS, tree.exited);
      });
    }
    this.onclose?.();
  }

  #fail(why: string): void {
    if (!this.#closing) this.ending = why;
    this.close();
  }

  #read(chunk: Buffer): void {
    try {
      this.#buffer.append(chunk);
    } catch {
      this.#fail("It sent a message over the limit of 64 MiB, and was stopped.");
    }
    for (;;) {
      try {
        const message = this.#buffer.readMessage();
        if (message === null) return;
        this.onmessage?.(message);
      } catch (error) {
        // Servers log to stdout by mistake. The lines after that one are still good.
        this.onerror?.(error as Error);
      }
    }
  }
}
