// What a database must do to be a store. memory.ts is the shortest example; pass one to `createStore`.
import type { Failure } from "@loopwright/base";
import type { Usage } from "../run/types.ts";
import type { IdleStatus, Limits, RunFilter, RunStatus, RunSummary } from "./types.ts";

/** The figures that a list shows without reading the log. */
export interface Totals {
  steps: number;
  usage: Usage;
}

/** `limits` and `runner` replace what is stored if they are given. */
export interface ClaimDetails {
  readonly limits?: Limits | undefined;
  readonly runner?: "temporal" | undefined;
  /** Whether the run is due once this owner's lease has run out. */
  readonly recoverable?: boolean | undefined;
}

export interface NewRun
  extends ClaimDetails,
    Pick<RunSummary, "id" | "workflow" | "follows" | "user" | "labels" | "preview"> {
  /** What `search` looks in, in lower case. */
  readonly searchText?: string;
}

/** What becomes of a run when its owner lets go. */
export interface RunEnd {
  readonly status: IdleStatus;
  readonly error?: Failure | undefined;
  /** When a worker should take it. */
  readonly dueAt?: number | undefined;
  /** For a run that waits for a signal: how many rows of its inbox it has seen. Any more make it due. */
  readonly signalsSeen?: number | undefined;
}

export interface DueFilter {
  readonly workflows: readonly string[];
  readonly now: number;
  readonly limit: number;
  readonly runner?: "temporal" | undefined;
  readonly status?: "paused" | undefined;
}

export interface DueRun {
  readonly id: string;
  readonly workflow: string;
  readonly user?: string | undefined;
}

export interface ValueFilter {
  id?: string | undefined;
  user?: string | undefined;
  after?: number | undefined;
  limit?: number | undefined;
}

export type ValueRow = { readonly id: string; readonly user: string | null; readonly text: string };
export type StoredValueRow = ValueRow & { readonly version: number; readonly updatedAt: number };

/** The highest version in a collection, and how many values it holds. */
export type Stamp = { readonly version: number; readonly count: number };

/** The rows of every collection, by the collection's name. collection.ts says what each method is for. */
export interface ValuesBackend {
  read(name: string, filter: ValueFilter): Promise<StoredValueRow[]>;
  /** `ifVersion` comes with a single row. */
  write(name: string, rows: readonly ValueRow[], ifVersion?: number): Promise<boolean>;
  remove(name: string, filter: ValueFilter): Promise<number>;
  stamp(name: string): Promise<Stamp>;
  names(): Promise<string[]>;
}

/**
 * A database keeps, for each run, a row, a numbered list of writes and a numbered inbox. Each method is atomic.
 * A run is live while it has an owner whose lease has not run out.
 */
export interface Backend {
  readonly leaseMs: number;
  readonly values: ValuesBackend;
  /** Adds a run with `text` as write 0, claimed by `owner` unless it has an `end` already. False if the id is taken. */
  create(run: NewRun, owner: string, text: string, end?: RunEnd): Promise<boolean>;
  /**
   * Makes `owner` the owner of a run that is not done, and its status "running". With a `revision`, only if the run is
   * not live and its log has exactly that many writes. Taking it from another owner counts as a loss.
   */
  claim(id: string, owner: string, revision: number | undefined, details?: ClaimDetails): Promise<boolean>;
  /** Adds write number `index`. False, with nothing written, if `owner` no longer owns the run. */
  append(id: string, owner: string, index: number, text: string): Promise<boolean>;
  /** Resolves once the writes so far would outlast a power cut. Absent if `append` sees to that itself. */
  sync?(): Promise<void>;
  /** Extends the lease. False if `owner` no longer owns the run. */
  renew(id: string, owner: string, totals: Totals): Promise<boolean>;
  /** Adds the last write, sets the status and gives up the claim, on the same condition as `append`. */
  finish(id: string, owner: string, index: number, text: string, end: Totals & RunEnd): Promise<boolean>;
  /** The row and its writes from number `from` on, as of one moment. */
  read(id: string, from?: number): Promise<{ summary: RunSummary; texts: string[] } | undefined>;
  list(filter: RunFilter): Promise<RunSummary[]>;
  /** How many runs of each status match. */
  count(filter: Omit<RunFilter, "limit" | "offset">): Promise<Partial<Record<RunStatus, number>>>;
  /** The names of the workflows that have runs, in order. */
  workflows(): Promise<string[]>;
  /** Deletes a run unless it is paused, queued, live or followed. True if it is now gone. */
  remove(id: string): Promise<boolean>;

  /**
   * Adds row number `index` to a run's inbox. False if that is not the next number, or if the run has ended. With a
   * `dueAt`, a run that is paused on a signal becomes due then.
   */
  addSignal(id: string, index: number, text: string, dueAt?: number): Promise<boolean>;
  readSignals(id: string, from: number): Promise<string[]>;
  /** The runs that are due and not live, those that have been due longest first. */
  due(filter: DueFilter): Promise<DueRun[]>;
  /** Calls `listener` soon after a run has been queued or signalled, where the database can tell. Gives the undo. */
  onDue(listener: () => void): () => void;
  /** Raises the time that is kept under `name`, such as a schedule's last tick. Gives what it was just before. */
  advance(name: string, time: number): Promise<number | undefined>;

  close(): Promise<void>;
}
