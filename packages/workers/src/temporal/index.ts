export { type Cluster, connectCluster } from "./client.ts";
export type { ClusterOptions } from "./options.ts";
export { startWorker, type Worker, type WorkerOptions } from "./worker.ts";
