import { type Json, type JsonObject, type Path, setField } from "@loopwright/base";
import { own } from "./json.ts";

/**
 * One thing that a step did. "append" adds a list of items to a list, or text to a string. "remove" takes a key from
 * an object, or an item from a list, closing the gap.
 */
export type Change =
  | { readonly op: "set" | "append"; readonly path: Readonly<Path>; readonly value: Json }
  | { readonly op: "remove"; readonly path: Readonly<Path>; readonly value?: undefined };

type Container = Record<string, Json>;

/** The state after `changes`. Each container is copied once, however many changes touch it. */
export function applyChanges(state: JsonObject, changes: Iterable<Change>): JsonObject {
  const copies = new Set<unknown>();
  const writable = (value: unknown): Container => {
    if (copies.has(value)) return value as Container;
    const copy = Array.isArray(value) ? [...value] : { ...(value as Container) };
    copies.add(copy);
    return copy as Container;
  };
  const open = (parent: Container, key: string | number): Container => {
    const child = writable(own(parent, key));
    setField(parent, key, child);
    return child;
  };

  const root = writable(state);
  for (const { op, path, value } of changes) {
    const parent = path.slice(0, -1).reduce(open, root);
    const key = path.at(-1) as string | number;
    if (op === "set") setField(parent, key, value);
    else if (op === "remove" && Array.isArray(parent)) parent.splice(key as number, 1);
    else if (op === "remove") delete parent[key];
    else if (typeof value === "string") setField(parent, key, `${own(parent, key)}${value}`);
    else {
      const list = open(parent, key) as unknown as Json[];
      for (const item of value as Json[]) list.push(item);
    }
  }
  for (const copy of copies) Object.freeze(copy);
  return root;
}
