import { postgresStore } from "loopwright/postgres";
import pg from "pg";
import { afterAll, onTestFinished, vi } from "vitest";
import { failureSuite, injected } from "../stores/failures.ts";
import { startPostgres } from "./servers.mjs";

const postgres = await startPostgres();
afterAll(postgres.stop);

const lost = () => injected("read ECONNRESET", { code: "ECONNRESET" });
const FAULTS = {
  busy: () => injected("canceling statement due to lock timeout", { severity: "ERROR", code: "55P03" }),
  "disk full": () => injected("could not extend file", { severity: "ERROR", code: "53100" }),
  "connection lost before the commit": lost,
  "connection lost after the commit": lost,
};

failureSuite("PostgreSQL", Object.keys(FAULTS), async (fault, isChosen) => {
  const url = await postgres.database();
  const [store, witness] = [postgresStore(url), postgresStore(url)];
  const { query } = pg.Pool.prototype;
  vi.spyOn(pg.Pool.prototype, "query").mockImplementation(async function (...args) {
    if (!isChosen()) return query.apply(this, args);
    if (fault.includes("after")) await query.apply(this, args);
    throw FAULTS[fault]();
  });
  onTestFinished(async () => {
    vi.restoreAllMocks();
    await Promise.all([store.close(), witness.close()]);
  });
  await store.list();
  return { store, witness };
});
