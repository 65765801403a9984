// The SQLite file behind modelCache. `replies` holds each request's replies by occurrence, counted from 0. `claims`
// notes which call of a run has which occurrence, so that the count carries on when another process resumes the run.
import { resolve } from "node:path";
import { messageOf } from "@loopwright/base";
import { type Connection, connect } from "@loopwright/engine/sqlite";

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

const HAS_KEY = "request = ? AND occurrence = ?";

export function openCacheFile(given: string): CacheFile {
  const path = resolve(given);
  let connection: Connection | undefined;
  const prepare = (db: Connection) => db.transaction("IMMEDIATE", () => db.exec(SCHEMA));

  function transact<T>(work: (db: Connection) => T): T {
    connection ??= connect(path, { what: "the file", prepare });
    try {
      return connection.transaction("IMMEDIATE", () => work(connection as Connection));
    } catch (error) {
      throw new Error(`Cannot use the model cache at ${path}: ${messageOf(Object(error).cause ?? error)}`, {
        cause: error,
      });
    }
  }

  const read = (db: Connection, key: ReplyKey) =>
    db.rows<{ reply: string }>(`SELECT reply FROM loopwright_cache_replies WHERE ${HAS_KEY}`, ...key)[0]?.reply;
  const write = (db: Connection, key: ReplyKey, text: string) =>
    void db.changes("INSERT OR IGNORE INTO loopwright_cache_replies VALUES (?, ?, ?)", ...key, text);

  return {
    claim: (request, runId, callId) =>
      transact((db) => {
        const sql = "SELECT occurrence, call FROM loopwright_cache_claims WHERE run = ? AND request = ? ORDER BY 1";
        const claims = db.rows<{ occurrence: number; call: string }>(sql, runId, request);
        const own = claims.find(({ call }) => call === callId)?.occurrence;
        const gap = claims.findIndex(({ occurrence }, index) => occurrence !== index);
        const key = [request, own ?? (gap < 0 ? claims.length : gap)] as const;
        db.changes("INSERT OR IGNORE INTO loopwright_cache_claims VALUES (?, ?, ?, ?)", runId, ...key, callId);
        return { key, text: read(db, key) };
      }),
    put: (key, text) => transact((db) => write(db, key, text)),
    release: (key, runId, deleteReply) =>
      transact((db) => {
        db.changes(`DELETE FROM loopwright_cache_claims WHERE run = ? AND ${HAS_KEY}`, runId, ...key);
        if (deleteReply) db.changes(`DELETE FROM loopwright_cache_replies WHERE ${HAS_KEY}`, ...key);
      }),
    getAll: (requests) => transact((db) => requests.map((request) => read(db, [request, 0]))),
    putAll: (answers) => void transact((db) => answers.map(([request, text]) => write(db, [request, 0], text))),
    close() {
      connection?.close();
      connection = undefined;
    },
  };
}
