// Growth of a classifier's work with its examples. The embedding model is a stand-in, so the figures are its own.
import { classify } from "loopwright/nodes";

const DIMENSIONS = 384;
const labels = Array.from({ length: 20 }, (_, n) => `topic${n}`);

/** Each number in a text has a direction of its own. */
function byNumbers(texts) {
  return texts.map((text) => {
    const vector = new Array(DIMENSIONS).fill(0.01);
    for (const [index, number] of (text.match(/\d+/g) ?? []).entries()) vector[number % DIMENSIONS] += index ? 1 : 3;
    return vector;
  });
}

const textOf = (n) => `About topic${n % labels.length}, order ${20 + (n % 311)}, item ${20 + (n % 199)}`;
const prepared = new Map();

export const CASES = {
  "a classifier's examples, for 20 answers": {
    size: 300,
    async prepare(size) {
      const examples =
        prepared.get(size) ?? Array.from({ length: size }, (_, n) => ({ input: textOf(n), output: labels[n % 20] }));
      prepared.set(size, examples);
      const answer = (text) => classify({ labels, examples, embeddingModel: byNumbers, text });
      await answer("Fit the examples.");
      return async () => {
        for (let n = 0; n < Math.min(size, 20); n++) if ((await answer(`${textOf(n)}!`)).output !== labels[n]) return 0;
        return size;
      };
    },
  },
};
