// The loop behind generate, structured and text: ask, read, check, and ask again with the problems.
import type { Awaitable, Context } from "loopwright";
import { callModel, finishedText } from "../../../models/src/call.ts";
import { type Attempt, ModelError, type Problem } from "../../../models/src/error.ts";
import type { Message, Model, ModelUsage, Settings } from "../../../models/src/types.ts";
import { addUsage } from "../../../models/src/usage.ts";
import type { Contract } from "./contract.ts";
import { correction, renderProblems } from "./feedback.ts";
import { type Reading, readReply } from "./read.ts";
import { show } from "./reader/values.ts";
import { readText } from "./text.ts";

/** What a `check` returns: one complaint or several, or nothing when the output is good. */
// biome-ignore lint/suspicious/noConfusingVoidType: a check with no return statement must type-check
export type Complaint = string | readonly string[] | null | undefined | void;

export interface Generated<T> {
  output: T;
  /** Every reply, in order. The last one gave the output. */
  attempts: Attempt[];
  usage: ModelUsage;
}

export interface Task<T> {
  model: Model | string | undefined;
  messages: readonly Message[];
  /** Absent when the output is plain text. */
  contract: Contract<T> | undefined;
  check: ((output: T) => Awaitable<Complaint>) | undefined;
  maxAttempts: number;
  settings: Settings | undefined;
  signal: AbortSignal | undefined;
}

export async function heal<T>(task: Task<T>, ctx: Context<unknown> | undefined): Promise<Generated<T>> {
  const { model, contract, maxAttempts, settings, signal } = task;
  const attempts: Attempt[] = [];
  let { messages } = task;
  let usage: ModelUsage = {};
  for (;;) {
    let reply: string;
    try {
      const answer = await callModel(model, { messages, schema: contract?.json, settings, signal }, ctx);
      reply = finishedText(answer);
      usage = addUsage(usage, answer.usage);
    } catch (error) {
      if (!(error instanceof ModelError)) throw error;
      const { code, message, cause, status } = error;
      throw new ModelError(code, message, { cause, status, attempts, usage: addUsage(usage, error.usage) });
    }

    const reading = await judge(reply, task);
    signal?.throwIfAborted();
    const attempt = noteAttempt(attempts, reply, reading, ctx);
    if (reading.ok) return { output: reading.value, attempts, usage };
    if (attempts.length >= maxAttempts) throw new ModelError("invalid_output", giveUp(attempts), { attempts, usage });

    messages = [...messages, ...correction(attempt, contract ? "json" : "text")];
  }
}

/** Adds a reply to `attempts`, and announces it if it was mended or found wrong. */
export function noteAttempt(
  attempts: Attempt[],
  reply: string,
  reading: Reading<unknown>,
  ctx: Context<unknown> | undefined,
): Attempt {
  const { repairs } = reading;
  const problems = reading.ok ? [] : reading.problems;
  const noted = { reply, repairs, problems };
  const attempt = attempts.push(noted);
  if (repairs.length + problems.length > 0) ctx?.emit({ type: "heal", attempt, repairs, problems });
  return noted;
}

async function judge<T>(reply: string, { contract, check }: Task<T>): Promise<Reading<T>> {
  const reading = contract ? await readReply(reply, contract) : (readText(reply) as Reading<T>);
  if (!reading.ok || !check) return reading;
  const problems = toProblems(await check(reading.value));
  return problems.length === 0 ? reading : { ok: false, problems, repairs: reading.repairs };
}

function toProblems(complaint: unknown): Problem[] {
  const complaints: unknown[] = [complaint ?? []].flat();
  // `false` could be a failed test or the lack of a complaint, and a wrong guess would let bad output through.
  if (!complaints.every((message) => typeof message === "string")) {
    const mend = "Return a complaint for the model as text, or nothing when the output is good.";
    throw new TypeError(`"check" returned ${show(complaint)}. ${mend}`);
  }
  return complaints.filter((message) => message !== "").map((message) => ({ path: [], message }));
}

function giveUp(attempts: readonly Attempt[]): string {
  const tries = attempts.length === 1 ? "1 attempt" : `${attempts.length} attempts`;
  return [
    `The model gave no usable reply in ${tries}. The last one had these problems:`,
    renderProblems(attempts.at(-1)?.problems ?? []),
    "Make the prompt or the schema clearer, raise maxAttempts, or use a stronger model.",
  ].join("\n");
}
