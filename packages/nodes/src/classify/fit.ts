// What is worked out once for a list of examples: their vectors, and how each does when it is left out.
import { fingerprint } from "@loopwright/base";
import { type EmbeddingModelChoice, fromBase64, toBase64, toEmbedder } from "@loopwright/models";
import type { ExampleCheck } from "../review/notes.ts";
import { rankOf } from "../review/review.ts";
import { textId } from "../review/standing.ts";
import { type Norms, normsOf, whyUnfamiliar } from "./familiar.ts";
import { inWords, type LabelSet } from "./labels.ts";
import { type Embedding, type Example, sampleOf, toPoint } from "./points.ts";
import { inTurns, keptOnDisk, once } from "./shared.ts";
import { weigh } from "./weigh.ts";

/** Change it with any change to the answers or their confidence: it voids the evidence and the kept fits. */
export const METHOD = "nearest examples 2";

export interface Fit {
  id: string;
  /** Undefined for a function with no `id`, whose vectors cannot be kept. */
  embedder: string | undefined;
  /** The given examples, and then the labels' own names. */
  examples: readonly Example[];
  scale: number;
  norms: Norms | undefined;
  /** `index` is that of the example. */
  checks: readonly (ExampleCheck & { index: number })[];
}

/** More checks would hardly narrow the bound. */
const MOST_CHECKS = 2000;
const FITS_IN_MEMORY = 16;

const ids = new WeakMap<LabelSet, string>();
const named = new Map<string, Promise<Fit>>();
const ofFunctions = new WeakMap<object, typeof named>();

export function fitOf(
  { labels, embedder: choice }: { labels: LabelSet; embedder: EmbeddingModelChoice | undefined },
  embedding: Embedding,
): Promise<Fit> {
  const embedder = toEmbedder(choice).version();
  if (!ids.has(labels)) ids.set(labels, fingerprint([[...labels.descriptions], labels.examples]));
  const id = fingerprint([METHOD, ids.get(labels), embedder ?? String(choice)]);
  const fits = embedder === undefined ? (ofFunctions.get(choice as object) ?? new Map()) : named;
  if (embedder === undefined) ofFunctions.set(choice as object, fits);
  if (fits.size >= FITS_IN_MEMORY && !fits.has(id)) fits.delete(fits.keys().next().value);
  return once(fits, id, async () => ({ id, embedder, ...(await fit(labels, embedding, embedder && id)) }));
}

async function fit({ examples: given, descriptions }: LabelSet, embedding: Embedding, id: string | undefined) {
  const texts = [
    ...given.map(({ input, output }) => ({ text: input, label: output, kind: "given" as const })),
    ...[...descriptions].map(([label, about]) => ({ text: inWords(label, about), label, kind: "name" as const })),
  ];
  const toExamples = (vectors: readonly Float32Array[]) =>
    inTurns(texts, (each, i): Example => ({ ...toPoint(each.text, vectors[i] as Float32Array), ...each }));

  const { vectors, ...found } = await keptOnDisk(id, async () => {
    const vectors = await embedding.vectorsOf(texts.map(({ text }) => text));
    const examples = await toExamples(vectors);
    const scale = usualDistance(vectors);
    const norms = await normsOf(examples, scale);
    return { vectors: vectors.map(toBase64), scale, norms, checks: await crossValidate(examples, scale, norms) };
  });
  return { ...found, examples: await toExamples(vectors.map(fromBase64)) };
}

/** Answers examples as if each were new. Its copies are left out with it, and count as one. */
function crossValidate(examples: readonly Example[], scale: number, norms: Norms | undefined) {
  const indexes = new Map(examples.map((example, index) => [example, index]));
  return inTurns(sampleOf(examples, MOST_CHECKS), (example) => {
    const others = examples.filter(({ plain, kind }) => plain !== example.plain || kind === "name");
    const { likeliest, confidence, nearest } = weigh(example, others, scale);
    const doubts = [whyUnfamiliar(example, nearest, norms) ?? []].flat();
    const [index, text] = [indexes.get(example) as number, textId(example.text)];
    const isRight = likeliest[0] === example.label;
    return { index, text, isRight, isExample: true, confidence: rankOf({ confidence, doubts }) };
  });
}

/** Vectors that are all alike are not to be told apart by their rounding errors. */
const LEAST_SCALE = 0.05;

/** One less the mean cosine of all pairs, which follows from the length of the vectors' sum. */
function usualDistance(vectors: readonly Float32Array[]): number {
  const sum = Array.from(vectors[0] ?? [], (_, i) => vectors.reduce((total, each) => total + (each[i] as number), 0));
  const count = vectors.length;
  return Math.max(1 - (Math.hypot(...sum) ** 2 - count) / (count * (count - 1)), LEAST_SCALE);
}
