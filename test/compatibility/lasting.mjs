// What a store holds apart from its runs, since format 3: checked answers, memories and a search index.
// Stored data depends on the names and texts here, so add to this file but do not change what is here.
import { workflow } from "loopwright";
import { agent, checkedAnswers, classifier, knowledge, memories, memory } from "loopwright/nodes";
import { scripted } from "loopwright/testing";
import { z } from "zod";

export const PLACE = { workflow: "tickets", node: "sort" };
export const OPEN_REVIEW = "paused-for-a-review";
export const QUERY = "When does my parcel come?";

const REVIEWS = [
  { message: "The invoice shows a wrong price.", team: "billing" },
  { message: "My parcel was charged, but never came.", team: "delivery", user: "user-1" },
];

const FACTS = [
  ["user-1", "The user lives in Malmö."],
  ["user-1", "The user wants each parcel left at the door."],
  ["user-2", "The user pays by invoice."],
];

const HELP = [
  { id: "delivery.md", text: "# Delivery\n\nA parcel comes within three days.\n\n# Abroad\n\nÜbersee takes a week." },
  { id: "billing.md", text: "# Billing\n\nThe invoice is charged on the first of the month." },
];

/** Gives the workflow and the agent, on an embedding model that counts words and notes the texts that it was given. */
export function createLasting(index) {
  const embedded = [];
  function countWords(texts) {
    embedded.push(...texts);
    const count = (text, word) => text.toLowerCase().split(word).length - 1;
    return texts.map((text) => [0.1, ...["parcel", "invoice", "charged", "lives"].map((word) => count(text, word))]);
  }
  const embeddingModel = Object.assign(countWords, { id: "count-words" });

  const Team = z.enum(["billing", "delivery"]);
  const examples = [
    { input: "I was charged twice.", output: "billing" },
    { input: "Please send the invoice again.", output: "billing" },
    { input: "My parcel is late.", output: "delivery" },
    { input: "The parcel came open.", output: "delivery" },
  ];
  const review = { accuracy: 0.95 };
  const tickets = workflow({
    name: PLACE.workflow,
    state: z.object({ message: z.string(), team: Team.optional() }),
    start: "sort",
    nodes: {
      sort: classifier({ labels: Team, examples, embeddingModel, text: (s) => s.message, review, into: "team" }),
    },
    edges: { sort: "end" },
  });
  const host = agent({ name: "host", capabilities: [memory({ recall: 1, embeddingModel })] });
  const help = knowledge(HELP, { name: "help", index, embeddingModel });
  return { tickets, host, help, embedded };
}

/** Gives what was stored, as the build that stored it read it back. */
export async function fillLasting(store, index) {
  const { tickets, host, help } = createLasting(index);
  for (const { message, team, user } of REVIEWS)
    await tickets.run({ message }, { store, user, onQuestion: () => team });
  const { questions } = await tickets.run({ message: "Is the parcel on the invoice?" }, { store, id: OPEN_REVIEW });

  for (const [user, fact] of FACTS) {
    await host.run(fact, { store, user, model: scripted([{ tool: "remember", args: { fact } }, "Noted."]) });
  }
  // Facts get their vectors when there are too many to show.
  await host.run(QUERY, { store, user: "user-1", model: scripted(["Soon."]) });

  const hits = await help.search(QUERY);
  await help.close();
  return { questions, hits, checked: await checkedAnswers(store, PLACE).list(), facts: await memories(store).list() };
}
