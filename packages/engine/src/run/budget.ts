// Usage counters, and the caps that a run's `budget` puts on them.

import { is, quote, setField } from "@loopwright/base";
import type { Scope } from "../context/scope.ts";
import { EngineError } from "../errors/errors.ts";
import { own, toFrozenJson } from "../state/json.ts";
import type { SharedBudget } from "./internals.ts";
import { checkCapNames } from "./misspelt-caps.ts";
import type { Run } from "./run.ts";
import type { Usage } from "./types.ts";

export function addTo(total: Record<string, number>, more: Usage): void {
  for (const [counter, amount] of Object.entries(more)) setField(total, counter, (own(total, counter) ?? 0) + amount);
}

/** The node that started this run with a store or an id of its own. While it waits, the run spends on its behalf. */
const starterOf = ({ root }: Run) => (root.startedIn?.active ? root.startedIn : undefined);

export function count(scope: Scope, given: unknown): void {
  if (!is.counters.test(given)) throw new TypeError(`ctx.count takes ${is.counters.wanted}, such as { requests: 1 }.`);
  const usage = toFrozenJson(given) as Usage;
  const { writer, sharedBudget } = scope.run.root;
  // Even work that was stopped has been paid for.
  for (let run: Run | undefined = scope.run; run; run = run.parent) addTo(run.position.usage, usage);
  writer?.add({ type: "$usage", key: scope.key, usage });
  if (sharedBudget) addTo(sharedBudget.used, usage);
  const starter = starterOf(scope.run);
  if (starter) count(starter, usage);
}

interface Budget extends SharedBudget {
  /** The run that stops when a cap is passed. */
  readonly run: Run;
  readonly isShared?: true;
}

/** Every budget that holds for work in this run. */
function budgetsOver(run: Run): Budget[] {
  const { budget, parent, position, root } = run;
  const outer = parent ?? starterOf(run)?.run;
  const budgets: Budget[] = budget ? [{ run, caps: budget, used: position.usage }] : [];
  if (root.sharedBudget && !parent) budgets.push({ run, ...root.sharedBudget, isShared: true });
  return outer ? budgets.concat(budgetsOver(outer)) : budgets;
}

/**
 * Stops whichever run around `inner` is past its budget. It is checked before new work rather than when counting, so
 * that a result that has been paid for is kept.
 */
export function enforceBudgets(inner: Run): void {
  for (const budget of budgetsOver(inner)) {
    const error = checkCapNames(budget) ?? checkCaps(budget);
    if (!error) continue;
    budget.run.scope.stop(error);
    throw error;
  }
}

function checkCaps({ run, caps, used, isShared }: Budget): EngineError | undefined {
  const [counter, cap] = Object.entries(caps).find(([name, most]) => (own(used, name) ?? 0) > most) ?? [];
  if (counter === undefined) return undefined;
  const spent = `${own(used, counter)} ${counter}`;
  const message = isShared
    ? `The runs have used ${spent}, past their total budget of ${cap}. Raise "totalBudget" to let them go on.`
    : `Workflow ${quote(run.definition.name)} has used ${spent}, past its budget of ${cap}. Raise "budget" to let it go on.`;
  return new EngineError("budget_exceeded", message);
}

export function tightestBudget(inner: Run): Usage {
  const tightest: Record<string, number> = {};
  for (const [counter, cap] of budgetsOver(inner).flatMap(({ caps }) => Object.entries(caps))) {
    if (cap !== undefined) setField(tightest, counter, Math.min(cap, own(tightest, counter) ?? Infinity));
  }
  return tightest;
}
