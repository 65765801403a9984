// Parses one JSON value, forgiving only the slips that leave it a single meaning. It never steps back, so a
// caller that carries on from `end` reads each character once.

import {
  clip,
  exactNumber,
  type Fields,
  isNumeral,
  type Path,
  sameJson,
  setField,
  show,
  toJsonNumeral,
} from "@loopwright/base";
import type { Problem } from "@loopwright/models";
import { LIMITS } from "../limits.ts";
import { isQuote, readOpenString, readString } from "./strings.ts";

export interface Parsed {
  /** "broken": it went wrong at `end`. "cut": the text ended first. "deep", "large": it passed a limit. */
  outcome: "whole" | "broken" | "cut" | "deep" | "large";
  /** The value; or, when it is not whole, the outermost list or object with the members that were complete. */
  value: unknown;
  end: number;
  repairs: Set<string>;
  /** Why the value cannot be trusted, even if it is whole. */
  problems: Problem[];
  /** The closing brackets that are still missing at `end`, outermost first. */
  closers: string[];
  /** It got far enough (a key and its colon, a string, a comma) to have been written as JSON. */
  looksLikeJson: boolean;
  /** How many values it holds, with those that the reply held before it. */
  values: number;
}

interface Cursor extends Parsed {
  readonly text: string;
  readonly path: Path;
  /** Whether any string held an escape such as `\n`. */
  hasEscape: boolean;
  /** The path of the first string with a backslash that begins no escape. */
  loneBackslash: Path | undefined;
  /** Whether the text is still being written. Values that are open where it ends are then kept. */
  readonly isPartial: boolean;
}

/** Thrown once the cursor's `outcome` says why the parsing cannot go on. */
class Stop {}

/** Puts a value that is not finished yet into the list or object around it. */
type KeepOpen = (value: unknown) => void;

