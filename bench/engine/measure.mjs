// One contender on one row, in a process of its own: `node --expose-gc bench/engine/measure.mjs ROW CONTENDER`.
// It prints one line of JSON. To profile a row, put `--cpu-prof` before the file's name.
import { join } from "node:path";
import { inTempFolder, median, timed } from "../harness.mjs";
import { importAgents } from "../peers/import-agents.mjs";
import { goOffline } from "../peers/offline.mjs";
import { CONTENDERS, delay, ROWS } from "./rows.mjs";

const WARM_UP_MS = 2000;
const SAMPLING_MS = 1000;

goOffline();

/** How much more the heap holds, after a collection, while all the runs are waiting. It needs `--expose-gc`. */
async function weigh(row, work) {
  const heapUsed = () => {
    globalThis.gc();
    return process.memoryUsage().heapUsed / 2 ** 20;
  };
  const releases = [];
  const allWait = Promise.withResolvers();
  delay.wait = (value) =>
    new Promise((resolve) => {
      if (releases.push(() => resolve(value)) === row.size) allWait.resolve();
    });

  const before = heapUsed();
  const running = work.run(row.size);
  await allWait.promise;
  await new Promise(setImmediate);
  const held = heapUsed() - before;
  for (const release of releases) release();
  row.check(await running, row.size);
  return held;
}

async function measureWork(row, setUp, folder) {
  const work = await setUp(join(folder, "runs.db"));
  async function sample(size) {
    const { result, micros } = await timed(() => work.run(size));
    row.check(result, size);
    return micros / (row.each ? size : 1);
  }

  try {
    // At a tenth of the size, so that the slowest contender also gets through its code many times.
    for (const until = performance.now() + WARM_UP_MS; performance.now() < until; ) await sample(row.size / 10);

    const until = performance.now() + SAMPLING_MS;
    const samples = [await sample(row.size)];
    // After the first sample, so that a quick contender is not charged for the garbage of many.
    const megabytes = process.resourceUsage().maxRSS / 1024;
    while (performance.now() < until) samples.push(await sample(row.size));

    if (work.stored) row.check(await work.stored(), row.size);
    return { micros: median(samples), megabytes, heldMegabytes: row.memory ? await weigh(row, work) : undefined };
  } finally {
    await work.close?.();
  }
}

const [row, contender] = process.argv.slice(2);
// A contender's file imports its engine and zod, and leaves its store until a row needs it.
const loadEngine = () => import(CONTENDERS[contender].file);
const loadAgents = importAgents[contender] ?? (() => Promise.all([import("zod"), import("loopwright/nodes")]));
const { result: setUps, micros } = await timed(row === "importAgents" ? loadAgents : loadEngine);
const measure = () => inTempFolder((folder) => measureWork(ROWS[row], setUps[row], folder));
console.log(JSON.stringify(row.startsWith("import") ? { micros } : await measure()));
