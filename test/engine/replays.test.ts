// A node that runs again, after a pause, a crash or a failure, takes the path that it took before.
import { setImmediate as tick } from "node:timers/promises";
import { each, memoryStore, parallel, registerErrorClass, WorkflowError } from "loopwright";
import { beforeEach, expect, test, vi } from "vitest";
import { z } from "zod";
import { confirm, failure, gate, line } from "./build.ts";

let store = memoryStore();
beforeEach(() => {
  store = memoryStore();
});

const twoAttempts = { policies: { a: { maxAttempts: 2, backoffMs: 0 } } };
const fail = (message) => Promise.reject(new Error(message));

async function ticks(count, value?) {
  for (let done = 0; done < count; done++) await tick();
  return value;
}

/** What `work` gives before a pause, and what it gives after. */
async function aroundPause(work) {
  const results = [];
  const a = async (_s, ctx) => {
    results.push(await work(ctx, results.length > 0));
    await confirm(ctx);
  };
  const flow = line({ a });
  await flow.resume((await flow.run({}, { store })).id, { store, answer: true });
  return results;
}

const inner = line({ work: async (s, ctx) => ({ got: await ctx.record("work", () => ticks(s.ticks, s.who)) }) });

test.each([
  ["a record", (ctx, who, count) => ctx.record("find", () => ticks(count, who))],
  ["a scope", (ctx, who, count) => ctx.scope(who, (own) => own.record("find", () => ticks(count, who)))],
  ["a nested run", (ctx, who, count) => inner.run({ who, ticks: count }, { ctx })],
  ["an each", (ctx, _, count) => each({ items: () => [1], run: () => ticks(count, 1), into: "x" })({}, ctx)],
])("concurrent chains that begin with %s keep their own results", async (_, begin) => {
  const chain = async (ctx, who, count) => {
    await begin(ctx, who, count);
    return ctx.record("pay", () => who);
  };
  const results = await aroundPause((ctx) => Promise.all([chain(ctx, "slow", 20), chain(ctx, "quick", 0)]));
  expect(results).toEqual(Array(2).fill(["slow", "quick"]));
});

test("chains whose results are stored in one write keep their own results, however many awaits lie between", async () => {
  const chain = async (ctx, who, awaits) => {
    await ctx.record("find", () => who);
    for (let done = 0; done < awaits; done++) await null;
    return ctx.record("pay", () => who);
  };
  const results = await aroundPause((ctx) => Promise.all([chain(ctx, "far", 30), chain(ctx, "near", 0)]));
  expect(results).toEqual(Array(2).fill(["far", "near"]));
});

test("a race keeps its winner, and its loser does not run again, even from a scope that has ended", async () => {
  const slow = vi.fn(() => ticks(20, "slow"));
  const race = (own) => Promise.race([own.record("slow", slow), own.record("quick", () => "quick")]);
  expect(await aroundPause(async (ctx) => [await race(ctx), await ctx.scope("s", race)])).toEqual(
    Array(2).fill(["quick", "quick"]),
  );
  expect(slow).toHaveBeenCalledTimes(2);
});

test("a kept result does not wait for a call that the code no longer makes", async () => {
  const work = async (ctx, again) => {
    if (!again) await ctx.record("dropped", () => 1);
    return ctx.record("kept", () => (again ? "new" : "old"));
  };
  expect(await aroundPause(work)).toEqual(["old", "old"]);
});

test("a record that is running when its node asks is kept, and may finish its own calls", async () => {
  const asked = gate();
  const pay = vi.fn(async (ctx) => {
    await asked.opened;
    return ctx.record("receipt", () => "paid");
  });
  const a = async (_s, ctx) => {
    const asking = ctx.record("first", () => 1).then(() => confirm(ctx).finally(asked.open));
    return { got: await Promise.all([ctx.record("pay", () => pay(ctx)), asking]) };
  };
  const flow = line({ a });
  const { state } = await flow.resume((await flow.run({}, { store })).id, { store, answer: true });
  expect([state.got, pay.mock.calls.length]).toEqual([["paid", true], 1]);
});

