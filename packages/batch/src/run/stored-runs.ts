// Finds the stored runs of rows. A row's first run has the row's id. A run for another model, and one that redoes a
// stale run, has that id followed by ".2", ".3" and so on.
import type { RunSummary, Store } from "@loopwright/engine";
import type { Identity } from "./identity.ts";

/** What a store holds for one row. */
export interface RowRuns {
  /** Those with this batch's model, oldest first. */
  readonly runs: RunSummary[];
  /** The id for a new one. */
  freeId: string;
}

/** The id of a row's first run, given that of any of its runs. A run from no batch has only its own. */
export const rowIdOf = (id: string) => /^(batch-\w+-\d+)\.\d+$/.exec(id)?.[1] ?? id;

const IDS_AT_ONCE = 500;

/** In the order of `rowIds`. */
export async function findRuns(store: Store | undefined, identity: Identity, rowIds: string[]): Promise<RowRuns[]> {
  const rows = rowIds.map((rowId) => ({ rowId, freeId: rowId, runs: [] as RunSummary[] }));
  let open = store ? rows : [];
  for (let number = 2; store && open.length > 0; number++) {
    const found = new Map<string, RunSummary>();
    for (let start = 0; start < open.length; start += IDS_AT_ONCE) {
      const ids = open.slice(start, start + IDS_AT_ONCE).map(({ freeId }) => freeId);
      for (const run of await store.list({ ids })) found.set(run.id, run);
    }
    open = open.filter(({ freeId }) => found.has(freeId));
    for (const row of open) {
      const run = found.get(row.freeId) as RunSummary;
      if (identity.isOwn(run.labels)) row.runs.push(run);
      row.freeId = `${row.rowId}.${number}`;
    }
  }
  return rows;
}

/**
 * The run that stands for a row, if one does. After an edit has been undone, that is the result from before it. A stale
 * run that failed before doing anything holds no work of the old code, so its row simply starts afresh.
 */
export async function currentRun(store: Store | undefined, { isStale }: Identity, { runs }: RowRuns) {
  const run = runs.findLast(({ status, labels }) => status === "done" && !isStale(labels)) ?? runs.at(-1);
  const failed = run?.status === "failed" && run.steps === 0 && isStale(run.labels) && (await store?.load(run.id));
  const didNothing =
    failed && failed.unfinished.length === 0 && failed.records.every(({ name, error }) => name === "model" && error);
  return didNothing ? undefined : run;
}
