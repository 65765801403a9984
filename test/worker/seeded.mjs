import fc from "fast-check";

/** Gives a function like Math.random, whose numbers follow from `seed`. */
export function seeded(seed) {
  const numbers = fc.sample(fc.noBias(fc.nat(999_999)), { seed, numRuns: 10_000 });
  let next = 0;
  return () => numbers[next++ % numbers.length] / 1_000_000;
}
