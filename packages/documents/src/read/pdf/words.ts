// The words that a PDF's page holds as text, each with its place.
import type { Word } from "../layout/lines.ts";
import { enclose, intersects } from "../parts.ts";
import { drawingOf } from "./draw.ts";
import type { PdfPage } from "./pdfium.ts";
import { markStruck } from "./struck.ts";
import { unseenWords } from "./unseen.ts";

/** PDFium gives this code for a hyphen at the end of a line. */
const LAST_HYPHEN = 2;
const SOFT_HYPHEN = 0xad;
const SPACE = 32;

const isLineBreak = (code: number) => code === 10 || code === 13;
const isSpace = (code: number) => code === SPACE || code === 9 || (code > 127 && /\s/.test(String.fromCharCode(code)));

/** A page's characters, as PDFium holds them. */
interface Characters {
  readonly page: PdfPage;
  readonly handle: number;
  readonly count: number;
}

/**
 * The word that starts at a character. It ends at a space, or at a character that stands apart from it.
 * This loop sees every character of a file, so it works in the page's own coordinates and makes no objects.
 */
function wordAt({ page, handle, count }: Characters, first: number, mayBePiece: boolean): { word: Word; next: number } {
  const { lib, out, float, double } = page.pdf;
  lib.FPDFText_GetMatrix(handle, first, out);
  const direction = Math.atan2(float(1), float(0));
  const cos = Math.cos(direction);
  const sin = Math.sin(direction);
  const stated = Math.abs(Math.sqrt(float(2) ** 2 + float(3) ** 2) * lib.FPDFText_GetFontSize(handle, first));
  lib.FPDFText_GetCharOrigin(handle, first, out, out + 8);
  const x = double(0);
  const y = double(1);
  lib.FPDFText_GetLooseCharBox(handle, first, out);
  const own = { left: float(0), top: float(1), right: float(2), bottom: float(3) };
  const drawn = Math.abs((own.top - own.bottom) * cos) + Math.abs((own.right - own.left) * sin);
  // A font that is made of drawings may state any size.
  const size = Math.max(stated, drawn / 2);

  let text = "";
  /** How far the word reaches along its baseline, counted from its first character. */
  let from = 0;
  let to = 0;
  let next = first;
  for (; next < count; next++) {
    const code = lib.FPDFText_GetUnicode(handle, next);
    if (isSpace(code) || isLineBreak(code)) break;
    lib.FPDFText_GetCharOrigin(handle, next, out, out + 8);
    const start = (double(0) - x) * cos + (double(1) - y) * sin;
    const isOffBaseline = Math.abs((double(1) - y) * cos - (double(0) - x) * sin) > 0.2 * size;
    lib.FPDFText_GetLooseCharBox(handle, next, out);
    const end = (float(cos > 0 ? 2 : 0) - x) * cos + (float(sin > 0 ? 1 : 3) - y) * sin;
    const isBeside = (start > to - size && start < to + size / 2) || Math.abs(end - from) < size / 2;
    if (next > first && (isOffBaseline || !isBeside)) break;
    text += code === LAST_HYPHEN || code === SOFT_HYPHEN ? "-" : String.fromCodePoint(code <= 0x10ffff ? code : 0);
    from = Math.min(from, start);
    to = Math.max(to, end);
    own.left = Math.min(own.left, float(0));
    own.top = Math.max(own.top, float(1));
    own.right = Math.max(own.right, float(2));
    own.bottom = Math.min(own.bottom, float(3));
  }

  const { toX, toY, toBox } = page;
  const word = {
    text,
    x: toX(x + from * cos, y + from * sin),
    y: toY(x + from * cos, y + from * sin),
    angle: Math.atan2(toY(cos, sin) - toY(0, 0), toX(cos, sin) - toX(0, 0)),
    width: to - from,
    size,
    box: toBox(own.left, own.top, own.right, own.bottom),
    mayBePiece,
  };
  return { word, next };
}

