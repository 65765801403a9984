// Which questions of a workflow are open. Only a run's log names them, so each run is read once and then remembered
// until it changes. The first questions are known at once, and the rest are counted in the background.
import { setImmediate } from "node:timers/promises";
import { keyOf } from "@loopwright/batch";
import { type RunSummary, runReader, type Store, type StoredRun } from "@loopwright/engine";
import { LRUCache } from "lru-cache";

interface Known extends Pick<RunSummary, "createdAt" | "revision"> {
  questions: { key: string; until: number }[];
}

/** The runs are listed again after this long, or with very many, after this many times what the listing took. */
const LIST_EVERY = { ms: 2000, times: 30 };

/** Of these, only the new writes are read, which matters for a run with thousands of questions. */
const RUNS_IN_MEMORY = 16;

/** A run that is taking one answer is "running", and its other questions stay open meanwhile. */
const mayAsk = ({ status }: RunSummary) => status === "paused" || status === "running";

/** The parts of a key. A run's id may hold colons too. */
export function partsOf(key: string): { questionId: string; runId: string } {
  const [, questionId = "", , ...rest] = key.split(":");
  return { questionId, runId: rest.join(":") };
}

export type OpenQuestions = ReturnType<typeof trackQuestions>;

export function trackQuestions(store: Store, workflow: string) {
  const known = new Map<string, Known>();
  const readers = new LRUCache({ max: RUNS_IN_MEMORY, memoMethod: (id: string) => runReader(store, id) });
  let listing: Promise<RunSummary[]> | undefined;
  let listAgainAt = 0;
  let counting: Promise<void> | undefined;
  let [isCounted, isClosed] = [false, false];

  function remember(run: StoredRun): void {
    const open = mayAsk(run) && run.workflow === workflow ? run.questions : [];
    const questions = open.map(({ id, until = Infinity }) => ({ key: keyOf(run, id), until }));
    if (!isKnown(run)) known.set(run.id, { createdAt: run.createdAt, revision: run.revision, questions });
  }

  function isKnown({ id, createdAt, revision }: RunSummary): boolean {
    const found = known.get(id);
    return found?.createdAt === createdAt && found.revision >= revision;
  }

  /** Reads a run, and notes its open questions. */
  async function read(id: string, load = readers.memo(id)): Promise<StoredRun | undefined> {
    const run = await load();
    if (run) remember(run);
    else known.delete(id);
    return run;
  }

  /** A question whose time is up can no longer be answered. */
  const keysOf = (id: string) => known.get(id)?.questions.flatMap(({ key, until }) => (until > Date.now() ? key : []));

  async function list(): Promise<RunSummary[]> {
    const began = Date.now();
    listAgainAt = Infinity;
    try {
      const running = (await store.list({ workflow, status: "running" })).filter(({ id }) => keysOf(id)?.length);
      const paused = (await store.list({ workflow, status: "paused" })).reverse();
      const runs = new Map([...running, ...paused].map((run) => [run.id, run]));
      for (const id of known.keys()) if (!runs.has(id)) known.delete(id);
      return [...runs.values()];
    } finally {
      listAgainAt = Date.now() + Math.max(LIST_EVERY.ms, LIST_EVERY.times * (Date.now() - began));
    }
  }

  /** Oldest first. */
  function runs(): Promise<RunSummary[]> {
    if (!listing || Date.now() >= listAgainAt) listing = list();
    return listing;
  }

  async function readAll(): Promise<void> {
    for (const run of await runs()) {
      if (isKnown(run) || isClosed) continue;
      await read(run.id, readers.peek(run.id) ?? (() => store.load(run.id)));
      // SQLite never waits, so requests get their turn here.
      await setImmediate();
    }
    isCounted = true;
  }

  return {
    read: (id: string) => read(id),

    async *keys(): AsyncGenerator<string> {
      for (const run of await runs()) {
        if (!isKnown(run)) await read(run.id);
        yield* keysOf(run.id) ?? [];
      }
    },

    /** Those of the keys that are open at this very moment. */
    async among(keys: readonly string[]): Promise<Set<string>> {
      const ids = [...new Set(keys.map((key) => partsOf(key).runId))];
      const found = ids.length > 0 ? await store.list({ ids }) : [];
      for (const run of found) if (!isKnown(run)) await read(run.id);
      const open = new Set(found.filter(mayAsk).flatMap(({ id }) => keysOf(id) ?? []));
      return new Set(keys.filter((key) => open.has(key)));
    },

    /** Undefined while the first count is under way. It waits for a count only if that is quick. */
    async count(waitMs: number): Promise<number | undefined> {
      counting ??= readAll().finally(() => {
        counting = undefined;
      });
      await Promise.race([counting, new Promise((resolve) => setTimeout(resolve, waitMs).unref())]);
      if (!isCounted) return undefined;
      let count = 0;
      const now = Date.now();
      for (const { questions } of known.values()) for (const { until } of questions) if (until > now) count++;
      return count;
    },

    async close(): Promise<void> {
      isClosed = true;
      await counting?.catch(() => {});
    },
  };
}
