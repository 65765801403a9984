// Joins several answers into one, field by field. A tie goes to the earliest answer.
import { canonicalJson, groupBy, isFields, type Json, type JsonObject, type Path, setField } from "@loopwright/base";

/** `undefined` is a vote for leaving the value out. */
type Vote = Json | undefined;

/** How many items of another answer are compared with an object that has no equal there. It keeps the work linear. */
const COMPARED = 50;

/** Gives the majority's value, and adds to `unsure` the paths on which the votes differ. */
export function majority(votes: readonly Vote[], path: Path, unsure: Path[]): Vote {
  const kinds = groupBy(votes, kindOf);
  const winners = kinds.reduce((best, kind) => (kind.length > best.length ? kind : best));
  if (kinds.length > 1) unsure.push(path);
  const [first] = winners;
  if (Array.isArray(first)) return majorityList(winners as Json[][], path, unsure);
  if (!isFields(first)) return first;

  const objects = winners as JsonObject[];
  const joined = {};
  for (const key of new Set(objects.flatMap(Object.keys))) {
    const members = objects.map((object) => (Object.hasOwn(object, key) ? object[key] : undefined));
    const value = majority(members, [...path, key], unsure);
    if (value !== undefined) setField(joined, key, value);
  }
  return joined;
}

/** Lists and objects are compared inside, so here they only have to be lists or objects. */
function kindOf(vote: Vote): string {
  if (vote === undefined) return "absent";
  return Array.isArray(vote) ? "list" : isFields(vote) ? "object" : canonicalJson(vote);
}

/** One item, as each list that has it gives it. */
interface Item {
  versions: Json[];
  /** The index of the last list that had it, and its index in the first such list. */
  list: number;
  position: number;
  inFirstList: boolean;
}

function majorityList(given: readonly Json[][], path: Path, unsure: Path[]): Json[] {
  // The first list sets the order, so one that several voters gave goes first.
  const lists = groupBy(given, canonicalJson)
    .sort((a, b) => b.length - a.length)
    .flat();
  const items: Item[] = [];
  const inSameOrder = lists.map((list, i) => addList(items, list, i)).every(Boolean);
  if (!inSameOrder || items.some(({ versions }) => versions.length < lists.length)) {
    if (unsure.at(-1) !== path) unsure.push(path);
  }
  return items
    .filter(({ versions, inFirstList }) => 2 * versions.length + Number(inFirstList) > lists.length)
    .sort((a, b) => a.position - b.position)
    .map(({ versions }, i) => majority(versions, [...path, i], unsure) as Json);
}

/** Matches a list's values with the items so far: equal ones first, then similar objects. Tells whether the order held. */
function addList(items: Item[], list: readonly Json[], index: number): boolean {
  const equals = new Map<string, Item[]>();
  for (const item of items.toReversed()) {
    for (const key of new Set(item.versions.map(canonicalJson))) {
      const same = equals.get(key) ?? [];
      same.push(item);
      equals.set(key, same);
    }
  }
  const claim = (item: Item | undefined) =>
    item && item.list !== index ? Object.assign(item, { list: index }) : undefined;
  const exact = list.map((value) => claim(equals.get(canonicalJson(value))?.pop()));
  const unclaimed = items.filter((item) => item.list !== index);
  const positions = list.map((value, position) => {
    let item = exact[position] ?? claim(takeSimilar(unclaimed, value));
    if (!item) {
      item = { versions: [], list: index, position, inFirstList: index === 0 };
      items.push(item);
    }
    item.versions.push(value);
    return item.position;
  });
  return positions.every((position, i) => position >= (positions[i - 1] ?? 0));
}

/** Removes and gives the object that shares the most fields with `value`, if that is at least half of them. */
function takeSimilar(items: Item[], value: Json): Item | undefined {
  const shares = items.slice(0, COMPARED).map(({ versions: [other] }) => sharedFields(value, other));
  const best = Math.max(...shares);
  return best >= 0.5 ? items.splice(shares.indexOf(best), 1)[0] : undefined;
}

/** The share of two objects' keys at which they have equal values. It is 0 for anything but objects. */
export function sharedFields(a: unknown, b: unknown): number {
  if (!isFields(a) || !isFields(b)) return 0;
  const keys = [...new Set([...Object.keys(a), ...Object.keys(b)])];
  return keys.filter((key) => canonicalJson(a[key]) === canonicalJson(b[key])).length / keys.length;
}
