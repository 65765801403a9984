import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { postgresStore } from "loopwright/postgres";
import { connectCluster } from "loopwright/temporal";
import { afterAll, onTestFinished } from "vitest";
import { launch, startPostgres, startTemporal } from "./servers.mjs";

/** Both servers, for the length of a test file. */
export async function startServers() {
  const starting = [startPostgres(), startTemporal()] as const;
  const stop = () => Promise.allSettled(starting.map(async (server) => (await server).stop()));
  const [postgres, temporal] = await Promise.all(starting).catch((error) => stop().then(() => Promise.reject(error)));
  afterAll(stop);

  /** A database, a task queue, a folder and a client that belong to one test. */
  async function openCluster(storeOptions = {}) {
    const url = await postgres.database();
    const store = postgresStore(url, storeOptions);
    const where = { address: temporal.address, taskQueue: crypto.randomUUID() };
    const cluster = await connectCluster({ store, ...where });
    const folder = mkdtempSync(join(tmpdir(), "loopwright-cluster-"));
    onTestFinished(async () => {
      await cluster.close();
      await store.close();
      rmSync(folder, { recursive: true, force: true });
    });
    return { url, store, where, cluster, folder };
  }
  return { postgres, temporal, openCluster };
}

/** Starts Node for the length of a test, and waits until it prints `sign`. */
export async function serve(args, sign, options = {}) {
  const server = launch(process.execPath, args, options);
  onTestFinished(() => server.stop());
  await server.until(`it prints "${sign}"`, () => server.output.includes(sign));
  return server;
}
