import { getEventListeners } from "node:events";
import { setImmediate as tick } from "node:timers/promises";
import { memoryStore, tap } from "loopwright";
import { expect, onTestFinished, test, vi } from "vitest";
import { failure, gate, line, never } from "./build.ts";

const failing = line({ a: () => ({ n: 1 }), b: () => Promise.reject(new Error("boom")) });

test("events are numbered JSON, and carry what a node emits", async () => {
  const stream = line({ a: (_s, { emit }) => emit({ type: "mine", n: 1 }) }).stream({}, { id: "run" });
  const events = [];
  for await (const event of stream) events.push(event);
  expect(events).toMatchObject([
    { type: "run.start", seq: 0, runId: "run", path: [], workflow: "test", state: {} },
    { type: "node.start", seq: 1, path: ["a"], state: {} },
    { type: "mine", seq: 2, path: ["a"], n: 1 },
    { type: "node.end", seq: 3, path: ["a"], changes: [], next: "end", ms: expect.any(Number) },
    { type: "run.end", seq: 4, status: "done", usage: {} },
  ]);
  expect(JSON.parse(JSON.stringify(events))).toStrictEqual(events);
  expect((await stream.result).status).toBe("done");
});

test.each([
  [{ type: "node.end" }, /the engine's event/],
  [{ type: "mine", path: "/tmp" }, /its own "path"/],
  [{ type: "mine", at: new Date() }, /at: an instance of Date/],
])("an event that would corrupt the log is refused (%#)", async (event, message) => {
  await expect(line({ a: (_s, ctx) => ctx.emit(event) }).run({})).rejects.toThrow(message);
});

test("tap hears every run until it unsubscribes, and a listener that throws harms none", async () => {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const heard = [];
  const stops = [tap(() => JSON.parse("{")), tap(async () => JSON.parse("{")), tap(({ type }) => heard.push(type))];
  await line({ a: () => {} }).run({});
  for (const stop of stops) stop();
  await line({ a: () => {} }).run({});
  expect(heard).toEqual(["run.start", "node.start", "node.end", "run.end"]);
  expect(warn).toHaveBeenCalledTimes(2);
});

test("a stream shows its error to whoever awaits only the result", async () => {
  await expect(failing.stream({}).result).rejects.toThrow("boom");
});

test("a stream shows its error to whoever reads only the events", async () => {
  const events = [];
  const read = async (stream) => {
    for await (const event of stream) events.push(event);
  };
  await expect(read(failing.stream({}))).rejects.toThrow("boom");
  await expect(read(failing.stream(5))).rejects.toThrow("bad input");
  expect(events.filter(({ type }) => type === "run.end")).toMatchObject([{ status: "failed", error: { node: "b" } }]);
});

test("leaving a stream aborts the run, and leaves it resumable", async () => {
  const store = memoryStore();
  const stream = line({ a: never }).stream({}, { store, id: "run" });
  for await (const event of stream) if (event.type === "node.start") break;
  expect((await store.load("run")).status).toBe("aborted");
  expect((await failure(stream.result)).code).toBe("aborted");
  expect((await line({ a: () => {} }).resume("run", { store })).status).toBe("done");
});

test("an abort stops nested work at once, and drops what comes late", async () => {
  const [entered, late, next] = [gate(), gate(), vi.fn()];
  const inner = line({
    work: async (_s, ctx) => {
      entered.open(ctx.signal);
      await late.opened;
      ctx.emit({ type: "late" });
      return { late: true };
    },
    next,
  });
  const controller = new AbortController();
  const events = [];
  const result = line(
    { outer: inner.node({ input: () => ({}), into: "x" }) },
    { policies: { outer: { onError: "end" } } },
  ).run({}, { signal: controller.signal, onEvent: ({ type }) => events.push(type) });
  const signal = await entered.opened;
  controller.abort("enough");
  expect(await failure(result)).toMatchObject({ code: "aborted", node: "outer", cause: "enough" });
  expect(signal.aborted).toBe(true);
  late.open();
  await tick();
  expect(next).not.toHaveBeenCalled();
  expect(events.slice(-3)).toEqual(["node.start", "nested.end", "run.end"]);
});

test("an abort ends a backoff, and a signal that has fired runs nothing", async () => {
  const controller = new AbortController();
  const { signal } = controller;
  const a = vi.fn(() => Promise.reject(new Error("no")));
  const flow = line({ a }, { policies: { a: { maxAttempts: 2, backoffMs: 600_000 } } });
  const onEvent = ({ type }) => type === "node.retry" && setTimeout(() => controller.abort());
  expect((await failure(flow.run({}, { signal, onEvent }))).code).toBe("aborted");
  expect((await failure(flow.run({}, { signal }))).code).toBe("aborted");
  expect(a).toHaveBeenCalledTimes(1);
});

test("an endless loop of instant nodes still hears a timer", async () => {
  const flow = line({ spin: () => {} }, { edges: { spin: () => "spin" }, maxSteps: Infinity });
  expect((await failure(flow.run({}, { signal: AbortSignal.timeout(20) }))).code).toBe("aborted");
});

test("100 runs on one signal put one listener on it, and leave none", async () => {
  const { signal } = new AbortController();
  const go = gate();
  const flow = line({ wait: () => go.opened });
  const runs = Array.from({ length: 100 }, (_, n) =>
    n % 2 ? flow.run({}, { signal }) : flow.stream({}, { signal }).result,
  );
  await tick();
  expect(getEventListeners(signal, "abort")).toHaveLength(1);
  go.open();
  await Promise.all(runs);
  expect(getEventListeners(signal, "abort")).toHaveLength(0);
});

test("a ctx that is used after its step says so", async () => {
  let kept: unknown;
  await line({
    a: (_s, ctx) => {
      kept = ctx;
    },
  }).run({});
  await expect(kept.record("late", () => 1)).rejects.toThrow("after its work had ended");
});
