// Which store a command uses, and which run an id means.
import { existsSync } from "node:fs";
import { hidePasswords } from "@loopwright/base";
import { memoryStore, type RunSummary, type Store, type StoredRun } from "@loopwright/engine";
import { Option } from "commander";
import { UsageError } from "./errors.ts";
import type { Terminal } from "./terminal.ts";

export interface StoreFlags {
  store?: string;
}

export const DEFAULT_STORE = ".loopwright/runs.db";

export function storeOption(): Option {
  return new Option(
    "--store <file|url>",
    `a SQLite file or postgres:// URL (default: $LOOPWRIGHT_STORE, else ${DEFAULT_STORE})`,
  );
}

export function storeLocation({ env }: Terminal, flags: StoreFlags): string {
  if (flags.store !== undefined && hasPassword(flags.store)) {
    const fix = "Put the URL in LOOPWRIGHT_STORE, or the password in PGPASSWORD.";
    throw new UsageError(`--store holds a password, which other users of this machine could read. ${fix}`);
  }
  if (flags.store === "") throw new UsageError("--store is empty. Name a SQLite file or a postgres:// URL.");
  return flags.store ?? (env.LOOPWRIGHT_STORE?.trim() || DEFAULT_STORE);
}

export function hasPassword(location: string): boolean {
  return hidePasswords(location) !== location;
}

/** Opens the store for `work`, and closes it after. Only a command that starts runs may create its file. */
export async function withStore<T>(
  terminal: Terminal,
  flags: StoreFlags,
  mode: "create" | "existing",
  work: (store: Store) => Promise<T>,
): Promise<T> {
  const store = await openStore(storeLocation(terminal, flags), mode);
  try {
    return await work(store);
  } finally {
    await store.close();
  }
}

async function openStore(location: string, mode: "create" | "existing"): Promise<Store> {
  if (/^postgres(ql)?:\/\//i.test(location))
    return (await import("@loopwright/engine/postgres")).postgresStore(location);
  const [scheme] = /^[a-z][\w+.-]+:\/\//i.exec(location) ?? [];
  if (scheme) throw new UsageError(`A store is a SQLite file or a postgres:// URL. ${scheme} is neither.`);
  if (mode === "existing" && !existsSync(location)) {
    // A store that was named and is missing is a typing mistake. The default one is merely empty.
    if (location !== DEFAULT_STORE) throw new UsageError(`There is no store at ${location}. Check the path.`);
    return memoryStore();
  }
  return (await import("@loopwright/engine/sqlite")).sqliteStore(location);
}

/** The run with this id, or else the only one whose id starts with it. */
export async function findRun(store: Store, given: string): Promise<RunSummary> {
  if (given.trim() === "") throw new UsageError("The run's id is empty. `loopwright runs` lists the ids.");
  const [exact] = await store.list({ id: given });
  if (exact) return exact;
  const [first, second] = await store.list({ prefix: given, limit: 2 });
  if (!first) throw notFound(given);
  if (second) throw new UsageError(`"${given}" starts more than one id: ${first.id}, ${second.id}. Give more of it.`);
  return first;
}

export async function findRunId(store: Store, given: string): Promise<string> {
  return (await findRun(store, given)).id;
}

export async function loadRun(store: Store, given: string): Promise<StoredRun> {
  const run = await store.load(await findRunId(store, given));
  if (!run) throw notFound(given);
  return run;
}

function notFound(id: string): Error {
  const fix = "`loopwright runs` lists the ids, and --store names another store.";
  return Object.assign(new Error(`The store has no run "${id}". ${fix}`), { code: "run_not_found" });
}
