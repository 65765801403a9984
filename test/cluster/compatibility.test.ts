import { readFileSync } from "node:fs";
import { postgresStore } from "loopwright/postgres";
import { afterAll } from "vitest";
import { compatibilitySuite, FORMATS, fixture } from "../compatibility/suite.ts";
import { sql, startPostgres } from "./servers.mjs";

const postgres = await startPostgres();
afterAll(postgres.stop);

for (const format of FORMATS) {
  const url = await postgres.database();
  await sql(url, readFileSync(fixture(format, "postgres.sql"), "utf8"));
  const store = postgresStore(url);
  afterAll(() => store.close());
  compatibilitySuite(format, "postgres", { store, url });
}
