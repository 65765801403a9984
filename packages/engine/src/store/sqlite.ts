import { mkdirSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import type Database from "libsql";
import { Fault, messageOf } from "../errors.ts";
import { checkRules, is, required } from "../options.ts";
import { FORMAT } from "./log.ts";
import { createStore, leaseOf, refuseNewerFormat } from "./store.ts";
import type { RunFilter, RunSummary, Store, StoreOptions } from "./types.ts";

export interface SqliteOptions extends StoreOptions {
  /**
   * "normal" keeps every commit through a crash of the process, but a power cut may take the last few. "full" keeps
   * them through that too, at the price of a disk sync for each.
   */
  sync?: "normal" | "full" | undefined;
}

// A write's key is its run's number in the high bits and its own index in the low 32. With no second index and no
// change to the run's row, a step dirties one page.
const SCHEMA = `
  CREATE TABLE loopwright_format (version INTEGER NOT NULL);
  INSERT INTO loopwright_format VALUES (${FORMAT});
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

const OF_RUN = "key BETWEEN number << 32 AND (number << 32) + 4294967295";
const REVISION = `(SELECT (key & 4294967295) + 1 FROM loopwright_writes WHERE ${OF_RUN} ORDER BY key DESC LIMIT 1)`;
/** Takes the time as a parameter. */
const STATUS = "iif(status = 'running' AND lease_until <= ?, 'crashed', status)";

// libsql aborts the process when a boolean or a Buffer is bound.
type Parameter = string | number | null;

/** A store in one SQLite file, which several processes may share. The file is opened on first use. */
export function sqliteStore(path: string, options: SqliteOptions = {}): Store {
  checkRules("sqliteStore()", { path }, { path: required(is.label) });
  const leaseMs = leaseOf("sqliteStore()", options, { sync: is.oneOf("normal", "full") });
  const statements = new Map<string, Database.Statement<[Parameter[]]>>();
  let database: Database.Database | undefined;
  let closed = false;

  function connection(): Database.Database {
    if (closed) throw new Error("it has been closed");
    database ??= open(path, options.sync ?? "normal");
    return database;
  }

  function statement(sql: string) {
    const prepared = statements.get(sql) ?? connection().prepare<[Parameter[]]>(sql);
    statements.set(sql, prepared);
    return prepared;
  }
  const changes = (sql: string, ...parameters: Parameter[]) => statement(sql).run(parameters).changes > 0;
  const rows = (sql: string, ...parameters: Parameter[]) =>
    statement(sql).all(parameters) as Record<string, Parameter>[];

  /** A lease's end and the present, in that order. */
  const times = () => [Date.now() + leaseMs, Date.now()];

  const append = (id: string, owner: string, index: number, text: string) =>
    changes(
      "INSERT INTO loopwright_writes SELECT (number << 32) + ?, ? FROM loopwright_runs WHERE id = ? AND owner = ?",
      ...[index, text, id, owner],
    );

  const list = (filter: RunFilter): RunSummary[] => {
    const { id, prefix, workflow, status, limit = -1, offset = 0 } = filter;
    const tests: [string, ...Parameter[]][] = [["1"]];
    if (id !== undefined) tests.push(["id = ?", id]);
    if (prefix !== undefined) tests.push(["id >= ? AND id < ? || x'ff'", prefix, prefix]);
    if (workflow !== undefined) tests.push(["workflow = ?", workflow]);
    if (status !== undefined) tests.push([`${STATUS} = ?`, Date.now(), status]);
    const found = rows(
      `SELECT id, workflow, ${STATUS} AS status, created_at AS createdAt, updated_at AS updatedAt, steps, usage,
         ${REVISION} AS revision, follows
       FROM loopwright_runs WHERE ${tests.map(([sql]) => sql).join(" AND ")} ORDER BY number DESC LIMIT ? OFFSET ?`,
      ...[Date.now(), ...tests.flatMap(([, ...parameters]) => parameters), limit, offset],
    ) as unknown as (Omit<RunSummary, "usage"> & { usage: string })[];
    return found.map(({ follows, ...run }) => ({ ...run, usage: JSON.parse(run.usage), ...(follows && { follows }) }));
  };

  return createStore({
    leaseMs,

    create: async ({ id, workflow, follows }, owner, text) =>
      transact(connection(), "IMMEDIATE", () => {
        const created = changes(
          `INSERT INTO loopwright_runs (id, workflow, follows, status, owner, lease_until, updated_at, created_at)
           VALUES (?, ?, ?, 'running', ?, ?, ?, ?) ON CONFLICT (id) DO NOTHING`,
          ...[id, workflow, follows ?? null, owner, ...times(), Date.now()],
        );
        return created && append(id, owner, 0, text);
      }),

    claim: async (id, owner, revision) =>
      changes(
        `UPDATE loopwright_runs SET owner = ?, status = 'running', lease_until = ?, updated_at = ?
         WHERE id = ? AND status != 'done' AND (? IS NULL OR (${STATUS} != 'running' AND ${REVISION} = ?))`,
        ...[owner, ...times(), id, revision ?? null, Date.now(), revision ?? null],
      ),

    append: async (id, owner, index, text) => append(id, owner, index, text),

    renew: async (id, owner, { steps, usage }) =>
      changes(
        "UPDATE loopwright_runs SET lease_until = ?, updated_at = ?, steps = ?, usage = ? WHERE id = ? AND owner = ?",
        ...[...times(), steps, JSON.stringify(usage), id, owner],
      ),

    finish: async (id, owner, index, text, { status, steps, usage }) =>
      transact(
        connection(),
        "IMMEDIATE",
        () =>
          append(id, owner, index, text) &&
          changes(
            "UPDATE loopwright_runs SET owner = NULL, status = ?, updated_at = ?, steps = ?, usage = ? WHERE id = ?",
            ...[status, Date.now(), steps, JSON.stringify(usage), id],
          ),
      ),

    read: async (id) =>
      transact(connection(), "DEFERRED", () => {
        const [summary] = list({ id });
        const sql = `SELECT text FROM loopwright_runs, loopwright_writes WHERE id = ? AND ${OF_RUN} ORDER BY key`;
        return summary && { summary, texts: rows(sql, id).map(({ text }) => text as string) };
      }),

    list: async (filter) => list(filter),

    remove: async (id) =>
      transact(connection(), "IMMEDIATE", () => {
        const [run] = rows(
          `SELECT number FROM loopwright_runs WHERE id = ? AND ${STATUS} NOT IN ('paused', 'queued', 'running')
             AND NOT EXISTS (SELECT 1 FROM loopwright_runs WHERE follows = ?)`,
          ...[id, Date.now(), id],
        );
        const number = run?.number;
        if (number === undefined) return false;
        changes("DELETE FROM loopwright_writes WHERE key BETWEEN ? << 32 AND (? << 32) + 4294967295", number, number);
        return changes("DELETE FROM loopwright_runs WHERE number = ?", number);
      }),

    async close() {
      closed = true;
      statements.clear();
      // libsql would leave the WAL file at its full size. If another process is busy with it, that one will do this.
      database?.exec("PRAGMA busy_timeout = 0; PRAGMA wal_checkpoint(TRUNCATE)");
      database?.close();
      database = undefined;
    },
  });
}

function transact<T>(database: Database.Database, mode: "IMMEDIATE" | "DEFERRED", work: () => T): T {
  database.exec(`BEGIN ${mode}`);
  try {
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
    const opened = new Sqlite(path);
    database = opened;
    // Pages of 8 KB waste less than 4 KB ones around writes of a kilobyte or so.
    opened.exec(`PRAGMA busy_timeout = 10000; PRAGMA page_size = 8192; PRAGMA foreign_keys = ON`);
    const first = (sql: string) => (opened.prepare(sql).all([]) as Record<string, unknown>[])[0];
    const isSetUp = () => first("SELECT 1 FROM sqlite_schema WHERE name = 'loopwright_format'") !== undefined;
    if (!isSetUp()) transact(opened, "IMMEDIATE", () => isSetUp() || opened.exec(SCHEMA));
    refuseNewerFormat(Number(first("SELECT version FROM loopwright_format")?.version), path);
    enterWalMode(opened);
    opened.exec(`PRAGMA synchronous = ${sync}`);
    return opened;
  } catch (cause) {
    database?.close();
    if (cause instanceof Fault) throw cause;
    throw new Fault("store_failed", `Cannot open the store at ${path}: ${messageOf(cause)}`, { cause });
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
