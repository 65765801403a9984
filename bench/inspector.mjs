// How long the inspector takes to open a large store and a long run in Chromium, beside a store of one short run.
// Run `npm run build` first.
import { mkdtemp, rm } from "node:fs/promises";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { workflow } from "loopwright";
import { sqliteStore } from "loopwright/sqlite";
import { inspect } from "loopwright/viz";
import { z } from "zod";
import { launch } from "../test/browser/chromium.mjs";

const TRIES = 5;

const counter = workflow({
  name: "counter",
  state: z.object({ steps: z.number(), notes: z.array(z.string()).default([]) }),
  start: "note",
  maxSteps: 10_000,
  nodes: { note: (s) => ({ notes: [...s.notes, `Note ${s.notes.length} `.padEnd(100, ".")] }) },
  edges: { note: (s) => (s.notes.length < s.steps ? "note" : "end") },
});

const cases = [
  { name: "1 run of 3 steps", runs: 1, steps: 3 },
  { name: "10,000 runs of 3 steps", runs: 10_000, steps: 3 },
  { name: "1 run of 10,000 steps", runs: 1, steps: 10_000 },
];

/** From asking for the page until it lists the runs and shows what the newest run's last step changed. */
async function timeToOpen(browser, store, steps) {
  // A new inspector and a new page each time, so that nothing is cached.
  const inspector = await inspect({ store, workflow: counter });
  const page = await browser.newPage();
  const began = performance.now();
  await page.goto(inspector.url);
  await page.waitForFunction((text) => document.querySelector("ins")?.textContent.includes(text), `Note ${steps - 1} `);
  const ms = performance.now() - began;
  await page.close();
  await inspector.close();
  return ms;
}

const folder = await mkdtemp(join(tmpdir(), "loopwright-"));
const browser = await launch();
try {
  console.log(`Node ${process.version}, Chromium ${browser.version()}, ${cpus().length} × ${cpus()[0].model}`);
  const stores = [];
  for (const [index, { runs, steps }] of cases.entries()) {
    const store = sqliteStore(join(folder, `${index}.db`));
    for (let run = 0; run < runs; run++) await counter.run({ steps }, { store });
    stores.push(store);
  }
  // The cases take turns, so that other load on the machine falls on all alike.
  const times = cases.map(() => []);
  for (let turn = 0; turn < TRIES; turn++) {
    for (const [index, { steps }] of cases.entries())
      times[index].push(await timeToOpen(browser, stores[index], steps));
  }
  const medians = times.map((all) => all.sort((a, b) => a - b)[Math.floor(TRIES / 2)]);
  console.table(
    cases.map(({ name }, index) => ({
      store: name,
      "median ms": Math.round(medians[index]),
      ratio: Number((medians[index] / medians[0]).toFixed(2)),
    })),
  );
  await Promise.all(stores.map((store) => store.close()));
} finally {
  await browser.close();
  await rm(folder, { recursive: true });
}
