// The way to a PostgreSQL server: the driver, the pool, and riding out a restart. postgres.ts has the SQL.
import { setTimeout as sleep } from "node:timers/promises";
import type { Pool, QueryResultRow } from "pg";
import { Fault, messageOf, WorkflowError } from "../errors.ts";

/** Runs one statement. It may be sent more than once, so it must be safe to repeat. */
export type Query = <Row extends QueryResultRow>(sql: string, ...parameters: unknown[]) => Promise<Row[]>;

export interface Connection {
  readonly query: Query;
  close(): Promise<void>;
}

interface Settings {
  readonly maxConnections: number;
  readonly retryMs: number;
  /** Runs before the first statement. `place` names the database, without its password. */
  prepare(query: Query, place: string): Promise<void>;
}

const CONNECT_TIMEOUT_MS = 10_000;
/** A server that has vanished from the network never answers, and never closes the connection either. */
const REPLY_TIMEOUT_MS = 60_000;

/** A lost connection, a shutdown or start-up, no free connection, a clash of transactions, a demoted primary. */
const PASSING = /^(08...|57P0[123]|53300|40001|40P01|25006)$/;

// Stricter than the driver, which reads a password with a bare "/", "?" or "#" as a host or a database, and quotes it.
const URL_SHAPE =
  /^postgres(?:ql)?:\/\/(?:[^/?#]*@)?((?:\[[\da-f:.]+\]|[^:@/?#]*)(?::\d+)?(?:\/[^@?#]*)?)(?:\?[^@#=]*=[^#]*)?$/i;

/** The SQLSTATE of an error that the server sent. Errors of the network have none. */
export function sqlStateOf(error: unknown): string | undefined {
  return error instanceof Error && "severity" in error && "code" in error ? String(error.code) : undefined;
}

export function connect(url: string, { maxConnections, retryMs, prepare }: Settings): Connection {
  const place = placeOf(url);
  let pool: Promise<Pool> | undefined;
  let prepared: Promise<void> | undefined;
  let reached = false;
  let closed = false;

  /** Silence from a server that has never answered is more likely a wrong address than a restart. */
  function mayPass(error: unknown): boolean {
    const state = sqlStateOf(error);
    return state === undefined ? reached : PASSING.test(state);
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
          throw new Error(`PostgreSQL at ${place} was out of reach for ${retryMs} ms: ${reasonOf(cause)}`, { cause });
        }
        await sleep(waitMs * (1 - Math.random() / 2));
      }
    }
  }

  return {
    async query(sql, ...parameters) {
      prepared ??= prepare(send, place).catch((cause) => {
        prepared = undefined;
        if (cause instanceof Fault) throw cause;
        throw new Fault("store_failed", `Cannot open the store at ${place}: ${reasonOf(cause)}`, { cause });
      });
      await prepared;
      return send(sql, ...parameters);
    },

    async close() {
      if (closed) return;
      closed = true;
      await (await pool?.catch(() => undefined))?.end();
    },
  };
}

function placeOf(url: unknown): string {
  const place = typeof url === "string" ? URL_SHAPE.exec(url)?.[1] : undefined;
  if (place !== undefined) return `postgres://${place}`;
  const wanted = "postgresStore() takes a string such as postgres://user:password@host:5432/database.";
  const mend = url === undefined ? "It was given undefined." : `Percent-encode any "/", "?" or "#" in the password.`;
  throw new WorkflowError("invalid_input", `${wanted} ${mend}`);
}

/** A host with several addresses fails with one error for each, and no message of its own. */
const reasonOf = (error: unknown) => messageOf(error instanceof AggregateError ? error.errors[0] : error);

async function openPool(connectionString: string, max: number): Promise<Pool> {
  const { default: pg } = await import("pg").catch((cause) => {
    if (cause?.code !== "ERR_MODULE_NOT_FOUND") throw cause;
    throw new Fault("store_failed", `postgresStore() needs the "pg" package. Run: npm install pg`, { cause });
  });
  const pool = new pg.Pool({
    connectionString,
    max,
    fallback_application_name: "loopwright",
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    query_timeout: REPLY_TIMEOUT_MS,
    keepAlive: true,
    allowExitOnIdle: true,
  });
  // An idle connection that breaks has already left the pool. With no listener, its error would end the process.
  return pool.on("error", () => {});
}
