// Whether a source fits the model's context, and else how long its pieces may be.
import type { Context } from "@loopwright/engine";
import { contextTokensOf, estimateTokens, ModelError, type ModelRequest } from "@loopwright/models";
import { firstRequest } from "../prompt/requests.ts";
import { shownSource, type Task } from "../task.ts";

/** The most that a source may take of the room that the instructions leave. The rest is for the reply. */
const SHARE = { whole: 2 / 3, piece: 1 / 2 };
/** A shorter source is not worth the lookup of a context's size, and a shorter piece is not worth reading. */
export const SHORTEST_PIECE = 300;

const tokensOf = (content: string) => estimateTokens({ messages: [{ role: "user", content }] });

/** How many times over the source would fill its share of the context. Undefined if the context's size is not known. */
async function fullness<T>(task: Task<T>, request: ModelRequest, share: number, ctx: Context<unknown> | undefined) {
  const context = await contextTokensOf(task.model, ctx);
  if (context === undefined) return undefined;
  const source = tokensOf(shownSource(task) ?? "");
  const room = context - (estimateTokens({ messages: request.messages }) - source);
  return source / Math.max(1, room * share);
}

/** Refuses as a provider would, since some servers cut a long prompt short and say nothing. */
export async function refuseIfTooLong<T>(task: Task<T>, request: ModelRequest, ctx: Context<unknown> | undefined) {
  if (((await fullness(task, request, SHARE.whole, ctx)) ?? 0) <= 1) return;
  const fix = "Shorten the prompt or the examples, or use a model with a larger context.";
  throw new ModelError("provider_error", `The model's context has no room for the source. ${fix}`, {
    reason: "context",
  });
}

/**
 * The size of the pieces to try, after a call on `chars` characters at a time failed with `error`. It is 0 if shorter
 * pieces would not help. A resume gets the same size.
 */
export async function nextPieceSize<T>(
  task: Task<T>,
  chars: number,
  error: ModelError,
  ctx: Context<unknown> | undefined,
): Promise<number> {
  const wasRefused = error.reason === "context";
  if (!wasRefused && (error.code !== "truncated" || task.settings?.maxTokens !== undefined)) return 0;
  async function measure(): Promise<number> {
    const times = await fullness(task, await firstRequest(task), SHARE.piece, ctx);
    const fitting = times === undefined ? Infinity : (shownSource(task)?.length ?? 0) / times;
    // A reply that was cut off ran into the end of the context only if the source took up much of it.
    if (!wasRefused && chars < fitting / 2) return 0;
    return Math.floor(fitting < chars * 0.8 ? fitting : chars * 0.6);
  }
  return ctx ? ctx.record("piece size", measure, { input: { source: shownSource(task), chars } }) : measure();
}
