// Where runs happen: in this process, or on the workers of a Temporal cluster.
import type { ResumeOptions, RunOptions, RunResult, StepOptions, Store } from "@loopwright/engine";
import type { RunFlags } from "../flags.ts";
import type { Flow } from "../flow/load.ts";
import { usesCluster } from "./cluster.ts";

export type Result = RunResult<unknown>;
export type Hooks = Pick<StepOptions, "onEvent" | "onQuestion"> & { signal: AbortSignal };

export interface Runner {
  run(input: unknown, options: Hooks & Pick<RunOptions, "id">): Promise<Result>;
  resume(id: string, options: Hooks & Pick<ResumeOptions, "answer" | "answers" | "takeOver">): Promise<Result>;
}

export async function withRunner<T>(
  flow: Flow,
  store: Store,
  flags: RunFlags,
  work: (runner: Runner) => Promise<T>,
): Promise<T> {
  if (usesCluster(flags)) return (await import("./temporal-runner.ts")).withTemporalRunner(flow, store, flags, work);
  const depsOf = await flow.depsFor(flags);
  const shared = { store, maxSteps: flags.maxSteps, budget: flags.budget };
  return work({
    run: async (input, options) => flow.workflow.run(input, { ...shared, deps: await depsOf(), ...options }),
    async resume(id, options) {
      const [run] = await store.list({ id });
      return flow.workflow.resume(id, { ...shared, deps: await depsOf(run?.user), ...options });
    },
  });
}
