export { type ErrorCode, WorkflowError } from "./errors.ts";
export { type Emitted, type EventMap, type RunEvent, tap } from "./events.ts";
export type { Graph, GraphEdge, GraphNode } from "./graph.ts";
export type { Into } from "./into.ts";
export { checkOptions } from "./options.ts";
export { each, parallel } from "./parallel.ts";
export { type RunQueue, runQueue } from "./run/queue.ts";
export { toStream } from "./run/stream.ts";
export type { Change } from "./state/changes.ts";
export type { Frozen, Json, JsonObject } from "./state/json.ts";
export { memoryStore } from "./store/memory.ts";
export type { RunFilter, RunStatus, RunSummary, Store, StoredRecord, StoredRun } from "./store/types.ts";
export type {
  Awaitable,
  Context,
  Deps,
  Failure,
  ForkOptions,
  Node,
  Question,
  ResumeOptions,
  RunOptions,
  RunResult,
  RunStream,
  Schema,
  StepOptions,
  TraceEntry,
  Update,
  Usage,
} from "./types.ts";
export { type Workflow, workflow } from "./workflow.ts";
