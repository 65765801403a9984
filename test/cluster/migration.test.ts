import { readFileSync } from "node:fs";
import { collection } from "@loopwright/engine";
import { postgresStore } from "loopwright/postgres";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { contentsOf, expectMigrated, openInEightProcesses } from "../compatibility/migration.ts";
import { fixture } from "../compatibility/suite.ts";
import { PASSWORD, sql, startPostgres } from "./servers.mjs";

const postgres = await startPostgres();
afterAll(postgres.stop);

/** Ends the connection after as many commands on tables as `kill_at` says. */
const KILLER = `
  CREATE SEQUENCE commands; CREATE TABLE kill_at AS SELECT 0 AS command;
  CREATE FUNCTION kill() RETURNS event_trigger LANGUAGE plpgsql AS $$ BEGIN
    IF nextval('commands') = (SELECT command FROM kill_at) THEN PERFORM pg_terminate_backend(pg_backend_pid()), pg_sleep(9);
    END IF;
  END $$;
  CREATE EVENT TRIGGER kill ON ddl_command_end EXECUTE FUNCTION kill()`;

function open(url) {
  const store = postgresStore(url, { retryMs: 0 });
  onTestFinished(() => store.close());
  return store;
}

describe.each([1, 2])("a PostgreSQL store of format %i", (format) => {
  async function copy() {
    const url = await postgres.database();
    await sql(url, readFileSync(fixture(format, "postgres.sql"), "utf8"));
    return { url, query: (text) => sql(url, text) };
  }

  test("loses nothing when its migration is killed at any statement", async () => {
    const { url, query } = await copy();
    const before = await contentsOf(query);
    await query(KILLER);
    let killAt = 1;
    for (; ; killAt++) {
      await query(`UPDATE kill_at SET command = ${killAt}; SELECT setval('commands', 1, false)`);
      if (
        await open(url)
          .list()
          .catch(() => false)
      )
        break;
      expect(await contentsOf(query)).toEqual(before);
    }
    expect(killAt).toBeGreaterThan(7);
    await expectMigrated(query, before);
  });

  test("is migrated once by eight processes that start together", async () => {
    const { url, query } = await copy();
    await openInEightProcesses(url, query);
  });

  test("tells a role that may not migrate it what to run, and then lets it use the new tables", async () => {
    const { url, query } = await copy();
    const role = `app${format}`;
    await query(
      `CREATE ROLE ${role} LOGIN PASSWORD '${PASSWORD}'; GRANT ALL ON ALL TABLES IN SCHEMA public TO ${role}`,
    );
    const store = open(url.replace("tester", role));
    await expect(store.list()).rejects.toThrow(/Run "loopwright runs --store …" on it once as the role that owns/);
    await open(url).list();
    expect(await collection(store, "notes").put("a", 1)).toBe(true);
  });
});
