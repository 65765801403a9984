// Sorts a run's events into a tree of steps. It is updated as the run grows, and reads each event once.
import { randomUUID } from "node:crypto";
import { type EventOf, parentKey, type RunEvent, type StoredRun, type Wait } from "@loopwright/engine";
import { inReadingOrder } from "../page/run/rows.ts";
import type { StepRow } from "../views.ts";
import { type AgentRun, agentRunOf } from "./conversation.ts";
import { countCutResults } from "./cut-results.ts";
import { repeatFilter } from "./repeats.ts";
import { addEvent, isFinished, outcomeOf, type Step } from "./steps.ts";

export class Timeline {
  /** By the id of their row. */
  readonly steps: Step[] = [];
  /** The input, then the steps of the run itself. */
  readonly roots: Step[] = [];
  /** The run itself if it is an agent's, and each agent's run that is nested in it. */
  readonly agents: AgentRun[] = [];
  workedMs = 0;
  unpriced = 0;

  readonly #id = randomUUID();
  readonly #visits = new Map<string, Step>();
  readonly #parts = new Map<string, Step>();
  /** By the scope of a run or a nested run: its latest step, and its number in `agents`. */
  readonly #runs = new Map<string, { latest?: Step; agent?: number }>();
  /** The steps whose status still depends on the run's. */
  readonly #unfinished = new Set<Step>();
  /** The steps that each update changed, one update after another. A cursor is a position in this list. */
  readonly #history: Step[] = [];
  readonly #changed = new Set<Step>();
  readonly #isRepeat = repeatFilter();
  #eventsRead = 0;

  get cursor(): string {
    return `${this.#id}.${this.#history.length}`;
  }

