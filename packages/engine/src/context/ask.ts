// `ctx.ask`: gets a person's answer from the store, from `resume` or from `onQuestion`, and otherwise pauses the run.

import { checkRules, is, type Json, messageOf, quote, required } from "@loopwright/base";
import { EngineError } from "../errors/errors.ts";
import { emit, emitOnceStored } from "../run/emit.ts";
import { withTimeoutsHeld } from "../run/timers.ts";
import { type BadValue, toFrozenJson, toKeptJson } from "../state/json.ts";
import { openQuestion } from "../store/kept.ts";
import { ANSWER_SCHEMA, checkAgainst, toJsonSchema } from "./answer-schema.ts";
import { openCall } from "./calls.ts";
import { withoutContext } from "./current.ts";
import { answerSegment, isBelow, questionId, timeoutSegment } from "./keys.ts";
import { waitForNewTurn, waitForTurn } from "./order.ts";
import { playedCall } from "./playback.ts";
import { failWholeRun, note, type PauseReason, runInScope, type Scope, throwIfStopped } from "./scope.ts";
import type { AskOptions, Question } from "./types.ts";
import { endWait, pauseFor, wakeTimeOf } from "./wait.ts";

const ASK_RULES = {
  prompt: required(is.text),
  schema: ANSWER_SCHEMA,
  data: is.anything,
  suggestion: is.anything,
  timeout: is.anything,
  callId: is.text,
};
const TIME_IS_UP = Object.freeze({ name: "TimeoutError", message: "The time to answer is up." });

export function canAsk({ run }: Scope): boolean {
  return run.onQuestion !== undefined || run.root.writer !== undefined;
}

export async function ask<T>(scope: Scope, name: string, options: AskOptions<T>): Promise<T | undefined> {
  checkRules("ctx.ask(name, question)", { name }, { name: required(is.text) });
  checkRules("ctx.ask()", options, ASK_RULES);
  return obtainAnswer(scope, openCall(scope, "question", name).segment, name, options);
}

export async function obtainAnswer<T>(
  scope: Scope,
  segment: string,
  name: string,
  { prompt, schema, timeout, callId, data: givenData, suggestion: givenSuggestion }: AskOptions<T>,
): Promise<T | undefined> {
  const { root } = scope.run;
  const data = toKeptJson(`The data of question ${quote(name)}`, givenData);
  const suggestion = toKeptJson(`The suggestion of question ${quote(name)}`, givenSuggestion);
  const id = questionId(scope.key, segment, prompt, data, suggestion);
  const own = scope.child(answerSegment(id));
  const { kept } = own;
  if (timeout !== undefined) scope.attempt.hasWaited = true;
  root.asked ??= new Set();
  root.asked.add(pathAndName({ path: scope.path, name }));

  const invalidAnswer = (problem: BadValue) => {
    const message = `The answer to question ${quote(name)} (${id}) does not fit: ${problem.message} The question is still open.`;
    return new EngineError("invalid_answer", message, { node: scope.path[0], issues: problem.issues });
  };
  async function accept({ raw, value }: { raw: Json; value: T }): Promise<T> {
    const order = root.nextOrder++;
    kept.done = { value: raw, order };
    await emitOnceStored(scope, { type: "answer", id, name, answer: raw });
    throwIfStopped(scope);
    await waitForNewTurn(scope, order);
    return value;
  }

  // The question was settled when the node ran before.
  const timer = own.child(timeoutSegment(name));
  const timedOut = kept.children && timer.kept.done;
  if (timedOut) return waitForTurn(scope, timedOut.order).then(() => undefined);
  const earlier = kept.done && checkAgainst(schema, kept.done.value);
  if (earlier && earlier.problem === undefined) {
    await waitForTurn(scope, kept.done?.order as number);
    return earlier.value;
  }

  // An answer came with `resume`, which has checked that it came in time.
  const supplied = root.answers?.get(id);
  root.answers?.delete(id);
  const checked = supplied && checkAgainst(schema, supplied.answer);
  if (checked && checked.problem === undefined) return accept(checked);
  if (checked) root.refusal ??= invalidAnswer(checked.problem);

  const until =
    timeout === undefined ? undefined : wakeTimeOf(timer, `The timeout of question ${quote(name)}`, timeout);
  if (!canAsk(scope)) throw failWholeRun(scope, nobodyToAsk(name));
  const jsonSchema = toJsonSchema(`The schema of question ${quote(name)}`, schema);
  const fields = { id, name, path: scope.path, prompt, data, suggestion, schema: jsonSchema, until, callId };
  const question = toFrozenJson(fields) as unknown as Question;
  // One that is open already is not sent again, or each resume would store every open question anew.
  if (kept.done || JSON.stringify(kept.question) !== JSON.stringify(question)) {
    openQuestion(kept, question);
    emit(scope, { type: "question", ...question });
  }

  let answer: unknown;
  if (until !== undefined && until <= root.clock.now() && !root.playback) answer = TIME_IS_UP;
  else if (!checked) answer = await askInProcess(own, question);

  const reason = reasonToPause(question);
  if (answer === undefined && reason.wait && root.playback) {
    await root.playback.record(playedCall(timer, name, reason));
    answer = TIME_IS_UP;
  }
  if (answer === TIME_IS_UP) {
    note(own, { type: "$expired" });
    await endWait(scope, timer, name, undefined);
    return undefined;
  }
  if (answer !== undefined) {
    const fresh = checkAgainst(schema, answer);
    if (fresh.problem !== undefined) throw failWholeRun(scope, invalidAnswer(fresh.problem));
    return accept(fresh);
  }
  if (!root.writer) throw failWholeRun(scope, nobodyToAsk(name));
  return pauseFor(scope, reason);
}

