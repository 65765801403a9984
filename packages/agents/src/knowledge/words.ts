// Search by words. A text is kept as a hash of each of its words, and a query is scored against texts with BM25.

const RUN_OF_LETTERS = /[\p{L}\p{M}\p{N}]{1,1000}/gu;
const ASCII = /^[a-z0-9]+$/;
/** Accents on Latin and Greek letters, and the vowel marks that Arabic and Hebrew mostly leave out. */
const OPTIONAL_MARKS =
  /(?<=[\p{sc=Latin}\p{sc=Greek}\p{sc=Arabic}\p{sc=Hebrew}])\p{M}+|\p{Default_Ignorable_Code_Point}/gu;

/** A longer word also counts as its first letters, so that "refunds" finds "refunded" in any language. */
const STEM_LETTERS = 5;

let segmenter: Intl.Segmenter | undefined;

export function wordsOf(text: string): string[] {
  // Through upper case, ß equals ss.
  const folded = text.normalize("NFKD").replace(OPTIONAL_MARKS, "").normalize("NFC").toUpperCase().toLowerCase();
  return (folded.match(RUN_OF_LETTERS) ?? []).flatMap((run) => {
    // The segmenter is slow, and would not split these.
    if (ASCII.test(run)) return run;
    segmenter ??= new Intl.Segmenter("en", { granularity: "word" });
    return Array.from(segmenter.segment(run), ({ segment }) => segment);
  });
}

/** Two hashes for each word: of the word, and of its stem. */
export function hashWords(text: string): Uint32Array {
  const words = wordsOf(text);
  const hashes = new Uint32Array(2 * words.length);
  for (const [index, word] of words.entries()) {
    hashes[2 * index] = hash(word);
    hashes[2 * index + 1] = hash(`${/\d/.test(word) ? word : word.slice(0, STEM_LETTERS)}*`);
  }
  return hashes;
}

/** FNV-1a. Indexes hold these, so a change needs a new FORMAT in update.ts. */
function hash(word: string): number {
  let value = 0x811c9dc5;
  for (let at = 0; at < word.length; at++) value = Math.imul(value ^ word.charCodeAt(at), 0x01000193);
  return value;
}

/** BM25's usual constants: how soon a repeated word stops counting, and how much a long text is marked down. */
const K1 = 1.2;
const B = 0.75;

/** The BM25 score of each text. It is 0 for one that has no word of the query. */
export function wordScores(query: string, texts: readonly { words: Uint32Array }[]): Float32Array {
  /** For each word of the query, how often it stands in the texts that have it: [text, count, text, count, …]. */
  const found = new Map(Array.from(hashWords(query), (word) => [word, [] as number[]]));
  function tally(word: number, text: number): void {
    const counts = found.get(word);
    if (!counts) return;
    if (counts[counts.length - 2] === text) (counts[counts.length - 1] as number)++;
    else counts.push(text, 1);
  }
  // This table rules out nearly every other stem, and so its word, at much less cost than a look in the map.
  const mayBeWanted = new Uint8Array(0x10000);
  for (const word of found.keys()) mayBeWanted[word >>> 16] = 1;

  let totalLength = 0;
  for (const [text, { words }] of texts.entries()) {
    totalLength += words.length;
    for (let at = 0; at < words.length; at += 2) {
      const stem = words[at + 1] as number;
      if (!mayBeWanted[stem >>> 16]) continue;
      tally(stem, text);
      tally(words[at] as number, text);
    }
  }

  const scores = new Float32Array(texts.length);
  for (const counts of found.values()) {
    const having = counts.length / 2;
    const rarity = Math.log(1 + (texts.length - having + 0.5) / (having + 0.5));
    for (let at = 0; at < counts.length; at += 2) {
      const text = counts[at] as number;
      const count = counts[at + 1] as number;
      const length = ((texts[text]?.words.length ?? 0) * texts.length) / totalLength;
      (scores[text] as number) += (rarity * count * (K1 + 1)) / (count + K1 * (1 - B + B * length));
    }
  }
  return scores;
}
