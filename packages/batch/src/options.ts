// The rules for the options that several of this package's functions take.
import { is, rule } from "@loopwright/base";

export const MODEL_RULE = rule("a model or its name", (value) =>
  ["string", "function", "object"].includes(typeof value),
);

export const FILE_RULE = rule("a path or a file URL", (value) => typeof value === "string" || value instanceof URL);

export const MANY_RUNS_RULES = {
  store: is.store,
  deps: is.object,
  model: MODEL_RULE,
  concurrency: rule(
    "a whole number from 1 to 10,000",
    (value) => is.positiveInteger.test(value) && Number(value) <= 10_000,
  ),
  maxSteps: is.limit,
  budget: is.counters,
  signal: is.signal,
  onEvent: is.function,
  onQuestion: is.function,
};

export const BATCH_RULES = { ...MANY_RUNS_RULES, totalBudget: is.counters, onProgress: is.function };
