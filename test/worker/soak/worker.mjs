// A worker for the soak to kill. It notes what it does in a diary that all workers share.
import { appendFileSync } from "node:fs";
import { startWorker } from "loopwright/worker";
import { fastClock, flow, openStore } from "./flow.mjs";

const { location, leaseMs, epoch, diary } = JSON.parse(process.argv[2]);
const store = await openStore(location, { leaseMs });
const deps = { note: (...words) => appendFileSync(diary, `${words.join(" ")} ${process.pid}\n`) };
const starting = startWorker({ workflows: [flow], store, deps, clock: fastClock(epoch), concurrency: 10 });
process.once("SIGTERM", async () => (await starting).stop());
const worker = await starting;
console.log("ready");
await worker.stopped;
await store.close();
