// Sleeps, signals, deadlines and schedules on Temporal.
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { Worker } from "@temporalio/worker";
import { runQueue, workflow } from "loopwright";
import { postgresStore } from "loopwright/postgres";
import { connectCluster, startWorker } from "loopwright/temporal";
import { afterAll, expect, test } from "vitest";
import { z } from "zod";
import { until } from "./servers.mjs";
import { startServers } from "./setup.ts";

const { postgres, temporal } = await startServers();
const waits = {
  nothing: () => "started",
  sleep: (ctx) => ctx.sleep("rest", "7s").then(() => "woke"),
  signal: (ctx) => ctx.waitFor("go", { schema: z.string() }),
  signalInTime: (ctx) => ctx.waitFor("go", { schema: z.string(), timeout: "3d" }),
  answer: (ctx) => ctx.ask("ok", { prompt: "OK?", schema: z.string(), timeout: "4s" }),
};
const flow = workflow({
  name: "waiting",
  state: z.object({ wait: z.string(), out: z.string().optional(), user: z.string().optional() }),
  start: "wait",
  nodes: { wait: async (s, ctx) => ({ out: (await waits[s.wait](ctx)) ?? "timeout", user: ctx.deps.user }) },
  edges: { wait: "end" },
});

const store = postgresStore(await postgres.database());
const shared = { store, address: temporal.address };
const schedules = [{ name: "often", workflow: flow, cron: "*/3 * * * * *", input: { wait: "nothing" } }];
const options = { ...shared, workflows: [flow], schedules, deps: (user) => ({ user }) };
const workers = [await startWorker(options), await startWorker(options)];
const cluster = await connectCluster(shared);
afterAll(() => Promise.all([...workers.map(({ stop }) => stop()), cluster.close()]).then(store.close));

const stateAtEnd = async (id) => {
  await until("the run is done", async () => (await store.list({ id, status: "done" })).length);
  return (await store.load(id)).state;
};
const historyOf = async (id) =>
  (await temporal.command("workflow", "show", "-w", `loopwright/${id}`, "-o", "json")).stdout;

test.concurrent("a sleep pauses the run, and a Temporal timer wakes it", async () => {
  const id = await cluster.start(flow, { wait: "sleep" }, { user: "u1" });
  expect(await stateAtEnd(id)).toMatchObject({ out: "woke", user: "u1" });
  expect(await historyOf(id)).toContain("TIMER_STARTED");
});

test.concurrent("a question that nobody answers times out", async () => {
  expect((await stateAtEnd(await cluster.start(flow, { wait: "answer" }))).out).toBe("timeout");
});

test.concurrent.each(["signal", "signalInTime"])("a signal wakes a run, and result waits for it (%s)", async (wait) => {
  const paused = await cluster.run(flow, { wait });
  expect(paused).toMatchObject({ status: "paused", waits: [{ kind: "signal", name: "go" }] });
  expect(await cluster.signal(paused.id, "go", "now", { key: "k" })).toEqual({ status: "stored" });
  expect((await cluster.result(paused.id)).state.out).toBe("now");
  expect(await cluster.signal(paused.id, "go", "now", { key: "k" })).toEqual({ status: "duplicate" });
  await expect(cluster.signal(paused.id, "go", "again")).rejects.toMatchObject({ code: "run_finished" });
});

test.concurrent("a signal that is sent before the run pauses is not lost", async () => {
  const id = await cluster.start(flow, { wait: "signal" });
  await cluster.signal(id, "go", "early");
  expect((await stateAtEnd(id)).out).toBe("early");
});

test.concurrent("a signal that was only stored wakes the run too", async () => {
  const { id } = await cluster.run(flow, { wait: "signal" });
  await runQueue(store).signal(id, "go", "stored");
  expect((await stateAtEnd(id)).out).toBe("stored");
});

test.concurrent("cancelling a run ends its timer", async () => {
  const { id } = await cluster.run(flow, { wait: "signalInTime" });
  expect(await cluster.cancel(id)).toBe(true);
  expect(await historyOf(id)).toContain("EXECUTION_TERMINATED");
});

test.concurrent("two workers share one schedule, whose runs start on its ticks", async () => {
  const runs = await until("three ticks have run", async () => {
    const done = await store.list({ prefix: `${flow.name}.often@`, status: "done" });
    return done.length >= 3 && done;
  });
  for (const { id, runner, createdAt } of runs) {
    const tick = Date.parse(id.split("@")[1]);
    expect([tick % 3000, runner, createdAt >= tick]).toEqual([0, "temporal", true]);
  }
  const { stdout } = await temporal.command(
    "workflow",
    "list",
    "-q",
    'WorkflowType="loopwrightSchedule"',
    "-o",
    "json",
  );
  expect(new Set(JSON.parse(stdout).map(({ execution }) => execution.workflowId)).size).toBe(1);
});

// Written by a worker of 0.1.0. Never regenerate them.
test("the histories of release 0.1.0 replay on today's workflow code", async () => {
  const histories = JSON.parse(readFileSync(join(import.meta.dirname, "histories-0.1.0.json"), "utf8"));
  const workflowsPath = resolve(import.meta.dirname, "../../dist/workers/src/temporal/workflow.js");
  const replayed = [];
  for await (const { workflowId, error } of Worker.runReplayHistories({ workflowsPath }, histories)) {
    replayed.push([workflowId, error]);
  }
  expect(replayed).toEqual(["running", "paused", "done", "failed"].map((id) => [`loopwright/${id}`, undefined]));
});