  /** The rows that changed after `cursor`, or all of them if it is not one of this timeline's. */
  rowsSince(cursor = ""): { rows: StepRow[]; partial: boolean } {
    const [id, position] = cursor.split(".");
    const partial = id === this.#id;
    const steps = partial ? [...new Set(this.#history.slice(Number(position)))] : this.steps;
    return { partial, rows: inReadingOrder(steps.map(({ row }) => row).sort((a, b) => a.id - b.id)) };
  }

  update(run: StoredRun): void {
    for (const event of run.events.slice(this.#eventsRead)) if (!this.#isRepeat(event)) this.#read(event);
    this.#eventsRead = run.events.length;

    // A parent has a lower id than its children, so its status is known before theirs.
    for (const step of [...new Set([...this.#unfinished, ...this.#changed])].sort((a, b) => a.row.id - b.row.id)) {
      const { row, parent } = step;
      const { status, cancelled, handled } = outcomeOf(step, run.status);
      if (status !== row.status || cancelled !== !!row.cancelled) this.#markChanged(step);
      Object.assign(row, { status, cancelled: cancelled || undefined, handled: handled || undefined });
      if (isFinished(step) || (parent && !this.#unfinished.has(parent))) this.#unfinished.delete(step);
    }
    for (const step of this.#changed) this.#history.push(step);
    this.#changed.clear();
  }

  #markChanged(inner: Step): void {
    for (let step: Step | undefined = inner; step && !this.#changed.has(step); step = step.parent)
      this.#changed.add(step);
  }

  #add(parent: Step | undefined, path: readonly string[], name = path.at(-1) ?? ""): Step {
    const depth = parent ? parent.row.depth + 1 : 0;
    const row: StepRow = { id: this.steps.length, parent: parent?.row.id, depth, name, status: "running" };
    if (!parent) row.step = this.roots.length;
    const step = { row, path, parent, children: [], events: [] };
    this.steps.push(step);
    (parent?.children ?? this.roots).push(step);
    this.#unfinished.add(step);
    this.#markChanged(step);
    return step;
  }

  /** The visit that `scope` lies in, or the branch or item inside it that `path` names. Those get a row when first named. */
  #stepAt(scope: string, path: readonly string[]): Step | undefined {
    let step = this.#visits.get(scope);
    for (let outer = parentKey(scope); !step && outer; outer = parentKey(outer)) step = this.#visits.get(outer);
    while (step && step.path.length < path.length) step = this.#partOf(step, path);
    return step;
  }

  /** The branch or item of `step` that `path` leads through. */
  #partOf(step: Step, path: readonly string[]): Step {
    const key = `${step.row.id}/${path[step.path.length]}`;
    const part = this.#parts.get(key) ?? this.#add(step, path.slice(0, step.path.length + 1));
    if (/^\d+$/.test(part.row.name)) part.row.isItem = true;
    this.#parts.set(key, part);
    return part;
  }

  /** An item that sleeps or waits for a signal sends no event, so it gets its row when the run pauses. */
  #addWaiting({ path }: Wait): void {
    let step = this.roots.at(-1);
    while (step && step.path.length < path.length) {
      const name = path[step.path.length];
      const part: Step | undefined = this.#parts.get(`${step.row.id}/${name}`);
      step = part ?? step.children.findLast(({ row }) => row.name === name) ?? this.#partOf(step, path);
    }
  }

  #read(event: RunEvent): void {
    if (event.type === "run.start" && this.roots.length === 0) {
      const input = this.#add(undefined, [], event.forkedFrom ? "fork" : "input");
      input.start = event;
      input.row.next = event.node;
      this.#startRun(event, input);
    }
    if (event.type === "node.start") this.#startStep(event);
    // A failure or a resume of the run belongs to the step that it interrupted.
    const last = this.roots.at(-1);
    const step = event.scope === "" && !last?.end ? last : this.#stepAt(event.scope, event.path);
    if (!step || step.start?.type === "run.start") return;

    if (event.type === "nested.start" && !event.resumed) this.#startRun(event, step);
    if (event.type === "node.end") this.#endStep(event, step);
    if (event.type === "node.retry" || event.type === "run.start") this.#forgetFailures(step);
    if (event.type === "run.end") for (const wait of event.waits ?? []) this.#addWaiting(wait);
    if (event.type === "node.progress") this.#readProgress(event, step);
    if ((event.type === "run.end" || event.type === "nested.end") && event.status === "failed" && event.error) {
      const latest = this.#runs.get(event.scope)?.latest;
      if (latest && !latest.end) latest.failure = { error: event.error };
    }

    const root = this.roots.at(-1)?.row;
    const unpriced = root?.unpriced ?? 0;
    for (let around: Step | undefined = step; around; around = around.parent) addEvent(around, event);
    this.unpriced += (root?.unpriced ?? 0) - unpriced;
    this.#markChanged(step);
  }

  #startRun(event: EventOf<"run.start" | "nested.start">, holder: Step): void {
    const agent = agentRunOf(event);
    this.#runs.set(event.scope, agent ? { agent: this.agents.push(agent) - 1 } : {});
    if (agent) holder.row.conversation ??= this.agents.length - 1;
  }

  #startStep(event: EventOf<"node.start">): void {
    if (this.#visits.has(event.scope)) return;
    const step = this.#add(this.#stepAt(event.scope, event.path.slice(0, -1)), event.path, event.node);
    step.start = event;
    this.#visits.set(event.scope, step);
    const run = this.#runs.get(parentKey(event.scope)) ?? {};
    run.latest = step;
    step.row.conversation = run.agent;
    if (run.agent !== undefined) this.agents[run.agent]?.steps.push(step);
  }

  #endStep(event: EventOf<"node.end">, step: Step): void {
    step.end = event;
    step.failure = event.error && { error: event.error };
    Object.assign(step.row, { ms: Math.round(event.ms * 100) / 100, next: event.next });
    if (step.row.tools && step.row.conversation !== undefined) step.row.cutResults = countCutResults(step) || undefined;
    if (!step.parent) this.workedMs += event.ms;
  }

  #readProgress(event: EventOf<"node.progress">, step: Step): void {
    const { done, total, failed, error, handled } = event;
    const name = failed ?? event.finished;
    const part = name === undefined ? undefined : this.#stepAt(event.scope, [...event.path, name]);
    if (part && failed !== undefined && error) {
      if (!part.failure) step.row.failedParts = (step.row.failedParts ?? 0) + 1;
      part.failure = { error, input: event.item };
    }
    if (part && (failed === undefined || handled)) {
      if (part.finishedAt === undefined) step.finishedParts = (step.finishedParts ?? 0) + 1;
      part.finishedAt = event.time;
    }
    // After a resume, `done` starts from 0 again, and the parts that had finished send nothing.
    step.row.progress = { done: Math.min(total, Math.max(done, step.finishedParts ?? 0)), total };
    if (!part) return;
    // No event marks the start of a part, so its time counts from its first event.
    if (part.events[0]) part.row.ms = event.time - part.events[0].time;
    this.#markChanged(part);
  }

  /** After a retry or a resume, the work that failed runs again. */
  #forgetFailures(step: Step): void {
    if (isFinished(step)) return;
    if (step.failure && !step.start && step.parent?.row.failedParts) step.parent.row.failedParts--;
    step.failure = undefined;
    for (const child of step.children) this.#forgetFailures(child);
  }
}
