// Where `signal` and `cancel` go: to the store alone, or with --temporal through the cluster, which hears of them at once.

import type { RunQueue, Store } from "loopwright";
import type { ClusterFlags } from "../flags.ts";
import { withCluster } from "./cluster.ts";
import { checkClusterFlags } from "./runner.ts";

type Queue = Pick<RunQueue, "signal" | "cancel">;

export async function withQueue<T>(store: Store, flags: ClusterFlags, work: (queue: Queue) => Promise<T>): Promise<T> {
  checkClusterFlags(flags);
  if (flags.temporal !== undefined) return withCluster(store, flags, work);
  return work((await import("loopwright")).runQueue(store));
}
