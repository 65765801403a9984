// Starts and resumes runs with the options that they share, in this process or on a cluster.
import { invalid, type Json, type WorkflowError } from "@loopwright/base";
import type { RunResult, Store, Workflow } from "@loopwright/engine";
import type { Labels } from "./identity.ts";
import type { BatchOptions } from "./types.ts";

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
    const rethrow = (error: unknown) => throwWithStoredCause(store, error);
    return {
      run: (input, own) => cluster.run(workflow, input as never, { maxSteps, budget, ...own }).catch(rethrow),
      resume: (id, own) => cluster.resume(workflow, id, { maxSteps, budget, ...own }).catch(rethrow),
    };
  }
  const shared = { store, deps: depsOf(options), maxSteps, budget, onEvent, onQuestion };
  return {
    run: (input, { labels, ...own }) => workflow.run(input, { ...shared, ...own, ...(store && { labels }) }),
    resume: (id, own) => workflow.resume(id, { ...shared, ...own } as never),
  };
}

/**
 * An error from a cluster has no `cause`, by which a batch knows a wrong key from one row's own failure. But the store
 * has what each record threw, and the run's error quotes the one that ended it.
 */
async function throwWithStoredCause(store: Store, error: unknown): Promise<never> {
  const { code, message, run } = Object(error) as Partial<WorkflowError>;
  const stored = code === "node_failed" && run ? await store.load(run.id).catch(() => undefined) : undefined;
  const thrown = stored?.records.findLast((record) => record.error && message?.includes(record.error.message))?.error;
  throw thrown ? Object.assign(error as Error, { cause: { ...thrown, ...thrown.fields } }) : error;
}
