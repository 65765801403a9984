// Writes a run's log for as long as one runner holds the run. Entries gather until someone commits, and concurrent
// commits share a write.

import { type Json, quote } from "@loopwright/base";
import { EngineError } from "../errors/errors.ts";
import type { Backend, NewRun, RunEnd, Totals } from "./backend.ts";
import { withChecksum } from "./checksum.ts";
import { withStoreErrors } from "./errors.ts";
import type { LogEntry } from "./log.ts";
import { createPacker, emptyDictionary, type Packer } from "./pack.ts";
import { shortFailure } from "./summary.ts";

/** How long an entry that nobody commits may wait, which is how far behind a live view can be. */
const LINGER_MS = 50;

/** One runner's hold on a run. */
export interface Claim {
  readonly backend: Backend;
  readonly run: NewRun;
  readonly owner: string;
  /** How many writes the log has. At 0, the first write creates the run. */
  readonly revision: number;
  readonly pack: Packer;
}

export interface LogWriter {
  add(entry: LogEntry): void;
  /** Resolves once all that was added is stored. After one failure, every commit fails. */
  commit(): Promise<void>;
  /** `commit`, for entries that must outlast a power cut too. */
  commitToDisk(): Promise<void>;
  /** Writes the last entries and gives up the claim. */
  finish(end: RunEnd, ...entries: LogEntry[]): Promise<void>;
  /** Gives up the claim after a failed write, if the store will still listen. */
  abandon(end: RunEnd, entry: LogEntry): Promise<void>;
}

export function openWriter(claim: Claim, totals: () => Totals, onFailure: (error: EngineError) => void): LogWriter {
  const { backend, run, owner, pack } = claim;
  let revision = claim.revision;
  let gathered: Json[] = [];
  let writing: Promise<void> = Promise.resolve();
  let writeIsQueued = false;
  let closed = false;
  let linger: ReturnType<typeof setTimeout> | undefined;

  const idTaken = () =>
    new EngineError("run_exists", `The store already has a run ${quote(run.id)}. Resume it, or choose another id.`);
  const lost = () =>
    new EngineError("run_busy", `Another runner has taken over run ${quote(run.id)}, so this one stopped.`);

  const heartbeat = setInterval(async () => {
    // A renewal that fails proves nothing: the next write will tell.
    const held =
      revision === 0 || (await withStoreErrors(() => backend.renew(run.id, owner, totals())).catch(() => true));
    if (!held && !closed) onFailure(lost());
  }, backend.leaseMs / 3);
  heartbeat.unref?.();

  function stopTimers(): void {
    closed = true;
    clearInterval(heartbeat);
    clearTimeout(linger);
  }

  function send(text: string, end: RunEnd | undefined): Promise<boolean> {
    if (revision === 0) return backend.create(run, owner, text, end);
    if (!end) return backend.append(run.id, owner, revision, text);
    return backend.finish(run.id, owner, revision, text, { ...totals(), ...end, error: shortFailure(end.error) });
  }

  /** Stores what has gathered. With an `end`, that is the last write. */
  async function write(end?: RunEnd): Promise<void> {
    writeIsQueued = false;
    if (gathered.length === 0) return;
    const text = withChecksum(JSON.stringify(gathered), revision);
    gathered = [];
    if (!(await send(text, end))) throw revision === 0 ? idTaken() : lost();
    revision++;
  }

  const writeGathered = () => withStoreErrors(write);

  function commit(): Promise<void> {
    if (!writeIsQueued) {
      writeIsQueued = true;
      writing = writing.then(writeGathered);
      writing.catch(onFailure);
    }
    return writing;
  }

  return {
    commit,

    async commitToDisk() {
      await commit();
      const syncing = withStoreErrors(async () => backend.sync?.());
      syncing.catch(onFailure);
      await syncing;
    },

    add(entry) {
      if (closed) return;
      gathered.push(pack(entry as Json, "seq" in entry && entry.type !== "node.end"));
      linger ??= setTimeout(() => {
        linger = undefined;
        commit();
      }, LINGER_MS);
    },

    async finish(end, ...entries) {
      stopTimers();
      await writing;
      for (const entry of entries) gathered.push(pack(entry as Json, "seq" in entry));
      await withStoreErrors(() => write(end));
    },

    async abandon(end, entry) {
      stopTimers();
      if (revision === 0) return;
      // The lost write may have introduced strings, so this one quotes none.
      gathered = [createPacker(emptyDictionary())(entry as Json, false)];
      await write(end).catch(() => {});
    },
  };
}
