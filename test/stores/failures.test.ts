import { createRequire } from "node:module";
import { join } from "node:path";
import { memoryStore } from "loopwright";
import { sqliteStore } from "loopwright/sqlite";
import { onTestFinished } from "vitest";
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

const require = createRequire(import.meta.url);
const DRIVER = require.resolve("@photostructure/sqlite");
const { DatabaseSync } = require(DRIVER);

const FAULTS = ["busy", "disk full", "an I/O error after the call"];

failureSuite("SQLite", FAULTS, async (fault, isChosen) => {
  const file = join(temporaryFolder(), "runs.db");
  const [store, witness] = [sqliteStore(file), sqliteStore(file)];
  const rival = new DatabaseSync(file);
  rival.exec("PRAGMA busy_timeout = 0");

  /** A real lock, since what the driver does after a lock timeout is the thing to test. */
  function whileLocked(call) {
    try {
      rival.exec("BEGIN IMMEDIATE");
    } catch {
      // The store holds the lock itself.
      return call();
    }
    try {
      return call();
    } finally {
      rival.exec("ROLLBACK");
    }
  }

  function fail(call) {
    if (fault === "busy") return whileLocked(call);
    if (fault === "disk full") throw injected("database or disk is full", { code: "SQLITE_FULL" });
    call();
    throw injected("disk I/O error", { code: "SQLITE_IOERR" });
  }

  const orFail = (call) => (isChosen() ? fail(call) : call());
  function openFailing(path) {
    const database = new DatabaseSync(path);
    return {
      exec: (sql) => orFail(() => database.exec(sql.replace(/busy_timeout = \d+/, "busy_timeout = 0"))),
      prepare(sql) {
        const statement = database.prepare(sql);
        return {
          run: (...values) => orFail(() => statement.run(...values)),
          all: (...values) => orFail(() => statement.all(...values)),
        };
      },
      location: () => database.location(),
      close: () => database.close(),
      get isTransaction() {
        return database.isTransaction;
      },
    };
  }
  const { exports } = require.cache[DRIVER];
  require.cache[DRIVER].exports = { DatabaseSync: openFailing };
  onTestFinished(async () => {
    require.cache[DRIVER].exports = exports;
    rival.close();
    await Promise.all([store.close(), witness.close()]);
  });
  await store.list();
  return { store, witness };
});
