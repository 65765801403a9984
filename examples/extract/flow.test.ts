import { memoryStore } from "loopwright";
import { ModelError } from "loopwright/nodes";
import { scripted } from "loopwright/testing";
import { expect, test } from "vitest";
import flow from "./flow.ts";
import input from "./input.json" with { type: "json" };

const harbour = {
  seller: "Harbour Supplies",
  date: "2026-03-03",
  currency: "GBP",
  lines: [
    { item: "rope", quantity: 2, unitPrice: 4.5 },
    { item: "lantern", unitPrice: 12 },
    { item: "Postage", unitPrice: 3.2 },
  ],
  total: 24.2,
};
const noPostage = { ...harbour, lines: harbour.lines.slice(0, 2) };
const replies = (...values) => ({ model: scripted(values.map((value) => JSON.stringify(value))) });
const review = ({ id, questions }, store, answer) => flow.resume(id, { store, answers: { [questions[0].id]: answer } });

test("a receipt whose lines do not add up goes back to the model, and each value has its span", async () => {
  const deps = replies("receipt", harbour, noPostage, harbour);
  const { status, state } = await flow.run(input, { deps });
  expect([status, state.record, state.doubts]).toEqual(["done", harbour, []]);
  expect(input.text.slice(...(state.spans.total ?? []))).toBe("24.20");
  expect(deps.model.requests.at(-1)?.messages.at(-1)?.content).toContain("add up to 21.00, but the total is 24.20");
});

test("a letter with an invented value, or on which the readings differ, goes to a person", async () => {
  const letter = { sender: "Northgate Water", date: "2026-05-12", wants: "payment" };
  const deps = replies("letter", { ...letter, reference: "NW-1" }, { ...letter, wants: "reply" });
  const store = memoryStore();
  const paused = await flow.run({ text: "Northgate Water, 12 May 2026. Please pay." }, { store, deps });
  expect(paused.state.doubts).toEqual([
    'reference: "NW-1" is not in the text, so it was left out.',
    "wants: The model's readings of the text do not agree on this.",
  ]);
  const { state } = await review(paused, store, { action: "confirm" });
  expect([state.record, state.reviewed]).toEqual([letter, "confirmed"]);
});

test("a person fills in a receipt whose sums never add up", async () => {
  const store = memoryStore();
  const paused = await flow.run(input, { store, deps: replies("receipt", ...Array(6).fill(noPostage)) });
  expect([paused.status, paused.state.record]).toEqual(["paused", undefined]);
  await expect(review(paused, store, { action: "confirm" })).rejects.toMatchObject({ code: "invalid_answer" });
  expect((await review(paused, store, { action: "correct", corrected: harbour })).state.record).toEqual(harbour);
});

test("a provider that is down fails the run, and asks nobody", async () => {
  const down = new ModelError("provider_error", "Down");
  const run = flow.run(input, { store: memoryStore(), deps: { model: scripted(['"receipt"', down, down]) } });
  await expect(run).rejects.toMatchObject({ code: "node_failed", cause: { code: "provider_error" } });
});
