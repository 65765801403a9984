// Reads a cell as the value that its column's schema wants. A cell with two readings is never guessed at.
import {
  alternativesOf,
  invalid,
  type Json,
  type JsonSchema,
  parseJson,
  quote,
  readNumber,
  takesDate,
  typeOf,
  writeDateTime,
} from "@loopwright/base";
import { dateToText, readDate } from "./dates.ts";
import {
  type Cell,
  type DateOrder,
  type DecimalMark,
  NOT_CALCULATED,
  type ShownNumber,
  type TableOptions,
} from "./types.ts";

export interface CellReader {
  /** Call it with every cell before `read`: one cell, such as 31/01/2026, can show how to read the others. */
  observe(cell: Cell): void;
  /** An error's message is meant to follow the column's name, as in `Column "n": "x" is not a number.` */
  read(cell: NonNullable<Cell>, number?: ShownNumber): Json;
}

const TRUE = /^(true|yes|y|1|wahr|ja|vrai|oui|verdadero|sí|vero|waar)$/i;
const FALSE = /^(false|no|n|0|falsch|nein|faux|non|falso|onwaar|nee)$/i;
const SPREADSHEET_ERROR = /^#(N\/A|(DIV\/0|VALUE|REF|NUM|NULL|SPILL|CALC)!|NAME\?)$/;
const JSON_SCALAR = /^(true|false|null|-?(0|[1-9]\d{0,14})(\.\d*[1-9])?)$/;

/** Text as it is compared and passed on: trimmed, with one kind of line break and one Unicode form. */
export function toText(cell: Cell): string {
  if (typeof cell === "string") return cell.trim().replace(/\r\n?/g, "\n").normalize("NFC");
  if (cell instanceof Date) return dateToText(cell);
  // A spreadsheet shows 15 digits, so its 0.30000000000000004 is 0.3.
  if (typeof cell === "number" && !Number.isInteger(cell)) return String(Number(cell.toPrecision(15)));
  return cell === null ? "" : JSON.stringify(cell);
}

export const readTruth = (text: string) => TRUE.test(text) || (FALSE.test(text) ? false : undefined);

const isNumeric = (alternative: JsonSchema) => alternative.type === "number" || alternative.type === "integer";
const onlyOne = <T>(values: Set<T>) => (values.size === 1 ? [...values][0] : undefined);

