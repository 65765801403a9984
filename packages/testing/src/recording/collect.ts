// Reads a stored run's events and records into entries, one for each thing that happened in any try at any step.
import { type EventOf, isBelow, parentKey, type RunEvent, type StoredRecord, type StoredRun } from "@loopwright/engine";
import type { RecordedEntry, StepEntry } from "./format.ts";
import { failedPartKey, isInRecord, openWaitKey, questionKey, rootOf, timedOutQuestion } from "./keys.ts";
import type { createPool } from "./pool.ts";

export interface Collected {
  /** Each entry, with how many times its outermost step had been tried by then. */
  readonly tries: Map<RecordedEntry, number>;
  /** The outermost steps that a resume began again. */
  readonly resumed: Set<string>;
  /** Errors that the node caught before it paused or finished. The engine never ran those calls again. */
  readonly caught: Set<RecordedEntry>;
}

export function collectEntries(run: StoredRun, pool: ReturnType<typeof createPool>): Collected {
  const collected: Collected = { tries: new Map(), resumed: new Set(), caught: new Set() };
  const { tries, resumed, caught } = collected;
  const tryCounts = new Map<string, number>();
  /** The visit under way in each run or nested run. */
  const visits = new Map<string, { step: StepEntry; time: number }>();
  /** The model or tool call under way in each scope. A record's input is not stored, so it is taken from these. */
  const requests = new Map<string, object>();
  const asked = new Map<string, EventOf<"question">>();
  /** The calls that threw since the last pause. If their step fails, the engine forgets them and runs them again. */
  const recentThrows = new Set<RecordedEntry>();
  const failures = new Set<RecordedEntry>();

  const add = (entry: RecordedEntry) => tries.set(entry, tryCounts.get(rootOf(entry.key)) ?? 1);
  const countTry = (scope: string) => tryCounts.set(rootOf(scope), (tryCounts.get(rootOf(scope)) ?? 1) + 1);

  function forgetThrows(scope: string): void {
    for (const entry of recentThrows) if (isBelow(entry.key, scope)) recentThrows.delete(entry);
  }

  /** A replay follows only the last try of a step that was resumed, so the failures of its earlier tries are dropped. */
  function dropFailures(scope: string): void {
    for (const failure of failures) {
      if (!isBelow(failure.key, scope)) continue;
      failures.delete(failure);
      tries.delete(failure);
    }
  }

  function keepThrows(): void {
    for (const entry of recentThrows) caught.add(entry);
    recentThrows.clear();
  }

  function addCall({ key, name, ...outcome }: Omit<StoredRecord, "seq"> & { cutOff?: "left" | "met" }): void {
    if (key.includes(">")) return;
    addQuestion(timedOutQuestion(key));
    const request = requests.get(parentKey(key));
    requests.delete(parentKey(key));
    const entry: RecordedEntry = { type: "call", key, name, input: request && pool.addFields(request), ...outcome };
    add(entry);
    // Format 1 tried a call that had thrown afresh at every resume.
    if (outcome.error && Number(rootOf(key)) >= (run.format1Steps ?? 0)) recentThrows.add(entry);
  }

  function addQuestion(id: string | undefined, answer?: unknown): void {
    const event = id === undefined ? undefined : asked.get(id);
    if (!event) return;
    const { name, prompt, data } = event;
    const input = pool.addFields({ prompt, data });
    add({ type: "question", key: questionKey(event), name, id: event.id, input, answer });
  }

  function startVisit({ scope, node, time }: EventOf<"node.start">): void {
    const earlier = visits.get(parentKey(scope))?.step;
    const again = earlier?.key === scope;
    if (again) tries.delete(earlier);
    if (again && scope === rootOf(scope)) {
      resumed.add(scope);
      countTry(scope);
      forgetThrows(scope);
      dropFailures(scope);
    }
    const step: StepEntry = { type: "step", key: scope, name: node, ms: 0 };
    visits.set(parentKey(scope), { step, time });
    add(step);
  }

  function endVisit(event: EventOf<"node.end">): void {
    const { scope, next, error, ms } = event;
    const changes = event.changes.map(({ op, path, value }) => ({
      op,
      path,
      value: value === undefined ? undefined : pool.add(value),
    }));
    Object.assign(visits.get(parentKey(scope))?.step ?? {}, { changes, next, error, ms: Math.ceil(ms) });
    visits.delete(parentKey(scope));
    if (scope === rootOf(scope)) keepThrows();
  }

  function endRun({ type, scope, status, error, time }: EventOf<"run.end" | "nested.end">): void {
    const visit = visits.get(scope);
    if (visit) visit.step.ms = Math.max(0, time - visit.time);
    if (visit && status === "failed") visit.step.error = error;
    if (type === "run.end" && status === "paused") keepThrows();
  }

  function addEvent(event: RunEvent): void {
    const { scope } = event;
    if (event.type === "node.start") startVisit(event);
    else if (event.type === "node.end") endVisit(event);
    else if (event.type === "run.end" || event.type === "nested.end") endRun(event);
    else if (event.type === "node.retry") {
      countTry(scope);
      forgetThrows(scope);
      if (resumed.has(rootOf(scope))) dropFailures(scope);
    } else if (event.type === "node.progress" && event.failed !== undefined && !event.handled) {
      const failure: RecordedEntry = { type: "failure", key: failedPartKey(scope), name: event.failed, optional: true };
      failures.add(failure);
      add(failure);
    } else if (event.type === "nested.start" && !event.resumed) {
      add({ type: "nested", key: scope, name: event.workflow, input: pool.addFields(event.state) });
    } else if (event.type === "model.start") {
      const { messages, tools, schema, settings } = event;
      requests.set(scope, { messages, tools, schema, settings });
    } else if (event.type === "tool.start") requests.set(scope, { tool: event.tool, args: event.args });
    else if (event.type === "question") asked.set(event.id, event);
    else if (event.type === "answer") addQuestion(event.id, event.answer);
  }

  const records = run.records.toReversed();
  for (const event of run.events) {
    if (!isInRecord(event.scope)) addEvent(event);
    while ((records.at(-1)?.seq ?? Infinity) <= event.seq) {
      const { seq: _, ...record } = records.pop() as StoredRecord;
      addCall(record);
    }
  }
  keepThrows();
  for (const { id } of run.questions) addQuestion(id);
  for (const wait of run.waits ?? []) add({ type: "wait", key: openWaitKey(String(run.steps), wait), name: wait.name });
  for (const key of run.unfinished) addCall({ key, name: "", cutOff: tryCounts.has(rootOf(key)) ? "met" : "left" });
  return collected;
}
