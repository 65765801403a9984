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

function combine(words: Float32Array, similarities: Float32Array): Float32Array {
  return words.map((score, at) => score + 20 * (similarities[at] as number));
}
