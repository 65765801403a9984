import { redact } from "@loopwright/base";
import type { ClaimDetails, NewRun, RunEnd, Totals } from "./backend.ts";
import { memoryValues } from "./memory-values.ts";
import { createStore, leaseOf } from "./store.ts";
import { dueListeners, toColumn, toSearchText, toSummary } from "./summary.ts";
import type { IdleStatus, RunFilter, RunStatus, RunSummary, Store, StoreOptions } from "./types.ts";

interface RunRow extends Totals, Omit<RunEnd, "status">, ClaimDetails {
  readonly run: NewRun;
  readonly texts: string[];
  readonly signals: string[];
  readonly createdAt: number;
  updatedAt: number;
  status: IdleStatus | "running";
  owner: string | undefined;
  followers: number;
  losses: number;
}

const NO_END = { error: undefined, dueAt: undefined, signalsSeen: undefined };

/**
 * A store that lasts as long as the process. It keeps the same text as the others, so it behaves as they do.
 *
 * @example
 * ```ts
 * import { memoryStore, type Workflow } from "loopwright";
 *
 * export const start = (flow: Workflow) => flow.run({}, { store: memoryStore() });
 * ```
 */
export function memoryStore(options: StoreOptions = {}): Store {
  const leaseMs = leaseOf("memoryStore()", options);
  const rows = new Map<string, RunRow>();
  const marks = new Map<string, number>();
  const listeners = dueListeners();

  const isLive = (row: RunRow) => row.owner !== undefined && Date.now() < row.updatedAt + leaseMs;
  const statusOf = (row: RunRow): RunStatus => (row.status === "running" && !isLive(row) ? "crashed" : row.status);
  const isSignalled = ({ signals, signalsSeen = Infinity }: RunRow) => signals.length > signalsSeen;

  function summarise(row: RunRow): RunSummary {
    const { id, workflow, follows = null, user = null, preview = null } = row.run;
    const { createdAt, updatedAt, steps, losses, runner = null, dueAt = null } = row;
    return toSummary({
      ...{ id, workflow, follows, user, preview, createdAt, updatedAt, steps, losses, runner, dueAt },
      ...{ status: statusOf(row), revision: row.texts.length, signalled: isSignalled(row) },
      usage: JSON.stringify(row.usage),
      labels: toColumn(row.run.labels),
      error: toColumn(row.error),
      limits: toColumn(row.limits),
    });
  }

  /** Newest first. */
  function* matching(filter: RunFilter): Generator<RunRow> {
    const { id, ids, labels = {}, prefix = "", workflow, status, user, search } = filter;
    const candidates = id === undefined ? [...rows.values()].reverse() : [rows.get(id) ?? []].flat();
    const wanted = ids && new Set(ids);
    const sought = search === undefined ? undefined : toSearchText(search);
    for (const row of candidates) {
      const { run } = row;
      if (!run.id.startsWith(prefix) || run.workflow !== (workflow ?? run.workflow)) continue;
      if (wanted && !wanted.has(run.id)) continue;
      if (Object.entries(labels).some(([name, value]) => run.labels?.[name] !== redact(value))) continue;
      if (run.user !== (user ?? run.user) || (status !== undefined && statusOf(row) !== status)) continue;
      if (sought === undefined || run.searchText?.includes(sought) || run.id.toLowerCase().includes(sought)) yield row;
    }
  }

  function update(row: RunRow, change: Partial<RunRow>): true {
    Object.assign(row, change, { updatedAt: Date.now() });
    return true;
  }

  function addWrite(id: string, owner: string, index: number, text: string): RunRow | undefined {
    const row = rows.get(id);
    if (row?.owner !== owner || row.texts.length !== index) return undefined;
    row.texts.push(text);
    return row;
  }

  function release(row: RunRow, end: RunEnd & Partial<Totals>): true {
    update(row, { ...NO_END, ...end, owner: undefined, losses: 0 });
    if (isSignalled(row)) update(row, { dueAt: 0 });
    if (row.status === "queued" || isSignalled(row)) listeners.notify();
    return true;
  }

  return createStore({
    leaseMs,
    values: memoryValues(),

    async create(run, owner, text, end) {
      if (rows.has(run.id)) return false;
      if (run.follows !== undefined) {
        const followed = rows.get(run.follows);
        if (!followed) throw new Error("the run to follow has been pruned");
        followed.followers++;
      }
      const row: RunRow = {
        ...{ run, owner, status: "running", texts: [text], signals: [], createdAt: Date.now(), updatedAt: Date.now() },
        ...{ steps: 0, usage: {}, followers: 0, losses: 0, limits: run.limits, runner: run.runner },
        dueAt: run.recoverable ? 0 : undefined,
      };
      rows.set(run.id, row);
      return end ? release(row, end) : true;
    },

    async claim(id, owner, revision, details = {}) {
      const row = rows.get(id);
      if (!row || row.status === "done") return false;
      if (revision !== undefined && (isLive(row) || row.texts.length !== revision)) return false;
      const { limits = row.limits, runner = row.runner, recoverable } = details;
      const losses = row.losses + (row.owner === undefined ? 0 : 1);
      return update(row, {
        ...NO_END,
        owner,
        status: "running",
        limits,
        runner,
        losses,
        dueAt: recoverable ? 0 : undefined,
      });
    },

    async append(...write) {
      const row = addWrite(...write);
      return row !== undefined && update(row, {});
    },

    async renew(id, owner, totals) {
      const row = rows.get(id);
      return row?.owner === owner && update(row, totals);
    },

    async finish(id, owner, index, text, end) {
      const row = addWrite(id, owner, index, text);
      return row !== undefined && release(row, end);
    },

    async read(id, from = 0) {
      const row = rows.get(id);
      return row && { summary: summarise(row), texts: row.texts.slice(from) };
    },

    async list({ limit = Infinity, offset = 0, ...filter }) {
      const found: RunRow[] = [];
      for (const row of matching(filter)) if (found.push(row) >= offset + limit) break;
      return found.slice(offset, offset + limit).map(summarise);
    },

    async count(filter) {
      const counts: Partial<Record<RunStatus, number>> = {};
      for (const row of matching(filter)) counts[statusOf(row)] = (counts[statusOf(row)] ?? 0) + 1;
      return counts;
    },

    workflows: async () => [...new Set([...rows.values()].map(({ run }) => run.workflow))].sort(),

    async remove(id) {
      const row = rows.get(id);
      if (!row || row.status === "paused" || row.status === "queued" || isLive(row) || row.followers > 0) return false;
      const followed = row.run.follows === undefined ? undefined : rows.get(row.run.follows);
      if (followed) followed.followers--;
      return rows.delete(id);
    },

    async addSignal(id, index, text, dueAt) {
      const row = rows.get(id);
      if (row?.signals.length !== index || ["done", "failed", "aborted"].includes(row.status)) return false;
      row.signals.push(text);
      if (dueAt === undefined || !isSignalled(row)) return true;
      Object.assign(row, { dueAt: Math.min(dueAt, row.dueAt ?? Infinity) });
      listeners.notify();
      return true;
    },

    readSignals: async (id, from) => rows.get(id)?.signals.slice(from) ?? [],

    due: async ({ workflows, now, limit, runner, status }) =>
      [...rows.values()]
        .filter((row) => (row.dueAt ?? Infinity) <= now && row.runner === runner && !isLive(row))
        .filter((row) => workflows.includes(row.run.workflow) && row.status === (status ?? row.status))
        .sort((a, b) => (a.dueAt as number) - (b.dueAt as number))
        .slice(0, limit)
        .map(({ run: { id, workflow, user } }) => ({ id, workflow, ...(user !== undefined && { user }) })),

    onDue: listeners.add,

    async advance(name, time) {
      const before = marks.get(name);
      if (time > (before ?? 0)) marks.set(name, time);
      return before;
    },

    async close() {},
  });
}
