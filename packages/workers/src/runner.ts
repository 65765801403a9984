// Starts and resumes the runs of one workflow, in this process or on the workers of a cluster.
import {
  type DepsOption,
  depsOfUser,
  type ResumeOptions,
  type RunOptions,
  type RunResult,
  type Workflow,
} from "@loopwright/engine";
import type { Cluster } from "./temporal/client.ts";

/** The part of what `connectCluster` gives that carries out runs. */
export type RunCluster = Pick<Cluster, "run" | "resume">;

type Shared = "maxSteps" | "budget" | "signal" | "onEvent" | "onQuestion";

export interface RunnerOptions extends Pick<RunOptions, Shared | "store"> {
  /** An object, or a function of the run's user. A cluster's workers have their own. */
  deps?: DepsOption;
  cluster?: RunCluster | undefined;
}

export interface Runner {
  run(
    input: unknown,
    options?: Pick<RunOptions, Shared | "id" | "user" | "labels" | "deps">,
  ): Promise<RunResult<unknown>>;
  resume(
    id: string,
    options?: Pick<ResumeOptions, Shared | "answer" | "answers" | "takeOver" | "deps">,
  ): Promise<RunResult<unknown>>;
}

export function createRunner(workflow: Workflow, { cluster, store, deps, ...shared }: RunnerOptions): Runner {
  if (cluster) {
    return {
      run: (input, own) => cluster.run(workflow, input, { ...shared, ...own }),
      // A cluster takes a run from a dead worker by itself.
      resume: (id, { takeOver: _, ...own } = {}) => cluster.resume(workflow, id, { ...shared, ...own }),
    };
  }
  const here = async (user: string | undefined) => ({ ...shared, store, deps: await depsOfUser("a run", deps, user) });
  return {
    run: async (input, own) => workflow.run(input, { ...(await here(own?.user)), ...own }),
    async resume(id, own) {
      const run = typeof deps === "function" ? (await store?.list({ id }))?.[0] : undefined;
      return workflow.resume(id, { ...(await here(run?.user)), ...own } as ResumeOptions);
    },
  };
}
