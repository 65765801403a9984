import { resettable } from "./deltas.ts";
import { ModelError } from "./error.ts";
import { type ServedModel, toModel } from "./model.ts";
import { toReply } from "./reply.ts";
import type { Model, ModelReply, ModelRequest, ModelUsage } from "./types.ts";
import { addUsage } from "./usage.ts";

/** A model that asks each of these in turn until one replies. A refusal or a cut-off reply is final. */
export function fallback(choices: readonly (Model | string)[]): ServedModel {
  if (!Array.isArray(choices) || choices.length === 0) {
    throw new TypeError('fallback() takes a list of models, such as fallback(["openai/gpt-4o", "ollama/qwen3:8b"]).');
  }
  const models = choices.map(toModel);

  async function call(request: ModelRequest): Promise<ModelReply> {
    const errors: unknown[] = [];
    const deltas = resettable(request.onDelta);
    let usage: ModelUsage = {};
    for (const each of models) {
      request.signal?.throwIfAborted();
      try {
        const reply = toReply(await each({ ...request, onDelta: deltas.send }));
        return { ...reply, usage: addUsage(usage, reply.usage) };
      } catch (error) {
        request.signal?.throwIfAborted();
        if (error instanceof ModelError) usage = addUsage(usage, error.usage);
        if (error instanceof ModelError && error.code !== "provider_error") {
          throw new ModelError(error.code, error.message, { ...error, cause: error.cause, usage });
        }
        errors.push(error);
        deltas.reset();
      }
    }
    const reasons = errors.map((error, index) => `\n${index + 1}. ${error instanceof Error ? error.message : error}`);
    throw new ModelError("provider_error", `Every model of the fallback failed:${reasons.join("")}`, {
      cause: new AggregateError(errors),
      usage,
    });
  }
  return Object.assign(call, { id: models.map((each) => each.id ?? "custom").join(" | ") });
}