/** `garbled` counts the words in a font that does not say which letters its shapes are. They are left out. */
export function wordsOf(page: PdfPage): { words: Word[]; garbled: number } {
  const { lib } = page.pdf;
  const textPage = lib.FPDFText_LoadPage(page.handle);
  const count = lib.FPDFText_CountChars(textPage);
  const characters = { page, handle: textPage, count };
  const whole = { left: 0, top: 0, right: page.width, bottom: page.height };

  /** Each word, with the text object that draws it. */
  const objects = new Map<Word, number>();
  let garbled = 0;
  /** The words before which the file itself has a space. Before others, PDFium may have guessed one from a gap. */
  const spaced = new Set<Word>();
  let [isAfterSpace, isAfterRealSpace] = [false, false];
  for (let index = 0; index < count; ) {
    const code = lib.FPDFText_GetUnicode(textPage, index);
    if (isSpace(code) || isLineBreak(code)) {
      isAfterSpace ||= isSpace(code);
      isAfterRealSpace ||= isSpace(code) && lib.FPDFText_IsGenerated(textPage, index) === 0;
      index++;
      continue;
    }
    const { word, next } = wordAt(characters, index, !isAfterSpace);
    const isUnmapped = lib.FPDFText_HasUnicodeMapError(textPage, index) === 1;
    if (isUnmapped && lib.FPDFText_HasUnicodeMapError(textPage, next - 1) === 1) garbled++;
    else if (word.size > 0 && intersects(word.box, whole))
      objects.set(word, lib.FPDFText_GetTextObject(textPage, index));
    if (isAfterRealSpace) spaced.add(word);
    index = next;
    isAfterSpace = false;
    isAfterRealSpace = false;
  }
  lib.FPDFText_ClosePage(textPage);
  const drawing = drawingOf(page);
  const unseen = unseenWords(page, objects, drawing);
  const seen = [...objects.keys()].filter((word) => !unseen.has(word));
  const words = markStruck(page, seen, objects, drawing);
  return { words: (spaced.size > 0 ? joinSpacedLetters(words, spaced) : words).map(tidy), garbled };
}

/** In a heading with wide letter spacing, PDFium takes the gaps for spaces, and gives "T O TA L". */
function joinSpacedLetters(words: readonly Word[], spaced: ReadonlySet<Word>): Word[] {
  const goesOn = (a: Word, b: Word) =>
    Math.max(a.text.length, b.text.length) <= 2 &&
    !spaced.has(b) &&
    Math.abs(b.y - a.y) < 0.05 * a.size &&
    Math.abs(b.x - a.x - a.width) < 0.5 * a.size;
  const runs: Word[][] = [];
  for (const [index, word] of words.entries()) {
    if (index > 0 && goesOn(words[index - 1] as Word, word)) runs.at(-1)?.push(word);
    else runs.push([word]);
  }
  return runs.flatMap((run) => {
    if (run.length < 3 || !run.some(({ text }) => /\p{L}/u.test(text))) return run;
    const [first, last] = [run[0], run.at(-1)] as [Word, Word];
    const text = run.map((word) => word.text).join("");
    return { ...first, text, width: last.x + last.width - first.x, box: enclose(first.box, last.box) };
  });
}

/** Spells out ligatures, joins accents to their letters, and marks each shape that is no letter. */
function tidy(word: Word): Word {
  if (/^[ -~]*$/.test(word.text)) return word;
  // Word and LibreOffice draw a list's bullets from a font of symbols.
  if (/^[\uf0a7\uf0b7]$/.test(word.text)) return { ...word, text: "•" };
  const text = word.text.replace(/[\ufb00-\ufdff\ufe70-\ufefc]/g, (shape) => shape.normalize("NFKC"));
  return { ...word, text: text.normalize().replace(/[\p{Cc}\p{Cs}]/gu, "\ufffd") };
}
