// Simulates streams of answers whose chances of being wrong are known, so that a broken promise can be told from bad luck.
import { describe, expect, test } from "vitest";
import { findCutoff, findDrift } from "../src/review/cutoff.ts";

const ACCURACY = 0.95;
const SPOT_CHECKS = 0.05;
/** Reviews come back a few at a time. */
const BETWEEN_LOOKS = 25;

/** Each gives the chance that an answer is wrong, from its confidence, which is anywhere from 0 to 1. */
const MODELS = {
  "knows when it is unsure": (confidence) => 0.5 * (1 - confidence) ** 2,
  "has a rough idea": (confidence) => 0.02 + 0.15 * (1 - confidence),
  "is sure too soon": (confidence) => (confidence > 0.5 ? 0.03 : 0.3),
  "is just short of the promise": () => 0.055,
};

/** Like Math.random, by Park and Miller's method. These tests draw too many numbers for fast-check. */
function seeded(seed) {
  let state = (seed * 2_654_435_761) % 2_147_483_647;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

function answerOf(random, chanceOf) {
  const confidence = random();
  const chance = chanceOf(confidence);
  return { confidence, chance, isRight: random() >= chance };
}

/** Gives the answers that passed, each with its place in the stream. A person checks the others, and a few of those. */
function stream(seed, length, chanceAt, examples = []) {
  const random = seeded(seed);
  const [reviews, recent, passed] = [[], [], []];
  let cutoff = Infinity;
  for (let index = 0; index < length; index++) {
    if (index % BETWEEN_LOOKS === 0) {
      const spotChecks = reviews.filter(({ isSpotCheck }) => isSpotCheck);
      const drift = spotChecks[findDrift(spotChecks, ACCURACY)];
      const checks = drift ? reviews.slice(reviews.indexOf(drift)) : [...examples, ...reviews];
      cutoff = findCutoff(checks, recent.slice(-1000), ACCURACY)?.confidence ?? Infinity;
    }
    const answer = answerOf(random, (confidence) => chanceAt(confidence, index));
    const isSure = answer.confidence >= cutoff;
    recent.push(answer.confidence);
    if (isSure && random() >= SPOT_CHECKS) passed.push({ ...answer, index });
    else reviews.push({ ...answer, isSpotCheck: isSure });
  }
  return passed;
}

function examplesOf(seed, count, chanceOf) {
  const random = seeded(seed + 1000);
  return Array.from({ length: count }, () => ({ ...answerOf(random, chanceOf), isExample: true }));
}

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i + 1));
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const isBroken = (passed) => passed.length > 0 && mean(passed.map(({ chance }) => chance)) > 1 - ACCURACY;

test("with a reviewer, the promise is broken in at most 10% of streams", () => {
  const streams = Object.values(MODELS).flatMap((chanceOf) => times(25, (seed) => stream(seed, 1000, chanceOf)));
  expect(streams.filter((passed) => passed.length > 0).length).toBeGreaterThan(30);
  expect(streams.filter(isBroken).length).toBeLessThanOrEqual(0.1 * streams.length);
});

describe.each([150, 800])("with %i examples as the only evidence", (count) => {
  test.each(Object.entries(MODELS))("a model that %s breaks it at most 10% of the time", (_name, chanceOf) => {
    const answers = times(200, (i) => ({ confidence: i / 200, chance: chanceOf(i / 200) }));
    const broken = times(200, (seed) => {
      const cutoff = findCutoff(examplesOf(seed, count, chanceOf), [], ACCURACY)?.confidence ?? Infinity;
      return Number(isBroken(answers.filter(({ confidence }) => confidence >= cutoff)));
    });
    expect(mean(broken)).toBeLessThanOrEqual(0.1);
  });
});

test("a model that knows when it is unsure comes to pass most of what it could", () => {
  // With hindsight, 55% could pass.
  const lastShare = (seed) =>
    stream(seed, 2000, MODELS["knows when it is unsure"]).filter(({ index }) => index >= 1500).length / 500;
  expect(mean(times(5, lastShare))).toBeGreaterThan(0.3);
});

test("a model that is 80% right, and gives no sign of its mistakes, never passes", () => {
  expect(times(20, (seed) => stream(seed, 1000, () => 0.2)).flat()).toEqual([]);
});

test("when the inputs drift, spot checks stop the passing", () => {
  const [driftsAt, length] = [500, 2500];
  for (let seed = 1; seed <= 5; seed++) {
    const chanceAt = (_confidence, index) => (index < driftsAt ? 0.01 : 0.3);
    const passed = stream(
      seed,
      length,
      chanceAt,
      examplesOf(seed, 800, () => 0.01),
    );
    expect(passed.filter(({ index }) => index < driftsAt).length).toBeGreaterThan(400);
    expect(passed.at(-1).index).toBeLessThan(driftsAt + 1000);
  }
});
