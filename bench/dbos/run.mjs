// Loopwright beside DBOS on one PostgreSQL with fsync on: runs of ten stored steps a second, and the time from sending a
// signal to the next step. Each commits every step before the next begins, and finishes a run whose process has died.
// Run `npm run build && npm ci --prefix bench/dbos && node bench/dbos/run.mjs [runs in a round]`.
import assert from "node:assert/strict";
import { loadavg } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import { startPostgres } from "../../test/cluster/servers.mjs";
import { compare, figure, median, QUICK, range, table } from "../harness.mjs";
import { STEPS, startDbos, startLoopwright } from "./contenders.mjs";

const [ROUNDS, AT_ONCE, SIGNALS] = [3, 20, QUICK ? 3 : 60];
const runs = Number(process.argv[2] ?? (QUICK ? 5 : 100));

async function runsPerSecond(run, length) {
  const startedAt = performance.now();
  for (const n of await pLimit(AT_ONCE).map(Array.from({ length }), () => run())) assert.equal(n, STEPS);
  return length / ((performance.now() - startedAt) / 1000);
}

async function signalToStep({ startWaiting, signal }) {
  const reached = {};
  const stepTime = new Promise((resolve) => {
    reached.resolve = resolve;
  });
  const id = await startWaiting(() => reached.resolve(performance.now()));
  await sleep(100);
  const sentAt = performance.now();
  await signal(id);
  return (await stepTime) - sentAt;
}

const postgres = await startPostgres({ fsync: true });
const contenders = [];
try {
  contenders.push(await startLoopwright(await postgres.database()), await startDbos(await postgres.database()));
  const rows = contenders.map(({ name, run }) => ({ name, run, samples: [] }));
  for (const { run } of rows) await runsPerSecond(run, 2 * AT_ONCE);
  // In turns, so that a change in the machine's load falls on both.
  for (let round = 0; round < ROUNDS; round++)
    for (const row of rows) row.samples.push(await runsPerSecond(row.run, runs));
  const waits = contenders.map((contender) => ({ contender, name: contender.name, samples: [] }));
  for (let n = 0; n < SIGNALS; n++) for (const row of waits) row.samples.push(await signalToStep(row.contender));

  const cells = ({ name, samples }) => [name, figure(median(samples)), range(samples)];
  console.log(`${table(["Runs a second", "Median", "Range"], rows.map(cells))}\n`);
  console.log(`${table(["Signal to next step, ms", "Median", "Range"], waits.map(cells))}\n\nLoad ${loadavg()[0]}`);
  const [ours, theirs] = waits.map(({ samples }) => 1000 * median(samples));
  compare({ work: "from a signal to the next step, on PostgreSQL", beside: "DBOS", ours, theirs, atMost: 1.5 });
} finally {
  for (const contender of contenders) await contender.stop();
  await postgres.stop();
}
