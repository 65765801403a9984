// Sleeps, signals and deadlines inside a tool.
import { memoryStore, runQueue } from "loopwright";
import { agent } from "loopwright/nodes";
import { scripted } from "loopwright/testing";
import { expect, test } from "vitest";
import { z } from "zod";
import { results, spy } from "./setup.ts";

const DAY = 86_400_000;

function waiting(wait) {
  let now = Date.now();
  const clock = {
    now: () => now,
    async sleep(ms) {
      now += ms;
    },
  };
  const [slow] = spy("slow", (_, ctx) => wait(ctx), { destructive: true, timeoutMs: 60_000 });
  const [quick, quickCalls] = spy("quick");
  const model = scripted([[{ tool: "slow" }, { tool: "quick" }], "Done"]);
  const [helper, store] = [agent({ name: "helper", model, tools: [slow, quick], approve: () => true }), memoryStore()];
  return { helper, store, clock, quickCalls, start: now, session: helper.session({ store, id: "s" }) };
}

test("a sleep pauses the turn until its time, and no other call is repeated", async () => {
  const { session, clock, quickCalls, start } = waiting((ctx) => ctx.sleep("follow-up", "3d").then(() => "woke"));
  const paused = await session.run("Go", { clock });
  const wakeAt = start + 3 * DAY;
  expect(paused).toMatchObject({ status: "paused", questions: [], wakeAt, waits: [{ kind: "sleep", until: wakeAt }] });
  await clock.sleep(DAY);
  expect((await session.resume({ clock })).wakeAt).toBe(wakeAt);
  await clock.sleep(2 * DAY);
  const done = await session.resume({ clock });
  expect([results(done.messages), quickCalls.length]).toEqual([["woke", "quick ok"], 1]);
  expect(done).not.toHaveProperty("wakeAt");
});

test("a signal reaches a tool, through a worker's queue", async () => {
  const { helper, store } = waiting((ctx) => ctx.waitFor("delivered", { schema: z.string(), timeout: "3d" }));
  const { id, waits } = await helper.run("Go", { store });
  expect(waits).toMatchObject([{ kind: "signal", name: "delivered" }]);
  await runQueue(store).signal(id, "delivered", "At the door");
  const done = await runQueue(store).take(helper.workflow, id);
  expect(done?.state).toMatchObject({ output: "Done", toolCalls: [{ result: "At the door" }, {}] });
});

test("a tool's question that nobody answers in time gives it nothing", async () => {
  const question = { prompt: "Which seat?", schema: z.string(), timeout: "2d" };
  const { helper, store, clock, start } = waiting(async (ctx) => (await ctx.ask("seat", question)) ?? "any seat");
  const { id, questions, wakeAt } = await helper.run("Go", { store, clock });
  expect([questions?.[0]?.until, wakeAt]).toEqual([start + 2 * DAY, start + 2 * DAY]);
  await clock.sleep(2 * DAY);
  expect((await helper.resume(id, { store, clock })).toolCalls[0]?.result).toBe("any seat");
});

test("a new turn ends a sleep for good", async () => {
  let woke = false;
  const { session, clock } = waiting((ctx) => ctx.sleep("follow-up", "3d").then(() => (woke = true)));
  await session.run("Go", { clock });
  await clock.sleep(4 * DAY);
  const { messages } = await session.run("Never mind", { clock });
  expect([results(messages), woke]).toEqual([[expect.stringMatching(/moved on/), "quick ok"], false]);
});

test("without a store a tool sleeps in the process", async () => {
  const { helper, clock, start } = waiting((ctx) => ctx.sleep("follow-up", "3d"));
  expect([(await helper.run("Go", { clock })).output, clock.now() - start]).toEqual(["Done", 3 * DAY]);
});
