import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { sqliteStore } from "loopwright/sqlite";
import { expect, onTestFinished, test } from "vitest";
import { raceDeadlines } from "./deadline-races.mjs";
import { soak } from "./soak/soak.mjs";

test("on SQLite, runs end right and no finished record runs again, though workers are killed", async () => {
  expect((await soak({ runs: 40, kills: 2, seed: 1 })).killed).toBeGreaterThan(0);
}, 300_000);

test("on SQLite, a signal or an answer that races its deadline wins exactly when its sender is told so", async () => {
  const folder = mkdtempSync(join(tmpdir(), "loopwright-races-"));
  const [senderStore, workerStore] = [1, 2].map(() => sqliteStore(join(folder, "runs.db")));
  onTestFinished(async () => {
    await Promise.all([senderStore.close(), workerStore.close()]);
    rmSync(folder, { recursive: true });
  });
  const wins = await raceDeadlines({ senderStore, workerStore, races: 45, seed: 1 });
  expect(Math.min(wins.sender, wins.deadline)).toBeGreaterThan(0);
});
