// The one way from a node to a model. It picks the model, and makes the call a record with its events and usage.
import { createHash } from "node:crypto";
import type { Context } from "@loopwright/engine";
import { findCache } from "./cache/cache.ts";
import type { CacheGroup } from "./cache/group.ts";
import { ModelError } from "./error.ts";
import { infoOf } from "./info.ts";
import { modelId, toModel } from "./model.ts";
import type { CountedReply } from "./reply.ts";
import { reportCall, requirePrice } from "./report.ts";
import { checkSettings } from "./settings.ts";
import { askReadingTextCalls } from "./tools/ask.ts";
import type { AssistantMessage, Delta, Model, ModelChoice, ModelRequest } from "./types.ts";

export { type CacheGroup, cacheOnSuccess } from "./cache/group.ts";
export { finishedText } from "./reply.ts";

type Request = Omit<ModelRequest, "onDelta" | "onUsage" | "onDownload">;

export interface CallOptions {
  /** What the reply is for, such as "summary". It goes into `model.start`. */
  purpose?: string | undefined;
  /** JSON that identifies the call in the store and in recordings. The default is the request. */
  identity?: unknown;
  /** Hears the reply as it streams. It is not called for a reply that comes from the store. */
  onDelta?: ((delta: Delta) => void) | undefined;
  /** Changes the reply before it is emitted in `model.end` and stored. */
  editReply?: ((message: AssistantMessage) => AssistantMessage) | undefined;
  /** From `cacheOnSuccess`. Without it, a finished reply is cached at once. */
  cacheGroup?: CacheGroup | undefined;
}

export async function callModel(
  own: ModelChoice | undefined,
  request: Request,
  ctx?: Context<unknown>,
  options: CallOptions = {},
): Promise<CountedReply> {
  const { messages, tools, schema, settings } = request;
  const { onDelta, identity = { messages, tools, schema, settings } } = options;
  checkSettings(settings);
  if (!ctx) {
    request.signal?.throwIfAborted();
    return edited(
      await askReadingTextCalls(chooseModel(own, undefined), { ...request, ...(onDelta && { onDelta }) }),
      options,
    );
  }
  // The model is chosen inside the record, so that a replay needs none.
  return ctx.record("model", ({ key }) => callInRun(chooseModel(own, ctx.deps), request, ctx, key, options), {
    input: identity,
    variant: variantOf(own),
    // A recording holds the request as it was sent, so a replay compares it with today's.
    shown: ctx.keyFormat === 1 ? undefined : { messages, tools, schema, settings },
  });
}

/**
 * A short name for a `model` option, to give as the `variant` of a record or a scope. When a node catches one model's
 * failure and asks another, a resume then never gives the second model's reply to the first call.
 */
export function variantOf(own: ModelChoice | undefined): string | undefined {
  const digest = (text: string) => createHash("sha256").update(text).digest("base64url").slice(0, 12);
  // A variant is stored, and a URL may hold a key.
  if (typeof own === "string") return own.includes("://") ? digest(own) : own;
  if (!own) return undefined;
  const model = toModel(own);
  return model.id ?? digest(`${model.name} ${model}`);
}

function chooseModel(own: ModelChoice | undefined, deps: unknown): Model {
  const chosen = own ?? (deps as { model?: ModelChoice } | undefined)?.model ?? process.env.LOOPWRIGHT_MODEL?.trim();
  if (!chosen) {
    throw new ModelError(
      "provider_error",
      'No model is set. Name one, such as "openai/gpt-4o" or "ollama/qwen3:8b", in LOOPWRIGHT_MODEL or with --model on the command line. In code, give a `model`, or pass `deps: { model }` to the run.',
    );
  }
  return toModel(chosen);
}

function edited(reply: CountedReply, { editReply }: CallOptions): CountedReply {
  return editReply ? { ...reply, message: editReply(reply.message) } : reply;
}

/** Makes the call, or takes its reply from the cache, with its events and its usage. */
function callInRun(
  model: Model,
  request: Request,
  ctx: Context<unknown>,
  id: string,
  options: CallOptions,
): Promise<CountedReply> {
  const { signal: ownSignal, ...sent } = request;
  const given = Object.entries({ purpose: options.purpose, ...sent }).filter(([, value]) => value !== undefined);
  const start = { id, model: modelId(model), messages: sent.messages, ...Object.fromEntries(given) };
  function onDelta(delta: Delta) {
    ctx.emit({ type: "model.delta", id, ...delta });
    options.onDelta?.(delta);
  }

  return reportCall(ctx, start, ownSignal, async (listeners) => {
    async function ask(): Promise<CountedReply> {
      if (Number.isFinite(ctx.budget.costUsd)) requirePrice(await infoOf(model).unpriced());
      return askReadingTextCalls(model, { ...sent, ...listeners, onDelta });
    }
    const cache = findCache(ctx.deps);
    const caller = { runId: ctx.runId, callId: id, group: options.cacheGroup, signal: listeners.signal, onDelta };
    const reply = edited(await (cache ? cache.reply(infoOf(model).cacheKey, sent, caller, ask) : ask()), options);
    const { logprobs: _, ...ending } = reply;
    return { result: reply, ending };
  });
}
