// A PostgreSQL and a Temporal development server of our own, on free loopback ports and in temporary folders.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { execa } from "execa";
import pg from "pg";
import which from "which";

export const PASSWORD = "s3cret-of-the-tests";

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Gives the first truthy result of `look`. */
export async function until(what, look, limitMs = 120_000) {
  const giveUpAt = Date.now() + limitMs;
  for (;;) {
    const found = await look();
    if (found) return found;
    if (Date.now() > giveUpAt) throw new Error(`Gave up waiting until ${what}.`);
    await sleep(50);
  }
}

/** Starts a child that keeps its output and does not outlive this process. */
export function launch(program, args, { lastSignal = "SIGKILL", ...options } = {}) {
  const child = spawn(program, args, { stdio: ["ignore", "pipe", "pipe"], ...options });
  const killChild = () => child.kill(lastSignal);
  process.once("exit", killChild);
  const launched = {
    child,
    output: "",
    exited: once(child, "exit").finally(() => process.off("exit", killChild)),
    /** Resolves to the exit code. */
    async stop(signal = lastSignal) {
      child.kill(signal);
      return (await launched.exited)[0];
    },
    until: (what, look) =>
      until(what, () => {
        if ((child.exitCode ?? child.signalCode) !== null) throw new Error(`${program} ended:\n${launched.output}`);
        return look();
      }),
  };
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (text) => {
      launched.output += text;
    });
  }
  return launched;
}

function find(program, setting, folders, install) {
  const path = process.env[setting] ?? [process.env.PATH, ...folders].join(delimiter);
  const found = which.sync(program, { path, nothrow: true });
  if (found) return found;
  throw new Error(`Cannot find "${program}". Install it with "${install}", or set ${setting} to its folder.`);
}

export async function sql(url, text, values) {
  const client = new pg.Client(url).on("error", () => {});
  await client.connect();
  try {
    return (await client.query(text, values)).rows;
  } finally {
    await client.end();
  }
}

/** Without `fsync`, commits still survive a crash of the server, which is all that a test can cause. */
export async function startPostgres({ fsync = false } = {}) {
  const debian = "/usr/lib/postgresql";
  const versions = existsSync(debian) ? readdirSync(debian).sort((a, b) => b - a) : [];
  const folders = versions.map((version) => join(debian, version, "bin"));
  const initdb = find("initdb", "POSTGRES_BIN", folders, "apt-get install postgresql");
  const program = (name) => join(dirname(initdb), name);

  const folder = mkdtempSync(join(tmpdir(), "loopwright-postgres-"));
  const [data, passwordFile] = [join(folder, "data"), join(folder, "password")];
  writeFileSync(passwordFile, PASSWORD);
  // PostgreSQL refuses to run as root.
  const nobody = (flag) => Number(execFileSync("id", [flag, "nobody"]));
  const user = process.getuid() === 0 ? { uid: nobody("-u"), gid: nobody("-g") } : undefined;
  if (user) for (const path of [folder, passwordFile]) chownSync(path, user.uid, user.gid);

  const port = await freePort();
  const urlOf = (database) => `postgres://tester:${PASSWORD}@127.0.0.1:${port}/${database}`;
  let server;
  let databases = 0;

  const postgres = {
    port,
    program,
    pid: () => server.child.pid,
    async start() {
      const args = ["-D", data, "-p", port, "-h", "127.0.0.1", "-k", "", "-N", 200, "-c", `fsync=${fsync}`];
      server = launch(program("postgres"), args, { cwd: folder, lastSignal: "SIGQUIT", ...user });
      await server.until("PostgreSQL answers", () => sql(urlOf("postgres"), "SELECT 1").catch(() => false));
    },
    /** Stops it with no checkpoint, so that the next start has to recover from the write-ahead log. */
    crash: () => server?.stop(),
    /** Gives the URL of a new, empty database. */
    async database() {
      const name = `runs${++databases}`;
      await sql(urlOf("postgres"), `CREATE DATABASE ${name}`);
      return urlOf(name);
    },
    /** Gives the URL of a new, empty schema, which is much quicker to make than a database. */
    async schema() {
      const name = `runs${++databases}`;
      await sql(urlOf("postgres"), `CREATE SCHEMA ${name}`);
      return `${urlOf("postgres")}?options=-csearch_path%3D${name}`;
    },
    async stop() {
      await postgres.crash();
      rmSync(folder, { recursive: true, force: true });
    },
  };

  try {
    const settings = ["--username=tester", "--auth=scram-sha-256", "--encoding=UTF8", "--no-locale", "--no-sync"];
    await execa(initdb, [...settings, `--pwfile=${passwordFile}`, data], { cwd: folder, ...user });
    await postgres.start();
  } catch (error) {
    await postgres.stop();
    throw error;
  }
  return postgres;
}

export async function startTemporal() {
  const install = "micromamba install -c conda-forge temporalio-cli";
  const program = find("temporal", "TEMPORAL_BIN", [], install);
  const folder = mkdtempSync(join(tmpdir(), "loopwright-temporal-"));
  const port = await freePort();
  const address = `127.0.0.1:${port}`;
  const options = { cwd: folder, env: { PATH: process.env.PATH, HOME: folder } };
  const args = ["server", "start-dev", "--headless", "--ip", "127.0.0.1", "--port", port, "--log-level", "error"];
  const server = launch(program, args, options);

  const temporal = {
    address,
    pid: () => server.child.pid,
    /** Runs Temporal's own command against this server. */
    command: (...args) => execa(program, [...args, "--address", address], { ...options, extendEnv: false }),
    async stop() {
      await server.stop();
      rmSync(folder, { recursive: true, force: true });
    },
  };
  try {
    await server.until("Temporal listens", () => server.output.includes(String(port)));
    await server.until("Temporal has its namespace", () => temporal.command("workflow", "count").catch(() => false));
  } catch (error) {
    await temporal.stop();
    throw error;
  }
  return temporal;
}
