// Joins the answers of a source's pieces: objects key by key, and lists end to end.
import { canonicalJson, type Fields, isFields } from "../../../../common/src/fields.ts";
import { isNullable, type Shape } from "../reader/shape.ts";
import { groupBy, type Path, setField } from "../reader/values.ts";
import { Quote, quotesIn, withoutQuotes } from "../source/quote.ts";
import type { Range } from "../source/source.ts";

/** What one piece gave for some path, and where the piece is. */
export interface Found {
  value: unknown;
  piece: Range;
  /** The paths under this one on which the piece's voters disagreed. */
  unsure: readonly Path[];
}

export interface Joining {
  readonly unsure: Path[];
  /** Picks one of the different values that pieces gave for `path`. The most frequent comes first. */
  readonly choose: (path: Path, candidates: readonly Found[]) => Promise<Found>;
}

const isObject = (value: unknown): value is Fields => isFields(value) && !(value instanceof Quote);

/** What a piece gave for one key or index. */
function member({ value, piece, unsure }: Found, step: string | number): Found {
  const inside = unsure.filter(([first]) => first === step).map((path) => path.slice(1));
  return { value: Object.hasOwn(value as object, step) ? (value as Fields)[step] : undefined, piece, unsure: inside };
}

export async function join(all: readonly Found[], path: Path, joining: Joining): Promise<unknown> {
  if (all.some(({ unsure }) => unsure.some(({ length }) => length === 0))) joining.unsure.push(path);
  // A piece that says null has not seen the value.
  const found = all.filter(({ value }) => value !== undefined && value !== null);
  if (found.length === 0) return all.some(({ value }) => value === null) ? null : undefined;
  if (found.every(({ value }) => Array.isArray(value))) return joinLists(found, path, joining);
  if (found.every(({ value }) => isObject(value))) {
    const joined: Fields = {};
    const keys = found.flatMap(({ value, unsure }) => [
      ...Object.keys(value as Fields),
      ...unsure.flatMap((at) => at.slice(0, 1)),
    ]);
    for (const key of new Set(keys.map(String))) {
      const value = await join(
        found.map((each) => member(each, key)),
        [...path, key],
        joining,
      );
      if (value !== undefined) setField(joined, key, value);
    }
    return joined;
  }

  const equals = groupBy(found, ({ value }) => comparable(value)).sort((a, b) => b.length - a.length);
  const candidates = equals.map(([first]) => first as Found);
  if (candidates.length === 1) return candidates[0]?.value;
  joining.unsure.push(path);
  return (await joining.choose(path, candidates)).value;
}

/**
 * Pieces leave out what they do not hold. So a required key that all of them left out is null, or an empty list, where
 * the schema allows that. `outer` holds the shapes around this one, in case the schema is recursive.
 */
export function withEmptyValues(value: unknown, shape: Shape, outer: readonly Shape[] = []): unknown {
  if (value === undefined && isNullable(shape)) return null;
  const shapes = new Set([shape, ...(isObject(value) ? shape.branches.filter(isOnlyObject) : [])]);
  for (const each of shapes) for (const part of each.parts) shapes.add(part);
  const has = (type: string) => [...shapes].some(({ types }) => types?.includes(type));
  if (value === undefined && has("array")) return [];
  if (value === undefined ? !has("object") || outer.includes(shape) : !isObject(value)) return value;

  const fields: Fields = { ...(value as Fields | undefined) };
  for (const { properties, required } of shapes) {
    for (const [key, property] of properties) {
      const given = Object.hasOwn(fields, key) ? fields[key] : undefined;
      const filled =
        given !== undefined || required.has(key) ? withEmptyValues(given, property, [...outer, shape]) : given;
      if (filled !== undefined) setField(fields, key, filled);
    }
  }
  return fields;
}

/** True of the object in a nullable object. */
const isOnlyObject = (branch: Shape, _: number, all: readonly Shape[]) =>
  all.every((other) => other === branch || other.types?.includes("object") === false);

/** Two quotes of the same words agree, however each place in the source spells them. */
function comparable(value: unknown): string {
  const json = canonicalJson(withoutQuotes(value));
  return value instanceof Quote ? json.toLowerCase().replace(/(?:\s|\\[nrt])+/g, " ") : json;
}

interface Item extends Found {
  ranges: Range[];
}

function joinLists(lists: readonly Found[], path: Path, { unsure }: Joining): unknown[] {
  const joined: Item[] = [];
  /** Items with no quote, such as enums, by their JSON. */
  const unquoted = new Set<string>();
  /** The items of earlier pieces that reach into this one. */
  let shared: Item[] = [];
  for (const list of lists) {
    shared = shared.filter(({ ranges }) => ranges.some(({ end }) => end > list.piece.start));
    const items = (list.value as unknown[]).map((value, i): Item => {
      return { ...member(list, i), ranges: quotesIn(value).flatMap(({ quote }) => quote.range ?? []) };
    });
    const fresh = items.filter((item) => {
      if (item.ranges.length === 0) {
        // Nothing tells whether an equal item from an earlier piece is the same one.
        const isRepeat = unquoted.has(canonicalJson(item.value));
        if (isRepeat) unsure.push(path);
        return !isRepeat;
      }
      const same = shared.find((other) => covers(other, item) || covers(item, other));
      if (same) keepFuller(same, item);
      return !same;
    });
    for (const item of fresh) {
      joined.push(item);
      if (item.ranges.length === 0) unquoted.add(canonicalJson(item.value));
      else shared.push(item);
    }
  }
  for (const [i, item] of joined.entries()) for (const inside of item.unsure) unsure.push([...path, i, ...inside]);
  return joined.map(({ value }) => value);
}

/** Whether every quote of `part` lies within a quote of `whole`, as when a piece's edge cut the item short. */
function covers(whole: Item, part: Item): boolean {
  return part.ranges.every(({ start, end }) => whole.ranges.some((range) => range.start <= start && end <= range.end));
}

function keepFuller(kept: Item, other: Item): void {
  if (!covers(kept, other)) Object.assign(kept, other);
  else if (covers(other, kept) && comparable(kept.value) !== comparable(other.value)) kept.unsure = [[]];
  else kept.unsure = [...kept.unsure, ...other.unsure];
}
