// A cell's style decides what its number is to a person: a date, a duration, a code or an amount.
import { format, getFormatDateInfo, getFormatInfo } from "numfmt";
import type { Cell, ShownNumber } from "../types.ts";
import { type Attributes, isTrue, type Package } from "./package.ts";

export interface SheetCell {
  readonly cell: Cell;
  readonly number?: ShownNumber;
  /** What a document has for it, where that is not its value: nothing, a month with no day, or struck-out text. */
  readonly look?: string;
}

type NumberReader = (value: number) => SheetCell;

export interface Style {
  readonly readNumber: NumberReader;
  readonly isStruck?: boolean | undefined;
  /** As the format ;;; does. */
  readonly hidesText?: boolean;
}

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
  16: "d-mmm",
  17: "mmm-yy",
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

const plainNumber: NumberReader = (value) => ({ cell: value });
export const PLAIN_STYLE: Style = { readNumber: plainNumber };

/** Whether an element such as <strike/> turns its setting on. */
export const isOn = ({ val = "1" }: Attributes) => isTrue(val);

/** By the index that cells name them with. */
export function readStyles(file: Package, path: string, is1904: boolean): Style[] {
  const patterns = new Map<number, string>();
  const fonts: { isStruck?: boolean }[] = [];
  const styles: Attributes[] = [];
  let inside: string | undefined;
  const enter = (list: string | undefined) => () => {
    inside = list;
  };
  file.walk(path, {
    open: {
      numFmts: enter("formats"),
      fonts: enter("fonts"),
      cellXfs: enter("styles"),
      numFmt: ({ numFmtId, formatCode = "" }) => inside === "formats" && patterns.set(Number(numFmtId), formatCode),
      font: () => inside === "fonts" && fonts.push({}),
      strike: (strike) => inside === "fonts" && Object.assign(fonts.at(-1) ?? {}, { isStruck: isOn(strike) }),
      xf: (style) => inside === "styles" && styles.push(style),
    },
    close: { numFmts: enter(undefined), fonts: enter(undefined), cellXfs: enter(undefined) },
  });
  return styles.map(({ numFmtId = "0", fontId = "0" }) => {
    const id = Number(numFmtId);
    const pattern = patterns.get(id) ?? BUILT_IN[id] ?? (isBuiltInDate(id) ? "d/m/y" : "@");
    const hidesText = show(pattern, "text") === "";
    return { readNumber: readerOf(pattern, is1904), isStruck: fonts[Number(fontId)]?.isStruck, hidesText };
  });
}

const show = (pattern: string, value: number | string) => format(pattern, value, { throws: false }).trim();

function readerOf(pattern: string, is1904: boolean): NumberReader {
  const { type, isDate } = getFormatInfo(pattern);
  const isDuration = ELAPSED.test(pattern);
  if (isDate && !isDuration) return dateReaderOf(pattern, is1904);
  // 1.23E+12 is seen as a number too wide for its column, and not as its digits.
  const isPlain = ["general", "text", "scientific", "error"].includes(type);
  if (isPlain && !pattern.includes(";")) return plainNumber;
  return (value) => {
    const shown = show(pattern, value);
    if (shown === "") return { cell: value, look: "" };
    if (isPlain) return plainNumber(value);
    return { cell: isDuration || CODE.test(shown) ? shown : value, number: { value, shown } };
  };
}

/** "Mar 2026" is stored as a day of that month, and "3 Mar" with a year. Nobody sees those. */
function dateReaderOf(pattern: string, is1904: boolean): NumberReader {
  const { year, month, day } = getFormatDateInfo(pattern);
  const isPartial = (year || month || day) && !(year && month && day);
  return (value) => {
    const cell = toDate(value, is1904);
    return isPartial && cell instanceof Date ? { cell, look: show(pattern, is1904 ? value + 1462 : value) } : { cell };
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
