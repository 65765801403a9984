import { each, workflow } from "loopwright";
import { testClock } from "loopwright/testing";
import { expect, test } from "vitest";
import { z } from "zod";
import { setUp, single } from "./setup.ts";

const DAY = 86_400_000;

test("with no store, sleeps side by side end at once, each at its own time", async () => {
  const clock = testClock(0);
  const woke = [];
  async function run(naps, _state, ctx) {
    for (const days of naps) {
      await ctx.sleep("nap", days * DAY);
      woke.push(clock.now() / DAY);
    }
    return null;
  }
  const flow = workflow({
    name: "naps",
    state: z.object({ out: z.array(z.null()).default([]) }),
    start: "a",
    nodes: { a: each({ items: () => [[5], [1, 1, 1]], run, into: "out" }) },
    edges: { a: "end" },
  });
  await flow.run({}, { clock });
  expect(woke).toEqual([1, 2, 3, 5]);
});

test("with a store, a run stays paused until the clock has been advanced to its time", async () => {
  const { store, clock } = setUp();
  const flow = single((_, ctx) => ctx.sleep("rest", "3d"));
  const { id, wakeAt } = await flow.run({}, { store, clock });
  expect(wakeAt).toBe(Date.parse("2027-01-07T08:00:00Z"));
  clock.advance("2d");
  expect((await flow.resume(id, { store, clock })).status).toBe("paused");
  clock.advance(DAY);
  expect((await flow.resume(id, { store, clock })).status).toBe("done");
});

test("a question that is being answered in process times out only when the clock is advanced", async () => {
  const clock = testClock(0);
  const answers = [];
  const flow = single(async (_, ctx) => {
    answers.push(await ctx.ask("ok", { prompt: "?", schema: z.boolean(), timeout: "2d" }));
  });
  await flow.run({}, { clock, onQuestion: () => new Promise((resolve) => setTimeout(resolve, 20, true)) });
  await flow.run({}, { clock, onQuestion: () => new Promise(() => clock.advance("2d")) });
  expect(answers).toEqual([true, undefined]);
});

test("an aborted sleep does not move the time, and a bad duration or date is an error", async () => {
  const [clock, controller] = [testClock(0), new AbortController()];
  const sleeping = clock.sleep(DAY, controller.signal);
  controller.abort(new Error("Stop."));
  await expect(sleeping).rejects.toThrow("Stop.");
  await new Promise(setImmediate);
  expect(clock.now()).toBe(0);
  expect(() => clock.advance("3 sleeps")).toThrow(/such as "90s"/);
  expect(() => testClock("soon")).toThrow(/such as "2027/);
});
