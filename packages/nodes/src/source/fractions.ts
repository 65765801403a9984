// Finds the fractions that a source writes, such as 1 1/2, 1½ and ¾.
import type { Range } from "./ranges.ts";

export interface Fraction extends Range {
  readonly value: number;
  /** It has a whole number before it. */
  readonly isMixed: boolean;
  /** Such as 3/4, which may as well be a day or a page. */
  readonly isUnsure: boolean;
}

/** Only the denominators that people measure in, since 4/5 may be a rating and 3/12 a day. */
const FRACTION =
  /(?<![\p{L}\d.,/⁄]|\p{L}-)(?:(?<whole>\d{1,3})(?: and |[ \u00a0\u202f-]|(?=\D)))?(?<part>[¼-¾⅐-⅞]|\d\d?[/⁄](?:[2348]|16|32))(?![\d/⁄]|[.,]\d)/gu;

export function fractionsIn(text: string): Fraction[] {
  return [...text.matchAll(FRACTION)].flatMap(({ 0: written, index, groups: { whole, part = "" } = {} }) => {
    const [above = 0, below = 0] = part.normalize("NFKD").split(/[/⁄]/).map(Number);
    const value = Number(whole ?? 0) + above / below;
    const isMixed = whole !== undefined;
    const isUnsure = !isMixed && part.includes("/");
    return above < below ? { value, isMixed, isUnsure, start: index, end: index + written.length } : [];
  });
}
