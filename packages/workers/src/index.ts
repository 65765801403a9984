export type { Worker, WorkerOptions } from "./options.ts";
export { createRunner, type RunCluster, type Runner, type RunnerOptions } from "./runner.ts";
export type { Schedule } from "./schedules.ts";
export { startWorker } from "./worker.ts";
