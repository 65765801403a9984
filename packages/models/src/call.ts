// The one way from a node to a model. It picks the model, and makes the call a record with its events and usage.
import { createHash } from "node:crypto";
import type { Context } from "@loopwright/engine";
import { findCache } from "./cache/cache.ts";
import type { CacheGroup } from "./cache/group.ts";
import { ModelError } from "./error.ts";
import { infoOf } from "./info.ts";
import { modelId, toModel } from "./model.ts";
import type { CountedReply } from "./reply.ts";
import { checkSettings } from "./settings.ts";
import { askReadingTextCalls } from "./tools/ask.ts";
import type { AssistantMessage, Delta, Model, ModelChoice, ModelRequest, ModelUsage } from "./types.ts";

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
 * Tells one `model` option from another, as the `variant` of a record or of a scope around one. A call that follows a
 * failed one then takes over its key only if it asks the same model.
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
async function callInRun(
  model: Model,
  request: Request,
  ctx: Context<unknown>,
  id: string,
  options: CallOptions,
): Promise<CountedReply> {
  const { signal: ownSignal, ...sent } = request;
  const signal = ownSignal && ownSignal !== ctx.signal ? AbortSignal.any([ownSignal, ctx.signal]) : ctx.signal;
  signal.throwIfAborted();
  const call = { id, model: modelId(model) };
  const started = performance.now();
  const given = Object.entries({ purpose: options.purpose, ...sent }).filter(([, value]) => value !== undefined);
  ctx.emit({ type: "model.start", ...call, ...Object.fromEntries(given) });

  const meter = usageMeter(ctx, signal);
  function onDelta(delta: Delta) {
    ctx.emit({ type: "model.delta", id, ...delta });
    options.onDelta?.(delta);
  }
  const onDownload: ModelRequest["onDownload"] = (progress) =>
    ctx.emit({ type: "model.download", id, ...progress }, { store: false });
  async function ask(): Promise<CountedReply> {
    if (Number.isFinite(ctx.budget.costUsd)) await requirePrice(model);
    return askReadingTextCalls(model, { ...sent, signal, onDelta, onUsage: meter.update, onDownload });
  }

  let reply: CountedReply;
  try {
    const cache = findCache(ctx.deps);
    const caller = { runId: ctx.runId, callId: id, group: options.cacheGroup, signal, onDelta };
    reply = edited(await (cache ? cache.reply(infoOf(model).cacheKey, sent, caller, ask) : ask()), options);
  } catch (thrown) {
    // An abort's reason may be the ModelError of another call, such as a sibling's, which has counted its own usage.
    const aborted = signal.aborted && (thrown === signal.reason || !(thrown instanceof ModelError));
    const own = !aborted && thrown instanceof ModelError ? thrown : undefined;
    const code = own?.code ?? (aborted ? "aborted" : "provider_error");
    const error = { code, message: thrown instanceof Error ? thrown.message : String(thrown) };
    const usage = meter.finish(own?.usage);
    ctx.emit({
      type: "model.end",
      ...call,
      error,
      ...(own?.reason && { reason: own.reason }),
      usage,
      ms: performance.now() - started,
    });
    throw thrown;
  }
  meter.finish(reply.usage);
  const { logprobs: _, ...shown } = reply;
  ctx.emit({ type: "model.end", ...call, ...shown, ms: performance.now() - started });
  return reply;
}

async function requirePrice(model: Model): Promise<void> {
  const unpriced = await infoOf(model).unpriced();
  if (unpriced.length === 0) return;
  throw new ModelError(
    "provider_error",
    `The run has a costUsd budget, but the price of ${unpriced.join(" and ")} is unknown. Give it "prices" in model() or providers.json, in dollars per million tokens: { "input": 0, "output": 0 } if it is free.`,
  );
}

/**
 * Adds a call's usage to the run exactly once. An aborted run does not wait for its calls, so what the model has stated
 * so far is counted at the abort itself, and only the rest when the call ends.
 */
function usageMeter(ctx: Context<unknown>, signal: AbortSignal) {
  let stated: ModelUsage = {};
  const counted: Record<string, number> = {};
  function countRest() {
    const rest: Record<string, number> = {};
    for (const [counter, total] of Object.entries(stated)) {
      const before = counted[counter];
      if (total === undefined || (before !== undefined && total <= before)) continue;
      rest[counter] = total - (before ?? 0);
      counted[counter] = total;
    }
    if (Object.keys(rest).length > 0) ctx.count(rest);
  }
  signal.addEventListener("abort", countRest);
  return {
    update(soFar: ModelUsage) {
      stated = soFar;
    },
    finish(total: ModelUsage | undefined): ModelUsage {
      signal.removeEventListener("abort", countRest);
      stated = { ...stated, ...total };
      countRest();
      return stated;
    },
  };
}
