// A source, or one piece of it, and where values stand in it.
import type { Shape } from "../reader/shape.ts";
import { dateFinder } from "./date-values.ts";
import { datesIn } from "./dates.ts";
import type { SourceDocument } from "./document.ts";
import { indexNumbers } from "./numerals.ts";
import { firstFrom, holderOf, type Occurrence, type Range } from "./ranges.ts";
import { stringFinder } from "./strings.ts";
import { columnFinder } from "./table-columns.ts";

/** `text` is the whole source, even in a piece, and all offsets are into it. */
export interface Source extends SourceDocument, Range {
  /**
   * The step began before store format 3. Its stored replies are then judged as they were when they came, since a
   * stricter reading would ask the model again: formats and keys are not looked for, and any digits count as a number.
   */
  readonly hasOldRules: boolean;
  /** Where the value stands in the whole source, in order. `shapes` are those that the value must fit. */
  readonly findAll: (value: string | number, shapes: readonly Shape[]) => readonly Occurrence[];
  /** For a number that is the wrong reading of one in the text, a sentence that gives the right one. */
  readonly hintOn: (value: string | number) => string | undefined;
}

const LINE_END_HYPHEN = /\p{L}[-‐\u00ad][ \t]*[\r\n\f]/u;
const CELL_GAP = /\S {2}/;
/** As in Markdown, and as documents are read. */
const STRUCK_OUT = /(?<!~)~~(?!~)(?:[^~]|~(?!~)){1,1000}~~(?!~)/g;

/** Each index is built when it is first needed, and the pieces of a source share it. */
export function toSource(document: SourceDocument, hasOldRules: boolean): Source {
  const { text } = document;
  const dates = once(() => datesIn(text));
  const findDate = once(() => dateFinder(text, dates()));
  const numbers = once(() => indexNumbers(text, hasOldRules ? undefined : dates()));
  const findAlongLines = once(() => (hasOldRules ? stringFinder(text, false) : wordFinder(text)));
  const findDownColumns = once(() => (!hasOldRules && CELL_GAP.test(text) ? columnFinder(text, wordFinder) : () => []));

  function findWords(value: string): Occurrence[] {
    const found = findAlongLines()(value);
    if (found.length === 0) return findDownColumns()(value);
    if (hasOldRules) return found;
    const isCode = /\d/.test(value) && !/\s/.test(value);
    return found.map((range) => {
      // A page's line breaks and gaps are its layout, and no part of the value.
      if (document.paged && /\s\s|[\n\f]/.test(text.slice(range.start, range.end))) return { ...range, value };
      return isCode ? { ...range, partOf: longerCode(text, range) } : range;
    });
  }

  /** An address or an id must stand whole: ann@example.com is not in jo.ann@example.com. A URL may lack its scheme. */
  function findWhole(value: string): Occurrence[] {
    const spellings = new Set([value, value.replace(/\/$/, ""), value.replace(/^https?:\/\/|\/$/g, "")]);
    const isWhole = ({ start, end }: Range) =>
      !/(\w[-.@_+'’]|:\/\/)$/.test(text.slice(Math.max(0, start - 3), start)) &&
      !/^[-.@_+/?#=&]\w/.test(text.slice(end, end + 2));
    return [...spellings].map((spelling) => findWords(spelling).filter(isWhole)).find(({ length }) => length > 0) ?? [];
  }

  const struck = once(() =>
    Array.from(hasOldRules ? [] : text.matchAll(STRUCK_OUT), ({ 0: words, index }) => ({
      start: index,
      end: index + words.length,
    })),
  );
  function doubtIfStruck(range: Occurrence): Occurrence {
    if (!holderOf(struck(), range)) return range;
    return { ...range, doubt: `"${text.slice(range.start, range.end)}" is struck out.`, isClearIfWhole: false };
  }

  const known = new Map<string, readonly Occurrence[]>();
  function findAll(value: string | number, shapes: readonly Shape[]): readonly Occurrence[] {
    const date = shapes.find((shape) => shape.date)?.date;
    const isFormatted = !hasOldRules && shapes.some((shape) => shape.isFormatted);
    const key = JSON.stringify([value, date, isFormatted]);
    function find(): readonly Occurrence[] {
      if (typeof value === "number") return numbers().found.get(value) ?? [];
      return date ? findDate()(value, date) : isFormatted ? findWhole(value) : findWords(value);
    }
    const found = known.get(key) ?? find().map(doubtIfStruck);
    known.set(key, found);
    return found;
  }
  const hintOn = (value: string | number) => (typeof value === "number" ? numbers().misread.get(value) : undefined);
  return { ...document, start: 0, end: text.length, hasOldRules, findAll, hintOn };
}

/** Also finds a word that was broken at a line's end. It comes back whole, as the model wrote it. */
function wordFinder(text: string): (value: string) => Occurrence[] {
  const findString = stringFinder(text, false);
  const findUnhyphenated = once(() => (LINE_END_HYPHEN.test(text) ? stringFinder(text, true) : () => []));
  return (value) => {
    const found = findString(value);
    if (found.length > 0) return found;
    const broken = findUnhyphenated()(value).filter(({ start, end }) => LINE_END_HYPHEN.test(text.slice(start, end)));
    return broken.map((range) => ({ ...range, value }));
  };
}

/** For the 0417 of HS-2026-0417, the whole code. */
function longerCode(text: string, { start, end }: Range): Range | undefined {
  const before = /(?:[A-Z\d]+[-/_])+$/i.exec(text.slice(Math.max(0, start - 30), start))?.[0] ?? "";
  const after = /^(?:[-/_][A-Z\d]+)+/i.exec(text.slice(end, end + 30))?.[0] ?? "";
  return before || after ? { start: start - before.length, end: end + after.length } : undefined;
}

function once<T>(make: () => T): () => T {
  let made: T | undefined;
  return () => {
    made ??= make();
    return made;
  };
}

/** Where the value stands within this piece. A word that the piece's edge cuts in two is not found by its half. */
export function occurrencesOf(value: string | number, shapes: readonly Shape[], source: Source): readonly Occurrence[] {
  const { text, start, end, findAll } = source;
  const all = findAll(value, shapes);
  if (end - start === text.length) return all;
  return all.slice(firstFrom(all, start), firstFrom(all, end)).filter((range) => range.end <= end);
}