export function cellReader(alternatives: readonly JsonSchema[], root: JsonSchema, options: TableOptions): CellReader {
  const constants = alternatives.flatMap((alternative) => (alternative.const === undefined ? [] : [alternative.const]));
  const open = alternatives.filter((alternative) => alternative.const === undefined);
  const numeric = open.filter(isNumeric);
  const date = open.find(takesDate);
  const list = open.find((alternative) => alternative.type === "array");
  const has = (type: string | undefined) =>
    open.some((alternative) => alternative.type === type && !takesDate(alternative));
  const isAnything = has(undefined);
  const seen = { marks: new Set<DecimalMark>(), orders: new Set<DateOrder>(), currencies: new Set<string>() };

  function observe(cell: Cell): void {
    if (typeof cell !== "string") return;
    const number = numeric.length > 0 ? readNumber(cell) : undefined;
    if (number?.currency && seen.currencies.size < 2) seen.currencies.add(number.currency);
    if (number && number["."] === undefined) seen.marks.add(",");
    if (number && number[","] === undefined) seen.marks.add(".");
    const day = date && readDate(cell);
    if (day && !day.mdy) seen.orders.add("dmy");
    if (day && !day.dmy) seen.orders.add("mdy");
  }

  function toNumber(text: string): number | undefined {
    const readings = readNumber(text);
    if (!readings) return undefined;
    if (readings.currency && seen.currencies.size > 1)
      throw invalid(
        `${quote(text)} is in a column that mixes ${[...seen.currencies].join(" and ")}. Put the currency in a column of its own.`,
      );
    if (readings.isRounded) throw invalid(`${quote(text)} has too many digits to keep exactly as a number.`);
    if (options.decimal && readings[options.decimal] === undefined)
      throw invalid(`${quote(text)} is not a number whose decimal mark is "${options.decimal}".`);

    const all = [...new Set([readings["."], readings[","]])].filter((value) => value !== undefined);
    const mark = options.decimal ?? onlyOne(seen.marks);
    if (all.length === 1 || mark) return all.length === 1 ? all[0] : readings[mark as DecimalMark];
    const whole = all.filter(Number.isInteger);
    if (whole.length === 1 && numeric.every((alternative) => alternative.type === "integer")) return whole[0];
    throw invalid(
      `${quote(text)} could be ${all.join(" or ")}. Name the decimal mark with --decimal "." or --decimal ",".`,
    );
  }

  function toDate(cell: Cell, { format, pattern }: JsonSchema): string | undefined {
    const text = toText(cell);
    const readings = readDate(cell instanceof Date ? cell : text, options.dates);
    if (!readings) return undefined;
    const { dmy, mdy, time, zone } = readings;
    const order = options.dates ?? (dmy && mdy ? onlyOne(seen.orders) : dmy ? "dmy" : "mdy");
    if (!order && dmy !== mdy)
      throw invalid(`${quote(text)} could be ${dmy} or ${mdy}. Name the order with --dates dmy or --dates mdy.`);
    const day = readings[order ?? "dmy"];
    if (!day) throw invalid(`${quote(text)} is not a date in the order ${order}.`);
    return format === "date" ? day : writeDateTime(`${day}T${time}`, zone, pattern);
  }

  function toList(text: string, { items = {} }: JsonSchema): Json {
    const itemAlternatives = alternativesOf(items, root);
    if (itemAlternatives.some((alternative) => alternative.type === "array")) return parseJson(text, "the cell");
    const separator =
      ["\n", ";"].find((mark) => text.includes(mark)) ?? (itemAlternatives.some(isNumeric) ? ", " : ",");
    const parts = text.split(separator).filter((part) => part.trim() !== "");
    if (itemAlternatives.some(isNumeric) && parts.length === 1 && text.includes(",") && options.decimal !== ",")
      throw invalid(`${quote(text)} could be one number or several. Put ";" between numbers.`);
    const reader = cellReader(itemAlternatives, root, options);
    parts.forEach(reader.observe);
    return parts.map((part) => reader.read(part));
  }

  function toConstant(text: string): Json | undefined {
    const loose = (value: Json) =>
      toText(value)
        .toLowerCase()
        .replace(/[\s_]+|(?<=\p{L})-/gu, " ");
    const exact = constants.find((constant) => toText(constant) === text);
    const similar = constants.filter((constant) => loose(constant) === loose(text));
    return exact ?? (similar.length === 1 ? similar[0] : undefined);
  }

  /** A key for text gets what a person sees, such as 007. A key for a number gets the value, unrounded. */
  function choose({ value, shown }: ShownNumber): string | number {
    return numeric.length === 0 && (has("string") || toConstant(shown) !== undefined) ? shown : value;
  }

  function read(given: NonNullable<Cell>, formatted?: ShownNumber): Json {
    const cell = formatted && !isAnything ? choose(formatted) : given;
    const text = toText(cell);
    if (text === NOT_CALCULATED)
      throw invalid(
        "the cell holds a formula with no saved value. Open the file in a spreadsheet, recalculate it and save it.",
      );
    if (SPREADSHEET_ERROR.test(text)) throw invalid(`the cell holds the spreadsheet error ${text}.`);
    if (typeof cell === "number" && (numeric.length > 0 || isAnything) && Number.isFinite(cell)) return cell;
    if (typeof cell === "number" && Math.abs(cell) >= 1e15)
      throw invalid(`the spreadsheet keeps only 15 digits of ${text}. Format the column as text, and enter it again.`);
    if (text === "null" && alternatives.some((alternative) => typeOf(alternative) === "null")) return null;
    const constant = toConstant(text) ?? (date && toDate(cell, date));
    if (constant !== undefined) return constant;

    // Where text is allowed too, only what is plainly something else is read as something else.
    const takesText = has("string") || isAnything;
    if (takesText && JSON_SCALAR.test(text)) {
      const value: Json = JSON.parse(text);
      if (isAnything || (typeof value === "number" ? numeric.length > 0 : value !== null && has("boolean")))
        return value;
    }
    if ((text.startsWith("[") && (list || isAnything)) || (text.startsWith("{") && (has("object") || isAnything))) {
      try {
        return parseJson(text, "the cell");
      } catch (error) {
        if (!takesText) throw error;
      }
    }
    if (takesText) return text;

    const number = numeric.length > 0 ? toNumber(text) : undefined;
    if (number !== undefined) return number;
    const truth = readTruth(text);
    if (truth !== undefined && (has("boolean") || constants.includes(truth))) return truth;
    if (list) return toList(text, list);
    throw invalid(`${quote(text)} is not ${describeAlternatives(alternatives)}.`);
  }

  return { observe, read };
}

/** What a cell may hold, in words that complete "It must be …". */
export function describeAlternatives(alternatives: readonly JsonSchema[]): string {
  const NAMES: Record<string, string> = {
    string: "text",
    number: "a number",
    integer: "a whole number",
    boolean: "yes or no",
    array: "a list",
    object: "a JSON object",
    null: "null",
  };
  const names = alternatives.map((alternative) => {
    if (alternative.const !== undefined) return JSON.stringify(alternative.const);
    return takesDate(alternative)
      ? "a date with a four-digit year, such as 2026-03-31"
      : (NAMES[String(alternative.type)] ?? "any value");
  });
  return new Intl.ListFormat("en", { type: "disjunction" }).format(new Set(names));
}
