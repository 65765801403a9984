// Hands the outcomes of calls to a node in the order in which they were stored, one for each turn of the event loop.
//
// Concurrent code takes a path that depends on which result arrives first. If the first run and every replay get their
// outcomes in the same order, each after the code that waited for the last one has run, they take the same path. Only
// calls that have been made are in the queue, so nothing ever waits for a call that changed code no longer makes.
import { onNextTurn } from "../run/timers.ts";
import { turnOf } from "./chains.ts";
import { commit, type Scope, throwIfStopped } from "./scope.ts";

/** Outcomes that wait to be handed over, the earliest last. */
export type OutcomeQueue = { readonly order: number; readonly release: () => void }[];

/** Resolves when it is the turn of the outcome that was stored as number `order`. */
export async function waitForTurn(scope: Scope, order: number): Promise<void> {
  if (!scope.repeatable) return;
  const { root } = scope.run;
  root.outcomes ??= [];
  const queue = root.outcomes;
  await new Promise<void>((release) => {
    queue.splice(placeIn(queue, order), 0, { order, release });
    onNextTurn(() => queue.pop()?.release());
  });
  turnOf(root).isEngines = true;
  throwIfStopped(scope);
}

function placeIn(queue: OutcomeQueue, order: number): number {
  let [low, high] = [0, queue.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((queue[middle]?.order as number) > order) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** `waitForTurn` for an outcome that is new. A playback already hands these over one at a time, in its own order. */
export function waitForNewTurn(scope: Scope, order: number): Promise<void> {
  if (scope.repeatable) scope.attempt.latestOutcome = Math.max(scope.attempt.latestOutcome, order);
  return queueUnlessPlayed(scope, order);
}

/** Resolves once every outcome that waits for its turn has been handed over. */
export const waitForAllTurns = (scope: Scope) => queueUnlessPlayed(scope, scope.run.root.nextOrder++);

async function queueUnlessPlayed(scope: Scope, order: number): Promise<void> {
  const { playback, outcomes } = scope.run.root;
  if (!playback || outcomes?.length) await waitForTurn(scope, order);
}

/** Stores an outcome that has just been noted, then waits for its turn. */
export async function commitInTurn(scope: Scope, order: number): Promise<void> {
  await commit(scope);
  await waitForNewTurn(scope, order);
}
