import { WorkflowError } from "@loopwright/base";
import type { Store, StoredRun } from "@loopwright/engine";
import { collectEntries } from "./collect.ts";
import { type Contents, KIND, type Recording, VERSION } from "./format.ts";
import { isInRecord, rootOf } from "./keys.ts";
import { toOnePass } from "./one-pass.ts";
import { createPool } from "./pool.ts";

/** Failures that the code, given the same results, would meet again. The rest come from outside it. */
const CODE_FAILURES = ["node_failed", "invalid_update", "invalid_edge", "timeout", "write_conflict"];

/**
 * One stored run as JSON that `replay` takes. It holds the run's state, prompts, replies, results and answers.
 * @example
 * ```ts
 * import { sqliteStore } from "loopwright/sqlite";
 * import { exportRun } from "loopwright/testing";
 * const json = JSON.stringify(await exportRun(sqliteStore("runs.db"), "refund-1042"));
 * ```
 */
export async function exportRun(store: Store, id: string): Promise<Recording> {
  if (typeof store?.load !== "function") throw new WorkflowError("no_store", "exportRun(store, id) needs a store.");
  const run = await store.load(id);
  const opening = run?.events.find((event) => event.type === "run.start");
  if (!run || !opening) {
    const problem = `The store has no run ${JSON.stringify(id)}. store.list() gives the ids that it has.`;
    throw new WorkflowError("run_not_found", problem);
  }

  const pool = createPool();
  const entries = toOnePass(collectEntries(run, pool));
  const ending = endingOf(run);
  const recording: Contents = {
    kind: KIND,
    version: VERSION,
    id: run.id,
    workflow: run.workflow,
    format1Steps: run.format1Steps,
    format2Steps: run.format2Steps,
    ending,
    error: ending === "failed" ? run.error : undefined,
    start: { state: opening.state, ...(opening.forkedFrom && { node: opening.node, error: opening.error }) },
    entries,
    pool: pool.contents,
  };
  // Exactly what a file of it would hold: no `undefined`, and nothing frozen.
  return JSON.parse(JSON.stringify(recording));
}

function endingOf(run: StoredRun): Contents["ending"] {
  const { status, error } = run;
  if (status === "done") return status;
  if (status === "failed" && CODE_FAILURES.includes(error?.code ?? "")) return status;
  return status === "paused" && !waitsInRecord(run) ? status : "cut";
}

/** A record whose function paused has no result, so a replay cannot get as far as the pause. */
function waitsInRecord({ questions, events, waits, unfinished, steps }: StoredRun): boolean {
  if (waits && unfinished.some((key) => rootOf(key) === String(steps))) return true;
  const open = new Set(questions.map(({ id }) => id));
  return events.some((event) => event.type === "question" && open.has(event.id) && isInRecord(event.scope));
}
