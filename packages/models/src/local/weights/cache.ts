// The cache folder has a folder for each repository. In it are GGUF files, and a receipt for each name that was asked
// for: main.json for the repository alone, main-Q4_0.json for ":Q4_0". A receipt lists its files with their sizes, and
// is written after them. Weights count as cached only while they match one.
import { randomUUID } from "node:crypto";
import { readdir, readFile, rename, rm, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";

export interface WeightsName {
  /** The repository's folder in the cache. */
  folder: string;
  repository: string;
  quantization: string | undefined;
}

/** A model is one file, or several parts of which llama.cpp is given the first. */
type Receipt = { name: string; size: number }[];

const UNFINISHED = ".part";

function receiptName({ quantization }: WeightsName): string {
  return quantization ? `main-${quantization.toUpperCase()}.json` : "main.json";
}

/** The names of the cached files, unless one is missing or has changed its size. */
export async function cachedFiles(wanted: WeightsName): Promise<string[] | undefined> {
  try {
    const receipt: Receipt = JSON.parse(await readFile(join(wanted.folder, receiptName(wanted)), "utf8"));
    for (const { name, size } of receipt) if ((await stat(join(wanted.folder, name))).size !== size) return undefined;
    return receipt.map(({ name }) => name);
  } catch {
    return undefined;
  }
}

export async function findCached(wanted: WeightsName): Promise<string | undefined> {
  const [first] = (await cachedFiles(wanted)) ?? [];
  return first && join(wanted.folder, first);
}

export async function writeReceipt(wanted: WeightsName, names: string[]): Promise<void> {
  const receipt: Receipt = [];
  for (const name of names) receipt.push({ name, size: (await stat(join(wanted.folder, name))).size });
  await writeWhole(join(wanted.folder, receiptName(wanted)), JSON.stringify(receipt));
}

/** The file gets its name only once all of it is on the disk. */
export async function writeWhole(path: string, content: string | AsyncIterable<Uint8Array>): Promise<void> {
  const unfinished = `${path}.${randomUUID()}${UNFINISHED}`;
  try {
    await writeFile(unfinished, content, { flush: true });
    await rename(unfinished, path);
  } finally {
    await rm(unfinished, { force: true });
  }
}

/** Removes what a killed process was writing. Only the holder of the folder's lock may do so. */
export async function removeUnfinished(folder: string): Promise<void> {
  for (const name of await readdir(folder))
    if (name.endsWith(UNFINISHED)) await rm(join(folder, name), { force: true });
}
