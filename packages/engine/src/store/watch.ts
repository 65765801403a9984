// Follows a run through the store, which works whichever process holds the run.
import { runReader } from "./read.ts";
import { isActive } from "./status.ts";
import type { RunSummary, Store, StoredRun } from "./types.ts";

const POLL_MS = { first: 20, active: 250, idle: 1000 };

/** Differs whenever the run has changed. A crash writes nothing, so the revision alone would miss it. */
export const tagOf = ({ createdAt, revision, status }: RunSummary) => `${createdAt}-${revision}-${status}`;

interface WatchOptions {
  /** Once this aborts, or one of these, the run is read a last time and the watch ends. */
  signal?: AbortSignal | readonly AbortSignal[] | undefined;
  /** Resolves when it is worth reading the run again. By default that is soon after a change, and then less often. */
  wait?: (run: StoredRun) => Promise<void>;
}

/** Yields the run as it is now, and again after each change. It ends if the store has no such run. */
export async function* watchRun(store: Store, id: string, options: WatchOptions = {}): AsyncGenerator<StoredRun> {
  const read = runReader(store, id);
  const signals = [options.signal ?? []].flat();
  let seen: string | undefined;
  let waitMs = 0;
  for (;;) {
    const isLast = signals.some(({ aborted }) => aborted);
    const run = await read();
    if (!run) return;
    waitMs = Math.min(waitMs * 2, isActive(run.status) ? POLL_MS.active : POLL_MS.idle);
    if (tagOf(run) !== seen) {
      seen = tagOf(run);
      waitMs = POLL_MS.first;
      yield run;
    }
    if (isLast) return;
    await (options.wait?.(run) ?? new Promise((resolve) => setTimeout(resolve, waitMs)));
  }
}
