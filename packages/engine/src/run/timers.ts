// The engine's use of time: yielding to the event loop, the real clock, and a node's timeout.
import { LONGEST_TIMER } from "@loopwright/base";
import type { Scope } from "../context/scope.ts";
import type { Run } from "./run.ts";
import type { Clock } from "./types.ts";

/** How long instant nodes may run in a row before timers and I/O get a turn. */
const YIELD_AFTER_MS = 10;

// Taken now, so that a test's fake timers cannot stall a run.
export const onNextTurn: (callback: () => void) => unknown =
  globalThis.setImmediate ?? globalThis.setTimeout.bind(globalThis);

export const yieldToEventLoop = () => new Promise<void>((resolve) => void onNextTurn(resolve));

const nextTick = globalThis.process?.nextTick ?? onNextTurn;

/** Calls back once every promise that is settled now, or by those, has been dealt with. */
export const afterMicrotasks = (callback: () => void) => void Promise.resolve().then(() => nextTick(callback));

/** Whether the run has gone on for too long without `yieldTurn`. A replay never yields, since its order is fixed. */
export const mustYield = ({ root }: Run) => performance.now() - root.yieldedAt > YIELD_AFTER_MS && !root.playback;

/** Lets timers and I/O have a turn. All of a run's parallel work waits for the same turn, so none overtakes another. */
export function yieldTurn({ root }: Run): Promise<void> {
  root.nextTurn ??= yieldToEventLoop().then(() => {
    root.nextTurn = undefined;
    root.yieldedAt = performance.now();
  });
  return root.nextTurn;
}

export function delay(ms: number, signal: AbortSignal): Promise<void> {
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

export const realClock: Clock = {
  now: () => Date.now(),
  async sleep(ms, signal) {
    const until = Date.now() + ms;
    for (let left = ms; left > 0; left = until - Date.now()) await delay(Math.min(left, LONGEST_TIMER), signal);
  },
};

/** A timeout that can be put on hold. */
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

/** Runs `work` with the timeout of every node around `scope` on hold. */
export async function withTimeoutsHeld<T>(scope: Scope, work: () => Promise<T>): Promise<T> {
  const deadlines: Deadline[] = [];
  for (let at: Scope | undefined = scope; at; at = at.parent) if (at.deadline) deadlines.push(at.deadline);
  for (const deadline of deadlines) deadline.hold();
  try {
    return await work();
  } finally {
    for (const deadline of deadlines) deadline.release();
  }
}
