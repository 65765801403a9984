import { messageOf, quote, WorkflowError } from "@loopwright/base";
import { EngineError } from "../errors/errors.ts";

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

/**
 * What the table loopwright_format holds. Format 2 only added tables and marks its own writes, so the number stays at 1
 * and a process of the earlier release can go on using the same database.
 */
export const TABLES_FORMAT = 1;

export function refuseNewerTables(format: number, database: string): void {
  if (format <= TABLES_FORMAT) return;
  const problem = `${database} has tables of format ${format}, and this Loopwright knows those of format ${TABLES_FORMAT}.`;
  throw new EngineError("store_failed", `${problem} Upgrade Loopwright to open it.`);
}
