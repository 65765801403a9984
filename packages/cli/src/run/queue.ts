// Where `signal` and `cancel` go: to the store alone, or with --temporal through the cluster, which hears of them at once.
import type { RunQueue, Store } from "loopwright";
import type { ClusterFlags } from "../flags.ts";
import { checkClusterFlags } from "./runner.ts";

type Queue = Pick<RunQueue, "signal" | "cancel">;

export async function withQueue<T>(store: Store, flags: ClusterFlags, work: (queue: Queue) => Promise<T>): Promise<T> {
  checkClusterFlags(flags);
  const { temporal: address, taskQueue, namespace } = flags;
  if (address === undefined) return work((await import("loopwright")).runQueue(store));
  const { connectCluster } = await import("loopwright/temporal");
  const cluster = await connectCluster({ store, address, taskQueue, namespace });
  return work(cluster).finally(cluster.close);
}
