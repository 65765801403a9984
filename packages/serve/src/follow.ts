// Follows a run through the store, which works whichever process holds the run.

import { isActive, runReader, type Store, type StoredRun } from "@loopwright/engine";

const FIRST_POLL_MS = 20;
const ACTIVE_POLL_MS = 250;
const PAUSED_POLL_MS = 1000;

/** Yields the run now and after each change, until it is pruned or one of the signals aborts. */
export async function* followRun(store: Store, id: string, ...signals: AbortSignal[]): AsyncGenerator<StoredRun> {
  const read = runReader(store, id);
  let revision = -1;
  let waitMs = FIRST_POLL_MS;
  for (;;) {
    // One more read follows an abort, since a server that closes has usually just finished the run.
    const isLast = signals.some(({ aborted }) => aborted);
    const run = await read();
    if (!run) return;
    if (run.revision !== revision) {
      revision = run.revision;
      waitMs = FIRST_POLL_MS;
      yield run;
    }
    if (isLast) return;
    await new Promise((resolve) => setTimeout(resolve, waitMs));
    waitMs = Math.min(waitMs * 2, isActive(run.status) ? ACTIVE_POLL_MS : PAUSED_POLL_MS);
  }
}
