// The one way from a node to a model: it picks the model, and makes the call a record with its events and usage.
import type { Context } from "loopwright";
import { ModelError } from "./error.ts";
import { toModel } from "./model.ts";
import { type CountedReply, toReply } from "./reply.ts";
import { checkSettings } from "./settings.ts";
import type { Model, ModelRequest } from "./types.ts";

export { finishedText } from "./reply.ts";

type Request = Omit<ModelRequest, "onDelta">;

export async function callModel(
  own: Model | string | undefined,
  request: Request,
  ctx?: Context<unknown>,
): Promise<CountedReply> {
  const { messages, tools, schema, settings } = request;
  checkSettings(settings);
  if (!ctx) {
    request.signal?.throwIfAborted();
    return toReply(await chooseModel(own, undefined)(request));
  }
  // The model is chosen inside the record, so that a replay needs none.
  return ctx.record("model", ({ key }) => callAloud(chooseModel(own, ctx.deps), request, ctx, key), {
    input: { messages, tools, schema, settings },
  });
}

function chooseModel(own: Model | string | undefined, deps: unknown): Model {
  const chosen = own ?? (deps as { model?: Model | string } | undefined)?.model ?? process.env.LOOPWRIGHT_MODEL?.trim();
  if (!chosen) {
    throw new ModelError(
      "provider_error",
      'No model is set. Name one, such as "openai/gpt-4o" or "ollama/qwen3:8b", in LOOPWRIGHT_MODEL or with --model on the command line. In code, give a `model`, or pass `deps: { model }` to the run.',
    );
  }
  return toModel(chosen);
}

async function callAloud(model: Model, request: Request, ctx: Context<unknown>, id: string): Promise<CountedReply> {
  const { signal: ownSignal, ...sent } = request;
  const signal = ownSignal && ownSignal !== ctx.signal ? AbortSignal.any([ownSignal, ctx.signal]) : ctx.signal;
  signal.throwIfAborted();
  const call = { id, model: model.id ?? "custom" };
  const started = performance.now();
  const given = Object.entries(sent).filter(([, value]) => value !== undefined);
  ctx.emit({ type: "model.start", ...call, ...Object.fromEntries(given) });

  let reply: CountedReply;
  try {
    reply = toReply(
      await model({ ...sent, signal, onDelta: (delta) => ctx.emit({ type: "model.delta", id, ...delta }) }),
    );
  } catch (thrown) {
    const { code, usage } =
      thrown instanceof ModelError ? thrown : { code: signal.aborted ? "aborted" : "provider_error", usage: {} };
    const error = { code, message: thrown instanceof Error ? thrown.message : String(thrown) };
    ctx.emit({ type: "model.end", ...call, error, usage, ms: performance.now() - started });
    ctx.count(usage);
    throw thrown;
  }
  ctx.emit({ type: "model.end", ...call, ...reply, ms: performance.now() - started });
  ctx.count(reply.usage);
  return reply;
}
