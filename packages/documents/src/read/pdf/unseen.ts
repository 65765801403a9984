// Finds the words that a page holds but does not show: white on white, cut off at the edge of their cell, or
// under a box, such as a corrected total.
import type { Word } from "../layout/lines.ts";
import { type Box, enclose, intersects } from "../parts.ts";
import { type Drawing, list, withPixels } from "./draw.ts";
import type { PdfPage } from "./pdfium.ts";

/** The way of drawing text that leaves no mark. A scan's own OCR text is drawn so, and is to be read. */
const INVISIBLE = 3;
/** Pixels for each point. */
const SCALE = 1;

/**
 * `objects` has the text object of each word. Drawing a page is slow, so that is done only if a word is suspect. It is
 * then drawn with and without the suspects, and a word that makes no difference is unseen.
 */
export function unseenWords(page: PdfPage, objects: ReadonlyMap<Word, number>, drawing: Drawing): Set<Word> {
  const { lib } = page.pdf;
  const isSuspect = suspicionOn(page, drawing);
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

/** A word is suspect if it is white, or its middle is cut off or lies under a filled shape that is drawn after it. */
function suspicionOn(page: PdfPage, { shapes, placeOf }: Drawing): (word: Word, object: number) => boolean {
  const { lib, out, bytesAt } = page.pdf;
  const numberAt = (index: number) => bytesAt(out + 4 * index, 4).readUInt32LE();
  const covers = shapes.filter(({ object, box }) => {
    // A thinner one is a table's rule.
    const isThick = Math.min(box.right - box.left, box.bottom - box.top) > 3;
    return isThick && lib.FPDFPath_GetDrawMode(object, out, out + 4) && numberAt(0) !== 0;
  });
  function examine(object: number) {
    const hasColour = lib.FPDFPageObj_GetFillColor(object, out, out + 4, out + 8, out + 12) === 1;
    const isWhite = hasColour && Math.min(numberAt(0), numberAt(1), numberAt(2)) === 255;
    return { object, isWhite, clips: clipsOf(page, object), place: placeOf(object) };
  }
  // The words of one object come one after the other.
  let text: ReturnType<typeof examine> | undefined;
  return ({ box: { left, top, right, bottom } }, object) => {
    if (text?.object !== object) text = examine(object);
    const { isWhite, clips, place } = text;
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    const middle = { left: x - 0.5, top: y - 0.5, right: x + 0.5, bottom: y + 0.5 };
    const isCutOff = clips.some((clip) => !intersects(clip, middle));
    return isWhite || isCutOff || covers.some((cover) => cover.place > place && intersects(cover.box, middle));
  };
}

/** The boxes outside which an object is not drawn. */
function clipsOf({ pdf: { lib, out, float }, toBox }: PdfPage, object: number): Box[] {
  const clip = lib.FPDFPageObj_GetClipPath(object);
  return list(lib.FPDFClipPath_CountPaths(clip), (path) => {
    const corners = list(lib.FPDFClipPath_CountPathSegments(clip, path), (segment) => {
      lib.FPDFPathSegment_GetPoint(lib.FPDFClipPath_GetPathSegment(clip, path, segment), out, out + 4);
      return toBox(float(0), float(1), float(0), float(1));
    });
    return corners.length > 0 ? [corners.reduce(enclose)] : [];
  }).flat();
}
