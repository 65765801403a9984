// The one way from a node to a model: it picks the model, and makes the call a record with its events and usage.
import type { Context } from "loopwright";
import type { CacheGroup } from "./cache/group.ts";
import { ModelError } from "./error.ts";
import { toModel } from "./model.ts";
import { type CountedReply, toReply } from "./reply.ts";
import { checkSettings } from "./settings.ts";
import type { AssistantMessage, Delta, Model, ModelChoice, ModelRequest } from "./types.ts";

export { type CacheGroup, cacheOnSuccess } from "./cache/group.ts";
export { finishedText } from "./reply.ts";

type Request = Omit<ModelRequest, "onDelta">;

export interface CallOptions {
  /** What the reply is for, such as "summary". It goes into `model.start`. */
  purpose?: string | undefined;
  /** JSON that identifies the call in the store and in recordings. The default is the request. */
  identity?: unknown;
  /** Hears the reply as it streams. It is not called for a reply that comes from the store. */
  onDelta?: ((delta: Delta) => void) | undefined;
  /** Changes the reply before it is announced and stored. */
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
  checkSettings(settings);
  if (!ctx) {
    request.signal?.throwIfAborted();
    return toReply(
      await chooseModel(own, undefined)({ ...request, ...(options.onDelta && { onDelta: options.onDelta }) }),
    );
  }
  // The model is chosen inside the record, so that a replay needs none.
  return ctx.record("model", ({ key }) => callWithEvents(chooseModel(own, ctx.deps), request, ctx, key, options), {
    input: options.identity ?? { messages, tools, schema, settings },
  });
}

function chooseModel(own: ModelChoice | undefined, deps: unknown): Model {
  const chosen = own ?? (deps as { model?: Model | string } | undefined)?.model ?? process.env.LOOPWRIGHT_MODEL?.trim();
  if (!chosen) {
    throw new ModelError(
      "provider_error",
      'No model is set. Name one, such as "openai/gpt-4o" or "ollama/qwen3:8b", in LOOPWRIGHT_MODEL or with --model on the command line. In code, give a `model`, or pass `deps: { model }` to the run.',
    );
  }
  return toModel(chosen);
}

async function callWithEvents(
  model: Model,
  request: Request,
  ctx: Context<unknown>,
  id: string,
  { purpose, onDelta, editReply }: CallOptions,
): Promise<CountedReply> {
  const { signal: ownSignal, ...sent } = request;
  const signal = ownSignal && ownSignal !== ctx.signal ? AbortSignal.any([ownSignal, ctx.signal]) : ctx.signal;
  signal.throwIfAborted();
  const call = { id, model: model.id ?? "custom" };
  const started = performance.now();
  const given = Object.entries({ purpose, ...sent }).filter(([, value]) => value !== undefined);
  ctx.emit({ type: "model.start", ...call, ...Object.fromEntries(given) });

  let reply: CountedReply;
  try {
    reply = toReply(
      await model({
        ...sent,
        signal,
        onDelta(delta) {
          ctx.emit({ type: "model.delta", id, ...delta });
          onDelta?.(delta);
        },
      }),
    );
  } catch (thrown) {
    const { code, usage } =
      thrown instanceof ModelError ? thrown : { code: signal.aborted ? "aborted" : "provider_error", usage: {} };
    const error = { code, message: thrown instanceof Error ? thrown.message : String(thrown) };
    ctx.emit({ type: "model.end", ...call, error, usage, ms: performance.now() - started });
    ctx.count(usage);
    throw thrown;
  }
  if (editReply) reply = { ...reply, message: editReply(reply.message) };
  ctx.emit({ type: "model.end", ...call, ...reply, ms: performance.now() - started });
  ctx.count(reply.usage);
  return reply;
}
