import { queueFor } from "@loopwright/models/local";
import { expect, test } from "vitest";

const holding = (...all) => all.map((contextTokens) => ({ contextTokens }));

test.each([
  ["the longest shared start", [[1, 2], [1, 2, 3, 9], [], [7]], 1],
  ["an empty sequence, before one that holds another conversation", [[1, 8, 8, 8, 8], []], 1],
  ["the one that has been free the longest, if none shares anything", [[7], [8]], 0],
])("a prompt goes to %s", async (_, held, index) => {
  const all = holding(...held);
  expect(await queueFor(all).use([1, 2, 3, 4], undefined, async (sequence) => all.indexOf(sequence))).toBe(index);
});

test("calls wait in order, and neither an abort in the queue nor a failure loses the sequence", async () => {
  const queue = queueFor(holding([]));
  const controller = new AbortController();
  const ran = [];
  const calls = Promise.allSettled([
    queue.use([], undefined, () => Promise.reject(new Error("Failed"))),
    queue.use([], controller.signal, async () => ran.push("aborted")),
    queue.use([], undefined, async () => ran.push("third")),
    queue.use([], undefined, async () => ran.push("fourth")),
  ]);
  controller.abort(new Error("Enough"));
  expect((await calls).map(({ reason }) => reason?.message)).toEqual(["Failed", "Enough", undefined, undefined]);
  expect(ran).toEqual(["third", "fourth"]);
});
