import { addUsage } from "@loopwright/engine";
import { resettable } from "./deltas.ts";
import { ModelError, withUsage } from "./error.ts";
import { infoOf, withInfo } from "./info.ts";
import { modelId, type ServedModel, toModel } from "./model.ts";
import { toReply } from "./reply.ts";
import type { ModelChoice, ModelReply, ModelRequest, ModelUsage } from "./types.ts";

/** A model that asks each of these in turn until one replies. A refusal or a cut-off reply is final. */
export function fallback(choices: readonly ModelChoice[]): ServedModel {
  if (!Array.isArray(choices) || choices.length === 0) {
    throw new TypeError('fallback() takes a list of models, such as fallback(["openai/gpt-4o", "ollama/qwen3:8b"]).');
  }
  const models = choices.map(toModel);

  async function call(request: ModelRequest): Promise<ModelReply> {
    const errors: unknown[] = [];
    const deltas = resettable(request.onDelta);
    let usage: ModelUsage = {};
    const onUsage = (soFar: ModelUsage) => request.onUsage?.(addUsage(usage, soFar));
    for (const each of models) {
      request.signal?.throwIfAborted();
      try {
        const reply = toReply(await each({ ...request, onDelta: deltas.send, onUsage }));
        return { answeredBy: modelId(each), ...reply, usage: addUsage(usage, reply.usage) };
      } catch (error) {
        request.signal?.throwIfAborted();
        if (error instanceof ModelError) usage = addUsage(usage, error.usage);
        if (error instanceof ModelError && error.code !== "provider_error") throw withUsage(error, usage);
        errors.push(error);
        deltas.reset();
      }
    }
    const lines = errors.map((error, index) => `\n${index + 1}. ${error instanceof Error ? error.message : error}`);
    const reasons = errors.map((error) => (error instanceof ModelError ? error.reason : undefined));
    // The whole has a reason only if waiting cannot help any member, or if all failed in the same way.
    const hasReason =
      reasons.every((reason) => reason === reasons[0]) ||
      reasons.every((reason) => reason === "auth" || reason === "quota");
    throw new ModelError("provider_error", `Every model of the fallback failed:${lines.join("")}`, {
      cause: new AggregateError(errors),
      reason: hasReason ? reasons[0] : undefined,
      usage,
    });
  }
  const infos = models.map(infoOf);
  return withInfo(call, models.map(modelId).join(" | "), {
    get cacheKey() {
      const keys = infos.map(({ cacheKey }) => cacheKey);
      return keys.includes(undefined) ? undefined : keys;
    },
    unpriced: async () => (await Promise.all(infos.map((info) => info.unpriced()))).flat(),
  });
}
