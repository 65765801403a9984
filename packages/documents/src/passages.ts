// Splits a document into passages to search in: at pages and headings, then at paragraphs.
import { breakBefore } from "@loopwright/base";

export interface Passage {
  /** From 1. Only in a document that has pages. */
  readonly page?: number;
  /** `text` is the document's text from `start` up to `end`. */
  readonly start: number;
  readonly end: number;
  readonly text: string;
  /** The headings above it that are not in its text, outermost first. */
  readonly headings: readonly string[];
}

/** About 300 tokens of English: enough to answer a question, and few enough that a small model can read several. */
const MAX_CHARS = 1200;

const HEADING = /^(#{1,6})[ \t]+(\S.{0,200})$/;
/** With no such marks, as in a web page or a Word file, a heading is a short paragraph that does not end as prose does. */
const PLAIN_HEADING = /^(?=[\p{L}\p{N}])(?!.*(?:\t| {2}|\|)).{0,79}[^\s.,;:!。！、]$/u;
const FENCE = /^ {0,3}(```|~~~)/;

export function passagesOf({ text, paged = false }: { text: string; paged?: boolean }): Passage[] {
  const hasPages = paged || text.includes("\f");
  return sectionsOf(text).flatMap(({ start, end, page, above, within }) => {
    let next = start;
    return cutEvenly(text.slice(start, end), MAX_CHARS).flatMap((piece, index) => {
      const from = next + piece.length - piece.trimStart().length;
      const own = piece.trim();
      next += piece.length;
      const place = { ...(hasPages && { page }), start: from, end: from + own.length };
      return own === "" ? [] : { ...place, text: own, headings: index === 0 ? above : within };
    });
  });
}

/** Pieces of at most `chars` that join up to `text` again. They are of like size, so that the last is no scrap. */
export function cutEvenly(text: string, chars: number): string[] {
  const pieces: string[] = [];
  let start = 0;
  while (text.length - start > chars) {
    const left = text.length - start;
    const size = Math.min(chars, Math.ceil((1.25 * left) / Math.ceil(left / chars)));
    const end = Math.max(start + 1, breakBefore(text, start + size, Math.floor(size * 0.6)));
    pieces.push(text.slice(start, end));
    start = end;
  }
  return [...pieces, text.slice(start)];
}

/** Each stretch of one page under one heading. A heading with nothing under it joins the section that follows. */
function sectionsOf(text: string) {
  const sections = [{ start: 0, end: text.length, page: 1, above: [] as string[], within: [] as string[] }];
  /** By level, with gaps for the levels that were skipped. */
  const headings: string[] = [];
  let hasBody = false;
  let isCode = false;
  const isMarkdown = /^#{1,6}[ \t]/m.test(text);

  function headingAt(line: string, index: number): { level: number; title: string } | undefined {
    const [, marks, title] = HEADING.exec(line) ?? [];
    if (marks && title) return { level: marks.length, title: title.trim() };
    if (isMarkdown || !PLAIN_HEADING.test(line)) return undefined;
    const [before, after] = [text.slice(Math.max(0, index - 2), index), text.slice(index + line.length).slice(0, 5)];
    const standsAlone = /^$|\n\n|\f$/.test(before) && /^\n(\n\S|[=-]{3})/.test(after);
    return standsAlone ? { level: 1, title: line } : undefined;
  }

  for (const { 0: line, index } of text.matchAll(/\f|[^\n\r\f]+/g)) {
    if (FENCE.test(line)) isCode = !isCode;
    const heading = isCode ? undefined : headingAt(line, index);
    if (heading) headings.length = heading.level - 1;
    let section = sections.at(-1) as (typeof sections)[number];
    if (line === "\f" || (heading && hasBody)) {
      section.end = index;
      const above = headings.filter(Boolean);
      section = { start: index, end: text.length, page: section.page + Number(line === "\f"), above, within: above };
      sections.push(section);
      hasBody = false;
    }
    if (heading) {
      headings.push(heading.title);
      section.within = headings.filter(Boolean);
    } else hasBody ||= line.trim() !== "";
  }
  return sections;
}
