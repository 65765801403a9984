// Usage counters, and the caps that a run's `budget` puts on them.

import { is, nearestName, quote } from "@loopwright/base";
import type { Scope } from "../context/scope.ts";
import { EngineError } from "../errors/errors.ts";
import { own, put, toFrozenJson } from "../state/json.ts";
import type { Run } from "./run.ts";
import type { Usage } from "./types.ts";

export function addUsage(total: Record<string, number>, more: Usage): void {
  for (const [counter, amount] of Object.entries(more)) put(total, counter, (own(total, counter) ?? 0) + amount);
}

export function count(scope: Scope, given: unknown): void {
  if (!is.counters.test(given)) throw new TypeError(`ctx.count takes ${is.counters.wanted}, such as { requests: 1 }.`);
  const usage = toFrozenJson(given) as Usage;
  // Even work that was stopped has been paid for.
  for (let run: Run | undefined = scope.run; run; run = run.parent) addUsage(run.position.usage, usage);
  scope.run.root.writer?.add({ type: "$usage", key: scope.key, usage });
}

/**
 * Stops whichever run around `inner` is past its budget. It is checked before new work rather than when counting, so
 * that a result that has been paid for is kept.
 */
export function enforceBudgets(inner: Run): void {
  for (let run: Run | undefined = inner; run; run = run.parent) {
    if (!run.budget) continue;
    for (const [counter, cap] of Object.entries(run.budget)) {
      const used = own(run.position.usage, counter) ?? 0;
      if (!(used > cap)) continue;
      const problem = `Workflow ${quote(run.definition.name)} has used ${used} ${counter}, past its budget of ${cap}.`;
      const error = new EngineError("budget_exceeded", `${problem} Raise "budget" to let it go on.`);
      run.scope.stop(error);
      throw error;
    }
  }
}

export function tightestBudget(inner: Run): Usage {
  const caps: Record<string, number> = {};
  for (let run: Run | undefined = inner; run; run = run.parent) {
    for (const [counter, cap] of Object.entries(run.budget ?? {})) {
      if (cap !== undefined) put(caps, counter, Math.min(cap, own(caps, counter) ?? Infinity));
    }
  }
  return caps;
}

/** What model calls count. The engine uses these only to suggest a name. */
const USUAL_COUNTERS = ["requests", "inputTokens", "outputTokens", "totalTokens", "costUsd"];

/** For each workflow, the counters that have been warned of. A batch would otherwise repeat it for every row. */
const warned = new WeakMap<object, Set<string>>();

/**
 * Warns of caps that cap nothing. A name that is nearly one of the usual counters is warned of at the start, before
 * anything is spent. Any other is known to be unused only once the run is done.
 */
export function warnOfUnusedCaps({ budget, definition, position }: Run, moment: "start" | "end"): void {
  for (const [counter, cap] of Object.entries(budget ?? {})) {
    if (!Number.isFinite(cap) || Object.hasOwn(position.usage, counter)) continue;
    const known = [...Object.keys(position.usage), ...USUAL_COUNTERS];
    const meant = known.includes(counter) ? undefined : nearestName(counter, known);
    const counters = warned.get(definition) ?? new Set();
    if ((moment === "start" && meant === undefined) || counters.has(counter)) continue;
    warned.set(definition, counters.add(counter));
    const problem = `The budget of workflow ${quote(definition.name)} caps ${quote(counter)}, which has not been counted.`;
    console.warn(meant === undefined ? problem : `${problem} Did you mean ${quote(meant)}?`);
  }
}