test("a chain beside a failure starts no work whose result would be lost", async () => {
  const pay = vi.fn(() => ticks(5, "paid"));
  const flaky = vi.fn().mockRejectedValueOnce(new Error("503")).mockResolvedValue("up");
  const chain = (ctx) => ctx.record("find", () => ticks(10, 1)).then(() => ctx.record("pay", pay));
  const a = async (_s, ctx) => ({ got: await Promise.all([ctx.record("flaky", flaky), chain(ctx)]) });
  expect((await line({ a }, twoAttempts).run({})).state.got).toEqual(["up", "paid"]);
  expect(pay).toHaveBeenCalledTimes(1);
});

test("calls that a record makes after an await, on any ctx around it, shift no later call", async () => {
  const work = async (ctx) => {
    await ctx.record("outer", () => ticks(1).then(() => ctx.record("n", () => "first")));
    await ctx.scope("s", (own) => own.record("outer", () => ticks(1).then(() => ctx.record("n", () => "second"))));
    return ctx.record("n", () => "last");
  };
  expect(await aroundPause(work)).toEqual(["last", "last"]);
});

const declining = (again) => line({ card: (_s, ctx) => ctx.record("card", () => (again ? undefined : fail("no"))) });

test.each([
  ["a record", (ctx, again) => ctx.record("card", () => again || fail("no"))],
  ["a scope", (ctx, again) => ctx.scope("s", (own) => own.record("card", () => again || fail("no")))],
  ["a scope that forgets", (ctx, again) => ctx.scope("s", () => again || fail("no"), { forgetOnError: true })],
  ["a nested run", (ctx, again) => declining(again).run({}, { ctx })],
  ["a parallel", (ctx, again) => parallel({ card: () => (again ? {} : fail("no")) })({}, ctx)],
])("%s that threw and was caught throws again after a pause", async (_, card) => {
  const pay = (ctx, again) =>
    card(ctx, again).then(
      () => "card",
      () => ctx.record("bank", () => "bank"),
    );
  expect(await aroundPause(pay)).toEqual(["bank", "bank"]);
});

test("a kept throw has its JSON fields, its cause, and its class if that is ours", async () => {
  const cause = Object.assign(new RangeError("too much"), { limit: { euros: 5 }, socket: new Map() });
  const throwing = [new WorkflowError("timeout", "slow", { node: "pay", cause }), "just text", { status: 402 }];
  const catchAll = (ctx) =>
    Promise.all(throwing.map((error) => ctx.record("n", () => Promise.reject(error)).catch((e) => e)));
  const [, [ours, text, plain]] = await aroundPause(catchAll);
  expect(ours).toBeInstanceOf(WorkflowError);
  expect(ours).toMatchObject({ name: "WorkflowError", code: "timeout", message: "slow", node: "pay" });
  expect(ours.cause).toBeInstanceOf(RangeError);
  expect({ ...ours.cause }).toEqual({ limit: { euros: 5 } });
  expect([text, plain]).toEqual(["just text", { status: 402 }]);
});

/** What a catch makes of `error` before and after a pause, and how often the call was tried. */
async function caughtAroundPause(error, read) {
  const work = vi.fn(() => Promise.reject(error));
  return [await aroundPause((ctx) => ctx.record("call", work).catch(read)), work.mock.calls.length];
}

test("a kept throw has the issues that a schema hides", async () => {
  const error = await z
    .object({ euros: z.number() })
    .parseAsync({})
    .catch((thrown) => thrown);
  expect(await caughtAroundPause(error, ({ issues }) => issues[0].path[0])).toEqual([["euros", "euros"], 1]);
});

const busy = Object.assign(new Error("busy"), { response: new Response("", { status: 429 }) });

test.each([
  ["a field that is not JSON", busy, (error) => error.response?.headers],
  ["such a field of the cause", new Error("no", { cause: busy }), (error) => error.cause.response?.headers],
  ["a hidden field", new AggregateError([busy]), (error) => error.errors?.length],
])("a catch that reads %s fails the run after a pause, instead of taking another path", async (_, error, read) => {
  expect((await failure(caughtAroundPause(error, read))).code).toBe("incompatible_run");
  expect(await caughtAroundPause(error, (caught) => ({ ...caught, ok: true }).ok)).toEqual([[true, true], 1]);
});

