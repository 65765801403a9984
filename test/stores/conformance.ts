import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { confirm, failure, gate, line, watchWrites } from "../engine/build.ts";
import { finishTour, recordedWork, TOUR_END, tour } from "./tour.ts";

/** What every store must do. `openEmpty(options?)` gives a new, empty store. */
export function storeSuite(name, openEmpty) {
  async function open(options?) {
    const store = await openEmpty(options);
    onTestFinished(() => store.close());
    return store;
  }
  const asking = line({ ask: async (_s, ctx) => ({ ok: await confirm(ctx) }) });
  const plain = line({ set: () => ({ n: 1 }) });

  /** A run that has stopped in its first node until `release` is called. */
  async function stalled(store, id, then = () => ({})) {
    const [entered, released] = [gate(), gate()];
    const flow = line({
      work: async (s, ctx) => {
        entered.open();
        await released.opened;
        return then(s, ctx);
      },
    });
    const result = flow.run({}, { store, id });
    result.catch(() => {});
    await entered.opened;
    return { result, release: released.open };
  }

  describe(`${name} store`, () => {
    test("gives back the state, the trace, the usage and every event but the deltas", async () => {
      const store = await open();
      const heard = [];
      const onEvent = (event) => heard.push(event);
      const flow = tour(() => {});
      const { id } = await flow.run({}, { store, onEvent });
      const { state, trace, usage } = await flow.resume(id, { store, onEvent, answer: true });

      expect(await store.load(id)).toMatchObject({
        id,
        workflow: "tour",
        status: "done",
        state,
        trace,
        usage,
        steps: 5,
      });
      expect((await store.load(id)).events).toEqual(heard);
      expect(await store.list()).toMatchObject([{ id, status: "done", steps: 5, usage: { works: 8 } }]);
      expect(await store.load("absent")).toBeUndefined();

      const talking = line({ talk: (_s, ctx) => ctx.emit({ type: "model.delta", text: "a" }) });
      const { events } = await store.load((await talking.run({}, { store })).id);
      expect(events.map(({ type }) => type)).toEqual(["run.start", "node.start", "node.end", "run.end"]);
    });

    test("keeps a NUL, half an emoji and keys named __proto__ exactly", async () => {
      const store = await open();
      const odd = JSON.parse(
        '{"__proto__": {"constructor": [1, [2, 0]]}, "a\\u0000": "\\u0000 \\ud83d \\\\u0000 \'; --"}',
      );
      const flow = line({
        write: async (_s, ctx) => {
          ctx.count({ "\u0000\ud83d": 1 });
          return { odd: await ctx.record("a/b#\u0000", () => odd) };
        },
        ask: async (_s, ctx) => void (await confirm(ctx)),
      });
      const { id } = await flow.run({ given: odd }, { store, id: "検索 '%_" });
      const { state } = await flow.resume(id, { store, answer: true });
      expect(JSON.stringify(state)).toBe(JSON.stringify({ given: odd, odd }));
      expect((await store.list())[0].usage).toEqual({ "\u0000\ud83d": 1 });
    });

    test("lists newest first, by status, workflow, id and prefix, in pages", async () => {
      const store = await open();
      await plain.run({}, { store, id: "a%1" });
      await asking.run({}, { store, id: "ab2" });
      await line({ set: () => {} }, { name: "other" }).run({}, { store, id: "a%😀" });
      const ids = async (filter) => (await store.list(filter)).map(({ id }) => id);
      expect(await ids({})).toEqual(["a%😀", "ab2", "a%1"]);
      expect(await ids({ status: "paused" })).toEqual(["ab2"]);
      expect(await ids({ workflow: "test" })).toEqual(["ab2", "a%1"]);
      expect(await ids({ id: "ab2" })).toEqual(["ab2"]);
      expect(await ids({ prefix: "a%" })).toEqual(["a%😀", "a%1"]);
      expect(await ids({ limit: 1, offset: 1 })).toEqual(["ab2"]);
      await expect(store.list({ staus: "done" })).rejects.toThrow('Did you mean "status"?');
    });

    test("refuses a taken id, a missing run and a finished one", async () => {
      const store = await open();
      await plain.run({}, { store, id: "one" });
      const before = await store.list();
      expect((await failure(plain.run({}, { store, id: "one" }))).code).toBe("run_exists");
      expect((await failure(plain.resume("two", { store }))).code).toBe("run_not_found");
      expect((await failure(plain.resume("one", { store, takeOver: true }))).code).toBe("run_finished");
      expect(await store.list()).toEqual(before);
    });

    test("of two answers at once, one is refused before it runs anything", async () => {
      const store = await open();
      const [entered, pay] = [vi.fn(), vi.fn()];
      const flow = line({
        ask: async (_s, ctx) => {
          entered();
          await confirm(ctx);
        },
        pay,
      });
      const { id } = await flow.run({}, { store });
      const outcomes = await Promise.allSettled([1, 2].map(() => flow.resume(id, { store, answer: true })));
      const refused = outcomes.filter(({ status }) => status === "rejected");
      expect(refused.map(({ reason }) => reason.code)).toEqual([expect.stringMatching(/run_busy|run_finished/)]);
      expect([entered.mock.calls.length, pay.mock.calls.length]).toEqual([2, 1]);
    });

    test("a runner keeps its lease for as long as it lives", async () => {
      const store = await open({ leaseMs: 1500 });
      const first = await stalled(store, "run");
      await sleep(1700);
      expect((await failure(line({ work: () => {} }).resume("run", { store }))).code).toBe("run_busy");
      first.release();
      expect((await first.result).status).toBe("done");
    });

    test.each(["its lease runs out", "a takeover"])(
      "after %s, the old owner starts and commits nothing",
      async (how) => {
        const takeOver = how === "a takeover";
        const store = await open(takeOver ? {} : { leaseMs: 100 });
        const frozen = { ...store, backend: { ...store.backend, renew: async () => true } };
        const act = vi.fn();
        const first = await stalled(frozen, "run", async (_s, ctx) => {
          await ctx.record("act", act);
          return { by: "first" };
        });
        if (!takeOver)
          await vi.waitFor(async () => expect(await store.list({ status: "crashed" })).toHaveLength(1), 10_000);

        await line({ work: () => ({ by: "second" }) }).resume("run", { store, takeOver });
        first.release();
        expect((await failure(first.result)).code).toBe("run_busy");
        expect(act).not.toHaveBeenCalled();
        expect(await store.load("run")).toMatchObject({ status: "done", state: { by: "second" }, steps: 1 });
      },
    );

    test("when a write fails, the run rejects and resumes from the write before", async () => {
      const store = await open();
      let writes = 0;
      const flaky = watchWrites(store, (method, args) => {
        if (method === "append" && args[3].includes("node.end") && ++writes === 3) throw new Error("disk full");
      });
      const flow = line({ a: () => ({ a: 1 }), b: () => ({ b: 1 }), c: () => ({ c: 1 }) });
      const heard = [];
      const error = await failure(flow.run({}, { store: flaky, id: "run", onEvent: (event) => heard.push(event) }));
      expect(error).toMatchObject({ code: "store_failed", node: "c", message: expect.stringContaining("disk full") });
      expect(error.run.state).toEqual({ a: 1, b: 1 });
      expect(heard.filter(({ type }) => type.endsWith(".end")).map((e) => e.node ?? e.status)).toEqual([
        "a",
        "b",
        "failed",
      ]);
      expect(await store.load("run")).toMatchObject({ status: "failed", steps: 2, error: { code: "store_failed" } });
      expect((await flow.resume("run", { store })).state).toEqual({ a: 1, b: 1, c: 1 });
    });

    test("a crash at every write, then a resume, ends as an unbroken run does and repeats no recorded work", async () => {
      const store = await open();
      let crashAt = 1;
      for (; ; crashAt++) {
        const id = `crash at ${crashAt}`;
        let writes = 0;
        const dying = watchWrites(store, () => {
          if (++writes >= crashAt) throw new Error("crash");
        });
        const survived = await finishTour(
          tour(() => {}),
          dying,
          id,
        ).catch((error) => expect(error.code).toBe("store_failed") && undefined);
        if (survived?.status === "done") break;

        const recorded = recordedWork(await store.load(id));
        const acts = [];
        const run = await finishTour(
          tour((name) => acts.push(name)),
          store,
          id,
        );
        expect(run.state).toEqual(TOUR_END);
        expect(run.trace.map(({ node }) => node)).toEqual(["loop", "loop", "loop", "fan", "close"]);
        expect(acts.filter((name) => recorded.includes(name))).toEqual([]);
        expect(acts.length + recorded.length).toBe(8);
      }
      expect(crashAt).toBeGreaterThan(15);
    });

    test("a run that follows another quotes its text, even after that one has grown", async () => {
      const store = await open();
      const long = (word) => `${word} `.repeat(500);
      const first = line({ ask: async (_s, ctx) => void (await confirm(ctx)), more: () => ({ more: long("later") }) });
      await first.run({ text: long("shared") }, { store, id: "first" });
      const input = { text: long("shared"), own: long("own"), again: long("own") };
      await plain.run(input, { store, id: "second", follows: "first" });
      await first.resume("first", { store, answer: true });

      expect((await store.load("second")).state).toEqual({ ...input, n: 1 });
      expect((await store.backend.read("second")).texts.join()).not.toContain("shared");
      expect((await failure(plain.run({}, { store, follows: "none" }))).code).toBe("run_not_found");
      expect(await store.prune({ id: "first" })).toEqual([]);
      expect(await store.prune()).toEqual(["second", "first"]);
    });

    test("a run may follow a result, twice over, or one whose id has been used again", async () => {
      const store = await open();
      const long = (word) => `${word} `.repeat(50);
      const follow = async (follows, id, word) => {
        const input = { kept: long("kept"), list: [{ own: long(word) }], again: long(word) };
        const result = await plain.run(input, { store, id, follows });
        expect((await store.load(id)).state).toEqual({ ...input, n: 1 });
        return result;
      };
      await follow(undefined, "a", "one");
      const second = await follow("a", "b", "two");
      const third = await follow(second, "c", "three");
      await follow(second, "d", "three");
      await store.prune();
      await sleep(5);
      await follow(undefined, "c", "other");
      await follow(third, "e", "three");
    });

    test("prune spares paused, live and recent runs, and frees the ids of the rest", async () => {
      const store = await open();
      await asking.run({}, { store, id: "paused" });
      const live = await stalled(store, "live");
      await failure(line({ fail: () => Promise.reject(new Error("no")) }).run({}, { store, id: "failed" }));
      await plain.run({}, { store, id: "done" });

      expect(await store.prune({ olderThanMs: 3_600_000 })).toEqual([]);
      expect(await store.prune({ status: "done" })).toEqual(["done"]);
      expect(await store.prune()).toEqual(["failed"]);
      await plain.run({}, { store, id: "done" });
      expect((await store.load("done")).trace).toHaveLength(1);
      live.release();
      await live.result;
      expect((await store.list()).map(({ id }) => id)).toEqual(["done", "live", "paused"]);
    });
  });
}
