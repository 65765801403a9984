// Finds the numbers that a source writes. The text's own separators decide whether 1,250 is 1250 or 1.25.
import { type DecimalMark, exactNumber, readDigits, toPlainDigits } from "@loopwright/base";
import type { WrittenDate } from "./dates.ts";
import { fractionsIn } from "./fractions.ts";
import { forEachNumberInWords, SCALES } from "./number-words.ts";
import { holderOf, type Occurrence, type Range } from "./ranges.ts";

export interface NumberIndex {
  found: Map<number, Occurrence[]>;
  /** For each reading that the text's separators rule out, a sentence that gives the right one. */
  misread: Map<number, string>;
}

interface Digits extends Range {
  written: string;
}

const DIGITS = /(?:(?<![\p{L}\d.,])\.)?\d{1,400}(?:[.,'’]\d{1,400}|[\u202f\u2009]\d{3}(?!\d)){0,40}/gu;
/** With a full space between the thousands. "2 100" may as well be two numbers, so `DIGITS` reads its parts too. */
const SPACED_DIGITS = /(?<![\d.,])[1-9]\d{0,2}(?:[ \u00a0]\d{3}){1,6}(?:[.,]\d{1,30})?(?!\d)/g;
/** A hyphen after a word or a number, as in A-12, 3-5 or 5%-8%, is no minus. */
const MINUS_BEFORE = /(?:(?<![\p{L}\p{N}%)\-–])[-−–]|−)(?:\p{Sc} ?|[A-Z]{3} )?$/u;
const EXPONENT = /^[eE][+-]?\d{1,3}(?![\p{L}\d])/u;
const SCALE = /^(?: ?(hundred|thousand|million|billion|trillion|dozen|bn)|(k|m))(?![\p{L}\d])/iu;

/** A run of letters and digits, with the signs that join them. It is a code unless it fits `NO_CODE`. */
const JOINED = /[\p{LC}\d]{1,60}(?:(?:[-/_]|(?<=\d)[.,:'’](?=\d))[\p{LC}\d]{1,60}){0,20}/gu;
const AMOUNT = "\\d[\\d.,'’]*";
const BEFORE_AMOUNT = `(?:\\p{Ll}+/)?(?:[xX]|Rs|kr|${Intl.supportedValuesOf("currency").join("|")})?`;
const NEXT_AMOUNT = `[eE]-?\\d+|(?:\\p{Ll}*[xX]|\\p{Ll}+/)${AMOUNT}`;
const UNIT = "\\p{LC}*(?:[-/]\\p{LC}+)*(?:(?<=m)[23])?";
const NO_CODE = new RegExp(
  [
    // 12, x4, EUR12.50, 1.5e3, 2x3, 2kg/3m, 5kg, 12m2, 3-night and 10/month
    `^${BEFORE_AMOUNT}${AMOUNT}(?:${NEXT_AMOUNT})*${UNIT}$`,
    // 3-5 and 9.50-12.00, but not the postcode 98109-5210
    "^(?!0\\d|\\d{5}-\\d{4}$)[\\d.,]+-(?!0\\d)[\\d.,]+\\p{Ll}*$",
    // 4/5, but not 2026/17
    "^(?!0\\d|20\\d\\d/)[\\d.,]{1,4}/[1-9]\\d{0,2}$",
  ].join("|"),
  "u",
);
/** Codes that `JOINED` does not show as such, since they have spaces or only digits. */
const OTHER_CODES = new RegExp(
  [
    // Telephone numbers: +49 6051 916 44 10, 01 71 17 61 67 and (870) 931-0505
    "\\+\\d{1,3}(?: ?\\(\\d{1,4}\\))?(?: \\d{1,8}){3,6}",
    "0\\d{1,4}(?: \\d{2,8}){3,5}",
    "\\(\\d{3}\\)[ -]\\d{3}-\\d{4}",
    // An IBAN, a web address, and the postcode 0000
    "[A-Z]{2}\\d\\d(?: [A-Z]{4})?(?: \\d{4,11}){2,7}(?: \\d{1,3})?",
    "(?:https?://|www\\.)[\\w./?#=&%:~+-]{1,500}",
    "0{2,20}",
  ]
    .map((code) => `(?<![\\p{L}\\d]|\\d[.,'’ \\u00a0\\u202f\\u2009])${code}(?![.,]?\\d)`)
    .join("|"),
  "gu",
);
/** Such as 0417. Two digits, as in "Qty 02", are still a count. */
const PADDED = /^0\d{2,}$/;
/** A minus that stands apart from its number is one only at the start of a cell, or after a colon or a currency. */
const SPACED_MINUS = /(?<= {2}|\t|[:\p{Sc}] )[-−–] (?:\p{Sc} ?)?$/u;
/** Tills write a discount as 15,00-. */
const MINUS_AFTER_CENTS = /^[.,]\d\d-(?! ?\d)/;

/** Digits that are part of one of the `dates`, or of a code such as INV-2026-17, are left out. With no `dates`, none are. */
export function indexNumbers(source: string, dates: readonly WrittenDate[] | undefined): NumberIndex {
  // A full-width comma separates clauses, never digits.
  const text = toPlainDigits(source.replaceAll("，", ";"));
  const isHidden = dates ? datesAndCodes(text, dates) : () => false;
  const [plain = [], spaced = []] = [DIGITS, SPACED_DIGITS].map((pattern) =>
    [...text.matchAll(pattern)]
      .map(({ 0: written, index }): Digits => ({ written, start: index, end: index + written.length }))
      .filter((digits) => !isHidden(digits)),
  );
  const mark = dates && decimalMarkOf(text, plain);
  const wholes = new Map(dates ? spaced.flatMap(partsOf) : []);
  const fractions = dates ? fractionsIn(text) : [];
  const mixed = fractions.filter(({ isMixed }) => isMixed);

  /** Why the text around the digits may make them another number. "2 1/2" may also be two of a half-inch size. */
  function doubtAround(digits: Digits, value: number): string | undefined {
    const whole = holderOf(mixed, digits);
    if (whole) return `"${digits.written}" may be a part of ${text.slice(whole.start, whole.end)}.`;
    const mayBeNegative =
      dates && value > 0 && MINUS_AFTER_CENTS.test(text.slice(Math.max(0, digits.end - 3), digits.end + 3));
    return mayBeNegative ? `"${digits.written}-" may be negative.` : undefined;
  }

  const index: NumberIndex = { found: new Map(), misread: new Map() };
  function add(value: number, occurrence: Occurrence): void {
    const known = index.found.get(value) ?? [];
    known.push(occurrence);
    index.found.set(value, known);
  }
  for (const digits of [...plain, ...spaced].flatMap((each) => splitUp(each, !dates))) {
    const { written, start } = digits;
    const all = readings(written);
    const settled = mark && all.length > 1 ? readDigits(written, mark) : undefined;
    const doubt = dates && !settled ? doubtOn(written, all) : undefined;
    const partOf = /[ \u00a0]/.test(written) ? undefined : wholes.get(start);
    for (const numeral of all) {
      for (const { value, ...range } of valuesAt(text, numeral, digits)) {
        const around = doubtAround(digits, value);
        if (settled && numeral !== settled)
          index.misread.set(value, `In this text, "${written}" is ${Number(settled)}.`);
        else add(value, { ...range, doubt: around ?? doubt, isClearIfWhole: !around, partOf });
      }
    }
  }
  for (const fraction of fractions) {
    const doubt = fraction.isUnsure ? `"${text.slice(fraction.start, fraction.end)}" may be no fraction.` : undefined;
    for (const { value, ...range } of valuesAt(text, String(fraction.value), fraction)) add(value, { ...range, doubt });
  }
  forEachNumberInWords(source, (value, start, end) => add(value, { start, end }));
  for (const occurrences of index.found.values()) occurrences.sort((a, b) => a.start - b.start);
  return index;
}

function doubtOn(written: string, readings: readonly string[]): string | undefined {
  if (readings.length > 1) return `"${written}" could be ${readings.map(Number).join(" or ")}.`;
  return PADDED.test(written) ? `"${written}" may be a code, and not a number.` : undefined;
}

function datesAndCodes(text: string, dates: readonly WrittenDate[]): (digits: Range) => boolean {
  const hidden = new Uint8Array(text.length);
  // "12 Mars bars" and the order number 20260304 only look like dates.
  for (const { start, end, days } of dates) {
    if (days[0]?.length === 10 && /\D/.test(text.slice(start, end))) hidden.fill(1, start, end);
  }
  for (const { 0: code, index } of text.matchAll(OTHER_CODES)) hidden.fill(1, index, index + code.length);
  for (const { 0: run, index } of text.matchAll(JOINED)) {
    if (!/\d/.test(run)) continue;
    // In a row such as rope,2,A-17, the commas separate cells.
    let start = index;
    for (const cell of NO_CODE.test(run) ? [] : run.split(",")) {
      if (!NO_CODE.test(cell)) hidden.fill(1, start, start + cell.length);
      start += cell.length + 1;
    }
  }
  return ({ start, end }) => hidden[start] === 1 && hidden[end - 1] === 1;
}

/** Clause 3.2, 10.30 Uhr, the day 14.03. and items 1,2 have a mark in them too, but it is no decimal mark. */
const NUMBERING_BEFORE = /(?:§|\b(?:art|article|clause|section|ziffer|version|kl|um)\.?) ?$/i;
const TIME_AFTER = /^ ?(?:Uhr|uur|[ap]\.?m)\b/i;
const DAY_AND_MONTH = /^[0-3]?\d\.(?:0[1-9]|1[0-2])\.$/;
const UNIT_AFTER = /^ ?(?:[%\p{Sc}]|(?:[A-Z]{3}|[kcm]?[glm]|h|t|million|billion)(?!\p{L}))/u;

/** The mark that nearly all the numbers with one reading have. Amounts, such as 12.50, count before 1.2 kg or $1,250. */
function decimalMarkOf(text: string, numbers: readonly Digits[]): DecimalMark | undefined {
  const marks = numbers.flatMap(({ written, start, end }) => {
    // A dash stands for no cents in 1.250,- and 1'250.-
    const [, beforeDash] = /^([.,])[-–]/.exec(text.slice(end, end + 2)) ?? [];
    if (beforeDash && written.length > 4) return { isPoint: beforeDash === ".", isAmount: true };
    const [point, comma] = [readDigits(written, "."), readDigits(written, ",")];
    const isAmount = /[.,]\d\d$|[.,].*[.,]/.test(written);
    const [before, after] = [text.slice(Math.max(0, start - 10), start), text.slice(end, end + 10)];
    if (NUMBERING_BEFORE.test(before) || TIME_AFTER.test(after) || DAY_AND_MONTH.test(written + after[0])) return [];
    const isQuantity = isAmount || written.startsWith("0") || UNIT_AFTER.test(after) || /\p{Sc} ?$/u.test(before);
    if (!point !== !comma) return isQuantity ? { isPoint: Boolean(point), isAmount } : [];
    return point !== comma && written.includes(",") && /[$£]/.test(text.charAt(start - 1))
      ? { isPoint: true, isAmount }
      : [];
  });
  const counted = marks.some(({ isAmount }) => isAmount) ? marks.filter(({ isAmount }) => isAmount) : marks;
  const share = counted.filter(({ isPoint }) => isPoint).length / counted.length;
  return share >= 0.8 ? "." : share <= 0.2 ? "," : undefined;
}

/** The offset of each part of "1 299,50", with the whole. With a decimal point, as in "3 100.00", it is two numbers. */
function partsOf({ written, start, end }: Digits): [number, Range][] {
  return written.includes(".") ? [] : [...written.matchAll(/\S+/g)].map(({ index }) => [start + index, { start, end }]);
}

/** The JSON numerals that the digits and separators can stand for. */
function readings(written: string): string[] {
  return [...new Set([readDigits(written, "."), readDigits(written, ",")])].filter((numeral) => numeral !== undefined);
}

/** Digits that are no one number are a row, such as 1,2.5,3, or else something like the version 3.4.1. */
function splitUp(digits: Digits, takesAnyPart: boolean): Digits[] {
  const { written, start } = digits;
  if (readings(written).length > 0) return [digits];
  const isRow = written.includes(",") && !/\.\d+\./.test(written);
  if (!isRow && !takesAnyPart) return [];
  return [...written.matchAll(isRow ? /\d+(?:\.\d+)?/g : /\d+/g)].map(({ 0: part, index }) => ({
    written: part,
    start: start + index,
    end: start + index + part.length,
  }));
}

/** What a numeral can stand for, with the sign, the exponent and the scale around it. */
function valuesAt(text: string, numeral: string, { start, end }: Range): (Range & { value: number })[] {
  const before = text.slice(Math.max(0, start - 6), start);
  const after = text.slice(end, end + 10);
  const minus = MINUS_BEFORE.exec(before)?.[0] ?? "";
  const values: (Range & { value: number })[] = [];
  const add = (written: string, from: number, to: number) => {
    const value = exactNumber(written);
    if (value !== undefined) values.push({ value, start: from, end: to });
  };
  const signed = minus ? `-${numeral}` : numeral;
  const exponent = EXPONENT.exec(after)?.[0] ?? "";
  const scale = SCALE.exec(after);
  // "2.5 million" and "$2.5M" hold no 2.5, but "5k" and "25m" may be lengths.
  const isScaled = scale && (scale[1] || /\p{Sc} ?$/u.test(before));
  if (!isScaled) add(signed + exponent, start - minus.length, end + exponent.length);
  const factor = SCALES.get((scale?.[1] ?? scale?.[2] ?? "").toLowerCase());
  if (scale && factor) add((Number(signed) * factor).toPrecision(15), start - minus.length, end + scale[0].length);
  // Accounts write a negative amount as (12.00) or 12.00 CR, and tills as 12.00- or - 12.00.
  const opening = /\(\p{Sc}?$/u.exec(before)?.[0];
  const leading = SPACED_MINUS.exec(before)?.[0] ?? "";
  const trailing = /^(?:-(?=\s|$)| ?CR\b)/.exec(after)?.[0] ?? "";
  if (opening && after[0] === ")") add(`-${numeral}`, start - opening.length, end + 1);
  else if (!minus && (leading || trailing)) add(`-${numeral}`, start - leading.length, end + trailing.length);
  return values;
}
