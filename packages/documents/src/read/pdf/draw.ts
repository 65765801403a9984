// A PDF's page as a picture, for OCR and for people.
import type { PdfPage } from "./pdfium.ts";

const WHITE = 0xffffffff;
/** PDFium's flags: draw annotations, and give the colours in the order that a PNG has them. */
const FLAGS = 0x01 | 0x10;
/** More than this would only blur a small picture. */
const LARGEST_SCALE = 4;
const PICTURE_OBJECT = 3;
const GROUP_OBJECT = 5;

export interface Drawing {
  readonly png: Uint8Array;
  /** Pixels for each point of the page. */
  readonly scale: number;
  /** It has no more ink than dust on a scanner leaves. */
  readonly isBlank: boolean;
}

/** Draws a page of any size with up to this many pixels. */
export function draw({ pdf, handle, ...page }: PdfPage, pixels: number): Drawing {
  const { lib, form, out } = pdf;
  const scale = Math.min(Math.sqrt(pixels / (page.width * page.height)), LARGEST_SCALE);
  const [width, height] = [Math.ceil(page.width * scale), Math.ceil(page.height * scale)];
  const bitmap = lib.FPDFBitmap_Create(width, height, 1);
  lib.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, WHITE);
  lib.FPDF_RenderPageBitmap(bitmap, handle, 0, 0, width, height, 0, FLAGS);
  lib.FPDF_FFLDraw(form, bitmap, handle, 0, 0, width, height, 0, FLAGS);

  const address = lib.FPDFBitmap_GetBuffer(bitmap);
  const colours = pdf.bytesAt(address, width * height * 4);
  let dark = 0;
  for (let green = 1; green < colours.length; green += 4) if ((colours[green] as number) < 200) dark++;

  const length = lib.EPDF_PNG_EncodeRGBA(address, width, height, width * 4, 1, out);
  const encoded = pdf.bytesAt(out, 4).readUInt32LE();
  const png = Buffer.from(pdf.bytesAt(encoded, length));
  lib.free(encoded);
  lib.FPDFBitmap_Destroy(bitmap);
  return { png, scale, isBlank: dark < (width * height) / 20_000 };
}

/** How much of the page its pictures cover, where 1 is all of it. */
export function pictureShare({ pdf, handle, width, height }: PdfPage): number {
  const { lib, out, float } = pdf;
  const list = (count: number, at: (index: number) => number) => Array.from({ length: count }, (_, index) => at(index));
  function hasPicture(object: number): boolean {
    const kind = lib.FPDFPageObj_GetType(object);
    if (kind !== GROUP_OBJECT) return kind === PICTURE_OBJECT;
    return list(lib.FPDFFormObj_CountObjects(object), (index) => lib.FPDFFormObj_GetObject(object, index)).some(
      hasPicture,
    );
  }
  let area = 0;
  for (const object of list(lib.FPDFPage_CountObjects(handle), (index) => lib.FPDFPage_GetObject(handle, index))) {
    if (hasPicture(object) && lib.FPDFPageObj_GetBounds(object, out, out + 4, out + 8, out + 12))
      area += (float(2) - float(0)) * (float(3) - float(1));
  }
  return area / (width * height);
}
