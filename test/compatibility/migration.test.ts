import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import { describe, expect, test } from "vitest";
import { temporaryFolder } from "../engine/build.ts";
import { contentsOf, expectMigrated, openInEightProcesses, openInProcess } from "./migration.ts";
import { fixture } from "./suite.ts";

describe.each([1, 2])("a SQLite store of format %i", (format) => {
  function copy() {
    const path = join(temporaryFolder(), "runs.db");
    copyFileSync(fixture(format, "runs.db"), path);
    const database = new DatabaseSync(path);
    return { path, query: async (sql) => database.prepare(sql).all() };
  }

  test("loses nothing when its migration is killed at any statement", { timeout: 180_000 }, async () => {
    const { path, query } = copy();
    const before = await contentsOf(query);
    let killAt = 1;
    for (; (await openInProcess(path, String(killAt))).signal === "SIGKILL"; killAt++) {
      expect(await contentsOf(query)).toMatchObject(before);
    }
    expect(killAt).toBeGreaterThan(20);
    await expectMigrated(query, before);
  });

  test("is migrated once by eight processes that start together", () => {
    const { path, query } = copy();
    return openInEightProcesses(path, query);
  });
});
