// Turns a log's entries back into a run. It takes them one write at a time, so a reader can follow a growing log.

import type { Failure, Json, JsonObject } from "@loopwright/base";
import { answerSegment, parentKey, splitKey, waitId } from "../context/keys.ts";
import type { Question, Wait } from "../context/types.ts";
import { addTo } from "../run/budget.ts";
import type { EventOf, RunEvent } from "../run/events.ts";
import { applyChanges, type Change } from "../state/changes.ts";
import { toFrozenJson } from "../state/json.ts";
import {
  applyNote,
  childOf,
  forgetThrows,
  type KeptWork,
  keptAt,
  markThrowsBeforePause,
  type Note,
  openQuestion,
  type Position,
  setVersion,
  walk,
} from "./kept.ts";
import type { LogEntry, QueuedWith, SignalUse } from "./log.ts";
import type { StoredRecord } from "./types.ts";

export interface Rebuilt {
  readonly runId: string;
  readonly kept: KeptWork;
  readonly events: RunEvent[];
  readonly records: StoredRecord[];
  /** The keys of the records that began and did not end. */
  readonly unfinished: Set<string>;
  /** What has become of the signals in the inbox, by number. */
  readonly signals: Map<number, SignalUse>;
  /** The key and the id of every `waitFor`. */
  readonly signalWaits: Set<string>;
  readonly histories: WeakMap<Position, History>;
  entryCount: number;
  nextSeq: number;
  /** How many of the first steps began under format 1, and under format 1 or 2. */
  format1Steps: number;
  format2Steps: number;
  /** The earlier runs whose results it may take, and the ids of those that it has taken. */
  reuse?: readonly string[];
  readonly reused: Set<string>;
  error: Failure | undefined;
  /** What the run waited for when it last paused, and how many steps it had taken by then. */
  waits: readonly Wait[];
  stepsAtPause: number;
  /** The last `$offer`, until a runner has dealt with it. */
  queuedWith: QueuedWith | undefined;
}

export const emptyRun = (runId: string): Rebuilt => ({
  runId,
  kept: {},
  events: [],
  records: [],
  unfinished: new Set(),
  signals: new Map(),
  signalWaits: new Set(),
  histories: new WeakMap(),
  entryCount: 0,
  nextSeq: 0,
  format1Steps: 0,
  format2Steps: 0,
  reused: new Set(),
  error: undefined,
  waits: [],
  stepsAtPause: 0,
  queuedWith: undefined,
});

/** Every state of one run or nested run, each built only when it is asked for. */
interface History {
  readonly changes: Change[];
  stateAfter(count: number): JsonObject;
}

function startHistory(first: JsonObject): History {
  const changes: Change[] = [];
  let last = { count: 0, state: first };
  let furthest = last;
  return {
    changes,
    stateAfter(count) {
      const from = [furthest, last].find((known) => known.count <= count) ?? { count: 0, state: first };
      last = count === from.count ? from : { count, state: applyChanges(from.state, changes.slice(from.count, count)) };
      if (count > furthest.count) furthest = last;
      return last.state;
    },
  };
}

const positionAt = (run: Rebuilt, key: string) => keptAt(run.kept, key).position as Position;
const historyAt = (run: Rebuilt, key: string) => run.histories.get(positionAt(run, key)) as History;

export function addEntry(run: Rebuilt, entry: LogEntry): void {
  const order = run.entryCount++;
  if ("seq" in entry) {
    const history = applyEvent(run, entry, order);
    const event = { ...entry, runId: run.runId };
    if (history) {
      const count = history.changes.length;
      Object.defineProperty(event, "state", { enumerable: true, get: () => history.stateAfter(count) });
    }
    run.events.push(Object.freeze(event));
    run.nextSeq = entry.seq + 1;
  } else if (entry.type === "$usage") {
    let kept: KeptWork | undefined = run.kept;
    for (const segment of splitKey(entry.key)) {
      if (kept?.position) addTo(kept.position.usage, entry.usage);
      kept = kept?.children?.get(segment);
    }
  } else if (entry.type === "$offer") run.queuedWith = entry;
  else if (entry.type === "$reuse") run.reuse = entry.ids;
  else if (entry.type === "$reused") run.reused.add(entry.id);
  else if (entry.type === "$signal") run.signals.set(entry.index, entry.use);
  else if (entry.type === "$migrate") {
    setVersion(keptAt(run.kept, entry.key), entry.version);
    for (const change of entry.changes) historyAt(run, entry.key).changes.push(change);
  } else if (entry.type !== "$follows") addNote(run, entry, order);
}

