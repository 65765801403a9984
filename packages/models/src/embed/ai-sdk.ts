// Reaches an AI SDK embedding model, through its `doEmbed`.
import { field } from "@loopwright/base";
import { BUILT_IN } from "../providers/builtin.ts";
import { watchRequest } from "../watch.ts";
import { type EmbeddingEndpoint, usageOf } from "./embedder.ts";
import type { EmbeddingModelOptions } from "./model.ts";

/** An embedding model from an AI SDK provider, such as `google.embedding("gemini-embedding-001")`. */
export interface AiSdkEmbeddingModel {
  readonly specificationVersion: "v2" | "v3" | "v4";
  readonly provider: string;
  readonly modelId: string;
  readonly maxEmbeddingsPerCall: PromiseLike<number | undefined> | number | undefined;
  doEmbed(options: never): PromiseLike<{ embeddings: number[][] }>;
}

export async function aiSdkEmbeddings(
  model: AiSdkEmbeddingModel,
  { dimensions, idleTimeoutMs }: EmbeddingModelOptions,
): Promise<EmbeddingEndpoint> {
  const { asFailure } = await import("../ai-sdk/endpoint.ts");
  const [provider = ""] = model.provider.split(".");
  // Before v4, each provider has an option of its own for the length.
  const providerOptions = dimensions && {
    [provider]: provider === "google" ? { outputDimensionality: dimensions } : { dimensions },
  };
  const known = BUILT_IN[provider === "google" ? "gemini" : provider]?.quirks.embeddings || undefined;
  return {
    batchTexts: (await model.maxEmbeddingsPerCall) ?? Number.POSITIVE_INFINITY,
    batchTokens: known?.batchTokens,
    maxTokens: known?.maxTokens,
    mayCut: !known?.refusesLongTexts,
    prepare: ({ texts, signal, onUsage }) => ({
      async send() {
        const watch = watchRequest(signal, idleTimeoutMs);
        try {
          const call = { values: texts, dimensions, providerOptions, abortSignal: watch.signal };
          const result = await watch.race(model.doEmbed(call as never));
          onUsage(usageOf(field(field(result, "usage"), "tokens")));
          return result.embeddings;
        } catch (error) {
          throw watch.signal.aborted ? watch.signal.reason : asFailure(error, false);
        } finally {
          watch.close();
        }
      },
    }),
  };
}
