import type { Frame, Scope } from "./scope.ts";

/** How long instant nodes may run on end before timers and I/O get a turn. */
const BREATH_MS = 10;

// Taken now, so that a test's fake timers cannot stall a run.
const soon: (callback: () => void) => unknown = globalThis.setImmediate ?? globalThis.setTimeout;

export const breathe = () => new Promise<void>((resolve) => void soon(resolve));

/** Gives a promise to await when the frame has run for too long without a break. */
export function keepBreathing(frame: Frame, now = performance.now()): Promise<void> | undefined {
  // A replay's order must not depend on the clock.
  if (now - frame.breathedAt <= BREATH_MS || frame.run.playback) return undefined;
  return breathe().then(() => {
    frame.breathedAt = performance.now();
  });
}

export function sleep(ms: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const abort = () => {
      clearTimeout(timer);
      reject(signal.reason);
    };
    const timer = setTimeout(() => {
      signal.removeEventListener("abort", abort);
      resolve();
    }, ms);
    signal.addEventListener("abort", abort, { once: true });
  });
}

/** A timeout whose clock can be held. */
export interface Deadline {
  hold(): void;
  release(): void;
  expire(): void;
  cancel(): void;
}

export function startDeadline(ms: number, expire: () => void): Deadline {
  let left = ms;
  let holds = 0;
  let since = performance.now();
  let timer = setTimeout(expire, left);
  return {
    expire,
    cancel() {
      holds = Infinity;
      clearTimeout(timer);
    },
    hold() {
      if (holds++ > 0) return;
      clearTimeout(timer);
      left -= performance.now() - since;
    },
    release() {
      if (--holds > 0) return;
      since = performance.now();
      timer = setTimeout(expire, Math.max(0, left));
    },
  };
}

/** Runs `work` with every timeout around `scope` on hold. */
export async function offTheClock<T>(scope: Scope, work: () => Promise<T>): Promise<T> {
  const deadlines: Deadline[] = [];
  for (let at: Scope | undefined = scope; at; at = at.parent) if (at.deadline) deadlines.push(at.deadline);
  for (const deadline of deadlines) deadline.hold();
  try {
    return await work();
  } finally {
    for (const deadline of deadlines) deadline.release();
  }
}
