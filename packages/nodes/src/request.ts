// From a caller's options to its result: checks them, and then asks once, by votes, or in pieces.
import { invalid } from "@loopwright/base";
import { type Context, isPause } from "@loopwright/engine";
import { cacheOnSuccess, type ModelChoice, ModelError, variantOf } from "@loopwright/models";
import { type Answer, type Generated, type Spent, totalSpent, withSpent } from "./answer.ts";
import { askInTurn } from "./cascade.ts";
import { nextPieceSize, SHORTEST_PIECE } from "./chunk/fit.ts";
import { InvalidJoin, readInPieces, type SourceTask } from "./chunk/pieces.ts";
import { type Chunk, split, splitAtPages } from "./chunk/split.ts";
import { evidenceEvent, evidenceOf } from "./evidence.ts";
import { heal } from "./heal.ts";
import { LIMITS } from "./limits.ts";
import { toMessages, withSystem } from "./messages.ts";
import { type CallOptions, canBeJoined, checkChunk, checkSource } from "./options.ts";
import { type Example, toExampleSet } from "./prompt/examples.ts";
import { lastUserText } from "./prompt/requests.ts";
import { plainText } from "./review/checked.ts";
import { settingOf } from "./review/setting.ts";
import { type SourceOption, toDocument } from "./source/document.ts";
import { withoutQuotes } from "./source/quote.ts";
import type { Range } from "./source/ranges.ts";
import { toSource } from "./source/source.ts";
import { identityOf, type Task } from "./task.ts";
import { vote } from "./votes.ts";

export interface Request<T> extends CallOptions, Pick<Task<T>, "contract" | "check" | "into"> {
  prompt?: unknown;
  system?: string | undefined;
  source?: SourceOption | undefined;
  chunk?: Chunk | undefined;
  examples?: readonly Example[] | undefined;
  votes?: number | undefined;
  signal?: AbortSignal | undefined;
  /** Hears the answer as JSON, before the schema's defaults and transforms. */
  onAnswer?: ((given: unknown) => void) | undefined;
}

type MaybeContext = Context<unknown> | undefined;

export async function request<T>(where: string, given: Request<T>, ctx: MaybeContext): Promise<Generated<T>> {
  const { contract, check, into, chunk, votes = 1, maxAttempts = 3, settings, signal } = given;
  if (chunk) checkChunk(where, chunk, given.source !== undefined, contract);
  const conversation = withSystem(toMessages(where, given.prompt), given.system);
  const document = given.source === undefined ? undefined : await toDocument(where, given.source, ctx, signal);
  if (document) checkSource(where, document.text, contract);
  const shown = given.examples && withoutOwn(given.examples, document?.text ?? lastUserText(conversation), ctx);
  const examples = shown && toExampleSet(where, shown, contract);
  const source = document && toSource(document, ctx !== undefined && ctx.keyFormat < 3);
  const pieces = source && chunk ? split(source.text, chunk, LIMITS.pieces) : [];
  const cutsToFit = source && !chunk && source.text.length > SHORTEST_PIECE && canBeJoined(contract);

  const askModel = (model: ModelChoice | undefined, inner: MaybeContext) =>
    cacheOnSuccess(async (cacheGroup): Promise<Generated<T>> => {
      const task: Task<T> = {
        ...{ model, conversation, contract, check, source, examples, into, cutsToFit },
        ...{ votes, maxAttempts, settings, signal, cacheGroup },
        voter: 0,
        purpose: "answer",
      };
      const answer = await (cutsToFit ? askToFit(where, task, inner) : ask(where, task, pieces, inner));
      given.onAnswer?.(withoutQuotes(answer.quoted));
      const { output, attempts, usage } = answer;
      return { output, ...evidenceOf(answer, task), attempts: [...attempts], usage };
    });
  return askInTurn(given.model, askModel, ctx);
}

/** A case that is being tried must not be shown its own answer. */
function withoutOwn(examples: readonly Example[], text: string, ctx: MaybeContext): readonly Example[] {
  if (!ctx || !settingOf(ctx).isTrial) return examples;
  const own = plainText(text);
  return examples.filter((example) => plainText(String(example?.input)) !== own);
}

/** Tries the whole source, and then shorter and shorter pieces for as long as they are too long for the model. */
async function askToFit<T>(where: string, task: Task<T>, ctx: MaybeContext): Promise<Answer<T> & Spent> {
  const text = task.source?.text ?? "";
  const refusals: Spent[] = [];
  for (let chars = text.length; ; ) {
    try {
      const answer = await ask(where, task, splitAtPages(text, chars, LIMITS.pieces), ctx);
      return { ...answer, ...totalSpent([...refusals, answer]) };
    } catch (error) {
      if (!(error instanceof ModelError)) throw error;
      chars = await nextPieceSize(task, chars, error, ctx);
      if (chars < SHORTEST_PIECE) throw refusals.length > 0 ? withSpent(error, refusals) : error;
      refusals.push(error);
    }
  }
}

/** Votes and pieces have a scope around them, and one last `heal` event for what they gave together. */
async function ask<T>(where: string, task: Task<T>, pieces: readonly Range[], ctx: MaybeContext) {
  if (pieces.length > LIMITS.pieces) {
    throw invalid(
      `${where}: the source has more than ${LIMITS.pieces} pieces. Raise chunk.chars, or lower its overlap.`,
    );
  }
  if (task.votes === 1 && pieces.length <= 1) return heal(task, ctx);

  async function work(inner: MaybeContext): Promise<(Answer<T> & Spent) | { failure: unknown }> {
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
