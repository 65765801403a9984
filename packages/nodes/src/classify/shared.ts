// Work that is done once: shared by the calls of this process, and kept in the cache folder for other processes.
import { mkdir, readdir, readFile, rename, rm, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { tryParseJson } from "@loopwright/base";
import { cacheFolder } from "@loopwright/models";

/** The work is done for its first caller, who may be aborted. Then the next one does it, for itself and the rest. */
export async function once<K, T>(
  started: { get(key: K): Promise<T> | undefined; set(key: K, work: Promise<T>): unknown; delete(key: K): unknown },
  key: K,
  work: () => Promise<T>,
): Promise<T> {
  for (let earlier = started.get(key); earlier; earlier = started.get(key)) {
    try {
      return await earlier;
    } catch {}
  }
  const own = work().catch((error) => {
    started.delete(key);
    throw error;
  });
  started.set(key, own);
  return own;
}

const TURN_MS = 10;

/** A `map` that lets the rest of the process have its turn, so that a server keeps answering. */
export async function inTurns<T, R>(items: readonly T[], work: (item: T, index: number) => R): Promise<R[]> {
  const results: R[] = [];
  let since = performance.now();
  for (const item of items) {
    results.push(work(item, results.length));
    if (performance.now() - since < TURN_MS) continue;
    await setImmediate();
    since = performance.now();
  }
  return results;
}

const FILES_KEPT = 30;

/** With no `id`, the work cannot be told from other work, and is not kept. */
export async function keptOnDisk<T>(id: string | undefined, work: () => Promise<T>): Promise<T> {
  if (id === undefined) return work();
  const folder = cacheFolder("classifiers");
  const path = join(folder, `${id}.json`);
  const kept = tryParseJson(await readFile(path, "utf8").catch(() => ""));
  if (kept) return kept as T;
  const result = await work();
  // A folder that cannot be written costs only time.
  await write(folder, path, JSON.stringify(result)).catch(() => {});
  return result;
}

async function write(folder: string, path: string, json: string): Promise<void> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const draft = `${path}.${crypto.randomUUID()}`;
  await writeFile(draft, json);
  await rename(draft, path);
  const paths = (await readdir(folder)).map((name) => join(folder, name));
  const files = await Promise.all(paths.map(async (file) => ({ file, time: (await stat(file)).mtimeMs })));
  for (const { file } of files.sort((a, b) => b.time - a.time).slice(FILES_KEPT)) await rm(file);
}
