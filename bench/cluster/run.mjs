// Runs a second on a cluster. It starts its own servers, and needs Linux for CPU times.
// Run `npm run build && node bench/cluster/run.mjs`. An argument sets the runs in each round.
import { readFileSync } from "node:fs";
import { cpus, loadavg } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { workflow } from "loopwright";
import { postgresStore } from "loopwright/postgres";
import { connectCluster, startWorker } from "loopwright/temporal";
import pLimit from "p-limit";
import { z } from "zod";
import { launch, startPostgres, startTemporal } from "../../test/cluster/servers.mjs";

const [STEPS, SLOTS, ROUNDS] = [10, 20, 3];

const counting = workflow({
  name: "counting",
  state: z.object({ waitMs: z.number(), n: z.number().default(0) }),
  start: "count",
  nodes: {
    count: async ({ n, waitMs }, ctx) => ({
      n: await ctx.record("call", () => (waitMs ? sleep(waitMs, n + 1) : n + 1)),
    }),
  },
  edges: { count: ({ n }) => (n < STEPS ? "count" : "end") },
});

/** The CPU time of a process and its children, in milliseconds. */
function cpuOf(pid) {
  try {
    const ticks = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ").slice(11, 15);
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").split(" ").filter(Boolean);
    return sum(ticks.map(Number)) * 10 + sum(children.map(cpuOf));
  } catch (error) {
    // A child that has just ended is counted in its parent.
    if (error.code === "ENOENT" || error.code === "ESRCH") return 0;
    throw error;
  }
}
const sum = (numbers) => numbers.reduce((total, n) => total + n, 0);

/** The median round by speed, with the CPU time that each group of processes spent on one run. */
async function measure(cluster, runs, waitMs, groups) {
  const limit = pLimit(4 * SLOTS);
  const clocks = () => groups.map((pids) => sum(pids.map(cpuOf)));
  async function round(length) {
    const [before, startedAt] = [clocks(), performance.now()];
    const results = await limit.map(Array.from({ length }), () => cluster.run(counting, { waitMs }));
    if (results.some(({ state }) => state.n !== STEPS)) throw new Error("A run ended in the wrong state.");
    const rate = length / ((performance.now() - startedAt) / 1000);
    return { rate, cpu: clocks().map((after, index) => (after - before[index]) / length) };
  }
  await round(2 * SLOTS);
  const rounds = [];
  while (rounds.length < ROUNDS) rounds.push(await round(runs));
  return rounds.sort((a, b) => a.rate - b.rate)[(ROUNDS - 1) / 2];
}

async function main(runs) {
  const running = [];
  const keep = (server) => running.unshift(server) && server;
  console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.version}, load ${loadavg()[0]} at the start\n`);
  console.log("| Each step | Workers | Runs a second | CPU ms a run: workers | PostgreSQL | Temporal |");
  console.log("|---|--:|--:|--:|--:|--:|");
  try {
    const postgres = keep(await startPostgres({ fsync: true }));
    const temporal = keep(await startTemporal());
    const url = await postgres.database();
    const store = postgresStore(url);
    const cluster = await connectCluster({ store, address: temporal.address });
    keep({ stop: () => cluster.close().then(store.close) });

    const workers = [];
    while (workers.length < 2) {
      const worker = keep(launch(process.execPath, [fileURLToPath(import.meta.url), "worker", url, temporal.address]));
      await worker.until("the worker is ready", () => worker.output.includes("ready"));
      workers.push(worker.child.pid);
      for (const [label, waitMs, count] of [
        ["returns at once", 0, runs],
        ["waits 200 ms", 200, runs / 2],
      ]) {
        const { rate, cpu } = await measure(cluster, count, waitMs, [workers, [postgres.pid()], [temporal.pid()]]);
        console.log(`| ${[label, workers.length, rate.toFixed(1), ...cpu.map(Math.round)].join(" | ")} |`);
      }
    }
  } finally {
    for (const server of running) await server.stop();
  }
}

const [first = 240, url, address] = process.argv.slice(2);
if (first === "worker") {
  await startWorker({ workflows: [counting], store: postgresStore(url), address, concurrency: SLOTS });
  console.log("ready");
} else await main(Number(first));
