import { createRequire } from "node:module";
import { join } from "node:path";
import { memoryStore } from "loopwright";
import { sqliteStore } from "loopwright/sqlite";
import { onTestFinished, vi } from "vitest";
import { temporaryFolder } from "../engine/build.ts";
import { failureSuite, injected } from "./failures.ts";

failureSuite("memory", ["before the commit", "after the commit"], (fault, isChosen) => {
  const store = memoryStore();
  for (const [name, method] of Object.entries(store.backend)) {
    if (typeof method !== "function" || name === "onDue") continue;
    store.backend[name] = async (...args) => {
      if (!isChosen()) return method(...args);
      if (fault === "after the commit") await method(...args);
      throw injected("the connection was lost");
    };
  }
  return { store, witness: store };
});

const Sqlite = createRequire(import.meta.url)("@photostructure/sqlite").DatabaseSync;

const FAULTS = ["busy", "disk full", "an I/O error after the call"];

failureSuite("SQLite", FAULTS, async (fault, isChosen) => {
  const file = join(temporaryFolder(), "runs.db");
  const [store, witness] = [sqliteStore(file), sqliteStore(file)];
  const rival = new Sqlite(file);
  const { exec } = Sqlite.prototype;
  const statements = Object.getPrototypeOf(rival.prepare("SELECT 1"));
  exec.call(rival, "PRAGMA busy_timeout = 0");

  /** A real lock, since what the driver does after a lock timeout is the thing to test. */
  function whileLocked(call) {
    try {
      exec.call(rival, "BEGIN IMMEDIATE");
    } catch {
      // The store holds the lock itself.
      return call();
    }
    try {
      return call();
    } finally {
      exec.call(rival, "ROLLBACK");
    }
  }

  function fail(call) {
    if (fault === "busy") return whileLocked(call);
    if (fault === "disk full") throw injected("database or disk is full", { code: "SQLITE_FULL" });
    call();
    throw injected("disk I/O error", { code: "SQLITE_IOERR" });
  }

  for (const [prototype, name] of [
    [Sqlite.prototype, "exec"],
    [statements, "run"],
    [statements, "all"],
  ]) {
    const method = prototype[name];
    vi.spyOn(prototype, name).mockImplementation(function (...args) {
      if (name === "exec") args[0] = args[0].replace(/busy_timeout = \d+/, "busy_timeout = 0");
      const call = () => method.apply(this, args);
      return isChosen() ? fail(call) : call();
    });
  }
  onTestFinished(async () => {
    vi.restoreAllMocks();
    rival.close();
    await Promise.all([store.close(), witness.close()]);
  });
  await store.list();
  return { store, witness };
});
