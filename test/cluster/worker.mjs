// A worker to kill and freeze. It writes what it does to a diary that all workers share, and waits for files as gates.
import { appendFileSync, existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { postgresStore } from "loopwright/postgres";
import { startWorker } from "loopwright/temporal";
import { tokens } from "./flows.mjs";

const { url, address, taskQueue, folder, leaseMs, retryMs, stalls = 0 } = JSON.parse(process.argv[2]);
const note = (entry) => appendFileSync(join(folder, "diary"), `${JSON.stringify({ ...entry, pid: process.pid })}\n`);
let stalled = 0;

async function pass(gate) {
  while (!existsSync(join(folder, gate))) await sleep(50);
}

const deps = {
  async work(id, step) {
    const token = crypto.randomUUID();
    note({ what: "worked", id, step, token });
    await sleep(10);
    return token;
  },
  async after(id, step, token) {
    note({ what: "recorded", id, step, token });
    if (step !== 2) return;
    if (existsSync(join(folder, id))) {
      note({ what: "inherited", id });
      await pass("successors");
    } else if (stalled++ < stalls) {
      writeFileSync(join(folder, id), "");
      note({ what: "stalled", id });
      await pass("stalled");
    }
  },
};
const onEvent = ({ type, runId, status }) => type === "run.end" && note({ what: "left", id: runId, status });

const store = postgresStore(url, { leaseMs, retryMs });
const workflows = [tokens];
const worker = await startWorker({ workflows, store, deps, address, taskQueue, concurrency: 12, onEvent });
process.once("SIGTERM", worker.stop);
console.log("ready");
await worker.stopped;
await store.close();
