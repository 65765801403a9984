// Numbers as people and spreadsheets write them.
import type { DecimalMark } from "./types.ts";

export interface NumberReadings {
  /** The value under each decimal mark that the text allows. */
  readonly ".": number | undefined;
  readonly ",": number | undefined;
  /** The currency written beside it. */
  readonly currency: string | undefined;
  /** It has more digits than a number can hold. */
  readonly isRounded: boolean;
}

const CURRENCY = "[A-Z]{0,2}\\p{Sc}|USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|NZD|SEK|NOK|DKK|PLN|CZK|BRL|MXN|ZAR|kr\\.?|zł";
const AMOUNT = new RegExp(
  `^(?<sign>[+-]?) ?(?<before>${CURRENCY})? ?(?<inner>-?)(?<digits>[\\d.,][\\d.,' ]*?)(?<exponent>[eE][+-]?\\d+)? ?(?<after>${CURRENCY})?$`,
  "u",
);
/** Groups of three, or the Indian groups of two, then the fraction. */
const digitsWith = (mark: string, group: string) =>
  new RegExp(
    `^(\\d*|[1-9]\\d{0,2}(?:([${group}' ])\\d{3})(?:\\2\\d{3})*|[1-9]\\d?(?:[${group}]\\d\\d)+[${group}]\\d{3})(?:[${mark}](\\d+))?$`,
  );
const DIGITS = { ".": digitsWith(".", ","), ",": digitsWith(",", ".") };
const MAX_LENGTH = 100;

/** Full-width digits and signs become the plain ones. Unicode's own folding would also turn 10² into 102. */
export function toPlainDigits(text: string): string {
  return text
    .replace(/[\uff01-\uff5e]/g, (wide) => wide.normalize("NFKC"))
    .replace(/\s+/g, " ")
    .trim();
}

export function readNumber(text: string): NumberReadings | undefined {
  if (text.length > MAX_LENGTH) return undefined;
  // Accountants write a negative amount in brackets.
  const plain = toPlainDigits(text)
    .replace(/^\((.*)\)$/, "-$1")
    .replaceAll("\u2212", "-")
    .replaceAll("’", "'");
  const { sign, before, inner, digits, exponent = "", after } = AMOUNT.exec(plain)?.groups ?? {};
  if (digits === undefined || (sign && inner) || (before && after)) return undefined;

  let isRounded = false;
  function read(mark: DecimalMark): number | undefined {
    const [match, grouped = "", separator, fraction = ""] = DIGITS[mark].exec(digits as string) ?? [];
    if (!match || (separator && exponent)) return undefined;
    const whole = grouped.replace(/\D/g, "");
    const value = Number(`${sign || inner}${whole}.${fraction}${exponent}`);
    const significant = (figures: string) => figures.replace(/e.*|\D/g, "").replace(/^0+|0+$/g, "");
    isRounded ||= significant(whole + fraction) !== significant(String(value));
    // Adding 0 turns -0 into 0.
    return value + 0;
  }
  const readings = { ".": read("."), ",": read(",") };
  if ((readings["."] ?? readings[","]) === undefined) return undefined;
  return { ...readings, currency: before ?? after, isRounded };
}
