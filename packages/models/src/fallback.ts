import { messageOf } from "@loopwright/base";
import { joiningRuns } from "./call.ts";
import { modelId, type ServedModel, toModel } from "./connect.ts";
import { ModelError } from "./error.ts";
import { infoOf, withInfo } from "./info.ts";
import { severalTries } from "./tries.ts";
import type { ModelChoice, ModelReply, ModelRequest } from "./types.ts";

/**
 * A model that asks each of these in turn until one replies. A refusal or a cut-off reply is final.
 * @example
 * ```ts
 * import { fallback, generate } from "loopwright/nodes";
 * await generate({ model: fallback(["openai/gpt-4o", "ollama/qwen3:8b"]), prompt: "Name a tide pool animal." });
 * ```
 */
export function fallback(choices: readonly ModelChoice[]): ServedModel {
  if (!Array.isArray(choices) || choices.length === 0) {
    throw new TypeError('fallback() takes a list of models, such as fallback(["openai/gpt-4o", "ollama/qwen3:8b"]).');
  }
  const models = choices.map(toModel);

  async function call(request: ModelRequest): Promise<ModelReply> {
    const errors: unknown[] = [];
    const tries = severalTries(request);
    for (const each of models) {
      try {
        return { answeredBy: modelId(each), ...(await tries.ask(each)) };
      } catch (error) {
        if (request.signal?.aborted || (error instanceof ModelError && error.code !== "provider_error")) throw error;
        errors.push(error);
        tries.deltas.reset();
      }
    }
    const lines = errors.map((error, index) => `\n${index + 1}. ${messageOf(error)}`);
    const reasons = errors.map((error) => (error instanceof ModelError ? error.reason : undefined));
    // The error has a reason if every member had the same one, or if each had a bad key or no quota left.
    const hasReason =
      reasons.every((reason) => reason === reasons[0]) ||
      reasons.every((reason) => reason === "auth" || reason === "quota");
    throw new ModelError("provider_error", `Every model of the fallback failed:${lines.join("")}`, {
      cause: new AggregateError(errors),
      reason: hasReason ? reasons[0] : undefined,
      usage: tries.usage(),
    });
  }
  const infos = models.map(infoOf);
  const whole = withInfo(call, models.map(modelId).join(" | "), {
    get cacheKey() {
      const keys = infos.map(({ cacheKey }) => cacheKey);
      return keys.includes(undefined) ? undefined : keys;
    },
    async contextTokens() {
      const sizes = (await Promise.all(infos.map((info) => info.contextTokens()))).flatMap((size) => size ?? []);
      return sizes.length > 0 ? Math.min(...sizes) : undefined;
    },
    unpriced: async () => (await Promise.all(infos.map((info) => info.unpriced()))).flat(),
  });
  return joiningRuns(whole);
}
