// The reviewers at this server, so that stopping it loses none of their answers and locks none of their items.
import { setTimeout as sleep } from "node:timers/promises";
import { questionHolds } from "@loopwright/batch";
import type { Store } from "@loopwright/engine";
import type { DealRequest } from "../../desk-views.ts";

/** A page keeps an answer for five seconds, in case it is taken back. */
const WAIT_FOR_ANSWERS_MS = 7000;

export function trackReviewers(store: Store) {
  /** For each reviewer, the keys of the answers that their page has not sent yet, and when it said so. */
  const waiting = new Map<string, { keys: Set<string>; at: number }>();
  const isWaiting = () =>
    [...waiting.values()].some(({ keys, at }) => keys.size > 0 && performance.now() < at + WAIT_FOR_ANSWERS_MS);

  return {
    noteDeal({ reviewer, answered, isLeaving }: DealRequest): void {
      waiting.set(reviewer, { keys: new Set(isLeaving ? [] : answered), at: performance.now() });
    },

    noteAnswer(key: string): void {
      for (const { keys } of waiting.values()) keys.delete(key);
    },

    async waitForAnswers(): Promise<void> {
      const until = performance.now() + WAIT_FOR_ANSWERS_MS;
      while (isWaiting() && performance.now() < until) await sleep(50);
    },

    async releaseItems(): Promise<void> {
      const holds = questionHolds(store);
      for (const { key, by } of waiting.size > 0 ? await holds.list() : [])
        if (waiting.has(by)) await holds.release(key);
    },
  };
}
