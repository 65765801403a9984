// Makes the fixtures of one store format, with the build that "loopwright" resolves to:
//
//   node test/compatibility/make.mjs <format>
//
// A released format's fixtures stand for what users have stored, so they are never made again.
// format-1/ is from version 0.1.0, format-2/ from 0.2.0, and format-3/ from 0.3.0.
// It needs PostgreSQL's programs, as the cluster tests do.
import { existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { DatabaseSync as Database } from "@photostructure/sqlite";
import { execa, execaNode } from "execa";
import { startPostgres } from "../cluster/servers.mjs";

const format = Number(process.argv[2]);
const folder = join(import.meta.dirname, `format-${format}`);
if (!Number.isInteger(format) || existsSync(folder)) throw new Error("Give the number of a format with no fixtures.");
mkdirSync(join(folder, "recordings"), { recursive: true });

async function fill(storeUrl, backend) {
  const args = [String(format), storeUrl, folder, backend];
  const { signal } = await execaNode(join(import.meta.dirname, "fill.mjs"), args, { stdio: "inherit", reject: false });
  if (signal !== "SIGKILL") throw new Error(`The ${backend} store was not filled.`);
  // Lets the crashed runs' leases run out.
  await sleep(3000);
}

const file = join(folder, "runs.db");
await fill(file, "sqlite");
for (const path of [file, join(folder, "knowledge.db")]) {
  const database = new Database(path);
  database.exec("PRAGMA wal_checkpoint(TRUNCATE)");
  database.close();
}

const postgres = await startPostgres();
try {
  const url = await postgres.database();
  await fill(url, "postgres");
  const { stdout } = await execa(postgres.program("pg_dump"), ["--inserts", "--no-owner", "--no-privileges", url]);
  // Lines that begin with a backslash are for psql, and the tests send the dump straight to the server.
  writeFileSync(join(folder, "postgres.sql"), stdout.replace(/^\\.*\n?/gm, ""));
} finally {
  await postgres.stop();
}
console.log(readdirSync(folder).join("\n"));
