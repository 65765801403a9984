// Reads a scan or a photo. Each of its pages is put on the page of a PDF, and then read as a scanned PDF is.
import { imageSize } from "image-size";
import { cannotRead } from "../tables/source.ts";
import { missingForOcr, toPng } from "./ocr.ts";
import { type DocumentFile, LIMITS, overLimit, type Part, type Reading } from "./parts.ts";
import { type PageToRead, readPages } from "./pdf/page.ts";
import { pdfOfImage } from "./pdf/pdfium.ts";

/** How far a photo is turned clockwise when it is shown, by the orientation that the camera noted. */
const QUARTERS: Record<number, number> = { 3: 2, 6: 1, 8: 3 };

export function readImage(file: DocumentFile, reading: Reading): Promise<Part[]> {
  const missing = missingForOcr();
  if (missing) throw cannotRead(file.name, `it is a picture, ${missing}`);
  return readPages(file.name, pagesOf(file, reading), reading);
}

async function* pagesOf({ name, bytes }: DocumentFile, { signal }: Reading): AsyncGenerator<PageToRead> {
  const damaged = (cause: unknown) => cannotRead(name, "it is damaged", cause);
  function measure(image: Uint8Array) {
    try {
      return imageSize(image);
    } catch (cause) {
      throw damaged(cause);
    }
  }

  for (const page of measure(bytes).type === "tiff" ? tiffPagesOf(name, bytes) : [bytes]) {
    const given = measure(page);
    if (given.width * given.height > LIMITS.megapixels * 1e6) throw overLimit(name, LIMITS.megapixels, "megapixels");
    const isJpeg = given.type === "jpg";
    if (isJpeg && isCutShort(Buffer.from(page))) throw cannotRead(name, "it is damaged, or is cut short");
    const image =
      isJpeg || given.type === "png"
        ? page
        : await toPng(page, signal).catch((cause) => Promise.reject(damaged(cause)));
    const { width, height, orientation = 1 } = measure(image);
    const reopen = pdfOfImage.bind(
      null,
      { name, bytes: image },
      { width, height, isJpeg, quarters: QUARTERS[orientation] ?? 0 },
    );
    yield { pdf: await reopen(), index: 0, reopen };
  }
}

/** Half a JPEG is drawn without complaint. A whole one has an end marker after the marker that starts its pixels. */
function isCutShort(jpeg: Buffer): boolean {
  let at = 2;
  while (at + 4 <= jpeg.length && jpeg[at] === 0xff && jpeg[at + 1] !== 0xda)
    at += jpeg[at + 1] === 0xff ? 1 : 2 + jpeg.readUInt16BE(at + 2);
  return !jpeg.includes("ffd9", at, "hex");
}

/** A TIFF's header points to its first page, and each page to the next. Libraries read the one that the header names. */
function* tiffPagesOf(name: string, bytes: Uint8Array): Generator<Uint8Array> {
  const copy = Uint8Array.from(bytes);
  const view = new DataView(copy.buffer);
  const isLittleEndian = copy[0] === "I".charCodeAt(0);
  const starts = new Set<number>();
  for (let start = view.getUint32(4, isLittleEndian); start !== 0 && !starts.has(start); ) {
    if (starts.add(start).size > LIMITS.pages) throw overLimit(name, LIMITS.pages, "pages");
    const end = start + 2 > copy.length ? Infinity : start + 2 + 12 * view.getUint16(start, isLittleEndian);
    if (end + 4 > copy.length) throw cannotRead(name, "it is damaged");
    start = view.getUint32(end, isLittleEndian);
  }
  for (const start of starts) {
    view.setUint32(4, start, isLittleEndian);
    yield copy;
  }
}
