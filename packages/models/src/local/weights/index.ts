// Finds the GGUF file of a local model: the user's own, one in the cache folder, or one that is downloaded now.
import { statSync } from "node:fs";
import { open } from "node:fs/promises";
import { isAbsolute, join } from "node:path";
import { cacheFolder, fullPath } from "../../cache/folder.ts";
import { ModelError } from "../../error.ts";
import { findCached, type WeightsName } from "./cache.ts";
import type { Progress } from "./hub.ts";

export type { Progress } from "./hub.ts";

export interface WeightsOptions {
  signal?: AbortSignal | undefined;
  /** Hears how many bytes have come. It is not called for a model that is there already. */
  onProgress?: ((progress: Progress) => void) | undefined;
}

// Each part starts with a letter, a digit or "_", so that none can lead out of the cache folder.
const HUB_NAME = /^(\w[\w.-]*\/\w[\w.-]*)(?::(\w[\w.-]*))?$/;

/** The path of a whole GGUF file, for what follows "local/" in a model's name. */
export async function weightsOf(name: string, options: WeightsOptions = {}): Promise<string> {
  options.signal?.throwIfAborted();
  if (isFile(name)) return ownFile(name);
  const [, repository, quantization] = HUB_NAME.exec(name) ?? [];
  if (!repository) {
    throw new ModelError(
      "provider_error",
      `${JSON.stringify(`local/${name}`)} names no model. Write local/OWNER/REPOSITORY, local/OWNER/REPOSITORY:Q4_K_M or local/./FILE.gguf.`,
    );
  }
  const wanted: WeightsName = { folder: join(cacheFolder("models"), repository), repository, quantization };
  return (await findCached(wanted)) ?? (await import("./download.ts")).sharedDownload(wanted, options);
}

/** Tells one set of weights from another, for the keys of cached replies. A user's file may be replaced at any time. */
export function weightsVersion(name: string): string {
  if (!isFile(name)) return name;
  const file = statSync(fullPath(name), { throwIfNoEntry: false });
  return `${fullPath(name)} ${file?.size} ${file?.mtimeMs}`;
}

function isFile(name: string): boolean {
  return isAbsolute(name) || /^(\.\.?|~)[\\/]|\.gguf$/i.test(name);
}

async function ownFile(name: string): Promise<string> {
  const path = fullPath(name);
  const start = Buffer.alloc(4);
  try {
    const file = await open(path);
    await file.read(start).finally(() => file.close());
  } catch (cause) {
    const why = (cause as NodeJS.ErrnoException).code === "ENOENT" ? "there is no such file" : (cause as Error).message;
    throw new ModelError("provider_error", `Cannot read the model ${path}: ${why}. Name a .gguf file.`, { cause });
  }
  if (start.toString() !== "GGUF") throw new ModelError("provider_error", `The model ${path} is not a GGUF file.`);
  return path;
}
