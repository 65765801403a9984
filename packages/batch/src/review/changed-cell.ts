// Tells a cell that holds another value from one that a spreadsheet has only rewritten: rounded, reformatted or cut.
import { readTruth, toText } from "../tables/cells.ts";
import { readDate } from "../tables/dates.ts";
import { simplify } from "../tables/fields.ts";
import { readNumber } from "../tables/numbers.ts";
import type { Cell } from "../tables/types.ts";
import { toPlainCell } from "../tables/write.ts";

/** Such as "1-2", "3/4" or "9:30", which a spreadsheet turns into a date or a time of its own choosing. */
const TAKEN_FOR_A_DATE = /^(\d\d?[-/.:]\d{1,4}([-/.:]\d{1,4})?|\d{4}[-/]\d\d?)$/;

export function isChanged(original: Cell | undefined, cell: Cell): boolean {
  const [before, after] = [toText(toPlainCell(original)), toText(cell)];
  if (before === after || before === "" || after === "") return false;
  if (/^(true|false)$/i.test(before)) return readTruth(after) === !readTruth(before);
  const numbers = numbersIn(before);
  if (numbers.length > 0 && numbersIn(after).length > 0) return !numbers.some((number) => isShownAs(number, after));
  const days = daysIn(before);
  if (days.length > 0 && daysIn(after).length > 0) return !daysIn(after).some((day) => days.includes(day));
  if (numbers.length > 0 || days.length > 0 || typeof cell !== "string" || TAKEN_FOR_A_DATE.test(before)) return false;
  return simplify(before).slice(0, 1000) !== simplify(after).slice(0, 1000);
}

function numbersIn(text: string): number[] {
  const readings = readNumber(text);
  return [readings?.["."], readings?.[","]].filter((number) => number !== undefined);
}

function daysIn(text: string): string[] {
  const readings = readDate(text);
  return [readings?.dmy, readings?.mdy].filter((day) => day !== undefined);
}

/** A cell may show no decimals, and shows a long number by its first three digits, as in 1.23E+12. */
function isShownAs(number: number, text: string): boolean {
  const tolerance = /e/i.test(text) ? Math.abs(number) / 100 : Math.max(0.5, Math.abs(number) / 1e14);
  return numbersIn(text).some((shown) => Math.abs(shown - number) <= tolerance);
}
