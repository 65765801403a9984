// Finds the numbers that a source writes in English words, such as "two hundred and five", "a dozen" or "third".

const numbered = (words: string, first: number, step: number) =>
  words.split(" ").map((word, i) => [word, first + i * step] as const);

const ORDINALS = new Map([
  ...numbered("first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth", 1, 1),
  ...numbered("thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth", 13, 1),
  ["thirtieth", 30],
]);
const CARDINALS = new Map([
  ...numbered("zero one two three four five six seven eight nine ten eleven twelve", 0, 1),
  ...numbered("thirteen fourteen fifteen sixteen seventeen eighteen nineteen", 13, 1),
  ...numbered("twenty thirty forty fifty sixty seventy eighty ninety", 20, 10),
]);
export const SCALES: ReadonlyMap<string, number> = new Map(
  Object.entries({ dozen: 12, hundred: 100, thousand: 1e3, million: 1e6, billion: 1e9, trillion: 1e12 }).concat(
    Object.entries({ k: 1e3, m: 1e6, bn: 1e9 }),
  ),
);

const NAMES = [...CARDINALS.keys(), ...ORDINALS.keys(), ...[...SCALES.keys()].filter((name) => name.length > 2)];
const WORD = `(?:${NAMES.join("|")}|minus|negative|point|half|and|a)(?![\\p{L}\\p{M}])`;
const PHRASE = new RegExp(`(?<![\\p{L}\\p{M}])${WORD}(?:(?:\\s{1,3}|-)${WORD}){0,60}`, "giu");

export function forEachNumberInWords(
  source: string,
  listener: (value: number, start: number, end: number) => void,
): void {
  for (const phrase of source.matchAll(PHRASE)) {
    const found = [...phrase[0].matchAll(/\p{L}+/gu)];
    const words = found.map(([word]) => word.toLowerCase());
    // A phrase may hold several numbers, as "two and three" does.
    for (let at = 0; at < words.length; ) {
      const number = readNumber(words, at);
      const [first, last] = [found[at], number && found[number.next - 1]];
      if (number && first && last)
        listener(number.value, phrase.index + first.index, phrase.index + last.index + last[0].length);
      at = number?.next ?? at + 1;
    }
  }
}

/** The longest number that starts at `words[at]`, and the index of the word after it. */
function readNumber(words: readonly string[], at: number): { value: number; next: number } | undefined {
  const negative = words[at] === "minus" || words[at] === "negative";
  const start = negative ? at + 1 : at;
  const number = words[start] === "half" ? readHalf(words, start) : readWhole(words, start);
  if (!number) return undefined;
  let { value, next } = number;
  if (words.slice(next, next + 3).join(" ") === "and a half") {
    // "A dozen and a half" is 18.
    value += (SCALES.get(words[next - 1] as string) ?? 1) / 2;
    next += 3;
  } else if (words[next] === "point" && isDigit(words[next + 1])) {
    let digits = "";
    for (next++; isDigit(words[next]); next++) digits += CARDINALS.get(words[next] as string);
    value = Number(`${value}.${digits}`);
  }
  const scale = next > number.next ? SCALES.get(words[next] ?? "") : undefined;
  if (scale) [value, next] = [Number((value * scale).toPrecision(15)), next + 1];
  return { value: negative ? -value : value, next };
}

const isDigit = (word = "") => (CARDINALS.get(word) ?? 10) < 10;

function readHalf(words: readonly string[], at: number) {
  const scale = words[at + 1] === "a" ? SCALES.get(words[at + 2] ?? "") : undefined;
  return scale ? { value: scale / 2, next: at + 3 } : { value: 0.5, next: at + 1 };
}

function readWhole(words: readonly string[], start: number) {
  /** The finished thousands and millions, and the part below them that is still being read. */
  let [total, group] = [0, 0];
  /** The next word must be worth less than this: after "twenty", only a digit may follow. */
  let room = 100;
  let lastScale = Infinity;
  let afterLastScale = start;
  let at = start;
  for (; at < words.length; at++) {
    const [word = "", following = ""] = [words[at], words[at + 1]];
    const small = CARDINALS.get(word) ?? ORDINALS.get(word);
    const scale = SCALES.get(word);
    if (small !== undefined && small < room) {
      group += small;
      room = small >= 20 ? 10 : 0;
      if (ORDINALS.has(word)) return { value: total + group, next: at + 1 };
    } else if (word === "a" && at === start && SCALES.has(following)) group = 1;
    else if (scale && group > 0 && (scale < 1000 ? group < 100 : scale < lastScale)) {
      if (scale < 1000) group *= scale;
      else [total, group, lastScale, afterLastScale] = [total + group * scale, 0, scale, at + 1];
      room = word === "dozen" ? 0 : 100;
    } else if (scale && scale >= lastScale) {
      // In "two thousand and three thousand", the "three" starts another number.
      return { value: total, next: afterLastScale };
    } else if (word !== "and" || at === start || room < 100 || !continuesAfterAnd(words, at + 1)) break;
  }
  return at > start ? { value: total + group, next: at } : undefined;
}

/** "Two hundred and five" is one number, and "two hundred and three hundred" is two. */
function continuesAfterAnd(words: readonly string[], at: number): boolean {
  const word = words[at] ?? "";
  return (CARDINALS.has(word) || ORDINALS.has(word)) && words[at + 1] !== "hundred";
}
