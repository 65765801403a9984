// Finds the words that a page holds but does not show: white on white, or under a box, such as a corrected total.
import type { Word } from "../layout/lines.ts";
import { type Box, intersects } from "../parts.ts";
import { boundsOf, objectsOf, withPixels } from "./draw.ts";
import type { PdfPage } from "./pdfium.ts";

const PATH_OBJECT = 2;
/** The way of drawing text that leaves no mark. A scan's own OCR text is drawn so, and is to be read. */
const INVISIBLE = 3;
/** Pixels for each point. */
const SCALE = 1;

/**
 * `objects` has the text object of each word. Drawing a page is slow, so that is done only if a word is suspect. It is
 * then drawn with and without the suspects, and a word that makes no difference is unseen.
 */
export function unseenWords(page: PdfPage, objects: ReadonlyMap<Word, number>): Set<Word> {
  const { lib } = page.pdf;
  const isSuspect = suspicionOn(page);
  const suspects = [...objects].filter(([word, object]) => isSuspect(word, object));
  const modes = new Map(suspects.map(([, object]) => [object, lib.FPDFTextObj_GetTextRenderMode(object)]));
  const drawn = suspects.filter(([, object]) => modes.get(object) !== INVISIBLE);
  if (drawn.length === 0) return new Set();

  const scale = Math.min(SCALE, 2000 / Math.max(page.width, page.height));
  const copy = (address: number, width: number, height: number) => ({
    width,
    bytes: Buffer.from(page.pdf.bytesAt(address, width * height * 4)),
  });
  const before = withPixels(page, scale, copy);
  for (const object of modes.keys()) lib.FPDFTextObj_SetTextRenderMode(object, INVISIBLE);
  const after = withPixels(page, scale, copy);
  for (const [object, mode] of modes) lib.FPDFTextObj_SetTextRenderMode(object, mode);

  function isUnchanged({ left, top, right, bottom }: Box): boolean {
    const column = (x: number) => Math.min(Math.max(Math.round(x * scale), 0), before.width);
    for (let y = Math.max(Math.floor(top * scale), 0); y < bottom * scale; y++) {
      const range = [column(left), column(right)].map((x) => (y * before.width + x) * 4);
      if (!before.bytes.subarray(...range).equals(after.bytes.subarray(...range))) return false;
    }
    return column(right) > column(left);
  }
  return new Set(drawn.map(([word]) => word).filter(({ box }) => isUnchanged(box)));
}

/** A word is suspect if it is white, or a filled shape that is drawn after it lies over its middle. */
function suspicionOn(page: PdfPage): (word: Word, object: number) => boolean {
  const { lib, out, bytesAt } = page.pdf;
  const numberAt = (index: number) => bytesAt(out + 4 * index, 4).readUInt32LE();
  const all = objectsOf(page);
  const places = new Map(all.map((object, place) => [object, place]));
  const covers = all.flatMap((object, place) => {
    if (lib.FPDFPageObj_GetType(object) !== PATH_OBJECT) return [];
    const isFilled = lib.FPDFPath_GetDrawMode(object, out, out + 4) && numberAt(0) !== 0;
    const box = isFilled && boundsOf(page, object);
    // A thinner one is a table's rule.
    return box && Math.min(box.right - box.left, box.bottom - box.top) > 3 ? { box, place } : [];
  });
  const whites = new Map<number, boolean>();
  function isWhite(object: number): boolean {
    if (!whites.has(object)) {
      const hasColour = lib.FPDFPageObj_GetFillColor(object, out, out + 4, out + 8, out + 12) === 1;
      whites.set(object, hasColour && Math.min(numberAt(0), numberAt(1), numberAt(2)) === 255);
    }
    return whites.get(object) as boolean;
  }
  return ({ box: { left, top, right, bottom } }, object) => {
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    const middle = { left: x - 0.5, top: y - 0.5, right: x + 0.5, bottom: y + 0.5 };
    // Text inside a group has no place of its own, so any shape may be after it.
    const own = places.get(object) ?? -1;
    return isWhite(object) || covers.some(({ box, place }) => place > own && intersects(box, middle));
  };
}
