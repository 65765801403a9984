// The flags that name a Temporal cluster, and the connection to it.

import type { Store } from "@loopwright/engine";
import type { Cluster } from "@loopwright/workers/temporal";
import { type Command, Option } from "commander";
import { UsageError } from "../errors.ts";
import type { ClusterFlags } from "../flags.ts";

export function addClusterFlags(command: Command, help: string, conflicts: string[] = []): Command {
  return command
    .addOption(new Option("--temporal <address>", help).conflicts(conflicts))
    .option("--task-queue <name>", "Temporal's task queue (default: loopwright)")
    .option("--namespace <name>", "Temporal's namespace (default: $TEMPORAL_NAMESPACE, or default)");
}

export function addSubmitFlags(command: Command): Command {
  // A worker has its own model and cache, and takes over from a dead one by itself.
  return addClusterFlags(command, "send the work to the workers of Temporal at this host:port", [
    "model",
    "cache",
    "takeOver",
  ]);
}

export function usesCluster({ temporal, taskQueue, namespace }: ClusterFlags): boolean {
  if (temporal === undefined && (taskQueue ?? namespace) !== undefined)
    throw new UsageError("--task-queue and --namespace need --temporal <address>.");
  return temporal !== undefined;
}

/** Gives `work` the cluster that the flags name, if they name one, and closes the connection afterwards. */
export async function withCluster<T>(
  store: Store,
  flags: ClusterFlags,
  work: (cluster: Cluster | undefined) => Promise<T>,
): Promise<T> {
  if (!usesCluster(flags)) return work(undefined);
  const { temporal: address, taskQueue, namespace } = flags;
  const { connectCluster } = await import("@loopwright/workers/temporal");
  const cluster = await connectCluster({ store, address, taskQueue, namespace });
  return work(cluster).finally(cluster.close);
}
