import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { STEPS, tokens } from "./flows.mjs";
import { until } from "./servers.mjs";
import { serve, startServers } from "./setup.ts";

const { postgres, openCluster } = await startServers();
const leaseMs = 4000;

async function openFleet() {
  const { url, where, folder, ...rest } = await openCluster({ leaseMs, retryMs: 120_000 });
  writeFileSync(join(folder, "diary"), "");
  const addWorker = (more = {}) =>
    serve(
      [join(import.meta.dirname, "worker.mjs"), JSON.stringify({ url, folder, leaseMs, ...where, ...more })],
      "ready",
    );
  const diary = (what) =>
    readFileSync(join(folder, "diary"), "utf8")
      .split("\n")
      .slice(0, -1)
      .map((line) => JSON.parse(line))
      .filter((entry) => entry.what === what);
  return { ...rest, addWorker, diary, open: (gate) => writeFileSync(join(folder, gate), "") };
}

/** Work that is cut off may run again. Once `record` has returned a result, that is the only one there ever is. */
function expectRecordsKept(results, diary) {
  const states = new Map(results.map(({ id, state }) => [id, state]));
  for (const { status, state } of results) expect([status, new Set(state.tokens).size]).toEqual(["done", STEPS]);
  for (const { id, step, token } of diary("recorded")) expect(token).toBe(states.get(id).tokens[step]);
}

test("100 runs on three workers finish, though one is killed and one is frozen past its lease", async () => {
  const { cluster, store, addWorker, diary, open } = await openFleet();
  const [killed, frozen, steady] = await Promise.all([addWorker({ stalls: 3 }), addWorker({ stalls: 3 }), addWorker()]);
  const finishing = Promise.all(Array.from({ length: 100 }, () => cluster.run(tokens, {})));

  // Each victim holds three runs between a record and the end of its step, and others wherever they happen to be.
  await until("the victims hold runs", () => diary("stalled").length === 6 && diary("left").length >= 20);
  frozen.child.kill("SIGSTOP");
  await killed.stop("SIGKILL");
  const held = diary("stalled");
  await until("their runs are taken over", () => new Set(diary("inherited").map(({ id }) => id)).size === 6);

  // The successor is still at work on those runs when the frozen worker wakes and tries to commit them.
  open("stalled");
  frozen.child.kill("SIGCONT");
  const stale = held.filter(({ pid }) => pid === frozen.child.pid);
  const hasLeft = ({ id, pid }) => diary("left").some((left) => left.id === id && left.pid === pid);
  await until("the thawed worker gives up", () => stale.every(hasLeft));
  open("successors");

  const results = await finishing;
  expectRecordsKept(results, diary);
  expect(await store.list({ status: "done" })).toHaveLength(100);
  const worked = diary("worked");
  for (const { id } of held) {
    expect(worked.filter((entry) => entry.id === id && entry.step <= 2)).toHaveLength(3);
    expect(results.find((result) => result.id === id).state.finishers[2]).toBe(steady.child.pid);
  }
  // At most one call was cut off in each of the victims' places.
  expect(worked.length - 100 * STEPS).toBeLessThanOrEqual(2 * 12);
});

test("runs go on through a crash of PostgreSQL, whether their worker waits for it or gives them up", async () => {
  const { cluster, addWorker, diary, open } = await openFleet();
  const [, impatient] = await Promise.all([
    addWorker({ stalls: 2, retryMs: 120_000 }),
    addWorker({ stalls: 2, retryMs: 100 }),
  ]);
  const finishing = Promise.all(Array.from({ length: 30 }, () => cluster.run(tokens, {})));
  await until("both hold runs", () => diary("stalled").length === 4);
  await postgres.crash();
  open("stalled");
  open("successors");
  const gaveUp = ({ pid, status }) => pid === impatient.child.pid && status === "failed";
  await until("one gives up", () => diary("left").some(gaveUp));
  await postgres.start();

  expectRecordsKept(await finishing, diary);
});
