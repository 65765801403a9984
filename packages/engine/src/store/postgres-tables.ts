// The tables of a PostgreSQL store, and how those of an older format are migrated.

import { FORMAT } from "./checksum.ts";
import { cannotMigrate, refuseNewerTables } from "./errors.ts";
import { type Query, sqlStateOf } from "./postgres-connection.ts";
import { laterRunColumns } from "./summary.ts";

// A new store starts with these too, so that there is one way to today's tables.
// Writes are `text` because `jsonb` refuses a NUL and half an emoji, and reorders keys.
const FIRST_TABLES = `
  CREATE TABLE loopwright_format (version integer NOT NULL);
  INSERT INTO loopwright_format VALUES (1);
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

const RUN_COLUMNS = laterRunColumns("float8");
const ADD_COLUMNS = Object.entries(RUN_COLUMNS).map(([name, type]) => `ADD ${name} ${type}`);
const COPY_COLUMNS = Object.keys(RUN_COLUMNS).map((name) => `${name} = details.${name}`);

const LATER_TABLES = `
  CREATE INDEX loopwright_due ON loopwright_runs (workflow, runner, due_at) WHERE due_at IS NOT NULL;
  CREATE TABLE IF NOT EXISTS loopwright_signals (
    run bigint NOT NULL REFERENCES loopwright_runs ON DELETE CASCADE,
    position integer NOT NULL,
    text text NOT NULL,
    PRIMARY KEY (run, position)
  );
  CREATE TABLE IF NOT EXISTS loopwright_marks (name text PRIMARY KEY, time float8 NOT NULL);
  CREATE TABLE loopwright_collections (name text PRIMARY KEY, version float8 NOT NULL);
  CREATE TABLE loopwright_values (
    collection text COLLATE "C" NOT NULL,
    id text COLLATE "C" NOT NULL,
    user_id text,
    version float8 NOT NULL,
    updated_at timestamptz NOT NULL DEFAULT now(),
    write_id text NOT NULL,
    text text NOT NULL,
    PRIMARY KEY (collection, id)
  );
  CREATE INDEX loopwright_versions ON loopwright_values (collection, version);
  CREATE INDEX loopwright_users_values ON loopwright_values (collection, user_id, version) WHERE user_id IS NOT NULL;`;

/** Whatever a role may do with the runs, it may do with the later tables. */
const COPY_GRANTS = `
  FOR command IN
    SELECT format('GRANT %s ON loopwright_signals, loopwright_marks, loopwright_collections, loopwright_values TO %s',
      privilege_type, CASE WHEN grantee = 0 THEN 'PUBLIC' ELSE grantee::regrole::text END)
    FROM pg_class, aclexplode(relacl) WHERE oid = 'loopwright_runs'::regclass
  LOOP EXECUTE command; END LOOP;`;

// Sent as one message, which makes it one transaction. The lock's number is arbitrary.
const MIGRATION = `
  SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
  SELECT pg_advisory_xact_lock(7815262963519285095);
  DO $$ DECLARE command text; BEGIN
    IF NOT EXISTS (SELECT FROM pg_class WHERE relname = 'loopwright_format' AND pg_table_is_visible(oid)) THEN
      ${FIRST_TABLES}
    END IF;
    IF (SELECT version FROM loopwright_format) >= ${FORMAT} THEN RETURN; END IF;
    ALTER TABLE loopwright_runs ${ADD_COLUMNS.join(", ")};
    IF to_regclass('loopwright_details') IS NOT NULL THEN
      UPDATE loopwright_runs SET ${COPY_COLUMNS.join(", ")} FROM loopwright_details AS details WHERE run = number;
      DROP TABLE loopwright_details;
    END IF;
    ${LATER_TABLES}
    ${COPY_GRANTS}
    UPDATE loopwright_format SET version = ${FORMAT};
  END $$`;

const [UNDEFINED_TABLE, NO_PRIVILEGE, READ_ONLY] = ["42P01", "42501", "25006"];

/** Brings the database to today's tables. It looks first, so that a role which may only read can open one that has them. */
export async function prepareTables(query: Query, database: string): Promise<void> {
  const [found] = await query<{ version: number }>("SELECT version FROM loopwright_format").catch((error) => {
    if (sqlStateOf(error) !== UNDEFINED_TABLE) throw error;
    return [];
  });
  refuseNewerTables(found?.version ?? 0, database);
  if (found?.version === FORMAT) return;
  await query(MIGRATION).catch((error) => {
    const isRefused = [NO_PRIVILEGE, READ_ONLY].includes(sqlStateOf(error) ?? sqlStateOf(error.cause) ?? "");
    throw isRefused ? cannotMigrate(database, "the role that owns its tables, on the primary", error) : error;
  });
}
