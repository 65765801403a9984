// A PDF's page as a picture, for OCR and for people.
import type { Box } from "../parts.ts";
import type { Pdf, PdfPage } from "./pdfium.ts";

const WHITE = 0xffffffff;
/** PDFium's flags: draw annotations, and give the colours in the order that a PNG has them. */
const FLAGS = 0x01 | 0x10;
/** More than this would only blur a small picture. */
const LARGEST_SCALE = 4;
const PATH_OBJECT = 2;
const PICTURE_OBJECT = 3;
const GROUP_OBJECT = 5;

/** The pixels for each point, with which a page of any size has up to this many in all. */
const scaleFor = ({ width, height }: PdfPage, pixels: number) =>
  Math.min(Math.sqrt(pixels / (width * height)), LARGEST_SCALE);

/** Draws a page, and gives `use` the address of its pixels. Each has four bytes. */
export function withPixels<T>(
  page: PdfPage,
  scale: number,
  use: (address: number, width: number, height: number) => T,
): T {
  const { lib, form } = page.pdf;
  const [width, height] = [Math.ceil(page.width * scale), Math.ceil(page.height * scale)];
  const bitmap = lib.FPDFBitmap_Create(width, height, 1);
  lib.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, WHITE);
  lib.FPDF_RenderPageBitmap(bitmap, page.handle, 0, 0, width, height, 0, FLAGS);
  lib.FPDF_FFLDraw(form, bitmap, page.handle, 0, 0, width, height, 0, FLAGS);
  const result = use(lib.FPDFBitmap_GetBuffer(bitmap), width, height);
  lib.FPDFBitmap_Destroy(bitmap);
  return result;
}

/** `scale` is the number of pixels for each point of the page. */
export function draw(page: PdfPage, pixels: number, zoom = 1): { png: Uint8Array; scale: number } {
  const { lib, out, bytesAt } = page.pdf;
  return withPixels(page, zoom * scaleFor(page, pixels), (address, width, height) => {
    const length = lib.EPDF_PNG_EncodeRGBA(address, width, height, width * 4, 1, out);
    const encoded = bytesAt(out, 4).readUInt32LE();
    const png = Buffer.from(bytesAt(encoded, length));
    lib.free(encoded);
    return { png, scale: width / page.width };
  });
}

/** Whether the page has no more ink than dust on a scanner leaves. */
export function isBlank(page: PdfPage): boolean {
  if (page.pdf.lib.FPDFPage_CountObjects(page.handle) + page.pdf.lib.FPDFPage_GetAnnotCount(page.handle) === 0)
    return true;
  return withPixels(page, scaleFor(page, 1_000_000), (address, width, height) => {
    const colours = page.pdf.bytesAt(address, width * height * 4);
    let dark = 0;
    for (let green = 1; green < colours.length; green += 4) if ((colours[green] as number) < 200) dark++;
    return dark < (width * height) / 20_000;
  });
}

export const list = <T>(length: number, at: (index: number) => T) =>
  Array.from({ length: Math.max(length, 0) }, (_, index) => at(index));

const objectsOf = ({ pdf: { lib }, handle }: PdfPage) =>
  list(lib.FPDFPage_CountObjects(handle), (index) => lib.FPDFPage_GetObject(handle, index));

/** The object itself if it is a picture, or the pictures in it if it is a group. */
function picturesIn(pdf: Pdf, object: number): number[] {
  const { lib } = pdf;
  const kind = lib.FPDFPageObj_GetType(object);
  if (kind !== GROUP_OBJECT) return kind === PICTURE_OBJECT ? [object] : [];
  const members = list(lib.FPDFFormObj_CountObjects(object), (index) => lib.FPDFFormObj_GetObject(object, index));
  return members.flatMap((member) => picturesIn(pdf, member));
}

function boundsOf(page: PdfPage, object: number): Box | undefined {
  const { lib, out, float } = page.pdf;
  if (!lib.FPDFPageObj_GetBounds(object, out, out + 4, out + 8, out + 12)) return undefined;
  return page.toBox(float(0), float(1), float(2), float(3));
}

/** A line, a box or a curve that the page draws. */
export interface Shape {
  readonly object: number;
  /** How many of the page's objects are drawn before it. */
  readonly place: number;
  readonly box: Box;
}

export interface Drawing {
  readonly shapes: readonly Shape[];
  /** As a shape's `place`. Text inside a group has none of its own and gets -1, so any shape may be after it. */
  placeOf(object: number | undefined): number;
}

export function drawingOf(page: PdfPage): Drawing {
  const objects = objectsOf(page);
  const places = new Map<number | undefined, number>(objects.map((object, place) => [object, place]));
  const shapes = objects.flatMap((object, place) => {
    const box = page.pdf.lib.FPDFPageObj_GetType(object) === PATH_OBJECT && boundsOf(page, object);
    return box ? { object, place, box } : [];
  });
  return { shapes, placeOf: (object) => places.get(object) ?? -1 };
}

/** Where the page's pictures are. */
export const pictureBoxes = (page: PdfPage): Box[] =>
  objectsOf(page).flatMap((object) => (picturesIn(page.pdf, object).length > 0 && boundsOf(page, object)) || []);

/** A picture that cannot be decoded is drawn as nothing, so its page looks blank. */
export function hasBrokenPicture(page: PdfPage): boolean {
  const pictures = objectsOf(page).flatMap((object) => picturesIn(page.pdf, object));
  return pictures.some((picture) => {
    const bitmap = page.pdf.lib.FPDFImageObj_GetBitmap(picture);
    page.pdf.lib.FPDFBitmap_Destroy(bitmap);
    return bitmap === 0;
  });
}
