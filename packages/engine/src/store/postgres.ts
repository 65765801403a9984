// Every change is one statement, so a process that freezes holds no lock. Each one first locks the run's own row, where
// the owner and the revision are: PostgreSQL makes competing statements wait for that row, then tests their conditions again.

import { is } from "@loopwright/base";
import { connect, inMs, sqlStateOf } from "./postgres-connection.ts";
import { prepareTables } from "./postgres-tables.ts";
import { postgresValues } from "./postgres-values.ts";
import { createStore, leaseOf } from "./store.ts";
import { labelPatterns, type SummaryRow, toColumn, toDueRun, toSearchText, toSummary } from "./summary.ts";
import type { RunFilter, RunStatus, Store, StoreOptions } from "./types.ts";

export { connect, type Query } from "./postgres-connection.ts";

export interface PostgresOptions extends StoreOptions {
  /** The most connections that this store opens, beside one that a worker listens on. The default is 10. */
  maxConnections?: number | undefined;
  /** How long to keep trying when the server goes away, as in a restart. The default is 30 seconds. */
  retryMs?: number | undefined;
}

const FOREIGN_KEY_VIOLATION = "23503";
const DUE_CHANNEL = "loopwright_due";
const NOTIFY = `pg_notify('${DUE_CHANNEL}', '')`;
/** For a claim. Its owner does no work before a write of its own, which takes the claim to the disk too. */
const SKIP_DISK_WAIT = "set_config('synchronous_commit', 'off', true)";

const STATUS = "CASE WHEN status = 'running' AND lease_until <= now() THEN 'crashed' ELSE status END";

// PostgreSQL plans with the values in hand, so a test for a filter that was not given costs nothing.
const MATCHES = `($1::text IS NULL OR id = $1) AND ($2::text IS NULL OR (id >= $2 AND starts_with(id, $2)))
  AND ($3::text IS NULL OR workflow = $3) AND ($4::text IS NULL OR ${STATUS} = $4) AND ($5::text IS NULL OR user_id = $5)
  AND ($6::text IS NULL OR strpos(search_text, $6) > 0 OR strpos(lower(id), $6) > 0)
  AND ($7::text[] IS NULL OR id = ANY($7))
  AND ($8::text[] IS NULL OR 0 < ALL (SELECT strpos(',' || substr(labels, 2), label) FROM unnest($8) AS label))`;

const filterValues = ({ id, ids, labels, prefix, workflow, status, user, search }: RunFilter) => [
  ...[id, prefix, workflow, status, user],
  search === undefined ? undefined : toSearchText(search),
  ids,
  labels && labelPatterns(labels),
];

const SUMMARY = `id, workflow, ${STATUS} AS status, ${inMs("created_at")} AS "createdAt",
  ${inMs("updated_at")} AS "updatedAt", steps, usage, revision, follows, user_id AS "user", labels, preview, error,
  limits, runner, losses, due_at AS "dueAt", signals > signals_seen AS signalled`;

type Write = [id: string, owner: string, index: number, text: string];

/**
 * A store in a PostgreSQL database, which many machines may share. It connects, and makes its tables, on first use.
 *
 * @example
 * ```ts
 * import { postgresStore } from "loopwright/postgres";
 *
 * const store = postgresStore("postgres://app@db.example.com/runs");
 * console.log(await store.list({ status: "paused" }));
 * ```
 */
