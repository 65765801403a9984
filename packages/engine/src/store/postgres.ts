// Every change is one statement, so a process that freezes holds no lock. Each one updates the run's own row, where the
// owner and the revision are: PostgreSQL makes rivals queue for that row and then tests their conditions afresh.
import { is } from "../options.ts";
import { FORMAT } from "./log.ts";
import { connect, type Query, sqlStateOf } from "./postgres-connection.ts";
import { createStore, leaseOf, refuseNewerFormat } from "./store.ts";
import type { RunFilter, RunSummary, Store, StoreOptions } from "./types.ts";

export interface PostgresOptions extends StoreOptions {
  /** The most connections that this store opens. The default is 10. */
  maxConnections?: number | undefined;
  /** How long to keep trying when the server goes away, as in a restart. The default is 30 seconds. */
  retryMs?: number | undefined;
}

// Sent as one message, which makes it one transaction. The lock's number is arbitrary.
// Writes are `text` because `jsonb` refuses a NUL and half an emoji, and reorders keys.
const SCHEMA = `
  SELECT pg_advisory_xact_lock(7815262963519285095);
  CREATE TABLE loopwright_format (version integer NOT NULL);
  INSERT INTO loopwright_format VALUES (${FORMAT});
  CREATE TABLE loopwright_runs (
    number bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    id text COLLATE "C" NOT NULL UNIQUE,
    workflow text NOT NULL,
    follows text COLLATE "C" REFERENCES loopwright_runs (id),
    status text NOT NULL,
    owner text,
    lease_until timestamptz NOT NULL,
    revision integer NOT NULL DEFAULT 1,
    created_at timestamptz NOT NULL DEFAULT now(),
    updated_at timestamptz NOT NULL DEFAULT now(),
    steps integer NOT NULL DEFAULT 0,
    usage text NOT NULL DEFAULT '{}'
  );
  CREATE INDEX loopwright_followers ON loopwright_runs (follows) WHERE follows IS NOT NULL;
  CREATE TABLE loopwright_writes (
    run bigint NOT NULL REFERENCES loopwright_runs ON DELETE CASCADE,
    index integer NOT NULL,
    owner text NOT NULL,
    text text NOT NULL,
    PRIMARY KEY (run, index)
  );`;

const [UNDEFINED_TABLE, DUPLICATE_TABLE, FOREIGN_KEY_VIOLATION] = ["42P01", "42P07", "23503"];

const STATUS = "CASE WHEN status = 'running' AND lease_until <= now() THEN 'crashed' ELSE status END";
const inMs = (column: string) => `floor(extract(epoch FROM ${column}) * 1000)::float8`;

type Write = [id: string, owner: string, index: number, text: string];
type Row = Omit<RunSummary, "usage" | "follows"> & { number: string; usage: string; follows: string | null };