const CONSTANTS = new Map<string, unknown>([
  ["true", true],
  ["false", false],
  ["null", null],
  ["None", null],
]);
const WORD = /(?:[^\s,:[\]{}()"'“”/#`]|\/(?![/*])){1,2000}/y;
const BARE_KEY = /[\p{L}\p{N}_$][\p{L}\p{N}_$-]{0,200}/uy;
const ELISION =
  /\.\.\.|…|\b(?:etc|omitted|truncated|remaining|and so on|rest of|\d (?:more|others?)|more (?:items|entries|here))\b|^\W*more\W*$/i;
const BACKSLASHES =
  "A backslash or quote here can be read in two ways. Use double quotes, and write \\\\ for a backslash.";

export function parseValue(text: string, start: number, values = 0): Parsed {
  return parse(text, start, values, false);
}

/** What a value that is still being written holds so far. A string may be unfinished, but a number or a key may not. */
export function parsePartial(text: string, start: number): unknown {
  const { outcome, value, problems } = parse(text, start, 0, true);
  // Being cut is itself a problem.
  return (outcome === "whole" || outcome === "cut") && problems.length <= Number(outcome === "cut") ? value : undefined;
}

function parse(text: string, start: number, values: number, isPartial: boolean): Parsed {
  const cursor: Cursor = {
    outcome: "whole",
    value: undefined,
    end: start,
    repairs: new Set(),
    problems: [],
    closers: [],
    looksLikeJson: false,
    values,
    text,
    path: [],
    hasEscape: false,
    loneBackslash: undefined,
    isPartial,
  };
  try {
    cursor.value = readValue(cursor, () => {});
  } catch (error) {
    if (!(error instanceof Stop)) throw error;
  }
  // A model that left the backslash of "C:\data" unescaped may not mean a line break by the \n of "C:\new".
  if (cursor.loneBackslash && cursor.hasEscape)
    cursor.problems.push({ path: cursor.loneBackslash, message: BACKSLASHES });
  return cursor;
}

function readValue(cursor: Cursor, keepOpen: KeepOpen): unknown {
  if (++cursor.values > LIMITS.values) giveUp(cursor, "large");
  const char = cursor.text[cursor.end];
  if (char !== "{" && char !== "[") return isQuote(char) ? readQuoted(cursor, keepOpen) : readWord(cursor);
  const container = char === "{" ? {} : [];
  cursor.value ??= container;
  if (cursor.isPartial) keepOpen(container);
  if (Array.isArray(container)) readList(cursor, container);
  else readObject(cursor, container);
  return container;
}

function readObject(cursor: Cursor, fields: Fields): void {
  readMembers(cursor, "}", () => {
    const key = readKey(cursor);
    skipBlank(cursor);
    if (cursor.text[cursor.end] !== ":") stop(cursor, "a colon");
    cursor.end++;
    cursor.looksLikeJson = true;
    skipBlank(cursor);
    cursor.path.push(key);
    const earlier = Object.hasOwn(fields, key) ? fields[key] : undefined;
    const value = readValue(cursor, (open) => setField(fields, key, open));
    if (earlier === undefined) setField(fields, key, value);
    else if (sameJson(earlier, value)) cursor.repairs.add("read a repeated key once");
    else addProblem(cursor, "This key appears twice, with different values. Give it once.");
    cursor.path.pop();
  });
}

function readList(cursor: Cursor, items: unknown[]): void {
  let spaced = false;
  let grouped = false;
  readMembers(cursor, "]", () => {
    const { text, end: start } = cursor;
    const index = items.length;
    cursor.path.push(index);
    const item = readValue(cursor, (open) => items.push(open));
    cursor.path.pop();
    if (typeof item === "number" && typeof items.at(-1) === "number") {
      spaced ||= text[start - 1] === " " && text[start - 2] === ",";
      grouped ||= text[start - 1] === "," && item >= 100 && item < 1000;
    }
    items[index] = item;
  });
  // [1,250, 2,500] is valid JSON for four numbers, but was more likely meant as two.
  if (spaced && grouped) addProblem(cursor, "Write numbers without commas inside them.");
}

/** What lists and objects share: brackets, and members with commas between them. */
function readMembers(cursor: Cursor, closer: string, readMember: () => void): void {
  const { text } = cursor;
  if (cursor.closers.push(closer) > LIMITS.depth) giveUp(cursor, "deep");
  cursor.end++;
  skipBlank(cursor);
  while (text[cursor.end] !== closer) {
    readMember();
    const memberEnd = cursor.end;
    skipBlank(cursor);
    if (text[cursor.end] === ",") {
      cursor.end++;
      cursor.looksLikeJson = true;
      skipBlank(cursor);
      if (text[cursor.end] === closer) cursor.repairs.add("removed a trailing comma");
    } else if (text[cursor.end] !== closer) {
      // On one line, a missing comma is more often a quote that should have been escaped.
      if (!text.slice(memberEnd, cursor.end).includes("\n")) stop(cursor, `a comma or ${closer}`);
      cursor.repairs.add("added a comma between lines");
    }
  }
  cursor.end++;
  cursor.closers.pop();
}

function readKey(cursor: Cursor): string {
  if (isQuote(cursor.text[cursor.end])) return readQuoted(cursor);
  const key = match(BARE_KEY, cursor);
  if (key === "") return stop(cursor, "a key in double quotes, or }");
  cursor.end += key.length;
  cursor.repairs.add("quoted a bare key");
  return key;
}

function readQuoted(cursor: Cursor, keepOpen?: KeepOpen): string {
  const quoted = readString(cursor.text, cursor.end);
  if (!quoted) {
    if (cursor.isPartial) keepOpen?.(readOpenString(cursor.text, cursor.end) ?? "");
    cursor.end = cursor.text.length;
    return stop(cursor, "a closing quote");
  }
  if (cursor.text[cursor.end] !== '"') cursor.repairs.add("read single or curly quotes as double quotes");
  if (quoted.hasControl) cursor.repairs.add("escaped a raw line break or tab in a string");
  if (quoted.isAmbiguous) addProblem(cursor, BACKSLASHES);
  if (quoted.hasLoneBackslash) {
    cursor.repairs.add("kept a backslash that begins no escape");
    cursor.loneBackslash ??= [...cursor.path];
  }
  cursor.hasEscape ||= quoted.hasEscape;
  cursor.looksLikeJson = true;
  cursor.end = quoted.end;
  return quoted.value;
}

/** A number or a constant. The whole word must be one, so `true/false` and `0-10` are neither. */
function readWord(cursor: Cursor): unknown {
  const word = match(WORD, cursor);
  if (cursor.isPartial && cursor.end + word.length === cursor.text.length) {
    // More digits may follow.
    cursor.end = cursor.text.length;
    return stop(cursor, "a JSON value");
  }
  const numeral = isNumeral(word) ? word : toJsonNumeral(word);
  if (numeral !== undefined) {
    if (numeral !== word) cursor.repairs.add("read a number such as .5 or +5 as JSON");
    const number = exactNumber(numeral);
    if (number === undefined) {
      addProblem(
        cursor,
        `${clip(word)} cannot be held as a number without rounding. Use at most 15 significant digits.`,
      );
    }
    cursor.end += word.length;
    return number ?? 0;
  }
  const constant = CONSTANTS.get(word === "None" ? word : word.toLowerCase());
  if (constant !== undefined) {
    if (word !== String(constant)) cursor.repairs.add("read True, False or None as JSON");
    cursor.end += word.length;
    return constant;
  }
  const unfinished =
    isNumeral(`${word}0`) || [...CONSTANTS.keys()].some((name) => name.toLowerCase().startsWith(word.toLowerCase()));
  if (unfinished && cursor.text.slice(cursor.end + word.length).trimStart() === "") cursor.end = cursor.text.length;
  return stop(cursor, "a JSON value");
}

/** Passes over white space and comments. */
function skipBlank(cursor: Cursor): void {
  const { text } = cursor;
  for (;;) {
    const code = text.charCodeAt(cursor.end);
    if (code === 32 || code === 10 || code === 13 || code === 9) cursor.end++;
    else if (code === 47 || code === 35) {
      if (!skipComment(cursor)) return;
    } else if (code > 127 && /\s/.test(text.charAt(cursor.end))) {
      cursor.repairs.add("read an unusual space as a space");
      cursor.end++;
    } else return;
  }
}

function skipComment(cursor: Cursor): boolean {
  const { text, end: start } = cursor;
  const opener = text.slice(start, start + 2);
  if (opener !== "//" && opener !== "/*" && opener !== "# ") return false;
  const close = text.indexOf(opener === "/*" ? "*/" : "\n", start + 2);
  cursor.end = close < 0 ? text.length : close + (opener === "/*" ? 2 : 0);
  cursor.repairs.add("removed a comment");
  if (ELISION.test(text.slice(start, cursor.end))) {
    addProblem(cursor, "A comment suggests that something is left out. Write every value, and no comments.");
  }
  return true;
}

function match(pattern: RegExp, { text, end }: Cursor): string {
  pattern.lastIndex = end;
  return pattern.test(text) ? text.slice(end, pattern.lastIndex) : "";
}

function addProblem(cursor: Cursor, message: string): void {
  if (cursor.problems.length < LIMITS.notes) cursor.problems.push({ path: [...cursor.path], message });
}

function giveUp(cursor: Cursor, outcome: "deep" | "large"): never {
  cursor.outcome = outcome;
  throw new Stop();
}

function stop(cursor: Cursor, expected: string): never {
  const { text, end, path } = cursor;
  cursor.outcome = end >= text.length ? "cut" : "broken";
  const received = show(clip(text.slice(end, end + 32), 30));
  cursor.problems.unshift({ path: [...path], message: "This is not valid JSON.", expected, received });
  throw new Stop();
}
