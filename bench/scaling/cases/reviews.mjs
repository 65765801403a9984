// Growth of the work on checked answers and on open questions. Each case has a workflow, and so answers, of its own.
import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { workflow } from "loopwright";
import { batch, learn, writeQuestions } from "loopwright/batch";
import { structured } from "loopwright/nodes";
import { z } from "zod";
import { inTempFolder } from "../../harness.mjs";

const reading = (review) =>
  workflow({
    name: randomUUID(),
    state: z.object({ text: z.string(), n: z.int().optional() }),
    start: "read",
    nodes: { read: structured({ schema: z.int(), prompt: (s) => s.text, model: () => "1", review, into: "n" }) },
    edges: { read: "end" },
  });

const inputsOf = (size) => Array.from({ length: size }, (_, n) => ({ text: `Ticket ${n}, about parcel ${n % 7}` }));

async function count(rows, status) {
  let found = 0;
  for await (const row of rows) if (row.status === status) found++;
  return found;
}

/** The work changes nothing that it is measured on, so each size is set up once. */
function once(prepare) {
  const prepared = new Map();
  return async (size, store) => prepared.get(size) ?? prepared.set(size, await prepare(size, store)).get(size);
}

export const CASES = {
  "checked answers, for one more answer and the node's standing": {
    size: 50,
    prepare: once(async (size, store) => {
      const flow = reading({ accuracy: 0.8, spotChecks: 0 });
      await learn(flow, { store, cases: inputsOf(size).map((input) => ({ input, expected: { n: 1 } })) });
      return async () => {
        const { status } = await flow.run({ text: "A new ticket" }, { store });
        return status === "done" && (await learn(flow, { store })).nodes[0].checked;
      };
    }),
  },

  "open questions, for a review sheet and the batch again": {
    size: 20,
    prepare: once(async (size, store) => {
      const [flow, inputs] = [reading({ accuracy: 0.95 }), inputsOf(size)];
      await count(batch(flow, inputs, { store }), "paused");
      return () =>
        inTempFolder(async (folder) => {
          const written = await writeQuestions(join(folder, "review.csv"), { store, workflow: flow.name });
          return Math.min(written, await count(batch(flow, inputs, { store }), "paused"));
        });
    }),
  },
};
