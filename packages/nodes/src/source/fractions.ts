// Finds the fractions that a source writes, such as 1 1/2, 1½ and ¾.
import type { Range } from "./ranges.ts";

export interface Fraction extends Range {
  readonly value: number;
  /** It has a whole number before it. */
  readonly isMixed: boolean;
}

/** Only the denominators that people measure in, since 4/5 may be a rating and 3/12 a day. */
const FRACTION =
  /(?<![\p{L}\d.,/⁄-])(?:(?<whole>\d{1,6})(?:[ \u00a0-]|(?=\D)))?(?<part>[¼-¾⅐-⅞]|\d\d?[/⁄](?:[2348]|16|32))(?![\d/⁄]|[.,]\d)/gu;

export function fractionsIn(text: string): Fraction[] {
  return [...text.matchAll(FRACTION)].flatMap(({ 0: written, index, groups: { whole, part = "" } = {} }) => {
    const [above = 0, below = 0] = part.normalize("NFKD").split(/[/⁄]/).map(Number);
    const value = Number(whole ?? 0) + above / below;
    return above < below ? { value, isMixed: whole !== undefined, start: index, end: index + written.length } : [];
  });
}
