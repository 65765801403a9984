// Splits text into tokens that are equal across case, spacing, Unicode form and quote style.

/** Scripts in which a word's end is not marked, or in which particles are joined to it. Each character is a token. */
const UNSPACED =
  "\\p{scx=Han}\\p{scx=Hiragana}\\p{scx=Katakana}\\p{sc=Hangul}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}\\p{sc=Tibetan}";
/** Soft hyphens, joiners and direction marks. */
const INVISIBLE = "\\u00ad\\u200c-\\u200f\\u2060\\ufe0e\\ufe0f";
const LETTER = `(?![${UNSPACED}\\u02bc])\\p{L}`;

// The bounds keep the regular expression's stack small on a run of millions of letters.
const tokensWith = (insideWord: string) =>
  new RegExp(
    [
      `(${LETTER}(?:${insideWord}${LETTER}|[\\p{M}${INVISIBLE}]){0,999})`,
      "(\\p{Nd}{1,1000}(?:[.,]\\p{Nd}{1,1000}){0,20})",
      // A Korean syllable in its decomposed form, a flag, an emoji with its modifiers, and any other character.
      "[\\u1100-\\u115f][\\u1160-\\u11ff]{1,3}",
      "\\p{Regional_Indicator}{2}",
      "\\p{Extended_Pictographic}(?:[\\p{M}\\p{Emoji_Modifier}]|\\u200d\\p{Extended_Pictographic}){0,20}",
      "[^\\s\\p{Default_Ignorable_Code_Point}][\\p{M}\\uff9e\\uff9f]{0,20}",
    ].join("|"),
    "gu",
  );
const TOKEN = tokensWith("");
const TOKEN_WITH_HYPHENS = tokensWith("(?:[-‐\\u00ad]\\s{0,40})?");
const NOT_ASCII = /[^ -~]/;

/** `isWord` is true of letters and digits in scripts that put spaces between words. */
export type TokenListener = (token: string, start: number, end: number, isWord: boolean) => void;

export function forEachToken(text: string, dropsHyphens: boolean, listener: TokenListener): void {
  for (const { 0: written, 1: letters, 2: digits, index } of text.matchAll(dropsHyphens ? TOKEN_WITH_HYPHENS : TOKEN)) {
    const token = fold(dropsHyphens && letters ? written.replace(/[-‐\s]/g, "") : written);
    const end = index + written.length;
    if (letters !== undefined || digits !== undefined) listener(token, index, end, true);
    else if (token.length === 1) listener(token, index, end, false);
    // One sign may stand for several tokens, as … does for three dots.
    else for (const [part] of token.matchAll(TOKEN)) listener(part, index, end, false);
  }
}

function fold(token: string): string {
  if (!NOT_ASCII.test(token)) return token === '"' || token === "`" ? "'" : token.toLowerCase();
  return (
    token
      .replace(/[‘’‚‛“”„‟«»‹›´ʼ′″＂「」『』]/g, "'")
      .normalize("NFKC")
      .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
      .replace(/[\p{Pd}−]/gu, "-")
      // Through upper case, ß equals ss and ς equals σ. The Turkish İ leaves a dot behind.
      .toLowerCase()
      .toUpperCase()
      .toLowerCase()
      .replaceAll("i\u0307", "i")
      .normalize("NFC")
  );
}
