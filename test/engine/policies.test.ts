import { setTimeout as sleep } from "node:timers/promises";
import { memoryStore } from "loopwright";
import { expect, onTestFinished, test, vi } from "vitest";
import { confirm, failure, line, never } from "./build.ts";

const flaky = (failures) =>
  vi.fn(() => {
    if (failures-- > 0) throw new Error("flake");
    return { ok: true };
  });

test("a node is tried again after a wait that doubles", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => vi.useRealTimers());
  const fetch = flaky(2);
  const events = [];
  const policies = { fetch: { maxAttempts: 3, backoffMs: 100 } };
  const result = line({ fetch }, { policies }).run({}, { onEvent: (event) => events.push(event) });
  while (vi.getTimerCount() === 0) await sleep(1);

  const callsAfter = async (ms) => (await vi.advanceTimersByTimeAsync(ms)) && fetch.mock.calls.length;
  expect([await callsAfter(74), await callsAfter(26), await callsAfter(123), await callsAfter(77)]).toEqual([
    1, 2, 2, 3,
  ]);
  expect((await result).trace).toHaveLength(1);
  expect(events.filter(({ type }) => type === "node.retry")).toMatchObject([
    { attempt: 1, error: { code: "node_failed" } },
    { attempt: 2 },
  ]);
});

test("the last attempt's failure is the run's", async () => {
  const fetch = flaky(9);
  const error = await failure(line({ fetch }, { policies: { fetch: { maxAttempts: 2, backoffMs: 0 } } }).run({}));
  expect([error.code, fetch.mock.calls.length]).toEqual(["node_failed", 2]);
});

test("a timeout aborts a node that ignores its signal", async () => {
  let signal: AbortSignal;
  const slow = (_s, ctx) => {
    signal = ctx.signal;
    return never();
  };
  expect(await failure(line({ slow }, { policies: { slow: { timeoutMs: 5 } } }).run({}))).toMatchObject({
    code: "timeout",
    node: "slow",
  });
  expect(signal.aborted).toBe(true);
});

test("onError leads to a node that reads the error, after a resume and a fork too", async () => {
  const store = memoryStore();
  const causes = [];
  const mend = async (_s, ctx) => {
    causes.push(ctx.error.cause?.message);
    await confirm(ctx);
    return { why: `${ctx.error.node}: ${ctx.error.message}` };
  };
  const flow = line(
    { fetch: flaky(1), mend, after: (_s, ctx) => ({ cleared: ctx.error === undefined }) },
    { edges: { fetch: "end" }, policies: { fetch: { onError: "mend" } } },
  );
  const { id, trace } = await flow.run({}, { store });
  expect(trace).toMatchObject([{ node: "fetch", next: "mend", changes: [], error: { code: "node_failed" } }]);
  expect(causes).toEqual(["flake"]);
  const end = { why: 'fetch: Node "fetch" failed: flake', cleared: true };
  expect((await flow.resume(id, { store, answer: true })).state).toEqual(end);
  const fork = await flow.fork(id, { store, after: 1 });
  expect((await flow.resume(fork.id, { store, answer: true })).state).toEqual(end);
});

test("a budget stops new work, keeps what was paid for, and cannot be caught or routed around", async () => {
  const store = memoryStore();
  const paid = vi.fn();
  const spend = async (_s, ctx) => {
    for (let call = 0; call < 3; call++)
      await ctx.record("call", () => paid(ctx.count({ tokens: 10 }))).catch(() => {});
  };
  const flow = line({ spend }, { policies: { spend: { maxAttempts: 3, onError: "end" } } });
  const error = await failure(flow.run({}, { store, budget: { tokens: 15 } }));
  expect(error).toMatchObject({ code: "budget_exceeded", node: "spend", run: { usage: { tokens: 20 } } });
  expect((await flow.resume(error.run.id, { store, budget: { tokens: 30 } })).usage).toEqual({ tokens: 30 });
  expect(paid).toHaveBeenCalledTimes(3);
  expect((await failure(flow.run({}, { budget: { tokens: 29 } }))).code).toBe("budget_exceeded");
});

test("a count that is not a number is refused", async () => {
  await expect(line({ a: (_s, ctx) => ctx.count({ tokens: Number.NaN }) }).run({})).rejects.toThrow("ctx.count takes");
});
