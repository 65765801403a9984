// Reaches an embedding model behind an OpenAI-compatible API.
import { field } from "@loopwright/base";
import { UNLISTED } from "../providers/builtin.ts";
import { findKey, type Target } from "../providers/target.ts";
import type { Server } from "../wire/client.ts";
import { advise } from "../wire/endpoint.ts";
import { fetchJson, requestJson } from "../wire/http.ts";
import { type EmbeddingEndpoint, usageOf } from "./embedder.ts";
import type { EmbeddingModelOptions } from "./model.ts";
import { fromBase64 } from "./vectors.ts";

/** Few enough for any server that we know of. */
const BATCH_TEXTS = 32;

export async function compatibleEmbeddings(
  target: Target,
  options: EmbeddingModelOptions,
  signal: AbortSignal | undefined,
): Promise<EmbeddingEndpoint> {
  const { batchTexts = BATCH_TEXTS, batchTokens, maxTokens, refusesLongTexts, base64 } = target.quirks.embeddings || {};
  const key = findKey(target, options);
  const server = { target, options, key, signal };
  // Ollama cuts a long text in silence, and only its own API can turn that off.
  const isOllama = target.provider === "ollama" || (target.quirks === UNLISTED && (await answersAsOllama(server)));
  const [path, flags] = isOllama
    ? ["../api/embed", { truncate: false }]
    : ["embeddings", base64 && { encoding_format: "base64" }];

  return {
    batchTexts,
    batchTokens,
    maxTokens,
    mayCut: !isOllama && !refusesLongTexts,
    prepare: ({ texts, onUsage }) => ({
      async send() {
        const body = { model: target.name, input: texts, dimensions: options.dimensions, ...flags };
        const reply = await requestJson(server, path, body);
        const usage = field(reply, "usage");
        onUsage(
          usageOf(field(usage, "prompt_tokens") ?? field(usage, "total_tokens") ?? field(reply, "prompt_eval_count")),
        );
        return isOllama ? field(reply, "embeddings") : inOrder(field(reply, "data"));
      },
      advice: (failure) =>
        failure.status === 501 ? "Start llama-server with --embeddings." : advise(failure, target, key),
    }),
  };
}

/** The servers that have been asked, by base URL. */
const ollamas = new Map<string, boolean>();

async function answersAsOllama(server: Server): Promise<boolean> {
  const { baseUrl } = server.target;
  const answer = ollamas.get(baseUrl) ?? Array.isArray(field(await fetchJson(server, "../api/ps"), "models"));
  ollamas.set(baseUrl, answer);
  return answer;
}

/** Some servers give no `index`, and Gemini leaves out only an index of 0. Two items with one index leave a gap. */
function inOrder(data: unknown): unknown {
  if (!Array.isArray(data)) return undefined;
  const hasIndexes = data.some((item) => field(item, "index") !== undefined);
  const byIndex = new Map(data.map((item, place) => [hasIndexes ? (field(item, "index") ?? 0) : place, item]));
  return data.map((_, index) => {
    const vector = field(byIndex.get(index), "embedding");
    return typeof vector === "string" ? fromBase64(vector) : vector;
  });
}
