// Where runs happen: in this process, or on the workers of a Temporal cluster.
import { type Command, Option } from "commander";
import type { ResumeOptions, RunOptions, RunResult, StepOptions, Store } from "loopwright";
import { UsageError } from "../errors.ts";
import type { ClusterFlags, RunFlags } from "../flags.ts";
import type { Flow } from "../flow/load.ts";

export type Result = RunResult<unknown>;
export type Hooks = Pick<StepOptions, "onEvent" | "onQuestion"> & { signal: AbortSignal };

export interface Runner {
  run(input: unknown, options: Hooks & Pick<RunOptions, "id" | "labels">): Promise<Result>;
  resume(id: string, options: Hooks & Pick<ResumeOptions, "answer" | "answers" | "takeOver">): Promise<Result>;
}

export function addClusterFlags(command: Command, help: string, conflicts: string[] = []): Command {
  return command
    .addOption(new Option("--temporal <address>", help).conflicts(conflicts))
    .option("--task-queue <name>", "Temporal's task queue (default: loopwright)")
    .option("--namespace <name>", "Temporal's namespace (default: default)");
}

export function addSubmitFlags(command: Command): Command {
  // A worker has its own model and cache, and takes over from a dead one by itself.
  return addClusterFlags(command, "send the work to the workers of Temporal at this host:port", [
    "model",
    "cache",
    "takeOver",
  ]);
}

export function checkClusterFlags({ temporal, taskQueue, namespace }: ClusterFlags): void {
  if (temporal === undefined && (taskQueue ?? namespace) !== undefined)
    throw new UsageError("--task-queue and --namespace need --temporal <address>.");
}

export async function withRunner<T>(
  flow: Flow,
  store: Store,
  flags: RunFlags,
  work: (runner: Runner) => Promise<T>,
): Promise<T> {
  if (flags.temporal !== undefined)
    return (await import("./temporal-runner.ts")).withTemporalRunner(flow, store, flags, work);
  checkClusterFlags(flags);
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
