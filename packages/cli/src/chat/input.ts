// What the person types in a chat, or what is piped to stdin instead.
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import type { Terminal } from "../terminal.ts";

export interface ChatInput {
  /** The next message. It is undefined at the end of the input, or once `signal` aborts. */
  message(signal: AbortSignal): Promise<string | undefined>;
  /** Anything but a yes is a no. */
  confirm(prompt: string, signal: AbortSignal): Promise<boolean>;
  close(): void;
}

const YES = /^\s*y(es)?\s*$/i;
const NO = /^\s*no?\s*$/i;
/** Keys that arrive closer together than this were pasted, or were waiting in the terminal's buffer. */
const BURST_MS = 25;

/** It holds the terminal only while it waits, so between prompts Ctrl-C is a signal and other prompts can be used. */
export function typedInput({ stdin, stderr, screen }: Terminal, onInterrupt: () => void): ChatInput {
  const history: string[] = [];

  function read(prompt: string, signal: AbortSignal, earlier: string[]): Promise<string | undefined> {
    if (signal.aborted || stdin.readableEnded) return Promise.resolve(undefined);
    const editor = createInterface({ input: stdin, output: stderr, terminal: true, prompt, history: earlier, signal });
    const lines: string[] = [];
    let timer: NodeJS.Timeout | undefined;
    editor.on("line", (line) => {
      lines.push(line);
      clearTimeout(timer);
      timer = setTimeout(() => editor.close(), BURST_MS);
    });
    editor.on("SIGINT", () => {
      // As in a shell, Ctrl-C first drops what has been typed.
      if (editor.line === "" || earlier !== history) return onInterrupt();
      editor.write(null, { ctrl: true, name: "e" });
      editor.write(null, { ctrl: true, name: "u" });
    });
    editor.prompt();
    return new Promise((resolve) => {
      editor.once("close", () => {
        if (lines.length === 0 || editor.line !== "") stderr.write("\n");
        resolve(lines.length === 0 ? undefined : [...lines, editor.line].join("\n").trimEnd());
      });
    });
  }

  return {
    message: (signal) => read(`${screen.colors.cyan(">")} `, signal, history),
    async confirm(prompt, signal) {
      // What was typed before the question appeared is no answer to it.
      const early = createInterface({ input: stdin, terminal: true }).on("SIGINT", onInterrupt);
      await sleep(BURST_MS);
      early.close();
      return YES.test((await read(`${prompt} [y/N] `, signal, [])) ?? "");
    },
    close() {},
  };
}

/** One message a line. A question takes the next line only if that is a yes or a no. */
export function pipedInput({ stdin, screen }: Terminal): ChatInput {
  const reader = createInterface({ input: stdin, crlfDelay: Infinity });
  const lines = reader[Symbol.asyncIterator]();
  let next: Promise<IteratorResult<string>> | undefined;

  async function peek(signal: AbortSignal): Promise<string | undefined> {
    const close = () => reader.close();
    if (signal.aborted) return undefined;
    signal.addEventListener("abort", close);
    try {
      for (;;) {
        next ??= lines.next();
        const { done, value } = await next;
        if (done || value.trim() !== "") return value?.replace(/^\ufeff/, "");
        next = undefined;
      }
    } finally {
      signal.removeEventListener("abort", close);
    }
  }

  return {
    async message(signal) {
      const line = await peek(signal);
      next = undefined;
      return line;
    },
    async confirm(prompt, signal) {
      screen.print(`${prompt} [y/N]`);
      const line = (await peek(signal)) ?? "";
      if (YES.test(line) || NO.test(line)) next = undefined;
      return YES.test(line);
    },
    close: () => reader.close(),
  };
}
