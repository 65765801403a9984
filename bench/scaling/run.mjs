// Shows that ten times the size costs about ten times as much, and that memory stays flat over 100,000 runs.
// Each file in cases/ exports `CASES`. An argument keeps only the cases whose names contain it.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { sqliteStore } from "loopwright/sqlite";
import { duration, figure, inFreshProcess, inTempFolder, median, QUICK, table, timed, verdict } from "../harness.mjs";
import { manyRuns } from "./cases/engine.mjs";

const CASES = {};
for (const file of readdirSync(new URL("cases", import.meta.url))) {
  Object.assign(CASES, (await import(`./cases/${file}`)).CASES);
}

const [WARM_UP_MS, ROUNDS] = QUICK ? [0, 1] : [1000, 3];
/** Ten, with room for caches and garbage collection. Work that grows with the square gives a hundred. */
const MOST_GROWTH = 13;
const RUNS = QUICK ? 100 : 100_000;
/** Less than any object, so one left behind by each run is caught. */
const MOST_BYTES_A_RUN = 10;
const MEMORY = "memory over many runs";

async function measureGrowth(name, store) {
  const { prepare } = CASES[name];
  const size = QUICK ? Math.min(CASES[name].size, 5) : CASES[name].size;
  async function sample(count, repeats) {
    const works = [];
    while (works.length < repeats) works.push(await prepare(count, store));
    const { micros } = await timed(async () => {
      for (const work of works) assert.equal(await work(), count);
    });
    return micros / repeats;
  }

  for (const until = performance.now() + WARM_UP_MS; performance.now() < until; ) await sample(size, 1);
  const [small, large] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    // Ten small ones make as much garbage as a large one, so both sizes pay for collecting it.
    small.push(await sample(size, QUICK ? 1 : 10));
    large.push(await sample(size * 10, 1));
  }
  // Compared within each round, since the machine's speed drifts between them.
  const growth = median(large.map((micros, round) => micros / small[round]));
  return { small: median(small), large: median(large), growth };
}

async function measureMemory(store) {
  const run = manyRuns(store);
  const heaps = [];
  for (let count = 1; count <= RUNS; count++) {
    await run(count);
    if (count % (RUNS / 10) !== 0) continue;
    globalThis.gc();
    heaps.push(process.memoryUsage().heapUsed);
  }
  return heaps;
}

async function measure(name, folder) {
  const store = sqliteStore(join(folder, "runs.db"));
  try {
    return await (name === MEMORY ? measureMemory(store) : measureGrowth(name, store));
  } finally {
    await store.close();
  }
}

function measureApart(name) {
  console.error(name);
  return inFreshProcess(import.meta.filename, ["--measure", name]);
}

function report(filter = "") {
  const all = [...Object.keys(CASES), MEMORY];
  const chosen = all.filter((name) => name.includes(filter));
  if (chosen.length === 0) {
    console.error(`No case has "${filter}" in its name. The cases are:\n  ${all.join("\n  ")}`);
    process.exitCode = 2;
    return;
  }

  const rows = chosen
    .filter((name) => name !== MEMORY)
    .map((name) => {
      const { small, large, growth } = measureApart(name);
      const costs = [duration(small), duration(large), `${figure(growth)}×`];
      const { size, isExempt, mostGrowth = MOST_GROWTH } = CASES[name];
      return [name, figure(size), ...costs, isExempt ? "none" : `${mostGrowth}×: ${verdict(growth <= mostGrowth)}`];
    });
  const header = ["Size of", "Usual size", "CPU time", "At ten times the size", "Growth", "Limit"];
  if (rows.length > 0) console.log(`${table(header, rows)}\n`);

  if (chosen.includes(MEMORY)) {
    const heaps = measureApart(MEMORY);
    // From the second reading, since the first still holds what warming up left behind.
    const perRun = (heaps.at(-1) - heaps[1]) / (RUNS * 0.8);
    console.log(
      `Heap in MB after each tenth of ${figure(RUNS)} runs: ${heaps.map((heap) => figure(heap / 2 ** 20)).join(", ")}.`,
    );
    console.log(
      `That is ${figure(perRun)} bytes a run. At most ${MOST_BYTES_A_RUN}: ${verdict(perRun <= MOST_BYTES_A_RUN)}.`,
    );
  }
  console.log(`Node ${process.versions.node}.`);
}

const [first, name] = process.argv.slice(2);
if (first === "--measure") console.log(JSON.stringify(await inTempFolder((folder) => measure(name, folder))));
else report(first);
