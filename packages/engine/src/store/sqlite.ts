import { checkRules, is, redact, required } from "@loopwright/base";
import type { RunEnd } from "./backend.ts";
import { connect, type Parameter } from "./sqlite-connection.ts";
import { prepareTables } from "./sqlite-tables.ts";
import { sqliteValues } from "./sqlite-values.ts";
import { createStore, leaseOf } from "./store.ts";
import {
  dueListeners,
  labelPatterns,
  type SummaryRow,
  toColumn,
  toDueRun,
  toSearchText,
  toSummary,
} from "./summary.ts";
import type { RunFilter, RunStatus, RunSummary, Store, StoreOptions } from "./types.ts";

export { type Connection, connect, type Parameter } from "./sqlite-connection.ts";

export interface SqliteOptions extends StoreOptions {
  /**
   * When the store waits for the disk, which is what keeps a commit through a power cut. "effects", the default, waits
   * before each record runs and before a run pauses or ends. "full" waits at every commit, and "normal" never does.
   */
  sync?: "effects" | "normal" | "full" | undefined;
}

const OF_RUN = "key BETWEEN number << 32 AND (number << 32) + 4294967295";
const REVISION = `(SELECT (key & 4294967295) + 1 FROM loopwright_writes WHERE ${OF_RUN} ORDER BY key DESC LIMIT 1)`;
/** Takes the time as a parameter. */
const STATUS = "iif(status = 'running' AND lease_until <= ?, 'crashed', status)";
/** Takes the run's id as a parameter. */
const NUMBER = "(SELECT number FROM loopwright_runs WHERE id = ?)";
/** Takes the time as a parameter. */
const SUMMARIES = `SELECT id, workflow, ${STATUS} AS status, created_at AS createdAt, updated_at AS updatedAt, steps, usage,
    ${REVISION} AS revision, follows, user_id AS user, labels, preview, error, limits, runner, losses,
    due_at AS dueAt, signals > signals_seen AS signalled
  FROM loopwright_runs`;
const ONE_SUMMARY = `${SUMMARIES} WHERE id = ?`;

/** The FROM and WHERE of a query for the runs that match. */
function matching(filter: RunFilter): [string, ...Parameter[]] {
  const { id, ids, labels = {}, prefix, workflow, status, user, search } = filter;
  const tests: [string, ...Parameter[]][] = [["1"]];
  if (id !== undefined) tests.push(["id = ?", id]);
  if (ids !== undefined) tests.push(["id IN (SELECT value FROM json_each(?))", JSON.stringify(ids)]);
  for (const label of labelPatterns(labels)) tests.push(["instr(',' || substr(labels, 2), ?)", label]);
  // The same test once more, in the form that has an index.
  if (labels.message !== undefined) tests.push(["labels -> 'message' = ?", JSON.stringify(redact(labels.message))]);
  if (prefix !== undefined) tests.push(["id >= ? AND id < ? || x'ff'", prefix, prefix]);
  if (workflow !== undefined) tests.push(["workflow = ?", workflow]);
  if (status !== undefined) tests.push([`${STATUS} = ?`, Date.now(), status]);
  if (user !== undefined) tests.push(["user_id = ?", user]);
  if (search !== undefined) {
    tests.push(["(instr(search_text, ?) OR instr(lower(id), ?))", toSearchText(search), toSearchText(search)]);
  }
  const where = tests.map(([sql]) => sql).join(" AND ");
  return [`FROM loopwright_runs WHERE ${where}`, ...tests.flatMap(([, ...parameters]) => parameters)];
}

/**
 * A store in one SQLite file, which several processes may share. The file is opened on first use.
 *
 * @example
 * ```ts
 * import { sqliteStore } from "loopwright/sqlite";
 *
 * const store = sqliteStore("runs.db");
 * console.log(await store.list({ status: "paused" }));
 * ```
 */
