// Reads one page. It goes through OCR if what it shows is not in its text.
import { setImmediate } from "node:timers/promises";
import { cannotRead } from "../../tables/source.ts";
import type { Word } from "../layout/lines.ts";
import { type PageContent, toPart } from "../layout/page.ts";
import { missingForOcr, recognize } from "../ocr.ts";
import { type Box, intersects, type Part, type Reading } from "../parts.ts";
import { draw, hasBrokenPicture, isBlank, pictureBoxes } from "./draw.ts";
import { fieldWordsOf } from "./fields.ts";
import { type Pdf, type PdfPage, withPage } from "./pdfium.ts";
import { wordsOf } from "./words.ts";

/** An A4 page has these at 250 dots an inch, and at 125. */
const PIXELS = { ocr: 6_000_000, picture: 1_500_000 };
/** The second reading of a scan is of a smaller picture, so that it does not repeat the mistakes of the first. */
const SECOND_ZOOM = 0.7;
/** A scan may carry this many words as text: a stamp, a page number, or the header of a fax. */
const FEW_WORDS = 40;
/** Pictures that cover more of a page than this may be scans or tables. Less is a logo or a signature. */
const LARGE_SHARE = 0.2;

export interface PageToRead {
  readonly pdf: Pdf;
  readonly index: number;
  /** Opens the PDF once more, for a picture. Keeping it open would keep all its memory. */
  readonly reopen: () => Promise<Pdf>;
}

interface Content extends PageContent {
  /** How far the page was turned to make it upright. */
  readonly quarters?: number;
  /** Why some or all of it could not be read. */
  readonly problem?: string | undefined;
}

const DAMAGED: Content = { words: [], width: 1, height: 1, problem: "it is damaged" };

/** Throws if no page has any text. */
export async function readPages(
  name: string,
  pages: Iterable<PageToRead> | AsyncIterable<PageToRead>,
  reading: Reading,
): Promise<Part[]> {
  const parts: Part[] = [];
  let firstProblem: string | undefined;
  for await (const { pdf, index, reopen } of pages) {
    const { quarters = 0, problem, ...content } = await contentOf(pdf, index, reading);
    const extent = content.words.length > 0 ? "was read only in part" : "was not read";
    const unread = problem && `Page ${parts.length + 1} ${extent}: ${problem}.`;
    parts.push({ ...toPart(content, pictureOf(reopen, index, quarters), reading), unread });
    firstProblem ??= problem;
    // PDFium never waits, so timers and other runs get their turn here.
    await setImmediate(undefined, { signal: reading.signal });
  }
  if (parts.every(({ text }) => text === "")) throw cannotRead(name, firstProblem ?? "it is blank");
  return parts;
}

const pictureOf = (reopen: PageToRead["reopen"], index: number, quarters: number) => async () =>
  withPage(await reopen(), index, quarters, (page) => draw(page, PIXELS.picture).png);

/** The page's own text, and what it lacks, if it needs OCR. */
function examine(page: PdfPage): { known: Content; lack?: string; isMostlyText?: boolean } {
  const { words: printed, garbled } = wordsOf(page);
  const known = { words: [...printed, ...fieldWordsOf(page)], width: page.width, height: page.height };
  // A few garbled words are bullets and other symbols.
  if (garbled > 3 && garbled > printed.length / 10) return { known, lack: "its fonts hide its text" };
  if (printed.length > 0 && barePictureShare(page, printed) <= LARGE_SHARE) return { known };
  if (printed.length >= FEW_WORDS) return { known, lack: "it has a large picture", isMostlyText: true };
  if (!isBlank(page)) return { known, lack: "it is a picture" };
  const { lib, document } = page.pdf;
  const isDamaged = hasBrokenPicture(page) || !lib.FPDF_DocumentHasValidCrossReferenceTable(document);
  return { known: isDamaged ? DAMAGED : known };
}

/** How much of the page, where 1 is all, is pictures with little text on them. With more they are a background. */
function barePictureShare(page: PdfPage, words: readonly Word[]): number {
  const areaOf = ({ left, top, right, bottom }: Box) => (right - left) * (bottom - top);
  const bare = pictureBoxes(page).filter(
    (picture) => words.filter(({ box }) => intersects(box, picture)).length < FEW_WORDS,
  );
  return bare.reduce((sum, picture) => sum + areaOf(picture), 0) / (page.width * page.height);
}

const sureLetters = (words: readonly Word[]) =>
  words.reduce((sum, { text, isUnsure }) => sum + (isUnsure || text.length < 3 ? 0 : text.length), 0);

async function contentOf(pdf: Pdf, index: number, { signal }: Reading): Promise<Content> {
  const { known: asItLies, lack, isMostlyText } = withPage(pdf, index, 0, examine) ?? { known: DAMAGED };
  if (!lack) return asItLies;
  const missing = missingForOcr();
  if (missing) return { ...asItLies, problem: `${lack}, ${missing}` };

  async function look(quarters: number, zoom: number): Promise<Word[]> {
    const drawing = withPage(pdf, index, quarters, (page) => draw(page, PIXELS.ocr, zoom));
    return drawing ? recognize(drawing.png, drawing.scale, signal) : [];
  }

  // A scan may lie on its side or its head. It is turned for as long as OCR is unsure of most of it.
  let best = { quarters: 0, seen: [] as Word[] };
  for (const quarters of isMostlyText ? [0] : [0, 1, 3, 2]) {
    const seen = await look(quarters, 1);
    if (sureLetters(seen) > sureLetters(best.seen)) best = { quarters, seen };
    if (sureLetters(seen) > seen.reduce((sum, { text }) => sum + text.length, 0) / 3) break;
  }
  const { quarters, seen } = best;
  if (seen.length === 0) return { ...asItLies, problem: "OCR found no words in it" };

  const { known } = withPage(pdf, index, quarters, examine) ?? { known: DAMAGED };
  const added = seen.filter(({ box }) => !known.words.some((word) => intersects(word.box, box)));
  const checked = added.some(hasDigit) ? checkNumbers(added, await look(quarters, SECOND_ZOOM)) : added;
  return { ...known, words: [...known.words, ...checked], quarters };
}

const hasDigit = ({ text }: Word) => /\d/.test(text);

/** Tesseract can be sure of "4999" where "49,99" stands. So a number is unsure unless a second reading has it too. */
function checkNumbers(first: readonly Word[], second: readonly Word[]): Word[] {
  const numbersIn = (text: string): string[] => text.match(/\d+([.,]\d+)*/g) ?? [];
  return first.map((word) => {
    if (!hasDigit(word)) return word;
    const again = second.filter(({ box }) => intersects(box, word.box)).flatMap(({ text }) => numbersIn(text));
    return numbersIn(word.text).every((number) => again.includes(number)) ? word : { ...word, isUnsure: true };
  });
}
