// The SQLite file behind modelCache. `replies` holds each request's replies by occurrence, counted from 0. `claims`
// notes which call of a run has which occurrence, so that the count carries on when another process resumes the run.
import { mkdirSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, resolve } from "node:path";
import type Database from "libsql";

const SCHEMA = `
  CREATE TABLE IF NOT EXISTS loopwright_cache_replies (
    request TEXT NOT NULL, occurrence INTEGER NOT NULL, reply TEXT NOT NULL, PRIMARY KEY (request, occurrence)
  );
  CREATE TABLE IF NOT EXISTS loopwright_cache_claims (
    run TEXT NOT NULL, request TEXT NOT NULL, occurrence INTEGER NOT NULL, call TEXT NOT NULL,
    PRIMARY KEY (run, request, occurrence)
  ) WITHOUT ROWID;`;

type ReplyKey = readonly [request: string, occurrence: number];

export interface CacheFile {
  /** Gives the call the first occurrence that its run has not used, with the reply if there is one. */
  claim(request: string, runId: string, callId: string): { key: ReplyKey; text: string | undefined };
  put(key: ReplyKey, text: string): void;
  /** Frees the occurrence for the run's next call. */
  release(key: ReplyKey, runId: string, deleteReply: boolean): void;
  /** For requests that have only one answer, such as a text's vector. Each is one transaction. */
  getAll(requests: string[]): (string | undefined)[];
  putAll(answers: [request: string, text: string][]): void;
  close(): void;
}

type Query = (sql: string, ...parameters: (string | number)[]) => Record<string, unknown>[];

export function openCacheFile(given: string): CacheFile {
  const path = resolve(given);
  let database: Database.Database | undefined;

  function close(): void {
    if (database?.inTransaction) database.exec("ROLLBACK");
    database?.close();
    database = undefined;
  }

  // The lock is taken by BEGIN, since libsql leaves a prepared statement open if it is the one that times out.
  function transact<T>(work: (query: Query) => T): T {
    try {
      database ??= open(path);
      const opened = database;
      opened.exec("BEGIN IMMEDIATE");
      const result = work((sql, ...parameters) => opened.prepare(sql).all(parameters) as Record<string, unknown>[]);
      opened.exec("COMMIT");
      return result;
    } catch (cause) {
      close();
      throw new Error(`Cannot use the model cache at ${path}: ${(cause as Error).message}`, { cause });
    }
  }

  const HAS_KEY = "request = ? AND occurrence = ?";
  return {
    claim: (request, runId, callId) =>
      transact((query) => {
        const claims = query(
          "SELECT occurrence, call FROM loopwright_cache_claims WHERE run = ? AND request = ? ORDER BY 1",
          runId,
          request,
        );
        const own = claims.find(({ call }) => call === callId)?.occurrence as number | undefined;
        const gap = claims.findIndex(({ occurrence }, index) => occurrence !== index);
        const key = [request, own ?? (gap < 0 ? claims.length : gap)] as const;
        query("INSERT OR IGNORE INTO loopwright_cache_claims VALUES (?, ?, ?, ?)", runId, ...key, callId);
        const [found] = query(`SELECT reply FROM loopwright_cache_replies WHERE ${HAS_KEY}`, ...key);
        return { key, text: found?.reply as string | undefined };
      }),
    put: (key, text) =>
      void transact((query) => query("INSERT OR IGNORE INTO loopwright_cache_replies VALUES (?, ?, ?)", ...key, text)),
    release: (key, runId, deleteReply) =>
      transact((query) => {
        query(`DELETE FROM loopwright_cache_claims WHERE run = ? AND ${HAS_KEY}`, runId, ...key);
        if (deleteReply) query(`DELETE FROM loopwright_cache_replies WHERE ${HAS_KEY}`, ...key);
      }),
    getAll: (requests) =>
      transact((query) =>
        query(
          "SELECT reply FROM json_each(?) LEFT JOIN loopwright_cache_replies ON request = value ORDER BY key",
          JSON.stringify(requests),
        ).map(({ reply }) => (reply as string | null) ?? undefined),
      ),
    putAll: (answers) =>
      void transact((query) =>
        query(
          "INSERT OR IGNORE INTO loopwright_cache_replies SELECT value ->> 0, 0, value ->> 1 FROM json_each(?)",
          JSON.stringify(answers),
        ),
      ),
    close,
  };
}

function open(path: string): Database.Database {
  const Sqlite: typeof Database = createRequire(import.meta.url)("libsql");
  mkdirSync(dirname(path), { recursive: true });
  const database = new Sqlite(path);
  try {
    database.exec(`PRAGMA busy_timeout = 10000; BEGIN IMMEDIATE; ${SCHEMA} COMMIT`);
    enterWalMode(database);
    return database;
  } catch (error) {
    database.close();
    throw error;
  }
}

/** SQLite does not wait for a lock for this switch. If another process has the lock, that one makes the switch. */
function enterWalMode(database: Database.Database): void {
  try {
    database.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = normal");
  } catch (error) {
    if ((error as { code?: string }).code !== "SQLITE_BUSY") throw error;
  }
}
