// The loop behind generate, structured and text: ask, read, check, and ask again with the problems.
import { addUsage, type Context } from "@loopwright/engine";
import {
  type Attempt,
  callModel,
  finishedText,
  ModelError,
  type ModelUsage,
  type NodeEvents,
  type Problem,
  variantOf,
} from "@loopwright/models";
import { type Answer, type Spent, ungrounded, withSpent } from "./answer.ts";
import { answerContract, applyCheck, evidenceEvent } from "./check.ts";
import { renderProblems } from "./feedback.ts";
import { format1CallInput, format1ScopeInput } from "./format1.ts";
import { partialOutput } from "./partial.ts";
import { firstRequest, nextRequest } from "./prompt/requests.ts";
import { type Reading, readReply } from "./read.ts";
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
  const { model, purpose, signal, cacheGroup } = task;
  const first = await firstRequest(task);
  const attempts: Attempt[] = [];
  let usage: ModelUsage = {};
  for (let request = first; ; request = nextRequest(task, first, request, attempts)) {
    let reply: string;
    try {
      const identity = ctx && hasFormat1Keys(task, ctx) ? format1CallInput(task, attempts) : identityOf(task);
      const onDelta =
        ctx && task.contract && purpose === "answer" ? partialOutput(ctx, attempts.length + 1) : undefined;
      const called = await callModel(model, { ...request, signal }, ctx, { purpose, identity, onDelta, cacheGroup });
      reply = finishedText(called);
      usage = addUsage(usage, called.usage);
    } catch (error) {
      throw withSpent(error, [{ attempts, usage }]);
    }

    const reading = await readAndCheck(reply, task);
    signal?.throwIfAborted();
    const isFinal = reading.ok && task.source && purpose === "answer";
    noteAttempt(attempts, reply, reading, ctx, isFinal ? evidenceEvent(task, reading.value) : undefined);
    if (reading.ok) return { ...reading.value, attempts, usage };
    if (attempts.length >= task.maxAttempts) {
      throw new ModelError("invalid_output", giveUpMessage(attempts), { attempts, usage });
    }
  }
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

async function readAndCheck<T>(reply: string, task: Task<T>): Promise<Reading<Answer<T>>> {
  const reading = task.contract
    ? await readReply(reply, answerContract(task.contract, task.source))
    : textAnswer<T>(reply);
  const problems: Problem[] = reading.ok ? await applyCheck(task, reading.value) : [];
  return problems.length === 0 ? reading : { ok: false, problems, repairs: reading.repairs };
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
