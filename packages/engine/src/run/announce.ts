// Events on their way to the log and to listeners. Listeners hear them in order, and hear of a step only once it is stored.
import { type Emitted, type EngineEvents, type Listener, type RunEvent, taps } from "../events.ts";
import type { Entry } from "../store/log.ts";
import type { Frame, Run, Scope } from "./scope.ts";

export type EngineEvent = { [T in keyof EngineEvents]: { type: T } & EngineEvents[T] }[keyof EngineEvents];

/** When nobody is, no event is built. */
export function isObserved(frame: Frame): boolean {
  return frame.run.journal !== undefined || frame.listeners.length > 0 || taps.size > 0;
}

export function stamp(scope: Scope, fields: EngineEvent | Emitted): RunEvent {
  const { run } = scope.frame;
  const envelope = { runId: run.id, seq: run.seq++, time: Date.now(), path: scope.path, scope: scope.key };
  return Object.freeze({ ...fields, ...envelope }) as RunEvent;
}

export function toEntry(event: RunEvent): Entry {
  const opens = (event.type === "run.start" || event.type === "nested.start") && !event.resumed;
  const rebuilt = !opens && /^(run\.start|nested\.start|node\.start|node\.end)$/.test(event.type);
  return { ...event, runId: undefined, ...(rebuilt && { state: undefined }) } as unknown as Entry;
}

export function announce(scope: Scope, fields: EngineEvent | Emitted): void {
  const { frame } = scope;
  if (!isObserved(frame)) return;
  const event = stamp(scope, fields);
  if (!event.type.endsWith(".delta")) frame.run.journal?.add(toEntry(event));
  post(frame, event);
}

export function post({ run, listeners }: Frame, event: RunEvent): void {
  run.outbox.push({ event, listeners, ready: true });
  deliver(run);
}

/** Announces an event that is true only once it is stored. If the write fails, nobody hears it. */
export async function announceCommitted(scope: Scope, fields: EngineEvent): Promise<void> {
  const { run, listeners } = scope.frame;
  if (!run.journal) return announce(scope, fields);

  const letter = { event: stamp(scope, fields), listeners, ready: false };
  run.journal.add(toEntry(letter.event));
  run.outbox.push(letter);
  try {
    await run.journal.commit();
    letter.ready = true;
  } finally {
    if (!letter.ready) run.outbox.splice(run.outbox.indexOf(letter), 1);
    deliver(run);
  }
}

const delivering = new WeakSet<Run>();

function deliver(run: Run): void {
  // A listener may cause an event of its own, which must wait its turn.
  if (delivering.has(run)) return;
  delivering.add(run);
  for (let letter = run.outbox[0]; letter?.ready; letter = run.outbox[0]) {
    run.outbox.shift();
    for (const listener of letter.listeners) tell(listener, letter.event);
    for (const { listener } of taps) tell(listener, letter.event);
  }
  delivering.delete(run);
}

const faulty = new WeakSet<Listener>();

function tell(listener: Listener, event: RunEvent): void {
  const report = (error: unknown) => {
    if (!faulty.has(listener)) console.warn(`A Loopwright listener threw on ${event.type}. The run goes on.`, error);
    faulty.add(listener);
  };
  try {
    const returned: unknown = listener(event);
    if (returned instanceof Promise) returned.catch(report);
  } catch (error) {
    report(error);
  }
}
