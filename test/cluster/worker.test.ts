// The worker of loopwright/worker, on PostgreSQL and with no Temporal.
import { runQueue } from "loopwright";
import { postgresStore } from "loopwright/postgres";
import { startWorker } from "loopwright/worker";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { raceDeadlines } from "../worker/deadline-races.mjs";
import { soak } from "../worker/soak/soak.mjs";
import { review } from "./flows.mjs";
import { startPostgres, until } from "./servers.mjs";

const postgres = await startPostgres();
afterAll(postgres.stop);

function open(url, options = {}) {
  const store = postgresStore(url, options);
  onTestFinished(store.close);
  return store;
}

test("runs end right and no finished record runs again, though workers are killed", async () => {
  expect((await soak({ url: await postgres.database(), runs: 40, kills: 2, seed: 2 })).killed).toBeGreaterThan(0);
});

test("a signal or an answer that races its deadline wins exactly when its sender is told so", async () => {
  const url = await postgres.database();
  const wins = await raceDeadlines({ senderStore: open(url), workerStore: open(url), races: 45, seed: 2 });
  expect(Math.min(wins.sender, wins.deadline)).toBeGreaterThan(0);
});

test("a worker lives through a crash of the database, and says so once", async () => {
  const url = await postgres.database();
  const errors = [];
  const store = open(url, { retryMs: 100 });
  const worker = await startWorker({ workflows: [review], store, onError: (error) => errors.push(error.message) });
  onTestFinished(worker.stop);
  await postgres.crash();
  await until("it reports the outage", () => errors.length);
  await postgres.start();

  const client = open(url);
  const id = await runQueue(client).add(review, { text: "after" });
  await until("the run is done", async () => (await client.list({ id, status: "done" })).length);
  expect(errors).toEqual([expect.stringContaining("cannot reach its store")]);
});
