// A weak model may fail at an example. It must then fail aloud: a run that ends has to hold what it promises.
import { ModelError, model } from "loopwright/nodes";
import { expect, test } from "vitest";
import blog from "../../examples/blog/flow.ts";
import extract from "../../examples/extract/flow.ts";
import receipts from "../../examples/extract/input.json" with { type: "json" };
import fixCode from "../../examples/fix-code/flow.ts";
import median from "../../examples/fix-code/input.json" with { type: "json" };
import { name } from "./setup.ts";

const SLOW = { timeout: 900_000 };
const deps = { model: model(name, { settings: { temperature: 0, maxTokens: 1000 } }) };

/** The run, or nothing when the model's own replies made it fail. A fault of the server or of ours fails the test. */
async function attempt(flow, input, annotate) {
  try {
    const run = await flow.run(input, { deps });
    await annotate(`done: ${run.trace.map(({ node }) => node).join(" → ")}, ${run.usage.requests} requests`);
    expect(run.usage.outputTokens).toBeGreaterThan(0);
    return run;
  } catch (error) {
    if (!(error.cause instanceof ModelError)) throw error;
    await annotate(`the model was not up to it: ${error.message}`);
    expect(["invalid_output", "truncated"]).toContain(error.cause.code);
    expect(error.run.usage.outputTokens).toBeGreaterThan(0);
  }
}

test("blog writes a draft and reviews it, or says why not", SLOW, async ({ annotate }) => {
  const run = await attempt(blog, { topic: "tide pools, in two sentences" }, annotate);
  if (!run) return;
  expect(run.trace.slice(0, 3).map(({ node }) => node)).toEqual(["plan", "write", "review"]);
  expect(run.state.draft).not.toBe("");
});

test("extract gives receipts whose sums add up, or says why not", SLOW, async ({ annotate }) => {
  const run = await attempt(extract, receipts, annotate);
  if (!run) return;
  expect(run.state.receipts).toHaveLength(receipts.texts.length);
  for (const { lines, total } of run.state.receipts) {
    expect(lines.reduce((sum, { quantity, unitPrice }) => sum + quantity * unitPrice, 0)).toBeCloseTo(total, 1);
  }
});

test("fix-code passes its tests or uses up its rounds, or says why not", SLOW, async ({ annotate }) => {
  const run = await attempt(fixCode, { ...median, maxRounds: 2 }, annotate);
  if (!run) return;
  const { passed, failures, rounds } = run.state;
  expect(passed).toBe(failures.length === 0);
  expect(passed || rounds === 2).toBe(true);
});
