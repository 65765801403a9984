// What a worker costs while every run in its store sleeps, and how soon it starts one that falls due.
// Run `npm run build && node bench/worker/idle.mjs [sleeping runs] [sqlite|postgres]`. It starts its own PostgreSQL.
import { fork } from "node:child_process";
import { once } from "node:events";
import { loadavg } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { workflow } from "loopwright";
import { startWorker } from "loopwright/worker";
import pLimit from "p-limit";
import { z } from "zod";
import { startPostgres } from "../../test/cluster/servers.mjs";
import { openStore } from "../../test/worker/soak/flow.mjs";
import { figure, inTempFolder, median, timed } from "../harness.mjs";

const [IDLE_MS, DUE_RUNS] = [10_000, 20];

const flow = workflow({
  name: "sleeper",
  state: z.object({ until: z.number() }),
  start: "sleep",
  nodes: {
    async sleep({ until }, ctx) {
      await ctx.sleep("rest", new Date(until));
      ctx.deps.woke(Date.now() - until);
    },
  },
  edges: { sleep: "end" },
});

/** In a process of its own, so that it does not pay for collecting the garbage of filling the store. */
async function work(location) {
  const delays = [];
  const store = await openStore(location);
  const worker = await startWorker({ workflows: [flow], store, deps: { woke: (ms) => delays.push(ms) } });
  await sleep(2000);
  const { micros } = await timed(() => sleep(IDLE_MS));
  process.send(micros / 10 / IDLE_MS);
  for (const giveUpAt = Date.now() + 60_000; delays.length < DUE_RUNS && Date.now() < giveUpAt; ) await sleep(100);
  await worker.stop();
  await store.close();
  process.send(delays, () => process.disconnect());
}

async function measure(name, location, sleepers) {
  const store = await openStore(location);
  const limit = pLimit(8);
  const until = Date.now() + 30 * 86_400_000;
  await limit.map(Array.from({ length: sleepers }), async () => void (await flow.run({ until }, { store })));

  const worker = fork(import.meta.filename, ["worker", location]);
  const [percent] = await once(worker, "message");
  // Over five seconds away, so that each run pauses and is woken by the worker.
  for (let n = 0; n < DUE_RUNS; n++) await flow.run({ until: Date.now() + 6000 + n * 137 }, { store });
  const [delays] = await once(worker, "message");
  await store.close();
  const latency = `median ${median(delays)} ms, at most ${Math.max(...delays)} ms`;
  console.log(
    `${name}, ${sleepers} sleeping: ${figure(percent)}% of a core; a due run starts after ${latency}; load ${loadavg()[0]}`,
  );
  if (percent >= 2 || delays.length < DUE_RUNS || Math.max(...delays) >= 1000) process.exitCode = 1;
}

const [first = 100_000, second] = process.argv.slice(2);
if (first === "worker") await work(second);
else {
  if (second !== "postgres") {
    await inTempFolder((folder) => measure("SQLite", join(folder, "runs.db"), Number(first)));
  }
  if (second !== "sqlite") {
    const postgres = await startPostgres();
    await measure("PostgreSQL", await postgres.database(), Number(first)).finally(postgres.stop);
  }
}
