import { messageOf, quote, WorkflowError } from "@loopwright/base";
import { EngineError } from "../errors/errors.ts";
import { FORMAT } from "./checksum.ts";

/** Turns whatever a database throws into `store_failed`. */
export async function withStoreErrors<T>(work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (cause) {
    if (cause instanceof WorkflowError) throw cause;
    throw new EngineError("store_failed", `The store failed: ${messageOf(cause)}`, { cause });
  }
}

export function notFound(id: string): EngineError {
  const fix = "Check the id, and that this is the store that it ran on.";
  return new EngineError("run_not_found", `The store has no run ${quote(String(id))}. ${fix}`);
}

export function refuseNewerTables(format: number, database: string): void {
  if (format <= FORMAT) return;
  const problem = `${database} has tables of format ${format}, and this Loopwright knows those of format ${FORMAT}.`;
  throw new EngineError("store_failed", `${problem} Upgrade Loopwright to open it.`);
}

export function cannotMigrate(database: string, who: string, cause: unknown): EngineError {
  const problem = `${database} needs the tables of store format ${FORMAT}, and they cannot be made: ${messageOf(cause)}.`;
  return new EngineError("store_failed", `${problem} Run "loopwright runs --store …" on it once as ${who}.`, { cause });
}
