// A scripted model gives fixed replies in order, and the search is by words alone. So these tests need no model.
import { memoryStore } from "loopwright";
import { knowledge } from "loopwright/nodes";
import { scripted } from "loopwright/testing";
import { expect, test } from "vitest";
import { HELP_FOLDER, supportWith } from "./agent.ts";

const support = supportWith(knowledge(HELP_FOLDER, { embeddingModel: false, index: ":memory:" }));

/** With each customer's message, the memory first asks the model which facts it holds. */
const NO_FACTS = '{"asksToForget":false,"facts":[]}';

test("an answer names the page that it quotes", async () => {
  const model = scripted(['Yes: "We pay the postage."']);
  const { citations } = await support.run("Who pays the postage?", { model });
  expect(citations).toEqual([{ id: "returns.md", quote: "We pay the postage" }]);
});

test("a refund waits for approval, is only for the customer's own order, and is paid once", async () => {
  const store = memoryStore();
  for (const [user, call] of [
    ["other", { error: expect.stringContaining("has no order 1041") }],
    ["demo", { result: { refundedEuros: 40 } }],
    ["demo", { error: expect.stringContaining("already been refunded") }],
  ] as const) {
    const deps = { model: scripted([NO_FACTS, { tool: "refund", args: { order: "1041" } }, "Done."]) };
    const paused = await support.run("Refund order 1041", { store, user, deps });
    expect([paused.status, paused.toolCalls]).toEqual(["paused", []]);
    expect((await support.resume(paused.id, { store, deps, answer: true })).toolCalls).toMatchObject([call]);
  }
});

test("the model is shown the orders that a message names, but only the customer's own", async () => {
  const model = scripted(["On its way."]);
  await support.run("Where are 1042 and 2001?", { model, user: "demo" });
  const shown = JSON.stringify(model.requests[0]?.messages);
  expect([shown.includes("on its way"), shown.includes("Anchor")]).toEqual([true, false]);
});

test("what a customer says in one chat is known in the next", async () => {
  const model = scripted(['{"asksToForget":false,"facts":["I live in Bergen"]}', "Noted.", NO_FACTS, "Yes."]);
  const options = { store: memoryStore(), user: "demo", model };
  await support.run("I live in Bergen.", options);
  await support.run("Do you deliver to me?", options);
  expect(JSON.stringify(model.requests.at(-1)?.messages)).toContain("I live in Bergen");
});
