// Where a run has been: how often it entered each node and took each route.
import type { GraphEdge, RunEvent, TraceEntry } from "@loopwright/engine";

/** A run's result, the `run` of a `WorkflowError`, or a stored run. Only a stored run has the events of nested work. */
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

export const visitsOf = (run: DrawnRun | undefined, start: string): Visits => visitCounter()(run, start);

/** For a run that is still growing: each call counts only the steps and events that are new since the last call. */
export function visitCounter(): (run: DrawnRun | undefined, start: string) => Visits {
  const entered = new Map<string, number>();
  const started = new Map<string, number>();
  const routes = new Map<string, Map<string, number>>();
  /** The paths of the nested steps that have begun and not ended, by scope. */
  const unfinished = new Map<string, string>();
  const counted = { steps: 0, events: 0 };
  let firstNode: string | undefined;

  const add = (counts: Map<string, number>, key: string) => counts.set(key, (counts.get(key) ?? 0) + 1);

  function countStep(path: readonly string[], step: Pick<TraceEntry, "next" | "error">): void {
    add(entered, keyOf(path));
    const key = keyOf([...path, step.error ? "error" : "edge"]);
    routes.set(key, add(routes.get(key) ?? new Map(), step.next));
  }

  function countEvent(event: RunEvent): void {
    if (event.type === "run.start" && !event.resumed) firstNode = event.node;
    if (event.type === "nested.start" && !event.resumed) add(started, keyOf(event.path));
    if (event.type === "node.progress" && event.finished !== undefined)
      add(entered, keyOf([...event.path, event.finished]));
    // A nested step that failed has no end of its own, but it is over once the step around it is.
    if (event.type === "node.end" && unfinished.size > 0) {
      for (const scope of unfinished.keys()) if (scope.startsWith(`${event.scope}/`)) unfinished.delete(scope);
    }
    if (event.path.length < 2) return;
    if (event.type === "node.start") unfinished.set(event.scope, keyOf(event.path));
    if (event.type === "node.end") {
      unfinished.delete(event.scope);
      countStep(event.path, event);
    }
  }

  return (run, start) => {
    const { trace = [], events = [] } = run ?? {};
    for (const step of trace.slice(counted.steps)) countStep([step.node], step);
    for (const event of events.slice(counted.events)) countEvent(event);
    Object.assign(counted, { steps: trace.length, events: events.length });

    const first = firstNode ?? trace[0]?.node ?? start;
    // A fork may begin at any node, and then it has not passed the start marker.
    started.set(keyOf([]), run && first === start ? 1 : 0);
    const next = run && (trace.at(-1)?.next ?? first);
    const current = new Set(next === undefined || next === "end" ? [] : [keyOf([next]), ...unfinished.values()]);

    return {
      at: (path) => ({ visits: entered.get(keyOf(path)) ?? 0, current: current.has(keyOf(path)) }),
      finished: (path) => [...(routes.get(keyOf([...path, "edge"]))?.values() ?? [])].reduce((sum, n) => sum + n, 0),
      started: (path) => started.get(keyOf(path)) ?? 0,
      leaving: (path, { from, kind }) =>
        routes.get(keyOf([...path, from, kind === "error" ? "error" : "edge"])) ?? new Map(),
    };
  };
}
