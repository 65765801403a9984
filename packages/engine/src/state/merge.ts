// Joins the changes of the branches of a `parallel` into one update, or refuses them as a `write_conflict`.

import { type Json, type JsonObject, type Path, quote, setField, showPath } from "@loopwright/base";
import { EngineError } from "../errors/errors.ts";
import { applyChanges, type Change } from "./changes.ts";
import { own } from "./json.ts";
import { findReplacedItems, type ReplacedItems } from "./replaced-items.ts";

export type Mergers = Readonly<Record<string, (base: Json | undefined, values: (Json | undefined)[]) => unknown>>;

export interface Branch {
  readonly name: string;
  readonly changes: readonly Change[];
}

/** Who has written at or under one path. */
interface Writers {
  /** The first branch to write here or anywhere below. */
  readonly first: string;
  writer?: string;
  readonly below: Map<string | number, Writers>;
}

/** One update that holds the changes of all the branches, taken in order. */
export function mergeBranches(
  base: JsonObject,
  branches: readonly Branch[],
  mergers: Mergers,
): Record<string, unknown> {
  const byKey = new Map<string, Branch[]>();
  for (const { name, changes } of branches) {
    for (const key of new Set(changes.map(({ path }) => path[0] as string))) {
      const share = { name, changes: changes.filter(({ path }) => path[0] === key) };
      byKey.set(key, [...(byKey.get(key) ?? []), share]);
    }
  }

  const update: Record<string, unknown> = {};
  for (const [key, shares] of byKey) {
    const valueAfter = (changes: readonly Change[]) => own(applyChanges(base, changes), key);
    const merger = shares.length > 1 ? own(mergers, key) : undefined;
    if (merger) {
      const values = shares.map(({ changes }) => valueAfter(changes));
      setField(update, key, merger(own(base, key), values));
    } else {
      setField(update, key, valueAfter(shares.length > 1 ? combine(base, shares) : (shares[0] as Branch).changes));
    }
  }
  return update;
}

function combine(base: JsonObject, branches: readonly Branch[]): Change[] {
  const read = branches.map((branch) => ({ ...branch, ...findReplacedItems(base, branch.changes) }));
  refuseConflicts(read);
  // An insertion looks like edits and an append of the last item. That append must come before any other branch's.
  const shifts = read.flatMap(({ changes, isShift }) => changes.filter(isShift));
  const others = read.flatMap(({ changes, isShift }) => changes.filter((change) => !isShift(change)));
  return [...shifts, ...others];
}

function refuseConflicts(branches: readonly (Branch & ReplacedItems)[]): void {
  const root: Writers = { first: "", below: new Map() };
  for (const { name, changes, itemAround } of branches) {
    const refuse = (other: string | undefined, path: Readonly<Path>) => {
      if (other === undefined || other === name) return;
      const fix = `Write to different keys, or give the workflow merge: { ${showPath(path.slice(0, 1))}: (base, values) => … }.`;
      throw new EngineError(
        "write_conflict",
        `Branches ${quote(other)} and ${quote(name)} both wrote ${showPath(path)}. ${fix}`,
      );
    };
    for (const change of changes) {
      // Removing an item renumbers the rest, so it is a write to the whole list.
      const renumbers = change.op === "remove" && typeof change.path.at(-1) === "number";
      const item = itemAround(change);
      const path = item ?? (renumbers ? change.path.slice(0, -1) : change.path);
      let writers = root;
      for (const [depth, key] of path.entries()) {
        const next = writers.below.get(key) ?? { first: name, below: new Map() };
        writers.below.set(key, next);
        writers = next;
        refuse(writers.writer, path.slice(0, depth + 1));
      }
      if (!item && change.op === "append" && Array.isArray(change.value)) continue;
      refuse(writers.first, path);
      writers.writer = name;
    }
  }
}
