// Each distinct value is in a recording once, and lists that begin alike share that beginning. So a conversation that
// is sent again with every call costs only its new messages.
import { badRecording, type Pool, type Ref } from "./format.ts";

export function createPool() {
  // Link 0 is the empty chain.
  const contents: Pool = { values: [], links: [[0, 0]] };
  const byText = new Map<string, number>();
  // A loaded run shares its repeated messages, so their text is made only once.
  const byIdentity = new Map<unknown, number>();
  const followers = new Map<number, Map<number, number>>();

  function indexOf(value: unknown): number {
    let index = byIdentity.get(value);
    if (index !== undefined) return index;
    const text = JSON.stringify(value);
    index = byText.get(text) ?? contents.values.push(value) - 1;
    byText.set(text, index);
    byIdentity.set(value, index);
    return index;
  }

  function extend(link: number, value: number): number {
    const known = followers.get(link) ?? new Map<number, number>();
    if (!known.has(value)) followers.set(link, known.set(value, contents.links.push([link, value]) - 1));
    return known.get(value) as number;
  }

  function add(value: unknown): Ref {
    if (!Array.isArray(value) || value.length === 0) return indexOf(value);
    // The first item is stored separately, since a system prompt can change while the rest only grows.
    return [indexOf(value[0]), value.slice(1).map(indexOf).reduce(extend, 0)];
  }

  const addFields = (fields: object) =>
    Object.entries(fields).flatMap(([name, value]): [string, Ref][] =>
      value === undefined ? [] : [[name, add(value)]],
    );

  return { contents, add, addFields };
}

export function fromPool({ values, links }: Pool, ref: Ref): unknown {
  const damaged = () => badRecording("The recording", "refers to a value that it does not hold.");
  function valueAt(index: number): unknown {
    if (index >= values.length) throw damaged();
    return values[index];
  }
  if (typeof ref === "number") return valueAt(ref);

  const backwards: unknown[] = [];
  for (let at = ref[1]; at !== 0; ) {
    const link = links[at];
    if (!link || link[0] >= at) throw damaged();
    backwards.push(valueAt(link[1]));
    at = link[0];
  }
  return [valueAt(ref[0]), ...backwards.reverse()];
}
