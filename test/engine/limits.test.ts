import { setTimeout as sleep } from "node:timers/promises";
import { currentContext, withInternals } from "@loopwright/engine";
import { memoryStore, runQueue } from "loopwright";
import { describe, expect, test } from "vitest";
import { confirm, failure, line } from "./build.ts";

const spend = (ctx, usage = { requests: 1 }) => ctx.record("spend", () => ctx.count(usage));
const spending = (usage?) => line({ spend: (_s, ctx) => spend(ctx, usage) }, { edges: { spend: () => "spend" } });

describe("stored limits", () => {
  const flow = spending();

  test.each([
    ["resume", (store, id, options) => flow.resume(id, { store, ...options })],
    [
      "a worker",
      (store, id, options) =>
        runQueue(store)
          .requeue(flow, id, options)
          .then(() => runQueue(store).take(flow, id)),
    ],
  ])("hold on %s until new ones are given, counter by counter", async (_, goOn) => {
    const store = memoryStore();
    await failure(flow.run({}, { store, id: "r", maxSteps: 9, budget: { requests: 2, costUsd: 1 } }));
    const endOf = async (options) => {
      const { code, run } = await failure(goOn(store, "r", options));
      return [code, run.usage.requests];
    };
    expect(await endOf({})).toEqual(["budget_exceeded", 3]);
    expect(await endOf({ budget: { costUsd: 5 } })).toEqual(["budget_exceeded", 3]);
    expect(await endOf({ budget: { requests: 4 } })).toEqual(["budget_exceeded", 5]);
    expect(await endOf({ budget: { requests: Infinity } })).toEqual(["step_limit", 9]);
    expect(await endOf({})).toEqual(["step_limit", 9]);
  });

  test("pass to a fork, with the user", async () => {
    const store = memoryStore();
    await failure(flow.run({}, { store, id: "r", user: "ann", budget: { requests: 2 } }));
    expect((await failure(flow.fork("r", { store, id: "f", after: 1 }))).run.usage.requests).toBe(3);
    expect((await store.load("f")).user).toBe("ann");
  });
});

describe("a cap", () => {
  test.each([
    ["totaltokens", "totalTokens", 0],
    ["cost_usd", "costUsd", 0],
    ["tokens", "totalTokens", 1],
    ["dollars", "costUsd", 1],
    ["pagse", "pages", 1],
  ])("on %s is refused in favour of %s", async (cap, meant, calls) => {
    const { code, message, run } = await failure(
      spending({ requests: 1, pages: 1 }).run({}, { budget: { [cap]: 50 } }),
    );
    expect([code, run.usage.requests ?? 0]).toEqual(["invalid_input", calls]);
    expect(message).toContain(`Did you mean "${meant}"?`);
  });

  test("on a counter of one's own that has not come up is no error", async () => {
    const flow = line({ only: (_s, ctx) => spend(ctx, { requests: 1, pages: 1, tier1: 1 }) });
    expect((await flow.run({}, { budget: { images: 1, tier2: 1, costUsd: 1 } })).status).toBe("done");
  });

  test("that several runs share stops each of them", async () => {
    const sharedBudget = { caps: { requests: 5 }, used: {} };
    const errors = await Promise.all(
      [1, 2].map(() => failure(spending().run({}, withInternals({}, { sharedBudget })))),
    );
    expect(errors.map(({ code }) => code)).toEqual(["budget_exceeded", "budget_exceeded"]);
    expect(sharedBudget.used.requests).toBeLessThanOrEqual(7);
  });
});

describe("work whose author passed no ctx", () => {
  test("is nested in the node, so it counts and is not done again", async () => {
    const store = memoryStore();
    let works = 0;
    const inner = line({
      work: () => currentContext().record("work", () => currentContext().count({ works: ++works })),
    });
    const flow = line({
      only: async (_s, ctx) => {
        await inner.run({});
        await confirm(ctx);
      },
    });
    const { id } = await flow.run({}, { store });
    expect([(await flow.resume(id, { store, answer: true })).usage, works]).toEqual([{ works: 1 }, 1]);
  });

  test("counts in an edge", async () => {
    const flow = line({ only: () => {} }, { edges: { only: () => spend(currentContext()).then(() => "end") } });
    expect((await flow.run({})).usage).toEqual({ requests: 1 });
  });

  test("is waited for, if it is a run that the node did not await", async () => {
    let isSent = false;
    const notify = line({
      wait: () => sleep(5),
      send: () => {
        isSent = true;
      },
    });
    await line({ only: () => void notify.run({}) }).run({});
    expect(isSent).toBe(true);
  });

  test("is refused in a queue that users share, and taken where the node awaits it", async () => {
    const jobs = [];
    async function drain() {
      for (; jobs.length > 0; jobs.shift()) await sleep(1).then(jobs[0]);
    }
    const queued = (job) =>
      new Promise((resolve, reject) => jobs.push(() => job().then(resolve, reject)) === 1 && drain());
    const call = async () => spend(currentContext());
    const shared = line({ only: () => queued(call).finally(() => sleep(50)) });
    const outcomes = await Promise.all(["ann", "bob"].map((user) => failure(shared.run({}, { user }))));
    expect(outcomes.map(({ message }) => /which user's run.*"ctx"/.test(message))).toEqual([true, true]);

    const later = () => sleep(1).then(call);
    const awaiting = line(
      { only: async () => void (await Promise.all([later(), Promise.race([later()])])) },
      { edges: { only: () => later().then(() => "end") } },
    );
    expect((await awaiting.run({}, { user: "ann" })).usage).toEqual({ requests: 3 });
  });

  test("stays under the node's budget in a run with a store of its own", async () => {
    const flow = line({ only: () => spending().run({}, { store: memoryStore() }) });
    expect(await failure(flow.run({}, { budget: { requests: 2 } }))).toMatchObject({
      code: "budget_exceeded",
      run: { usage: { requests: 3 } },
    });
  });

  test("is no part of the run in a listener", async () => {
    const seen = new Set();
    await line({ only: (_s, ctx) => ctx.emit({ type: "note" }) }).run(
      {},
      { onEvent: () => seen.add(currentContext()) },
    );
    expect([...seen]).toEqual([undefined]);
  });
});

test("an answer with no id is taken only while the run has asked just one question", async () => {
  const store = memoryStore();
  const flow = line({
    only: async (_s, ctx) => ({ both: [await confirm(ctx, "first"), await confirm(ctx, "second")] }),
  });
  const { id } = await flow.run({}, { store });
  const [second] = (await flow.resume(id, { store, answer: true })).questions;
  const refusal = { code: "invalid_answer", message: expect.stringContaining(second.id) };
  expect(await failure(flow.resume(id, { store, answer: true }))).toMatchObject(refusal);
  expect(await failure(runQueue(store).requeue(flow, id, { answer: true }))).toMatchObject(refusal);
  expect((await flow.resume(id, { store, answers: { [second.id]: false } })).state.both).toEqual([true, false]);
});
