// Shows that a batch streams: ten times the rows cost about ten times as much, and the heap does not grow with them.
// Each size is one process that reads a CSV, stores every run on SQLite and writes a CSV. Then it does
// the same again, which may cost a tenth as much.
// Run `npm run build`, then `node bench/batch/run.mjs`. With `--memory`, it also runs 1,000 and 100,000 rows.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { workflow } from "loopwright";
import { batch, readTable, writeTable } from "loopwright/batch";
import { sqliteStore } from "loopwright/sqlite";
import { z } from "zod";
import { compare, duration, figure, inFreshProcess, inTempFolder, QUICK, table, timed, verdict } from "../harness.mjs";

const MOST_GROWTH = 12;
const MOST_FOR_RESTART = 0.1;
const [WARM_UP_ROWS, FEW, MANY] = QUICK ? [10, 20, 200] : [1000, 2000, 20_000];

const measuring = workflow({
  name: "measuring",
  state: z.object({ text: z.string(), amount: z.number(), length: z.int().optional() }),
  start: "measure",
  nodes: { measure: (s) => ({ length: s.text.length }) },
  edges: { measure: "end" },
});

function writeRows(path, count) {
  const lines = Array.from({ length: count }, (_, n) => `${n},"Ticket ${n}, ${"with some text ".repeat(10)}",${n}.5`);
  writeFileSync(path, ["Id,Text,Amount", ...lines].join("\n"));
}

/** Gives the CPU time, and the heap that is still in use when the last row has ended. */
async function measure(input) {
  const store = sqliteStore(`${input}.db`);
  let heap;
  const onProgress = ({ done, total }) => {
    if (done < total) return;
    globalThis.gc();
    heap = process.memoryUsage().heapUsed;
  };
  const run = (output, options) =>
    timed(() => writeTable(output, batch(measuring, readTable(input), { store, ...options })));
  const first = await run(`${input}.first.csv`, { onProgress });
  const peak = process.resourceUsage().maxRSS * 1024;
  const again = await run(`${input}.again.csv`, { onEvent: () => assert.fail("A finished row ran again.") });
  await store.close();
  assert(heap, "Some rows were not done.");
  assert(readFileSync(`${input}.first.csv`).equals(readFileSync(`${input}.again.csv`)), "The results differ.");
  return { first, again, heap, peak };
}

function measureApart(count, folder) {
  const files = [join(folder, "warm-up.csv"), join(folder, "rows.csv")];
  writeRows(files[0], WARM_UP_ROWS);
  writeRows(files[1], count);
  return inFreshProcess(import.meta.filename, ["--measure", ...files]);
}

const [flag, warmUp, input] = process.argv.slice(2);
if (flag === "--measure") {
  await measure(warmUp);
  console.log(JSON.stringify(await measure(input)));
} else {
  const sizes = flag === "--memory" ? [1000, FEW, MANY, 100_000] : [FEW, MANY];
  const results = new Map();
  for (const count of sizes) results.set(count, await inTempFolder((folder) => measureApart(count, folder)));
  const megabytes = (bytes) => `${figure(bytes / 2 ** 20)} MB`;
  const rows = [...results].map(([count, { first, again, heap, peak }]) => [
    figure(count),
    duration(first.micros),
    duration(again.micros),
    megabytes(heap),
    megabytes(peak),
  ]);
  console.log(table(["Rows", "CPU time", "Started again", "Heap at the last row", "Peak memory"], rows));
  const { first, again } = results.get(MANY);
  const growth = first.micros / results.get(FEW).first.micros;
  const holds = verdict(growth <= MOST_GROWTH);
  console.log(`\nTen times the rows cost ${figure(growth)}× as much. At most ${MOST_GROWTH}×: ${holds}.\n`);
  const work = `starting a finished batch of ${figure(MANY)} rows again`;
  compare({ work, beside: "its first run", ours: again.micros, theirs: first.micros, atMost: MOST_FOR_RESTART });
  compare({ work, beside: "its first run, by the clock", ours: again.clockMicros, theirs: first.clockMicros });
  console.log(`Node ${process.versions.node}.`);
}
