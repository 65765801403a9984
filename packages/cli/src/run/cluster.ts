// The connection to the Temporal cluster that a command's flags name.
import type { Store } from "loopwright";
import type { Cluster } from "loopwright/temporal";
import type { ClusterFlags } from "../flags.ts";

/** Connects for `work`, and closes the connection after. */
export async function withCluster<T>(
  store: Store,
  { temporal: address, taskQueue, namespace }: ClusterFlags,
  work: (cluster: Cluster) => Promise<T>,
): Promise<T> {
  const { connectCluster } = await import("loopwright/temporal");
  const cluster = await connectCluster({ store, address, taskQueue, namespace });
  try {
    return await work(cluster);
  } finally {
    await cluster.close();
  }
}
