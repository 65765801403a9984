// What a batch has used, and whether it may start another row.
import { type Failure, failureOf } from "@loopwright/base";
import { addUsage, type RunEvent, type RunOptions, type Usage, withInternals } from "@loopwright/engine";
import type { BatchOptions } from "./types.ts";

type Metered = Pick<RunOptions, "signal" | "onEvent" | "budget">;

export interface Spending {
  /** Why no more rows start, once that is so. */
  readonly stopped: Failure | undefined;
  /** Counts usage that `meter` has not seen: that of stored runs, and of a judge. */
  add(usage: Usage): void;
  /** Learns what one row costs in all. */
  noteRow(usage: Usage): void;
  /** Stops the batch if every later row would fail with this error too. */
  noteError(error: unknown): void;
  /** Whether the budget would last if each row under way used as much as the most expensive one so far. */
  hasRoom(underWay: number): boolean;
  /** Gives `work` the options under which its run counts toward the total budget, and stops once that is passed. */
  meter<Run extends { usage: Usage }>(
    options: BatchOptions,
    usedBefore: Usage | undefined,
    hooks: { signal: AbortSignal; onEvent(event: RunEvent): unknown },
    work: (metered: Metered) => Promise<Run>,
  ): Promise<Run>;
}

const FATAL_REASONS: Record<string, string> = {
  auth: "The key is missing or wrong.",
  quota: "The provider's quota is spent.",
};

const BAD_SETUP = /^(No model is set|The run has a costUsd budget)/;

export function trackSpending(totalBudget: Usage = {}): Spending {
  const caps = addUsage(totalBudget, {});
  const counters = Object.entries(caps);
  const used: Record<string, number> = {};
  const largest: Record<string, number> = {};
  const passed = new AbortController();
  let rowsSeen = 0;
  let fatal: Failure | undefined;

  function spent(): Failure | undefined {
    const [name, cap] = counters.find(([name, cap]) => (used[name] ?? 0) >= cap) ?? [];
    if (name === undefined) return undefined;
    const problem = `The batch has used ${Number((used[name] ?? 0).toPrecision(12))} ${name}, and its total budget is ${cap}.`;
    return { code: "budget_exceeded", message: `${problem} Raise it to go on.` };
  }

  function add(usage: Usage): void {
    Object.assign(used, addUsage(used, usage));
  }

  return {
    add,

    get stopped() {
      return fatal ?? spent();
    },

    noteRow(usage) {
      rowsSeen++;
      for (const [name] of counters) largest[name] = Math.max(largest[name] ?? 0, usage[name] ?? 0);
    },

    noteError(error) {
      const seen = new Set<unknown>();
      for (let cause = Object(error); cause && !seen.has(cause); cause = cause.cause) {
        seen.add(cause);
        if (cause.name !== "ModelError") continue;
        const { code, message } = failureOf(cause);
        const problem = FATAL_REASONS[cause.reason];
        if (problem) fatal ??= { code: cause.reason, message: `${problem} ${message}` };
        else if (BAD_SETUP.test(message)) fatal ??= { code, message };
      }
    },

    hasRoom(underWay) {
      if (fatal ?? spent()) return true;
      // Until a row has used something, there is nothing to go by, so one more may start for each that has ended.
      return counters.every(([name, cap]) =>
        largest[name] ? (used[name] ?? 0) + underWay * largest[name] < cap : underWay < rowsSeen,
      );
    },

    async meter({ cluster, budget }, usedBefore, hooks, work) {
      if (counters.length === 0) return work(hooks);
      // The caps are stored with each run too, so that it has some when it goes on outside the batch.
      const ownCaps = counters.map(([name, cap]) => [name, Math.min(cap, budget?.[name] ?? cap)]);
      const limits = { ...hooks, budget: { ...budget, ...Object.fromEntries(ownCaps) } };
      if (!cluster) return work(withInternals(limits, { sharedBudget: { caps, used } }));

      // A cluster's workers cannot share our counters. So we count their calls as we hear of them, and cancel the runs.
      let counted = usedBefore ?? {};
      function countUpTo(total: Usage = counted): void {
        add(addUsage(total, counted, -1));
        counted = total;
      }
      try {
        const run = await work({
          ...limits,
          signal: AbortSignal.any([hooks.signal, passed.signal]),
          onEvent(event) {
            if (event.type === "model.end") countUpTo(addUsage(counted, Object(event).usage));
            if (counters.some(([name, cap]) => (used[name] ?? 0) > cap)) passed.abort();
            return hooks.onEvent(event);
          },
        });
        countUpTo(run.usage);
        return run;
      } catch (error) {
        countUpTo(Object(error).run?.usage);
        throw error;
      }
    },
  };
}
