// Reads a run from a backend: all of it for a resume, or only what is new for a reader that follows it.

import { checkValue, is, type Json, quote, required } from "@loopwright/base";
import type { Backend } from "./backend.ts";
import { readChecked } from "./checksum.ts";
import { notFound, withStoreErrors } from "./errors.ts";
import { type KeptWork, openQuestions, type Position } from "./kept.ts";
import type { LogEntry } from "./log.ts";
import { fromOlderFormat } from "./older-logs.ts";
import { type Dictionary, emptyDictionary, unpack } from "./pack.ts";
import { addEntry, emptyRun, type Rebuilt, updateStates } from "./rebuild.ts";
import type { RunSummary, Store, StoredRun } from "./types.ts";

export interface LoadedRun extends Rebuilt {
  summary: RunSummary;
  readonly position: Position;
  readonly dictionary: Dictionary;
}

type Log = { summary: RunSummary; texts: string[] };

const readWrite = (id: string, text: string, index: number) =>
  readChecked(text, index, () => `write ${index} of run ${quote(id)}`);

/** What a log may quote: the writes of the runs that it follows, back to the first that quotes none. */
async function readFollowed(backend: Backend, log: Log): Promise<Dictionary> {
  const chain: Log[] = [];
  const dictionary = emptyDictionary();
  for (let { summary, texts } = log; summary.follows !== undefined; ) {
    const [{ revision }] = readWrite(summary.id, texts[0] as string, 0).items as [{ revision: number }];
    if (revision === 0) break;
    const earlier = await backend.read(summary.follows);
    if (!earlier) throw new Error(`run ${quote(summary.id)} follows ${quote(summary.follows)}, which is missing`);
    [summary, texts] = [earlier.summary, earlier.texts.slice(0, revision)];
    chain.push({ summary, texts });
  }
  for (const earlier of chain.reverse()) unpackWrites(earlier, 0, dictionary);
  return dictionary;
}

function unpackWrites({ summary, texts }: Log, from: number, dictionary: Dictionary, run?: Rebuilt): void {
  for (const [offset, text] of texts.entries()) {
    const { format, items } = readWrite(summary.id, text, from + offset);
    for (const packed of items) {
      const entry = unpack(packed as Json, dictionary) as unknown as LogEntry;
      if (run) addEntry(run, fromOlderFormat(run, entry, format));
    }
  }
}

async function readLog(backend: Backend, id: string, from = 0): Promise<Log | undefined> {
  const log = is.label.test(id) ? await backend.read(id, from) : undefined;
  if (!log || from + log.texts.length >= log.summary.revision) return log;
  throw new Error(`run ${quote(id)} has lost some of its writes. Restore the store from a backup.`);
}

/** All that a run which follows this one may quote. */
export function readDictionary(backend: Backend, id: string) {
  return withStoreErrors(async () => {
    const log = await readLog(backend, id);
    if (!log) throw notFound(id);
    const dictionary = await readFollowed(backend, log);
    unpackWrites(log, 0, dictionary);
    return { summary: log.summary, dictionary };
  });
}

export function findRun(backend: Backend, id: string): Promise<LoadedRun | undefined> {
  return withStoreErrors(async () => {
    const log = await readLog(backend, id);
    if (!log) return undefined;
    const dictionary = await readFollowed(backend, log);
    const run = emptyRun(id);
    unpackWrites(log, 0, dictionary, run);
    updateStates(run);
    return Object.assign(run, { summary: log.summary, position: run.kept.position as Position, dictionary });
  });
}

export async function loadRun(backend: Backend, id: string): Promise<LoadedRun> {
  const run = await findRun(backend, id);
  if (!run) throw notFound(id);
  return run;
}

const loadedRuns = new WeakMap<StoredRun, LoadedRun>();

export function toStoredRun(run: LoadedRun): StoredRun {
  const { kept, events, records, error, waits, format1Steps, format2Steps } = run;
  const { error: _, ...summary } = run.summary;
  const { version, state, next, trace, usage } = run.position;
  const stored: StoredRun = {
    ...summary,
    ...{ steps: trace.length, usage: { ...usage }, version, state, next, trace },
    questions: openQuestions(kept).map(({ question }) => question),
    ...(summary.status === "paused" && waits.length > 0 && { waits }),
    ...(error && { error }),
    ...{ events, records, unfinished: [...run.unfinished] },
    ...(format1Steps > 0 && { format1Steps }),
    ...(format2Steps > 0 && { format2Steps }),
  };
  loadedRuns.set(stored, run);
  return stored;
}

export async function keptWorkOf(backend: Backend, run: string | StoredRun): Promise<KeptWork> {
  if (typeof run !== "object" || run === null) return (await loadRun(backend, run)).kept;
  return loadedRuns.get(run)?.kept ?? (await loadRun(backend, run.id)).kept;
}

/**
 * Gives a function that loads a run, as `store.load` does, but reads only the writes that are new since its last call.
 * The `events`, `records` and `trace` that it gives are the same lists each time, grown.
 *
 * @example
 * ```ts
 * import { runReader, type Store } from "loopwright";
 *
 * export function logProgress(store: Store, id: string) {
 *   const read = runReader(store, id);
 *   return setInterval(async () => console.log((await read())?.steps), 1000);
 * }
 * ```
 */
export function runReader(store: Store, id: string): () => Promise<StoredRun | undefined> {
  checkValue("runReader(store, id)", "store", store, required(is.store));
  const { backend } = store;
  let reading: Promise<LoadedRun | undefined> = Promise.resolve(undefined);

  async function readOn(run: LoadedRun | undefined): Promise<LoadedRun | undefined> {
    const from = run?.summary.revision ?? 0;
    const log = run && (await readLog(backend, id, from));
    // The id may have been pruned and used again.
    if (!log || log.summary.createdAt !== run.summary.createdAt || log.summary.revision < from)
      return findRun(backend, id);
    unpackWrites(log, from, run.dictionary, run);
    updateStates(run);
    run.summary = log.summary;
    return run;
  }

  return async () => {
    // After a failure it starts over, since the run may be half updated.
    reading = reading.catch(() => undefined).then((run) => withStoreErrors(() => readOn(run)));
    const run = await reading;
    return run && toStoredRun(run);
  };
}
