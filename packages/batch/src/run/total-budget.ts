// A batch's total budget, for its rows that go on later: after a review sheet, or at the desk. The runs that one start of
// a batch begins share a label, under which the store keeps the caps.
import { randomUUID } from "node:crypto";
import { WorkflowError } from "@loopwright/base";
import {
  addUsage,
  collection,
  type Internals,
  type RunSummary,
  type SharedBudget,
  type Store,
  type Usage,
} from "@loopwright/engine";

const capsIn = (store: Store) => collection<Usage>(store, "total budgets");

/** For one start of a batch. The function gives a row's label, and keeps today's caps under it. */
export function totalBudgetKeeper(store: Store | undefined, given: Usage = {}) {
  const caps = addUsage(given, {});
  const own = Object.keys(caps).length > 0 ? randomUUID() : undefined;
  const kept = new Map<string, Promise<unknown>>();

  return async (run: Pick<RunSummary, "labels"> | undefined): Promise<string | undefined> => {
    const label = run ? run.labels?.totalBudget : own;
    if (!store || label === undefined || own === undefined) return undefined;
    if (!kept.has(label)) kept.set(label, capsIn(store).put(label, caps));
    await kept.get(label);
    return label;
  };
}

/** Gives a function that finds the budget which a run shares with the rest of its batch, and throws if that is spent. */
export function totalBudgets(store: Store) {
  const found = new Map<string, Promise<SharedBudget>>();

  async function add(label: string, workflow: string, caps: Usage): Promise<SharedBudget> {
    const rows = (await store.list({ workflow })).filter(({ labels }) => labels?.totalBudget === label);
    const used = { ...rows.reduce<Usage>((sum, { usage }) => addUsage(sum, usage), {}) };
    // The batch may have passed a cap by its last calls. An answer that leads to no more of them is still taken.
    const raised = Object.entries(caps).map(([name, cap]) => [name, Math.max(cap, used[name] ?? 0)]);
    return { used, caps: Object.fromEntries(raised) };
  }

  return async ({ labels, workflow }: Pick<RunSummary, "labels" | "workflow">): Promise<Internals> => {
    const stored = labels?.totalBudget === undefined ? undefined : await capsIn(store).get(labels.totalBudget);
    if (!stored) return {};
    const key = `${stored.id} ${stored.version}`;
    if (!found.has(key)) found.set(key, add(stored.id, workflow, stored.value));
    const sharedBudget = (await found.get(key)) as SharedBudget;
    if (Object.entries(sharedBudget.caps).every(([name, cap]) => (sharedBudget.used[name] ?? 0) <= cap))
      return { sharedBudget };
    const fix = "Start the batch again with a higher one, and then send this answer again.";
    throw new WorkflowError("budget_exceeded", `The batch has spent its total budget. ${fix}`);
  };
}
