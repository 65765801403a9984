// The one way from a node to a model. It picks the model, and makes the call a record with its events and usage.
import { createHash } from "node:crypto";
import { field, type Json, redactError } from "@loopwright/base";
import { type Context, currentContext, takeFromEarlierRuns, withoutContext } from "@loopwright/engine";
import { asHit, type CacheGroup, digest, findCache, isFinished } from "./cache/cache.ts";
import { modelId, type ServedModel, toModel } from "./connect.ts";
import { ModelError } from "./error.ts";
import { refusalForLength } from "./failure.ts";
import { infoOf, withInfo } from "./info.ts";
import { hasTokens } from "./prices.ts";
import type { CountedReply } from "./reply.ts";
import { reportCall, requirePrice } from "./report.ts";
import { checkSettings } from "./settings.ts";
import { estimateExchange } from "./tokens.ts";
import { askReadingTextCalls } from "./tools/ask.ts";
import type { AssistantMessage, Delta, Model, ModelChoice, ModelRequest } from "./types.ts";

type Request = Omit<ModelRequest, "onDelta" | "onUsage" | "onDownload" | "budget">;

export interface CallOptions {
  /** What the reply is for, such as "summary". It goes into `model.start`. */
  purpose?: string | undefined;
  /** JSON that identifies the call in the store and in recordings. The default is the request. */
  identity?: unknown;
  /** Hears the reply as it streams. It is not called for a reply that comes from the store. */
  onDelta?: ((delta: Delta) => void) | undefined;
  /** Emit no `model.delta`, for a reply that must be checked before anyone sees it. */
  quiet?: boolean | undefined;
  /** Runs inside the record, before a request is sent. What it throws fails the call. */
  beforeSend?: ((model: Model) => Promise<void>) | undefined;
  /** Changes the reply before it is emitted in `model.end` and stored. */
  editReply?: ((message: AssistantMessage) => AssistantMessage) | undefined;
  /** From `cacheOnSuccess`. Without it, a finished reply is cached at once. */
  cacheGroup?: CacheGroup | undefined;
}

/** A reply as its record keeps it. `asked` stands for the model and the whole request, so that a redo can find it. */
type RecordedReply = CountedReply & { asked?: string };

/** With no `ctx`, a call inside a node is part of that node's run all the same. */
export async function callModel(
  own: ModelChoice | undefined,
  request: Request,
  ctx: Context<unknown> | undefined = currentContext(),
  options: CallOptions = {},
): Promise<CountedReply> {
  const { messages, tools, schema, settings } = request;
  const { onDelta, identity = { messages, tools, schema, settings } } = options;
  checkSettings(settings);
  if (!ctx) {
    request.signal?.throwIfAborted();
    const model = chooseModel(own, undefined);
    await options.beforeSend?.(model);
    return edited(await askReadingTextCalls(model, { ...request, ...(onDelta && { onDelta }) }), options);
  }
  // The model is chosen inside the record, so that a replay needs none.
  const call = ({ key }: { key: string }) => callInRun(chooseModel(own, ctx.deps), request, ctx, key, options);
  const { asked: _, ...reply } = await ctx.record("model", call, {
    input: identity,
    variant: variantOf(own),
    // A recording holds the request as it was sent, so a replay compares it with today's.
    shown: ctx.keyFormat === 1 ? undefined : { messages, tools, schema, settings },
  });
  return reply;
}

/** The same model, but a node that calls it as a function makes a call that is counted and recorded. */
export function joiningRuns(model: ServedModel): ServedModel {
  async function call(request: ModelRequest) {
    const ctx = currentContext();
    const { onDelta, onUsage: _, onDownload: __, budget: ___, ...rest } = request;
    return ctx ? callModel(model, rest, ctx, { onDelta }) : model(request);
  }
  return withInfo(call, model.id, infoOf(model));
}

/**
 * A short name for a `model` option, to give as the `variant` of a record or a scope. When a node catches one model's
 * failure and asks another, a resume then never gives the second model's reply to the first call.
 */
export function variantOf(own: ModelChoice | undefined): string | undefined {
  const shortHash = (text: string) => createHash("sha256").update(text).digest("base64url").slice(0, 12);
  // A variant is stored, and a URL may hold a key.
  if (typeof own === "string") return own.includes("://") ? shortHash(own) : own;
  if (!own) return undefined;
  const model = toModel(own);
  return model.id ?? shortHash(`${model.name} ${model}`);
}

