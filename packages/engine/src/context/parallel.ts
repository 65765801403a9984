// `parallel` and `each`: work side by side, as a node with one way in and one way out.

import {
  checkRules,
  is,
  type Json,
  type JsonObject,
  messageOf,
  quote,
  required,
  showValue,
  WorkflowError,
} from "@loopwright/base";
import { type AnyNode, structures } from "../graph/definition.ts";
import type { Awaitable, Deps, InlineNode, Node } from "../graph/types.ts";
import type { Change } from "../state/changes.ts";
import { type Frozen, freezeAt, toKeptJson } from "../state/json.ts";
import { mergeBranches } from "../state/merge.ts";
import { applyUpdate, asInvalidUpdate } from "../state/update.ts";
import { NodeContext } from "./context.ts";
import { fanOut } from "./fan-out.ts";
import { branchSegment, itemSegment } from "./keys.ts";
import { note, type Scope } from "./scope.ts";
import type { Context } from "./types.ts";

/**
 * Runs every branch from the same state, and merges their changes in the order given.
 *
 * @example
 * ```ts
 * import { parallel } from "loopwright";
 *
 * export const measure = parallel<{ text: string; letters?: number; words?: number }>({
 *   letters: (s) => ({ letters: s.text.length }),
 *   words: (s) => ({ words: s.text.split(" ").length }),
 * });
 * ```
 */
export function parallel<S, D = Deps, const Literal = unknown>(
  branches: Readonly<Record<string, InlineNode<S, D, Literal>>>,
): Node<S, D> {
  const rules = Object.fromEntries(Object.keys(branches ?? {}).map((name) => [name, required(is.function)]));
  checkRules("parallel()", branches ?? null, rules, "invalid_workflow");
  const nodes = Object.entries(branches) as [string, AnyNode][];

  const node: AnyNode = async (state, ctx) => {
    const outer = NodeContext.scopeOf(ctx);
    const changes = await fanOut(outer, "parallel", nodes, Infinity, {
      name: ([name]) => name,
      segment: ([name]) => branchSegment(name),
      run: ([, branch], _, ctx) => branch(state, ctx),
      keep: (update, [name]) => checkResult(name, outer, () => applyUpdate(state, update).changes as Json),
    });
    const finished = nodes.map(([name], index) => ({ name, changes: changes[index] as unknown as Change[] }));
    try {
      return mergeBranches(state, finished, outer.run.definition.merge);
    } catch (error) {
      // Kept, the branches' changes would clash again after their code was fixed.
      note(outer, { type: "$redo" });
      throw error;
    }
  };
  structures.set(node, { kind: "parallel", branches: Object.fromEntries(nodes) });
  return Object.assign(node, { options: branches }) as Node<S, D>;
}

type ItemOf<List> = NonNullable<List> extends readonly (infer Item)[] ? Item : never;

export interface EachOptions<S, D, Item, K extends keyof S> {
  items: (state: Frozen<S>, ctx: Context<D>) => Awaitable<readonly Item[]>;
  run: (item: Item, state: Frozen<S>, ctx: Context<D>) => Awaitable<Frozen<ItemOf<S[NoInfer<K>]>>>;
  /** The results, in the order of the items, replace this list. */
  into: K;
  /** How many items run at once. The default is 8. */
  concurrency?: number | undefined;
  /** Gives the result of an item that threw, so that the other items go on. If it throws, the node fails. */
  onError?: ((error: Error, item: NoInfer<Item>) => Awaitable<Frozen<ItemOf<S[NoInfer<K>]>>>) | undefined;
}

const EACH_RULES = {
  items: required(is.function),
  run: required(is.function),
  into: required(is.text),
  concurrency: is.limit,
  onError: is.function,
};

/**
 * Runs one function for each item of a list, several at a time, and keeps the results in the order of the items.
 *
 * @example
 * ```ts
 * import { each, type Node } from "loopwright";
 *
 * export const measure: Node<{ words: string[]; lengths: number[] }> = each({
 *   items: (s) => s.words,
 *   run: (word) => word.length,
 *   into: "lengths",
 * });
 * ```
 */
export function each<S, Item, K extends keyof S, D = Deps>(options: EachOptions<S, D, Item, K>): Node<S, D> {
  checkRules("each()", options, EACH_RULES, "invalid_workflow");
  const {
    items,
    run,
    into,
    onError,
    concurrency = 8,
  } = options as unknown as EachOptions<JsonObject, Deps, Json, string>;

  const node: AnyNode = async (state, ctx) => {
    const outer = NodeContext.scopeOf(ctx);
    const given = await items(state as never, ctx);
    if (!Array.isArray(given))
      throw new WorkflowError("invalid_input", `"items" must give a list, not ${showValue(given)}.`);
    // The copy is what gets hashed, so that an item that `run` alters keeps its key.
    const copies = toKeptJson(`The list of items`, given) as Json[];

    const results = await fanOut(outer, "each", copies, concurrency, {
      name: (_, index) => String(index),
      segment: (item, index) => itemSegment(index, item),
      run: (_, index, ctx) => run(given[index], state as never, ctx),
      onError:
        onError &&
        ((error, index) =>
          onError(error instanceof Error ? error : new Error(messageOf(error), { cause: error }), given[index])),
      keep: (result, _, index) =>
        checkResult(index, outer, () => freezeAt(index, result, { path: [into], parents: [], size: 0 })),
    });
    return { [into]: results };
  };
  structures.set(node, { kind: "each" });
  return Object.assign(node, { options }) as Node<S, D>;
}

/** `part` is a branch's name or an item's index. */
function checkResult(part: string | number, outer: Scope, read: () => Json): Json {
  try {
    return read();
  } catch (error) {
    const author = typeof part === "number" ? `Item ${part}` : `Branch ${quote(part)}`;
    throw asInvalidUpdate(error, `${author} of node ${quote(outer.run.position.next)}`);
  }
}
