// The loop behind generate, structured and text: ask, read, check, and ask again with the problems.
import { addUsage, type Context } from "@loopwright/engine";
import {
  type Attempt,
  callModel,
  finishedText,
  ModelError,
  type ModelRequest,
  type ModelUsage,
  type NodeEvents,
  variantOf,
} from "@loopwright/models";
import { type Answer, type Spent, ungrounded, withSpent } from "./answer.ts";
import { answerContract, applyCheck } from "./check.ts";
import { refuseIfTooLong } from "./chunk/fit.ts";
import { supportOfReply } from "./confidence.ts";
import type { Contract } from "./contract.ts";
import { evidenceEvent } from "./evidence.ts";
import { renderProblems } from "./feedback.ts";
import { format1CallInput, format1ScopeInput } from "./format1.ts";
import { LIMITS } from "./limits.ts";
import { partialOutput } from "./partial.ts";
import { firstRequest, nextRequest } from "./prompt/requests.ts";
import { type Reading, readReply } from "./read.ts";
import { lostItems, type Refused } from "./source/lost-items.ts";
import { quotesIn } from "./source/quote.ts";
import { identityOf, type Task } from "./task.ts";
import { readText } from "./text.ts";

export function heal<T>(task: Task<T>, ctx: Context<unknown> | undefined): Promise<Answer<T> & Spent> {
  if (!ctx) return askUntilValid(task, undefined);
  const input = hasFormat1Keys(task, ctx) ? format1ScopeInput(task) : identityOf(task);
  // Forgotten on failure, so that a retry or a resume does not replay the same bad replies.
  return ctx.scope("generate", (inner) => askUntilValid(task, inner), {
    forgetOnError: true,
    input,
    variant: variantOf(task.model),
  });
}

/** Format 1 had no sources, examples or votes, so a call with any of them has nothing there to match. */
function hasFormat1Keys<T>({ purpose, source, examples }: Task<T>, ctx: Context<unknown>): boolean {
  return ctx.keyFormat === 1 && purpose === "answer" && !source && !examples;
}

async function askUntilValid<T>(task: Task<T>, ctx: Context<unknown> | undefined): Promise<Answer<T> & Spent> {
  const first = await firstRequest(task);
  const attempts: Attempt[] = [];
  const refused: Refused[] = [];
  let usage: ModelUsage = {};
  /** A valid answer from which a real list item had to be left out. It stands unless the next reply is better. */
  let incomplete: Answer<T> | undefined;
  function evidence(answer: Answer<T>): Partial<NodeEvents["heal"]> | undefined {
    if (task.purpose !== "answer") return undefined;
    if (task.source) return evidenceEvent(task, answer);
    return answer.support === undefined ? undefined : { confidence: answer.support };
  }

  for (let request = first; ; request = nextRequest(task, first, request, attempts)) {
    let reply: string;
    let support: number | undefined;
    try {
      const called = await send(task, request, attempts, ctx);
      reply = finishedText(called);
      support = supportOfReply(called.logprobs, attempts.length);
      usage = addUsage(usage, called.usage);
    } catch (error) {
      if (!incomplete || !(error instanceof ModelError) || task.signal?.aborted || ctx?.signal.aborted)
        throw withSpent(error, [{ attempts, usage }]);
      ctx?.emit({ type: "heal", ...evidence(incomplete), attempt: attempts.length, repairs: [], problems: [] });
      return { ...incomplete, attempts, usage: addUsage(usage, error.usage) };
    }

    let { reading, given } = await readAndCheck(reply, task);
    task.signal?.throwIfAborted();
    let answer = reading.ok ? withLostItems(task, { ...reading.value, support }, refused, given) : undefined;
    if (incomplete) answer = answer && valuesIn(answer) >= valuesIn(incomplete) ? answer : incomplete;
    else if (answer?.brokenItems.length && attempts.length + 1 < task.maxAttempts) {
      reading = { ok: false, problems: answer.brokenItems.slice(0, LIMITS.notes), repairs: reading.repairs };
      [incomplete, answer] = [answer, undefined];
    }
    const { problems } = noteAttempt(attempts, reply, reading, ctx, answer && evidence(answer));
    if (answer) return { ...answer, attempts, usage };
    refused.push({ given, problems });
    if (attempts.length >= task.maxAttempts) {
      throw new ModelError("invalid_output", giveUpMessage(attempts), { attempts, usage });
    }
  }
}

