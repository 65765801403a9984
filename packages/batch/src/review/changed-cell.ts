// Tells a cell that holds another value from one that a spreadsheet has only rewritten: rounded, reformatted or cut.

import { type DateReadings, type NumberReadings, readNumber } from "@loopwright/base";
import { type Cell, readDate, readTruth, simplify, toPlainCell, toText } from "@loopwright/documents";

/** Such as "1-2", "3/4" or "9:30", which a spreadsheet turns into a date or a time of its own choosing. */
const TAKEN_FOR_A_DATE = /^(\d\d?[-/.:]\d{1,4}([-/.:]\d{1,4})?|\d{4}[-/]\d\d?)$/;
const MARKS = [".", ","] as const;

export function isChanged(original: Cell | undefined, cell: Cell): boolean {
  const [before, after] = [toText(toPlainCell(original)), toText(cell)];
  if (before === after) return false;
  if (before === "" || after === "") return true;
  if (/^(true|false)$/i.test(before)) return readTruth(after) === !readTruth(before);
  const [number, date] = [readNumber(before), readDate(before)];
  const shownNumber = number && readNumber(after);
  if (number && shownNumber) return isOtherNumber(number, shownNumber, after);
  const shownDate = date && readDate(after);
  if (date && shownDate) return isOtherDate(date, shownDate);
  // The spreadsheet has made it a value of another kind, or shows it in a form that we do not read.
  if (number || date || typeof cell !== "string") return false;
  if (TAKEN_FOR_A_DATE.test(before))
    return !/\p{L}/u.test(after) && partsOf(before).some((part) => part > 0 && !partsOf(after).includes(part));
  return wordsOf(before) !== wordsOf(after);
}

/** A number may be shown with fewer digits, as in 12.5 for 12.47, or 1.23E+12. */
function isOtherNumber(was: NumberReadings, is: NumberReadings, after: string): boolean {
  if (was.currency && is.currency && was.currency !== is.currency) return true;
  const exponent = Number(/\d[eE]([+-]?\d+)/.exec(after)?.[1] ?? 0);
  return !MARKS.some((mark) => {
    const decimals = /^\d*/.exec(after.split(mark)[1] ?? "")?.[0].length ?? 0;
    const shown = is[mark] ?? Infinity;
    const tolerance = Math.max(10 ** (exponent - decimals) / 1.99, Math.min(Math.abs(shown), 1e300) / 1e14);
    return MARKS.some((other) => Math.abs(shown - (was[other] ?? -Infinity)) <= tolerance);
  });
}

/** A date may be shown in either order, and without its seconds or its time. */
function isOtherDate(was: DateReadings, is: DateReadings): boolean {
  const isSameDay = [is.dmy, is.mdy].some((day) => day !== undefined && (day === was.dmy || day === was.mdy));
  return !isSameDay || ![was.time.slice(0, 5), "00:00"].includes(is.time.slice(0, 5));
}

/** The numbers in a date or a time, with a year by its last two digits. */
const partsOf = (text: string) => (text.match(/\d+/g) ?? []).map((digits) => Number(digits.slice(-2)));

/** The start of a text, without case, spacing and punctuation, but with its signs: "A+" is not "A-". */
function wordsOf(text: string): string {
  const start = text.slice(0, 2000);
  return `${simplify(start).slice(0, 1000)} ${start.slice(0, 1000).replace(/[^+-]/g, "")}`;
}
