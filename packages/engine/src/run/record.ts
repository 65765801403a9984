import { $ZodBoolean } from "zod/v4/core";
import { hash } from "../hash.ts";
import { checkRules, is, required } from "../options.ts";
import { type Json, sealOptional } from "../state/json.ts";
import type { PlayedCall, RecordOptions } from "../types.ts";
import { quote } from "../wording.ts";
import { canAsk, obtainAnswer } from "./ask.ts";
import { count, enforceBudgets } from "./budget.ts";
import { callsOf, describe, noteThrow, repeatThrow, takeSlot } from "./calls.ts";
import { commit, note, Pause, type Scope, throwIfStopped } from "./scope.ts";
import { keepBreathing } from "./time.ts";

type Work = (call: { key: string }) => unknown;

export const CALL_RULES = { name: required(is.text), work: required(is.function) };
const RECORD_RULES = { onCrash: is.oneOf("retry", "ask", "fail"), input: is.anything };
const YES_OR_NO = new $ZodBoolean({ type: "boolean" });

export async function record(scope: Scope, name: string, work: Work, options?: RecordOptions): Promise<unknown> {
  checkRules("ctx.record(name, work)", { name, work }, CALL_RULES);
  checkRules("ctx.record()", options, RECORD_RULES);
  const input = sealOptional(`The input of record ${quote(name)}`, options?.input);
  const slot = takeSlot(scope, "r", name, input);
  const place = scope.child(slot.segment);

  const memo = scope.repeatable ? place.memo : {};
  if (memo.done) return memo.done.value;
  repeatThrow(scope, slot, place);
  const onCrash = options?.onCrash ?? "retry";
  if (memo.underWay) await clearToRepeat(place, name, onCrash, input);

  await keepBreathing(scope.frame);
  throwIfStopped(scope);
  enforceBudgets(scope.frame);
  // This commit also proves that the run is still ours, just before the work acts on the world.
  note(place, { type: "$begin" });
  await commit(scope);

  const calls = callsOf(scope);
  const madeBefore = calls.made;
  let value: Json | undefined;
  try {
    const { playback } = scope.frame.run;
    const doing = playback ? () => playback.record(played(place, name, input, onCrash)) : work;
    value = await start(scope, place, slot.segment, doing);
  } catch (error) {
    // Work that was stopped may have acted, so it stays on the books as cut off.
    if (!scope.active) throw error;
    const paused = error instanceof Pause;
    note(place, { type: "$throw", name, error: paused ? undefined : describe(error) });
    if (!paused) noteThrow(scope, slot, place, error);
    throw error;
  }
  value = sealOptional(`The result of record ${quote(name)}`, value);

  throwIfStopped(scope);
  // The work may have asked that question itself and caught the pause. Its result would then stand in for the answer.
  if (calls.lastPaused > madeBefore) throw new Pause([]);
  if (scope.closed) return value;
  note(place, { type: "$record", name, value });
  await commit(scope);
  return value;
}

function start(scope: Scope, place: Scope, segment: string, work: Work) {
  const { id } = scope.frame.run;
  // A replay skips the work, so calls that it makes must not shift the numbering of the calls that follow it.
  callsOf(scope).prefix = `${segment}>`;
  try {
    return work({ key: hash([id, place.key], 32) }) as Json;
  } finally {
    callsOf(scope).prefix = "";
  }
}

function played(place: Scope, name: string, input: Json | undefined, onCrash: string): PlayedCall {
  return {
    key: place.key,
    name,
    path: place.path,
    input,
    count: (usage) => count(place, usage),
    refusal: () => (onCrash === "retry" ? undefined : notRunAgain(name)),
    timeOut(key) {
      for (let at = place.parent; at; at = at.parent) if (at.key === key) at.deadline?.expire();
    },
  };
}

const cutOff = (name: string) =>
  `${quote(name)} was cut off before it finished, so it may or may not have taken effect.`;

const notRunAgain = (name: string) =>
  Object.assign(new Error(`${cutOff(name)} It was not run again.`), { code: "cut_off" });

async function clearToRepeat(place: Scope, name: string, onCrash: string, data: Json | undefined): Promise<void> {
  if (onCrash === "retry") return;
  if (onCrash === "ask" && canAsk(place)) {
    // Each crash is a question of its own.
    const slot = `q:again#${place.memo.tries}`;
    const prompt = `${cutOff(name)} Run it again?`;
    if (await obtainAnswer(place, slot, name, { prompt, schema: YES_OR_NO, data })) return;
  }
  throw notRunAgain(name);
}
