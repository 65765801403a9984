// The text of cells, and of the headers and footers of a sheet's printed pages.
import { isOn } from "./formats.ts";
import type { Package, Visitor } from "./package.ts";

/** A stretch of a cell's text in one font. One with no font of its own has the cell's. */
export interface Piece {
  readonly text: string;
  readonly isStruck?: boolean | undefined;
}

export const unescapeText = (text: string) =>
  text.replace(/_x([\da-f]{4})_/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));

/** Gathers the pieces of a string. A guide to its pronunciation is left out. */
export function stringReader(): Required<Visitor> & { take(): Piece[] } {
  const pieces: Piece[] = [];
  let isStruck: boolean | undefined;
  return {
    open: { rPr: () => (isStruck = false), strike: (strike) => (isStruck = isOn(strike)) },
    close: {
      t: (text) => pieces.push({ text: unescapeText(text), isStruck }),
      r: () => (isStruck = undefined),
      rPh: () => pieces.pop(),
    },
    take: () => pieces.splice(0),
  };
}

export function readStrings(file: Package, path: string): Piece[][] {
  const strings: Piece[][] = [];
  const { open, close, take } = stringReader();
  file.walk(path, { open, close: { ...close, si: () => strings.push(take()) } });
  return strings;
}

/** After an ampersand: a font, a size, a colour, or a letter such as P for the page's number or B for bold. */
const MARGIN_CODE = /&(?:"[^"]*"|\d+|K[\dA-F+-]{6}|P[+-]\d+|.)/gi;

/** The words of a header or a footer. &L, &C and &R begin its left, middle and right part. */
export const marginText = (coded: string) =>
  unescapeText(coded)
    .replace(MARGIN_CODE, (code) => (code === "&&" ? "&" : /^&[LCR]$/.test(code) ? "\n" : ""))
    .trim();
