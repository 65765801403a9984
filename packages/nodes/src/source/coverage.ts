// A model that leaves a value out is often sure of all that it did write. But the value's words are then left over in the
// source, and the examples show which words are usually left over ("please") and which are not (a name).
import { forEachToken } from "./tokens.ts";

/** From 0 to 1: how usual it is to leave over the least usual of the words that this output leaves over. */
export type Coverage = (text: string, output: unknown) => number;

export function learnCoverage(examples: readonly { input: string; output: unknown }[]): Coverage {
  const counts = new Map<string, { seen: number; leftOver: number }>();
  for (const { input, output } of examples) {
    const taken = wordsIn(output);
    for (const word of wordsIn(input)) {
      const { seen = 0, leftOver = 0 } = counts.get(word) ?? {};
      counts.set(word, { seen: seen + 1, leftOver: leftOver + Number(!taken.has(word)) });
    }
  }
  // A new word is taken to be like those that came only once. In long documents, nearly all of them are left over.
  const rare = [...counts.values()].filter(({ seen }) => seen === 1);
  const ofNewWord = (rare.filter(({ leftOver }) => leftOver === 1).length + 0.5) / (rare.length + 1);

  return (text, output) => {
    const taken = wordsIn(output);
    let least = 1;
    for (const word of wordsIn(text)) {
      const { seen = 0, leftOver = 0 } = counts.get(word) ?? {};
      if (!taken.has(word)) least = Math.min(least, (leftOver + ofNewWord) / (seen + 1));
    }
    return least;
  };
}

/** The words of a text, or of all the values in some JSON. */
function wordsIn(value: unknown, words = new Set<string>()): Set<string> {
  if (typeof value === "object") for (const part of Object.values(value ?? {})) wordsIn(part, words);
  else forEachToken(String(value), false, (token) => /[\p{L}\p{N}]/u.test(token) && words.add(token));
  return words;
}
