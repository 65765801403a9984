// Brings a model into the cache folder. Calls in one process share a download, and processes take turns by a lock.
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import lockfile from "proper-lockfile";
import { ModelError } from "../../error.ts";
import { cachedFiles, findCached, removeUnfinished, type WeightsName, writeReceipt, writeWhole } from "./cache.ts";
import { chooseWeights } from "./choose.ts";
import { openRepository, type Progress } from "./hub.ts";
import type { WeightsOptions } from "./index.ts";

interface Download {
  path: Promise<string>;
  callers: Set<WeightsOptions>;
  stop: AbortController;
}

const underWay = new Map<string, Download>();

/** A caller that aborts leaves at once. The download stops when the last one has left. */
export async function sharedDownload(wanted: WeightsName, { signal, onProgress }: WeightsOptions): Promise<string> {
  signal?.throwIfAborted();
  const key = `${wanted.folder}:${wanted.quantization ?? ""}`;
  const shared = underWay.get(key) ?? start(wanted);
  underWay.set(key, shared);
  const caller = { onProgress };
  shared.callers.add(caller);
  const left = new AbortController();
  try {
    return await new Promise((resolve, reject) => {
      signal?.addEventListener("abort", () => reject(signal.reason), { signal: left.signal });
      shared.path.then(resolve, reject);
    });
  } finally {
    left.abort();
    shared.callers.delete(caller);
    if (shared.callers.size === 0) {
      underWay.delete(key);
      shared.stop.abort();
    }
  }
}

function start(wanted: WeightsName): Download {
  const callers = new Set<WeightsOptions>();
  const stop = new AbortController();
  function report(progress: Progress) {
    for (const caller of callers) caller.onProgress?.(progress);
  }
  const path = withLock(wanted.folder, stop.signal, () => download(wanted, stop.signal, report)).catch((cause) => {
    throw explain(cause, wanted);
  });
  return { path, callers, stop };
}

async function download(wanted: WeightsName, signal: AbortSignal, report: (progress: Progress) => void) {
  // The process that held the lock may have brought it.
  const cached = await findCached(wanted);
  if (cached) return cached;
  await removeUnfinished(wanted.folder);

  const repository = await openRepository(wanted.repository, signal);
  const { quantization, files } = await chooseWeights(repository, wanted.quantization);
  const chosen = { ...wanted, quantization };
  const names = files.map(({ name }) => name);
  if (!(await cachedFiles(chosen))) {
    repository.watch(
      files.flatMap(({ sources }) => sources),
      report,
    );
    for (const file of files) await writeWhole(join(wanted.folder, file.name), file.content());
    await writeReceipt(chosen, names);
  }
  await writeReceipt(wanted, names);
  return join(wanted.folder, names[0] as string);
}

/** The lock of a killed process is taken over after ten seconds. */
async function withLock<T>(folder: string, signal: AbortSignal, work: () => Promise<T>): Promise<T> {
  await mkdir(folder, { recursive: true });
  // Losing the lock, as when a laptop sleeps, damages nothing: each process writes a file of its own and renames it.
  const options = { lockfilePath: join(folder, ".lock"), stale: 10_000, update: 1000, onCompromised() {} };
  for (;;) {
    const release = await lockfile.lock(folder, options).catch((error) => {
      if (error.code !== "ELOCKED") throw error;
    });
    if (release) return work().finally(() => release().catch(() => {}));
    await sleep(200, undefined, { signal });
  }
}

function explain(cause: NodeJS.ErrnoException, { repository, folder }: WeightsName): ModelError {
  if (cause instanceof ModelError) return cause;
  const why = cause.code === "ENOSPC" ? `the disk of ${folder} is full` : cause.message.replace(/\.$/, "");
  const advice = cause.syscall ? " LOOPWRIGHT_CACHE can name another folder for models." : "";
  return new ModelError("provider_error", `Cannot download local/${repository}: ${why}.${advice}`, { cause });
}
