// The SQLite file: its tables, and a connection that recovers from errors. sqlite.ts has the queries.
import { mkdirSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { messageOf } from "@loopwright/base";
import type Database from "libsql";
import { EngineError } from "../errors/errors.ts";
import { refuseNewerTables, TABLES_FORMAT } from "./errors.ts";

// A write's key is its run's number in the high bits and its own index in the low 32. With no second index and no
// change to the run's row, a step dirties one page.
const TABLES = `
  CREATE TABLE loopwright_format (version INTEGER NOT NULL);
  INSERT INTO loopwright_format VALUES (${TABLES_FORMAT});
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

// The tables of format 2. A process of the earlier release may be using the ones above, so those are never altered.
const ADDED_TABLES = `
  CREATE TABLE loopwright_details (
    run INTEGER PRIMARY KEY REFERENCES loopwright_runs ON DELETE CASCADE,
    workflow_name TEXT NOT NULL,
    user_id TEXT,
    runner TEXT NOT NULL DEFAULT '',
    due_at INTEGER,
    signals INTEGER NOT NULL DEFAULT 0,
    signals_seen INTEGER,
    losses INTEGER NOT NULL DEFAULT 0,
    limits TEXT,
    labels TEXT,
    error TEXT,
    preview TEXT,
    search_text TEXT
  );
  CREATE INDEX loopwright_due ON loopwright_details (workflow_name, runner, due_at) WHERE due_at IS NOT NULL;
  CREATE TABLE loopwright_signals (
    run INTEGER NOT NULL REFERENCES loopwright_runs ON DELETE CASCADE,
    position INTEGER NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (run, position)
  );
  CREATE TABLE loopwright_marks (name TEXT PRIMARY KEY, time INTEGER NOT NULL);`;

// libsql aborts the process when a boolean or a Buffer is bound.
export type Parameter = string | number | null;

export interface Connection {
  /** Runs a statement, and says whether it changed any row. */
  changes(sql: string, ...parameters: Parameter[]): boolean;
  rows<Row>(sql: string, ...parameters: Parameter[]): Row[];
  transaction<T>(mode: "IMMEDIATE" | "DEFERRED", work: () => T): T;
  close(): void;
}

/** The file is opened on first use. */
export function connect(path: string, sync: "normal" | "full"): Connection {
  const statements = new Map<string, Database.Statement<[Parameter[]]>>();
  let database: Database.Database | undefined;
  let closed = false;
  let transactions = 0;

  function opened(): Database.Database {
    if (closed) throw new Error("it has been closed");
    database ??= open(path, sync);
    return database;
  }

  function statement(sql: string) {
    let prepared = statements.get(sql);
    if (!prepared) {
      prepared = opened().prepare<[Parameter[]]>(sql);
      statements.set(sql, prepared);
    }
    return prepared;
  }

  /**
   * libsql leaves a statement that timed out on a lock unfinished. SQLite then holds back every later commit on that
   * connection, while reporting success. So after any error the connection is dropped, and the next call opens a new
   * one. A database in memory has no locks to wait for, and would be lost with its connection.
   */
  function dropAfterError(): void {
    if (transactions > 0 || path === ":memory:") return;
    statements.clear();
    database?.close();
    database = undefined;
  }

  function attempt<T>(work: () => T): T {
    try {
      return work();
    } catch (error) {
      dropAfterError();
      throw error;
    }
  }

  function transaction<T>(mode: "IMMEDIATE" | "DEFERRED", work: () => T): T {
    transactions++;
    try {
      return inTransaction(opened(), mode, work);
    } finally {
      transactions--;
    }
  }

  return {
    changes: (sql, ...parameters) => attempt(() => statement(sql).run(parameters).changes > 0),
    rows: <Row>(sql: string, ...parameters: Parameter[]) => attempt(() => statement(sql).all(parameters) as Row[]),
    transaction: (mode, work) => attempt(() => transaction(mode, work)),
    close() {
      closed = true;
      statements.clear();
      // libsql would leave the WAL file at its full size. If another process is busy with it, that one will do this.
      database?.exec("PRAGMA busy_timeout = 0; PRAGMA wal_checkpoint(TRUNCATE)");
      database?.close();
      database = undefined;
    },
  };
}

function inTransaction<T>(database: Database.Database, mode: "IMMEDIATE" | "DEFERRED", work: () => T): T {
  try {
    database.exec(`BEGIN ${mode}`);
    const result = work();
    database.exec("COMMIT");
    return result;
  } finally {
    if (database.inTransaction) database.exec("ROLLBACK");
  }
}

function open(path: string, sync: "normal" | "full"): Database.Database {
  const Sqlite: typeof Database = createRequire(import.meta.url)("libsql");
  let database: Database.Database | undefined;
  try {
    mkdirSync(dirname(path), { recursive: true });
    database = new Sqlite(path);
    // Pages of 8 KB waste less than 4 KB ones around writes of a kilobyte or so.
    database.exec(`PRAGMA busy_timeout = 10000; PRAGMA page_size = 8192; PRAGMA foreign_keys = ON`);
    createTables(database, path);
    enterWalMode(database);
    database.exec(`PRAGMA synchronous = ${sync}`);
    return database;
  } catch (cause) {
    database?.close();
    if (cause instanceof EngineError) throw cause;
    throw new EngineError("store_failed", `Cannot open the store at ${path}: ${messageOf(cause)}`, { cause });
  }
}

function createTables(database: Database.Database, path: string): void {
  const first = (sql: string) => (database.prepare(sql).all([]) as Record<string, unknown>[])[0];
  function create(table: string, sql: string): void {
    const exists = () => first(`SELECT 1 FROM sqlite_schema WHERE name = '${table}'`) !== undefined;
    if (!exists()) inTransaction(database, "IMMEDIATE", () => exists() || database.exec(sql));
  }
  create("loopwright_format", TABLES + ADDED_TABLES);
  refuseNewerTables(Number(first("SELECT version FROM loopwright_format")?.version), path);
  try {
    create("loopwright_details", ADDED_TABLES);
  } catch (error) {
    if (!String((error as { code?: string }).code).startsWith("SQLITE_READONLY")) throw error;
    // A file that can only be read is read beside empty tables of the same names.
    database.exec(ADDED_TABLES.replaceAll("CREATE TABLE", "CREATE TEMP TABLE"));
  }
}

/** SQLite ignores its busy timeout for this one switch, which processes that start together on a new file race for. */
function enterWalMode(database: Database.Database): void {
  for (let attempt = 1; ; attempt++) {
    try {
      database.exec("PRAGMA journal_mode = WAL");
      return;
    } catch (error) {
      if (attempt === 500 || (error as { code?: string }).code !== "SQLITE_BUSY") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
    }
  }
}
