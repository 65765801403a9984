import { setImmediate } from "node:timers/promises";

export type WaitForTurn = (order: number) => Promise<void>;

/** Gives a function that resolves its callers one at a time, the lowest `order` first. */
export function createTurns(): WaitForTurn {
  /** The highest order first. */
  const waiting: { order: number; release: () => void }[] = [];
  let releasing = false;

  async function releaseAll(): Promise<void> {
    releasing = true;
    while (waiting.length > 0) {
      // The code that got the last outcome makes its next call first.
      await setImmediate();
      waiting.pop()?.release();
    }
    releasing = false;
  }

  return (order) =>
    new Promise((release) => {
      waiting.splice(waiting.findLastIndex((other) => other.order > order) + 1, 0, { order, release });
      if (!releasing) releaseAll();
    });
}
