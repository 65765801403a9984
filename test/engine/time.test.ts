import { type } from "arktype";
import fc from "fast-check";
import { each, memoryStore, parallel, parseDuration, runQueue } from "loopwright";
import * as v from "valibot";
import { expect, test, vi } from "vitest";
import { z } from "zod";
import { answering, failure, line, never } from "./build.ts";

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

test("a wait whose length is counted from now wakes, though that length is then negative", async () => {
  const [clock, store] = [skippingClock(), memoryStore()];
  const left = (days) => parseDuration(`${days}d`) - clock.now();
  const flow = line({
    sleep: (_s, ctx) => ctx.sleep("due", left(1)),
    signal: (_s, ctx) => ctx.waitFor("paid", { schema: z.null(), timeout: left(2) }),
    answer: (_s, ctx) => ctx.ask("ok", { prompt: "?", schema: z.null(), timeout: left(3) }),
  });
  let result = await flow.run({}, { clock, store });
  for (let wakes = 0; wakes < 3; wakes++) {
    clock.time = result.wakeAt + 1;
    result = await flow.resume(result.id, { clock, store });
  }
  expect(result.status).toBe("done");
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
  expect((await flow.resume(id, { clock, store, answers: await answering(store, id, true) })).state).toEqual({
    ok: true,
  });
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

/** A stored run on a clock that moves only when told to. `wake` takes it at its wake time. */
async function begin(a, options?) {
  const [clock, store] = [skippingClock(), memoryStore()];
  const [flow, queue] = [line({ a }, options), runQueue(store, { clock })];
  const take = () => queue.take(flow, "r");
  const wake = async () => {
    clock.time = (await store.load("r")).wakeAt;
    return take();
  };
  await queue.add(flow, {}, { id: "r" });
  await take();
  return { clock, store, flow, queue, take, wake };
}
const signalOf = (ctx, name, timeout?) => ctx.waitFor(name, { schema: z.string(), timeout });
const approval = (ctx, timeout?) => ctx.ask("ok", { prompt: "?", schema: z.boolean(), timeout });

test("a chain that has been woken goes on beside a wait that has not", async () => {
  const done = [];
  const chain = async (ctx) => {
    await signalOf(ctx, "b");
    for (const name of ["x", "y", "z"]) await ctx.record(name, () => done.push(name));
  };
  const { queue, take } = await begin(async (_s, ctx) => void (await Promise.all([signalOf(ctx, "a"), chain(ctx)])));
  await queue.signal("r", "b", "go");
  expect([(await take()).waits.map(({ name }) => name), done]).toEqual([["a"], ["x", "y", "z"]]);
});

test("reminders go on beside an open question", async () => {
  const reminded = [];
  const remind = async (ctx) => {
    for (const day of [1, 2, 3]) await ctx.sleep("day", "1d").then(() => ctx.record("mail", () => reminded.push(day)));
  };
  const { wake } = await begin(async (_s, ctx) => void (await Promise.all([approval(ctx), remind(ctx)])));
  for (let woken = 0; woken < 3; woken++) await wake();
  expect(reminded).toEqual([1, 2, 3]);
});

test("attempts that failed before a sleep stay used up", async () => {
  const tryOnce = (own) => own.sleep("nap", "1d").then(() => JSON.parse("{"));
  const { wake } = await begin((_s, ctx) => ctx.scope("s", tryOnce, { forgetOnError: true }), {
    policies: { a: { maxAttempts: 2, backoffMs: 0 } },
  });
  expect([(await wake()).status, (await failure(wake())).code]).toEqual(["paused", "node_failed"]);
});

test("a wait that is made again under the same key has a deadline of its own", async () => {
  const tryOnce = async (own) => (await signalOf(own, "go", "1h")) ?? JSON.parse("{");
  const attempt = (ctx) => ctx.scope("s", tryOnce, { forgetOnError: true, input: 1 });
  const a = async (_s, ctx) => ({ got: await attempt(ctx).catch(() => attempt(ctx)) });
  const { wake, take, queue } = await begin(a);
  expect((await wake()).wakeAt).toBe(parseDuration("2h"));
  expect([await queue.signal("r", "go", "now"), (await take()).state]).toEqual([{ status: "stored" }, { got: "now" }]);
});

test("a signal that came after a date does not count, though the wait was made later still", async () => {
  const a = async (_s, ctx) => ({
    got: await ctx.sleep("nap", "1h").then(() => signalOf(ctx, "go", new Date(7_200_000))),
  });
  const { clock, queue, take } = await begin(a);
  clock.time = parseDuration("9h");
  await queue.signal("r", "go", "late");
  expect((await take()).state).toEqual({});
});

test("an answer that was queued in time outlasts a failure before its question", async () => {
  const before = vi.fn();
  const { clock, store, flow, queue, take } = await begin(async (_s, ctx) => ({
    ok: before() ?? (await approval(ctx, "1d")),
  }));
  await queue.requeue(flow, "r", { answer: true });
  before.mockImplementationOnce(() => JSON.parse("{"));
  await failure(take());
  clock.time = parseDuration("2d");
  expect((await flow.resume("r", { store, clock })).state).toEqual({ ok: true });
});

test("a question keeps its deadline when onQuestion gives a bad answer", async () => {
  const store = memoryStore();
  const clock = { now: () => 0, sleep: never };
  await failure(
    line({ a: (_s, ctx) => approval(ctx, 50) }).run({}, { store, clock, id: "r", onQuestion: () => "maybe" }),
  );
  expect(await store.load("r")).toMatchObject({ status: "paused", wakeAt: 50 });
});
