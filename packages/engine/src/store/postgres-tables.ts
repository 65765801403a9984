// The tables of a PostgreSQL store, and how they are made on first use.
import { refuseNewerTables, TABLES_FORMAT } from "./errors.ts";
import { type Query, sqlStateOf } from "./postgres-connection.ts";

// Sent as one message, which makes it one transaction. The lock's number is arbitrary.
// Writes are `text` because `jsonb` refuses a NUL and half an emoji, and reorders keys.
const TABLES = `
  SELECT pg_advisory_xact_lock(7815262963519285095);
  CREATE TABLE loopwright_format (version integer NOT NULL);
  INSERT INTO loopwright_format VALUES (${TABLES_FORMAT});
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

// The tables of format 2. A process of the earlier release may be using the ones above, so those are never altered.
const ADDED_TABLES = `
  SELECT pg_advisory_xact_lock(7815262963519285095);
  CREATE TABLE loopwright_details (
    run bigint PRIMARY KEY REFERENCES loopwright_runs ON DELETE CASCADE,
    workflow_name text NOT NULL,
    user_id text,
    runner text NOT NULL DEFAULT '',
    due_at float8,
    signals integer NOT NULL DEFAULT 0,
    signals_seen integer,
    losses integer NOT NULL DEFAULT 0,
    limits text,
    labels text,
    error text,
    preview text,
    search_text text
  );
  CREATE INDEX loopwright_due ON loopwright_details (workflow_name, runner, due_at) WHERE due_at IS NOT NULL;
  CREATE TABLE loopwright_signals (
    run bigint NOT NULL REFERENCES loopwright_runs ON DELETE CASCADE,
    position integer NOT NULL,
    text text NOT NULL,
    PRIMARY KEY (run, position)
  );
  CREATE TABLE loopwright_marks (name text PRIMARY KEY, time float8 NOT NULL);`;

/** Stands for loopwright_details where that table cannot be used. It has no rows. */
export const NO_DETAILS = `(SELECT NULL::bigint AS run, NULL AS user_id, NULL AS runner, NULL::float8 AS due_at,
  0 AS signals, 0 AS signals_seen, 0 AS losses, NULL AS limits, NULL AS labels, NULL AS error, NULL AS preview,
  NULL AS search_text WHERE false) AS details`;

const [UNDEFINED_TABLE, DUPLICATE_TABLE, NO_PRIVILEGE, READ_ONLY] = ["42P01", "42P07", "42501", "25006"];

// A role may use the details if it may read them, and may write them if it writes runs.
const LOOK = `SELECT version, to_regclass('loopwright_details') IS NOT NULL AS "exists",
  current_setting('transaction_read_only') = 'on' AS "readOnly",
  coalesce(has_table_privilege(to_regclass('loopwright_details'), 'SELECT') AND
    has_table_privilege(to_regclass('loopwright_details'), 'INSERT') >= has_table_privilege('loopwright_runs', 'INSERT'),
    false) AS usable
  FROM loopwright_format`;

type Found = { version: number; exists: boolean; readOnly: boolean; usable: boolean };

/**
 * Makes the tables that are missing, and says whether those of format 2 can be used. It looks before it creates
 * anything, so that a role which may only read can open a store that is there.
 */
export async function prepareTables(query: Query, database: string): Promise<boolean> {
  const look = async () => (await query<Found>(LOOK))[0] as Found;
  async function create(sql: string, ...expected: string[]): Promise<Found> {
    await query(sql).catch((error) => {
      // With a duplicate table, another process had the lock first.
      if (![DUPLICATE_TABLE, ...expected].includes(sqlStateOf(error) as string)) throw error;
    });
    return look();
  }

  let found = await look().catch((missing) => {
    if (sqlStateOf(missing) !== UNDEFINED_TABLE) throw missing;
    return create(TABLES + ADDED_TABLES);
  });
  refuseNewerTables(Number(found?.version), database);
  if (!found.exists && !found.readOnly) found = await create(ADDED_TABLES, NO_PRIVILEGE, READ_ONLY);
  return found.usable;
}
