// When several branches fail at about the same time, timing decides which of them fails the step, and how far the others
// get. This makes a `parallel` or an `each` fail through the recorded branch, at the recorded point.
import { setTimeout as sleep } from "node:timers/promises";
import type { RecordedEntry } from "../recording/format.ts";
import { failedPartKey, groupsAround, partOf } from "../recording/keys.ts";
import { waitLimitMs } from "./compare.ts";
import type { Entries } from "./entries.ts";
import type { WaitForTurn } from "./turns.ts";

/** After every outcome that the recording has. */
const LAST = Number.MAX_SAFE_INTEGER;

export function recordedFailures(entries: Entries, waitForTurn: WaitForTurn, replayEnded: AbortSignal) {
  const waits = new Map<RecordedEntry, { reached: AbortController; outcome: Promise<boolean> }>();
  const hasHappened = (failure: RecordedEntry) => entries.lastTaken(failure.key) === failure;

  /** Waits for a recorded failure. Gives false if today's code takes much longer to get there than the recording did. */
  function waitForFailure(failure: RecordedEntry): Promise<boolean> {
    let wait = waits.get(failure);
    if (!wait) {
      const reached = new AbortController();
      const signal = AbortSignal.any([replayEnded, reached.signal]);
      const outcome = sleep(waitLimitMs(entries, failure.key), false, { signal }).catch(() => true);
      wait = { reached, outcome };
      waits.set(failure, wait);
    }
    return wait.outcome;
  }

  /** Looks for a branch's failure that the recording has before this call's next outcome, and that has yet to happen. */
  function pendingBefore(key: string) {
    const outcome = entries.peek("call", key);
    for (const group of outcome ? groupsAround(key) : []) {
      const failure = entries.peek("failure", failedPartKey(group));
      if (!failure || hasHappened(failure) || entries.orderOf(failure) > entries.orderOf(outcome as RecordedEntry))
        continue;
      return { isOwnBranch: partOf(key, group) === failure.name, waitForIt: () => waitForFailure(failure) };
    }
    return undefined;
  }

  async function beforeFailure({ key, part, error }: { key: string; part: string; error: unknown }): Promise<void> {
    const recorded = entries.peek("failure", failedPartKey(key));
    if (recorded?.name === part) {
      await waitForTurn(entries.orderOf(recorded));
      entries.take("failure", recorded.key);
      waits.get(recorded)?.reached.abort();
      return;
    }
    // Format 1 does not say which branch it was, but the step's error quotes what that branch threw.
    const stepError = entries.stepsAround(key).findLast((step) => step.error)?.error;
    if (!recorded && stepError?.message.includes(String(Object(error).message))) return;
    await waitForTurn(LAST);
    if (recorded && !hasHappened(recorded)) await waitForFailure(recorded);
  }

  return { pendingBefore, beforeFailure };
}
