// What users import from "loopwright/temporal".
export {
  type Cluster,
  type ClusterOptions,
  connectCluster,
  startWorker,
  type Worker,
  type WorkerOptions,
} from "@loopwright/workers/temporal";
