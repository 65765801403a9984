import { memoryStore } from "loopwright";
import { expect, test } from "vitest";
import { sortTickets } from "./flow.ts";

const TOPICS = [
  /charge|invoice|pay|paid|bill|card|receipt|price|total/i,
  /parcel|deliver|courier|tracking|package|ship|arrive|driver/i,
  /return|back\b|exchange|replace|swap|broke|faulty|size/i,
  /account|log|sign|password|email|profile|app\b/i,
];

/** Stands in for an embedding model, so that the test downloads nothing. */
const byKeywords = (texts) => texts.map((text) => [...TOPICS.map((topic) => Number(topic.test(text))), 0.3]);

test("a ticket that fits no team goes to a person, whose answer holds from then on", async () => {
  const [flow, store] = [sortTickets(byKeywords), memoryStore()];
  const message = "Sind Sie am Sonntag geöffnet?";
  const { id, status, questions } = await flow.run({ message }, { store });
  expect([status, questions[0].name]).toEqual(["paused", "review"]);

  const answered = await flow.resume(id, { store, answers: { [questions[0].id]: "shipping" } });
  expect(answered.state.team).toBe("shipping");
  // It may still be drawn as a spot check.
  const again = await flow.run({ message }, { store, onQuestion: ({ suggestion }) => suggestion });
  expect(again.state.team).toBe("shipping");
});

test("a ticket gets the team of the examples that it is like", async () => {
  const options = { store: memoryStore(), onQuestion: ({ suggestion }) => suggestion };
  const { state } = await sortTickets(byKeywords).run({ message: "You charged my card twice." }, options);
  expect(state.team).toBe("billing");
});
