// Streams of answers with known error rates, decided as a node decides them: a review joins the checks at once.
import { expect, test } from "vitest";
import { checksNeeded, findCutoff, findDrift } from "../../packages/nodes/src/review/cutoff.ts";
import { seeded } from "../worker/seeded.mjs";

const ACCURACY = 0.95;

/** `risk(confidence)` is the chance that an answer is wrong. The result has the true accuracy of what passed. */
function simulate(seed, risk, answers = 2000) {
  const random = seeded(seed);
  const [checks, recent] = [[], []];
  let [cutoff, passed, wrong] = [undefined, 0, 0];
  for (let n = 0; n < answers; n++) {
    if (n % 25 === 0) cutoff = findCutoff(checks, recent.slice(-1000), ACCURACY);
    const confidence = Math.round(random() * 1000) / 1000;
    recent.push(confidence);
    const isSure = cutoff !== undefined && confidence >= cutoff.confidence;
    if (isSure && random() >= 0.05) [passed, wrong] = [passed + 1, wrong + risk(confidence)];
    else checks.push({ confidence, isRight: random() >= risk(confidence) });
  }
  return { share: passed / answers, isBroken: wrong > passed * (1 - ACCURACY) };
}

const streams = (risk, count = 60) => Array.from({ length: count }, (_, seed) => simulate(seed, risk));
const mean = (values) => values.reduce((sum, value) => sum + Number(value), 0) / values.length;

test.each([
  ["mistakes gather at low confidence", (c) => 0.6 * (1 - c) ** 3, 0.4],
  ["mistakes rise slowly", (c) => 0.02 + 0.1 * (1 - c), 0],
  ["mistakes start at a cliff", (c) => (c > 0.5 ? 0.01 : 0.5), 0.3],
  ["94% are right, with no sign of which", () => 0.06, 0],
])("the promise is broken in at most a tenth of streams where %s", (_, risk, leastShare) => {
  const results = streams(risk);
  expect(mean(results.map(({ isBroken }) => isBroken))).toBeLessThanOrEqual(0.1);
  expect(mean(results.map(({ share }) => share))).toBeGreaterThanOrEqual(leastShare);
});

test("a model that is 80% right and gives no sign of its errors never passes", () => {
  expect(streams(() => 0.2, 15).filter(({ share }) => share > 0)).toEqual([]);
});

const checksOf = (confidence, right, wrong) =>
  Array.from({ length: right + wrong }, (_, i) => ({ confidence, isRight: i < right }));

test("checks count by how common answers like them are, not by how often they were checked", () => {
  const checks = [...checksOf(0.9, 300, 0), ...checksOf(0.5, 850, 150)];
  const recent = (sure) => Array.from({ length: 1000 }, (_, i) => (i < sure ? 0.9 : 0.5));
  expect(findCutoff(checks, recent(950), ACCURACY).confidence).toBe(0.5);
  expect(findCutoff(checks, recent(500), ACCURACY).confidence).toBe(0.9);
});

test("an answer with doubts never passes, however often those were right", () => {
  expect(findCutoff(checksOf(-1, 500, 0), [], ACCURACY)).toBeUndefined();
});

test("more checks are asked for only if they could help", () => {
  expect(checksNeeded(checksOf(0, 97, 3), [], ACCURACY)).toBeGreaterThan(100);
  expect(checksNeeded(checksOf(0, 90, 10), [], ACCURACY)).toBeUndefined();
});

test("spot checks notice a drift soon, and seldom one that is not there", () => {
  const drifts = (risk) =>
    Array.from({ length: 200 }, (_, seed) => {
      const random = seeded(seed);
      const spotChecks = Array.from({ length: 125 }, (_, i) => ({ isRight: random() >= (i < 100 ? 0.03 : risk) }));
      return findDrift(spotChecks, ACCURACY) !== undefined;
    });
  expect(mean(drifts(0.03))).toBeLessThan(0.05);
  expect(mean(drifts(0.4))).toBeGreaterThan(0.95);
});
