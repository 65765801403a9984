// A cell's number format decides what its number is to a person: a date, a duration, a code or an amount.
import { format, getFormatInfo } from "numfmt";
import type { Cell, ShownNumber } from "../types.ts";
import type { Package } from "./package.ts";

export interface SheetCell {
  readonly cell: Cell;
  readonly number?: ShownNumber;
}

export type NumberReader = (value: number) => SheetCell;

/** The formats that a file names by number alone. Those from 14 to 58 that are not listed are dates. */
const BUILT_IN: Record<number, string> = {
  1: "0",
  2: "0.00",
  3: "#,##0",
  4: "#,##0.00",
  9: "0%",
  10: "0.00%",
  12: "# ?/?",
  13: "# ??/??",
  37: "#,##0;(#,##0)",
  38: "#,##0;(#,##0)",
  39: "#,##0.00;(#,##0.00)",
  40: "#,##0.00;(#,##0.00)",
  46: "[h]:mm:ss",
};
const isBuiltInDate = (id: number) => (id >= 14 && id <= 36) || id === 45 || id === 47 || (id >= 50 && id <= 58);

const DAY_MS = 86_400_000;
const ELAPSED = /\[(h+|m+|s+)\]/i;
/** Such as 007 or 555-0134, which would say something else as a plain number. */
const CODE = /^[^\d.,]*0\d|\d-\d/;

export const plainNumber: NumberReader = (value) => ({ cell: value });

/** A reader for each style, by the index that cells name it with. */
export function readStyles(file: Package, path: string, is1904: boolean): NumberReader[] {
  const patterns = new Map<number, string>();
  const ids: number[] = [];
  let inside: string | undefined;
  const enter = (list: string | undefined) => () => {
    inside = list;
  };
  file.walk(path, {
    open: {
      numFmts: enter("formats"),
      cellXfs: enter("styles"),
      numFmt: ({ numFmtId, formatCode = "" }) => inside === "formats" && patterns.set(Number(numFmtId), formatCode),
      xf: ({ numFmtId = "0" }) => inside === "styles" && ids.push(Number(numFmtId)),
    },
    close: { numFmts: enter(undefined), cellXfs: enter(undefined) },
  });
  return ids.map((id) => readerOf(patterns.get(id) ?? BUILT_IN[id] ?? (isBuiltInDate(id) ? "d/m/y" : "@"), is1904));
}

function readerOf(pattern: string, is1904: boolean): NumberReader {
  const { type, isDate } = getFormatInfo(pattern);
  const isDuration = ELAPSED.test(pattern);
  if (isDate && !isDuration) return (value) => ({ cell: toDate(value, is1904) });
  // 1.23E+12 is seen as a number too wide for its column, and not as its digits.
  if (["general", "text", "scientific", "error"].includes(type)) return plainNumber;
  return (value) => {
    const shown = format(pattern, value, { throws: false }).trim() || String(value);
    return { cell: isDuration || CODE.test(shown) ? shown : value, number: { value, shown } };
  };
}

/** A time with no day falls on 30 December 1899. */
function toDate(serial: number, is1904: boolean): Cell {
  // The 1900 system counts a 29 February 1900, which there was not, so the days before it are one off.
  const days = serial < 1 ? serial : is1904 ? serial + 1462 : serial < 60 ? serial + 1 : serial;
  // A time is stored as a fraction of a day, so 09:30 can come back as 09:29:59.999.
  const date = new Date(Date.UTC(1899, 11, 30) + Math.round((days * DAY_MS) / 10) * 10);
  const isReal = serial >= 0 && date.getUTCFullYear() <= 9999 && (is1904 || Math.floor(serial) !== 60);
  return isReal ? date : "#VALUE!";
}
