// Changes name list items by index. When a branch puts another item at an index, by inserting before it or by changing
// its `id`, its changes look like edits of a few fields. Merged with another branch's edit of the item that used to be
// there, they would move that edit to the wrong item. So such changes count as writes of the whole item.

import { canonicalJson, isFields, type Json, type JsonObject, type Path, valueAt } from "@loopwright/base";
import { applyChanges, type Change } from "./changes.ts";

export interface ReplacedItems {
  /** The path of the replaced item that this change is in, if there is one. */
  itemAround(change: Change): Path | undefined;
  /** Whether this change appends to a list whose items the branch has moved. */
  isShift(change: Change): boolean;
}

const idOf = (item: Json | undefined) => (isFields(item) ? JSON.stringify(item.id) : undefined);

export function findReplacedItems(base: JsonObject, changes: readonly Change[]): ReplacedItems {
  const edited = new Map<string, { path: Path; indexes: Set<number> }>();
  for (const { op, path } of changes) {
    for (const [depth, key] of path.entries()) {
      if (typeof key !== "number" || (op === "remove" && depth === path.length - 1)) continue;
      const listPath = path.slice(0, depth);
      const list = edited.get(JSON.stringify(listPath)) ?? { path: listPath, indexes: new Set() };
      edited.set(JSON.stringify(listPath), list);
      list.indexes.add(key);
    }
  }

  const state = edited.size > 0 ? applyChanges(base, changes) : base;
  const replaced = new Set<string>();
  const shifted = new Set<string>();
  for (const [name, { path, indexes }] of edited) {
    const [before, after] = [valueAt(base, path), valueAt(state, path)] as [Json[], Json[]];
    const moved = hasMovedItems(before, after, indexes);
    if (moved) shifted.add(name);
    for (const index of indexes) {
      if (moved || idOf(before[index]) !== idOf(after[index])) replaced.add(JSON.stringify([...path, index]));
    }
  }

  return {
    itemAround({ path }) {
      const depth = path.findIndex(
        (key, at) => typeof key === "number" && replaced.has(JSON.stringify(path.slice(0, at + 1))),
      );
      return depth < 0 ? undefined : path.slice(0, depth + 1);
    },
    isShift: ({ op, path }) => op === "append" && shifted.has(JSON.stringify(path)),
  };
}

/** Whether an item that stood at an edited index now stands at another edited index, or at a new one. */
function hasMovedItems(before: readonly Json[], after: readonly Json[], edited: ReadonlySet<number>): boolean {
  const identify = (item: Json | undefined) => (idOf(item) === undefined ? canonicalJson(item) : `id ${idOf(item)}`);
  const changed = [...edited].filter((index) => identify(before[index]) !== identify(after[index]));
  const left = new Set(changed.map((index) => identify(before[index])));
  return [...changed.map((index) => after[index]), ...after.slice(before.length)].some((item) =>
    left.has(identify(item)),
  );
}
