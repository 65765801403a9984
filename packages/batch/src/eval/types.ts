import type { Failure, Json, JsonObject } from "@loopwright/base";
import type { Table } from "@loopwright/documents";
import type { Awaitable, Deps, Frozen, Usage } from "@loopwright/engine";
import type { BatchOptions, ManyRunsOptions } from "../run/types.ts";

/** Some of a state's values, at any depth. `null` says that a value must be absent. */
export type Expected<S> = unknown extends S
  ? unknown
  : S extends readonly unknown[]
    ? Frozen<S>
    : S extends object
      ? { readonly [K in keyof S]?: Expected<S[K]> | null }
      : S;

export interface Case<S = unknown, Input = unknown> {
  readonly input: Input;
  readonly expected?: Expected<S>;
}

export interface ScoreContext {
  readonly deps: Deps;
  readonly signal: AbortSignal;
  /** @internal The evaluation's `totalBudget`, for `judge`. */
  readonly budget: Usage;
  /** Adds to the report's `scoreUsage`. */
  count(usage: Usage): void;
  /** Gives the reason for the score, which the report shows. */
  explain(reason: string): void;
}

/** Scores one case from 0 to 1. `got` is the run's state. */
export type Score<S = unknown, Input = unknown> = (
  outcome: { readonly input: Input; readonly expected: Expected<S>; readonly got: Frozen<S> },
  context: ScoreContext,
) => Awaitable<number | boolean>;

export interface EvaluateOptions<S = unknown, Input = unknown>
  extends ManyRunsOptions,
    Pick<BatchOptions, "totalBudget" | "onProgress"> {
  cases: Iterable<Case<S, Input>> | AsyncIterable<Case<S, Input>> | Table;
  /** Replaces the default score, which is the share of a case's expected values that are equal. */
  score?: Score<S, Input> | undefined;
}

export interface WrongValue {
  /** With dots, as in "ticket.team". */
  readonly path: string;
  readonly expected: Json;
  /** `null` when it is absent. */
  readonly got: Json;
}

export interface CaseResult<S = JsonObject> {
  /** The case's row in its table, or its place in the list from 1. */
  readonly line: number;
  readonly input: JsonObject;
  readonly expected: JsonObject;
  /** A run that pauses is scored on the state that it has reached. One that fails or is skipped scores 0. */
  readonly status: "done" | "paused" | "failed" | "skipped";
  /** The run's state. Absent when it failed or was skipped. */
  readonly got?: Frozen<S>;
  readonly score: number;
  /** The expected values that the run did not give. */
  readonly wrong: readonly WrongValue[];
  /** What the score function gave as its reason. */
  readonly reason?: string;
  readonly error?: Failure;
  /** The lowest that its nodes had in their answers, if any had one. */
  readonly confidence?: number;
  /** Outside an evaluation, a node's `review` would have asked a person about it. */
  readonly wouldAsk?: true;
  readonly usage: Usage;
  /** The id of its run, when the evaluation had a `store`. */
  readonly runId?: string;
}

/** Plain JSON, so that it can be saved and compared with a later one. */
export interface Report<S = JsonObject> {
  readonly format: 1;
  readonly workflow: string;
  /** The id of the model that served the nodes that name none. */
  readonly model?: string;
  /** Milliseconds since the epoch. */
  readonly createdAt: number;
  readonly ms: number;
  /** The mean of the cases' scores, from 0 to 1. Cases on which the score function failed are left out. */
  readonly score: number;
  /** For each expected value's path, the share of the cases that got it right. */
  readonly fields: Readonly<Record<string, number>>;
  /** The share of cases that ended with no need of a person, and their mean score. A report from 0.2 lacks it. */
  readonly automatic?: { readonly share: number; readonly score: number };
  /** What the runs used. */
  readonly usage: Usage;
  /** What the score function used, such as a judge's calls. */
  readonly scoreUsage: Usage;
  readonly cases: readonly CaseResult<S>[];
  /** Why cases were skipped, if any were. The score is then too low. */
  readonly stopped?: Failure;
}
