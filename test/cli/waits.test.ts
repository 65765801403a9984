import { runQueue } from "loopwright";
import { sqliteStore } from "loopwright/sqlite";
import { expect, onTestFinished, test, vi } from "vitest";
import { launch } from "../cluster/servers.mjs";
import parcel from "./flows/parcel.ts";
import { BIN, flow, HEADER, project } from "./harness.ts";

async function waiting(...settings) {
  const made = project();
  const started = await made.cli(["run", flow("parcel"), "--id", "order-1", "--max-steps", "9", ...settings]);
  const shown = async () => JSON.parse((await made.cli(["show", "order-1", "--json"])).stdout);
  return { ...made, started, shown };
}

/** In a process of its own, since a worker and the user's file must share one copy of the engine. */
async function workUntil(text, file, store) {
  const worker = launch(process.execPath, [BIN, "worker", file, "--store", store]);
  onTestFinished(() => worker.stop());
  await worker.until(`it prints "${text}"`, () => worker.output.includes(text));
  return { code: await worker.stop("SIGTERM"), output: worker.output };
}

function open(path) {
  const store = sqliteStore(path);
  onTestFinished(store.close);
  return store;
}

test("run, runs and show say what a run waits for and until when, and run says how to wake it", async () => {
  const { cli, started, store } = await waiting();
  const wait = /signal "delivered" until \d{4}-\d\d-\d\d \d\d:\d\d:\d\d UTC \(in 3 days\)/;
  expect([started.code, started.stderr]).toEqual([3, expect.stringMatching(wait)]);
  expect(started.stderr).toContain(`loopwright signal order-1 delivered --store ${store} <JSON>\n`);
  expect(started.stderr).toContain(`loopwright worker ${flow("parcel")} --store ${store}\n`);
  expect((await cli(["runs"])).stdout).toMatch(wait);
  expect((await cli(["show", "order"])).stdout).toMatch(wait);
});

test("a worker takes a signal, whose body follows the wait's schema, and stops on SIGTERM", async () => {
  const { cli, store, shown } = await waiting();
  expect((await cli(["signal", "order", "delivered", "007", "--key", "k"])).code).toBe(0);
  const again = await cli(["signal", "order", "delivered", "8", "--key", "k", "--json"]);
  expect([again.code, JSON.parse(again.stdout)]).toEqual([0, { id: "order-1", status: "duplicate" }]);
  expect((await cli(["runs"])).stdout).toContain("a worker, to take its signal");

  const worker = await workUntil("order-1  done", flow("parcel"), store);
  expect([worker.code, (await shown()).state.tracking]).toEqual([0, "007"]);
  const ended = await cli(["signal", "order", "delivered", "9"]);
  expect([ended.code, ended.stderr]).toEqual([1, expect.stringContaining("run_finished")]);
});

test("a signal that is late, misnamed, unfit or for no run is said to be so", async () => {
  const { cli, file } = await waiting();
  expect((await cli(["signal", "order", "deliverd"])).stderr).toContain('waiting for another name: "delivered"');
  await cli(["signal", "order", "delivered", "--file", file("body.json", "\ufeff[1]\r\n")]);
  expect((await cli(["resume", flow("parcel"), "order"])).stderr).toContain('signal "delivered" was rejected');
  expect((await cli(["show", "order"])).stdout).toContain('signal "delivered" was rejected');
  expect((await cli(["signal", "nope", "delivered"])).stderr).toContain("run_not_found");

  const { wakeAt } = JSON.parse((await cli(["show", "order", "--json"])).stdout);
  vi.useFakeTimers({ toFake: ["Date"], now: wakeAt + 4 * 86_400_000 });
  onTestFinished(() => void vi.useRealTimers());
  const late = await cli(["signal", "order", "delivered", "T1"]);
  expect([late.code, late.stderr]).toEqual([1, expect.stringContaining("after its deadline")]);
});

test("cancel aborts a waiting run", async () => {
  const { cli, shown } = await waiting();
  expect([(await cli(["cancel", "order"])).code, (await shown()).status]).toEqual([0, "aborted"]);
  expect((await cli(["cancel", "order"])).code).toBe(1);
});

test("a file's deps may depend on the run's user, for a worker and for resume", async () => {
  const { cli, store: path } = project();
  const store = open(path);
  for (const id of ["a", "b"]) {
    await runQueue(store).add(parcel, {}, { id, user: `user-${id}` });
    await runQueue(store).signal(id, "delivered", "T");
  }
  await cli(["resume", flow("parcel"), "a"]);
  await workUntil("b  done", flow("parcel"), path);
  expect([(await store.load("a")).state.owner, (await store.load("b")).state.owner]).toEqual(["user-a", "user-b"]);
});

test("a worker starts the file's schedules, and a bad one is bad usage", async () => {
  const { cli, store, file } = project();
  const source = (cron) => `${HEADER} export const schedules = [{ name: "often", cron: "${cron}" }];
    export default workflow({ name: "w", state: z.object({}), start: "a", nodes: { a() {} }, edges: { a: "end" } });`;
  const bad = await cli(["worker", file("bad.ts", source("daily"))]);
  expect([bad.code, bad.stderr]).toEqual([2, expect.stringContaining('such as "0 9 * * MON-FRI"')]);
  const worker = await workUntil("Z  done", file("good.ts", source("* * * * * *")), store);
  expect(worker.output).toMatch(/and 1 schedule.*often@/s);
});
