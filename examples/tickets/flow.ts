// Sorts support tickets by team. It promises that 90% of its own answers are right, and asks a person about the rest.
//
//   loopwright batch flow.ts tickets.csv -o out/sorted.xlsx
//   loopwright questions -o out/review.xlsx     # or, in a browser: loopwright review flow.ts
//   loopwright answer flow.ts out/review.xlsx
//   loopwright batch flow.ts more-tickets.csv -o out/more.xlsx
//
// The tickets are made up, and model-labelled. Put your own in examples.csv: ten or more for each team.
import { join } from "node:path";
import { workflow } from "loopwright";
import { readExamples } from "loopwright/batch";
import { classifier, type EmbeddingModelChoice } from "loopwright/nodes";
import { z } from "zod";

const Team = z.enum(["billing", "shipping", "returns", "account"]);

const examples = await readExamples(join(import.meta.dirname, "examples.csv"), {
  input: "message",
  output: "team",
  schema: Team,
});

/** The default embedding model runs in this process, and its first use downloads 91 MB. The test gives its own. */
export const sortTickets = (embeddingModel?: EmbeddingModelChoice) =>
  workflow({
    name: "tickets",
    state: z.object({ message: z.string(), team: Team.optional() }),
    input: ["message"],
    output: ["team"],
    start: "sort",
    nodes: {
      sort: classifier({
        labels: Team,
        examples,
        embeddingModel,
        text: (s) => s.message,
        review: { accuracy: 0.9 },
        into: "team",
      }),
    },
    edges: { sort: "end" },
  });

export default sortTickets();
