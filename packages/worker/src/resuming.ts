// What a script needs to resume a run as the command does: find it by the start of its id, and choose its limits.
import { type ResumeOptions, type RunSummary, type Store, WorkflowError } from "loopwright";

/** The run with this id, or else the only one whose id starts with it. */
export async function findRun(store: Store, idOrStart: string): Promise<RunSummary> {
  if (typeof idOrStart !== "string" || idOrStart.trim() === "")
    throw new WorkflowError("invalid_input", "The run's id is empty.");
  const [exact] = await store.list({ id: idOrStart });
  if (exact) return exact;
  const [first, second] = await store.list({ prefix: idOrStart, limit: 2 });
  if (!first) throw new WorkflowError("run_not_found", `The store has no run "${idOrStart}".`);
  if (!second) return first;
  const problem = `"${idOrStart}" starts more than one id: ${first.id}, ${second.id}.`;
  throw new WorkflowError("invalid_input", `${problem} Give more of it.`);
}

/** The run's own limits. One that stopped it, and so would stop it again at once, is raised to twice what it has used. */
export function limitsToResume(
  run: Pick<RunSummary, "steps" | "usage" | "limits" | "error">,
): Pick<ResumeOptions, "maxSteps" | "budget"> {
  const { steps, usage, limits = {}, error } = run;
  if (error?.code === "step_limit") return { ...limits, maxSteps: Math.max(steps * 2, limits.maxSteps ?? 0) };
  if (error?.code !== "budget_exceeded" || !limits.budget) return { ...limits };
  const caps = Object.entries(limits.budget).map(([counter, cap = Infinity]) => {
    const used = usage[counter] ?? 0;
    // Rounding up to a whole number would turn a cap of a cent into one of a dollar.
    return [counter, used > cap ? Number((used * 2).toPrecision(12)) : cap];
  });
  return { ...limits, budget: Object.fromEntries(caps) };
}
