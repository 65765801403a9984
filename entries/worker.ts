// What users import from "loopwright/worker".
export { type Schedule, startWorker, type Worker, type WorkerOptions } from "@loopwright/workers";
