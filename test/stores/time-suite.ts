import { setTimeout as delay } from "node:timers/promises";
import { each, runQueue, runReader } from "loopwright";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { confirm, failure, gate, line, watchWrites } from "../engine/build.ts";

const DAY = 86_400_000;

/** What every store must do for waits, signals and lists. `openEmpty(options?)` gives a new, empty store. */
export function timeSuite(name, openEmpty) {
  async function open(options?) {
    const store = await openEmpty(options);
    onTestFinished(() => store.close());
    const clock = { time: Date.now(), now: () => clock.time, sleep: () => new Promise(() => {}) };
    const due = async (more?) =>
      (await store.backend.due({ workflows: ["test"], now: clock.time, limit: 10, ...more })).map(({ id }) => id);
    return { store, clock, due, queue: runQueue(store, { clock }) };
  }
  const parcel = (ctx, timeout?) => ctx.waitFor("parcel", { schema: z.string(), timeout });
  const twoParcels = line({
    wait: async (_s, ctx) => ({ got: [(await parcel(ctx, "1d")) ?? null, await parcel(ctx)] }),
  });

  describe(`${name} store: time`, () => {
    test("a sleeping run is due at the time of its first call, and pauses again until then", async () => {
      const { store, clock, due, queue } = await open();
      const flow = line({ nap: (_s, ctx) => ctx.sleep("nap", "3d") });
      const wakeAt = clock.time + 3 * DAY;
      const paused = {
        status: "paused",
        questions: [],
        wakeAt,
        waits: [{ kind: "sleep", name: "nap", until: wakeAt }],
      };
      expect(await flow.run({}, { store, clock, id: "r" })).toMatchObject(paused);
      clock.time += DAY;
      expect([await due(), await queue.take(flow, "r")]).toEqual([[], undefined]);
      expect(await flow.resume("r", { store, clock })).toMatchObject(paused);
      expect(await store.load("r")).toMatchObject(paused);
      clock.time = wakeAt;
      expect([await due(), (await queue.take(flow, "r")).status, await due()]).toEqual([["r"], "done", []]);
    });

    test("signals are taken in order and once each, whether they come before or after the pause", async () => {
      const { due, queue } = await open();
      const id = await queue.add(twoParcels, {});
      expect(await queue.signal(id, "parcel", "one", { key: "1" })).toEqual({ status: "stored" });
      expect(await queue.signal(id, "parcel", "again", { key: "1" })).toEqual({ status: "duplicate" });
      expect([(await queue.take(twoParcels, id)).status, await due()]).toEqual(["paused", []]);
      await queue.signal(id, "parcel", "two");
      expect([await due(), (await queue.take(twoParcels, id)).state.got]).toEqual([[id], ["one", "two"]]);
      expect((await failure(queue.signal(id, "parcel", "three"))).code).toBe("run_finished");
      expect((await failure(queue.signal("nobody", "parcel"))).code).toBe("run_not_found");
    });

    test("a signal that comes while the run is pausing makes it due", async () => {
      const { store, clock, due, queue } = await open();
      const slow = watchWrites(store, (method) => method === "finish" && queue.signal("r", "parcel", "one"));
      await twoParcels.run({}, { store: slow, clock, id: "r" });
      expect([await due(), (await queue.take(twoParcels, "r")).status]).toEqual([["r"], "paused"]);
    });

    test("a signal in time counts however late the run wakes; a late one is left for the next wait", async () => {
      const { store, clock, queue } = await open();
      for (const id of ["early", "late"]) await twoParcels.run({}, { store, clock, id });
      await queue.signal("early", "parcel", "one");
      clock.time += DAY;
      expect(await queue.signal("late", "parcel", "one")).toEqual({ status: "late" });
      expect((await queue.take(twoParcels, "late")).state.got).toEqual([null, "one"]);
      await queue.take(twoParcels, "early");
      expect(await queue.signal("early", "parcel", "two")).toEqual({ status: "stored" });
      expect((await queue.take(twoParcels, "early")).state.got).toEqual(["one", "two"]);
    });

    test("a sender whose clock is behind is told that it was late, once the runner has closed the wait", async () => {
      const { store, clock, queue } = await open();
      await twoParcels.run({}, { store, clock, id: "r" });
      const sent = [];
      const onTimeout = async (method, args) => {
        if (method === "append" && args[3].includes("$record") && sent.length === 0)
          sent.push(await queue.signal("r", "parcel", "one"));
      };
      const ahead = { ...clock, now: () => clock.time + DAY };
      const { state } = await twoParcels.resume("r", { store: watchWrites(store, onTimeout), clock: ahead });
      expect([sent, state.got]).toEqual([[{ status: "late" }], [null, "one"]]);
    });

    test("each signal goes to the wait whose schema it fits, and one that fits none is reported once", async () => {
      const { store, queue } = await open();
      const run = (item, _s, ctx) => ctx.waitFor("parcel", { schema: z.literal(item) });
      const flow = line({ all: each({ items: () => ["a", "b"], run, into: "got" }) });
      const id = await queue.add(flow, {});
      for (const body of [7, "b", "a"]) {
        await queue.signal(id, "parcel", body);
        await queue.take(flow, id);
      }
      const { state, events } = await store.load(id);
      expect(state.got).toEqual(["a", "b"]);
      expect(events.filter(({ type }) => type === "signal.rejected")).toMatchObject([{ name: "parcel", body: 7 }]);
    });

    test("signals that are sent at once, from several queues, are all kept", async () => {
      const { store, queue } = await open();
      const flow = line({
        all: each({ items: () => Array(12).fill(0), run: (_i, _s, ctx) => parcel(ctx), into: "got" }),
      });
      const id = await queue.add(flow, {});
      const bodies = [..."abcdefghijkl"];
      await Promise.all(bodies.map((body) => runQueue(store).signal(id, "parcel", body)));
      expect((await queue.take(flow, id)).state.got.toSorted()).toEqual(bodies);
    });

    test("an answer in time counts however late the run wakes, and a late one is refused", async () => {
      const { store, clock, queue } = await open();
      const ask = async (_s, ctx) => ({ ok: await ctx.ask("ok", { prompt: "?", schema: z.boolean(), timeout: "2d" }) });
      const flow = line({ ask });
      for (const id of ["early", "late"]) await flow.run({}, { store, clock, id });
      await queue.requeue(flow, "early", { answer: true });
      clock.time += 2 * DAY;
      expect(await failure(flow.resume("late", { store, clock, answer: true }))).toMatchObject({
        code: "invalid_answer",
        message: expect.stringContaining("after its deadline"),
      });
      expect([(await queue.take(flow, "early")).state, (await queue.take(flow, "late")).state]).toEqual([
        { ok: true },
        {},
      ]);
    });

    test("a run that is taken, answered and woken keeps the limits that it was started with", async () => {
      const { store, queue } = await open();
      const flow = line({ a: async (_s, ctx) => void (await confirm(ctx)), b: () => {} });
      await flow.run({}, { store, id: "r", maxSteps: 1, budget: { pages: Infinity } });
      await queue.requeue(flow, "r", { answer: true });
      expect((await failure(queue.take(flow, "r"))).code).toBe("step_limit");
      expect(await store.list()).toMatchObject([
        { limits: { maxSteps: 1, budget: { pages: Infinity } }, error: { code: "step_limit", node: "b" } },
      ]);
    });

    test("a crashed run is due only if it was recoverable, and Temporal's runs only to Temporal", async () => {
      const { store, due, queue } = await open({ leaseMs: 1 });
      const { backend } = store;
      await backend.create({ id: "script", workflow: "test" }, "dead", "[]");
      await backend.create({ id: "served", workflow: "test", recoverable: true }, "dead", "[]");
      await queue.add(twoParcels, {}, { id: "cluster", runner: "temporal" });
      await delay(5);
      expect([await due(), await due({ runner: "temporal" })]).toEqual([["served"], ["cluster"]]);
      expect(await due({ workflows: ["other"] })).toEqual([]);
    });

    test("a run that has lost 20 runners is failed instead of being taken again", async () => {
      const { store, queue } = await open({ leaseMs: 1 });
      const id = await queue.add(twoParcels, {});
      for (let runner = 0; runner < 20; runner++) await store.backend.claim(id, `dead ${runner}`, undefined);
      await delay(5);
      expect((await failure(queue.take(twoParcels, id))).message).toMatch(/lost its runner 20 times/);
      expect((await store.load(id)).status).toBe("failed");
    });

    test("listeners hear of a queued run", async () => {
      const { store, queue } = await open();
      const listener = vi.fn();
      onTestFinished(store.backend.onDue(listener));
      await vi.waitFor(() => queue.add(twoParcels, {}).then(() => expect(listener).toHaveBeenCalled()), 20_000);
    });

    test("a mark only rises, and gives what it was", async () => {
      const { backend } = (await open()).store;
      const seen = [];
      for (const time of [0, 5, 3, 9, 0]) seen.push(await backend.advance("daily", time));
      expect(seen).toEqual([undefined, undefined, 5, 5, 9]);
    });

    test("runs are found by user and by the text of their input, and counted", async () => {
      const { store, queue } = await open();
      const plain = line({ a: () => {} }, { name: "plain" });
      await plain.run(
        { topic: "Tide ÉCLAIR\0 100%", none: [] },
        { store, id: "one", user: "u1", labels: { file: "f" } },
      );
      await queue.add(twoParcels, { topic: "rope" }, { id: "TWO", user: "u2" });
      const ids = async (filter) => (await store.list(filter)).map(({ id }) => id);
      const found = [{ search: "éclair" }, { search: "0%" }, { search: "_" }, { search: "tw" }, { user: "u2" }];
      expect(await Promise.all(found.map(ids))).toEqual([["one"], ["one"], [], ["TWO"], ["TWO"]]);
      expect(await store.load("one")).toMatchObject({
        user: "u1",
        labels: { file: "f" },
        preview: "topic: Tide ÉCLAIR 100%",
      });
      expect(await store.backend.count({})).toEqual({ done: 1, queued: 1 });
      expect(await store.backend.count({ search: "rope" })).toEqual({ queued: 1 });
      expect(await store.backend.workflows()).toEqual(["plain", "test"]);
    });

    test("a pruned run's signals do not reach a new run of the same id", async () => {
      const { store, queue } = await open();
      await queue.add(twoParcels, {}, { id: "r" });
      await queue.signal("r", "parcel", "old");
      await queue.cancel("r");
      await store.prune();
      expect((await twoParcels.run({}, { store, id: "r" })).waits).toMatchObject([{ until: expect.any(Number) }]);
    });

    test("a reader reads only new writes, and gives what a load gives", async () => {
      const { store } = await open();
      const [reached, released] = [gate(), gate()];
      const flow = line({ a: () => ({ n: 1 }), b: () => released.opened.then(() => ({ n: 2 }), reached.open()) });
      const read = vi.fn(store.backend.read);
      const reader = runReader({ ...store, backend: { ...store.backend, read } }, "r");
      expect(await reader()).toBeUndefined();
      const running = flow.run({}, { store, id: "r" });
      await reached.opened;
      const { state, revision } = await reader();
      released.open();
      await running;
      expect([state, await reader()]).toEqual([{ n: 1 }, await store.load("r")]);
      expect(read.mock.lastCall).toEqual(["r", revision]);
    });
  });
}
