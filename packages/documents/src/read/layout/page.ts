// Writes a page's words as text that looks like the page: a table's row is a line, and its cells stand under their
// headings. Two cells are at least two spaces apart, so that "2" and "450.00" are never taken for one number.
import type { Box, Page, Part, Range, Reading } from "../parts.ts";
import { toBlocks } from "./columns.ts";
import { byDirection, type Cell, isFarBelow, type Line, median, type Placed, toLines, type Word } from "./lines.ts";

/** The most characters that gaps are scaled to, however small the print. */
const WIDEST_LINE = 160;

const RIGHT_TO_LEFT = /[\p{sc=Hebrew}\p{sc=Arabic}]/u;

export interface PageContent {
  readonly words: readonly Word[];
  readonly width: number;
  readonly height: number;
}

export function toPart({ words, width, height }: PageContent, picture: Page["picture"], reading: Reading): Part {
  const pieces: string[] = [];
  const unsure: Range[] = [];
  const boxes: (Range & Box)[] = [];
  let end = 0;

  function write(gap: string, { text, isUnsure, box }: Word): void {
    const start = end + gap.length;
    end = start + text.length;
    pieces.push(gap, text);
    if (isUnsure) unsure.push({ start, end });
    if (!reading.keepsBoxes) return;
    const [left, top, right, bottom] = [box.left / width, box.top / height, box.right / width, box.bottom / height];
    boxes.push({ start, end, left, top, right, bottom });
  }

  for (const lines of byDirection(words).flatMap((placed) => toBlocks(toLines(placed)))) {
    const columnOf = scaleOf(lines);
    for (const [index, line] of lines.entries()) {
      const above = lines[index - 1];
      const lineBreak = end === 0 ? "" : !above || isFarBelow(above, line) ? "\n\n" : "\n";
      const lineStart = end + lineBreak.length;
      for (const [place, cell] of line.cells.entries()) {
        const column = columnOf(cell.left);
        const gap = place === 0 ? lineBreak + " ".repeat(column) : " ".repeat(Math.max(2, lineStart + column - end));
        let before: Placed | undefined;
        for (const placed of inReadingOrder(cell)) {
          write(before ? spaceBetween(before, placed) : gap, placed.word);
          before = placed;
        }
      }
    }
  }
  reading.count(end);
  return { text: pieces.join(""), unsure, page: { boxes, picture } };
}

/** Turns a place on the page into a number of characters from the block's left edge. */
function scaleOf(lines: readonly Line[]): (left: number) => number {
  const words = lines.flatMap((line) => line.words);
  const start = words.reduce((least, { left }) => Math.min(least, left), Infinity);
  const end = words.reduce((most, { right }) => Math.max(most, right), -Infinity);
  const character = median(words.map(({ word }) => word.width / word.text.length));
  const unit = Math.max(character, (end - start) / WIDEST_LINE) || 1;
  return (left) => Math.round((left - start) / unit);
}

function spaceBetween(before: Placed, { word, left, baseline }: Placed): string {
  const gap = left - before.right;
  const isNear = (distance: number) => Math.abs(distance) < 0.1 * word.size;
  // Raised cents or a footnote's number touch the word before them too, but are not on its baseline.
  if (word.mayBePiece && isNear(gap) && isNear(baseline - before.baseline)) return "";
  // The space within a number is never wider than a digit, so these are two cells of a tight table.
  const isWide = gap > Math.max(0.5 * word.size, (1.15 * word.width) / word.text.length);
  return isWide && /\d$/.test(before.word.text) && /^\d/.test(word.text) ? "  " : " ";
}

/** Hebrew and Arabic are read from the right, but Latin words among them keep their own order. */
function inReadingOrder({ words }: Cell): readonly Placed[] {
  const isFromRight = (placed: Placed | undefined) => RIGHT_TO_LEFT.test(placed?.word.text ?? "");
  if (words.filter(isFromRight).length * 2 < words.length) return words;
  const runs: Placed[][] = [];
  for (const [index, placed] of words.entries()) {
    if (index === 0 || isFromRight(placed) || isFromRight(words[index - 1])) runs.unshift([]);
    runs[0]?.push(placed);
  }
  return runs.flat();
}
