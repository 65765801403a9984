// Shows where a span stands on its page.
import { type DocumentInput, type DocumentOptions, readWhole } from "./document.ts";
import { type Box, enclose, type Range } from "./parts.ts";

export interface PagePicture {
  readonly png: Uint8Array;
  /** Counts from 1, as a span's does. */
  readonly page: number;
  /** One for each line of the span, in fractions of the picture's width and height. */
  readonly boxes: readonly Box[];
}

/**
 * Opens a document and keeps the place of every word. `picturesOf` gives each page that a span touches. It gives none
 * for text that is on no page, such as that of a Word file.
 */
export async function openWithPictures(input: DocumentInput, options: DocumentOptions = {}) {
  const { document, pages } = await readWhole(input, options, true);

  async function picturesOf({ start, end }: Range): Promise<PagePicture[]> {
    const pictures: PagePicture[] = [];
    for (const page of pages.filter((other) => other.start < end && start < other.end)) {
      const boxes: Box[] = [];
      let lastEnd: number | undefined;
      for (const word of page.boxes) {
        const [from, to] = [page.start + word.start, page.start + word.end];
        if (to <= start || end <= from) continue;
        const isSameLine = lastEnd !== undefined && !document.text.slice(lastEnd, from).includes("\n");
        boxes.push(enclose(word, (isSameLine && boxes.pop()) || word));
        lastEnd = to;
      }
      const png = await page.picture();
      if (png) pictures.push({ png, page: page.number, boxes });
    }
    return pictures;
  }

  return { ...document, pages, picturesOf };
}
