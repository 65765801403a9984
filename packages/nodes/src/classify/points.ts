// A text as the classifier sees it: its embedding and its words.
import { addUsage, type Context } from "@loopwright/engine";
import { describeEmbedder, type EmbeddingModelChoice, embedTexts, type ModelUsage } from "@loopwright/models";
import { plainText } from "../review/checked.ts";
import { type Terms, termsOf, wordsOf } from "./words.ts";

export interface Point {
  /** Equal for texts that differ only in case or spacing. */
  plain: string;
  vector: Float32Array;
  terms: Terms;
}

export interface Example extends Point {
  text: string;
  label: string;
  /** "name" is a label's own name and description, which lets a label with no examples be chosen. */
  kind: "given" | "checked" | "name";
  user?: string | undefined;
}

export const toPoint = (text: string, vector: Float32Array): Point => ({
  plain: plainText(text),
  vector,
  terms: termsOf(wordsOf(text)),
});

/** At most `count` different texts that people labelled, from all over the list. */
export function sampleOf(examples: readonly Example[], count: number): Example[] {
  const labelled = examples.filter(({ kind }) => kind !== "name");
  const different = [...new Map(labelled.map((example) => [example.plain, example])).values()];
  const step = Math.max(different.length / count, 1);
  return different.slice(0, count).map((_, i) => different[Math.floor(i * step)] as Example);
}

/** Embeds texts of any length, and adds up what that used. */
export interface Embedding {
  usage: ModelUsage;
  vectorsOf(texts: readonly string[]): Promise<Float32Array[]>;
}

/** In a run, this is made inside the record with this `key`. */
export function startEmbedding(
  model: EmbeddingModelChoice | undefined,
  { ctx, key, signal }: { ctx?: Context<unknown> | undefined; key?: string; signal?: AbortSignal | undefined },
): Embedding {
  let calls = 0;
  const embedding: Embedding = {
    usage: {},
    async vectorsOf(texts) {
      if (texts.length === 0) return [];
      const isLong = texts.some((text) => Buffer.byteLength(text) > SHORT_BYTES);
      const limit = isLong ? await describeEmbedder(model, { signal: signal ?? ctx?.signal }) : undefined;
      const pieces = texts.map((text) => (limit ? piecesOf(text, limit) : [text]));
      const { vectors, usage } = await embedTexts({
        model,
        texts: pieces.flat(),
        signal,
        ctx,
        callId: `${key}.${calls++}`,
      });
      embedding.usage = addUsage(embedding.usage, usage);
      let next = 0;
      return pieces.map((own) => meanOf(own.map(() => vectors[next++] as Float32Array)));
    },
  };
  return embedding;
}

/** Every embedder reads a text this short. */
const SHORT_BYTES = 120;
/** For an embedder that does not say how much it reads. */
const SAFE_BYTES = 500;

/** Halves a text, between words if it can, until the embedder can read each part. */
function piecesOf(text: string, limit: Awaited<ReturnType<typeof describeEmbedder>>): string[] {
  if (text.trim() === "") return [];
  if ((limit.countTokens?.(text) ?? Buffer.byteLength(text)) <= (limit.maxTokens ?? SAFE_BYTES)) return [text];
  const characters = [...text];
  const middle = Math.ceil(characters.length / 2);
  const space = characters.lastIndexOf(" ", middle);
  const cut = space > middle / 2 ? space : middle;
  return [characters.slice(0, cut), characters.slice(cut)].flatMap((half) => piecesOf(half.join(""), limit));
}

function meanOf([first, ...others]: readonly Float32Array[]): Float32Array {
  if (others.length === 0) return first as Float32Array;
  const sum = (first as Float32Array).map((value, i) =>
    others.reduce((total, other) => total + (other[i] as number), value),
  );
  const length = Math.hypot(...sum) || 1;
  return sum.map((value) => value / length);
}
