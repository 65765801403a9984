// One contender on one row, in a process of its own: `node bench/engine/measure.mjs ROW CONTENDER`.
// It prints the time of a step as JSON. To profile a row, put `--cpu-prof` before the file's name.
import { join } from "node:path";
import { inTempFolder, median, QUICK, timed } from "../harness.mjs";
import { goOffline } from "../peers/offline.mjs";
import { CONTENDERS, ROWS } from "./rows.mjs";

const [WARM_UP_MS, SAMPLING_MS] = QUICK ? [0, 0] : [2000, 1000];

goOffline();

async function measure(row, work) {
  const size = QUICK ? 10 : row.size;
  async function sample(steps) {
    const { result, ...times } = await timed(() => work.run(steps));
    row.check(result, steps);
    return times;
  }

  // At a tenth of the size, so that the slowest contender also gets through its code many times.
  for (const until = performance.now() + WARM_UP_MS; performance.now() < until; ) await sample(size / 10);

  const until = performance.now() + SAMPLING_MS;
  const samples = [await sample(size)];
  while (performance.now() < until) samples.push(await sample(size));

  if (work.stored) row.check(await work.stored(), size);
  const ofAStep = (field) => median(samples.map((times) => times[field])) / size;
  return { micros: ofAStep("micros"), clockMicros: ofAStep("clockMicros") };
}

const [name, contender] = process.argv.slice(2);
const row = ROWS[name];
const setUp = (await import(CONTENDERS[contender]))[row.work];
await inTempFolder(async (folder) => {
  const work = await setUp(join(folder, "runs.db"), row.isSynced);
  console.log(JSON.stringify(await measure(row, work).finally(() => work.close?.())));
});
