// Loads node-llama-cpp, and each file of weights, once for the process.
import { open } from "node:fs/promises";
import type { Llama, LlamaModel } from "node-llama-cpp";
import { ModelError } from "../error.ts";
import { restoreThreads } from "./threads.ts";
import { weightsVersion } from "./weights/index.ts";

const INSTALL = "npm install node-llama-cpp@3.21.1";

let llama: Promise<Llama> | undefined;

/** The last error that llama.cpp logged. The error that it throws only says that something failed. */
let logged = "";

/** Call it before a download, so that nobody waits for weights that cannot be run. */
export function loadLlama(): Promise<Llama> {
  llama ??= startLlama().catch((error) => {
    llama = undefined;
    throw error;
  });
  return llama;
}

export function importLibrary(): Promise<typeof import("node-llama-cpp")> {
  // The name is in a variable so that a bundler leaves the package out: it holds native code.
  const name = "node-llama-cpp";
  return import(/* webpackIgnore: true */ /* @vite-ignore */ name).catch((cause) => {
    if (cause?.code !== "ERR_MODULE_NOT_FOUND" && cause?.code !== "MODULE_NOT_FOUND") throw cause;
    throw new ModelError("provider_error", `Local models need the package node-llama-cpp. Run: ${INSTALL}`, { cause });
  });
}

async function startLlama(): Promise<Llama> {
  const { getLlama, LlamaLogLevel } = await importLibrary();
  const started = await getLlama({
    build: "never",
    progressLogs: false,
    logLevel: LlamaLogLevel.error,
    logger: (_, message) => {
      logged ||= message.trim();
    },
  }).catch((cause) => {
    const message = `node-llama-cpp has no binary that works on ${process.platform}-${process.arch}. It comes as an optional dependency, so install with those: ${INSTALL} --include=optional`;
    throw new ModelError("provider_error", message, { cause });
  });
  restoreThreads(started);
  return started;
}

const models = new Map<string, { version: string; loading: Promise<LlamaModel> }>();

/** The weights in a GGUF file. Callers share them, until the file changes. */
export function loadModel(path: string): Promise<LlamaModel> {
  const version = weightsVersion(path);
  const known = models.get(path);
  if (known?.version === version) return known.loading;
  const loading = readModel(path);
  models.set(path, { version, loading });
  loading.catch(() => models.delete(path));
  return loading;
}

async function readModel(modelPath: string): Promise<LlamaModel> {
  const started = await loadLlama();
  logged = "";
  try {
    await checkCounts(modelPath);
    return await started.loadModel({ modelPath });
  } catch (cause) {
    const message = `${modelPath} cannot be loaded: ${logged || (cause as Error).message}`;
    throw new ModelError("provider_error", message, { cause });
  }
}

/** The header says how many tensors and keys follow. The library would read that many, even past the end of the file. */
async function checkCounts(path: string): Promise<void> {
  const file = await open(path);
  const header = Buffer.alloc(24);
  await file.read(header).finally(() => file.close());
  if (header.readBigUInt64LE(8) + header.readBigUInt64LE(16) > 1_000_000) throw new Error("its header is damaged.");
}
