// Reads one page. It goes through OCR if what it shows is not in its text.
import { setImmediate } from "node:timers/promises";
import { cannotRead } from "../../tables/source.ts";
import type { Word } from "../layout/lines.ts";
import { type PageContent, toPart } from "../layout/page.ts";
import { missingForOcr, recognize } from "../ocr.ts";
import { intersects, type Part, type Reading } from "../parts.ts";
import { draw, pictureShare } from "./draw.ts";
import { fieldWordsOf } from "./fields.ts";
import { type Pdf, type PdfPage, withPage } from "./pdfium.ts";
import { wordsOf } from "./words.ts";

/** An A4 page has these at 250 dots an inch, and at 125. */
const PIXELS = { ocr: 6_000_000, picture: 1_500_000 };
/** A scan may carry this many words as text: a stamp, a page number, or the header of a fax. */
const FEW_WORDS = 40;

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

/** The page's own text, and a drawing of it if it needs OCR. */
function examine(page: PdfPage) {
  const { words: printed, garbled } = wordsOf(page);
  // A few garbled words are bullets and other symbols.
  const isGarbled = garbled > 3 && garbled > printed.length / 10;
  const isScan = printed.length === 0 || (printed.length < FEW_WORDS && pictureShare(page) > 0.3);
  const drawing = isScan || isGarbled ? draw(page, PIXELS.ocr) : undefined;
  const known = { words: [...printed, ...fieldWordsOf(page)], width: page.width, height: page.height };
  return { known, isGarbled, drawing: drawing?.isBlank ? undefined : drawing };
}

const sureLetters = (words: readonly Word[]) =>
  words.reduce((sum, { text, isUnsure }) => sum + (isUnsure || text.length < 3 ? 0 : text.length), 0);

async function contentOf(pdf: Pdf, index: number, { signal }: Reading): Promise<Content> {
  let best: { content: Content; score: number } | undefined;
  // A scan may lie on its side or its head. It is turned for as long as OCR is unsure of most of it.
  for (const quarters of [0, 1, 3, 2]) {
    const page = withPage(pdf, index, quarters, examine);
    if (!page?.drawing) return page?.known ?? DAMAGED;
    const { known, drawing, isGarbled } = page;
    const missing = missingForOcr();
    if (missing)
      return { ...known, problem: `${isGarbled ? "its fonts hide its text" : "it is a picture"}, ${missing}` };

    const seen = await recognize(drawing.png, drawing.scale, signal);
    const score = sureLetters(seen);
    const added = score > 0 ? seen.filter(({ box }) => !known.words.some((word) => intersects(word.box, box))) : [];
    const problem = score === 0 ? "OCR found no words in it" : undefined;
    if (!best || score > best.score)
      best = { content: { ...known, words: [...known.words, ...added], quarters, problem }, score };
    if (score > seen.reduce((sum, { text }) => sum + text.length, 0) / 3) break;
  }
  return best?.content ?? DAMAGED;
}
