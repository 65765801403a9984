// Has a model embed texts: in batches that it takes, and with each text read to its end.
import { addUsage } from "@loopwright/engine";
import { ModelError } from "../error.ts";
import { withRetries } from "../retry.ts";
import type { ModelUsage } from "../types.ts";
import type { Caller, Embedder, EmbeddingEndpoint } from "./embedder.ts";
import { readVectors } from "./vectors.ts";

const TOO_LONG = "Split the text into shorter passages, or use a model that reads more.";

/** A text of up to this many bytes is taken to fit a model whose limit is unknown. */
const SHORT_BYTES = 500;

/** A token is at least one byte, so this is never too few. */
const mostTokens = (text: string) => Buffer.byteLength(text);

/** The vector of each of `texts`, which are all different. `nameOf` says how an error refers to a text. */
export async function sendTexts(
  embedder: Embedder,
  texts: string[],
  caller: Caller,
  nameOf: (text: string) => string,
): Promise<Map<string, Float32Array>> {
  const { signal } = caller;
  const [sender, endpoint] = await Promise.all([embedder.sender(), embedder.open(caller)]);
  const { countTokens, maxTokens = Number.POSITIVE_INFINITY } = endpoint;
  const tooLong = (text: string, why: string) =>
    new ModelError("provider_error", `${nameOf(text)} is too long for ${embedder.id}: ${why}. ${TOO_LONG}`, {
      reason: "context",
    });
  for (const text of texts) {
    const count = countTokens?.(text) ?? 0;
    if (count > maxTokens) throw tooLong(text, `it has ${count} tokens, and the model reads ${maxTokens}`);
  }

  // A model that may cut is also sent a long text without its end. If both get one vector, the end was not read.
  const suspects = new Set(endpoint.mayCut ? mayBeTooLong(texts, endpoint) : []);
  const all = texts.flatMap((text) => (suspects.has(text) ? [text, withoutEnd(text)] : text));
  const vectors = new Map<string, Float32Array>();
  let earlier: ModelUsage = {};
  const onUsage = (usage: ModelUsage) => caller.onUsage?.(addUsage(earlier, usage));
  for (const batch of batchesOf(all, endpoint)) {
    const { result, usage } = await withRetries(sender, { ...caller, onUsage }, (onStated) => {
      const request = endpoint.prepare({ texts: batch, signal, onUsage: onStated });
      return {
        tokens: () => Math.ceil(mostTokens(batch.join("")) / 4),
        send: async () => readVectors(await request.send(), batch.length, embedder.dimensions),
        advice: (failure) => (failure.reason === "context" ? TOO_LONG : request.advice?.(failure)),
      };
    });
    earlier = addUsage(earlier, usage);
    for (const [index, text] of batch.entries()) vectors.set(text, result[index] as Float32Array);
  }

  for (const text of suspects) {
    const shortened = vectors.get(withoutEnd(text));
    const isSame = vectors.get(text)?.every((value, index) => value === shortened?.[index]);
    if (isSame) throw tooLong(text, "the server did not read its end");
  }
  return new Map(texts.map((text) => [text, vectors.get(text) as Float32Array]));
}

/** Every text that may be over the model's limit. Where that is unknown, the one that seems to have the most tokens. */
function mayBeTooLong(texts: string[], { maxTokens }: EmbeddingEndpoint): string[] {
  const long = texts.filter((text) => mostTokens(text) > (maxTokens ?? SHORT_BYTES));
  if (maxTokens !== undefined) return long;
  const sizes = long.map((text) => text.match(/[a-z]{1,6}|\S/gi)?.length ?? 0);
  const longest = long[sizes.indexOf(Math.max(...sizes))];
  return longest ? [longest] : [];
}

/** Takes off the last dozen characters that are not space. */
function withoutEnd(text: string): string {
  return text.slice(0, [...text.matchAll(/\S/gu)].at(-12)?.index ?? 0) || ".";
}

function* batchesOf(texts: string[], { batchTexts, batchTokens = Number.POSITIVE_INFINITY }: EmbeddingEndpoint) {
  let batch: string[] = [];
  let tokens = 0;
  for (const text of texts) {
    if (batch.length > 0 && (batch.length >= batchTexts || tokens + mostTokens(text) > batchTokens)) {
      yield batch;
      batch = [];
      tokens = 0;
    }
    batch.push(text);
    tokens += mostTokens(text);
  }
  if (batch.length > 0) yield batch;
}
