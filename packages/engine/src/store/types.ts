import type { Failure, Json, JsonObject } from "@loopwright/base";
import type { Question } from "../context/types.ts";
import type { Thrown } from "../errors/thrown.ts";
import type { Outcome, RunEvent } from "../run/events.ts";
import type { TraceEntry, Usage, Waits } from "../run/types.ts";
import type { Backend } from "./backend.ts";

/** The status of a run that nobody holds. A "queued" one waits for a worker. */
export type IdleStatus = Outcome | "queued";

/** A run is "crashed" when its runner's lease ran out before it ended. */
export type RunStatus = IdleStatus | "running" | "crashed";

export interface Limits {
  maxSteps?: number | undefined;
  budget?: Usage | undefined;
}

/** The fields from `user` on are absent where they do not apply, and for what was stored under format 1. */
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
  readonly user?: string;
  readonly labels?: Readonly<Record<string, string>>;
  /** The start of the input, as text. */
  readonly preview?: string;
  /** Why it last stopped short. In a list, a long message is cut. */
  readonly error?: Failure;
  /** When a paused run is due to go on, in milliseconds since the epoch. */
  readonly wakeAt?: number;
  /** Present on a paused run that has a signal to look at. */
  readonly signalled?: true;
  /** The limits that it was started with, or was last given. */
  readonly limits?: Readonly<Limits>;
  readonly runner?: "temporal";
  /** How many times in a row it has been taken over from a runner that died. */
  readonly losses?: number;
}

/** One finished call of `ctx.record`, with its result or the error that it threw. A wait that has ended is one too. */
export interface StoredRecord {
  readonly key: string;
  readonly name: string;
  /** The `seq` of the last event before it ended. */
  readonly seq: number;
  readonly value?: Json;
  readonly error?: Thrown;
}

export interface StoredRun extends RunSummary, Waits {
  readonly version: string | number;
  readonly state: JsonObject;
  /** The node that runs next, or "end". */
  readonly next: string;
  readonly trace: readonly TraceEntry[];
  readonly questions: readonly Question[];
  /** Every event but the deltas. An event's `state` is rebuilt when it is read. */
  readonly events: readonly RunEvent[];
  readonly records: readonly StoredRecord[];
  /** @internal The keys of the records whose last try began and has no result or error. */
  readonly unfinished: readonly string[];
  /** @internal How many of its first steps began under store format 1, and under format 1 or 2. */
  readonly format1Steps?: number;
  readonly format2Steps?: number;
}

export interface RunFilter {
  id?: string | undefined;
  /** @internal Runs with any of these ids. */
  ids?: readonly string[] | undefined;
  /** @internal Runs with all of these labels. */
  labels?: Readonly<Record<string, string>> | undefined;
  /** Runs whose id starts with this. */
  prefix?: string | undefined;
  workflow?: string | undefined;
  status?: RunStatus | undefined;
  user?: string | undefined;
  /** Runs with this text, in any case, in their id or in the first 2,000 characters of their input. */
  search?: string | undefined;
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
