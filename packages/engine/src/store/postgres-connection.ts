// The connection to a PostgreSQL server: the driver, the pool, and retrying through a restart. postgres.ts has the SQL.
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf, WorkflowError } from "@loopwright/base";
import type { Pool, QueryResultRow } from "pg";
import { EngineError } from "../errors/errors.ts";

/** Runs one statement. It may be sent more than once, so it must be safe to repeat. */
export type Query = <Row extends QueryResultRow>(sql: string, ...parameters: unknown[]) => Promise<Row[]>;

export interface Connection {
  readonly query: Query;
  /** Calls `listener` on each NOTIFY of this channel, from a connection of its own. Gives the undo. */
  listen(channel: string, listener: () => void): () => void;
  close(): Promise<void>;
}

interface Settings {
  /** Names the database in errors, as in "the store". */
  readonly what: string;
  readonly maxConnections: number;
  readonly retryMs: number;
  /** Runs before the first statement. `database` names the database, without its password. */
  prepare(query: Query, database: string): Promise<void>;
}

const CONNECT_TIMEOUT_MS = 10_000;
/** A server that has vanished from the network never answers, and never closes the connection either. */
const REPLY_TIMEOUT_MS = 60_000;

/** A lost connection, a shutdown or start-up, no free connection, a clash of transactions, a demoted primary. */
const PASSING = /^(08...|57P0[123]|53300|40001|40P01|25006)$/;
/** PgBouncer reports a wrong password with this, as well as a server that has gone away. */
const PROTOCOL_VIOLATION = "08P01";
const LISTEN_AGAIN_MS = 1000;

// Stricter than the driver, which reads a password with a bare "/", "?" or "#" as a host or a database, and quotes it.
const URL_SHAPE =
  /^postgres(?:ql)?:\/\/(?:[^/?#]*@)?((?:\[[\da-f:.]+\]|[^:@/?#]*)(?::\d+)?(?:\/[^@?#]*)?)(?:\?[^@#=]*=[^#]*)?$/i;

/** The SQLSTATE of an error that the server sent. Errors of the network have none. */
export function sqlStateOf(error: unknown): string | undefined {
  return error instanceof Error && "severity" in error && "code" in error ? String(error.code) : undefined;
}

export const inMs = (column: string) => `floor(extract(epoch FROM ${column}) * 1000)::float8`;

export function connect(url: string, { what, maxConnections, retryMs, prepare }: Settings): Connection {
  const database = withoutPassword(url);
  let pool: Promise<Pool> | undefined;
  let prepared: Promise<void> | undefined;
  let reached = false;
  let closed = false;

  /** Silence from a server that has never answered is more likely a wrong address than a restart. */
  function mayPass(error: unknown): boolean {
    const state = sqlStateOf(error);
    return state === undefined || state === PROTOCOL_VIOLATION ? reached : PASSING.test(state);
  }

  async function send<Row extends QueryResultRow>(sql: string, ...parameters: unknown[]): Promise<Row[]> {
    let giveUpAt: number | undefined;
    for (let waitMs = 20; ; waitMs = Math.min(waitMs * 2, 1000)) {
      if (closed) throw new Error("it has been closed");
      pool ??= openPool(url, maxConnections);
      try {
        const { rows } = await (await pool).query<Row>(sql, parameters);
        reached = true;
        return rows;
      } catch (cause) {
        if (!mayPass(cause)) throw cause;
        giveUpAt ??= performance.now() + retryMs;
        if (performance.now() >= giveUpAt) {
          throw new Error(`PostgreSQL at ${database} was out of reach for ${retryMs} ms: ${reasonOf(cause)}`, {
            cause,
          });
        }
        await sleep(waitMs * (1 - Math.random() / 2));
      }
    }
  }

  function ready(): Promise<void> {
    prepared ??= prepare(send, database).catch((cause) => {
      prepared = undefined;
      if (cause instanceof EngineError) throw cause;
      throw new EngineError("store_failed", `Cannot open ${what} at ${database}: ${reasonOf(cause)}`, { cause });
    });
    return prepared;
  }

  const listening = new Set<AbortController>();

  /** Failures are not reported: whoever listens also polls, and hears of a store that is down from that. */
  async function listenUntil(signal: AbortSignal, channel: string, listener: () => void): Promise<void> {
    while (!signal.aborted) {
      const client = new (await loadDriver()).Client(clientSettings(url));
      const ended = new Promise((resolve) => client.on("error", resolve).on("end", () => resolve(undefined)));
      const end = () => client.end().catch(() => {});
      signal.addEventListener("abort", end);
      client.on("notification", listener);
      const listen = () => client.connect().then(() => client.query(`LISTEN ${channel}`));
      if (!signal.aborted && (await listen().catch(() => false))) await ended;
      signal.removeEventListener("abort", end);
      await end();
      await sleep(LISTEN_AGAIN_MS, undefined, { signal }).catch(() => {});
    }
  }

  return {
    async query(sql, ...parameters) {
      await ready();
      return send(sql, ...parameters);
    },

    listen(channel, listener) {
      const controller = new AbortController();
      listening.add(controller);
      if (!closed) listenUntil(controller.signal, channel, listener).catch(() => {});
      return () => {
        listening.delete(controller);
        controller.abort();
      };
    },

    async close() {
      if (closed) return;
      closed = true;
      for (const controller of listening) controller.abort();
      await (await pool?.catch(() => undefined))?.end();
    },
  };
}

function withoutPassword(url: unknown): string {
  const database = typeof url === "string" ? URL_SHAPE.exec(url)?.[1] : undefined;
  if (database !== undefined) return `postgres://${database}`;
  const wanted = "postgresStore() takes a string such as postgres://user:password@host:5432/database.";
  const fix = url === undefined ? "It was given undefined." : `Percent-encode any "/", "?" or "#" in the password.`;
  throw new WorkflowError("invalid_input", `${wanted} ${fix}`);
}

/** A host with several addresses fails with one error for each, and no message of its own. */
const reasonOf = (error: unknown) => messageOf(error instanceof AggregateError ? error.errors[0] : error);

async function loadDriver() {
  const { default: pg } = await import("pg").catch((cause) => {
    if (cause?.code !== "ERR_MODULE_NOT_FOUND") throw cause;
    throw new EngineError("store_failed", `postgresStore() needs the "pg" package. Run: npm install pg`, { cause });
  });
  return pg;
}

const clientSettings = (connectionString: string) => ({
  connectionString,
  fallback_application_name: "loopwright",
  connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
  query_timeout: REPLY_TIMEOUT_MS,
  keepAlive: true,
});

async function openPool(url: string, max: number): Promise<Pool> {
  const pool = new (await loadDriver()).Pool({ ...clientSettings(url), max, allowExitOnIdle: true });
  // An idle connection that breaks has already left the pool. With no listener, its error would end the process.
  return pool.on("error", () => {});
}
