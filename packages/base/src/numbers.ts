// Numbers as people, documents and spreadsheets write them.
import { exactNumber } from "./numerals.ts";

export type DecimalMark = "." | ",";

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
  `^(?<sign>[+-]?) ?(?<before>${CURRENCY})? ?(?<inner>-?)(?<digits>[\\d.,][\\d.,'’ ]*?)(?<exponent>[eE][+-]?\\d+)? ?(?<after>${CURRENCY})?$`,
  "u",
);
/** Groups of three, or the Indian groups of two, then the fraction. */
const digitsWith = (mark: string, group: string) =>
  new RegExp(
    `^(\\d*|[1-9]\\d{0,2}([${group}'’\\s])\\d{3}(?:\\2\\d{3})*|[1-9]\\d?(?:[${group}]\\d\\d)+[${group}]\\d{3})(?:[${mark}](\\d+))?$`,
  );
const DIGITS = { ".": digitsWith(".", ","), ",": digitsWith(",", ".") };
const MAX_LENGTH = 100;

/** Gives the digits of any script as 0 to 9, and full-width signs as plain ones. Every offset stays as it is. */
export function toPlainDigits(text: string): string {
  return text.replace(/(?![0-9\u{10000}-\u{10ffff}])\p{Nd}|[٫٬\uff01-\uff5e]/gu, (sign) => {
    if (!/\p{Nd}/u.test(sign)) return { "٫": ".", "٬": "," }[sign] ?? sign.normalize("NFKC");
    // Unicode keeps each script's digits together, from 0 to 9.
    let zero = sign.charCodeAt(0);
    while (/\p{Nd}/u.test(String.fromCharCode(zero - 1))) zero--;
    return String((sign.charCodeAt(0) - zero) % 10);
  });
}

/** The JSON numeral for digits and separators, such as "1.299,50", if they can be read with this decimal mark. */
export function readDigits(digits: string, mark: DecimalMark): string | undefined {
  const [match, whole = "", , fraction] = DIGITS[mark].exec(digits) ?? [];
  if (!match) return undefined;
  return (whole.replace(/\D/g, "").replace(/^0+/, "") || "0") + (fraction ? `.${fraction}` : "");
}

/** Reads a whole text, such as a cell, as an amount: with its sign, its separators and perhaps a currency. */
export function readNumber(text: string): NumberReadings | undefined {
  if (text.length > MAX_LENGTH) return undefined;
  // Accountants write a negative amount in brackets.
  const plain = toPlainDigits(text.trim().replace(/\s+/g, " ").replaceAll("−", "-")).replace(/^\((.*)\)$/, "-$1");
  const { sign = "", before, inner = "", digits = "", exponent = "", after } = AMOUNT.exec(plain)?.groups ?? {};
  if ((sign && inner) || (before && after)) return undefined;

  let isRounded = false;
  function read(mark: DecimalMark): number | undefined {
    const numeral = readDigits(digits, mark);
    // Nobody writes an exponent after groups of thousands.
    if (!numeral || (exponent && /\D/.test(digits.replace(mark, "")))) return undefined;
    isRounded ||= exactNumber(numeral + exponent) === undefined;
    // Adding 0 turns -0 into 0.
    return Number(sign + inner + numeral + exponent) + 0;
  }
  const readings = { ".": read("."), ",": read(",") };
  if ((readings["."] ?? readings[","]) === undefined) return undefined;
  return { ...readings, currency: before ?? after, isRounded };
}

/** A number as it is typed in a flag or a form, such as 12, -0.5 or 1e6. Undefined for any other, or one that would round. */
export function parseNumber(text: string): number | undefined {
  const readings = /^[\d.e+-]+$/i.test(text.trim()) ? readNumber(text.replace(/(?<=\d)\.\s*$/, "")) : undefined;
  return readings?.isRounded ? undefined : readings?.["."];
}
