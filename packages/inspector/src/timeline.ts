// Sorts a run's events into a tree of steps. It keeps events by reference, since reading one's `state` is costly.
import type { RunEvent, StoredRun } from "loopwright";
import type { Row } from "./views.ts";

export type EventOf<T extends RunEvent["type"]> = Extract<RunEvent, { type: T }>;

export interface Step {
  row: Row;
  path: readonly string[];
  parent: Step | undefined;
  children: Step[];
  /** Everything that happened in the step, at any depth. */
  events: RunEvent[];
  /** A branch or an item has neither of these. */
  start?: EventOf<"node.start" | "run.start">;
  end?: EventOf<"node.end">;
  /** When a branch or an item finished. */
  finishedAt?: number;
}

export interface Timeline {
  /** By the id of their row. */
  steps: Step[];
  rows: Row[];
}

export function timelineOf(run: StoredRun): Timeline {
  const steps: Step[] = [];
  const roots: Step[] = [];
  const visits = new Map<string, Step>();
  const groups = new Map<string, Step>();

  function add(parent: Step | undefined, path: readonly string[], name = path.at(-1) ?? ""): Step {
    const row: Row = { id: steps.length, depth: parent ? parent.row.depth + 1 : 0, name, status: run.status };
    const step = { row, path, parent, children: [], events: [] };
    steps.push(step);
    (parent?.children ?? roots).push(step);
    return step;
  }

  /** The visit that `scope` lies in, and below it a row for each further name of `path`: its branches and items. */
  function holderOf(scope: string, path: readonly string[]): Step | undefined {
    let step = visits.get(scope);
    for (let cut = scope.lastIndexOf("/"); !step && cut > 0; cut = scope.lastIndexOf("/", cut - 1)) {
      step = visits.get(scope.slice(0, cut));
    }
    while (step && step.path.length < path.length) {
      const key = `${step.row.id}/${path[step.path.length]}`;
      step = groups.get(key) ?? add(step, path.slice(0, step.path.length + 1));
      groups.set(key, step);
    }
    return step;
  }

  for (const event of withoutEchoes(run.events)) {
    if (event.type === "run.start" && roots.length === 0) {
      const input = add(undefined, [], event.forkedFrom ? "fork" : "input");
      input.start = event;
      input.row.next = event.node;
    }
    if (event.type === "node.start" && !visits.has(event.scope)) {
      const step = add(holderOf(event.scope, event.path.slice(0, -1)), event.path, event.node);
      step.start = event;
      visits.set(event.scope, step);
    }
    // A failure or a resume of the run belongs to the step that it interrupted.
    const last = roots.at(-1);
    const holder = event.scope === "" && !last?.end ? last : holderOf(event.scope, event.path);
    if (!holder || holder.start?.type === "run.start") continue;
    if (event.type === "node.end") holder.end = event;
    if (event.type === "node.progress") {
      holder.row.progress = { done: event.done, total: event.total };
      const part = event.finished === undefined ? undefined : holderOf(event.scope, [...event.path, event.finished]);
      if (part) part.finishedAt = event.time;
    }
    for (let step: Step | undefined = holder; step; step = step.parent) note(step, event);
  }

  for (const [index, step] of roots.entries()) step.row.step = index;

  const rows: Row[] = [];
  const open = new Set(run.questions.map((question) => question.id));
  const list = (step: Step) => {
    settle(step, run, open);
    rows.push(step.row);
    const areItems = step.children.every(({ start, row }) => !start && /^\d+$/.test(row.name));
    if (areItems) step.children.sort((a, b) => Number(a.row.name) - Number(b.row.name));
    step.children.forEach(list);
  };
  roots.forEach(list);
  return { steps, rows };
}

/** A node that runs again judges its recorded replies again. Those verdicts would land beside the wrong reply. */
function withoutEchoes(events: readonly RunEvent[]): RunEvent[] {
  const judged = new Set<string>();
  const fresh = new Set<string>();
  return events.filter((event) => {
    if (event.type === "run.start") fresh.clear();
    if (event.type === "model.end") fresh.add(event.scope);
    if (event.type === "node.retry") {
      for (const scope of fresh) if (scope.startsWith(`${event.scope}/`)) fresh.delete(scope);
    }
    if (event.type !== "heal") return true;
    const key = `${event.scope} ${event.attempt}`;
    const isNew = fresh.delete(event.scope) || !judged.has(key);
    judged.add(key);
    return isNew;
  });
}

function note({ row, events }: Step, event: RunEvent): void {
  events.push(event);
  if (event.type === "model.end" && event.usage.totalTokens) row.tokens = (row.tokens ?? 0) + event.usage.totalTokens;
  if (event.type === "tool.start") {
    row.tools ??= [];
    if (!row.tools.includes(event.tool)) row.tools.push(event.tool);
  }
  if (event.type === "heal") row.heals = (row.heals ?? 0) + 1;
  if (event.type === "node.retry") row.retries = (row.retries ?? 0) + 1;
}

function settle(
  { row, start, end, finishedAt, events, parent }: Step,
  run: StoredRun,
  open: ReadonlySet<string>,
): void {
  if (end) {
    Object.assign(row, { status: end.error ? "failed" : "done", ms: Math.round(end.ms * 100) / 100, next: end.next });
  } else if (start?.type === "run.start" || finishedAt !== undefined) {
    row.status = "done";
    // Nothing marks the start of a branch or an item, so its time counts from its first event.
    if (finishedAt !== undefined && events[0]) row.ms = finishedAt - events[0].time;
  } else if (run.status === "paused" && events.some((event) => event.type === "question" && open.has(event.id))) {
    row.status = "paused";
  } else {
    const around = parent?.row.status ?? run.status;
    row.status = around === "done" ? "aborted" : around;
  }
}
