import { open } from "node:fs/promises";
import { join } from "node:path";
import { runQueue } from "loopwright";
import { sqliteStore } from "loopwright/sqlite";
import { expect, onTestFinished, test, vi } from "vitest";
import { confirm, failure, line, temporaryFolder } from "../engine/build.ts";

/** A store, and a list that gains "sync" whenever a file has been synced. */
async function watched(options?) {
  const file = await open(import.meta.filename);
  const handles = Object.getPrototypeOf(file);
  await file.close();
  const [{ datasync }, seen] = [handles, []];
  const spy = vi.spyOn(handles, "datasync").mockImplementation(async function () {
    await datasync.call(this);
    seen.push("sync");
  });
  const store = sqliteStore(join(temporaryFolder(), "runs.db"), options);
  onTestFinished(() => {
    spy.mockRestore();
    return store.close();
  });
  const pay = (_s, ctx) => ctx.record("pay", () => void seen.push("pay"));
  return { store, seen, spy, pay };
}

test("SQLite reaches the disk before each effect, a pause and a signal's receipt, and not for a plain step", async () => {
  const { store, seen, pay } = await watched();
  const flow = line({ plain: () => {}, first: pay, second: pay, ask: (_s, ctx) => confirm(ctx).then(() => {}) });
  const { id } = await flow.run({}, { store });
  expect(seen.splice(0)).toEqual(["sync", "pay", "sync", "pay", "sync"]);
  await runQueue(store).signal(id, "go");
  expect(seen).toEqual(["sync"]);
});

test("runs that go side by side share their syncs", async () => {
  const { store, seen, pay } = await watched();
  await Promise.all(Array.from({ length: 50 }, () => line({ pay }).run({}, { store })));
  expect(seen.filter((what) => what === "sync").length).toBeLessThan(25);
});

test("an effect does not run if the sync before it fails", async () => {
  const { store, seen, spy, pay } = await watched();
  spy.mockRejectedValueOnce(new Error("EIO"));
  expect((await failure(line({ pay }).run({}, { store }))).code).toBe("store_failed");
  expect(seen).not.toContain("pay");
});

test('sync: "normal" never waits for the disk', async () => {
  const { store, seen, pay } = await watched({ sync: "normal" });
  await line({ pay }).run({}, { store });
  expect(seen).toEqual(["pay"]);
});
