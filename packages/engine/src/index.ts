export { withoutContext } from "./context/current.ts";
export { parseDuration } from "./context/duration.ts";
export { isBelow, parentKey } from "./context/keys.ts";
export { checkBudget, currentContext, placeOf, takeFromEarlierRuns } from "./context/library.ts";
export { each, parallel } from "./context/parallel.ts";
export { isPause } from "./context/scope.ts";
export type { Context, Question, Wait } from "./context/types.ts";
export { stepLimitError, withRun } from "./errors/errors.ts";
export type { Thrown } from "./errors/thrown.ts";
export { registerErrorClass } from "./errors/thrown.ts";
export type { Graph, GraphEdge, GraphNode } from "./graph/graph.ts";
export type { Into } from "./graph/into.ts";
export type { Awaitable, Deps, Node, Schema, Update } from "./graph/types.ts";
export { type Emitted, type EventMap, type EventOf, type RunEvent, tap } from "./run/events.ts";
export { type Internals, internalsOf, type PlayedCall, type SharedBudget, withInternals } from "./run/internals.ts";
export { type RunQueue, runQueue } from "./run/queue.ts";
export {
  type DepsOption,
  depsOfUser,
  type Runnable,
  requireStorable,
  workflowOf,
} from "./run/runnable.ts";
export { toStream } from "./run/stream.ts";
export type {
  Clock,
  ForkOptions,
  ResumeOptions,
  RunOptions,
  RunResult,
  RunStream,
  StepOptions,
  TraceEntry,
  Usage,
} from "./run/types.ts";
export { addUsage } from "./run/usage.ts";
export { applyChanges, type Change } from "./state/changes.ts";
export type { Frozen } from "./state/json.ts";
export { type Collection, collection, collectionNames, type NewValue, type StoredValue } from "./store/collection.ts";
export { type Forgotten, runsHolding } from "./store/holding.ts";
export { memoryStore } from "./store/memory.ts";
export { runReader } from "./store/read.ts";
export { isActive, isDue } from "./store/status.ts";
export type { RunFilter, RunStatus, RunSummary, Store, StoredRecord, StoredRun } from "./store/types.ts";
export { tagOf, watchRun } from "./store/watch.ts";
export type { WorkflowMethods } from "./workflow.ts";
export { definitionOf, type Workflow, workflow } from "./workflow.ts";
