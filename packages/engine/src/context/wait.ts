// `ctx.sleep` and `ctx.waitFor`. A wait keeps its wake time when it is first made, and its outcome as a record.

import { checkRules, checkValue, is, type Json, quote, required } from "@loopwright/base";
import { EngineError } from "../errors/errors.ts";
import { withTimeoutsHeld } from "../run/timers.ts";
import { ANSWER_SCHEMA, checkAgainst, toJsonSchema } from "./answer-schema.ts";
import { callsOf, openCall } from "./calls.ts";
import { toWakeTime } from "./duration.ts";
import { waitId } from "./keys.ts";
import { commitInTurn, waitForAllTurns, waitForNewTurn, waitForTurn } from "./order.ts";
import { playedCall } from "./playback.ts";
import {
  commit,
  failWholeRun,
  note,
  Pause,
  type PauseReason,
  runInScope,
  type Scope,
  throwIfStopped,
} from "./scope.ts";
import type { Wait, WaitOptions } from "./types.ts";

/** A stored run sleeps this long in process, since pausing and being woken would take about as long. */
const SHORT_SLEEP_MS = 5000;

/** A signal's body, or null for a timeout. */
type SignalOutcome = { readonly body: Json } | null;

export async function sleep(scope: Scope, name: string, time: unknown): Promise<void> {
  checkValue("ctx.sleep(name, time)", "name", name, required(is.text));
  const own = openCall(scope, "wait", name).scope;
  const { clock, writer, playback } = scope.run.root;
  if (own.repeatable && own.kept.done) return waitForTurn(scope, own.kept.done.order);

  const until = wakeTimeOf(own, `The time of sleep ${quote(name)}`, time);
  const reason = { wait: { kind: "sleep", name, path: scope.path, until } } as const;
  if (playback) await playback.record(playedCall(own, name, reason));
  else if (writer && until - clock.now() > SHORT_SLEEP_MS) return pauseFor(scope, reason);
  else if (until > clock.now()) {
    const sleeping = async () => {
      await commit(own);
      await clock.sleep(until - clock.now(), own.signal);
    };
    await withTimeoutsHeld(scope, () => runInScope(own, sleeping));
  }
  await endWait(scope, own, name, undefined);
}

export async function waitFor<T>(scope: Scope, name: string, options: WaitOptions<T>): Promise<T | undefined> {
  checkValue("ctx.waitFor(name, options)", "name", name, required(is.label));
  checkRules("ctx.waitFor()", options, { schema: ANSWER_SCHEMA, timeout: is.anything });
  const own = openCall(scope, "wait", name).scope;
  const done = own.repeatable ? own.kept.done : undefined;
  if (done) await waitForTurn(scope, done.order);
  const outcome = done ? (done.value as SignalOutcome) : await receiveSignal(scope, own, name, options);
  if (!outcome) return undefined;

  const checked = checkAgainst(options.schema, outcome.body);
  if (checked.problem === undefined) return checked.value;
  const problem = `Signal ${quote(name)} has been taken, but no longer fits its schema: ${checked.problem.message}`;
  throw failWholeRun(scope, new EngineError("incompatible_run", `${problem} Restore the schema.`));
}

async function receiveSignal(scope: Scope, own: Scope, name: string, { schema, timeout }: WaitOptions<unknown>) {
  const { inbox, playback, clock } = scope.run.root;
  const jsonSchema = toJsonSchema(`The schema of signal ${quote(name)}`, schema);
  const what = `The timeout of signal ${quote(name)}`;
  const until = timeout === undefined ? undefined : wakeTimeOf(own, what, timeout, name);
  if (!inbox) {
    const problem = `The run waits for signal ${quote(name)}, and signals come through a store. Give the run a "store".`;
    throw failWholeRun(scope, new EngineError("no_store", problem));
  }
  if (until === undefined && !own.kept.wait) note(own, { type: "$wait", signal: name });
  const wait: Wait = {
    kind: "signal",
    name,
    path: scope.path,
    ...(until !== undefined && { until }),
    schema: jsonSchema,
  };

  if (playback) {
    const played = (await playback.record(playedCall(own, name, { wait }))) as SignalOutcome;
    await endWait(scope, own, name, played);
    return played;
  }
  // A sender reads the deadline from the log.
  if (until !== undefined) await commit(scope);
  let ending: Promise<void> | undefined;
  let outcome: SignalOutcome = null;
  const searching = inbox.search({
    id: waitId(own.key, until),
    // The Date may be past already. A signal that was sent after it must not count, though no wait was open then.
    notAfter: timeout instanceof Date ? until : undefined,
    name,
    isOver: () => until !== undefined && until <= clock.now(),
    isWanted: () => scope.active,
    problemWith: (body) => checkAgainst(schema, body).problem?.message,
    // Called in the same tick as the signal is marked as taken, so that both are stored in one write.
    settle(signal) {
      outcome = signal ? { body: signal.body } : null;
      const order = note(own, { type: "$record", name, value: outcome });
      // The inbox gives the same signal again after a crash. So only other calls, for their order, need it stored first.
      const isOnlyCall = scope === scope.visit && callsOf(scope).underWay.size === 1;
      ending = signal && isOnlyCall ? waitForNewTurn(scope, order) : commitInTurn(scope, order);
    },
  });
  await searching.catch((error) => Promise.reject(failWholeRun(scope, error)));
  throwIfStopped(scope);
  if (!ending) return pauseFor(scope, { wait });
  await ending;
  return outcome;
}

/** The wait's end, fixed when the wait is first made. `own` is the wait's own scope. */
export function wakeTimeOf(own: Scope, what: string, time: unknown, signal?: string): number {
  // `time` is not read again, since one such as `due - Date.now()` is negative once the wait is over.
  const kept = own.repeatable ? own.kept.wait?.until : undefined;
  if (kept !== undefined) return kept;
  const until = toWakeTime(what, time, own.run.root.clock.now());
  note(own, { type: "$wait", until, signal });
  return until;
}

export function endWait(scope: Scope, own: Scope, name: string, value: Json | undefined): Promise<void> {
  return commitInTurn(scope, note(own, { type: "$record", name, value }));
}

/** Pauses once all kept outcomes have been handed over, so that the node gets as far as it got before. */
export async function pauseFor(scope: Scope, reason: PauseReason): Promise<never> {
  await waitForAllTurns(scope);
  throw new Pause([reason]);
}
