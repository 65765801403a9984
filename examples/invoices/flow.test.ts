import { memoryStore } from "loopwright";
import { readDocument } from "loopwright/documents";
import { scripted } from "loopwright/testing";
import { expect, test } from "vitest";
import flow from "./flow.ts";

/** Runs the workflow on a file of the inbox, with a model that gives these replies. */
async function run(name, ...replies) {
  const store = memoryStore();
  const text = await readDocument(new URL(`inbox/${name}`, import.meta.url));
  const model = scripted(replies.map((reply) => JSON.stringify(reply)));
  const result = await flow.run({ text }, { store, deps: { model } });
  const answer = (verdict) => flow.resume(result.id, { store, answers: { [result.questions[0].id]: verdict } });
  return { ...result, answer };
}

const harbour = {
  number: "HS-2026-0417",
  date: "3 March 2026",
  dueDate: "2 April 2026",
  lines: [
    { description: "Mooring rope, 20 m", quantity: 2, amount: 90 },
    { description: "Storm lantern", quantity: 3, amount: 37.5 },
    { description: "Delivery", quantity: 1, amount: 8 },
  ],
  tax: 27.1,
  total: 162.6,
};

test("an invoice that adds up needs nobody", async () => {
  const { status, state } = await run("harbour.pdf", harbour);
  expect([status, state.invoice]).toEqual(["done", { ...harbour, date: "2026-03-03", dueDate: "2026-04-02" }]);
});

test("a German invoice is read from the mail that it came with", async () => {
  const lines = [
    { description: "Großsegel, Reparatur", quantity: 1, amount: 1150 },
    { description: "Schäkel aus Edelstahl", quantity: 4, amount: 25 },
  ];
  const reply = { number: "R-88213", date: "17.03.2026", dueDate: null, lines, tax: 223.25, total: 1398.25 };
  const { status, state } = await run("nordwind.eml", reply);
  expect([status, state.invoice]).toEqual(["done", { ...reply, date: "2026-03-17" }]);
});

test("a wrong total goes to a person, who corrects it and clears the due date", async () => {
  const { status, state, questions, answer } = await run("harbour.pdf", { ...harbour, total: 90 });
  expect([status, state.problems]).toEqual([
    "paused",
    ["The lines add up to 135.50 and the tax is 27.10, but the total is 90.00."],
  ]);
  const { dueDate: _, ...filledIn } = questions[0].suggestion;
  expect(questions[0].schema.required).toContain("total");
  expect((await answer({ ...filledIn, total: 162.6 })).state).toMatchObject({
    invoice: { number: "HS-2026-0417", dueDate: null, total: 162.6 },
    problems: [],
    reviewed: "accepted",
  });
});

test("dates that were swapped go to a person", async () => {
  const { state } = await run("harbour.pdf", { ...harbour, date: harbour.dueDate, dueDate: harbour.date });
  expect(state.problems).toEqual(["It is due on 2026-03-03, before its date of 2026-04-02."]);
});

test("an invented number is never kept, and a person must then fill in the invoice or reject it", async () => {
  const invented = { ...harbour, number: "HS-1" };
  const { state, answer } = await run("harbour.pdf", invented, invented);
  expect([state.invoice, state.problems]).toEqual([undefined, ["The model could not read this as an invoice."]]);
  await expect(answer({ accept: true })).rejects.toMatchObject({ code: "invalid_answer" });
  expect((await answer({ accept: false })).state.reviewed).toBe("rejected");
});
