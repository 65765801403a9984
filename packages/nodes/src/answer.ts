// What `generate` gives back, and the form that an answer has on the way there.
import type { Json, Path } from "@loopwright/base";
import { addUsage } from "@loopwright/engine";
import { type Attempt, ModelError, type ModelUsage } from "@loopwright/models";
import { quotesIn } from "./source/quote.ts";

export type Span = { path: Path; start: number; end: number };
export type Rejected = { path: Path; value: Json };

export interface Evidence {
  /** Where each quoted value stands in the source. The offsets are for `source.slice`. */
  spans: Span[];
  /** Values that were left out because they are not in the source. Their paths are into the model's reply. */
  rejected: Rejected[];
  /** The paths on which voters, or pieces of the source, disagreed. */
  unsure: Path[];
}

export interface Generated<T> extends Evidence {
  output: T;
  /** Every reply, in order. Without `votes` or `chunk`, the last one gave the output. */
  attempts: Attempt[];
  usage: ModelUsage;
}

export interface Answer<T> extends Omit<Evidence, "spans"> {
  output: T;
  /** The output before the schema's defaults and transforms, with a `Quote` for each value that is in the source. */
  quoted: unknown;
}

/** An answer that was not checked against a source. `given` is its value before the schema's defaults and transforms. */
export function ungrounded<T>(output: T, given: unknown = output): Answer<T> {
  return { output, quoted: given, rejected: [], unsure: [] };
}

/** The replies that some work took, and what they used. A `ModelError` has the same two fields. */
export interface Spent {
  attempts: readonly Attempt[];
  usage: ModelUsage;
}

export function evidenceOf({ quoted, rejected, unsure }: Answer<unknown>): Evidence {
  const spans = quotesIn(quoted).flatMap(({ path, quote }) => (quote.range ? { path, ...quote.range } : []));
  return { spans, rejected, unsure };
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
  const { code, message, status, reason } = error;
  return new ModelError(code, message, { cause: error, status, reason, ...totalSpent([...others, error]) });
}

/** Throws the first error of several calls that ran side by side, with what they all spent. */
export function throwWithSpent(errors: readonly unknown[], finished: readonly Spent[]): never {
  // A pause, an abort or a bug comes before a model's failure.
  for (const error of errors) if (!(error instanceof ModelError)) throw error;
  const [first, ...others] = errors as ModelError[];
  throw withSpent(first, [...finished, ...others]);
}
