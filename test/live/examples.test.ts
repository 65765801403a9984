// Each example must do its job on the model that it needs. blog, and fix-code on an easy task, need only SmolLM2-360M.
// extract needs SmolLM3-3B or a stronger model.
import { readFileSync } from "node:fs";
import { memoryStore } from "loopwright";
import { model } from "loopwright/nodes";
import { describe, expect, test } from "vitest";
import blog from "../../examples/blog/flow.ts";
import extract from "../../examples/extract/flow.ts";
import fixCode from "../../examples/fix-code/flow.ts";
import { name } from "./setup.ts";

const SLOW = { timeout: 900_000 };
const deps = { model: model(name, { settings: { temperature: 0, maxTokens: 1000 } }) };

test("blog writes a post that passes its review", SLOW, async () => {
  const { state } = await blog.run({ topic: "tide pools" }, { deps });
  expect(state.review).toMatchObject({ approved: true });
});

test("fix-code writes a function that passes its tests", SLOW, async () => {
  const task = "It takes a list of numbers and returns their sum.";
  const { state } = await fixCode.run(
    { functionName: "sum", task, cases: [{ args: [[1, 2, 4]], expected: 7 }] },
    { deps },
  );
  expect(state).toMatchObject({ passed: true, failures: [] });
});

describe.skipIf(/SmolLM2/i.test(deps.model.id))("extract, which needs a model of 3B or more", () => {
  test.for([
    ["harbour-order", { seller: "Harbour Supplies", date: "2026-03-03", currency: "GBP", total: 24.2 }],
    ["cafe-linde", { seller: "CAFE LINDE", date: "2026-04-11", currency: "EUR", total: 10.1 }],
    ["water-reminder", { sender: "Northgate Water", reference: "NW-48213", amountDue: 1284.6, deadline: "2026-05-26" }],
    ["road-works", { sender: "Eastmoor Borough Council", date: "2026-06-02", wants: "nothing" }],
  ] as const)("reads %s", SLOW, async ([file, record], { annotate }) => {
    const text = readFileSync(new URL(`../../examples/extract/inbox/${file}.txt`, import.meta.url), "utf8");
    const { status, state, usage } = await extract.run({ text }, { deps, store: memoryStore() });
    await annotate(`${status} after ${usage.requests} requests: ${JSON.stringify([state.record, state.doubts])}`);
    expect(state.record).toMatchObject(record);
  });
});
