// The tables of a SQLite store, and how those of an older format are migrated.

import { FORMAT } from "./checksum.ts";
import { cannotMigrate, refuseNewerTables } from "./errors.ts";
import { type Connection, sqliteCodeOf } from "./sqlite-connection.ts";
import { laterRunColumns } from "./summary.ts";

// A new store starts with these too, so that there is one way to today's tables.
// A write's key is its run's number in the high bits and its own index in the low 32, so a step changes only one page.
const FIRST_TABLES = `
  CREATE TABLE loopwright_format (version INTEGER NOT NULL);
  INSERT INTO loopwright_format VALUES (1);
  CREATE TABLE loopwright_runs (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    workflow TEXT NOT NULL,
    follows TEXT REFERENCES loopwright_runs (id),
    status TEXT NOT NULL,
    owner TEXT,
    lease_until INTEGER NOT NULL,
    created_at INTEGER NOT NULL,
    updated_at INTEGER NOT NULL,
    steps INTEGER NOT NULL DEFAULT 0,
    usage TEXT NOT NULL DEFAULT '{}'
  );
  CREATE INDEX loopwright_followers ON loopwright_runs (follows) WHERE follows IS NOT NULL;
  CREATE TABLE loopwright_writes (key INTEGER PRIMARY KEY, text TEXT NOT NULL);`;

const RUN_COLUMNS = laterRunColumns("INTEGER");
const NAMES = Object.keys(RUN_COLUMNS).join(", ");

const MOVE_DETAILS = [
  `UPDATE loopwright_runs SET (${NAMES}) = (SELECT ${NAMES} FROM loopwright_details WHERE run = number)
   WHERE number IN (SELECT run FROM loopwright_details)`,
  "DROP TABLE loopwright_details",
];

const LATER_TABLES = [
  "CREATE INDEX loopwright_due ON loopwright_runs (workflow, runner, due_at) WHERE due_at IS NOT NULL",
  // Each turn of a chat asks whether its message has had a turn already.
  "CREATE INDEX loopwright_messages ON loopwright_runs (labels -> 'message', id) WHERE labels -> 'message' IS NOT NULL",
  `CREATE TABLE IF NOT EXISTS loopwright_signals (
    run INTEGER NOT NULL REFERENCES loopwright_runs ON DELETE CASCADE,
    position INTEGER NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (run, position)
  )`,
  "CREATE TABLE IF NOT EXISTS loopwright_marks (name TEXT PRIMARY KEY, time INTEGER NOT NULL)",
  "CREATE TABLE loopwright_collections (name TEXT PRIMARY KEY, version INTEGER NOT NULL)",
  `CREATE TABLE loopwright_values (
    collection TEXT NOT NULL,
    id TEXT NOT NULL,
    user_id TEXT,
    version INTEGER NOT NULL,
    updated_at INTEGER NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (collection, id)
  )`,
  "CREATE INDEX loopwright_versions ON loopwright_values (collection, version)",
  "CREATE INDEX loopwright_users_values ON loopwright_values (collection, user_id, version) WHERE user_id IS NOT NULL",
  `UPDATE loopwright_format SET version = ${FORMAT}`,
];

const SQLITE_READONLY = 8;

/** Brings the file to today's tables in one transaction. A file that has them is not written to. */
export function prepareTables({ exec, rows, transaction }: Connection, path: string): void {
  const has = (table: string) => rows("SELECT 1 FROM sqlite_schema WHERE name = ?", table).length > 0;
  function isCurrent(): boolean {
    const [found] = has("loopwright_format") ? rows<{ version: number }>("SELECT version FROM loopwright_format") : [];
    refuseNewerTables(found?.version ?? 0, path);
    return found?.version === FORMAT;
  }

  if (isCurrent()) return;
  try {
    transaction("IMMEDIATE", () => {
      // Another process may have had the lock first.
      if (isCurrent()) return;
      if (!has("loopwright_format")) exec(FIRST_TABLES);
      for (const [name, type] of Object.entries(RUN_COLUMNS)) exec(`ALTER TABLE loopwright_runs ADD ${name} ${type}`);
      for (const sql of [...(has("loopwright_details") ? MOVE_DETAILS : []), ...LATER_TABLES]) exec(sql);
    });
  } catch (error) {
    throw sqliteCodeOf(error) === SQLITE_READONLY ? cannotMigrate(path, "a user who may write to it", error) : error;
  }
}
