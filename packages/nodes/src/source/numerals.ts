// Finds the numbers that a source writes in digits. One with two readings, such as 1,250, is found under both.
import { exactNumber, readDigits, toPlainDigits } from "@loopwright/base";
import { SCALES } from "./number-words.ts";

export type NumberListener = (value: number, start: number, end: number) => void;

const DIGITS = /(?:(?<![\p{L}\d.,])\.)?\d{1,400}(?:[.,'’]\d{1,400}|[\u202f\u2009]\d{3}(?!\d)){0,40}/gu;
/** With a full space between the thousands. "2 100" may as well be two numbers, so `DIGITS` reads its parts too. */
const SPACED_DIGITS = /(?<![\d.,])[1-9]\d{0,2}(?:[ \u00a0]\d{3}){1,6}(?:[.,]\d{1,30})?(?!\d)/g;
/** A hyphen after a word or a number, as in A-12, 3-5 or 5%-8%, is no minus. */
const MINUS_BEFORE = /(?:(?<![\p{L}\p{N}%)\-–])[-−–]|−)(?:\p{Sc} ?|[A-Z]{3} )?$/u;
const EXPONENT = /^[eE][+-]?\d{1,3}(?![\p{L}\d])/u;
const SCALE = /^(?: ?(hundred|thousand|million|billion|trillion|dozen|bn)|(k|m))(?![\p{L}\d])/iu;

export function forEachNumeral(source: string, listener: NumberListener): void {
  const text = toPlainDigits(source);
  for (const pattern of [DIGITS, SPACED_DIGITS]) {
    for (const { 0: written, index } of text.matchAll(pattern)) {
      const numerals = readings(written);
      for (const numeral of numerals) report(text, numeral, index, index + written.length, listener);
      if (numerals.length > 0) continue;
      // It is several numbers, as in the date 3.4.2026 or the row 1,2.5,3.
      const part = written.includes(",") && !/\.\d+\./.test(written) ? /\d+(?:\.\d+)?/g : /\d+/g;
      for (const { 0: digits, index: offset } of written.matchAll(part)) {
        report(text, readings(digits)[0] as string, index + offset, index + offset + digits.length, listener);
      }
    }
  }
}

/** The JSON numerals that the digits and separators can stand for. */
function readings(written: string): string[] {
  return [...new Set([readDigits(written, "."), readDigits(written, ",")])].filter((numeral) => numeral !== undefined);
}

function report(text: string, numeral: string, start: number, end: number, listener: NumberListener): void {
  const before = text.slice(Math.max(0, start - 6), start);
  const after = text.slice(end, end + 10);
  const minus = MINUS_BEFORE.exec(before)?.[0] ?? "";
  const add = (written: string, from: number, to: number) => {
    const value = exactNumber(written);
    if (value !== undefined) listener(value, from, to);
  };
  const signed = minus ? `-${numeral}` : numeral;
  const exponent = EXPONENT.exec(after)?.[0] ?? "";
  const scale = SCALE.exec(after);
  // "2.5 million" holds no 2.5, but "5k" and "25m" may be lengths.
  if (!scale?.[1]) add(signed + exponent, start - minus.length, end + exponent.length);
  const factor = SCALES.get((scale?.[1] ?? scale?.[2] ?? "").toLowerCase());
  if (scale && factor) add((Number(signed) * factor).toPrecision(15), start - minus.length, end + scale[0].length);
  // Accounts write a negative amount as (12.00), and tills as 12.00-.
  const opening = /\(\p{Sc}?$/u.exec(before)?.[0];
  if (opening && after[0] === ")") add(`-${numeral}`, start - opening.length, end + 1);
  else if (!minus && /^-(?:\s|$)/.test(after)) add(`-${numeral}`, start, end + 1);
}
