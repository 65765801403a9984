// The options that several of this package's functions take.
import { invalid, is, rule } from "@loopwright/base";
import type { Workflow } from "@loopwright/engine";
import { createRunner, type Runner } from "@loopwright/workers";
import type { BatchOptions } from "./run/types.ts";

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

export function depsOf({ deps, model }: Pick<BatchOptions, "deps" | "model">): object | undefined {
  return model === undefined ? deps : { ...deps, model };
}

export function runnerOf(workflow: Workflow, options: BatchOptions): Runner {
  const { cluster, store, maxSteps, budget, onEvent, onQuestion } = options;
  const local = (["deps", "model"] as const).find((key) => options[key] !== undefined);
  if (cluster && !store) throw invalid(`"cluster" needs the "store" that the cluster uses.`);
  if (cluster && local) throw invalid(`"${local}" cannot go with "cluster", since the runs happen on its workers.`);
  return createRunner(workflow, { cluster, store, deps: depsOf(options), maxSteps, budget, onEvent, onQuestion });
}
