// Temporal hears of a signal from the cluster client. It does not hear of one that `runQueue` or a server stored, nor of
// a sleep that began in a `resume` outside the cluster. So each worker also looks in the store for such runs.
import { setTimeout as sleep } from "node:timers/promises";
import type { WorkerSettings } from "../options.ts";
import { createProblems } from "../problems.ts";
import type { ClientConnection } from "./connection.ts";

const POLL_MS = 2000;
const MAX_RUNS_PER_POLL = 500;

export async function wakeDueRuns(settings: WorkerSettings, connection: ClientConnection): Promise<void> {
  const { store, workflows, report } = settings;
  const problems = createProblems(report);
  /** A run stays due until a worker takes it. Its revision tells a new pause from one that Temporal has been told of. */
  let woken = new Map<string, number | undefined>();

  async function look(): Promise<void> {
    const filter = { workflows: [...workflows.keys()], runner: "temporal", status: "paused" } as const;
    // Timers and clients wake most runs, so this waits for them to do it first.
    const due = await store.backend.due({ ...filter, now: Date.now() - 1000, limit: woken.size + MAX_RUNS_PER_POLL });
    const stillDue: typeof woken = new Map();
    for (const { id } of due) {
      if (connection.closed.aborted) return;
      const revision = (await store.list({ id }))[0]?.revision;
      if (woken.get(id) !== revision) await connection.wake(id);
      stillDue.set(id, revision);
    }
    woken = stillDue;
  }

  while (await sleep(POLL_MS, true, { signal: connection.closed }).catch(() => false)) {
    const lookUnlessClosed = () =>
      look().catch((error) => (connection.closed.aborted ? undefined : Promise.reject(error)));
    await problems.attempt("look", "The worker cannot look for signalled runs, and keeps trying.", lookUnlessClosed);
  }
}