/**
 * How many tokens a prompt and its reply may have together: the model's `contextTokens`, else a size that a refusal
 * stated, else what our table or the server says, else a guess from a request that was refused. For a fallback it is
 * the smallest. It is undefined if none of those is known, or no model is set. It can change, so record what you decide.
 */
export async function contextTokensOf(own: ModelChoice | undefined, ctx?: { deps: unknown }) {
  const chosen = own ?? defaultModel(ctx?.deps);
  return chosen ? infoOf(toModel(chosen)).contextTokens() : undefined;
}

const defaultModel = (deps: unknown) =>
  (deps as { model?: ModelChoice } | undefined)?.model ?? process.env.LOOPWRIGHT_MODEL?.trim();

export function chooseModel(own: ModelChoice | undefined, deps: unknown): Model {
  const chosen = own ?? defaultModel(deps);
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

/** Makes the call, or takes its reply from an earlier run or the cache, with its events and its usage. */
async function callInRun(
  model: Model,
  request: Request,
  ctx: Context<unknown>,
  id: string,
  options: CallOptions,
): Promise<RecordedReply> {
  await options.beforeSend?.(model);
  const { cacheKey, shown } = infoOf(model);
  const { signal: ownSignal, ...sent } = request;
  // `settings.extra` may hold headers, with a key among them.
  const fields = {
    purpose: options.purpose,
    ...sent,
    settings: sent.settings?.extra ? redactError(sent.settings) : sent.settings,
  };
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  const start = { id, model: modelId(model), messages: sent.messages, ...shown, ...Object.fromEntries(given) };
  // Asking for probabilities does not change a reply, so one that was kept without them is still found.
  const { logprobs: _, ...keyed } = sent;
  const asked = cacheKey === undefined ? undefined : digest([cacheKey, keyed]).slice(0, 22);
  function onDelta(delta: Delta) {
    if (!options.quiet) ctx.emit({ type: "model.delta", id, ...delta });
    options.onDelta?.(delta);
  }

  return reportCall(ctx, start, ownSignal, async (listeners) => {
    const ask = () => askWithinBudget(model, { ...sent, ...listeners, onDelta }, Number.isFinite(ctx.budget.costUsd));
    const cache = findCache(ctx.deps);
    const caller = { runId: ctx.runId, callId: id, group: options.cacheGroup, signal: listeners.signal, onDelta };
    const earlier = asked && (await replyOfEarlierRun(ctx, asked));
    const answer = earlier ? asHit(earlier, onDelta) : await (cache?.reply(cacheKey, keyed, caller, ask) ?? ask());
    const reply = edited(answer, options);
    const { logprobs: _, ...ending } = reply;
    return { result: { ...reply, ...(asked && { asked }) }, ending };
  });
}

/** When a batch redoes a row, a request that the row's earlier run made to the same model is not paid for again. */
async function replyOfEarlierRun(ctx: Context<unknown>, asked: string): Promise<CountedReply | undefined> {
  const found = await takeFromEarlierRuns(ctx, (run) =>
    run.records
      .filter(({ name, value }) => name === "model" && field(value, "asked") === asked)
      .filter(({ value }) => isFinished(value as unknown as CountedReply))
      .map(({ seq, key, value }) => ({ id: `${run.id} ${seq} ${key}`, value: value as Json })),
  );
  if (!found) return undefined;
  const { asked: _, ...reply } = found as unknown as RecordedReply;
  return reply;
}

/** Asks the model, and sees to it that the reply has whatever usage the run's budget caps. */
async function askWithinBudget(model: Model, request: ModelRequest, capsCost: boolean): Promise<CountedReply> {
  if (capsCost) requirePrice(await infoOf(model).unpriced());
  // This call is the record. A model that it calls in turn, as a fallback does, must not be counted a second time.
  const reply = await withoutContext(() => askReadingTextCalls(model, request)).catch((error) => {
    throw refusalForLength(error) ?? error;
  });
  const { usage } = reply;
  if (capsCost && usage.costUsd === undefined)
    requirePrice([`this call to ${reply.answeredBy ?? modelId(model)}`], usage);
  const needsEstimate = request.budget?.countsTokens && !hasTokens(usage) && !usage.totalTokens;
  return needsEstimate ? { ...reply, usage: { ...usage, ...estimateExchange(request, reply) } } : reply;
}
