import { Fault } from "../errors.ts";
import { is } from "../options.ts";
import { own, seal } from "../state/json.ts";
import type { Usage } from "../types.ts";
import { addUsage } from "../usage.ts";
import { quote } from "../wording.ts";
import type { Frame, Scope } from "./scope.ts";

export function count(scope: Scope, given: unknown): void {
  if (!is.counters.test(given)) throw new TypeError(`ctx.count takes ${is.counters.wanted}, such as { requests: 1 }.`);
  const usage = seal(given) as Usage;
  // Even work that was stopped has been paid for.
  for (let frame: Frame | undefined = scope.frame; frame; frame = frame.parent) addUsage(frame.position.usage, usage);
  scope.frame.run.journal?.add({ type: "$usage", key: scope.key, usage });
}

/**
 * Stops whichever run around `inner` is past its budget. It is checked before new work rather than when counting, so
 * that a result that has been paid for is kept.
 */
export function enforceBudgets(inner: Frame): void {
  for (let frame: Frame | undefined = inner; frame; frame = frame.parent) {
    if (!frame.budget) continue;
    for (const [counter, cap] of Object.entries(frame.budget)) {
      const used = own(frame.position.usage, counter) ?? 0;
      if (!(used > cap)) continue;
      const problem = `Workflow ${quote(frame.definition.name)} has used ${used} ${counter}, past its budget of ${cap}.`;
      const fault = new Fault("budget_exceeded", `${problem} Raise "budget" to let it go on.`);
      frame.scope.stop(fault);
      throw fault;
    }
  }
}
