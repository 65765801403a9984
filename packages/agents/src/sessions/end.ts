// Ends a turn that is paused, has failed or was stopped, so that no one can go on with it.
import { WorkflowError } from "@loopwright/base";
import type { RunSummary, Store } from "@loopwright/engine";
import { loopOf } from "../loop.ts";

const MOVED_ON = "The conversation moved on before this call had finished.";

/** A workflow that calls no model and no tool, and takes the runs of the agent of this name. */
export const endingLoop = (name: string, shown?: string) => loopOf({ name, options: {} }, { cancel: MOVED_ON, shown });

/** Calls that had finished keep their results, and the rest are denied. `shown` is the text of a stopped reply. */
export async function endTurn(store: Store, turn: RunSummary, shown?: string): Promise<void> {
  const onQuestion = () => ({ allowed: false, reason: MOVED_ON });
  // Ending it spends nothing, and a cap that it has passed would refuse even that.
  const budget = Object.fromEntries(Object.keys(turn.limits?.budget ?? {}).map((counter) => [counter, Infinity]));
  const options = { store, onQuestion, budget, maxSteps: Infinity };
  await endingLoop(turn.workflow, shown).resume(turn.id, options).catch(ignore("run_busy", "run_finished"));
}

/** Swallows these refusals, which mean that another runner was quicker. */
export function ignore(...codes: string[]): (error: unknown) => undefined {
  return (error) => {
    if (!(error instanceof WorkflowError && codes.includes(error.code))) throw error;
  };
}
