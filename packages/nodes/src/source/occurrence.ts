// Chooses which occurrence a value is, when it stands in the source more than once.
//
// An occurrence fits if no other value has taken it, if it is close to the other values of its object and on their
// line, and if its key stands beside it, as in "Total: 12". The items of a list are taken to follow one another.
import { type Fields, isFields } from "@loopwright/base";
import { Quote, quotesIn } from "./quote.ts";
import { firstFrom, type Occurrence, type Range } from "./ranges.ts";
import type { Source } from "./source.ts";

/** How many occurrences on each side are compared. A bound keeps the work linear in the size of the answer. */
const COMPARED = 12;
/** The lowest cost wins. For scale, a distance of 10 characters costs about 70, and one of 1,000 about 200. */
const COST = {
  taken: 10_000,
  doubtful: 100,
  otherLine: 60,
  outOfOrder: 150,
  skipped: 15,
  keyBeside: -200,
  keyNear: -120,
};

interface Choosing {
  readonly source: Source;
  /** One flag for each character of the piece. */
  readonly taken: Uint8Array;
}

type Member = readonly [key: string, quote: Quote];

/** Sets the `range` and the `value` of every quote that has none yet. */
export function chooseOccurrences(answer: unknown, source: Source): void {
  const choosing = { source, taken: new Uint8Array(source.end - source.start) };
  for (const { quote } of quotesIn(answer)) {
    if (!quote.range && quote.occurrences.length === 1) take(quote, quote.occurrences[0] as Range, choosing);
  }
  chooseIn(answer, source.start, choosing, true);
}

/** Looks from the offset `from` on, and gives the offset from which to look for the next item of a list. */
function chooseIn(value: unknown, from: number, choosing: Choosing, isRoot = false): number {
  if (value instanceof Quote) return chooseFirst([["", value]], from, choosing)?.end ?? from;
  if (Array.isArray(value)) return value.reduce<number>((next, item) => chooseIn(item, next, choosing), from);
  return isFields(value) ? chooseInObject(value, from, choosing, isRoot) : from;
}

function chooseInObject(fields: Fields, from: number, choosing: Choosing, isRoot: boolean): number {
  const members = Object.entries(fields).filter((member): member is [string, Quote] => member[1] instanceof Quote);
  members.sort(([, a], [, b]) => a.occurrences.length - b.occurrences.length);
  const first = chooseFirst(members, from, choosing);
  let next = first?.end ?? from;
  for (const nested of Object.values(fields)) {
    if (!(nested instanceof Quote))
      next = Math.max(next, chooseIn(nested, isRoot ? from : (first?.start ?? from), choosing));
  }
  const neighbours = members.flatMap(([, { range }]) => range ?? []).slice(0, COMPARED);
  for (const member of members) {
    if (!member[1].range) take(member[1], closest(member, neighbours, choosing).range, choosing);
  }
  return next;
}

/** Settles the first member, the rarest, at the occurrence around which the others fit best. */
function chooseFirst([first, ...others]: readonly Member[], from: number, choosing: Choosing): Range | undefined {
  if (!first || first[1].range) return first?.[1].range;
  const [key, quote] = first;
  const next = firstFrom(quote.occurrences, from);
  const { range } = cheapest(quote, from, (candidate, index) => {
    const order = index < next ? COST.outOfOrder + index / next : (index - next) * COST.skipped;
    const rest = others.slice(0, 4).map((other) => closest(other, [candidate], choosing).cost);
    return rest.reduce((sum, cost) => sum + cost, order + ownCost(key, candidate, choosing));
  });
  take(quote, range, choosing);
  return range;
}

function closest([key, quote]: Member, neighbours: readonly Range[], choosing: Choosing) {
  return cheapest(quote, neighbours[0]?.start ?? 0, (candidate) => {
    const distances = neighbours.map((neighbour) => distanceCost(candidate, neighbour, choosing.source.text));
    return ownCost(key, candidate, choosing) + Math.min(...distances);
  });
}

function cheapest({ occurrences }: Quote, around: number, costOf: (candidate: Range, index: number) => number) {
  const middle = firstFrom(occurrences, around);
  let best = { range: occurrences[0] as Range, cost: Infinity };
  for (let i = Math.max(0, middle - COMPARED); i < Math.min(occurrences.length, middle + COMPARED); i++) {
    const range = occurrences[i] as Range;
    const cost = costOf(range, i);
    if (cost < best.cost) best = { range, cost };
  }
  return best;
}

function distanceCost(a: Range, b: Range, text: string): number {
  const [from, to] = [Math.min(a.end, b.end), Math.max(a.start, b.start)];
  if (to < from) return COST.taken;
  const otherLine = to - from > 200 || /[\n\r\f]|[.;。] /.test(text.slice(from, to));
  return 20 * Math.log2(1 + to - from) + (otherLine ? COST.otherLine : 0);
}

const WORDS_BEFORE = /(?:(\p{L}+)[^\p{L}\d\n]+)?(\p{L}+)[^\p{L}\d\n]*$/u;
const WORD_AFTER = /^ ?(\p{L}+)/u;

function ownCost(key: string, range: Occurrence, { source, taken }: Choosing): number {
  const cost = keyCost(key, range, source.text) + (range.doubt || range.partOf ? COST.doubtful : 0);
  return taken[range.start - source.start] || taken[range.end - 1 - source.start] ? cost + COST.taken : cost;
}

function keyCost(key: string, { start, end }: Range, text: string): number {
  const before = text.slice(Math.max(0, start - 40), start).toLowerCase();
  const after = text.slice(end, end + 20).toLowerCase();
  const keyWords = key.match(/\p{Lu}?\p{Ll}+|\p{L}+/gu)?.map((word) => word.toLowerCase()) ?? [];
  if (!keyWords.some((word) => before.includes(word) || after.includes(word))) return 0;
  const [, near = "", beside = ""] = WORDS_BEFORE.exec(before) ?? [];
  if (keyWords.includes(beside) || keyWords.includes(WORD_AFTER.exec(after)?.[1] ?? "")) return COST.keyBeside;
  return keyWords.includes(near) ? COST.keyNear : 0;
}

function take(quote: Quote, range: Occurrence, { source, taken }: Choosing): void {
  quote.range = quote.isWhole && range.isClearIfWhole ? { ...range, doubt: undefined } : range;
  if (typeof quote.written === "string") quote.value = range.value ?? source.text.slice(range.start, range.end);
  taken.fill(1, range.start - source.start, range.end - source.start);
}
