// From a caller's options to its result: checks them, and then asks once, by votes, or in pieces.
import { invalid } from "@loopwright/base";
import type { Context } from "@loopwright/engine";
import { cacheOnSuccess, variantOf } from "@loopwright/models";
import { type Answer, evidenceOf, type Generated, type Spent } from "./answer.ts";
import { evidenceEvent } from "./check.ts";
import { InvalidJoin, readInPieces, type SourceTask } from "./chunk/pieces.ts";
import { type Chunk, split } from "./chunk/split.ts";
import { heal } from "./heal.ts";
import { LIMITS } from "./limits.ts";
import { toMessages, withSystem } from "./messages.ts";
import { type CallOptions, checkChunk, checkSource } from "./options.ts";
import { type Example, toExampleSet } from "./prompt/examples.ts";
import { type Range, toSource } from "./source/source.ts";
import { identityOf, type Task } from "./task.ts";
import { vote } from "./votes.ts";

interface Request<T> extends CallOptions, Pick<Task<T>, "contract" | "check"> {
  prompt?: unknown;
  system?: string | undefined;
  source?: string | undefined;
  chunk?: Chunk | undefined;
  examples?: readonly Example[] | undefined;
  votes?: number | undefined;
  signal?: AbortSignal | undefined;
}

export async function request<T>(
  where: string,
  given: Request<T>,
  ctx: Context<unknown> | undefined,
): Promise<Generated<T>> {
  const { model, contract, check, system, source, chunk, votes = 1, maxAttempts = 3, settings, signal } = given;
  if (source !== undefined) checkSource(where, source, contract);
  if (chunk) checkChunk(where, chunk, source !== undefined, contract);
  const conversation = withSystem(toMessages(where, given.prompt), system);
  const examples = given.examples && toExampleSet(where, given.examples, contract);
  const pieces = source && chunk ? split(source, chunk, LIMITS.pieces) : [];
  if (pieces.length > LIMITS.pieces) {
    throw invalid(`${where}: "chunk" gives more than ${LIMITS.pieces} pieces. Raise chars, or lower overlap.`);
  }

  return cacheOnSuccess(async (cacheGroup) => {
    const task: Task<T> = {
      ...{ model, conversation, contract, check, examples, votes, maxAttempts, settings, signal, cacheGroup },
      source: source === undefined ? undefined : toSource(source),
      voter: 0,
      purpose: "answer",
    };
    const answer = await (votes > 1 || pieces.length > 1 ? askSeveral(task, pieces, ctx) : heal(task, ctx));
    return { output: answer.output, ...evidenceOf(answer), attempts: [...answer.attempts], usage: answer.usage };
  });
}

/** Votes and pieces have a scope around them, and one last `heal` event for what they gave together. */
async function askSeveral<T>(task: Task<T>, pieces: readonly Range[], ctx: Context<unknown> | undefined) {
  async function work(inner: Context<unknown> | undefined): Promise<(Answer<T> & Spent) | { failure: unknown }> {
    try {
      const answer = await (pieces.length > 1 ? readInPieces(task as SourceTask<T>, pieces, inner) : vote(task, inner));
      const attempt = answer.attempts.length;
      inner?.emit({ type: "heal", ...evidenceEvent(task, answer), attempt, repairs: [], problems: [] });
      return answer;
    } catch (error) {
      // The same replies would give the same invalid answer again. Throwing makes the scope forget them.
      if (error instanceof InvalidJoin) throw error.cause;
      // Any other failure is returned and thrown outside the scope, so that a resume keeps the calls that finished.
      if (isPause(error)) throw error;
      return { failure: error };
    }
  }
  const input = { ...identityOf(task), votes: task.votes };
  const result = await (ctx
    ? ctx.scope("generate", work, { forgetOnError: true, input, variant: variantOf(task.model) })
    : work(undefined));
  if ("failure" in result) throw result.failure;
  return result;
}

const isPause = (error: unknown) => error instanceof Error && error.name === "Pause";