export function postgresStore(url: string, options: PostgresOptions = {}): Store {
  const leaseMs = leaseOf("postgresStore()", options, { maxConnections: is.limit, retryMs: is.delay });
  const { maxConnections = 10, retryMs = 30_000 } = options;
  const { query, listen, close } = connect(url, { what: "the store", maxConnections, retryMs, prepare: prepareTables });

  const finds = async (sql: string, ...values: unknown[]) => (await query(sql, ...values)).length > 0;
  const leaseEnd = `now() + interval '1 millisecond' * ${leaseMs}`;
  const renewal = `lease_until = ${leaseEnd}, updated_at = now()`;

  /** Adds a write if `change` changes the run's row. In `change`, $1 to $4 are the write, and `values` follow. */
  async function addWrite(write: Write, change: string, values: unknown[] = [], notify = false): Promise<boolean> {
    const adding = `WITH changed AS (${change} RETURNING number)
      INSERT INTO loopwright_writes SELECT number, $3::integer, $2::text, $4::text FROM changed
      RETURNING ${notify ? NOTIFY : 1}`;
    // If a reply is lost, the write is sent again and then changes nothing. So look whether the first try stored it.
    const added = `SELECT 1 FROM loopwright_writes
      WHERE run = (SELECT number FROM loopwright_runs WHERE id = $1) AND owner = $2 AND index = $3 AND text = $4`;
    return (await finds(adding, ...write, ...values)) || finds(added, ...write);
  }

  const asOwner = (settings: string) =>
    `UPDATE loopwright_runs SET revision = revision + 1, ${settings} WHERE id = $1 AND owner = $2 AND revision = $3`;

  return createStore({
    leaseMs,
    values: postgresValues(query),

    async create(run, owner, text, end) {
      const { id, workflow, follows, user, runner = "", preview, searchText } = run;
      const adding = `INSERT INTO loopwright_runs
          (id, workflow, follows, status, owner, user_id, runner, due_at, limits, labels, preview, search_text, lease_until)
        VALUES ($1, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, ${leaseEnd}) ON CONFLICT (id) DO NOTHING`;
      const values = [
        ...[workflow, follows, end?.status ?? "running", end ? null : owner, user, runner],
        ...[
          end?.dueAt ?? (run.recoverable ? 0 : null),
          toColumn(run.limits),
          toColumn(run.labels),
          preview,
          searchText,
        ],
      ];
      return addWrite([id, owner, 0, text], adding, values, end?.status === "queued").catch((error) => {
        throw sqlStateOf(error) === FOREIGN_KEY_VIOLATION ? new Error("the run to follow has been pruned") : error;
      });
    },

    claim: (id, owner, revision, { limits, runner, recoverable } = {}) =>
      finds(
        `UPDATE loopwright_runs SET owner = $2, status = 'running', ${renewal}, limits = coalesce($4, limits),
           runner = coalesce($5, runner), due_at = $6, losses = losses + coalesce((owner != $2)::integer, 0),
           error = NULL, signals_seen = NULL
         WHERE id = $1 AND status != 'done'
           AND (owner = $2 OR $3::integer IS NULL OR (${STATUS} != 'running' AND revision = $3))
         RETURNING ${SKIP_DISK_WAIT}`,
        ...[id, owner, revision, toColumn(limits), runner, recoverable ? 0 : null],
      ),

    append: (...write) => addWrite(write, asOwner(renewal)),

    renew: (id, owner, { steps, usage }) =>
      finds(
        `UPDATE loopwright_runs SET ${renewal}, steps = $3, usage = $4 WHERE id = $1 AND owner = $2 RETURNING 1`,
        ...[id, owner, steps, JSON.stringify(usage)],
      ),

    finish: (id, owner, index, text, { status, steps, usage, error, dueAt, signalsSeen }) =>
      addWrite(
        [id, owner, index, text],
        asOwner(`owner = NULL, status = $5, steps = $6, usage = $7, updated_at = now(), error = $8, losses = 0,
          due_at = CASE WHEN signals > $10 THEN 0 ELSE $9::float8 END, signals_seen = $10`),
        [status, steps, JSON.stringify(usage), toColumn(error), dueAt, signalsSeen],
        status === "queued",
      ),

    async read(id, from = 0) {
      const [row] = await query<SummaryRow & { texts: string[] }>(
        `SELECT ${SUMMARY}, to_json(ARRAY(
           SELECT text FROM loopwright_writes AS writes WHERE writes.run = number AND index >= $2 ORDER BY index
         )) AS texts FROM loopwright_runs WHERE id = $1`,
        ...[id, from],
      );
      return row && { summary: toSummary(row), texts: row.texts };
    },

    async list(filter) {
      const sql = `SELECT ${SUMMARY} FROM loopwright_runs WHERE ${MATCHES} ORDER BY number DESC LIMIT $9 OFFSET $10`;
      return (await query<SummaryRow>(sql, ...filterValues(filter), filter.limit, filter.offset)).map(toSummary);
    },

    async count(filter) {
      const sql = `SELECT ${STATUS} AS kind, count(*)::integer AS runs FROM loopwright_runs WHERE ${MATCHES} GROUP BY 1`;
      const counts = await query<{ kind: RunStatus; runs: number }>(sql, ...filterValues(filter));
      return Object.fromEntries(counts.map(({ kind, runs }) => [kind, runs]));
    },

    workflows: async () =>
      (await query<{ workflow: string }>("SELECT DISTINCT workflow FROM loopwright_runs"))
        .map(({ workflow }) => workflow)
        .sort(),

    async remove(id) {
      const deleted = await finds(
        `DELETE FROM loopwright_runs WHERE id = $1 AND ${STATUS} NOT IN ('paused', 'running', 'queued')
           AND NOT EXISTS (SELECT 1 FROM loopwright_runs WHERE follows = $1)
         RETURNING 1`,
        id,
      ).catch((error) => {
        // A follower was created in the same instant.
        if (sqlStateOf(error) === FOREIGN_KEY_VIOLATION) return false;
        throw error;
      });
      // A statement that is sent again, after its reply was lost, finds that its first try has deleted the run.
      return deleted || !(await finds("SELECT 1 FROM loopwright_runs WHERE id = $1", id));
    },

    addSignal: (id, index, text, dueAt) =>
      finds(
        `WITH changed AS (
           UPDATE loopwright_runs
           SET signals = signals + 1, due_at = CASE WHEN signals_seen IS NULL THEN due_at ELSE least(due_at, $4) END
           WHERE id = $1 AND signals = $2 AND status NOT IN ('done', 'failed', 'aborted') RETURNING number
         ) INSERT INTO loopwright_signals SELECT number, $2, $3 FROM changed RETURNING ${dueAt === undefined ? 1 : NOTIFY}`,
        ...[id, index, text, dueAt],
      ),

    async readSignals(id, from) {
      const found = await query<{ text: string }>(
        `SELECT text FROM loopwright_signals
         WHERE run = (SELECT number FROM loopwright_runs WHERE id = $1) AND position >= $2 ORDER BY position`,
        ...[id, from],
      );
      return found.map(({ text }) => text);
    },

    async due({ workflows, now, limit, runner = "", status }) {
      // One look for each workflow, which the index then answers in order.
      const found = await query<Pick<SummaryRow, "id" | "workflow" | "user">>(
        `SELECT id, workflow, user_id AS "user" FROM unnest($1::text[]) AS name, LATERAL (
           SELECT id, workflow, user_id, due_at FROM loopwright_runs
           WHERE workflow = name AND runner = $2 AND due_at <= $3 AND ${STATUS} IN ('queued', 'paused', 'crashed')
             AND ($5::text IS NULL OR status = $5)
           ORDER BY due_at LIMIT $4
         ) AS due ORDER BY due_at LIMIT $4`,
        ...[workflows, runner, now, limit, status],
      );
      return found.map(toDueRun);
    },

    onDue: (listener) => listen(DUE_CHANNEL, listener),

    async advance(name, time) {
      const [before] = await query<{ time: number }>("SELECT time FROM loopwright_marks WHERE name = $1", name);
      const raising = `INSERT INTO loopwright_marks AS kept VALUES ($1, $2)
        ON CONFLICT (name) DO UPDATE SET time = greatest(kept.time, $2)`;
      if (time > (before?.time ?? 0)) await query(raising, name, time);
      return before?.time;
    },

    close,
  });
}
