import { copyFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { sqliteStore } from "loopwright/sqlite";
import { afterAll } from "vitest";
import { compatibilitySuite, FORMATS, fixture } from "./suite.ts";

for (const format of FORMATS) {
  const folder = mkdtempSync(join(tmpdir(), "loopwright-compatibility-"));
  const url = join(folder, "runs.db");
  copyFileSync(fixture(format, "runs.db"), url);
  const store = sqliteStore(url);
  afterAll(async () => {
    await store.close();
    rmSync(folder, { recursive: true });
  });
  compatibilitySuite(format, "sqlite", { store, url });
}