function send<T>(
  task: Task<T>,
  request: ModelRequest,
  attempts: readonly Attempt[],
  ctx: Context<unknown> | undefined,
) {
  const { model, purpose, signal, cacheGroup } = task;
  const identity = ctx && hasFormat1Keys(task, ctx) ? format1CallInput(task, attempts) : identityOf(task);
  const onDelta = ctx && task.contract && purpose === "answer" ? partialOutput(ctx, attempts.length + 1) : undefined;
  // This runs only if the reply is not in the store, so a call that has been made is never made again in pieces.
  const beforeSend = task.cutsToFit && attempts.length === 0 ? () => refuseIfTooLong(task, request, ctx) : undefined;
  // Free text has many right wordings, so its probability says nothing about whether it is right.
  const wanted = task.contract && { logprobs: true };
  return callModel(model, { ...request, ...wanted, signal }, ctx, {
    purpose,
    identity,
    onDelta,
    cacheGroup,
    beforeSend,
  });
}

const valuesIn = ({ quoted }: Answer<unknown>) => quotesIn(quoted).length;

function withLostItems<T>(
  { source }: Task<T>,
  answer: Answer<T>,
  refused: readonly Refused[],
  given: unknown,
): Answer<T> {
  if (!source || source.hasOldRules) return answer;
  return { ...answer, leftOut: [...answer.leftOut, ...lostItems(refused, given)] };
}

/** Adds a reply to `attempts`, and emits a `heal` event if it was repaired, was found wrong, or has `evidence`. */
export function noteAttempt(
  attempts: Attempt[],
  reply: string,
  reading: Reading<unknown>,
  ctx: Context<unknown> | undefined,
  evidence?: Partial<NodeEvents["heal"]>,
): Attempt {
  const { repairs } = reading;
  const problems = reading.ok ? [] : reading.problems;
  const noted = { reply, repairs, problems };
  const attempt = attempts.push(noted);
  if (evidence || repairs.length + problems.length > 0) {
    ctx?.emit({ type: "heal", ...evidence, attempt, repairs, problems });
  }
  return noted;
}

/** `given` is the reply's value before anything was left out of it. */
async function readAndCheck<T>(reply: string, task: Task<T>): Promise<{ reading: Reading<Answer<T>>; given: unknown }> {
  const contract = task.contract && answerContract(task.contract, task.source);
  let given: unknown;
  function validate(value: unknown) {
    given = value;
    return (contract as Contract<Answer<T>>).validate(value);
  }
  const reading = contract ? await readReply(reply, { ...contract, validate }) : textAnswer<T>(reply);
  const complaints = reading.ok ? await applyCheck(task, reading.value) : [];
  if (!reading.ok || complaints.length === 0) return { reading, given };
  // An item that was left out may be why the check failed, as when a sum is now too low.
  const problems = [...reading.value.brokenItems, ...complaints];
  return { reading: { ok: false, problems, repairs: reading.repairs }, given };
}

function textAnswer<T>(reply: string): Reading<Answer<T>> {
  const reading = readText(reply);
  return reading.ok ? { ...reading, value: ungrounded(reading.value as T) } : reading;
}

function giveUpMessage(attempts: readonly Attempt[]): string {
  const tries = attempts.length === 1 ? "1 attempt" : `${attempts.length} attempts`;
  return [
    `The model gave no usable reply in ${tries}. The last one had these problems:`,
    renderProblems(attempts.at(-1)?.problems ?? []),
    "Make the prompt or the schema clearer, raise maxAttempts, or use a stronger model.",
  ].join("\n");
}