/** A store in a PostgreSQL database, which many machines may share. It connects, and makes its tables, on first use. */
export function postgresStore(url: string, options: PostgresOptions = {}): Store {
  const leaseMs = leaseOf("postgresStore()", options, { maxConnections: is.limit, retryMs: is.delay });
  const { maxConnections = 10, retryMs = 30_000 } = options;
  const { query, close } = connect(url, { maxConnections, retryMs, prepare });

  const finds = async (sql: string, ...parameters: unknown[]) => (await query(sql, ...parameters)).length > 0;
  const leaseEnd = `now() + interval '1 millisecond' * ${leaseMs}`;
  const renewal = `lease_until = ${leaseEnd}, updated_at = now()`;

  /** Adds a write if `change` changes the run's row. In `change`, $1 to $4 are the write and `more` follows. */
  async function addWrite(write: Write, change: string, ...more: unknown[]): Promise<boolean> {
    const adding = `WITH run AS (${change} RETURNING number)
      INSERT INTO loopwright_writes SELECT number, $3::integer, $2::text, $4::text FROM run RETURNING 1`;
    // A write that is sent again, after its reply was lost, is refused by its own first try.
    const added = `SELECT 1 FROM loopwright_writes
      WHERE run = (SELECT number FROM loopwright_runs WHERE id = $1) AND owner = $2 AND index = $3 AND text = $4`;
    return (await finds(adding, ...write, ...more)) || finds(added, ...write);
  }

  const asOwner = (settings: string) =>
    `UPDATE loopwright_runs SET revision = revision + 1, ${settings} WHERE id = $1 AND owner = $2 AND revision = $3`;

  // PostgreSQL plans with the values in hand, so a test for a filter that was not given costs nothing.
  const select = ({ id, prefix, workflow, status, limit, offset }: RunFilter) =>
    query<Row>(
      `SELECT number, id, workflow, ${STATUS} AS status, ${inMs("created_at")} AS "createdAt",
         ${inMs("updated_at")} AS "updatedAt", steps, usage, revision, follows
       FROM loopwright_runs
       WHERE ($1::text IS NULL OR id = $1) AND ($2::text IS NULL OR (id >= $2 AND starts_with(id, $2)))
         AND ($3::text IS NULL OR workflow = $3) AND ($4::text IS NULL OR ${STATUS} = $4)
       ORDER BY number DESC LIMIT $5 OFFSET $6`,
      ...[id, prefix, workflow, status, limit, offset],
    );

  return createStore({
    leaseMs,

    create: ({ id, workflow, follows }, owner, text) =>
      addWrite(
        [id, owner, 0, text],
        `INSERT INTO loopwright_runs (id, owner, workflow, follows, status, lease_until)
         VALUES ($1, $2, $5, $6, 'running', ${leaseEnd}) ON CONFLICT (id) DO NOTHING`,
        ...[workflow, follows],
      ).catch((error) => {
        throw sqlStateOf(error) === FOREIGN_KEY_VIOLATION ? new Error("the run to follow has been pruned") : error;
      }),

    claim: (id, owner, revision) =>
      finds(
        `UPDATE loopwright_runs SET owner = $2, status = 'running', ${renewal}
         WHERE id = $1 AND status != 'done'
           AND (owner = $2 OR $3::integer IS NULL OR (${STATUS} != 'running' AND revision = $3))
         RETURNING 1`,
        ...[id, owner, revision],
      ),

    append: (...write) => addWrite(write, asOwner(renewal)),

    renew: (id, owner, { steps, usage }) =>
      finds(
        `UPDATE loopwright_runs SET ${renewal}, steps = $3, usage = $4 WHERE id = $1 AND owner = $2 RETURNING 1`,
        ...[id, owner, steps, JSON.stringify(usage)],
      ),

    finish: (id, owner, index, text, { status, steps, usage }) =>
      addWrite(
        [id, owner, index, text],
        asOwner("owner = NULL, status = $5, steps = $6, usage = $7, updated_at = now()"),
        ...[status, steps, JSON.stringify(usage)],
      ),

    async read(id) {
      const [row] = await select({ id });
      if (!row) return undefined;
      // Writes never change, so those below the row's revision are the log as it was then, unless it has been pruned.
      const writes = await query<{ text: string }>(
        "SELECT text FROM loopwright_writes WHERE run = $1 AND index < $2 ORDER BY index",
        ...[row.number, row.revision],
      );
      return writes.length > 0 ? { summary: summarise(row), texts: writes.map(({ text }) => text) } : undefined;
    },

    list: async (filter) => (await select(filter)).map(summarise),

    remove: (id) =>
      finds(
        `DELETE FROM loopwright_runs WHERE id = $1 AND ${STATUS} NOT IN ('paused', 'running', 'queued')
           AND NOT EXISTS (SELECT 1 FROM loopwright_runs WHERE follows = $1)
         RETURNING 1`,
        id,
      ).catch((error) => {
        // A follower was created in the same instant.
        if (sqlStateOf(error) === FOREIGN_KEY_VIOLATION) return false;
        throw error;
      }),

    close,
  });
}

function summarise({ number: _, usage, follows, ...run }: Row): RunSummary {
  return { ...run, usage: JSON.parse(usage), ...(follows !== null && { follows }) };
}

/** Looks before it creates anything, so that a role which may only read can open a store that is there. */
async function prepare(query: Query, place: string): Promise<void> {
  const readFormat = () => query<{ version: number }>("SELECT version FROM loopwright_format");
  const [format] = await readFormat().catch(async (missing) => {
    if (sqlStateOf(missing) !== UNDEFINED_TABLE) throw missing;
    await query(SCHEMA).catch((error) => {
      // Another process had the lock first.
      if (sqlStateOf(error) !== DUPLICATE_TABLE) throw error;
    });
    return readFormat();
  });
  refuseNewerFormat(Number(format?.version), place);
}
