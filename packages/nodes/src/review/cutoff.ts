// Finds the lowest confidence at which answers may pass, from checked answers. docs/when-to-ask.md explains the method.

/** An answer whose right value is known. */
export interface Check {
  confidence: number;
  isRight: boolean;
  /** A classifier's examples are all there from the start. The other checks come one by one. */
  isExample?: boolean;
}

export interface Cutoff {
  /** Answers with at least this confidence pass. */
  confidence: number;
  /** The share of answers that pass, and how many of those are right, as far as the checks show. */
  share: number;
  score: number;
}

/**
 * The safety margin, in standard deviations. One test at 90% would need 1.28. But many cutoffs are tried, and each try
 * is a chance to be lucky. Reviews need more than examples, since all the cutoffs are tried again after each of them.
 * This package's test/promise.test.ts holds both to 90% in all.
 */
const MARGINS = { examples: 1.8, reviews: 2.4 };

/** A cutoff that passes less than this saves little work, and is the likeliest to be luck. */
const LEAST_SHARE = 0.15;

const MOST_CUTOFFS = 100;
const MOST_BANDS = 12;
const CHECKS_IN_A_BAND = 40;

/** The checks count as this many recent answers, so that they stand in for those while there are few. */
const STAND_INS = 100;

/**
 * `recent` holds the confidence of the node's latest answers, checked or not, and -1 for one that can never pass.
 * With `times`, it is what that many times the checks would show.
 */
export function findCutoff(
  checks: readonly Check[],
  recent: readonly number[],
  accuracy: number,
  times = 1,
): Cutoff | undefined {
  const levels = toLevels(checks, recent);
  const all = recent.length + STAND_INS;
  const ofExamples = checks.filter(({ isExample }) => isExample).length / (checks.length * times);
  const margin = ofExamples * MARGINS.examples + (1 - ofExamples) * MARGINS.reviews;
  const step = Math.ceil(levels.length / MOST_CUTOFFS);
  for (let last = levels.length - 1; last >= 0; last -= step) {
    const { confidence, answers } = levels[last] as Level;
    if (answers / all < LEAST_SHARE) return undefined;
    if (confidence < 0) continue;
    const { wrong, atMost } = wrongAnswers(bandsOf(levels, last), times, margin);
    if (atMost <= (1 - accuracy) * answers) return { confidence, share: answers / all, score: 1 - wrong / answers };
  }
  return undefined;
}

/** About how many more checks would let answers pass. Undefined if the answers so far are too often wrong for that. */
export function checksNeeded(
  checks: readonly Check[],
  recent: readonly number[],
  accuracy: number,
): number | undefined {
  const sample = checks.length > 0 ? checks : [{ confidence: 0, isRight: true }];
  for (let total = sample.length; total <= sample.length + 20_000; total = Math.ceil(total * 1.1)) {
    if (findCutoff(sample, recent, accuracy, total / sample.length)) return total - checks.length;
  }
  return undefined;
}

interface Counts {
  checks: number;
  wrong: number;
  /** Recent answers, checked or not. */
  answers: number;
}

/** The counts of everything that has at least this confidence. */
type Level = Counts & { confidence: number };

/** One for each confidence that a check has, surest first. */
function toLevels(checks: readonly Check[], recent: readonly number[]): Level[] {
  const sorted = checks.toSorted((a, b) => b.confidence - a.confidence);
  const answers = Float64Array.from(recent).sort().reverse();
  const levels: Level[] = [];
  let wrong = 0;
  let above = 0;
  for (const [index, { confidence, isRight }] of sorted.entries()) {
    if (!isRight) wrong++;
    if (sorted[index + 1]?.confidence === confidence) continue;
    while ((answers[above] ?? -Infinity) >= confidence) above++;
    const standIns = (STAND_INS * (index + 1)) / sorted.length;
    levels.push({ confidence, checks: index + 1, wrong, answers: above + standIns });
  }
  return levels;
}

/**
 * Cuts the levels down to `last` into bands with about equally many checks. Reviews are mostly hard cases, but within a
 * band of like confidence they are a fair sample.
 */
function bandsOf(levels: readonly Level[], last: number): Counts[] {
  const { checks } = levels[last] as Level;
  const size = Math.max(CHECKS_IN_A_BAND, checks / MOST_BANDS);
  const bands: Counts[] = [];
  let before: Counts = { checks: 0, wrong: 0, answers: 0 };
  for (let index = 0; index <= last; index++) {
    const level = levels[index] as Level;
    const isFull = level.checks - before.checks >= size && checks - level.checks >= size / 2;
    if (!isFull && index < last) continue;
    const between = (key: keyof Counts) => level[key] - before[key];
    bands.push({ checks: between("checks"), wrong: between("wrong"), answers: between("answers") });
    before = level;
  }
  return bands;
}

/**
 * How many of the bands' answers are wrong, where each check stands for its share of its band's answers. `atMost` is
 * Fay and Feuer's upper bound for such a weighted count, which supposes one more mistake of the greatest weight.
 */
function wrongAnswers(bands: readonly Counts[], times: number, margin: number) {
  let [wrong, variance, heaviest] = [0, 0, 0];
  for (const band of bands) {
    const weight = band.answers / (band.checks * times);
    wrong += band.wrong * times * weight;
    variance += band.wrong * times * weight ** 2;
    heaviest = Math.max(heaviest, weight);
  }
  const mean = wrong + heaviest;
  const spread = (variance + heaviest ** 2) / mean ** 2 / 9;
  // Wilson and Hilferty's formula for a quantile of the gamma distribution.
  return { wrong, atMost: mean * (1 - spread + margin * Math.sqrt(spread)) ** 3 };
}

/** How much likelier a run of spot checks must be under a broken promise than under a kept one, as a logarithm. */
const ALARM = 4;

/**
 * The index of the spot check with which the latest run of mistakes began that contradicts the promise, if there is one.
 * It is Page's cumulative sum, set for three times the mistakes that are allowed.
 */
export function findDrift(spotChecks: readonly Pick<Check, "isRight">[], accuracy: number): number | undefined {
  const allowed = 1 - accuracy;
  const broken = Math.min(3 * allowed, (1 + allowed) / 2);
  let drift: number | undefined;
  let [sum, start] = [0, 0];
  for (const [index, { isRight }] of spotChecks.entries()) {
    sum += Math.log(isRight ? (1 - broken) / accuracy : broken / allowed);
    if (sum >= ALARM) drift = start;
    if (sum <= 0 || sum >= ALARM) [sum, start] = [0, index + 1];
  }
  return drift;
}
