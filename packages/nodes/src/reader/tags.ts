// Unions whose branches are told apart by one key, such as `kind`.

import { isFields } from "@loopwright/base";
import { type Shape, shapeOf } from "./shape.ts";

interface Tag {
  key: string;
  /** Allows every branch's value of the key. */
  shape: Shape;
  branches: Map<unknown, Shape>;
}

const tags = new WeakMap<Shape, Tag | undefined>();

export function tagOf(union: Shape): Tag | undefined {
  if (!tags.has(union)) tags.set(union, findTag(union));
  return tags.get(union);
}

/** The branch that the value names, when it spells its tag exactly. */
export function taggedBranch(value: unknown, union: Shape): Shape | undefined {
  if (!isFields(value)) return undefined;
  const tag = tagOf(union);
  return tag?.branches.get(value[tag.key]);
}

function findTag({ branches }: Shape): Tag | undefined {
  if (branches.length < 2) return undefined;
  for (const key of referent(branches[0])?.required ?? []) {
    const options = branches.map((branch) => referent(referent(branch)?.properties.get(key))?.options ?? []);
    const named = new Map(
      branches.flatMap((branch, i) => (options[i] ?? []).map((option) => [option, branch] as const)),
    );
    if (options.some((list) => list.length === 0) || named.size < options.flat().length) continue;
    return { key, shape: shapeOf({ enum: [...named.keys()] }), branches: named };
  }
  return undefined;
}

/** What a shape refers to, when it is only a reference. */
function referent(shape: Shape | undefined): Shape | undefined {
  return shape?.parts.length === 1 && shape.properties.size === 0 && !shape.options ? shape.parts[0] : shape;
}
