// Finds the dates and times that a text writes, and which of its days a date such as 03/04/2026 means.
import { type DateOrder, readDate, readTime, toPlainDigits } from "@loopwright/base";
import type { Range } from "./ranges.ts";

export interface WrittenDate extends Range {
  /** As YYYY-MM-DD, or MM-DD if it has no year. If the text leaves the order open there are two, the likelier first. */
  days: string[];
  /** The day that it would be in the order that the rest of the text rules out. */
  ruledOut?: string | undefined;
  /** Its year has two digits, and may as well be of the last century. */
  lacksCentury: boolean;
}

export interface WrittenTime extends Range {
  time: string;
  zone: string;
}

const DAY = "\\d\\d?(?:st|nd|rd|th|er|[º°.])?";
const MONTH = "\\p{L}{3,12}\\.?";
const YEAR = "(?:1[5-9]|20|21)\\d\\d";
const GAP = "\\s{1,3}";
/** Where the second date starts in 1-31 July 2026 and in 01.07.26-31.07.26. */
const END_OF_PERIOD = "(?=\\d\\d?(?![\\d-]))(?<=(?:(?<![\\w./-])\\d\\d?|\\d[./]\\d\\d?[./]\\d{2,4})-)";
/** It is no part of a longer word, number or code. */
const alone = (...forms: string[]) =>
  new RegExp(
    `(?:(?<![\\p{LC}\\d]|\\d[-/.,])|${END_OF_PERIOD})(?=(${forms.join("|")})(?!\\d|[.,]\\d\\d?(?!\\d)|[-/]\\d{1,3}(?![\\d/.-])))`,
    "giu",
  );

/** The forms are tried in this order. Each only looks ahead, so that a near miss hides no date that overlaps it. */
const WITH_YEAR = alone(
  `${YEAR} ?[-/.年년] ?\\d\\d? ?[-/.月월] ?\\d\\d?[日일]?`,
  `\\d\\d?[-/.] ?\\d\\d?[-/.] ?${YEAR}`,
  `\\d\\d? / \\d\\d? / ${YEAR}`,
  `${DAY}[-/\\s]{0,3}(?:(?:of|de)${GAP})?${MONTH},?[-/\\s]{0,3}(?:del?${GAP})?${YEAR}`,
  `${MONTH}[-/\\s]{1,3}${DAY} ?[-/,\\s]\\s{0,3}${YEAR}`,
);
/** 2026-Mar-03, and the Hungarian 2026. március 3. */
const YEAR_FIRST = alone(`${YEAR}(?:[-/]\\p{L}{3,12}[-/]|\\. ${MONTH} )\\d\\d?`);
const WITH_SHORT_YEAR = alone(
  "\\d\\d?[-/.]\\d\\d?[-/.]\\d\\d",
  `\\d\\d?[-/]${MONTH}[-/]\\d\\d`,
  "\\d\\d\\p{L}{3}\\d\\d(?!\\p{L})",
  `\\d\\d? ${MONTH} ['’]\\d\\d`,
  // Only at the end of a cell or a line, since "On 3 March 26 people came" has no year.
  `\\d\\d? ${MONTH} \\d\\d(?=  |[\\t\\r\\n\\f]|$)`,
);
/** Such as 03.25.2026. Dots mean that the day is first, unless the text has one of these. */
const DOTTED_MONTH_FIRST = /(?<![\d.])(?:0?[1-9]|1[0-2])\.(?:1[3-9]|2\d|3[01])\.(?:19|20)\d\d(?!\d)/;
const COMPACT = alone("20\\d{6}");
const WITHOUT_YEAR = alone(`${DAY}${GAP}(?:(?:of|de)${GAP})?\\p{L}{3,12}`, `${MONTH}${GAP}\\d\\d?(?:st|nd|rd|th)?`);
/** The 3 of "3-5 March 2026". */
const START_OF_PERIOD = new RegExp(`(?<![\\w./-])\\d\\d?(?=\\.?[-–]\\d\\d?(\\.? ${MONTH} ${YEAR})(?!\\d))`, "gu");
const CLOCK = /(?<![\d:.,])\d\d?(?:[:h]\d\d(?::\d\d(?:\.\d{1,9})?)?(?: ?[ap]\.?m\b)?| ?[ap]\.?m\b)/;
/** A minus alone starts an offset only after seconds, since 09:00-10:00 is a period. */
const ZONE = / ?(?:UTC|GMT) ?[+-]\d\d?(?::?\d\d)?| ?(?:Z|UTC|GMT)\b|(?: ?\+|(?<=:\d\d:[\d.]+) ?-)\d\d:?\d\d/;
const TIME = new RegExp(`${CLOCK.source}(?:${ZONE.source})?(?!\\d)`, "gi");
/** A leap year, so that 29 February can be read when it has no year. */
const ANY_YEAR = "2000";

const yearOf = (day = "") => day.slice(0, 4);

