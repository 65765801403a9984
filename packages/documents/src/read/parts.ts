// What the readers of all formats share: the file that they get, the parts that they give back, and the limits.
import { cannotRead } from "../tables/source.ts";

export const LIMITS = {
  megabytes: 100,
  pages: 10_000,
  characters: 20_000_000,
  /** Of a scan or a photo. */
  megapixels: 100,
  /** What a PDF may take up once its pages and pictures are unpacked. */
  pdfMegabytes: 600,
  /** Mails within mails. */
  nesting: 10,
  /** Elements of a web page within each other. */
  htmlNesting: 5000,
} as const;

export interface DocumentFile {
  /** For messages, and to tell the kinds of text file apart. */
  readonly name: string;
  readonly bytes: Uint8Array;
  /** Of text that does not declare its own. */
  readonly encoding?: string | undefined;
}

/** The reading of one document, with all its attachments. */
export interface Reading {
  /** Whether pages keep the place of each word. */
  readonly keepsBoxes: boolean;
  readonly signal?: AbortSignal | undefined;
  /** Adds to the length of the text, and throws once that is over the limit. */
  count(characters: number): void;
}

export interface Range {
  readonly start: number;
  readonly end: number;
}

/** A rectangle, measured from the top left corner of its page. */
export interface Box {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

export interface Page {
  /** Where each word stands, in fractions of the page's width and height. */
  readonly boxes: readonly (Range & Box)[];
  /** Draws the page as a PNG. */
  picture(): Promise<Uint8Array | undefined>;
}

/** A stretch of a document, such as one page or the body of a mail. Its ranges count from its own start. */
export interface Part {
  readonly text: string;
  readonly unsure?: readonly Range[];
  readonly page?: Page;
  /** A sentence that says what was left out here, and why. */
  readonly unread?: string | undefined;
}

/** A part for each sentence that is given. */
export const toNotes = (sentences: readonly (string | false)[]): Part[] =>
  sentences.flatMap((unread) => (unread ? { text: "", unread } : []));

export const overLimit = (name: string, limit: number, unit: string) =>
  cannotRead(name, `it is over the limit of ${limit.toLocaleString("en-US")} ${unit}`);

export const enclose = (a: Box, b: Box): Box => ({
  left: Math.min(a.left, b.left),
  top: Math.min(a.top, b.top),
  right: Math.max(a.right, b.right),
  bottom: Math.max(a.bottom, b.bottom),
});

export const intersects = (a: Box, b: Box) =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
