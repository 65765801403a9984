// Opens a store in a process of its own, which migrates it. Given a number, the process is killed at that statement.
import { createRequire } from "node:module";
import { postgresStore } from "loopwright/postgres";
import { sqliteStore } from "loopwright/sqlite";

const [url, killAt] = process.argv.slice(2);

if (killAt) {
  const require = createRequire(import.meta.url);
  const driver = require.resolve("@photostructure/sqlite");
  const { DatabaseSync } = require(driver);
  let left = Number(killAt);
  function openDoomed(path) {
    const database = new DatabaseSync(path);
    const exec = database.exec.bind(database);
    const value = (sql) => (--left === 0 ? process.kill(process.pid, "SIGKILL") : exec(sql));
    return Object.defineProperty(database, "exec", { value });
  }
  require.cache[driver].exports = { DatabaseSync: openDoomed };
}

const store = url.startsWith("postgres") ? postgresStore(url) : sqliteStore(url);
console.log((await store.list()).length);
await store.close();
