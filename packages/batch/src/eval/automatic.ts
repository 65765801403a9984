// How much of an evaluation needed no person, how right its surest answers were, and what it mixed up most often.
import { canonicalJson, groupBy } from "@loopwright/base";
import type { RunEvent } from "@loopwright/engine";
import { isScored } from "./compare.ts";
import type { CaseResult, Report, WrongValue } from "./types.ts";

export interface Share {
  /** Of all cases, from 0 to 1. */
  readonly share: number;
  /** The mean score of those cases. It is 0 if there are none. */
  readonly score: number;
}

export const meanScore = (all: readonly { score: number }[]) =>
  all.reduce((sum, { score }) => sum + score, 0) / (all.length || 1);

/** Hears the events of all runs. `take` gives what one run's nodes said of their own answers. */
export function listenForConfidence() {
  const runs = new Map<string, Map<string, { confidence: number | undefined; isUnsure: boolean }>>();
  return {
    onEvent(event: RunEvent): void {
      if (event.type !== "review" && (event.type !== "heal" || event.confidence === undefined)) return;
      const nodes = runs.get(event.runId) ?? new Map();
      const key = JSON.stringify(event.path);
      const isUnsure = nodes.get(key)?.isUnsure || (event.type === "review" && event.outcome !== "passed");
      runs.set(event.runId, nodes.set(key, { confidence: event.confidence, isUnsure }));
    },

    take(runId = ""): Pick<CaseResult, "confidence" | "wouldAsk"> {
      const nodes = [...(runs.get(runId)?.values() ?? [])];
      runs.delete(runId);
      const known = nodes.flatMap(({ confidence }) => confidence ?? []);
      return {
        ...(known.length > 0 && { confidence: known.reduce((least, each) => Math.min(least, each)) }),
        ...(nodes.some(({ isUnsure }) => isUnsure) && { wouldAsk: true }),
      };
    },
  };
}

export function automaticOf(cases: readonly CaseResult[]): Share {
  const passed = cases.filter(({ status, wouldAsk }) => status === "done" && !wouldAsk);
  return { share: passed.length / cases.length, score: meanScore(passed.filter(isScored)) };
}

/** A point for each level of confidence, surest first: the cases that are at least so sure. Empty with one level. */
export function curveOf({ cases }: Report): Share[] {
  const rank = ({ confidence = -1 }: CaseResult) => confidence;
  const sorted = cases.filter(isScored).sort((a, b) => rank(b) - rank(a));
  let sum = 0;
  const points = sorted.flatMap((result, index) => {
    sum += result.score;
    const next = sorted[index + 1];
    return next && rank(next) === rank(result) ? [] : { share: (index + 1) / sorted.length, score: sum / (index + 1) };
  });
  return points.length > 1 ? points : [];
}

const MOST_CONFUSIONS = 10;

/** The mistakes that were made more than once, commonest first. */
export function confusionsOf({ cases }: Report): (WrongValue & { count: number })[] {
  const mistakes = cases.flatMap(({ got, wrong }) => (got ? wrong : []));
  return groupBy(mistakes, canonicalJson)
    .filter(({ length }) => length > 1)
    .sort((a, b) => b.length - a.length)
    .slice(0, MOST_CONFUSIONS)
    .map((same) => ({ ...(same[0] as WrongValue), count: same.length }));
}
