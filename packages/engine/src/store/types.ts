import type { Outcome, RunEvent } from "../events.ts";
import type { Json, JsonObject } from "../state/json.ts";
import type { Failure, Question, TraceEntry, Usage } from "../types.ts";

/** The status of a run that nobody holds. A "queued" one waits for a worker. */
export type Resting = Outcome | "queued";

/** A run is "crashed" when its runner's lease ran out before it ended. */
export type RunStatus = Resting | "running" | "crashed";

export interface RunSummary {
  readonly id: string;
  readonly workflow: string;
  readonly status: RunStatus;
  /** Milliseconds since the epoch. */
  readonly createdAt: number;
  /** In a list, this, `steps` and `usage` lag a running run by up to a third of its lease. */
  readonly updatedAt: number;
  readonly steps: number;
  readonly usage: Usage;
  /** How many writes the log holds: it grows whenever there is something new to load. */
  readonly revision: number;
  readonly follows?: string;
}

export interface Thrown {
  readonly name: string;
  readonly message: string;
  readonly code?: string;
}

/** One finished call of `ctx.record`: its result, or the error that it threw. */
export interface StoredRecord {
  readonly key: string;
  readonly name: string;
  /** The `seq` of the last event before it ended. */
  readonly seq: number;
  readonly value?: Json;
  readonly error?: Thrown;
}

export interface StoredRun extends RunSummary {
  readonly version: string | number;
  readonly state: JsonObject;
  /** The node that runs next, or "end". */
  readonly next: string;
  readonly trace: readonly TraceEntry[];
  readonly questions: readonly Question[];
  readonly error?: Failure;
  /** Every event but the deltas. An event's `state` is rebuilt when it is read. */
  readonly events: readonly RunEvent[];
  readonly records: readonly StoredRecord[];
  /** The keys of the records whose last try began and has no result or error. */
  readonly unfinished: readonly string[];
}

export interface RunFilter {
  id?: string | undefined;
  /** Runs whose id starts with this. */
  prefix?: string | undefined;
  workflow?: string | undefined;
  status?: RunStatus | undefined;
  limit?: number | undefined;
  offset?: number | undefined;
}

export interface PruneOptions extends Omit<RunFilter, "limit" | "offset"> {
  /** Only runs that have not changed for this long. */
  olderThanMs?: number | undefined;
}

export interface StoreOptions {
  /** How long a silent runner keeps its claim. The default is 15 seconds. */
  leaseMs?: number | undefined;
}

export interface Store {
  /** Newest first. */
  list(filter?: RunFilter): Promise<RunSummary[]>;
  load(id: string): Promise<StoredRun | undefined>;
  /** Deletes the matching runs and gives their ids. It spares paused, queued and live runs, and any that another follows. */
  prune(options?: PruneOptions): Promise<string[]>;
  close(): Promise<void>;
  /** How the engine writes. Its shape may change in any release. */
  readonly backend: Backend;
}

/** The figures that a list shows without reading the log. */
export interface Tally {
  steps: number;
  usage: Usage;
}

/**
 * What a database must do: keep, for each run, a row and a numbered list of texts. Each method is atomic.
 * A run is live while it has an owner whose lease has not run out.
 */
export interface Backend {
  readonly leaseMs: number;
  /** Adds a run, claimed by `owner`, with `text` as write 0. False if the id is taken. */
  create(run: { id: string; workflow: string; follows?: string }, owner: string, text: string): Promise<boolean>;
  /**
   * Makes `owner` the owner of a run that is not done, and its status "running". With a `revision`, only if the run is
   * not live and its log has exactly that many writes.
   */
  claim(id: string, owner: string, revision: number | undefined): Promise<boolean>;
  /** Adds write number `index`. False, with nothing written, if `owner` no longer owns the run. */
  append(id: string, owner: string, index: number, text: string): Promise<boolean>;
  /** Extends the lease. False if `owner` no longer owns the run. */
  renew(id: string, owner: string, tally: Tally): Promise<boolean>;
  /** Adds the last write, sets the status and gives up the claim, on the same condition as `append`. */
  finish(id: string, owner: string, index: number, text: string, end: Tally & { status: Resting }): Promise<boolean>;
  /** The row and all of its writes, as of one moment. */
  read(id: string): Promise<{ summary: RunSummary; texts: string[] } | undefined>;
  list(filter: RunFilter): Promise<RunSummary[]>;
  /** Deletes a run unless it is paused, queued, live or followed. */
  remove(id: string): Promise<boolean>;
  close(): Promise<void>;
}