function addNote(run: Rebuilt, note: Note & { key: string }, order: number): void {
  const { key } = note;
  const kept = keptAt(run.kept, key);
  applyNote(kept, note, order);
  if (note.type === "$wait" && note.signal !== undefined) run.signalWaits.add(key).add(waitId(key, note.until));
  if (note.type === "$begin") run.unfinished.add(key);

  const outcome = note.type === "$record" ? note.value !== undefined && { value: note.value } : undefined;
  if (note.type === "$record" || (note.type === "$throw" && note.error)) {
    const error = note.type === "$throw" && { error: note.error };
    run.records.push({ name: note.name, ...outcome, ...error, key, seq: Math.max(0, run.nextSeq - 1) });
    run.unfinished.delete(key);
  }
}

/** The failures that come from a node's own work, as opposed to a limit, an abort or the store. */
const NODE_FAILURES = ["node_failed", "timeout", "invalid_update", "write_conflict"];

/** Gives the history that the event's `state` comes from, if it has one. */
function applyEvent(run: Rebuilt, event: RunEvent, order: number): History | undefined {
  const { scope } = event;
  switch (event.type) {
    case "run.start":
    case "nested.start": {
      if (scope === "") run.error = undefined;
      if (event.resumed) return historyAt(run, scope);
      const { workflow, version, state, node: next, error } = event;
      const position = { workflow, version, state, next, error, trace: [], usage: {}, order };
      keptAt(run.kept, scope).position = position;
      run.histories.set(position, startHistory(state));
      return historyAt(run, scope);
    }
    case "node.start":
      return historyAt(run, parentKey(scope));
    case "node.end": {
      const { node, next, changes, ms, error } = event;
      const kept = keptAt(run.kept, parentKey(scope));
      const position = kept.position as Position;
      const history = run.histories.get(position) as History;
      position.trace.push(Object.freeze({ node, next, changes, ms, ...(error && { error }) }));
      Object.assign(position, { next, error, order });
      for (const change of changes) history.changes.push(change);
      kept.children = undefined;
      return history;
    }
    case "node.retry":
      forgetThrows(keptAt(run.kept, scope));
      keptAt(run.kept, scope).lastFailedAttempt = event.attempt;
      break;
    case "question": {
      const { id, name, path, prompt, data, suggestion, schema, until, callId } = event;
      const question = toFrozenJson({ id, name, path, prompt, data, suggestion, schema, until, callId });
      openQuestion(childOf(keptAt(run.kept, scope), answerSegment(id)), question as unknown as Question);
      break;
    }
    case "answer":
      childOf(keptAt(run.kept, scope), answerSegment(event.id)).done = { value: event.answer as Json, order };
      break;
    case "nested.end":
    case "run.end":
      if (NODE_FAILURES.includes(event.error?.code ?? "")) forgetThrows(keptAt(run.kept, scope));
      if (event.type === "run.end") applyRunEnd(run, event);
  }
  return undefined;
}

function applyRunEnd(run: Rebuilt, { status, error, questions, waits = [] }: EventOf<"run.end">) {
  run.error = error;
  // A run that failed or was aborted may not have come to its questions, so its answers wait for the next runner.
  if (status === "paused" || status === "done") run.queuedWith = undefined;
  for (const [, kept] of walk(run.kept)) {
    if (waits.length === 0) kept.lastFailedAttempt = undefined;
    kept.attemptsUsed = kept.lastFailedAttempt;
  }
  if (status === "paused") {
    markThrowsBeforePause(run.kept);
    run.waits = waits;
    run.stepsAtPause = positionAt(run, "").trace.length;
  }
  // A question that was not asked again has been replaced by another.
  const open = questions && new Set(questions.map(({ id }) => id));
  if (open) for (const [, kept] of walk(run.kept)) if (!open.has(kept.question?.id ?? "")) kept.question = undefined;
}

/** Brings the state of the run, and of each nested run under way, up to the entries that have been added. */
export function updateStates(run: Rebuilt): void {
  for (const [, { position }] of walk(run.kept)) {
    const history = position && run.histories.get(position);
    if (history) position.state = history.stateAfter(history.changes.length);
  }
}
