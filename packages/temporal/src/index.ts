export { type Cluster, connectCluster } from "./client.ts";
export type { ClusterOptions } from "./settings.ts";
export { startWorker, type Worker, type WorkerOptions } from "./worker.ts";
