// Measures `classifier` and `review` on Banking77, with 10 examples a label. docs/when-to-ask.md has the method.
//
//   node bench/banking77/run.mjs FOLDER [--seed 1] [--vectors FILE] [--tune] [--only test|queue]
//
// With --tune, other rows of train.csv stand in for test.csv.
import assert from "node:assert/strict";
import { parseArgs } from "node:util";
import { memoryStore, workflow } from "loopwright";
import { classifier } from "loopwright/nodes";
import { z } from "zod";
import { table, verdict } from "../harness.mjs";
import { keptEmbedder, readPart, shuffled, takeEach } from "./data.mjs";

const text = { type: "string" };
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { seed: { ...text, default: "1" }, vectors: text, tune: { type: "boolean" }, only: text },
});
const [folder] = positionals;
assert(folder, "Give the folder that holds Banking77's train.csv and test.csv.");

const ACCURACY = 0.95;
const [examples, others] = takeEach(shuffled(await readPart(folder, "train"), values.seed), 10);
const labels = [...new Set(examples.map(({ output }) => output))].sort();
const embeddingModel = values.vectors && keptEmbedder(values.vectors);

const flow = workflow({
  name: "banking77",
  state: z.object({ message: z.string(), intent: z.string().optional() }),
  start: "sort",
  nodes: {
    sort: classifier({
      labels,
      examples,
      embeddingModel,
      text: (s) => s.message,
      review: { accuracy: ACCURACY },
      into: "intent",
    }),
  },
  edges: { sort: "end" },
});

/** Runs the rows in turn. A spot check counts as passing. With no reviewer, the questions stay open. */
async function sort(rows, store, name, hasReviewer) {
  const answers = [];
  for (const [index, { input, output }] of rows.entries()) {
    const onEvent = ({ type, answer, outcome }) => {
      if (type === "review") answers.push({ isRight: answer === output, passes: outcome !== "unsure" });
    };
    const reviewer = hasReviewer ? { onQuestion: () => output } : {};
    await flow.run({ message: input }, { store, id: `${name}-${index}`, onEvent, ...reviewer });
  }
  assert.equal(answers.length, rows.length);
  const passed = answers.filter(({ passes }) => passes);
  const score = (some) => some.filter(({ isRight }) => isRight).length / some.length;
  return { right: score(answers), share: passed.length / answers.length, score: score(passed) };
}

const percent = (share) => `${(100 * share).toFixed(1)}%`;
const atLeast = (share, least) =>
  least ? `${percent(share)} (${percent(least)}: ${verdict(share >= least)})` : percent(share);
const results = [];

if (values.only !== "queue") {
  const rows = values.tune ? takeEach(others, 25)[0] : await readPart(folder, "test");
  const { right, share, score } = await sort(shuffled(rows, values.seed), memoryStore(), "test", false);
  const name = `${values.tune ? "train.csv" : "test.csv"}, no reviews`;
  results.push([name, atLeast(right, 0.85), atLeast(share, 0.55), atLeast(score, ACCURACY)]);
}

if (values.only !== "test") {
  const store = memoryStore();
  // The rest are in the order of the first shuffle, which has taken the rare labels from the front.
  const queue = shuffled(others, `queue ${values.seed}`);
  for (let n = 1; n <= 6; n++) {
    const { right, share, score } = await sort(queue.slice((n - 1) * 1000, n * 1000), store, n, true);
    results.push([
      `with a reviewer, thousand ${n}`,
      percent(right),
      atLeast(share, n === 6 && 0.78),
      atLeast(score, ACCURACY),
    ]);
  }
}

console.log(table(["Messages", "Right", "Pass", "Right, of those that pass"], results));
