export type { Worker, WorkerOptions } from "./options.ts";
export { findRun, limitsToResume } from "./resuming.ts";
export type { Schedule } from "./schedules.ts";
export { startWorker } from "./worker.ts";
