// Replaces every record, wait and answer, and gives their outcomes in the order that the recording has them. So a
// race has the same winner, and a branch's failure stops its siblings at the same point.
import { quote } from "@loopwright/base";
import type { PlayedCall, Question } from "@loopwright/engine";
import { ModelError, type ModelErrorCode } from "@loopwright/models";
import type { CallEntry } from "../recording/format.ts";
import { isWait, openWaitKey, rootOf } from "../recording/keys.ts";
import type { Comparison } from "./compare.ts";
import { added } from "./difference.ts";
import type { Entries } from "./entries.ts";
import { recordedFailures } from "./failures.ts";
import { createTurns } from "./turns.ts";

export function recordedOutcomes(entries: Entries, comparison: Comparison) {
  const waitForTurn = createTurns();
  const failures = recordedFailures(entries, waitForTurn, comparison.signal);

  async function record(call: PlayedCall): Promise<unknown> {
    const pending = failures.pendingBefore(call.key);
    // In the recording, a branch failed before this call ended, so the call's next outcome belongs to a retry. In the
    // branch that failed, the call gets its previous outcome again. In any other branch, it never ends.
    const earlier = pending?.isOwnBranch ? (entries.lastTaken(call.key) as CallEntry | undefined) : undefined;
    if (pending && !earlier && (await pending.waitForIt())) return new Promise(() => {});
    const entry = earlier ?? entries.take("call", call.key);
    if (!entry && isWait(call.key) && entries.reach("wait", openWaitKey(rootOf(call.key), call))) throw call.pause();

    const work = { type: "call", name: call.name, key: call.key } as const;
    if (!entry) comparison.reportUnrecorded(call, work, call.input);
    await waitForTurn(entry && !entry.cutOff ? entries.orderOf(entry) : Infinity);

    if (!entry) return comparison.waitForStepToEnd(call, added(work, call.input));
    if (entry.cutOff) return cutOffAgain(call, entry);
    if (entry.error) throw restoreError(call, entry.error);
    if (call.name === "model") call.count((entry.value as { usage?: Record<string, number> } | null)?.usage ?? {});
    return entry.value;
  }

  function cutOffAgain(call: PlayedCall, entry: CallEntry): Promise<never> {
    const timedOut = entries.stepsAround(call.key).findLast(({ error }) => error?.code === "timeout");
    const refusal = entry.cutOff === "met" ? call.refusal() : undefined;
    if (timedOut) call.timeOut(timedOut.key);
    else if (refusal) throw refusal;
    const problem = `the recording cut call ${quote(call.name)} off, and today's code goes on waiting for it.`;
    return comparison.waitForStepToEnd(call, { kind: "call", problem });
  }

  async function answer({ id }: Question): Promise<unknown> {
    const entry = entries.takeQuestion(id);
    if (entry?.answer !== undefined) await waitForTurn(entries.orderOf(entry));
    return entry?.answer;
  }

  return { record, answer, beforeFailure: failures.beforeFailure };
}

function restoreError(call: PlayedCall, thrown: NonNullable<CallEntry["error"]>): unknown {
  // Format 1 kept none of the fields that code expects a ModelError to have.
  if (thrown.name === "ModelError" && !thrown.fields)
    return new ModelError(thrown.code as ModelErrorCode, thrown.message);
  return call.restoreError(thrown);
}
