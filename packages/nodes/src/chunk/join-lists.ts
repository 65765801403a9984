// Joins the lists that the pieces of a source gave. Pieces overlap, so an item may come from two of them.

import { canonicalJson, type Path } from "@loopwright/base";
import { Quote, quotesIn } from "../source/quote.ts";
import { overlap, type Range } from "../source/ranges.ts";
import { comparable, type Found, isObject, member } from "./found.ts";

interface Item extends Found {
  /** Where each of its quotes is, by the quote's path. */
  ranges: Map<string, Range>;
}

/** Ways to know an item for one that an earlier piece gave, surest first. */
const MATCHES: readonly ((a: Item, b: Item) => boolean)[] = [
  isSure,
  isNested,
  // A name that stands in the source twice may have been placed at another occurrence, or quoted with other words.
  (a, b) => sharesQuote(a, b) && (isEqual(a, b) || pairedRanges(a, b).every(overlaps)),
];

export function joinLists(lists: readonly Found[], path: Path, unsure: Path[]): unknown[] {
  const joined: Item[] = [];
  /** Items with no quote, such as enums, by their JSON. */
  const unquoted = new Set<string>();
  /** The items of earlier pieces that reach into this one. */
  let shared: Item[] = [];
  for (const list of lists) {
    shared = shared.filter(({ ranges }) => [...ranges.values()].some(({ end }) => end > list.piece.start));
    const items = (list.value as unknown[]).map((_, i) => toItem(member(list, i)));
    const { merged, unmatched } = mergeInto(shared, items);
    const fresh = items.filter((item) => {
      if (merged.has(item)) return false;
      // Nothing tells whether an equal item with no quote is the same one.
      const isRepeat = item.ranges.size === 0 && unquoted.has(canonicalJson(item.value));
      if (isRepeat || [...unmatched].some((other) => sharesQuote(other, item))) unsure.push(path);
      return !isRepeat;
    });
    for (const item of fresh) {
      joined.push(item);
      if (item.ranges.size === 0) unquoted.add(canonicalJson(item.value));
      else shared.push(item);
    }
  }
  for (const [i, item] of joined.entries()) for (const inside of item.unsure) unsure.push([...path, i, ...inside]);
  return joined.map(({ value }) => value);
}

function toItem(found: Found): Item {
  const quotes = quotesIn(found.value).flatMap(({ path, quote: { range } }) => (range ? [{ path, range }] : []));
  return { ...found, ranges: new Map(quotes.map(({ path, range }) => [JSON.stringify(path), range])) };
}

/** Merges each of `items` with at most one of `earlier`. Gives those that were merged, and the earlier ones that were not. */
function mergeInto(earlier: readonly Item[], items: readonly Item[]) {
  const [merged, unmatched] = [new Set<Item>(), new Set(earlier)];
  for (const matches of MATCHES) {
    for (const kept of unmatched) {
      const same = items.find((item) => item.ranges.size > 0 && !merged.has(item) && matches(kept, item));
      if (!same) continue;
      keepFuller(kept, same);
      merged.add(same);
      unmatched.delete(kept);
    }
  }
  return { merged, unmatched };
}

function keepFuller(kept: Item, other: Item): void {
  const isDoubtful =
    covers(kept, other) === covers(other, kept) ? !isSure(kept, other) : judgesOtherwise(kept.value, other.value);
  const unsure = isDoubtful ? [[]] : [...kept.unsure, ...other.unsure];
  if (!covers(kept, other) && (covers(other, kept) || other.ranges.size > kept.ranges.size)) Object.assign(kept, other);
  kept.unsure = unsure;
}

function isSure(a: Item, b: Item): boolean {
  return isNested(a, b) && isEqual(a, b);
}

/** Whether both have a value that is no quote, such as an enum, and they differ in it. */
function judgesOtherwise(a: unknown, b: unknown): boolean {
  if (isObject(a) && isObject(b))
    return Object.keys(a).some((key) => Object.hasOwn(b, key) && judgesOtherwise(a[key], b[key]));
  if (Array.isArray(a) && Array.isArray(b)) return a.some((item, i) => judgesOtherwise(item, b[i]));
  const isJudgement = (value: unknown) => value !== undefined && value !== null && !(value instanceof Quote);
  return isJudgement(a) && isJudgement(b) && a !== b;
}

function isEqual(a: Item, b: Item): boolean {
  return comparable(a.value) === comparable(b.value);
}

function isNested(a: Item, b: Item): boolean {
  return covers(a, b) || covers(b, a);
}

/** Whether every quote of `part` lies within a quote of `whole`, as when a piece's edge cut the item short. */
function covers(whole: Item, part: Item): boolean {
  const outer = [...whole.ranges.values()];
  return [...part.ranges.values()].every(({ start, end }) =>
    outer.some((range) => range.start <= start && end <= range.end),
  );
}

/** The two items' quotes at each path where both have one. */
function pairedRanges(a: Item, b: Item): [Range, Range][] {
  return [...a.ranges].flatMap(([path, range]): [Range, Range][] => {
    const other = b.ranges.get(path);
    return other ? [[range, other]] : [];
  });
}

const overlaps = (pair: [Range, Range]) => overlap(...pair);

const sharesQuote = (a: Item, b: Item) => pairedRanges(a, b).some(overlaps);