/** In the order of the text. */
export function datesIn(source: string): WrittenDate[] {
  const text = toPlainDigits(source).replace(/[‐‑−]/g, "-");
  const dotted = DOTTED_MONTH_FIRST.test(text) ? "mdy" : undefined;
  const taken = new Uint8Array(text.length);
  const find = (pattern: RegExp, withYear: (written: string) => string) =>
    [...text.matchAll(pattern)].flatMap(({ 1: written = "", index: start }) => {
      const end = start + written.length;
      const read =
        taken[start] || taken[end - 1]
          ? undefined
          : (readDate(withYear(written), dotted) ?? readDate(withYear(written), "mdy"));
      if (read) taken.fill(1, start, end);
      return read ? { start, end, written, pattern, dmy: read.dmy, mdy: read.mdy } : [];
    });
  const found = [
    ...find(WITH_YEAR, (written) => written.replaceAll(" / ", "/")),
    ...find(YEAR_FIRST, (written) => written.replace(/^(\d{4})\P{L}+(\p{L}+)\D+(\d+)$/u, "$3 $2 $1")),
    ...find(WITH_SHORT_YEAR, (written) =>
      written.replace(/['’]?(\d\d)$/, (_, year) => (year < "50" ? "20" : "19") + year),
    ),
    ...find(COMPACT, (written) => written),
    ...[...text.matchAll(START_OF_PERIOD)].flatMap(({ 0: written, 1: rest, index: start }) => {
      const read = readDate(written + rest);
      return read ? { start, end: start + written.length, written, pattern: WITH_YEAR, ...read } : [];
    }),
    ...find(WITHOUT_YEAR, (written) => `${written} ${ANY_YEAR}`),
  ].sort((a, b) => a.start - b.start);

  const orderOf = settleOrders(text, found);
  const likelier: DateOrder = /\$|\bUSD?\b/.test(text) && !/[€£]|\d,\d\d\b/.test(text) ? "mdy" : "dmy";
  const years = new Set(found.flatMap(({ pattern, dmy, mdy }) => (pattern === WITH_YEAR ? yearOf(dmy ?? mdy) : [])));
  return found.map(({ start, end, written, pattern, dmy, mdy }) => {
    const order = orderOf(written);
    const both = (order ?? likelier) === "dmy" ? [dmy, mdy] : [mdy, dmy];
    const [first, second] = new Set(both.flatMap((day) => day?.slice(pattern === WITHOUT_YEAR ? 5 : 0) ?? []));
    const lacksCentury = pattern === WITH_SHORT_YEAR && written.slice(-2) >= "40";
    const days = second && !order ? [first as string, second] : [first as string];
    // In a text of 2026, 26-03-04 is less likely to be of 2004 than to have its year first, as in Sweden.
    const yearFirst = pattern === WITH_SHORT_YEAR ? readDate(`20${written}`)?.dmy : undefined;
    if (yearFirst && !years.has(yearOf(first))) {
      if (years.has(yearOf(yearFirst))) days.unshift(yearFirst);
      else if (written.includes("-") && /^2\d/.test(written) && yearFirst > (first as string)) days.push(yearFirst);
    }
    return { start, end, days, ruledOut: order && second, lacksCentury };
  });
}

/**
 * Gives the order of day and month that the text shows for dates of one style. It shows it by a date that has only one
 * reading, such as 25/04/2026, by writing the same day in words too, or by saying "dd/mm".
 */
function settleOrders(text: string, dates: { written: string; dmy: string | undefined; mdy: string | undefined }[]) {
  const styleOf = (written: string) => written.replace(/\d{4}/, "y").replace(/\d+/g, "n");
  const certain = new Set(dates.flatMap(({ dmy, mdy }) => (dmy === mdy ? [dmy] : [])));
  const shown = new Map<string, Set<DateOrder>>();
  for (const { written, dmy, mdy } of dates) {
    const orders = shown.get(styleOf(written)) ?? new Set();
    if (dmy !== mdy && (!mdy || certain.has(dmy))) orders.add("dmy");
    if (dmy !== mdy && (!dmy || (mdy && certain.has(mdy)))) orders.add("mdy");
    shown.set(styleOf(written), orders);
  }
  const stated: DateOrder[] = [];
  if (/\b(dd|jj|tt)[-/.]mm\b/i.test(text)) stated.push("dmy");
  if (/(?<![-/.\w])mm[-/.]dd\b/i.test(text)) stated.push("mdy");
  return (written: string) => {
    const [order, other] = new Set([...(shown.get(styleOf(written)) ?? []), ...stated]);
    return other ? undefined : order;
  };
}

export function timesIn(source: string): WrittenTime[] {
  return [...toPlainDigits(source).replaceAll("−", "-").matchAll(TIME)].flatMap(({ 0: written, index: start }) => {
    const read = readTime(written);
    return read ? { start, end: start + written.length, ...read } : [];
  });
}
