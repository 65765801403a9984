// A connection to a SQLite file that several processes share. The store, the model cache and the search index use it.
// The driver ships a SQLite from 3.51.3 on: before that, a checkpoint that races another process's write can lose it.
import { mkdirSync } from "node:fs";
import { open as openFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { messageOf } from "@loopwright/base";
import type * as Driver from "@photostructure/sqlite";
import { EngineError } from "../errors/errors.ts";

export type Parameter = string | number | Uint8Array | null;

export interface Connection {
  /** Runs statements that take no parameters. */
  exec(sql: string): void;
  /** Runs a statement, and gives the number of rows that it changed. */
  changes(sql: string, ...parameters: Parameter[]): number;
  rows<Row>(sql: string, ...parameters: Parameter[]): Row[];
  transaction<T>(mode: "IMMEDIATE" | "DEFERRED", work: () => T): T;
  /** Resolves once every commit so far is on the disk itself. Callers that wait at the same time share one sync. */
  sync(): Promise<void>;
  close(): void;
}

interface SqliteSettings {
  /** Names the file in errors, as in "the store". */
  readonly what: string;
  /** Makes or checks the tables. It runs before the first statement. */
  prepare(connection: Connection): void;
  /** Whether each commit waits for the disk. */
  readonly syncsEveryCommit?: boolean;
}

const SQLITE_BUSY = 5;

/** SQLite's own number for the kind of an error. */
export const sqliteCodeOf = (error: unknown): number => Object(error).errcode & 0xff;

/** The file is opened on first use. */
export function connect(path: string, { what, prepare, syncsEveryCommit }: SqliteSettings): Connection {
  const statements = new Map<string, Driver.StatementSyncInstance>();
  let database: Driver.DatabaseSyncInstance | undefined;
  let closed = false;
  let lastSync: Promise<unknown> = Promise.resolve();
  let nextSync: Promise<void> | undefined;

  function opened(): Driver.DatabaseSyncInstance {
    if (closed) throw new Error("it has been closed");
    if (database) return database;
    try {
      const { DatabaseSync }: typeof Driver = createRequire(import.meta.url)("@photostructure/sqlite");
      mkdirSync(dirname(path), { recursive: true });
      database = new DatabaseSync(path);
      // Pages of 8 KB waste less than 4 KB ones around writes of a kilobyte or so. What is deleted is overwritten.
      database.exec("PRAGMA busy_timeout = 10000; PRAGMA page_size = 8192; PRAGMA secure_delete = ON");
      prepare(connection);
      enterWalMode(database);
      database.exec(`PRAGMA synchronous = ${syncsEveryCommit ? "full" : "normal"}`);
      return database;
    } catch (cause) {
      disconnect();
      if (cause instanceof EngineError) throw cause;
      throw new EngineError("store_failed", `Cannot open ${what} at ${path}: ${messageOf(cause)}`, { cause });
    }
  }

  function disconnect(): void {
    statements.clear();
    database?.close();
    database = undefined;
  }

  function statement(sql: string) {
    const prepared = statements.get(sql) ?? opened().prepare(sql);
    statements.set(sql, prepared);
    return prepared;
  }

  /** A commit goes to the write-ahead log, so syncing that file is enough. It happens off the main thread. */
  async function syncLog(): Promise<void> {
    const file = database?.location();
    if (!file) return;
    const log = await openFile(`${file}-wal`, "r+").catch((error) => {
      // The last connection to close syncs the log into the database, and deletes it.
      if (error.code !== "ENOENT") throw error;
    });
    await log?.datasync().finally(() => log.close());
  }

  const connection: Connection = {
    exec: (sql) => opened().exec(sql),
    changes: (sql, ...parameters) => Number(statement(sql).run(...parameters).changes),
    rows: <Row>(sql: string, ...parameters: Parameter[]) => statement(sql).all(...parameters) as Row[],

    transaction(mode, work) {
      const database = opened();
      try {
        statement(`BEGIN ${mode}`).run();
        const result = work();
        statement("COMMIT").run();
        return result;
      } finally {
        if (database.isTransaction) database.exec("ROLLBACK");
      }
    },

    sync() {
      // A sync that is under way may have begun before the caller's commit, so the caller joins the next one.
      nextSync ??= lastSync.then(() => {
        nextSync = undefined;
        return syncLog();
      });
      lastSync = nextSync.catch(() => {});
      return nextSync;
    },

    close() {
      closed = true;
      // The driver lets go of the file only once its statements are collected, so the log is emptied into it now. If
      // another process is busy with the file, that one will do it.
      database?.exec("PRAGMA busy_timeout = 0; PRAGMA wal_checkpoint(TRUNCATE)");
      disconnect();
    },
  };
  return connection;
}

/** SQLite ignores its busy timeout for this one switch, which processes that start together on a new file race for. */
function enterWalMode(database: Driver.DatabaseSyncInstance): void {
  for (let attempt = 1; ; attempt++) {
    try {
      database.exec("PRAGMA journal_mode = WAL");
      return;
    } catch (error) {
      if (attempt === 500 || sqliteCodeOf(error) !== SQLITE_BUSY) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
    }
  }
}
