// Starts and resumes runs with the options that they share, in this process or on a cluster.
import type { Json, RunResult, Workflow } from "loopwright";
import { invalid } from "../errors.ts";
import { is } from "../options.ts";
import type { Labels } from "./identity.ts";
import type { BatchOptions } from "./types.ts";

export const MANY_RUNS_RULES = {
  store: is.store,
  deps: is.object,
  model: is.model,
  concurrency: is.concurrency,
  maxSteps: is.limit,
  budget: is.caps,
  signal: is.object,
  onEvent: is.function,
  onQuestion: is.function,
};

export const DEFAULT_CONCURRENCY = 8;

export interface Runner {
  run(input: Json, options: { id: string; labels: Labels; signal: AbortSignal }): Promise<RunResult<unknown>>;
  resume(id: string, options: { signal: AbortSignal; answers?: Record<string, unknown> }): Promise<RunResult<unknown>>;
}

export function depsOf({ deps, model }: Pick<BatchOptions, "deps" | "model">): object | undefined {
  return model === undefined ? deps : { ...deps, model };
}

export function createRunner(workflow: Workflow, options: BatchOptions): Runner {
  const { cluster, store, maxSteps, budget, onEvent, onQuestion } = options;
  if (cluster) {
    if (!store) throw invalid(`"cluster" needs the "store" that the cluster uses.`);
    const local = (["deps", "model", "onEvent", "onQuestion"] as const).find((key) => options[key] !== undefined);
    if (local) throw invalid(`"${local}" cannot go with "cluster", since the runs happen on its workers.`);
    return {
      run: (input, own) => cluster.run(workflow, input as never, { maxSteps, budget, ...own }),
      resume: (id, own) => cluster.resume(workflow, id, { maxSteps, budget, ...own }),
    };
  }
  const shared = { store, deps: depsOf(options), maxSteps, budget, onEvent, onQuestion };
  return {
    run: (input, { labels, ...own }) => workflow.run(input, { ...shared, ...own, ...(store && { labels }) }),
    resume: (id, own) => workflow.resume(id, { ...shared, ...own } as never),
  };
}
