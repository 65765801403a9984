// Turns texts into vectors. In a run, the call is a record, with events, usage and the cache.

import { checkRules, is, required, requireOption, rule } from "@loopwright/base";
import type { Context } from "@loopwright/engine";
import { addUsage, currentContext } from "@loopwright/engine";
import { findCache } from "../cache/cache.ts";
import { ModelError, withUsage } from "../error.ts";
import { reportCall, requirePrice } from "../report.ts";
import type { ModelUsage } from "../types.ts";
import type { Caller, Embedder } from "./embedder.ts";
import { type EmbeddingModelChoice, toEmbedder } from "./model.ts";
import { sendTexts } from "./send.ts";
import { fromBase64, toBase64 } from "./vectors.ts";

export interface EmbedOptions {
  /** The default is LOOPWRIGHT_EMBEDDING_MODEL, or else "local/sentence-transformers/all-MiniLM-L6-v2". */
  model?: EmbeddingModelChoice | undefined;
  texts: readonly string[];
  signal?: AbortSignal | undefined;
  /** A node's context: makes the call part of its run. */
  ctx?: Context<unknown> | undefined;
}

export interface Embedded<Vector = number[]> {
  /** In the order of the texts. Each has length 1, so the dot product of two is their cosine similarity. */
  vectors: Vector[];
  usage: ModelUsage;
}

/** The cache is written after this many texts, so that a long call which fails has not paid for nothing. */
const TEXTS_AT_A_TIME = 2048;

/** Events and recordings show the texts of a small call, such as a search. Those of a large one would fill the store. */
const MAX_SHOWN = 16;

/**
 * Turns texts into vectors, which are near each other when the texts mean much the same.
 *
 * @example
 * ```ts
 * import { embed } from "loopwright/nodes";
 *
 * const { vectors, usage } = await embed({ texts: ["Where is my card?", "My card has not come."] });
 * ```
 */
export async function embed(options: EmbedOptions): Promise<Embedded> {
  checkRules("embed()", options, {
    model: is.anything,
    texts: required(rule("a list of strings", Array.isArray)),
    signal: is.signal,
    ctx: is.object,
  });
  const { vectors, usage } = await embedTexts({ ...options, ctx: options.ctx ?? currentContext() });
  return { vectors: vectors.map((vector) => Array.from(vector)), usage };
}

/**
 * `embed` for our own packages, whose arithmetic is quicker on typed arrays. A caller that is inside a record of its own,
 * and keeps only what it makes of the vectors, gives a `callId`: the call is then counted, but is no record.
 */
export async function embedTexts(options: EmbedOptions & { callId?: string }): Promise<Embedded<Float32Array>> {
  const { model, texts, signal, ctx, callId } = options;
  const embedder = toEmbedder(model);
  const bad = texts.findIndex((text) => typeof text !== "string" || text.trim() === "");
  requireOption(bad < 0, "embed()", `texts[${bad}]`, "a string with some text in it");
  signal?.throwIfAborted();
  if (texts.length === 0) return { vectors: [], usage: {} };
  if (!ctx) return embedWithCache(embedder, texts, { signal }, undefined);

  const messages = texts.length > MAX_SHOWN ? [] : texts.map((content) => ({ role: "user", content }) as const);
  const call = (id: string) =>
    reportCall(ctx, { id, model: embedder.id, purpose: "embedding", messages }, signal, async (listeners) => {
      if (Number.isFinite(ctx.budget.costUsd) && !(await embedder.sender()).pricing) requirePrice([embedder.id]);
      const { vectors, usage } = await embedWithCache(embedder, texts, listeners, findCache(ctx.deps));
      return { result: { vectors: vectors.map(toBase64), usage }, ending: { usage } };
    });
  // The model is part of the input, since its vectors cannot stand in for those of another.
  const input = { model: embedder.id, dimensions: embedder.dimensions, texts };
  const { vectors, usage } = await (callId === undefined
    ? ctx.record("embed", ({ key }) => call(key), { input, shown: { messages } })
    : call(callId));
  return { vectors: vectors.map(fromBase64), usage };
}

async function embedWithCache(
  embedder: Embedder,
  texts: readonly string[],
  caller: Caller,
  cache: ReturnType<typeof findCache>,
): Promise<Embedded<Float32Array>> {
  const kept = cache?.vectors(embedder.version());
  const unique = [...new Set(texts)];
  const vectors = new Map<string, Float32Array>();
  const stored = kept?.read(unique) ?? [];
  for (const [index, text] of unique.entries()) if (stored[index]) vectors.set(text, fromBase64(stored[index]));
  const missing = unique.filter((text) => !vectors.has(text));

  let usage: ModelUsage = missing.length === 0 ? { requests: 0, costUsd: 0, cacheHits: 1 } : {};
  for (let from = 0; from < missing.length; from += TEXTS_AT_A_TIME) {
    const earlier = usage;
    const onUsage = (soFar: ModelUsage) => {
      usage = addUsage(earlier, soFar);
      caller.onUsage?.(usage);
    };
    const some = missing.slice(from, from + TEXTS_AT_A_TIME);
    const nameOf = (text: string) => `texts[${texts.indexOf(text)}]`;
    const fresh = await sendTexts(embedder, some, { ...caller, onUsage }, nameOf).catch((error) => {
      throw error instanceof ModelError && error !== caller.signal?.reason ? withUsage(error, usage) : error;
    });
    for (const [text, vector] of fresh) vectors.set(text, vector);
    kept?.write([...fresh].map(([text, vector]) => [text, toBase64(vector)]));
  }

  if (new Set([...vectors.values()].map(({ length }) => length)).size > 1) {
    const message = `${embedder.id} gave vectors of different dimensions. If the name now stands for another model, delete the cache.`;
    throw new ModelError("provider_error", message, { usage });
  }
  return { vectors: texts.map((text) => vectors.get(text) as Float32Array), usage };
}

/** What an index needs to know of a model. A local one is downloaded and loaded for this. */
export async function describeEmbedder(model: EmbeddingModelChoice | undefined, caller: Caller = {}) {
  const embedder = toEmbedder(model);
  const { maxTokens, countTokens } = await embedder.open(caller);
  return { id: embedder.id, version: embedder.version(), maxTokens, countTokens };
}