export function reasonToPause(question: Question): PauseReason {
  const { name, path, until } = question;
  return until === undefined ? { question } : { question, wait: { kind: "answer", name, path, until } };
}

async function askInProcess(own: Scope, question: Question): Promise<unknown> {
  const { onQuestion, root } = own.run;
  if (!onQuestion) return undefined;
  const { until } = question;
  const timing = new AbortController();
  if (until !== undefined && !root.playback) {
    // Stopping the scope also aborts the signal that `onQuestion` was given.
    root.clock.sleep(until - root.clock.now(), timing.signal, "deadline").then(
      () => own.stop(TIME_IS_UP),
      () => {},
    );
  }
  try {
    const answering = () => withoutContext(() => onQuestion(question, { signal: own.signal }));
    return await withTimeoutsHeld(own, () => runInScope(own, answering));
  } catch (cause) {
    if (cause === TIME_IS_UP) return TIME_IS_UP;
    if (own.stopped) throw cause;
    const problem = `onQuestion threw on question ${quote(question.name)}: ${messageOf(cause)}`;
    throw failWholeRun(own, new EngineError("node_failed", problem, { cause }));
  } finally {
    timing.abort();
  }
}

const pathAndName = ({ path, name }: Pick<Question, "path" | "name">) => JSON.stringify([...path, name]);

function nobodyToAsk(name: string): EngineError {
  const fix = `Give the run a "store" so that it can pause, or an "onQuestion" that answers.`;
  return new EngineError("no_store", `Question ${quote(name)} has nobody to answer it. ${fix}`);
}

/** A step or a branch may not end as if approved when the code no longer asks what a person has just answered. */
export function refuseUnusedAnswers(scope: Scope): void {
  const { answers, asked } = scope.run.root;
  for (const [id, { key, question }] of answers ?? []) {
    if (!isBelow(key, scope.key)) continue;
    if (asked?.has(pathAndName(question))) {
      answers?.delete(id);
      continue;
    }
    const problem = `The code no longer asks question ${quote(question.name)}, so its answer would be ignored.`;
    const fix = "Restore the question, or resume with no answer.";
    throw failWholeRun(scope, new EngineError("incompatible_run", `${problem} ${fix}`));
  }
}
