// A scripted model gives fixed replies in order, so these tests need no model and no network.
import { scripted } from "loopwright/testing";
import { expect, test } from "vitest";
import blog from "./flow.ts";

const outline = '["crabs", "low tide", "anemones"]';
const post = "A crab hides under the rocks at low tide, and waits there for the sea. ".repeat(5).trim();

async function run(...replies: string[]) {
  const { state, trace } = await blog.run({ topic: "tide pools" }, { deps: { model: scripted(replies) } });
  return { state, path: trace.map(({ node }) => node).join(" ") };
}

test("a short post is written again, and a point that it misses is added", async () => {
  const { state, path } = await run(outline, "Crabs.", post, "Anemones fold shut.");
  expect(path).toBe("plan write review write review extend review");
  expect(state.draft).toBe(`${post} Anemones fold shut.`);
  expect(state.review).toEqual({ approved: true, missing: [] });
});

test("an outline that fails its check is asked for again", async () => {
  const { state } = await run('["all that lives in a pool", "a", "b"]', '["Crabs,", "crabs", "low tide"]', post);
  expect(state.outline).toEqual(["crabs", "low tide"]);
});

test("a post that never passes ends after four reviews", async () => {
  const { state } = await run(outline, "One.", "Two.", "Three.", "Four.");
  expect([state.draft, state.review?.approved]).toEqual(["Four.", false]);
});
