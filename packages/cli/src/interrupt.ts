// What Ctrl-C and SIGTERM do to work that is under way.
import type { Terminal } from "./terminal.ts";

const SIGNALS = ["SIGINT", "SIGTERM"] as const;
/** Under npm, one Ctrl-C arrives twice: from the terminal, and passed on by npm. */
export const DUPLICATE_SIGNAL_MS = 1000;

export const interrupted = () => Object.assign(new Error("Interrupted."), { code: "aborted" });

/** Ctrl-C aborts the signal, so that the work can stop cleanly. A second Ctrl-C rejects without waiting for it. */
export async function interruptible<T>({ signals }: Terminal, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  let firstAt = Infinity;
  let listener = () => {};
  const abandoned = new Promise<never>((_, reject) => {
    listener = () => {
      if (Date.now() - firstAt > DUPLICATE_SIGNAL_MS) reject(interrupted());
      firstAt = Math.min(firstAt, Date.now());
      controller.abort();
    };
  });
  for (const name of SIGNALS) signals.on(name, listener);
  try {
    return await Promise.race([work(controller.signal), abandoned]);
  } finally {
    for (const name of SIGNALS) signals.off(name, listener);
  }
}
