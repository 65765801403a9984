import { Fault } from "../errors.ts";
import { type Path, quote, showPath } from "../wording.ts";
import { applyChanges, type Change } from "./changes.ts";
import { type Json, type JsonObject, own, put } from "./json.ts";

export type Mergers = Readonly<Record<string, (base: Json | undefined, values: (Json | undefined)[]) => unknown>>;

export interface Branch {
  readonly name: string;
  readonly changes: readonly Change[];
}

/** Who has written at or under one path. */
interface Claim {
  /** The first branch to write here or anywhere below. */
  readonly first: string;
  writer?: string;
  readonly below: Map<string | number, Claim>;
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
      put(update, key, merger(own(base, key), values));
    } else {
      if (shares.length > 1) refuseConflicts(shares);
      put(update, key, valueAfter(shares.flatMap(({ changes }) => changes)));
    }
  }
  return update;
}

function refuseConflicts(branches: readonly Branch[]): void {
  const root: Claim = { first: "", below: new Map() };
  for (const { name, changes } of branches) {
    const refuse = (other: string | undefined, path: Path) => {
      if (other === undefined || other === name) return;
      const mend = `Write to different keys, or give the workflow merge: { ${showPath(path.slice(0, 1))}: (base, values) => … }.`;
      throw new Fault(
        "write_conflict",
        `Branches ${quote(other)} and ${quote(name)} both wrote ${showPath(path)}. ${mend}`,
      );
    };
    for (const change of changes) {
      // Removing an item renumbers the rest, so it is a write to the whole list.
      const renumbers = change.op === "remove" && typeof change.path.at(-1) === "number";
      const path = renumbers ? change.path.slice(0, -1) : change.path;
      let claim = root;
      for (const [depth, key] of path.entries()) {
        const next = claim.below.get(key) ?? { first: name, below: new Map() };
        claim.below.set(key, next);
        claim = next;
        refuse(claim.writer, path.slice(0, depth + 1));
      }
      if (change.op === "append" && Array.isArray(change.value)) continue;
      refuse(claim.first, path);
      claim.writer = name;
    }
  }
}
