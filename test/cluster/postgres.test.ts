import { once } from "node:events";
import { connect, createServer } from "node:net";
import { inspect } from "node:util";
import { workflow } from "loopwright";
import { postgresStore } from "loopwright/postgres";
import pg from "pg";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { collectionSuite } from "../stores/collections.ts";
import { storeSuite } from "../stores/conformance.ts";
import { timeSuite } from "../stores/time-suite.ts";
import { freePort, PASSWORD, sql, startPostgres, until } from "./servers.mjs";

const postgres = await startPostgres();
afterAll(postgres.stop);

collectionSuite("PostgreSQL", async (options) => postgresStore(await postgres.schema(), options));
storeSuite("PostgreSQL", async (options) => postgresStore(await postgres.schema(), options));
timeSuite("PostgreSQL", async (options) => postgresStore(await postgres.schema(), options));

function open(url, options?) {
  const store = postgresStore(url, options);
  onTestFinished(() => store.close());
  return store;
}

/** Counts to `to`, with one record in each step. */
const counting = (to, work = (_n) => {}) =>
  workflow({
    name: "counting",
    state: z.object({ seen: z.array(z.number()).default([]) }),
    start: "count",
    nodes: {
      async count({ seen }, ctx) {
        await ctx.record("work", () => work(seen.length));
        return { seen: [...seen, seen.length] };
      },
    },
    edges: { count: ({ seen }) => (seen.length < to ? "count" : "end") },
  });
const upTo = (count) => Array.from({ length: count }, (_, n) => n);

describe("setting up", () => {
  test("stores that open an empty database together all succeed", async () => {
    const url = await postgres.database();
    await Promise.all(upTo(12).map(() => counting(1).run({}, { store: open(url) })));
    expect(await open(url).list({ status: "done" })).toHaveLength(12);
    expect(await sql(url, "SELECT version FROM loopwright_format")).toEqual([{ version: 3 }]);
  });

  test("a newer format is refused", async () => {
    const url = await postgres.database();
    await open(url).list();
    await sql(url, "UPDATE loopwright_format SET version = 99");
    await expect(open(url).list()).rejects.toMatchObject({
      code: "store_failed",
      message: expect.stringMatching(/format 99.*Upgrade/),
    });
  });

  test("a role that may only read can list and load", async () => {
    const url = await postgres.database();
    const { id } = await counting(2).run({}, { store: open(url) });
    await sql(url, `CREATE ROLE reader LOGIN PASSWORD '${PASSWORD}' IN ROLE pg_read_all_data`);
    expect((await open(url.replace("tester", "reader")).load(id)).state).toEqual({ seen: [0, 1] });
  });

  test("a search path keeps two stores in one database apart", async () => {
    const url = await postgres.database();
    await sql(url, "CREATE SCHEMA other");
    await counting(1).run({}, { store: open(url) });
    expect(await open(`${url}?options=-csearch_path%3Dother`).list()).toEqual([]);
  });

  test("a database that appears later is found by the same store", async () => {
    const url = await postgres.database();
    const store = open(`${url}_later`);
    await expect(store.list()).rejects.toThrow(/Cannot open the store.*does not exist/);
    await sql(url, `CREATE DATABASE ${url.split("/").at(-1)}_later`);
    expect(await store.list()).toEqual([]);
  });

  test("no error shows the password", async () => {
    const [here, nowhere] = [`127.0.0.1:${postgres.port}`, `127.0.0.1:${await freePort()}`];
    const cases = [
      [`postgres://tester:hunter2@${here}/postgres`, /authentication failed/],
      [`postgres://tester@${here}/postgres?password=hunter2`, /authentication failed/],
      [`postgres://tester:hunter2@hunter2@${nowhere}/postgres`, /ECONNREFUSED/],
      [`postgres://tester:12/hunter2@${here}/postgres`, /Percent-encode/],
      [`postgres://tester:12?hunter2@${here}/postgres`, /Percent-encode/],
      [`postgres://tester:hunter2#@${here}/postgres`, /Percent-encode/],
      [`mysql://tester:hunter2@${here}/postgres`, /such as postgres:/],
      [new URL(`postgres://tester:hunter2@${here}/postgres`), /takes a string/],
    ];
    for (const [url, message] of cases) {
      const error = await (async () => open(url).list())().catch((error) => error);
      expect(error.message).toMatch(message);
      expect(inspect(error, { depth: 10 })).not.toContain("hunter2");
    }
  });
});

