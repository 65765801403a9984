// A clock for tests, whose time moves only when the test or a sleep moves it.
import { type Clock, parseDuration } from "@loopwright/engine";

export interface TestClock extends Clock {
  /** Moves the time forward by a duration such as "3d", or by milliseconds. */
  advance(duration: string | number): void;
}

interface Sleeper {
  readonly until: number;
  /** A deadline ends when the time reaches it. The clock never skips to one. */
  readonly isDeadline: boolean;
  wake(): void;
}

// Taken now, so that a test's fake timers cannot stall a sleep.
const { setImmediate } = globalThis;

/**
 * A clock for tests. A sleep takes no real time, since the clock skips to its end. Concurrent sleeps end in order.
 * @example
 * ```ts
 * import { testClock } from "loopwright/testing";
 * const clock = testClock("2027-01-04T09:00:00Z"); // Give it to a run as `clock`.
 * clock.advance("3d");
 * ```
 */
export function testClock(start: Date | string | number = Date.now()): TestClock {
  let time = new Date(start).getTime();
  if (Number.isNaN(time)) throw new TypeError(`testClock() takes a date, such as "2027-01-04T09:00:00Z".`);
  const sleepers = new Set<Sleeper>();
  let willSkip = false;

  /** Wakes one sleeper in each turn of the event loop, since it may start a sleep that ends before the others do. */
  function skipSoon(): void {
    if (willSkip || sleepers.size === 0) return;
    willSkip = true;
    setImmediate(() => {
      willSkip = false;
      let first: Sleeper | undefined;
      const isSleeping = [...sleepers].some(({ isDeadline, until }) => !isDeadline || until <= time);
      if (!isSleeping) return;
      for (const sleeper of sleepers) if (!first || sleeper.until < first.until) first = sleeper;
      time = Math.max(time, first?.until ?? time);
      first?.wake();
      skipSoon();
    });
  }

  return {
    now: () => time,
    advance(duration) {
      time += parseDuration(duration);
      skipSoon();
    },
    sleep: (ms, signal, kind) =>
      new Promise((resolve, reject) => {
        signal.throwIfAborted();
        const end = () => {
          sleepers.delete(sleeper);
          signal.removeEventListener("abort", end);
          if (signal.aborted) reject(signal.reason);
          else resolve();
        };
        const sleeper = { until: time + ms, isDeadline: kind === "deadline", wake: end };
        sleepers.add(sleeper);
        signal.addEventListener("abort", end);
        skipSoon();
      }),
  };
}
