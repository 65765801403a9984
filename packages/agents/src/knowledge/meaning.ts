// Search by meaning: one vector for a text of any length.
import { fingerprint } from "@loopwright/base";
import { cutEvenly } from "@loopwright/documents";
import type { Context } from "@loopwright/engine";
import { describeEmbedder, type EmbeddingModelChoice, embedTexts, type ModelRequest } from "@loopwright/models";

export interface Meaning {
  /** Differs between models whose vectors cannot be compared. */
  readonly version: string;
  vectorsOf(texts: readonly string[], call?: Call): Promise<Float32Array[]>;
}

export interface Call {
  signal?: AbortSignal | undefined;
  ctx?: Context | undefined;
}

export type OnDownload = ModelRequest["onDownload"];

/** What a model is taken to read if it does not say. */
const USUAL_MAX_TOKENS = 512;

/** A local model is downloaded and loaded here. */
export async function openMeaning(model: EmbeddingModelChoice | undefined, onDownload?: OnDownload): Promise<Meaning> {
  const described = await describeEmbedder(model, { onDownload });
  const { id, version, maxTokens = USUAL_MAX_TOKENS, countTokens = guessTokens } = described;

  function piecesThatFit(text: string): string[] {
    const tokens = countTokens(text);
    if (tokens <= maxTokens) return [text];
    const pieces = cutEvenly(text, Math.ceil((0.9 * text.length * maxTokens) / tokens));
    return pieces.filter((piece) => piece.trim() !== "").flatMap(piecesThatFit);
  }

  async function vectorsOf(texts: readonly string[], call: Call = {}): Promise<Float32Array[]> {
    const pieces = texts.map(piecesThatFit);
    const { vectors } = await embedTexts({ model, texts: pieces.flat(), ...call });
    let next = 0;
    return pieces.map(({ length }) => {
      next += length;
      return meanOf(vectors.slice(next - length, next));
    });
  }

  if (version !== undefined) return { version: `${id} ${version}`, vectorsOf };
  // A function with no id is known by what it makes of one text.
  const [sample = []] = await vectorsOf(["The quick brown fox jumps over the lazy dog."]);
  return { version: `${id} ${fingerprint(Array.from(sample, (value) => Math.round(value * 100)))}`, vectorsOf };
}

/** On the high side, for a model that cannot count them. */
function guessTokens(text: string): number {
  return text.match(/[a-z]{1,5}|\S/gi)?.length ?? 0;
}

/** Of length 1, like each of `vectors`. */
function meanOf([first, ...others]: Float32Array[]): Float32Array {
  if (others.length === 0) return first as Float32Array;
  const sum = (first as Float32Array).map((own, at) => others.reduce((all, other) => all + (other[at] as number), own));
  const length = Math.sqrt(similarity(sum, sum)) || 1;
  return sum.map((value) => value / length);
}

/** The cosine of two vectors of length 1. */
export function similarity(a: Float32Array, b: Float32Array): number {
  if (a.length !== b.length) {
    const problem = `The embedding model gave a vector of ${a.length} dimensions, and earlier ones of ${b.length}.`;
    throw new Error(`${problem} If it is another model now, give it another name or id.`);
  }
  // A search spends its time here. The processor works on four separate sums at once.
  let [first, second, third, fourth] = [0, 0, 0, 0];
  let at = 0;
  for (; at + 3 < a.length; at += 4) {
    first += (a[at] as number) * (b[at] as number);
    second += (a[at + 1] as number) * (b[at + 1] as number);
    third += (a[at + 2] as number) * (b[at + 2] as number);
    fourth += (a[at + 3] as number) * (b[at + 3] as number);
  }
  for (; at < a.length; at++) first += (a[at] as number) * (b[at] as number);
  return first + second + third + fourth;
}
