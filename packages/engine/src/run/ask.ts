import { Fault, messageOf } from "../errors.ts";
import { hash } from "../hash.ts";
import { checkRules, is, required } from "../options.ts";
import { BadValue, type Json, seal, sealOptional } from "../state/json.ts";
import { describeInput, parse } from "../state/validate.ts";
import { answerSegment, childMemo, pose } from "../store/memo.ts";
import type { Question, Schema } from "../types.ts";
import { quote } from "../wording.ts";
import { announce, announceCommitted } from "./announce.ts";
import { takeSlot } from "./calls.ts";
import { halt, Pause, type Scope, throwIfStopped, within } from "./scope.ts";
import { offTheClock } from "./time.ts";

interface Asking<T> {
  prompt: string;
  schema: Schema<T>;
  data?: unknown;
}

const ASK_RULES = { prompt: required(is.text), schema: required(is.schema), data: is.anything };

export function canAsk({ frame }: Scope): boolean {
  return frame.onQuestion !== undefined || frame.run.journal !== undefined;
}

export async function ask<T>(scope: Scope, name: string, asking: Asking<T>): Promise<T> {
  checkRules("ctx.ask(name, question)", { name }, { name: required(is.text) });
  checkRules("ctx.ask()", asking, ASK_RULES);
  return obtainAnswer(scope, takeSlot(scope, "q", name).segment, name, asking);
}

export async function obtainAnswer<T>(scope: Scope, slot: string, name: string, asking: Asking<T>): Promise<T> {
  const { run } = scope.frame;
  const { prompt, schema } = asking;
  const data = sealOptional(`The data of question ${quote(name)}`, asking.data);
  // What the person sees is part of the id, so an answer can never be applied to anything else.
  const id = hash([scope.key, slot, prompt, data ?? null], 12);
  const memo = childMemo(scope.memo, answerSegment(id));
  run.asked ??= new Set();
  run.asked.add(placeOf({ path: scope.path, name }));

  const judge = (answer: unknown): { raw: Json; value: T } | Fault => {
    try {
      const raw = seal(answer);
      return { raw, value: parse(schema, raw) };
    } catch (error) {
      if (!(error instanceof BadValue)) throw error;
      const problem = `The answer to question ${quote(name)} (${id}) does not fit: ${error.message}`;
      return new Fault("invalid_answer", `${problem} The question is still open.`, { node: scope.path[0] });
    }
  };
  const accept = async ({ raw, value }: { raw: Json; value: T }) => {
    memo.done = { value: raw };
    await announceCommitted(scope, { type: "answer", id, name, answer: raw });
    throwIfStopped(scope);
    return value;
  };

  const earlier = memo.done && judge(memo.done.value);
  if (earlier && !(earlier instanceof Fault)) return earlier.value;

  const supplied = run.answers?.get(id);
  run.answers?.delete(id);
  const verdict = supplied && judge(supplied.answer);
  if (verdict && !(verdict instanceof Fault)) return accept(verdict);
  run.refusal ??= verdict;

  if (!canAsk(scope)) throw halt(scope, nobodyToAsk(name));
  const question = seal({
    id,
    name,
    path: scope.path,
    prompt,
    data,
    schema: describeInput(schema),
  }) as unknown as Question;
  // One that is open already is not announced again, or each resume would store every open question anew.
  if (memo.done || JSON.stringify(memo.question) !== JSON.stringify(question)) {
    pose(memo, question);
    announce(scope, { type: "question", ...question });
  }

  const answer = verdict ? undefined : await askInProcess(scope, question);
  if (answer !== undefined) {
    const fresh = judge(answer);
    if (fresh instanceof Fault) throw halt(scope, fresh);
    return accept(fresh);
  }
  throw run.journal ? new Pause([question]) : halt(scope, nobodyToAsk(name));
}

async function askInProcess(scope: Scope, question: Question): Promise<unknown> {
  const { onQuestion } = scope.frame;
  if (!onQuestion) return undefined;
  const waiting = scope.child(answerSegment(question.id));
  try {
    return await offTheClock(scope, () => within(waiting, () => onQuestion(question, { signal: waiting.signal })));
  } catch (cause) {
    if (waiting.stopped) throw cause;
    const problem = `onQuestion threw on question ${quote(question.name)}: ${messageOf(cause)}`;
    throw halt(scope, new Fault("node_failed", problem, { cause }));
  }
}

const placeOf = ({ path, name }: Pick<Question, "path" | "name">) => JSON.stringify([...path, name]);

function nobodyToAsk(name: string): Fault {
  const mend = `Give the run a "store" so that it can pause, or an "onQuestion" that answers.`;
  return new Fault("no_store", `Question ${quote(name)} has nobody to answer it. ${mend}`);
}

/** A step or a branch may not end as if approved when the code no longer asks what a person has just answered. */
export function refuseUnusedAnswers(visit: Scope): void {
  const { answers, asked } = visit.frame.run;
  for (const [id, { key, question }] of answers ?? []) {
    if (!key.startsWith(`${visit.key}/`)) continue;
    if (asked?.has(placeOf(question))) {
      answers?.delete(id);
      continue;
    }
    const problem = `The code no longer asks question ${quote(question.name)}, so its answer would be ignored.`;
    throw halt(visit, new Fault("incompatible_run", `${problem} Restore the question, or resume with no answer.`));
  }
}
