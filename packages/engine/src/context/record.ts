// `ctx.record`: runs a function once, and gives its kept result whenever the node runs again.

import { checkRules, is, type Json, quote, required } from "@loopwright/base";
import { $ZodBoolean } from "zod/v4/core";
import { restoreThrown, withCauses } from "../errors/thrown.ts";
import { enforceBudgets } from "../run/budget.ts";
import { mustYield, yieldTurn } from "../run/timers.ts";
import { toKeptJson } from "../state/json.ts";
import type { KeptWork } from "../store/kept.ts";
import { canAsk, obtainAnswer } from "./ask.ts";
import { type Call, callsOf, openCall } from "./calls.ts";
import { startChain } from "./chains.ts";
import { canFollowAwaits, currentRecord, runAs } from "./current.ts";
import { idempotencyKey, runAgainSegment } from "./keys.ts";
import { commitInTurn, waitForTurn } from "./order.ts";
import { playedCall } from "./playback.ts";
import { isPause, note, Pause, refuseCaughtPause, type Scope, throwIfStopped } from "./scope.ts";
import { keepThrow, replayThrow, throwIfLaterCallWasKept } from "./throws.ts";
import type { RecordOptions } from "./types.ts";

type Work = (call: { key: string }) => unknown;
type OnCrash = NonNullable<RecordOptions["onCrash"]>;

export const CALL_RULES = { name: required(is.text), work: required(is.function) };
const RECORD_RULES = {
  onCrash: is.oneOf("retry", "ask", "fail"),
  input: is.anything,
  variant: is.text,
  shown: is.anything,
};
const YES_OR_NO = new $ZodBoolean({ type: "boolean" });

export async function record(scope: Scope, name: string, work: Work, options?: RecordOptions): Promise<unknown> {
  checkRules("ctx.record(name, work)", { name, work }, CALL_RULES);
  checkRules("ctx.record()", options, RECORD_RULES);
  const input = toKeptJson(`The input of record ${quote(name)}`, options?.input);
  const onCrash = options?.onCrash ?? "retry";
  const call = openCall(scope, "record", name, input, options?.variant);
  const kept: KeptWork = scope.repeatable ? call.scope.kept : {};
  const { playback, storedOrders } = scope.run.root;

  const thrown = replayThrow(call) ?? (kept.done ? undefined : throwIfLaterCallWasKept(call));
  if (thrown) return thrown;
  if (kept.done) {
    await waitForTurn(scope, kept.done.order);
    return kept.done.value;
  }
  if (kept.notJson) {
    // Only a person who resumes the run may have finished work done again.
    if (kept.notJson.order >= storedOrders) return keepNotJson(call, name, restoreThrown(kept.notJson.error));
    await confirmRunAgain(call.scope, name, onCrash === "fail" ? "fail" : "ask", input, finishedAsNotJson(name));
  } else if (kept.underWay) await confirmRunAgain(call.scope, name, onCrash, input, cutOff(name));

  if (!playback) return runAndKeep(call, name, work);
  const refusal = () => (onCrash === "retry" ? undefined : notRunAgain(cutOff(name)));
  const shown = toKeptJson(`What is shown of record ${quote(name)}`, options?.shown) ?? input;
  return runAndKeep(call, name, () => playback.record({ ...playedCall(call.scope, name), input: shown, refusal }));
}

async function runAndKeep(call: Call, name: string, work: Work): Promise<unknown> {
  const own = call.scope;
  const scope = own.parent as Scope;
  const calls = callsOf(scope);
  const earlierThrows = (own.repeatable && own.kept.throws?.length) || 0;
  const running = { scope: own, earlierThrows, outer: currentRecord(), paused: false };

  if (mustYield(scope.run)) await yieldTurn(scope.run);
  throwIfStopped(scope);
  enforceBudgets(scope.run);
  // This commit also proves that the run is still ours, just before the work acts on the world.
  note(own, { type: "$begin" });
  await scope.run.root.writer?.commitToDisk();
  throwIfStopped(scope);

  const madeBefore = calls.made;
  // The work may have caught a pause. What it then returns or throws must not stand in for the answer.
  const hasPaused = () => (canFollowAwaits ? running.paused : calls.lastPaused > madeBefore);
  let returned: unknown;
  try {
    const key = idempotencyKey(scope.run.root.id, own.key);
    returned = await runAs({ scope, record: running }, () => startChain(own, () => work({ key })));
  } catch (error) {
    // Work that was stopped may have taken effect, so it stays marked as unfinished.
    if (scope.stopped || !scope.visit.active) throw error;
    if (!(error instanceof Pause) && !hasPaused()) return keepThrow(call, error, { name });
    note(own, { type: "$throw", name });
    if (!isPause(error)) throw refuseCaughtPause(scope, error);
    throw error instanceof Pause ? error : new Pause([]);
  }

  throwIfStopped(scope);
  if (hasPaused()) {
    note(own, { type: "$throw", name });
    throw refuseCaughtPause(scope, undefined);
  }
  let value: Json | undefined;
  try {
    value = toKeptJson(`The result of record ${quote(name)}`, returned);
  } catch (error) {
    if (!scope.visit.active) throw error;
    return keepNotJson(call, name, error);
  }
  if (scope.visit.active) await commitInTurn(scope, note(own, { type: "$record", name, value }));
  return value;
}

const notJsonErrors = new WeakSet<object>();

function keepNotJson(call: Call, name: string, error: unknown): Promise<never> {
  notJsonErrors.add(Object(error));
  return keepThrow(call, error, { name, finished: true });
}

/** Whether a node failed over a record's result that is not JSON. The work is done, so a retry could not help. */
export const isResultNotJson = (error: unknown) =>
  [...withCauses(error)].some((cause) => notJsonErrors.has(cause as object));

const cutOff = (name: string) =>
  `${quote(name)} was cut off before it finished, so it may or may not have taken effect.`;

const finishedAsNotJson = (name: string) =>
  `${quote(name)} has finished and taken effect, but its result was not JSON and could not be kept.`;

const notRunAgain = (problem: string) =>
  Object.assign(new Error(`${problem} It was not run again.`), { code: "cut_off" });

/** Throws unless the record may run again. */
async function confirmRunAgain(own: Scope, name: string, onCrash: OnCrash, data: Json | undefined, problem: string) {
  if (onCrash === "retry") return;
  if (onCrash === "ask" && canAsk(own)) {
    const question = { prompt: `${problem} Run it again?`, schema: YES_OR_NO, data };
    if (await obtainAnswer(own, runAgainSegment(own.kept.tries as number), name, question)) return;
  }
  throw notRunAgain(problem);
}
