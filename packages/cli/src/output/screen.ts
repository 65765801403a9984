// Writes to stderr: ordinary lines and, at a terminal, live lines below them that are redrawn in place.
import picocolors from "picocolors";
import type { Host, Output } from "../terminal.ts";

export type Colors = ReturnType<typeof picocolors.createColors>;

export interface Screen {
  /** Whether lines can be redrawn. */
  readonly isLive: boolean;
  readonly colors: Colors;
  readonly columns: number;
  readonly rows: number;
  /** Prints a line that stays. The caller must have escaped its text. */
  print(line: string): void;
  /** Redraws `lines` several times a second, until the function that it gives is called. */
  animate(lines: (spinner: string) => readonly string[]): Promise<() => void>;
  /** Clears the redrawn lines until their next frame, so that something else can write. */
  erase(): void;
  /** Stops drawing while `work`, such as a prompt, uses the terminal. Lines printed meanwhile appear afterwards. */
  suspendFor<T>(work: () => Promise<T>): Promise<T>;
}

const SPINNER = [..."⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏"];
const FRAME_MS = 80;

export function colorsFor(stream: Output, env: Host["env"]): Colors {
  const forced = env.FORCE_COLOR ? env.FORCE_COLOR !== "0" : undefined;
  return picocolors.createColors(!env.NO_COLOR && (forced ?? (stream.isTTY === true && env.TERM !== "dumb")));
}

export function createScreen(stream: Output, env: Host["env"]): Screen {
  const isLive = stream.isTTY === true && env.TERM !== "dumb";
  let erase = () => {};
  let waiting: string[] | undefined;

  function print(line: string): void {
    if (waiting) return void waiting.push(line);
    erase();
    stream.write(`${line}\n`);
  }

  return {
    isLive,
    get colors() {
      return colorsFor(stream, env);
    },
    get columns() {
      return stream.columns || 80;
    },
    get rows() {
      return stream.rows || 24;
    },
    print,
    erase: () => erase(),

    async animate(lines) {
      if (!isLive) return () => {};
      const { createLogUpdate } = await import("log-update");
      // A hidden cursor would stay hidden if the process were killed.
      const update = createLogUpdate(stream, { showCursor: true });
      let frame = 0;
      const timer = setInterval(() => {
        if (waiting) return;
        const drawn = lines(SPINNER[frame++ % SPINNER.length] as string);
        if (drawn.length > 0) update(drawn.join("\n"));
        else update.clear();
      }, FRAME_MS).unref();
      erase = update.clear;
      return () => {
        clearInterval(timer);
        update.clear();
      };
    },

    async suspendFor(work) {
      erase();
      const held: string[] = [];
      waiting = held;
      try {
        return await work();
      } finally {
        waiting = undefined;
        held.forEach(print);
      }
    },
  };
}
