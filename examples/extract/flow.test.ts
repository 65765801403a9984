import { scripted } from "loopwright/testing";
import { expect, test } from "vitest";
import flow from "./flow.ts";
import input from "./input.json" with { type: "json" };

const line = (item, quantity, unitPrice) => ({ item, quantity, unitPrice });
const harbour = {
  seller: "Harbour Supplies",
  date: "2026-03-03",
  currency: "GBP",
  lines: [line("rope", 2, 4.5), line("lantern", 1, 12), line("postage", 1, 3.2)],
  total: 24.2,
};
const cafe = {
  seller: "Cafe Linde",
  date: "2026-04-11",
  currency: "EUR",
  lines: [line("espresso", 3, 2.1), line("cheesecake", 1, 4.8), line("loyalty discount", 1, -1)],
  total: 10.1,
};
const noPostage = JSON.stringify({ ...harbour, lines: harbour.lines.slice(0, 2) });

test("a receipt whose lines do not add up goes back to the model, and the others do not", async () => {
  const forHarbour = scripted([noPostage, JSON.stringify(harbour)]);
  const forCafe = scripted([`Here you go:\n${JSON.stringify({ ...cafe, currency: "eur", total: "10.10" })}`]);
  const model = (request) => (request.messages[1].content.includes("Harbour") ? forHarbour : forCafe)(request);

  const { state, usage } = await flow.run(input, { deps: { model } });

  expect(state.receipts).toEqual([harbour, cafe]);
  expect(usage.requests).toBe(3);
  expect(forHarbour.requests[1].messages.at(-1).content).toContain("add up to 21.00, but the total is 24.20");
});

test("sums that never add up fail the run", async () => {
  const run = flow.run({ texts: [input.texts[0]] }, { deps: { model: () => noPostage } });
  await expect(run).rejects.toMatchObject({ code: "node_failed", cause: { code: "invalid_output" } });
});
