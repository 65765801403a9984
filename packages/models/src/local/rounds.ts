// Keeps a context's sequences in step. Left alone, those whose token is chosen first start their next step without the
// others, and each of the groups that form pays for a pass through the weights of its own.
import { setImmediate as nextCycle } from "node:timers/promises";

/** Runs `step` together with all the others that are asked for before the round under way has ended. */
export type InRound = <T>(step: () => Promise<T>) => Promise<T>;

export function rounds(beforeEach: () => void): InRound {
  let steps: Promise<unknown>[] = [];
  let nextRound: Promise<void> | undefined;

  async function startAfter(earlier: readonly Promise<unknown>[]): Promise<void> {
    await Promise.allSettled(earlier);
    // The callers of those steps get a moment to ask for their next.
    await nextCycle();
    nextRound = undefined;
    beforeEach();
  }

  return (step) => {
    if (!nextRound) [nextRound, steps] = [startAfter(steps), []];
    const result = nextRound.then(step);
    steps.push(result);
    return result;
  };
}
