// Marks the words that are struck out, such as an old price. A PDF has no such font: it draws a line over the words.
import { STRUCK } from "../flow.ts";
import type { Word } from "../layout/lines.ts";
import { type Box, enclose } from "../parts.ts";
import { type Drawing, list, type Shape } from "./draw.ts";
import { HIDDEN } from "./fields.ts";
import type { PdfPage } from "./pdfium.ts";

/** PDFium's number for the annotation that a reader's "strike out" tool leaves. */
const STRIKE_OUT = 12;
/** In points. */
const THICKEST_LINE = 4;

/** `objects` has the text object of each word. */
export function markStruck(
  page: PdfPage,
  words: Word[],
  objects: ReadonlyMap<Word, number>,
  { shapes, placeOf }: Drawing,
): Word[] {
  const lines = shapes.filter(({ box }) => box.bottom - box.top <= THICKEST_LINE);
  /** A line that is drawn before a word lies behind it, as a leader, a divider or a chart's grid does. */
  const isOver = ({ place }: Shape, word: Word) => place > placeOf(objects.get(word));
  const struck = new Set([
    ...lines.flatMap((line) => struckBy(line.box, words).filter((word) => isOver(line, word))),
    ...annotatedBoxes(page).flatMap((box) => words.filter((word) => hasMiddleIn(word.box, box))),
  ]);
  if (struck.size === 0) return words;
  const goesOn = (word: Word, other: Word | undefined) =>
    other && struck.has(other) && Math.abs(other.y - word.y) < 1 && gapBetween(word.box, other.box) < 0.5 * word.size;
  return words.map((word, index) => {
    if (!struck.has(word)) return word;
    const [before, after] = [words[index - 1], words[index + 1]].map((other) => (goesOn(word, other) ? "" : STRUCK));
    return { ...word, text: before + word.text + after };
  });
}

/** A line that runs on far past the words that it crosses is a table's rule or a chart's grid. */
function struckBy(line: Box, words: readonly Word[]): Word[] {
  const y = (line.top + line.bottom) / 2;
  const crossed = words.filter(({ y: baseline, size, angle, box }) => {
    const height = (baseline - y) / size;
    if (height < 0.15 || height > 0.5 || Math.abs(angle) > 0.05) return false;
    // A word that is struck in part, such as "Total:49", is marked whole.
    return -gapBetween(box, line) > Math.min((box.right - box.left) / 2, 0.4 * size);
  });
  const [first] = crossed;
  if (!first) return [];
  const { left, right } = crossed.map(({ box }) => box).reduce(enclose);
  return Math.max(left - line.left, line.right - right) < first.size ? crossed : [];
}

/** From side to side. It is negative where they overlap. */
const gapBetween = (a: Box, b: Box) => Math.max(a.left, b.left) - Math.min(a.right, b.right);

function hasMiddleIn({ left, top, right, bottom }: Box, area: Box): boolean {
  const [x, y] = [(left + right) / 2, (top + bottom) / 2];
  return x > area.left && x < area.right && y > area.top && y < area.bottom;
}

/** One box for each line of text that someone has struck out. */
function annotatedBoxes({ pdf: { lib, out, float }, handle, toBox }: PdfPage): Box[] {
  return list(lib.FPDFPage_GetAnnotCount(handle), (index) => {
    const annotation = lib.FPDFPage_GetAnnot(handle, index);
    const isStrike =
      lib.FPDFAnnot_GetSubtype(annotation) === STRIKE_OUT && !(lib.FPDFAnnot_GetFlags(annotation) & HIDDEN);
    const boxes = list(isStrike ? lib.FPDFAnnot_CountAttachmentPoints(annotation) : 0, (line) => {
      lib.FPDFAnnot_GetAttachmentPoints(annotation, line, out);
      return enclose(toBox(float(0), float(1), float(2), float(3)), toBox(float(4), float(5), float(6), float(7)));
    });
    lib.FPDFPage_CloseAnnot(annotation);
    return boxes;
  }).flat();
}
