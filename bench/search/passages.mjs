// Made-up passages and queries. The text has the word frequencies of a real language, and the vectors lie around topics.
const [VOCABULARY, WORDS, DIMENSIONS, TOPICS] = [50_000, 80, 384, 200];

let seed = 1;
function random() {
  seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
  return seed / 2 ** 32;
}

const vocabulary = Array.from({ length: VOCABULARY }, () =>
  String.fromCharCode(...Array.from({ length: 3 + random() * 6 }, () => 97 + random() * 26)),
);
const textOf = (length) => Array.from({ length }, () => vocabulary[Math.floor(VOCABULARY ** random()) - 1]).join(" ");

function dot(a, b) {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += a[at] * b[at];
  return sum;
}

/** Of length 1. */
function near(vector) {
  const moved = vector.map((value) => value + (random() - 0.5) / 5);
  const length = Math.sqrt(dot(moved, moved));
  return moved.map((value) => value / length);
}

const topics = Array.from({ length: TOPICS }, () => near(new Float32Array(DIMENSIONS)));

/**
 * Each query has some words of one passage, which is its `answer`, and a vector near that passage's. `wordless` has the
 * same vector and no word of any passage, so its hits should be the `nearest` vectors. `embeddingModel` only looks them up.
 */
export function makeUp(size, { queries: count, limit }) {
  const passages = Array.from({ length: size }, (_, at) => ({
    id: String(at),
    text: textOf(WORDS),
    vector: near(topics[at % TOPICS]),
  }));
  const queries = Array.from({ length: count }, (_, at) => {
    const answer = passages[Math.floor(random() * size)];
    const vector = near(answer.vector);
    const scored = passages.map(({ id, vector: other }) => ({ id, score: dot(vector, other) }));
    const nearest = scored.sort((a, b) => b.score - a.score).slice(0, limit);
    const text = answer.text.split(" ", 8).join(" ");
    return { text, wordless: `q${at}`, vector, answer: answer.id, nearest: nearest.map(({ id }) => id) };
  });

  const vectors = new Map([...passages, ...queries].map(({ text, vector }) => [text, vector]));
  for (const { wordless, vector } of queries) vectors.set(wordless, vector);
  const embeddingModel = Object.assign((texts) => texts.map((text) => vectors.get(text)), { id: "made-up" });
  return { passages, queries, embeddingModel };
}
