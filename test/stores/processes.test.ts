import { fork } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { sqliteStore } from "loopwright/sqlite";
import { expect, onTestFinished, test } from "vitest";
import { temporaryFolder } from "../engine/build.ts";
import { finishTour, recordedWork, TOUR_END, tour } from "./tour.ts";

async function startRunner() {
  const child = fork(join(import.meta.dirname, "runner.mjs"));
  onTestFinished(() => void child.kill());
  await once(child, "message");
  return child;
}

async function order(child, message) {
  child.send(message);
  return (await once(child, "message"))[0];
}

function setUp() {
  const folder = temporaryFolder();
  const [path, ledger] = [join(folder, "runs.db"), join(folder, "ledger")];
  const store = sqliteStore(path);
  onTestFinished(() => store.close());
  return { path, ledger, store, acts: () => readFileSync(ledger, "utf8").split("\n").filter(Boolean) };
}

test("kill -9 at any moment, then a resume, ends as an unbroken run does and repeats no recorded work", async () => {
  const { path, ledger, store } = setUp();
  const moments = fc.sample(fc.noBias(fc.integer({ min: 0, max: 70 })), { seed: 3, numRuns: 10 });
  const statuses = [];
  for (const [index, killAfterMs] of moments.entries()) {
    const id = `run ${index}`;
    const child = await startRunner();
    child.send({ path, ledger, id, killAfterMs });
    expect(await once(child, "exit")).toEqual([null, "SIGKILL"]);

    const left = await store.load(id);
    statuses.push(left?.status);
    const acts = [];
    const flow = tour((name) => acts.push(name));
    expect((await finishTour(flow, store, id)).state).toEqual(TOUR_END);
    expect(new Set([...acts, ...recordedWork(left)]).size).toBe(8);
    expect(acts.length + recordedWork(left).length).toBe(8);
  }
  expect(statuses).toContain("running");
});

test("when two processes answer one question at once, the next node runs once", async () => {
  const { path, ledger, store, acts } = setUp();
  const runners = await Promise.all([startRunner(), startRunner()]);
  for (let round = 0; round < 20; round++) {
    const { id } = await tour(() => {}).run({}, { store });
    writeFileSync(ledger, "");
    const message = { action: "answer", path, ledger, id, startAt: Date.now() + 25 };
    const outcomes = await Promise.all(runners.map((runner) => order(runner, message)));
    expect(outcomes.sort()).toEqual(["done", expect.stringMatching(/^run_(busy|finished)$/)]);
    expect(acts()).toEqual(["close"]);
  }
});

test("processes that start together on a new file all get in", async () => {
  const runners = await Promise.all([startRunner(), startRunner(), startRunner()]);
  for (let round = 0; round < 8; round++) {
    const { path, ledger } = setUp();
    const outcomes = await Promise.all(runners.map((runner, n) => order(runner, { path, ledger, id: `run ${n}` })));
    expect(outcomes).toEqual(["done", "done", "done"]);
  }
});
