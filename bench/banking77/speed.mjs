// Compares a stored batch through `classifier` with embedding its messages alone, on the default embedding model.
// The messages are made up, in the shape of Banking77: 77 labels with 10 examples each. With --data FOLDER, they are
// Banking77's own. The examples are fitted before the clock starts, as they are from a user's second batch on.
import assert from "node:assert/strict";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { workflow } from "loopwright";
import { batch } from "loopwright/batch";
import { classifier, classify, embed } from "loopwright/nodes";
import { sqliteStore } from "loopwright/sqlite";
import { z } from "zod";
import { compare, duration, figure, inTempFolder, QUICK, timed } from "../harness.mjs";
import { readPart, shuffled, takeEach } from "./data.mjs";

const { values } = parseArgs({ options: { data: { type: "string" }, messages: { type: "string" } } });
const count = Number(values.messages ?? (QUICK ? 30 : 3000));
const ROUNDS = 3;

const THINGS = "kettle,bicycle,laptop,sofa,watch,guitar,printer,tent,jacket,camera,lamp".split(",");
const OPENINGS = [
  "Hello, ",
  "",
  "Please help, ",
  "Good morning. ",
  "Sorry, but ",
  "As I said, ",
  "I am writing because ",
];
const ENDINGS = [
  ".",
  " last week.",
  " again.",
  ". What now?",
  ". Can you help?",
  ", order 4471.",
  " and I am not happy.",
];
const TROUBLES = {
  late: ["my # has still not arrived", "I have been waiting ages for the #"],
  broken: ["the # came in pieces", "my new # stopped working"],
  refund: ["I want my money back for the #", "the refund for my # has not come"],
  charge: ["I was charged twice for the #", "the bill for my # is too high"],
  manual: ["I cannot find the instructions for the #", "nobody told me how to use the #"],
  stock: ["the # is sold out in your shop", "I could not find the # in stock"],
  colour: ["you sent the # in the wrong colour", "my # is blue and I chose red"],
};

function madeUp() {
  const sentences = THINGS.flatMap((thing) =>
    Object.entries(TROUBLES).flatMap(([trouble, ways]) =>
      ways.map((way) => ({ text: way.replace("#", thing), output: `${thing}_${trouble}` })),
    ),
  );
  return sentences.flatMap(({ text, output }) =>
    OPENINGS.flatMap((opening) => ENDINGS.map((ending) => ({ input: opening + text + ending, output }))),
  );
}

const all = values.data ? await readPart(values.data, "train") : madeUp();
const [examples, others] = takeEach(shuffled(all, 1), QUICK ? 1 : 10);
const labels = [...new Set(examples.map(({ output }) => output))].sort();
const rows = shuffled(others, 2).slice(0, count);

const flow = workflow({
  name: "sorting",
  state: z.object({ message: z.string(), label: z.string().optional() }),
  start: "sort",
  nodes: { sort: classifier({ labels, examples, text: (s) => s.message, review: { accuracy: 0.95 }, into: "label" }) },
  edges: { sort: "end" },
});

/** Gives how many messages got their own label, as the result or as a question's suggestion. */
async function sortAll(some, store) {
  let [index, right] = [0, 0];
  const inputs = some.map(({ input }) => ({ message: input }));
  for await (const { status, state, questions } of batch(flow, inputs, { store })) {
    assert(status === "done" || status === "paused");
    if ((status === "done" ? state.label : questions[0].suggestion) === some[index++].output) right++;
  }
  assert.equal(index, some.length);
  return right;
}

await inTempFolder(async (folder) => {
  await embed({ texts: ["Load the model."] });
  const fitting = await timed(() => classify({ labels, examples, text: "Fit the examples." }));
  const store = sqliteStore(join(folder, "runs.db"));
  // The two take turns on parts of the messages, so that a busy moment of the machine falls on both.
  let [ours, theirs, right] = [0, 0, 0];
  for (let round = 0; round < ROUNDS; round++) {
    const some = rows.filter((_, i) => i % ROUNDS === round);
    const alone = await timed(() => embed({ texts: some.map(({ input }) => input) }));
    assert.equal(alone.result.vectors.length, some.length);
    const sorted = await timed(() => sortAll(some, store));
    [ours, theirs, right] = [ours + sorted.micros, theirs + alone.micros, right + sorted.result];
  }
  await store.close();
  assert(right > rows.length / 2, `Only ${right} of ${rows.length} are right.`);
  console.log(
    `The fit of ${examples.length} examples, or reading it from the cache folder: ${duration(fitting.micros)}.`,
  );
  const work = `a stored batch of ${figure(rows.length)} messages through \`classifier\``;
  compare({ work, beside: "embedding those messages alone", ours, theirs, atMost: 1.5 });
});