export function sqliteStore(path: string, options: SqliteOptions = {}): Store {
  checkRules("sqliteStore()", { path }, { path: required(is.label) });
  const leaseMs = leaseOf("sqliteStore()", options, { sync: is.oneOf("effects", "normal", "full") });
  const { sync: mode = "effects" } = options;
  const connection = connect(path, {
    what: "the store",
    prepare: (opened) => prepareTables(opened, path),
    syncsEveryCommit: mode === "full",
  });
  const { rows, transaction } = connection;
  const changes = (sql: string, ...parameters: Parameter[]) => connection.changes(sql, ...parameters) > 0;
  const sync = async () => (mode === "effects" ? connection.sync() : undefined);
  const synced = <T>(result: T) => sync().then(() => result);
  const listeners = dueListeners();

  /** A lease's end and the present, in that order. */
  const times = () => [Date.now() + leaseMs, Date.now()];

  const append = (id: string, owner: string, index: number, text: string) =>
    changes(
      "INSERT INTO loopwright_writes SELECT (number << 32) + ?, ? FROM loopwright_runs WHERE id = ? AND owner = ?",
      ...[index, text, id, owner],
    );

  function release(id: string, { status, error, dueAt, signalsSeen }: RunEnd, steps: number, usage: object): true {
    changes(
      `UPDATE loopwright_runs SET owner = NULL, status = ?, updated_at = ?, steps = ?, usage = ?, error = ?,
         due_at = iif(signals > ?, 0, ?), signals_seen = ?, losses = 0 WHERE id = ?`,
      ...[status, Date.now(), steps, JSON.stringify(usage), toColumn(error)],
      ...[signalsSeen ?? null, dueAt ?? null, signalsSeen ?? null, id],
    );
    if (status === "queued") listeners.notify();
    return true;
  }

  function list({ limit = -1, offset = 0, ...filter }: RunFilter): RunSummary[] {
    const [from, ...parameters] = matching(filter);
    // The inner query picks the runs, so that nothing more is read for those that it leaves out.
    return rows<SummaryRow>(
      `${SUMMARIES} WHERE number IN (SELECT number ${from} ORDER BY number DESC LIMIT ? OFFSET ?) ORDER BY number DESC`,
      ...[Date.now(), ...parameters, limit, offset],
    ).map(toSummary);
  }

  return createStore({
    leaseMs,
    values: sqliteValues(connection, synced),
    sync,

    async create(run, owner, text, end) {
      const { id, workflow, follows = null, user = null, runner = "", preview = null, searchText = null } = run;
      const created = transaction("IMMEDIATE", () => {
        const added = changes(
          `INSERT INTO loopwright_runs (id, workflow, follows, status, owner, lease_until, updated_at, created_at,
             user_id, runner, due_at, limits, labels, preview, search_text)
           VALUES (?, ?, ?, 'running', ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO NOTHING`,
          ...[id, workflow, follows, owner, ...times(), Date.now(), user, runner, run.recoverable ? 0 : null],
          ...[toColumn(run.limits), toColumn(run.labels), preview, searchText],
        );
        return added && append(id, owner, 0, text) && (!end || release(id, end, 0, {}));
      });
      return end ? synced(created) : created;
    },

    claim: async (id, owner, revision, { limits, runner = null, recoverable } = {}) =>
      changes(
        `UPDATE loopwright_runs SET losses = losses + (owner IS NOT NULL), owner = ?, status = 'running', lease_until = ?,
           updated_at = ?, limits = coalesce(?, limits), runner = coalesce(?, runner), due_at = ?, error = NULL,
           signals_seen = NULL
         WHERE id = ? AND status != 'done' AND (? IS NULL OR (${STATUS} != 'running' AND ${REVISION} = ?))`,
        ...[owner, ...times(), toColumn(limits), runner, recoverable ? 0 : null],
        ...[id, revision ?? null, Date.now(), revision ?? null],
      ),

    append: async (id, owner, index, text) => append(id, owner, index, text),

    renew: async (id, owner, { steps, usage }) =>
      changes(
        "UPDATE loopwright_runs SET lease_until = ?, updated_at = ?, steps = ?, usage = ? WHERE id = ? AND owner = ?",
        ...[...times(), steps, JSON.stringify(usage), id, owner],
      ),

    finish: async (id, owner, index, text, end) =>
      synced(transaction("IMMEDIATE", () => append(id, owner, index, text) && release(id, end, end.steps, end.usage))),

    read: async (id, from = 0) =>
      transaction("DEFERRED", () => {
        const [summary] = rows<SummaryRow>(ONE_SUMMARY, Date.now(), id).map(toSummary);
        const writes = rows<{ text: string }>(
          `SELECT text FROM loopwright_runs, loopwright_writes
           WHERE id = ? AND key BETWEEN (number << 32) + ? AND (number << 32) + 4294967295 ORDER BY key`,
          ...[id, from],
        );
        return summary && { summary, texts: writes.map(({ text }) => text) };
      }),

    list: async (filter) => list(filter),

    async count(filter) {
      const [from, ...parameters] = matching(filter);
      const sql = `SELECT ${STATUS} AS kind, count(*) AS runs ${from} GROUP BY kind`;
      const counts = rows<{ kind: RunStatus; runs: number }>(sql, Date.now(), ...parameters);
      return Object.fromEntries(counts.map(({ kind, runs }) => [kind, runs]));
    },

    workflows: async () =>
      rows<{ workflow: string }>("SELECT DISTINCT workflow FROM loopwright_runs ORDER BY 1").map(
        ({ workflow }) => workflow,
      ),

    remove: async (id) =>
      transaction("IMMEDIATE", () => {
        const [run] = rows<{ number: number }>(
          `SELECT number FROM loopwright_runs WHERE id = ? AND ${STATUS} NOT IN ('paused', 'queued', 'running')
             AND NOT EXISTS (SELECT 1 FROM loopwright_runs WHERE follows = ?)`,
          ...[id, Date.now(), id],
        );
        if (!run) return false;
        const { number } = run;
        changes("DELETE FROM loopwright_writes WHERE key BETWEEN ? << 32 AND (? << 32) + 4294967295", number, number);
        return changes("DELETE FROM loopwright_runs WHERE number = ?", number);
      }),

    async addSignal(id, index, text, dueAt) {
      const added = transaction("IMMEDIATE", () => {
        const counted = changes(
          `UPDATE loopwright_runs SET signals = signals + 1,
             due_at = iif(signals_seen IS NULL, due_at, coalesce(min(due_at, ?), ?, due_at))
           WHERE id = ? AND signals = ? AND status NOT IN ('done', 'failed', 'aborted')`,
          ...[dueAt ?? null, dueAt ?? null, id, index],
        );
        return counted && changes(`INSERT INTO loopwright_signals VALUES (${NUMBER}, ?, ?)`, id, index, text);
      });
      if (added && dueAt !== undefined) listeners.notify();
      return synced(added);
    },

    readSignals: async (id, from) =>
      rows<{ text: string }>(
        `SELECT text FROM loopwright_signals WHERE run = ${NUMBER} AND position >= ? ORDER BY position`,
        ...[id, from],
      ).map(({ text }) => text),

    due: async ({ workflows, now, limit, runner = "", status }) =>
      // One query for each workflow, which the index then answers in order.
      workflows
        .flatMap((workflow) =>
          rows<Pick<SummaryRow, "id" | "workflow" | "user"> & { dueAt: number }>(
            `SELECT id, workflow, user_id AS user, due_at AS dueAt FROM loopwright_runs
             WHERE workflow = ? AND runner = ? AND due_at <= ? AND ${STATUS} IN ('queued', 'paused', 'crashed')
               AND status = coalesce(?, status)
             ORDER BY due_at LIMIT ?`,
            ...[workflow, runner, now, Date.now(), status ?? null, limit],
          ),
        )
        .sort((a, b) => a.dueAt - b.dueAt)
        .slice(0, limit)
        .map(toDueRun),

    onDue: listeners.add,

    advance: async (name, time) =>
      transaction(time > 0 ? "IMMEDIATE" : "DEFERRED", () => {
        const [before] = rows<{ time: number }>("SELECT time FROM loopwright_marks WHERE name = ?", name);
        if (time > (before?.time ?? 0)) changes("INSERT OR REPLACE INTO loopwright_marks VALUES (?, ?)", name, time);
        return before?.time;
      }),

    close: async () => connection.close(),
  });
}