describe("two runners at once", () => {
  const run = { id: "r", workflow: "w" };

  /** Runs `statement` and holds its row lock until `rival` is waiting for it. */
  async function overtake(url, statement, rival) {
    const client = new pg.Client(url);
    await client.connect();
    await client.query(`BEGIN; ${statement}`);
    const outcome = rival();
    await until("the rival waits", async () => (await sql(url, "SELECT 1 FROM pg_locks WHERE NOT granted")).length);
    await client.query("COMMIT");
    await client.end();
    return outcome;
  }

  test.each(["read committed", "serializable"])("at %s, a write behind a claim is refused", async (level) => {
    const url = await postgres.database();
    await sql(url, `ALTER DATABASE ${url.split("/").at(-1)} SET default_transaction_isolation = '${level}'`);
    const { backend } = open(url);
    await backend.create(run, "old", "[]");
    const claim = "UPDATE loopwright_runs SET owner = 'new'";
    expect(await overtake(url, claim, () => backend.append("r", "old", 1, "[]"))).toBe(false);
    expect((await backend.read("r")).texts).toHaveLength(1);
  });

  test("a claim behind a write is refused, as it has not read that write", async () => {
    const url = await postgres.database();
    const { backend } = open(url, { leaseMs: 1 });
    await backend.create(run, "old", "[]");
    await until("the lease ends", async () => (await backend.list({ status: "crashed" })).length);
    const write = "UPDATE loopwright_runs SET revision = 2";
    expect(await overtake(url, write, () => backend.claim("r", "new", 1))).toBe(false);
  });

  test("a machine whose clock is an hour ahead does not find a live run crashed", async () => {
    const url = await postgres.database();
    await open(url, { leaseMs: 600_000 }).backend.create(run, "owner", "[]");
    const { now } = Date;
    Date.now = () => now() + 3_600_000;
    onTestFinished(() => {
      Date.now = now;
    });
    expect(await open(url).list()).toMatchObject([{ status: "running" }]);
    expect(await open(url).backend.claim("r", "hasty", 1)).toBe(false);
  });
});

describe("outages", () => {
  /** A proxy that cuts the connection in place of the reply to every other statement that changes a run. */
  async function losingReplies(url) {
    const proxy = { lost: 0, url: "" };
    let changes = 0;
    const server = createServer((client) => {
      const upstream = connect(postgres.port, "127.0.0.1");
      let doomed = false;
      client.on("data", (bytes) => {
        doomed = /(UPDATE|INSERT INTO) loopwright_runs(?! SET user_id)/.test(bytes) && ++changes % 2 === 1;
        upstream.write(bytes);
      });
      upstream.on("data", (bytes) => {
        if (!doomed) return client.write(bytes);
        proxy.lost++;
        upstream.destroy();
      });
      client.on("error", () => {}).on("close", () => upstream.destroy());
      upstream.on("error", () => {}).on("close", () => client.destroy());
    }).listen(0, "127.0.0.1");
    await once(server, "listening");
    onTestFinished(() => void server.close());
    proxy.url = url.replace(`:${postgres.port}/`, `:${server.address().port}/`);
    return proxy;
  }

  test("a create, claim, append or finish whose reply is lost takes effect once", async () => {
    const proxy = await losingReplies(await postgres.database());
    const store = open(proxy.url, { leaseMs: 600_000 });
    const worked = [];
    const flow = counting(3, (n) => void worked.push(n));
    await expect(flow.run({}, { id: "r", store, maxSteps: 1 })).rejects.toMatchObject({ code: "step_limit" });
    expect((await flow.resume("r", { store, maxSteps: 3 })).state.seen).toEqual([0, 1, 2]);

    const stored = await store.load("r");
    expect(worked).toEqual([0, 1, 2]);
    expect(stored.events.map(({ seq }) => seq)).toEqual(upTo(stored.events.length));
    expect(proxy.lost).toBe(stored.revision + 1);
  });

  test("runs go on through a crash of the server, and nothing committed is lost", async () => {
    const store = open(await postgres.database(), { retryMs: 120_000 });
    const worked = upTo(8).map(() => []);
    let steps = 0;
    let restart = Promise.resolve();
    const onEvent = ({ type }) => {
      if (type === "node.end" && ++steps === 80) restart = postgres.crash().then(postgres.start);
    };
    const runs = worked.map((list) => counting(40, (n) => void list.push(n)).run({}, { store, onEvent }));
    const results = await Promise.all(runs);
    await restart;

    expect(worked).toEqual(worked.map(() => upTo(40)));
    for (const { id, trace } of results) expect(await store.load(id)).toMatchObject({ status: "done", trace });
  });

  test("an outage longer than retryMs fails the run, which resumes afterwards", async () => {
    const store = open(await postgres.database(), { retryMs: 200 });
    const worked = [];
    const flow = counting(4, async (n) => {
      if (worked.push(n) === 3) await postgres.crash();
    });
    const error = await flow.run({}, { id: "r", store }).catch((error) => error);
    await postgres.start();
    expect(error).toMatchObject({ code: "store_failed", message: expect.stringContaining("out of reach for 200 ms") });
    expect(inspect(error, { depth: 10 })).not.toContain(PASSWORD);

    expect((await flow.resume("r", { store, takeOver: true })).state.seen).toEqual([0, 1, 2, 3]);
    expect(worked).toEqual([0, 1, 2, 2, 3]);
  });

  test("idle connections that the server ends harm nothing", async () => {
    const url = await postgres.database();
    const store = open(url);
    await Promise.all(upTo(5).map(() => store.list()));
    const ended = await sql(
      url,
      `SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity
       WHERE datname = current_database() AND application_name = 'loopwright'`,
    );
    expect(ended.length).toBeGreaterThan(0);
    expect(await store.list()).toEqual([]);
  });
});
