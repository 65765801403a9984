import { copyFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { sqliteStore } from "loopwright/sqlite";
import { afterAll } from "vitest";
import { compatibilitySuite, FORMATS, fixture } from "./suite.ts";

for (const format of FORMATS) {
  const folder = mkdtempSync(join(tmpdir(), "loopwright-compatibility-"));
  const [url, index] = [join(folder, "runs.db"), join(folder, "knowledge.db")];
  copyFileSync(fixture(format, "runs.db"), url);
  if (format >= 3) copyFileSync(fixture(format, "knowledge.db"), index);
  const store = sqliteStore(url);
  afterAll(async () => {
    await store.close();
    rmSync(folder, { recursive: true });
  });
  compatibilitySuite(format, "sqlite", { store, url, index });
}
