// Embeds texts in this process, with node-llama-cpp.

import { field } from "@loopwright/base";
import type { LlamaEmbeddingContext, LlamaModel, Token } from "node-llama-cpp";
import pLimit from "p-limit";
import { type Caller, type EmbeddingEndpoint, usageOf } from "../embed/embedder.ts";
import { ModelError } from "../error.ts";
import { loadLlama, loadModel } from "./llama.ts";
import { allThreads, withAllThreads } from "./threads.ts";
import { weightsOf } from "./weights/index.ts";

/** A text is read in one pass, whose memory grows with its length. */
const MAX_TOKENS = 8192;

/** Each context works on a thread of Node's pool, which has four. */
const MAX_CONTEXTS = 4;

/** The size of weights up to which a text is too little work to share between threads. */
const SMALL_BYTES = 200e6;

/** llama.cpp's numbers for pooling by the mean, the first token and the last token. */
const POOLING_TYPES = [1, 2, 3];

const endpoints = new WeakMap<LlamaModel, EmbeddingEndpoint>();

export async function localEmbeddings(name: string, { signal, onDownload }: Caller): Promise<EmbeddingEndpoint> {
  await loadLlama();
  const id = `local/${name}`;
  const path = await weightsOf(name, { signal, onProgress: (progress) => onDownload?.({ model: id, ...progress }) });
  const model = await loadModel(path);
  // The library would give a chat model's last token as the vector.
  if (!POOLING_TYPES.includes(Number(model.fileInfo.architectureMetadata.pooling_type))) {
    throw new ModelError("provider_error", `${id} is not an embedding model.`);
  }
  const endpoint = endpoints.get(model) ?? endpointOf(model);
  endpoints.set(model, endpoint);
  return endpoint;
}

function endpointOf(model: LlamaModel): EmbeddingEndpoint {
  const maxTokens = Math.min(model.trainContextSize, MAX_TOKENS);
  const embedOne = contextPool(model, maxTokens);
  return {
    // Calls at the same time take turns by the batch, so a short one does not wait for all of a long one.
    batchTexts: 64,
    maxTokens,
    countTokens: (text) => tokenize(model, text).length,
    mayCut: false,
    prepare: ({ texts, signal, onUsage }) => ({
      async send() {
        const inputs = texts.map((text) => tokenize(model, text));
        const vectors = await Promise.all(inputs.map((tokens) => embedOne(tokens, signal)));
        onUsage(usageOf(inputs.flat().length));
        return vectors;
      },
    }),
  };
}

/** The text's tokens between the model's markers. The library would leave out the first marker of a Unigram model. */
function tokenize(model: LlamaModel, text: string): Token[] {
  const { bos, eos, sep, shouldPrependBosToken, shouldAppendEosToken } = model.tokens;
  const isWordPiece = model.vocabularyType === "wpm";
  // BERT takes letters apart before it strips accents. llama.cpp keeps only the first part, which loses most of Korean.
  const stripsAccents = field(field(model.fileInfo.metadata.tokenizer.ggml, "normalizer"), "strip_accents") !== false;
  const tokens = model.tokenize(isWordPiece && stripsAccents ? text.normalize("NFD") : text, false);
  const first = isWordPiece || shouldPrependBosToken ? bos : null;
  const last = isWordPiece ? sep : shouldAppendEosToken ? eos : null;
  return [first, ...tokens, last].filter((token) => token !== null);
}

/**
 * A context takes one text at a time. A small model gets a context for each core, with one thread each: threads that
 * share a short text spend most of their time waiting for each other, above all on a busy machine.
 */
function contextPool(model: LlamaModel, maxTokens: number) {
  const cores = allThreads(model.llama);
  const count = model.size <= SMALL_BYTES && model.gpuLayers === 0 ? Math.min(cores, MAX_CONTEXTS) : 1;
  // The library wants room for one more token than it is given.
  const options = { contextSize: maxTokens + 1, batchSize: maxTokens + 1, threads: Math.floor(cores / count) };
  const idle: LlamaEmbeddingContext[] = [];
  const inTurn = pLimit(count);
  return (tokens: Token[], signal: AbortSignal | undefined) =>
    inTurn(async () => {
      signal?.throwIfAborted();
      const context = idle.pop() ?? (await withAllThreads(model.llama, () => model.createEmbeddingContext(options)));
      try {
        return (await context.getEmbeddingFor(tokens)).vector;
      } finally {
        idle.push(context);
      }
    });
}
