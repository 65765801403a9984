// The words that a PDF's page holds as text, each with its place.
import type { Word } from "../layout/lines.ts";
import { type Box, enclose, intersects } from "../parts.ts";
import type { PdfPage } from "./pdfium.ts";

/** PDFium gives this code for a hyphen at the end of a line. */
const LAST_HYPHEN = 2;
const SOFT_HYPHEN = 0xad;
const SPACE = 32;

const isLineBreak = (code: number) => code === 10 || code === 13;
const isSpace = (code: number) => code === SPACE || code === 9 || (code > 127 && /\s/.test(String.fromCharCode(code)));

/** `garbled` counts the words in a font that does not say which letters its shapes are. They are left out. */
export function wordsOf(page: PdfPage): { words: Word[]; garbled: number } {
  const { pdf, toX, toY, toBox } = page;
  const { lib, out, float, double } = pdf;
  const textPage = lib.FPDFText_LoadPage(page.handle);
  const count = lib.FPDFText_CountChars(textPage);
  const whole = { left: 0, top: 0, right: page.width, bottom: page.height };

  function boxAt(index: number): Box {
    lib.FPDFText_GetLooseCharBox(textPage, index, out);
    return toBox(float(0), float(1), float(2), float(3));
  }

  function originAt(index: number): [x: number, y: number] {
    lib.FPDFText_GetCharOrigin(textPage, index, out, out + 8);
    return [toX(double(0), double(1)), toY(double(0), double(1))];
  }

  /** The word that starts at a character. It ends at a space, or at a character that stands apart from it. */
  function wordAt(first: number, mayBePiece: boolean): { word: Word; next: number } {
    let box = boxAt(first);
    const [x, y] = originAt(first);
    lib.FPDFText_GetMatrix(textPage, first, out);
    const angle = Math.atan2(toY(float(0), float(1)) - toY(0, 0), toX(float(0), float(1)) - toX(0, 0));
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const stated = Math.abs(Math.hypot(float(2), float(3)) * lib.FPDFText_GetFontSize(textPage, first));
    const drawn = Math.abs((box.bottom - box.top) * cos) + Math.abs((box.right - box.left) * sin);
    // A font that is made of drawings may state any size.
    const size = Math.max(stated, drawn / 2);
    const along = (atX: number, atY: number) => (atX - x) * cos + (atY - y) * sin;

    let [text, from, to, next] = ["", 0, 0, first];
    for (; next < count; next++) {
      const code = lib.FPDFText_GetUnicode(textPage, next);
      if (isSpace(code) || isLineBreak(code)) break;
      const [atX, atY] = originAt(next);
      const own = boxAt(next);
      const start = along(atX, atY);
      const end = along(cos > 0 ? own.right : own.left, sin > 0 ? own.bottom : own.top);
      const isOffBaseline = Math.abs((atY - y) * cos - (atX - x) * sin) > 0.2 * size;
      const isBeside = (start > to - size && start < to + size / 2) || Math.abs(end - from) < size / 2;
      if (next > first && (isOffBaseline || !isBeside)) break;
      text += code === LAST_HYPHEN || code === SOFT_HYPHEN ? "-" : String.fromCodePoint(code <= 0x10ffff ? code : 0);
      from = Math.min(from, start);
      to = Math.max(to, end);
      box = enclose(box, own);
    }
    return {
      word: { text, x: x + from * cos, y: y + from * sin, angle, width: to - from, size, box, mayBePiece },
      next,
    };
  }

  const words: Word[] = [];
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
    const { word, next } = wordAt(index, !isAfterSpace);
    const isUnmapped = lib.FPDFText_HasUnicodeMapError(textPage, index) === 1;
    if (isUnmapped && lib.FPDFText_HasUnicodeMapError(textPage, next - 1) === 1) garbled++;
    else if (word.size > 0 && intersects(word.box, whole)) words.push(word);
    if (isAfterRealSpace) spaced.add(word);
    [index, isAfterSpace, isAfterRealSpace] = [next, false, false];
  }
  lib.FPDFText_ClosePage(textPage);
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
