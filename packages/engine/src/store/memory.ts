import { createStore, leaseOf } from "./store.ts";
import type { Resting, RunSummary, Store, StoreOptions, Tally } from "./types.ts";

interface Row extends Tally {
  readonly run: { id: string; workflow: string; follows?: string };
  readonly texts: string[];
  readonly createdAt: number;
  updatedAt: number;
  status: Resting | "running";
  owner: string | undefined;
  followers: number;
}

/** A store that lasts as long as the process. It keeps the same text as the others, so it behaves as they do. */
export function memoryStore(options: StoreOptions = {}): Store {
  const leaseMs = leaseOf("memoryStore()", options);
  const rows = new Map<string, Row>();

  const isLive = (row: Row) => row.owner !== undefined && Date.now() < row.updatedAt + leaseMs;

  function summarise(row: Row): RunSummary {
    const { run, createdAt, updatedAt, steps, usage, texts } = row;
    const status = row.status === "running" && !isLive(row) ? "crashed" : row.status;
    return { ...run, status, createdAt, updatedAt, steps, usage, revision: texts.length };
  }

  /** Changes a run and renews its lease, if `owner` holds it. */
  function asOwner(id: string, owner: string, change: Partial<Row>, text?: string): boolean {
    const row = rows.get(id);
    if (row?.owner !== owner) return false;
    Object.assign(row, change, { updatedAt: Date.now() });
    if (text !== undefined) row.texts.push(text);
    return true;
  }

  return createStore({
    leaseMs,

    async create(run, owner, text) {
      if (rows.has(run.id)) return false;
      if (run.follows !== undefined) {
        const followed = rows.get(run.follows);
        if (!followed) throw new Error("the run to follow has been pruned");
        followed.followers++;
      }
      const times = { createdAt: Date.now(), updatedAt: Date.now() };
      rows.set(run.id, { run, texts: [text], ...times, status: "running", owner, steps: 0, usage: {}, followers: 0 });
      return true;
    },

    async claim(id, owner, revision) {
      const row = rows.get(id);
      if (!row || row.status === "done") return false;
      if (revision !== undefined && (isLive(row) || row.texts.length !== revision)) return false;
      row.owner = owner;
      return asOwner(id, owner, { status: "running" });
    },

    append: async (id, owner, _index, text) => asOwner(id, owner, {}, text),
    renew: async (id, owner, tally) => asOwner(id, owner, tally),
    finish: async (id, owner, _index, text, end) => asOwner(id, owner, { ...end, owner: undefined }, text),

    async read(id) {
      const row = rows.get(id);
      return row && { summary: summarise(row), texts: [...row.texts] };
    },

    async list({ id, prefix = "", workflow, status, limit = Infinity, offset = 0 }) {
      return (id === undefined ? [...rows.values()].reverse() : [rows.get(id) ?? []].flat())
        .filter(({ run }) => run.id.startsWith(prefix) && run.workflow === (workflow ?? run.workflow))
        .map(summarise)
        .filter((run) => run.status === (status ?? run.status))
        .slice(offset, offset + limit);
    },

    async remove(id) {
      const row = rows.get(id);
      if (!row || row.status === "paused" || row.status === "queued" || isLive(row) || row.followers > 0) return false;
      const followed = row.run.follows === undefined ? undefined : rows.get(row.run.follows);
      if (followed) followed.followers--;
      return rows.delete(id);
    },

    async close() {},
  });
}
