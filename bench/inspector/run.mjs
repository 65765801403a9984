// The inspector on large stores and long runs: opening the page, refreshing a live run, and searching.
// Run `npm run build` first. `node bench/inspector/run.mjs 10000` makes the large store smaller, for a quick look.
import { mkdtemp, rm } from "node:fs/promises";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { runQueue, workflow } from "loopwright";
import { sqliteStore } from "loopwright/sqlite";
import { inspect } from "loopwright/viz";
import { z } from "zod";
import { launch } from "../../test/browser/chromium.mjs";
import { median } from "../harness.mjs";

const TRIES = 5;
const REFRESHES = 25;
const MANY = Number(process.argv[2] ?? 100_000);

const counter = workflow({
  name: "counter",
  state: z.object({ customer: z.string().default(""), steps: z.number(), notes: z.array(z.string()).default([]) }),
  start: "note",
  maxSteps: 20_000,
  nodes: {
    note: async (s, ctx) => {
      await ctx.deps.before?.(s.notes.length);
      return { notes: [...s.notes, `Note ${s.notes.length} `.padEnd(100, ".")] };
    },
  },
  edges: { note: (s) => (s.notes.length < s.steps ? "note" : "end") },
});

const round = (value) => Number(value.toFixed(2));

/** The cases take turns, so that other load on the machine falls on all alike. Gives each one's results. */
async function inTurns(tries, cases) {
  const results = cases.map(() => []);
  for (let turn = 0; turn < tries; turn++)
    for (const [index, measure] of cases.entries()) results[index].push(await measure());
  return results;
}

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

/** Starts a run that takes `steps` steps at once, and then one more at each call of `step`. */
async function liveRun(store, steps) {
  let arrived;
  let release;
  const nextStop = () =>
    new Promise((resolve) => {
      arrived = resolve;
    });
  const before = (taken) =>
    taken >= steps &&
    new Promise((resolve) => {
      release = resolve;
      arrived(taken);
    });
  const stop = new AbortController();
  const first = nextStop();
  const ended = counter
    .run({ steps: 20_000 }, { store, id: "live", deps: { before }, signal: stop.signal })
    .catch(() => {});
  await first;
  return {
    step() {
      const reached = nextStop();
      release();
      return reached;
    },
    end: () => stop.abort() ?? ended,
  };
}

/** A page on a live run. `refresh` adds a step, and gives what showing it cost the server and the page. */
async function watch(browser, store, steps) {
  const run = await liveRun(store, steps);
  const inspector = await inspect({ store, workflow: counter });
  const page = await browser.newPage();
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  // The spinner of a running step would count as the page's work.
  await page.emulateMedia({ reducedMotion: "reduce" });
  const busyMs = async () =>
    1000 * (await devtools.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration").value;
  const shown = (count) =>
    page
      .locator(".heading dd", { hasText: count.toLocaleString("en") })
      .first()
      .waitFor();
  await page.goto(`${inspector.url}#run=live&follow=1`);
  await shown(steps);

  // A second inspector serves the timed requests, so that the page's own do not read the new step first.
  const timed = await inspect({ store, workflow: counter });
  const get = async (query) => (await fetch(`${timed.url}api/run?id=live${query}`)).json();
  let view = await get("");
  return {
    async refresh() {
      const busyBefore = await busyMs();
      const taken = await run.step();
      const began = performance.now();
      view = await get(`&known=${view.tag}&since=${view.cursor}`);
      const server = performance.now() - began;
      await shown(taken);
      return { server, page: (await busyMs()) - busyBefore };
    },
    close: () => Promise.all([page.close(), inspector.close(), timed.close(), run.end()]),
  };
}

async function timeToSearch(url, search, expected) {
  const began = performance.now();
  const { counts } = await (await fetch(`${url}api/runs?search=${encodeURIComponent(search)}`)).json();
  const found = counts.done + counts.queued;
  if (found !== expected) throw new Error(`"${search}" found ${found} runs, not ${expected}.`);
  return performance.now() - began;
}

const folder = await mkdtemp(join(tmpdir(), "loopwright-"));
const browser = await launch();
const stores = [];
const newStore = () => stores[stores.push(sqliteStore(join(folder, `${stores.length}.db`))) - 1];
try {
  console.log(`Node ${process.version}, Chromium ${browser.version()}, ${cpus().length} × ${cpus()[0].model}`);

  const lengths = [100, 10_000];
  const pages = [];
  for (const steps of lengths) pages.push(await watch(browser, newStore(), steps));
  const refreshes = await inTurns(
    REFRESHES,
    pages.map(({ refresh }) => refresh),
  );
  await Promise.all(pages.map(({ close }) => close()));
  const costs = refreshes.map((all) => ({
    server: median(all.map(({ server }) => server)),
    page: median(all.map(({ page }) => page)),
  }));
  console.table(
    costs.map(({ server, page }, index) => ({
      "live run": `${lengths[index]} steps`,
      "request ms": round(server),
      "request ratio": round(server / costs[0].server),
      "page CPU ms": round(page),
      "page ratio": round(page / costs[0].page),
    })),
  );

  const cases = [
    { name: "1 run of 3 steps", runs: 1, steps: 3 },
    { name: `${MANY} runs`, runs: MANY, steps: 3 },
    { name: "1 run of 10,000 steps", runs: 1, steps: 10_000 },
  ].map((entry) => ({ ...entry, store: newStore() }));
  for (const { store, runs, steps } of cases) {
    const inputOf = (run) => ({ customer: `Customer #${run}# of the northern region`, steps });
    // All but the newest are only queued, which fills the store several times faster and lists the same.
    const queue = runQueue(store);
    for (let run = 1; run < runs; run++) await queue.add(counter, inputOf(run));
    await counter.run(inputOf(0), { store });
  }
  const opens = (
    await inTurns(
      TRIES,
      cases.map(
        ({ store, steps }) =>
          () =>
            timeToOpen(browser, store, steps),
      ),
    )
  ).map(median);
  console.table(
    cases.map(({ name }, index) => ({
      store: name,
      "open ms": Math.round(opens[index]),
      ratio: round(opens[index] / opens[0]),
    })),
  );

  const { url, close } = await inspect({ store: cases[1].store });
  const searches = [
    ["#0#", 1],
    ["no such text", 0],
    ["NORTHERN", MANY],
  ];
  const times = await inTurns(
    TRIES,
    searches.map((search) => () => timeToSearch(url, ...search)),
  );
  await close();
  console.table(
    searches.map(([search, found], index) => ({
      search,
      found,
      "median ms": Math.round(median(times[index])),
      "slowest ms": Math.round(Math.max(...times[index])),
    })),
  );
} finally {
  await Promise.all(stores.map((store) => store.close()));
  await browser.close();
  await rm(folder, { recursive: true });
}
