// Work side by side, as a node with one way in and one way out.
import { type AnyNode, makeups } from "./definition.ts";
import { WorkflowError } from "./errors.ts";
import { hash } from "./hash.ts";
import { checkRules, is, required } from "./options.ts";
import { announce, isObserved } from "./run/announce.ts";
import { refuseUnusedAnswers } from "./run/ask.ts";
import { call, takeSlot } from "./run/calls.ts";
import { NodeContext } from "./run/context.ts";
import { commit, note, Pause, type Scope, within } from "./run/scope.ts";
import { asInvalidUpdate } from "./run/step.ts";
import { keepBreathing } from "./run/time.ts";
import type { Change } from "./state/changes.ts";
import { type Frozen, type Json, type JsonObject, sealAt, sealOptional, startWalk } from "./state/json.ts";
import { mergeBranches } from "./state/merge.ts";
import { applyUpdate } from "./state/update.ts";
import { escapeName } from "./store/memo.ts";
import type { Awaitable, Context, Deps, InlineNode, Node, Question } from "./types.ts";
import { quote, showValue } from "./wording.ts";

/** Runs every branch from the same state, and merges their changes in the order given. */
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
      segment: ([name]) => `b:${escapeName(name)}`,
      run: ([, branch], _, ctx) => branch(state, ctx),
      keep: (update, [name]) =>
        checked(`Branch ${quote(name)}`, outer, () => applyUpdate(state, update).changes as Json),
    });
    const finished = nodes.map(([name], index) => ({ name, changes: changes[index] as unknown as Change[] }));
    try {
      return mergeBranches(state, finished, outer.frame.definition.merge);
    } catch (error) {
      // Kept, the branches' changes would clash again after their code was mended.
      note(outer, { type: "$redo" });
      throw error;
    }
  };
  makeups.set(node, { kind: "parallel", branches: Object.fromEntries(nodes) });
  return node as Node<S, D>;
}

type ItemOf<List> = NonNullable<List> extends readonly (infer Item)[] ? Item : never;

export interface EachOptions<S, D, Item, K extends keyof S> {
  items: (state: Frozen<S>, ctx: Context<D>) => Awaitable<readonly Item[]>;
  run: (item: Item, state: Frozen<S>, ctx: Context<D>) => Awaitable<Frozen<ItemOf<S[NoInfer<K>]>>>;
  /** The results, in the order of the items, replace this list. */
  into: K;
  /** How many items run at once. The default is 8. */
  concurrency?: number | undefined;
}

const EACH_RULES = {
  items: required(is.function),
  run: required(is.function),
  into: required(is.text),
  concurrency: is.limit,
};

export function each<S, Item, K extends keyof S, D = Deps>(options: EachOptions<S, D, Item, K>): Node<S, D> {
  checkRules("each()", options, EACH_RULES, "invalid_workflow");
  const { items, run, into, concurrency = 8 } = options as unknown as EachOptions<JsonObject, Deps, Json, string>;

  const node: AnyNode = async (state, ctx) => {
    const outer = NodeContext.scopeOf(ctx);
    const given = await items(state as never, ctx);
    if (!Array.isArray(given))
      throw new WorkflowError("invalid_input", `"items" must give a list, not ${showValue(given)}.`);
    // The copy is what gets hashed, so that an item that `run` alters keeps its key.
    const copies = sealOptional(`The list of items`, given) as Json[];

    const results = await fanOut(outer, "each", copies, concurrency, {
      name: (_, index) => String(index),
      segment: (item, index) => `${index}@${hash(item)}`,
      run: (_, index, ctx) => run(given[index], state as never, ctx),
      keep: (result, _, index) =>
        checked(`Item ${index}`, outer, () => sealAt(index, result, { ...startWalk(), path: [into] })),
    });
    return { [into]: results };
  };
  makeups.set(node, { kind: "each" });
  return node as Node<S, D>;
}

function checked(author: string, outer: Scope, read: () => Json): Json {
  try {
    return read();
  } catch (error) {
    throw asInvalidUpdate(error, `${author} of node ${quote(outer.frame.position.next)}`);
  }
}

interface Fan<Part> {
  name(part: Part, index: number): string;
  segment(part: Part, index: number): string;
  run(part: Part, index: number, ctx: Context): unknown;
  /** What to remember of a finished part. */
  keep(result: unknown, part: Part, index: number): Json;
}

/** A failure stops the other parts. A pause frees its slot and lets them go on. Finished parts are not run again. */
function fanOut<Part>(
  outer: Scope,
  kind: string,
  parts: readonly Part[],
  limit: number,
  fan: Fan<Part>,
): Promise<Json[]> {
  return call(outer, () => {
    const group = outer.child(takeSlot(outer, "g", kind).segment);
    const { frame } = group;
    const total = parts.length;
    const results = new Array<Json>(total);
    const questions = new Map<number, readonly Question[]>();
    let [started, done] = [0, 0];

    async function runPart(part: Part, index: number): Promise<void> {
      const scope = group.child(() => fan.segment(part, index), Object.freeze([...group.path, fan.name(part, index)]));
      const earlier = scope.repeatable ? scope.memo.branch : undefined;
      const value = earlier
        ? (earlier.value as Json)
        : fan.keep(await within(scope, () => fan.run(part, index, new NodeContext(scope))), part, index);
      results[index] = value;
      done++;
      if (earlier || !group.active) return;
      if (frame.run.answers) refuseUnusedAnswers(scope);
      note(scope, { type: "$branch", value });
      if (isObserved(frame)) announce(group, { type: "node.progress", done, total, finished: fan.name(part, index) });
      if (frame.run.journal) await commit(group);
    }

    async function work(): Promise<void> {
      while (started < total && group.active) {
        const index = started++;
        try {
          await runPart(parts[index] as Part, index);
        } catch (error) {
          if (error instanceof Pause) questions.set(index, error.questions);
          else group.stop(error);
        }
        await keepBreathing(frame);
      }
    }

    return within(group, async () => {
      announce(group, { type: "node.progress", done, total });
      await Promise.all(Array.from({ length: Math.min(limit, total) }, work));
      if (questions.size > 0) throw new Pause([...questions].sort(([a], [b]) => a - b).flatMap(([, asked]) => asked));
      return results;
    });
  });
}
