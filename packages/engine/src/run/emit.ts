// Sends events to the log and to listeners. Listeners hear them in order, and hear of a step only once it is stored.
import { withoutContext } from "../context/current.ts";
import type { Scope } from "../context/scope.ts";
import type { LogEntry } from "../store/log.ts";
import { type Emitted, type EngineEvents, type Listener, type RunEvent, taps } from "./events.ts";
import type { Root, Run } from "./run.ts";

export type EngineEvent = { [T in keyof EngineEvents]: { type: T } & EngineEvents[T] }[keyof EngineEvents];

/** An event on its way to listeners. One that is not ready, because it is being stored, holds back those behind it. */
export interface PendingEvent {
  readonly event: RunEvent;
  readonly listeners: readonly Listener[];
  ready: boolean;
}

/** Whether the run has a store or a listener. Building events that nobody hears would add a third to a step's cost. */
export const isObserved = (run: Run) => run.root.writer !== undefined || run.listeners.length > 0 || taps.size > 0;

export function toEvent(scope: Scope, fields: EngineEvent | Emitted): RunEvent {
  const { root } = scope.run;
  const envelope = { runId: root.id, seq: root.seq++, time: Date.now(), path: scope.path, scope: scope.key };
  return Object.freeze(Object.assign({}, fields, envelope)) as RunEvent;
}

/** An event as the log keeps it: with no run id, and with no state that can be rebuilt from the changes. */
export function toEntry(event: RunEvent): LogEntry {
  const { type } = event;
  const isRebuilt = type === "run.start" || type === "nested.start" ? event.resumed : /^node\.(start|end)$/.test(type);
  return Object.assign({}, event, isRebuilt ? WITHOUT_ID_AND_STATE : WITHOUT_ID) as unknown as LogEntry;
}

const WITHOUT_ID = { runId: undefined };
const WITHOUT_ID_AND_STATE = { runId: undefined, state: undefined };

export function emit(scope: Scope, fields: EngineEvent | Emitted, store = true): void {
  const { run } = scope;
  if (!isObserved(run)) return;
  const event = toEvent(scope, fields);
  if (store) run.root.writer?.add(toEntry(event));
  sendToListeners(run, event);
}

export function sendToListeners({ root, listeners }: Run, event: RunEvent): void {
  root.pendingEvents.push({ event, listeners, ready: true });
  deliver(root);
}

/** Emits an event that is true only once it is stored. If the write fails, nobody hears it. */
export async function emitOnceStored(scope: Scope, fields: EngineEvent): Promise<void> {
  const { root, listeners } = scope.run;
  if (!root.writer) return emit(scope, fields);

  const pending = { event: toEvent(scope, fields), listeners, ready: false };
  root.writer.add(toEntry(pending.event));
  root.pendingEvents.push(pending);
  try {
    await root.writer.commit();
    pending.ready = true;
  } finally {
    if (!pending.ready) root.pendingEvents.splice(root.pendingEvents.indexOf(pending), 1);
    deliver(root);
  }
}

function deliver(root: Root): void {
  // A listener may cause an event of its own, which must wait its turn.
  if (root.delivering) return;
  root.delivering = true;
  for (let pending = root.pendingEvents[0]; pending?.ready; pending = root.pendingEvents[0]) {
    root.pendingEvents.shift();
    for (const listener of pending.listeners) callListener(listener, pending.event);
    for (const { listener } of taps) callListener(listener, pending.event);
  }
  root.delivering = false;
}

const reported = new WeakSet<Listener>();

function callListener(listener: Listener, event: RunEvent): void {
  const report = (error: unknown) => {
    if (!reported.has(listener)) console.warn(`A Loopwright listener threw on ${event.type}. The run goes on.`, error);
    reported.add(listener);
  };
  try {
    const returned: unknown = withoutContext(() => listener(event));
    if (returned instanceof Promise) returned.catch(report);
  } catch (error) {
    report(error);
  }
}
