import { type } from "arktype";
import fc from "fast-check";
import { each, memoryStore, parallel, parseDuration, runQueue } from "loopwright";
import * as v from "valibot";
import { expect, test, vi } from "vitest";
import { z } from "zod";
import { failure, line, never } from "./build.ts";

/** A clock whose sleeps end at once. */
function skippingClock() {
  const clock = {
    time: 0,
    now: () => clock.time,
    sleep: async (ms) => {
      clock.time += ms;
    },
  };
  return clock;
}

test.each([
  ["90s", 90_000],
  ["1h30m", 5_400_000],
  [" 2 days 1 hour ", 176_400_000],
  ["1.5w", 907_200_000],
  [250, 250],
])("the duration %j is read", (text, ms) => {
  expect(parseDuration(text)).toBe(ms);
});

test.each(["", "3", "3 months", "1M", "-1d", "1,5h", "d", "200000d", -1, Number.NaN, null, new Date(Number.NaN)])(
  "the time %j is refused at once, with an example",
  async (time) => {
    const error = await failure(line({ a: (_s, ctx) => ctx.sleep("nap", time) }).run({}));
    expect(error.message).toMatch(/sleep "nap" (must be .*"3d"|is an invalid Date)/);
  },
);

test("any text is either a duration in range or refused as invalid_input", () => {
  const text = fc.array(fc.constantFrom(..."0159. dhmsw", "days", "ms", "e", "-", "\n"), { maxLength: 12 });
  const property = fc.property(text, (parts) => {
    let outcome: unknown;
    try {
      outcome = parseDuration(parts.join(""));
    } catch ({ code }) {
      outcome = code;
    }
    expect(outcome === "invalid_input" || (outcome >= 0 && outcome < 4e12)).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test("with no store a sleep waits in process, and with one only a short sleep does", async () => {
  const clock = skippingClock();
  const flow = line({ a: (s, ctx) => ctx.sleep("nap", s.time) });
  await flow.run({ time: "3d" }, { clock });
  expect((await flow.run({ time: "2s" }, { clock, store: memoryStore() })).status).toBe("done");
  expect(clock.time).toBe(parseDuration("3d2s"));
});

test("a sleep does not count against a node's timeout, and an abort ends it", async () => {
  const flow = line({ a: (s, ctx) => ctx.sleep("nap", s.time) }, { policies: { a: { timeoutMs: 200 } } });
  expect((await flow.run({ time: 300 })).status).toBe("done");
  expect((await failure(flow.run({ time: "90d" }, { signal: AbortSignal.timeout(20) }))).code).toBe("aborted");
});

test("branches, items and nested runs wait side by side, and the run wakes for the first of them", async () => {
  const [clock, store] = [skippingClock(), memoryStore()];
  const woke = [];
  const nap = async (ctx, days) => {
    await ctx.sleep("nap", `${days}d`);
    return ctx.record("woke", () => woke.push(days));
  };
  const inner = line({ a: async (_s, ctx) => void (await nap(ctx, 4)) });
  const flow = line({
    all: parallel({
      branch: async (_s, ctx) => void (await nap(ctx, 2)),
      items: each({ items: () => [3, 1], run: (days, _s, ctx) => nap(ctx, days), into: "items" }),
      nested: inner.node({ input: () => ({}), into: "inner" }),
    }),
  });
  let result = await flow.run({}, { clock, store });
  expect(result.waits.map(({ path }) => path.join("/")).sort()).toEqual([
    "all/branch",
    "all/items/0",
    "all/items/1",
    "all/nested/a",
  ]);
  while (result.status === "paused") {
    clock.time = result.wakeAt;
    result = await flow.resume(result.id, { clock, store });
  }
  expect([woke, clock.time]).toEqual([[1, 2, 3, 4], parseDuration("4d")]);
});

test("a question that is asked in process times out, and its asker's signal aborts", async () => {
  const onQuestion = vi.fn(never);
  const a = async (_s, ctx) => ({ ok: await ctx.ask("ok", { prompt: "?", schema: z.boolean(), timeout: "2d" }) });
  expect((await line({ a }).run({}, { clock: skippingClock(), onQuestion })).state).toEqual({});
  expect(onQuestion.mock.calls[0][1].signal.aborted).toBe(true);
});

test("a question that has timed out is closed, and stays timed out after a later pause", async () => {
  const [clock, store] = [skippingClock(), memoryStore()];
  const a = async (_s, ctx) => {
    const first = await ctx.ask("clerk", { prompt: "?", schema: z.boolean(), timeout: "2d" });
    return { ok: first ?? (await ctx.ask("manager", { prompt: "?", schema: z.boolean() })) };
  };
  const flow = line({ a });
  const { id, wakeAt, questions } = await flow.run({}, { clock, store });
  expect(questions).toMatchObject([{ name: "clerk", until: wakeAt }]);
  clock.time = wakeAt;
  expect(await flow.resume(id, { clock, store })).not.toHaveProperty("wakeAt");
  expect((await flow.resume(id, { clock, store, answer: true })).state).toEqual({ ok: true });
});

test("a signal needs a store, and a body of JSON under 1 MB; a run holds 1,000 at most", async () => {
  const flow = line({ a: (_s, ctx) => ctx.waitFor("go", { schema: z.null() }).then(() => {}) });
  expect((await failure(flow.run({}))).code).toBe("no_store");
  const queue = runQueue(memoryStore());
  const id = await queue.add(flow, {});
  expect((await failure(queue.signal(id, "go", new Date()))).message).toMatch(/Date is not JSON/);
  expect((await failure(queue.signal(id, "go", "x".repeat(1_000_001)))).message).toMatch(/limit of 1 MB/);
  for (let sent = 0; sent < 1000; sent++) await queue.signal(id, "go");
  expect((await failure(queue.signal(id, "go"))).message).toMatch(/1000 signals/);
});

test("a question takes another library's schema, and one with no JSON Schema is refused by name", async () => {
  const asking = (schema) => line({ a: async (_s, ctx) => ({ got: await ctx.ask("n", { prompt: "?", schema }) }) });
  const [flow, store] = [asking(type({ n: "number > 0" })), memoryStore()];
  const { id, questions } = await flow.run({}, { store });
  expect(questions[0].schema).toMatchObject({ properties: { n: { exclusiveMinimum: 0 } } });
  expect(await failure(flow.resume(id, { store, answer: { n: 0 } }))).toMatchObject({
    code: "invalid_answer",
    issues: [{ path: ["n"] }],
  });
  expect((await flow.resume(id, { store, answer: { n: 2 } })).state).toEqual({ got: { n: 2 } });
  expect((await failure(asking(v.number()).run({}, { store }))).message).toMatch(/valibot.*toStandardJsonSchema/);
});
