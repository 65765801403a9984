import { scripted } from "loopwright/testing";
import { expect, test } from "vitest";
import blog from "./flow.ts";

test("a reviewer who is never content gets three drafts", async () => {
  const round = ["A draft.", '{"approved": false, "feedback": "Again."}'];
  const model = scripted(['["Intro"]', ...round, ...round, ...round]);
  const { state, trace } = await blog.run({ topic: "tides" }, { deps: { model } });
  expect(trace.filter(({ node }) => node === "write")).toHaveLength(3);
  expect(state.review?.approved).toBe(false);
});
