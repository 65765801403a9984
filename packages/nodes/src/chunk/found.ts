// What each piece of a source gave, while the answers are joined.

import { canonicalJson, type Fields, isFields, type Path } from "@loopwright/base";
import { Quote, withoutQuotes } from "../source/quote.ts";
import type { Range } from "../source/ranges.ts";

/** What one piece gave for some path, and where the piece is. */
export interface Found {
  value: unknown;
  piece: Range;
  /** The paths under this one on which the piece's voters disagreed. */
  unsure: readonly Path[];
}

export const isObject = (value: unknown): value is Fields => isFields(value) && !(value instanceof Quote);

/** What a piece gave for one key or index. */
export function member({ value, piece, unsure }: Found, step: string | number): Found {
  const inside = unsure.filter(([first]) => first === step).map((path) => path.slice(1));
  return { value: Object.hasOwn(value as object, step) ? (value as Fields)[step] : undefined, piece, unsure: inside };
}

/** Two quotes of the same words agree, however each place in the source spells them. */
export function comparable(value: unknown): string {
  const json = canonicalJson(withoutQuotes(value));
  return value instanceof Quote ? json.toLowerCase().replace(/(?:\s|\\[nrt])+/g, " ") : json;
}
