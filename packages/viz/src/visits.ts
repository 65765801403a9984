// Where a run has been: how often it entered each node and took each route.
import type { GraphEdge, RunEvent, TraceEntry } from "loopwright";

/** A run's result, the `run` of a `WorkflowError`, or a stored run. Only the last tells what nested work did. */
export interface DrawnRun {
  readonly trace: readonly TraceEntry[];
  readonly events?: readonly RunEvent[];
}

export interface Visits {
  at(path: readonly string[]): { visits: number; current: boolean };
  /** How many of a node's visits ended without an error. */
  finished(path: readonly string[]): number;
  /** How often the workflow at `path` began. */
  started(path: readonly string[]): number;
  /** How often an edge of the workflow at `path` led to each target. */
  leaving(path: readonly string[], edge: GraphEdge): ReadonlyMap<string, number>;
}

const keyOf = (path: readonly string[]) => JSON.stringify(path);

export function visitsOf(run: DrawnRun | undefined, start: string): Visits {
  const entered = new Map<string, number>();
  const begun = new Map<string, number>();
  const routes = new Map<string, Map<string, number>>();
  const add = (counts: Map<string, number>, key: string) => counts.set(key, (counts.get(key) ?? 0) + 1);
  const finish = (path: readonly string[], step: Pick<TraceEntry, "next" | "error">) => {
    add(entered, keyOf(path));
    const key = keyOf([...path, step.error ? "error" : "edge"]);
    routes.set(key, add(routes.get(key) ?? new Map(), step.next));
  };

  for (const step of run?.trace ?? []) finish([step.node], step);
  const unfinished = new Map<string, string>();
  let first = run?.trace[0]?.node ?? start;
  for (const event of run?.events ?? []) {
    if (event.type === "run.start" && !event.resumed) first = event.node;
    if (event.type === "nested.start" && !event.resumed) add(begun, keyOf(event.path));
    if (event.type === "node.progress" && event.finished !== undefined)
      add(entered, keyOf([...event.path, event.finished]));
    // A nested step that failed has no end of its own, but it is over once the step around it is.
    if (event.type === "node.end" && unfinished.size > 0) {
      for (const scope of unfinished.keys()) if (scope.startsWith(`${event.scope}/`)) unfinished.delete(scope);
    }
    if (event.path.length < 2) continue;
    if (event.type === "node.start") unfinished.set(event.scope, keyOf(event.path));
    if (event.type === "node.end") {
      unfinished.delete(event.scope);
      finish(event.path, event);
    }
  }
  // A fork may begin anywhere.
  if (run && first === start) add(begun, keyOf([]));
  const next = run && (run.trace.at(-1)?.next ?? first);
  const current = new Set(next === undefined || next === "end" ? [] : [keyOf([next]), ...unfinished.values()]);

  return {
    at: (path) => ({ visits: entered.get(keyOf(path)) ?? 0, current: current.has(keyOf(path)) }),
    finished: (path) => [...(routes.get(keyOf([...path, "edge"]))?.values() ?? [])].reduce((sum, n) => sum + n, 0),
    started: (path) => begun.get(keyOf(path)) ?? 0,
    leaving: (path, { from, kind }) =>
      routes.get(keyOf([...path, from, kind === "error" ? "error" : "edge"])) ?? new Map(),
  };
}
