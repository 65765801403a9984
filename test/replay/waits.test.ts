// A run that slept, waited for a signal or timed out replays at once.
import { memoryStore, runQueue } from "loopwright";
import { agent } from "loopwright/nodes";
import { scripted } from "loopwright/testing";
import { expect, test } from "vitest";
import { z } from "zod";
import { line } from "../engine/build.ts";
import { difference, expectSame, recorded, say, toolOf } from "./setup.ts";

const inDays = (days) => ({ now: () => Date.now() + days * 86_400_000, sleep: async () => {} });
const resumeIn = (flow, days, more?) => (store) => flow.resume("run", { store, clock: inDays(days), ...more });

const nap = (_s, ctx) => ctx.sleep("nap", "3d");
const parcel = async (_s, ctx) => ({
  parcel: (await ctx.waitFor("parcel", { schema: z.string(), timeout: "3d" })) ?? "late",
});
const approve = async (_s, ctx) => ({
  ok: (await ctx.ask("ok", { prompt: "Pay?", schema: z.boolean(), timeout: "3d" })) ?? "late",
});

test.each([
  ["a sleep", nap, {}],
  ["a signal", parcel, { parcel: "late" }],
  ["a question", approve, { ok: "late" }],
])("%s that is still open, is resumed too early, and runs out", async (_, wait, state) => {
  const flow = line({ wait, say });
  await expectSame(flow, await recorded(flow), "paused");
  await expectSame(flow, await recorded(flow, {}, resumeIn(flow, 1)), "paused");
  const whole = await recorded(flow, {}, resumeIn(flow, 1), resumeIn(flow, 4));
  expect(await expectSame(flow, whole)).toEqual({ ...state, said: "hello" });
});

test("a signal and an answer that came in time", async () => {
  const flow = line({ parcel, approve });
  const send = (store) => runQueue(store).signal("run", "parcel", "at the door");
  const recording = await recorded(flow, {}, send, resumeIn(flow, 0), resumeIn(flow, 1, { answer: false }));
  expect(await expectSame(flow, recording)).toEqual({ parcel: "at the door", ok: false });
});

test("a run that sleeps inside a tool", async () => {
  const bot = agent({ tools: [toolOf("rest", (_args, ctx) => ctx.sleep("nap", "3d"))] });
  const flow = line({ say, bot: bot.node({ prompt: "Rest", into: "text" }) });
  const deps = { model: scripted([{ tool: "rest" }, "Rested."]) };
  const store = memoryStore();
  await expectSame(flow, await recorded(flow, { deps, store }), "cut");
  await expectSame(flow, await recorded(flow, { deps, store }, resumeIn(flow, 4, { deps })));
});

test("a wait that is new, or is left out, is a difference", async () => {
  const [waiting, hasty] = [line({ a: nap }), line({ a() {} })];
  expect((await difference(waiting, await recorded(hasty))).message).toMatch(/wait "nap" that the recording lacks/);
  for (const later of [[], [resumeIn(waiting, 4)]]) {
    expect((await difference(hasty, await recorded(waiting, {}, ...later))).message).toMatch(/wait "nap".*leaves out/);
  }
});
