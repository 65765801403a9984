// Whether a passage that failed casts doubt on one that passed.

import { type Fields, isFields, sameJson } from "@loopwright/base";
import type { Problem } from "@loopwright/models";
import type { Passage } from "./find.ts";
import { foldKey, lookalike } from "./names.ts";
import { declaredKeys, facets, type Shape } from "./shape.ts";

export interface Candidate {
  passage: Passage;
  source: string;
  /** The value after repairs. */
  repaired: unknown;
  /** Where that value does not fit the schema. */
  faults: readonly Problem[];
}

/** A key in text that may not parse. */
const KEY = /["'“{,\s]([\p{L}\p{N}_$-]{1,80})\\?["'”]?\s?[:=]/gu;

/** Whether a passage is a try at the answer, and not a range, a citation or some unrelated JSON. */
export function triesToAnswer({ passage, source, repaired }: Candidate, answer: unknown, shape: Shape): boolean {
  if (passage.incidental) return false;
  const all = facets(shape);
  const lists = all.filter((facet) => facet.types?.includes("array"));
  if ((lists.length > 0 || Array.isArray(answer)) && source.includes("[")) return true;
  const keys = [shape, ...lists.flatMap(({ items }) => items ?? [])].flatMap((each) => [...declaredKeys(each)]);
  // A record has no keys to know it by, nor has a scalar that comes in a wrapper.
  if (keys.length === 0 || all.some((facet) => facet.rest)) return source.includes("{") && !Array.isArray(answer);
  const folded = new Set(keys.map(foldKey));
  if (isFields(repaired) && Object.keys(repaired).some((key) => folded.has(foldKey(key)) || lookalike(key, keys)))
    return true;
  for (const [, key = ""] of source.matchAll(KEY)) if (folded.has(foldKey(key))) return true;
  return false;
}

/**
 * An earlier try may be a template or a draft that the answer corrects. It contradicts the answer when something
 * that it got right is different there.
 */
export function contradicts({ repaired, faults }: Pick<Candidate, "repaired" | "faults">, answer: unknown): boolean {
  if (typeof repaired !== "object" || repaired === null) return false;
  if (typeof answer !== "object" || answer === null || Array.isArray(repaired) !== Array.isArray(answer)) return true;
  const wrong = new Set(faults.map(({ path }) => String(path[0])));
  const members = Object.entries(repaired);
  const right = members.filter(([key]) => !wrong.has(key));
  if (right.some(([key, value]) => !sameJson(value, (answer as Fields)[key]))) return true;
  // A fault deep inside a member leaves the rest of that member right.
  return members.some(([key, value]) => {
    const inner = faults.filter(({ path }) => String(path[0]) === key);
    if (inner.length === 0 || inner.some(({ path }) => path.length === 1)) return false;
    const below = inner.map((fault) => ({ ...fault, path: fault.path.slice(1) }));
    return contradicts({ repaired: value, faults: below }, (answer as Fields)[key]);
  });
}

/** A line such as `score: 3`, perhaps in a Markdown list. */
const LINE =
  /^[ *"`-]{0,8}([\p{L}_]{1,80})[*"`]{0,3} ?[:=][ *]{0,4}(true|false|-?\d{1,20}(?:\.\d{1,20})?)(?![\d,]\d)/gimu;

/** Whether the prose after an answer gives one of its numbers or booleans again, differently. */
export function isRestated(prose: string, answer: unknown): boolean {
  if (!isFields(answer) || !/[:=]/.test(prose)) return false;
  const known = new Map(Object.entries(answer).map(([key, value]) => [foldKey(key), value]));
  for (const [, key = "", word = ""] of prose.matchAll(LINE)) {
    const said = /\d/.test(word) ? Number(word) : word.toLowerCase() === "true";
    const value = known.get(foldKey(key));
    if (typeof value === typeof said && value !== said) return true;
  }
  return false;
}
