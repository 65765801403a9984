// What `generate` gives back, and the form that an answer has on the way there.
import type { Json, Path } from "@loopwright/base";
import { addUsage } from "@loopwright/engine";
import { type Attempt, ModelError, type ModelUsage, type Problem } from "@loopwright/models";

export type Rejected = { path: Path; value: Json };
/** A reason to have a person look at a value. The path is into the output, and `[]` is all of it. */
export type Doubt = { path: Path; reason: string };

export type Span = {
  path: Path;
  /** `quote` is the source's text between these offsets. */
  start: number;
  end: number;
  quote: string;
  /** Where the quote starts, from 1. Only a source that has pages gives it. */
  page?: number;
};

export interface Evidence {
  /** Where each value that was looked for stands in the source. */
  spans: Span[];
  /** Every reason for a person to look at the answer: one or more for each entry of `unsure`, and what was left out. */
  doubts: Doubt[];
  /** Values that were left out because they are not in the source. Their paths are into the model's reply. */
  rejected: Rejected[];
  /** The paths of the values that are in doubt and were kept. */
  unsure: Path[];
  /** From 0 to 1. It ranks answers, and is undefined with no token probabilities, votes or source to go by. */
  confidence: number | undefined;
}

export interface Generated<T> extends Evidence {
  output: T;
  /** Every reply, in order. */
  attempts: Attempt[];
  usage: ModelUsage;
  /** With a `cascade`: the id of the model whose answer this is, and its place in the list, from 0. */
  answeredBy?: string;
  stage?: number;
}

/** It has no doubt if the answer has the value from elsewhere, such as another piece of the source. */
export type LeftOut = Rejected & { doubt?: Doubt | undefined };

export interface Answer<T> {
  output: T;
  /** The output before the schema's defaults and transforms, with a `Quote` for each value that is in the source. */
  quoted: unknown;
  leftOut: LeftOut[];
  /** The paths on which voters, or pieces of the source, disagreed. */
  disputed: Path[];
  /** The doubts on values that were kept, apart from those that their quotes carry. */
  doubts: Doubt[];
  /** Why list items that are mostly in the source were left out. They are worth asking for again. */
  brokenItems: Problem[];
  /** From 0 to 1: how strongly token probabilities and votes speak for it, if there are any. */
  support?: number | undefined;
}

/** An answer that was not checked against a source. `given` is its value before the schema's defaults and transforms. */
export function ungrounded<T>(output: T, given: unknown = output): Answer<T> {
  return { output, quoted: given, leftOut: [], disputed: [], doubts: [], brokenItems: [] };
}

/** For what was left out of an answer that is joined with others. Its indexes no longer hold, so its doubt is on its list. */
export function withoutIndexes({ doubt, ...rejected }: LeftOut): LeftOut {
  const end = doubt?.path.findIndex((step) => typeof step === "number") ?? -1;
  return { ...rejected, doubt: doubt && end >= 0 ? { ...doubt, path: doubt.path.slice(0, end) } : doubt };
}

/** The replies that some work took, and what they used. A `ModelError` has the same two fields. */
export interface Spent {
  attempts: readonly Attempt[];
  usage: ModelUsage;
}

export function totalSpent(parts: readonly Spent[]): Spent {
  return {
    attempts: parts.flatMap(({ attempts }) => attempts),
    usage: parts.reduce<ModelUsage>((sum, { usage }) => addUsage(sum, usage), {}),
  };
}

/** A `ModelError` is made again with what the work around it spent. Any other error is given back as it is. */
export function withSpent(error: unknown, others: readonly Spent[]): unknown {
  if (!(error instanceof ModelError)) return error;
  return new ModelError(error.code, error.message, { ...error, cause: error, ...totalSpent([...others, error]) });
}

/** Throws the first error of several calls that ran side by side, with what they all spent. */
export function throwWithSpent(errors: readonly unknown[], finished: readonly Spent[]): never {
  // A pause, an abort or a bug comes before a model's failure.
  for (const error of errors) if (!(error instanceof ModelError)) throw error;
  const [first, ...others] = errors as ModelError[];
  throw withSpent(first, [...finished, ...others]);
}