test("a kept throw has the methods of a class that was registered", async () => {
  class CardError extends Error {
    advice() {
      return `Card: ${this.message}`;
    }
  }
  registerErrorClass("Card", CardError);
  expect(await caughtAroundPause(new CardError("no"), (error) => error.advice())).toEqual([
    ["Card: no", "Card: no"],
    1,
  ]);
});

test("a loop of tries with one input sees each of its throws again", async () => {
  const work = vi
    .fn()
    .mockRejectedValueOnce(new Error("1"))
    .mockRejectedValueOnce(new Error("2"))
    .mockResolvedValue("ok");
  const tries = async (ctx) => {
    const seen = [];
    while (seen.at(-1) !== "ok") seen.push(await ctx.record("n", work, { input: 1 }).catch(({ message }) => message));
    return seen;
  };
  expect(await aroundPause(tries)).toEqual(Array(2).fill(["1", "2", "ok"]));
  expect(new Set(work.mock.calls.map(([{ key }]) => key)).size).toBe(1);
});

test.each([
  ["itself", (error) => error],
  ["as a cause", (cause) => new Error("wrapped", { cause })],
])("a kept throw that escapes the node %s is tried afresh, at no cost in attempts", async (_, wrap) => {
  const work = vi.fn().mockRejectedValueOnce(new Error("503")).mockResolvedValue("up");
  const a = async (_s, ctx) => {
    const trying = ctx.scope("s", (own) => own.record("n", work)).catch((error) => Promise.reject(wrap(error)));
    return { got: await Promise.all([confirm(ctx), trying]) };
  };
  const flow = line({ a });
  const { state } = await flow.resume((await flow.run({}, { store })).id, { store, answer: true });
  expect([state.got, work.mock.calls.length]).toEqual([[true, "up"], 2]);
});

test("a failure forgets the throws since the last pause, and no others", async () => {
  const tried = [];
  const attempt = (ctx, name) => ctx.record(name, () => fail(String(tried.push(name)))).catch(() => {});
  const a = async (_s, ctx) => {
    await attempt(ctx, "before");
    await confirm(ctx);
    await attempt(ctx, "after");
    throw new Error("late");
  };
  const flow = line({ a }, twoAttempts);
  const { id } = await flow.run({}, { store });
  await failure(flow.resume(id, { store, answer: true }));
  await failure(flow.resume(id, { store }));
  expect(tried).toEqual(["before", ...Array(4).fill("after")]);
});

test("a retry keeps a throw that decided the order of later calls of one name", async () => {
  let attempts = 0;
  const chain = async (ctx, who, find) => {
    await ctx.record(`find ${who}`, find).catch(() => {});
    return ctx.record("pay", () => who);
  };
  const a = async (_s, ctx) => {
    const got = await Promise.all([chain(ctx, "x", () => fail("no")), chain(ctx, "y", () => ticks(20, 1))]);
    return ++attempts === 1 ? fail("late") : { got };
  };
  expect((await line({ a }, twoAttempts).run({})).state.got).toEqual(["x", "y"]);
});

test.each(["record", "scope"])(
  "a %s that follows a failed one never gets the result of another variant",
  async (kind) => {
    let up = false;
    const call = (ctx, variant) => {
      const work = () => (up || variant === "b" ? variant : fail("down"));
      return ctx[kind]("n", kind === "record" ? work : (own) => own.record("n", work), { input: 1, variant });
    };
    const a = async (_s, ctx) => {
      const first = await call(ctx, "a").catch(() => call(ctx, "b"));
      if (up) return { got: [first, await call(ctx, "a")] };
      up = true;
      throw new Error("again");
    };
    expect((await line({ a }, twoAttempts).run({})).state.got).toEqual(["a", "a"]);
  },
);

test("finished work whose result is not JSON is not retried, and a resume asks before repeating it", async () => {
  const pay = vi.fn().mockReturnValueOnce(new Date()).mockReturnValue("paid");
  const flow = line({ a: async (_s, ctx) => ({ got: await ctx.record("pay", pay) }) }, twoAttempts);
  expect((await failure(flow.run({}, { store, id: "run" }))).message).toMatch(/Date/);
  const { questions } = await flow.resume("run", { store });
  expect([questions[0].prompt, pay.mock.calls.length]).toEqual([expect.stringMatching(/has finished.*again\?/), 1]);
  expect((await flow.resume("run", { store, answer: true })).state.got).toBe("paid");
});
