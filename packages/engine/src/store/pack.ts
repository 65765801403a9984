// The text of a write: a JSON list of entries, in which nothing long is written twice. Every list is tagged by its first
// number, which leaves objects and their keys exactly as they were.
//
//   [0, ...items]   a list
//   [1, n]          the run's nth long string; each is written out only the first time
//   [2, ...parts]   a list of objects that later lists may quote. A part is an object, or [list, from, count] to
//                   repeat a stretch of an earlier such list. So a growing conversation costs only its new messages.
//   [3, before, n, start, end, after]   a new long string that repeats a stretch of the nth. So a document is stored
//                   once, however many prompts hold it or a piece of it.

import { isFields, type Json, type JsonObject, setField } from "@loopwright/base";

const [LIST, STRING, QUOTABLE, STRETCH] = [0, 1, 2, 3];
const LONG = 48;
/** The shortest stretch that is worth quoting, and how many of the longest earlier strings are searched for one. */
const [SHORTEST_STRETCH, SEARCHED] = [500, 8];

/** The long strings and the quotable lists of a log so far. Reading fills it, and writing carries on from there. */
export interface Dictionary {
  readonly strings: string[];
  readonly lists: (readonly JsonObject[])[];
}

export const emptyDictionary = (): Dictionary => ({ strings: [], lists: [] });

export function unpack(packed: Json, dictionary: Dictionary): Json {
  if (typeof packed === "string" && packed.length >= LONG) dictionary.strings.push(packed);
  if (typeof packed !== "object" || packed === null) return packed;
  if (!Array.isArray(packed)) {
    const fields = packed as Record<string, Json>;
    for (const key of Object.keys(fields)) setField(fields, key, unpack(fields[key] as Json, dictionary));
    return Object.freeze(fields);
  }

  const [tag, ...parts] = packed;
  if (tag === LIST) return Object.freeze(parts.map((item) => unpack(item, dictionary)));
  if (tag === STRING) return earlier(dictionary.strings, parts[0]);
  if (tag === STRETCH) {
    const [before, index, start, end, after] = parts;
    return unpack(before + earlier(dictionary.strings, index).slice(start, end) + after, dictionary);
  }
  const list: JsonObject[] = [];
  for (const part of parts) {
    if (Array.isArray(part)) {
      const [source, from, count] = [earlier(dictionary.lists, part[0]), part[1], part[2]];
      for (let index = from; index < from + count; index++) list.push(earlier(source, index));
    } else list.push(unpack(part, dictionary) as JsonObject);
  }
  dictionary.lists.push(list);
  return Object.freeze(list);
}

function earlier<T>(table: readonly T[], index: number): T {
  const found = table[index];
  if (found === undefined) throw new Error("its log refers to a write that is missing");
  return found;
}

/** A stretch around the middle of `text` that one of `sources` has too: it is at `at` in `text`, and at `start` there. */
function findStretch(text: string, sources: readonly string[]) {
  const middle = text.length >> 1;
  for (const source of sources) {
    const found = source.indexOf(text.slice(middle, middle + 2 * LONG));
    if (found < 0) continue;
    const isShared = (index: number) => text[index] !== undefined && text[index] === source[index - middle + found];
    let [at, end] = [middle, middle];
    while (isShared(at - 1)) at--;
    while (isShared(end)) end++;
    if (end - at >= SHORTEST_STRETCH) return { source, start: at - middle + found, at, length: end - at };
  }
  return undefined;
}

/** Packs one entry after another. `quotable` is for entries whose lists tend to come again. */
export type Packer = (entry: Json, quotable: boolean) => Json;

export function createPacker(dictionary: Dictionary): Packer {
  const strings = new Map(dictionary.strings.map((text, index) => [text, index]));
  let stringCount = dictionary.strings.length;

  let longest: string[] = [];

  function keepIfLong(text: string): void {
    if (text.length < SHORTEST_STRETCH) return;
    longest = [text, ...longest].sort((a, b) => b.length - a.length).slice(0, SEARCHED);
  }
  dictionary.strings.forEach(keepIfLong);

  function packNewString(text: string): Json {
    const found = text.length < SHORTEST_STRETCH ? undefined : findStretch(text, longest);
    strings.set(text, stringCount++);
    keepIfLong(text);
    if (!found) return text;
    const { source, start, at, length } = found;
    return [STRETCH, text.slice(0, at), strings.get(source) as number, start, start + length, text.slice(at + length)];
  }

  // Each distinct object has a number, each quotable list is kept as numbers, and `lastSeen` says where a number last stood.
  const numbers = new Map<string, number>();
  const known = new WeakMap<JsonObject, number>();
  const lists: number[][] = [];
  const lastSeen = new Map<number, readonly [list: number, index: number]>();

  function numberOf(item: JsonObject): number {
    let number = known.get(item);
    if (number !== undefined) return number;
    const text = JSON.stringify(item);
    number = numbers.get(text) ?? numbers.size;
    numbers.set(text, number);
    known.set(item, number);
    return number;
  }

  function keep(list: number[]): void {
    for (let index = list.length - 1; index >= 0; index--) lastSeen.set(list[index] as number, [lists.length, index]);
    lists.push(list);
  }
  for (const list of dictionary.lists) keep(list.map(numberOf));

  function packQuotable(items: readonly JsonObject[]): Json {
    const list = items.map(numberOf);
    const parts: Json[] = [QUOTABLE];
    for (let index = 0; index < list.length; ) {
      const seenAt = lastSeen.get(list[index] as number);
      let count = 1;
      if (seenAt) {
        const source = lists[seenAt[0]] as number[];
        while (index + count < list.length && source[seenAt[1] + count] === list[index + count]) count++;
      }
      parts.push(seenAt ? [...seenAt, count] : pack(items[index] as Json, false));
      index += count;
    }
    keep(list);
    return parts;
  }

  function pack(value: Json, quotable: boolean): Json {
    if (typeof value === "string" && value.length >= LONG) {
      const index = strings.get(value);
      return index === undefined ? packNewString(value) : [STRING, index];
    }
    if (typeof value !== "object" || value === null) return value;
    if (Array.isArray(value)) {
      if (quotable && value.length > 0 && value.every(isFields)) return packQuotable(value as JsonObject[]);
      const packed: Json[] = [LIST];
      for (const item of value) packed.push(pack(item, false));
      return packed;
    }
    const fields: Record<string, Json> = {};
    for (const key of Object.keys(value)) {
      const field = (value as JsonObject)[key];
      if (field !== undefined) setField(fields, key, pack(field, quotable));
    }
    return fields;
  }

  return pack;
}
