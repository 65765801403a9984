import type { Failure, JsonObject, JsonSchema, Path } from "@loopwright/base";
import type { Cell, Layout } from "@loopwright/documents";
import type { Frozen, Question, StepOptions, Store, Usage } from "@loopwright/engine";
import type { ModelChoice } from "@loopwright/models";
import type { RunCluster } from "@loopwright/workers";
import type { Finding } from "./evidence.ts";

/** The key of a row's details. It is a symbol, so that JSON leaves them out and `{ ...row }` keeps them. */
export const DETAILS = Symbol("details");

/** What `writeTable` and `evaluate` need to know of a row, beyond what is printed. */
export interface RowDetails {
  /** The path of the table that it came from. */
  readonly from: string | undefined;
  readonly layout: Layout | undefined;
  readonly input: JsonObject | undefined;
  /** The run's state, also when it is paused. */
  readonly state: JsonObject | undefined;
  /** The part of that state that goes into a table. */
  readonly results: JsonObject | undefined;
  /** The schema of the results. The rows of one batch share it. */
  readonly schema: JsonSchema;
  readonly findings: readonly Finding[];
}

/** The outcome of one input. */
export interface Row<S = unknown> {
  /** The row's number as its spreadsheet or editor shows it. For a list, its place from 1. */
  readonly line: number;
  /** The id of its run. Absent when none was started. */
  readonly id?: string;
  /** A row is "skipped" when the batch stopped before it was finished. Its `error` says why. */
  readonly status: "done" | "paused" | "failed" | "skipped";
  /** The final state of a row that is done. */
  readonly state?: Frozen<S>;
  readonly usage?: Usage;
  readonly questions?: readonly Question[];
  /** When a paused row's sleep or deadline ends, in milliseconds since the epoch. */
  readonly wakeAt?: number;
  readonly error?: Failure;
  /** What its nodes were unsure of or left out. A `path` is within that node's answer. */
  readonly doubts?: readonly { readonly node: string; readonly path: Path; readonly reason: string }[];
  /** The code or a prompt has changed since this row's run began, and `keep` was given. */
  readonly stale?: true;
  /** The cells of a table's row, by header. */
  readonly columns?: Readonly<Record<string, Cell>>;
  readonly [DETAILS]?: RowDetails;
}

export interface Progress {
  /** How many rows there are, where that is known beforehand. */
  readonly total: number | undefined;
  readonly done: number;
  readonly paused: number;
  readonly failed: number;
  readonly skipped: number;
  readonly stale: number;
  /** How many of the rows that are done were done already. */
  readonly earlier: number;
  /** How many open reviews were closed, since their answers can pass with what has been learnt. */
  readonly closed: number;
  /** The lines whose runs another process holds just now. */
  readonly held: readonly number[];
  /** What has been used this time. */
  readonly usage: Usage;
  /** Such as a title that was left out of the table, or what `redo` will repeat. */
  readonly warnings: readonly string[];
  /** Why the remaining rows are skipped: the code is "budget_exceeded", "auth", "quota" or "provider_error". */
  readonly stopped: Failure | undefined;
}

/** What a batch would do. Each figure but `repeats` counts rows. */
export interface Preview {
  /** Those that would start or go on. With `redo`, the stale ones are among them. */
  readonly toRun: number;
  readonly done: number;
  readonly paused: number;
  readonly stale: number;
  /** Those that cannot be read. */
  readonly invalid: number;
  /** How many records and tool calls the stale rows have made, and so `redo` would make again. */
  readonly repeats: number;
  readonly warnings: readonly string[];
}

/** What everything that runs many workflows takes. */
export interface ManyRunsOptions extends Pick<StepOptions, "deps" | "signal" | "budget" | "onEvent" | "onQuestion"> {
  store?: Store | undefined;
  /** Serves the nodes that name no model, in place of `deps.model`. */
  model?: ModelChoice | undefined;
  /** How many runs go at once. The default is 8. */
  concurrency?: number | undefined;
  maxSteps?: number | undefined;
}

export interface BatchOptions extends ManyRunsOptions {
  /** Caps on the usage of all rows together, stored ones included. */
  totalBudget?: Usage | undefined;
  /** Keeps these runs apart from earlier ones of the same inputs. */
  name?: string | undefined;
  /** The workflow's file, which is watched for edits. The default is the file that calls `batch`. */
  file?: string | URL | undefined;
  /** Runs stale rows again: those that ran before the code or a prompt was edited. */
  redo?: boolean | undefined;
  /** Gives the old results of stale rows. With neither this nor `redo`, a batch that has any stops. */
  keep?: boolean | undefined;
  /** Sends the runs to a cluster's workers. */
  cluster?: RunCluster | undefined;
  onProgress?: ((progress: Progress) => void) | undefined;
}
