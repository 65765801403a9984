// The flags that name a Temporal cluster, and the connection to it.

import type { RunQueue, Store } from "@loopwright/engine";
import type { Cluster } from "@loopwright/workers/temporal";
import { type Command, Option } from "commander";
import { UsageError } from "../errors.ts";
import type { ClusterFlags } from "../flags.ts";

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

export function usesCluster({ temporal, taskQueue, namespace }: ClusterFlags): boolean {
  if (temporal === undefined && (taskQueue ?? namespace) !== undefined)
    throw new UsageError("--task-queue and --namespace need --temporal <address>.");
  return temporal !== undefined;
}

/** Connects for `work`, and closes the connection after. */
export async function withCluster<T>(
  store: Store,
  { temporal: address, taskQueue, namespace }: ClusterFlags,
  work: (cluster: Cluster) => Promise<T>,
): Promise<T> {
  const { connectCluster } = await import("@loopwright/workers/temporal");
  const cluster = await connectCluster({ store, address, taskQueue, namespace });
  try {
    return await work(cluster);
  } finally {
    await cluster.close();
  }
}

type Queue = Pick<RunQueue, "signal" | "cancel">;

/** `signal` and `cancel` go to the store alone, or with --temporal through the cluster, which hears of them at once. */
export async function withQueue<T>(store: Store, flags: ClusterFlags, work: (queue: Queue) => Promise<T>): Promise<T> {
  return usesCluster(flags)
    ? withCluster(store, flags, work)
    : work((await import("@loopwright/engine")).runQueue(store));
}
