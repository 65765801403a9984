// Everything that the command takes from its process, so that a test can replace it.
import type { EventEmitter } from "node:events";
import type { Readable, Writable } from "node:stream";
import { createScreen, type Screen } from "./output/screen.ts";

export type Output = Writable & { isTTY?: boolean; columns?: number; rows?: number };

export interface Host {
  readonly stdin: Readable & { isTTY?: boolean; setRawMode?(isRaw: boolean): unknown };
  readonly stdout: Output;
  readonly stderr: Output;
  readonly env: Readonly<Record<string, string | undefined>>;
  /** Sends "SIGINT" and "SIGTERM". */
  readonly signals: Pick<EventEmitter, "on" | "off">;
  /** The words that start this command in the user's shell, such as ["npx", "loopwright"]. */
  readonly launcher: readonly string[];
}

export interface Terminal extends Host {
  /** Progress and messages go here, which keeps them clear of the live lines. */
  readonly screen: Screen;
  /** Whether a person is there to answer. */
  readonly interactive: boolean;
  exitCode: number;
}

export const EXIT = { done: 0, failed: 1, usage: 2, paused: 3, interrupted: 130 } as const;

export function createTerminal(host: Host): Terminal {
  const screen = createScreen(host.stderr, host.env);
  return {
    ...host,
    screen,
    get interactive() {
      return host.stdin.isTTY === true && !host.stdin.readableEnded && screen.isLive;
    },
    exitCode: EXIT.done,
  };
}

/** Whether a write failed only because its reader had left. */
export function isClosedPipe({ code }: NodeJS.ErrnoException): boolean {
  return code === "EPIPE" || code === "ERR_STREAM_DESTROYED";
}

/** Writes a line to stdout and waits until it has gone. False if the reader has left, as `head` does. */
export function printResult({ stdout, screen }: Terminal, text: string): Promise<boolean> {
  if (stdout.isTTY) screen.erase();
  return new Promise((resolve, reject) => {
    stdout.write(`${text}\n`, (error?: NodeJS.ErrnoException | null) => {
      if (!error) resolve(true);
      else if (isClosedPipe(stdout.errored ?? error)) resolve(false);
      else reject(new Error(`The result could not be written: ${(stdout.errored ?? error).message}`, { cause: error }));
    });
  });
}
