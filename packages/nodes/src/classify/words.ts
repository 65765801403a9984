// Compares texts by their words, which catches the names, codes and small words that an embedding blurs.
import { forEachToken } from "../source/tokens.ts";

/** The hashes of a text's terms, sorted, each once. */
export type Terms = Int32Array;

const READ_CHARACTERS = 4000;

/** A word is known by its start, so that "refunded" is "refund". */
const STEM = 5;

export function wordsOf(text: string): string[] {
  const words: string[] = [];
  forEachToken(text.slice(0, READ_CHARACTERS), false, (token) => {
    if (/[\p{L}\p{N}]/u.test(token)) words.push(token.slice(0, STEM));
  });
  return words;
}

export const termsOf = (words: readonly string[]): Terms => Int32Array.from(new Set(words.map(hash))).sort();

/** FNV-1a. */
function hash(term: string): number {
  let sum = 0x811c9dc5;
  for (let i = 0; i < term.length; i++) sum = Math.imul(sum ^ term.charCodeAt(i), 0x01000193);
  return sum;
}

/** From 0, with no term in common, to 1. */
export function overlap(a: Terms, b: Terms): number {
  let shared = 0;
  for (let i = 0, j = 0; i < a.length && j < b.length; ) {
    const difference = (a[i] as number) - (b[j] as number);
    if (difference === 0) shared++;
    if (difference <= 0) i++;
    if (difference >= 0) j++;
  }
  return shared === 0 ? 0 : shared / Math.sqrt(a.length * b.length);
}
