// The rules for the options that several of this package's functions take.
import { is, rule } from "../../worker/src/checks.ts";

export const MODEL_RULE = rule("a model or its name", (value) =>
  ["string", "function", "object"].includes(typeof value),
);

export const MANY_RUNS_RULES = {
  store: is.store,
  deps: is.object,
  model: MODEL_RULE,
  concurrency: rule("a whole number from 1 to 10,000", (value) => is.count.test(value) && Number(value) <= 10_000),
  maxSteps: is.limit,
  budget: is.budget,
  signal: is.object,
  onEvent: is.function,
  onQuestion: is.function,
};

export const BATCH_RULES = { ...MANY_RUNS_RULES, totalBudget: is.budget, onProgress: is.function };

export const DEFAULT_CONCURRENCY = 8;
