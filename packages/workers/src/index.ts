export type { Worker, WorkerOptions } from "./options.ts";
export type { Schedule } from "./schedules.ts";
export { startWorker } from "./worker.ts";
