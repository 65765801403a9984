// Joins the scores by words and by meaning into one ranking.

export interface Ranked {
  /** An index into the scores. */
  readonly at: number;
  readonly score: number;
  readonly similarity?: number;
}

/** `words` and `similarities` have a score for each text. With words alone, a text that shares none is left out. */
export function bestOf(
  words: Float32Array,
  similarities: Float32Array | undefined,
  { limit, minSimilarity = -Infinity }: { limit: number; minSimilarity?: number | undefined },
): Ranked[] {
  const scores = similarities ? combine(words, similarities) : words;
  const best: Ranked[] = [];
  for (let at = 0; at < scores.length; at++) {
    const score = scores[at] as number;
    const similarity = similarities?.[at];
    if (similarity === undefined ? score === 0 : similarity < minSimilarity) continue;
    if (best.length === limit && score <= (best.at(-1) as Ranked).score) continue;
    best.splice(best.findLastIndex((other) => other.score >= score) + 1, 0, {
      at,
      score,
      ...(similarity !== undefined && { similarity }),
    });
    if (best.length > limit) best.pop();
  }
  return best;
}

/** What a cosine of 1 adds to a score by words, if the embedding model is trusted in full. */
const WEIGHT_OF_MEANING = 30;

function combine(words: Float32Array, similarities: Float32Array): Float32Array {
  const weight = WEIGHT_OF_MEANING * trustIn(similarities);
  return words.map((score, at) => score + weight * (similarities[at] as number));
}

/**
 * From 0 to 1. A model that does not know the language finds every text much like the query, and none more so than by
 * chance. Its cosines would only blur the scores by words. So it is trusted if most cosines are low, or one stands out.
 */
function trustIn(similarities: Float32Array): number {
  const { length } = similarities;
  let [sum, squares, best] = [0, 0, -1];
  for (const similarity of similarities) {
    sum += similarity;
    squares += similarity ** 2;
    best = Math.max(best, similarity);
  }
  const mean = sum / length;
  const deviation = Math.sqrt(squares / length - mean ** 2);
  // Both in standard deviations above the mean.
  const lead = deviation > 0 ? (best - mean) / deviation : 0;
  const leadByChance = Math.sqrt(2 * Math.log(length));
  return Math.min(1, Math.max(0, (1 - mean) ** 3, (lead - leadByChance) / 2));
}
