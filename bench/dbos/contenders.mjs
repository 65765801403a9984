// The same two workflows in Loopwright and in DBOS. Both have 10 connections, and run in the process that starts them.
import { DBOS } from "@dbos-inc/dbos-sdk";
import { z } from "zod";
import { runQueue, workflow } from "../../dist/index.js";
import { postgresStore } from "../../dist/postgres.js";
import { startWorker } from "../../dist/worker.js";

export const STEPS = 10;

export async function startLoopwright(url) {
  const store = postgresStore(url, { maxConnections: 10 });
  const queue = runQueue(store);
  let onStep;
  const state = z.object({ n: z.number().default(0) });
  const counting = workflow({
    name: "counting",
    state,
    start: "count",
    nodes: { count: async ({ n }) => ({ n: n + 1 }) },
    edges: { count: ({ n }) => (n < STEPS ? "count" : "end") },
  });
  const waiting = workflow({
    name: "waiting",
    state,
    start: "wait",
    nodes: { wait: async (_, ctx) => ({ n: await ctx.waitFor("go", { schema: z.number() }) }), next: () => onStep() },
    edges: { wait: "next", next: "end" },
  });
  const worker = await startWorker({ workflows: [counting, waiting], store });
  return {
    name: "Loopwright",
    run: async () => (await counting.run({}, { store, recoverable: true })).state.n,
    async startWaiting(listener) {
      onStep = listener;
      return (await waiting.run({}, { store })).id;
    },
    signal: (id) => queue.signal(id, "go", 1),
    stop: () => worker.stop().then(store.close),
  };
}

export async function startDbos(url) {
  let onStep;
  async function count() {
    let n = 0;
    while (n < STEPS) n = await DBOS.runStep(async () => n + 1, { name: "count" });
    return n;
  }
  async function wait() {
    await DBOS.recv("go", 3600);
    await DBOS.runStep(async () => onStep(), { name: "next" });
  }
  const counting = DBOS.registerWorkflow(count, { name: "counting" });
  const waiting = DBOS.registerWorkflow(wait, { name: "waiting" });
  DBOS.setConfig({
    name: "bench",
    systemDatabaseUrl: url,
    systemDatabasePoolSize: 10,
    enableOTLP: false,
    logLevel: "error",
  });
  await DBOS.launch();
  return {
    name: "DBOS",
    run: counting,
    async startWaiting(listener) {
      onStep = listener;
      return (await DBOS.startWorkflow(waiting)()).workflowID;
    },
    signal: (id) => DBOS.send(id, 1, "go"),
    stop: () => DBOS.shutdown(),
  };
}
