// Compares two reports case by case, and says whether the difference is more than noise.

import { canonicalJson, groupBy, invalid } from "@loopwright/base";
import type { CaseResult, Report } from "./types.ts";

export interface Pair<S> {
  readonly before: CaseResult<unknown>;
  readonly after: CaseResult<S>;
}

export interface Comparison<S = unknown> {
  /** The cases that score higher than before, and those that score lower. */
  readonly better: readonly Pair<S>[];
  readonly worse: readonly Pair<S>[];
  /** How many score the same. */
  readonly same: number;
  /** How many were scored in only one of the reports. They play no part. */
  readonly unpaired: number;
  /** The change in the mean score of the paired cases. */
  readonly difference: number;
  /** The chance of a difference this large, in either direction, if the two were really alike. */
  readonly pValue: number;
  /** Whether `pValue` is below 0.05. */
  readonly significant: boolean;
}

/** A case whose score function failed says nothing of the workflow, for better or worse. */
export const isScored = ({ error }: CaseResult<unknown>) => error?.code !== "score_failed";

/**
 * Compares two reports. Cases are paired by their input and expected values, so they may be reordered or added to.
 *
 * @example
 * ```ts
 * import { compare, type Report } from "loopwright/batch";
 *
 * const isWorse = (before: Report, after: Report) => compare(before, after).difference < 0;
 * ```
 */
export function compare<S>(before: Report<unknown>, after: Report<S>): Comparison<S> {
  if (!Array.isArray(before?.cases) || !Array.isArray(after?.cases))
    throw invalid("compare() takes two reports of evaluate().");
  const counts = (result: CaseResult<unknown>) => result.status !== "skipped" && isScored(result);
  const [olds, news] = [before.cases.filter(counts), after.cases.filter(counts)];
  const keyOf = ({ input, expected }: CaseResult<unknown>) => canonicalJson([input, expected]);
  const earlier = new Map(groupBy(olds, keyOf).map((equal) => [keyOf(equal[0] as CaseResult<unknown>), equal]));
  const pairs = news.flatMap((result) => {
    const partner = earlier.get(keyOf(result))?.shift();
    return partner ? [{ before: partner, after: result }] : [];
  });

  const changeOf = (pair: Pair<S>) => pair.after.score - pair.before.score;
  const changed = pairs.filter((pair) => Math.abs(changeOf(pair)) > 1e-9);
  const changes = changed.map(changeOf);
  const pValue = signFlipTest(changes);
  return {
    better: changed.filter((pair) => changeOf(pair) > 0),
    worse: changed.filter((pair) => changeOf(pair) < 0),
    same: pairs.length - changed.length,
    unpaired: olds.length + news.length - 2 * pairs.length,
    difference: changes.reduce((sum, change) => sum + change, 0) / Math.max(1, pairs.length),
    pValue,
    significant: pValue < 0.05,
  };
}

/** Halves, thirds, quarters, fifths and sixths of the largest change are all whole numbers of steps. */
const STEPS = 120;
const MAX_EXACT = 300;

/**
 * A paired permutation test. If the two were alike, each change would be as likely to have the opposite sign. This
 * gives the share of all choices of signs whose sum is at least as far from 0 as the real one.
 */
function signFlipTest(changes: readonly number[]): number {
  const largest = changes.reduce((most, change) => Math.max(most, Math.abs(change)), 0);
  const steps = changes.map(
    (change) => Math.sign(change) * Math.max(1, Math.round((Math.abs(change) / largest) * STEPS)),
  );
  const observed = Math.abs(steps.reduce((sum, step) => sum + step, 0));
  if (steps.length > MAX_EXACT)
    return normalTails(observed / Math.sqrt(steps.reduce((sum, step) => sum + step * step, 0)));

  // chances[n] is the chance that the changes with a positive sign add up to n steps.
  const total = steps.reduce((sum, step) => sum + Math.abs(step), 0);
  const chances = new Float64Array(total + 1);
  chances[0] = 1;
  for (const size of steps.map(Math.abs)) {
    for (let sum = total; sum >= 0; sum--)
      chances[sum] = ((chances[sum] as number) + (sum >= size ? (chances[sum - size] as number) : 0)) / 2;
  }
  const tails = chances.reduce((p, chance, sum) => (Math.abs(2 * sum - total) >= observed ? p + chance : p), 0);
  return Math.min(1, tails);
}

/** The chance that a standard normal value is further than `z` from 0: its density, summed in thin slices. */
function normalTails(z: number): number {
  const width = 0.001;
  let area = 0;
  for (let x = z + width / 2; x < z + 10; x += width) area += Math.exp((-x * x) / 2) * width;
  return Math.min(1, (2 * area) / Math.sqrt(2 * Math.PI));
}
