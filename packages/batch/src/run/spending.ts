// What a batch has used, and whether it may start another row.
import { type Failure, failureOf } from "@loopwright/base";
import type { Usage } from "@loopwright/engine";

export interface Spending {
  /** Why no more rows start, once that is so. */
  readonly stopped: Failure | undefined;
  /** Counts all that one run has used, now or in an earlier batch, apart from what has been `counted` of it. */
  count(usage: Usage, counted?: Usage): void;
  /** Stops the batch if every later row would fail with this error too. */
  noteError(error: unknown): void;
  /** Whether the budget would last if each row under way used as much as the most expensive one so far. */
  hasRoom(underWay: number): boolean;
}

const FATAL_REASONS: Record<string, string> = {
  auth: "The key is missing or wrong.",
  quota: "The provider's quota is spent.",
};

const BAD_SETUP = /^(No model is set|The run has a costUsd budget)/;

const capsOf = (budget: Usage) => Object.entries(budget).filter(([, cap]) => cap !== undefined);

export function trackSpending(totalBudget: Usage = {}): Spending {
  const counters = capsOf(totalBudget).map(([name, cap]) => ({ name, cap, used: 0, largest: 0 }));
  let runsCounted = 0;
  let stopped: Failure | undefined;

  function checkCaps(): void {
    const spent = counters.find(({ used, cap }) => used >= cap);
    if (!spent) return;
    const problem = `The batch has used ${Number(spent.used.toPrecision(12))} ${spent.name}, and its total budget is ${spent.cap}.`;
    stopped ??= { code: "budget_exceeded", message: `${problem} Raise it to go on.` };
  }
  checkCaps();

  return {
    get stopped() {
      return stopped;
    },

    count(usage, counted = {}) {
      runsCounted++;
      for (const counter of counters) {
        counter.used += (usage[counter.name] ?? 0) - (counted[counter.name] ?? 0);
        counter.largest = Math.max(counter.largest, usage[counter.name] ?? 0);
      }
      checkCaps();
    },

    noteError(error) {
      const seen = new Set<unknown>();
      for (let cause = Object(error); cause && !seen.has(cause); cause = cause.cause) {
        seen.add(cause);
        if (cause.name !== "ModelError") continue;
        const { code, message } = failureOf(cause);
        const problem = FATAL_REASONS[cause.reason];
        if (problem) stopped ??= { code: cause.reason, message: `${problem} ${message}` };
        else if (BAD_SETUP.test(message)) stopped ??= { code, message };
      }
    },

    hasRoom(underWay) {
      if (stopped || counters.length === 0) return true;
      // Until a run has used something, there is nothing to go by, so one more may start for each that has ended.
      return counters.every(({ used, largest, cap }) =>
        largest === 0 ? underWay < runsCounted : used + underWay * largest < cap,
      );
    },
  };
}

/** A run may not pass the whole batch's budget either. That also refuses a cap on the cost of an unpriced model. */
export function budgetOfRun(budget: Usage | undefined, totalBudget: Usage | undefined): Usage | undefined {
  if (!totalBudget) return budget;
  const caps = capsOf(totalBudget).map(([name, cap]) => [name, Math.min(cap, budget?.[name] ?? cap)]);
  return { ...budget, ...Object.fromEntries(caps) };
}
