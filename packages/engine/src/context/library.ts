// What our own packages need from a `ctx`, beyond what it offers users.
import type { Json } from "@loopwright/base";
import { EngineError } from "../errors/errors.ts";
import { enforceBudgets } from "../run/budget.ts";
import { keyFormatOf } from "../run/key-format.ts";
import type { Store, StoredRun } from "../store/types.ts";
import { isAwaitedByNode } from "./chains.ts";
import { NodeContext } from "./context.ts";
import { currentScope } from "./current.ts";
import { throwIfStopped } from "./scope.ts";
import type { Context } from "./types.ts";

/** The `ctx` of the node whose code is running, for a call whose author passed none. */
export function currentContext(): Context | undefined {
  const scope = currentScope();
  // Earlier formats did not record such calls, so a step that began under one has no keys for them.
  if (!scope || keyFormatOf(scope.run) < 3) return undefined;
  // A hand-made queue runs everyone's jobs as code of the node that started it. One user's must not join another's run.
  const isEdge = scope === scope.run.betweenNodes.scope;
  if (scope.run.root.user !== undefined && !isEdge && !isAwaitedByNode()) {
    const problem = "This call came from a queue or a callback, so it is not certain which user's run it belongs to.";
    throw new EngineError("invalid_workflow", `${problem} Pass it the "ctx" of its node.`);
  }
  return new NodeContext(scope);
}

/** Throws if a budget has been passed. A request that has waited calls this when its turn comes. */
export function checkBudget(ctx: Context<unknown>): void {
  const scope = NodeContext.scopeOf(ctx);
  throwIfStopped(scope);
  enforceBudgets(scope.run);
}

/** Where a `ctx` stands. For a nested run, `workflow` and `node` are its own. A replay has no store. */
export function placeOf(ctx: Context<unknown>) {
  const { run, path } = NodeContext.scopeOf(ctx);
  const { root, definition, position } = run;
  // The names of the `parallel` branches around it. The items of an `each` are numbers.
  const branches = path.slice(run.scope.path.length + 1).filter((part) => !/^\d+$/.test(part));
  const store: Store | undefined = root.playback ? undefined : root.store;
  return { store, workflow: definition.name, node: position.next, branches, labels: root.labels ?? {} };
}

/**
 * Takes a result from the earlier runs that this run was told to reuse. `candidatesIn` lists the results of one of them
 * that would do, each with an id. The first that this run has not taken before is given, so equal calls stay separate
 * samples. Call it inside a record.
 */
export async function takeFromEarlierRuns<T extends Json>(
  ctx: Context<unknown>,
  candidatesIn: (run: StoredRun) => readonly { id: string; value: T }[],
): Promise<T | undefined> {
  const { reuse, store, writer } = NodeContext.scopeOf(ctx).run.root;
  if (!reuse || !store) return undefined;
  reuse.runs ??= Promise.all(reuse.ids.map((id) => store.load(id)));
  const candidates = (await reuse.runs).flatMap((run) => (run ? candidatesIn(run) : []));
  const found = candidates.find(({ id }) => !reuse.taken.has(id));
  if (!found) return undefined;
  reuse.taken.add(found.id);
  writer?.add({ type: "$reused", id: found.id });
  return found.value;
}
