// Labels a text by its nearest examples. It is kernel ridge regression, fitted on those alone and afresh for each text,
// so a new example counts at once, and leaving one out to test it costs no more than an answer.
import type { Example, Point } from "./points.ts";
import { overlap } from "./words.ts";

/** More neighbours are hardly more often right, and the work grows with their square. */
const NEIGHBOURS = 48;

/** How quickly likeness falls as two texts differ in meaning, and in their words. */
const MEANING = 1.4;
const WORDING = 0.25;

/** Keeps one odd example from deciding too much. */
const RIDGE = 0.1;

/** With less of a lead, the likeliest label is often wrong. */
export const CLOSE_CALL = 0.15;

const MOST_LIKELIEST = 5;

export interface Neighbour {
  example: Example;
  cosine: number;
}

export function dot(a: Float32Array, b: Float32Array): number {
  // Two sums, which the processor can work on at the same time.
  let [even, odd, i] = [0, 0, 0];
  for (; i + 1 < a.length; i += 2) {
    even += (a[i] as number) * (b[i] as number);
    odd += (a[i + 1] as number) * (b[i + 1] as number);
  }
  return even + odd + (i < a.length ? (a[i] as number) * (b[i] as number) : 0);
}

/** Nearest first. Of two that are equally near, the later example comes first. */
export function nearestTo(point: Point, examples: readonly Example[], count = NEIGHBOURS): Neighbour[] {
  const nearest: Neighbour[] = [];
  for (const example of examples) {
    const cosine = dot(point.vector, example.vector);
    let place = nearest.length;
    while (place > 0 && (nearest[place - 1] as Neighbour).cosine <= cosine) place--;
    if (place === count) continue;
    nearest.splice(place, 0, { example, cosine });
    if (nearest.length > count) nearest.pop();
  }
  return nearest;
}

/** `scale` is the usual distance between two examples, since embedders differ in how far apart they set texts. */
export function weigh(point: Point, examples: readonly Example[], scale: number) {
  const nearest = nearestTo(point, examples);
  const near = nearest.map(({ example }) => example);
  const likeness = (a: Point, b: Point) =>
    Math.exp((MEANING * (dot(a.vector, b.vector) - 1)) / scale + WORDING * (overlap(a.terms, b.terms) - 1));

  // Examples that are like each other share their weight, so that ten copies count for little more than one.
  const between = near.map((a, i) => near.slice(0, i + 1).map((b) => (a === b ? 1 + RIDGE : likeness(a, b))));
  const weights = solve(
    between,
    near.map((example) => likeness(point, example)),
  );
  const scores = new Map<string, number>();
  for (const [i, { label }] of near.entries()) scores.set(label, (scores.get(label) ?? 0) + (weights[i] as number));

  const ranked = [...scores].sort((a, b) => b[1] - a[1]).slice(0, MOST_LIKELIEST);
  const [first = 0, second = 0] = ranked.map(([, score]) => Math.max(score, 0));
  // It is the likeliest label's lead over the next.
  const confidence = Math.min(first - second, 1);
  return { likeliest: ranked.map(([label]) => label), confidence, nearest };
}

/** Solves `matrix · x = wanted` by Cholesky's method. It takes the lower half of the matrix, and writes over both. */
function solve(matrix: number[][], wanted: number[]): number[] {
  const rest = (value: number | undefined, a: number[], b: number[], count: number) => {
    let sum = value as number;
    for (let k = 0; k < count; k++) sum -= (a[k] as number) * (b[k] as number);
    return sum;
  };
  for (const [i, row] of matrix.entries()) {
    for (let j = 0; j < i; j++) {
      const earlier = matrix[j] as number[];
      row[j] = rest(row[j], row, earlier, j) / (earlier[j] as number);
    }
    row[i] = Math.sqrt(rest(row[i], row, row, i));
    wanted[i] = rest(wanted[i], row, wanted, i) / (row[i] as number);
  }
  for (const [i, row] of [...matrix.entries()].reverse()) {
    const x = (wanted[i] as number) / (row[i] as number);
    wanted[i] = x;
    for (let j = 0; j < i; j++) wanted[j] = (wanted[j] as number) - (row[j] as number) * x;
  }
  return wanted;
}
