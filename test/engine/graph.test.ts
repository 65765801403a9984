import fc from "fast-check";
import { memoryStore, workflow } from "loopwright";
import { expect, test, vi } from "vitest";
import { createActor, toPromise } from "xstate";
import { z } from "zod";
import { failure, gate, line, never } from "./build.ts";

const NAMES = ["a.b", "#x", "constructor", "__proto__", "検索", "", "_start", "_1", "fail", "*", "plain"];

test("random graphs take the same path to the same state as a plain loop", async () => {
  const spec = fc.record({
    add: fc.integer({ min: 1, max: 9 }),
    style: fc.constantFrom("keys", "recipe", "async", "whole"),
    targets: fc.array(fc.nat(), { minLength: 1, maxLength: 3 }),
    declared: fc.boolean(),
  });
  await fc.assert(
    fc.asyncProperty(fc.shuffledSubarray(NAMES, { minLength: 1 }), fc.infiniteStream(spec), async (names, stream) => {
      const specs = new Map(names.map((name) => [name, stream.next().value]));
      const places = [...names, "end"];
      const act = (name, s) => ({ n: s.n + specs.get(name).add, seen: [...s.seen, name] });
      const route = (name, s) => {
        const { targets } = specs.get(name);
        return s.n > 60 ? "end" : places[targets[s.n % targets.length] % places.length];
      };

      let expected = { n: 0, seen: [] };
      for (let at = names[0]; at !== "end"; at = route(at, expected)) expected = act(at, expected);

      const styles = {
        keys: (name) => (s) => act(name, s),
        whole: (name) => (s) => structuredClone(act(name, s)),
        async: (name) => async (s) => act(name, s),
        recipe: (name) => (s) => (draft) => Object.assign(draft, act(name, s)),
      };
      const byName = (make) => Object.fromEntries(names.map((name) => [name, make(name, specs.get(name))]));
      const { state, trace } = await workflow({
        name: "random",
        state: z.object({ n: z.number().default(0), seen: z.array(z.string()).default([]) }),
        start: names[0],
        nodes: byName((name, { style }) => styles[style](name)),
        edges: byName((name, { declared }) =>
          declared ? { to: places, pick: async (s) => route(name, s) } : (s) => route(name, s),
        ),
      }).run({});
      expect(state).toEqual(expected);
      expect(trace.map(({ node }) => node)).toEqual(expected.seen);
    }),
    { seed: 1, numRuns: 200 },
  );
});

const counter = (to, options) =>
  line(
    { count: (s) => ({ n: (s.n ?? 0) + 1 }) },
    { edges: { count: (s) => (s.n < to ? "count" : "end") }, ...options },
  );

test("a limit of 4 lets a run of 4 finish, and a run of 5 resume with a higher limit", async () => {
  const store = memoryStore();
  expect((await counter(4, { maxSteps: 4 }).run({})).status).toBe("done");
  const flow = counter(5, { maxSteps: 4 });
  const error = await failure(flow.run({}, { store }));
  expect(error).toMatchObject({ code: "step_limit", node: "count", run: { state: { n: 4 } } });
  expect((await failure(flow.resume(error.run.id, { store }))).code).toBe("step_limit");
  expect((await flow.resume(error.run.id, { store, maxSteps: 5 })).trace).toHaveLength(5);
});

test.each([
  [() => "wrte", /returned "wrte", which is not a node. Did you mean "write"/],
  [() => undefined, /returned undefined/],
  [{ to: ["write"], pick: () => "end" }, /returned "end", which is not in its "to"/],
  [() => Promise.reject(new Error("oops")), /threw: oops/],
])("a bad route fails at its node (%#)", async (plan, message) => {
  const error = await failure(line({ plan: () => {}, write: () => {} }, { edges: { plan } }).run({}));
  expect(error).toMatchObject({ code: "invalid_edge", node: "plan", message: expect.stringMatching(message) });
});

test("an edge is called once, with the updated state", async () => {
  const edge = vi.fn(() => "end");
  await line({ a: () => ({ n: 1 }) }, { edges: { a: edge } }).run({});
  expect(edge.mock.calls).toEqual([[{ n: 1 }]]);
});

test.each([new Error("boom"), "text", undefined, Object.create(null)])(
  "whatever a node throws is the cause (%#)",
  async (thrown) => {
    const error = await failure(line({ a: () => ({ n: 1 }), b: () => Promise.reject(thrown) }).run({}));
    expect(error).toMatchObject({ name: "WorkflowError", code: "node_failed", node: "b" });
    expect(error.cause).toBe(thrown);
    expect(error.run).toMatchObject({ state: { n: 1 }, trace: [{ node: "a", next: "b" }] });
  },
);

test("step runs one node alone", async () => {
  expect(await counter(9).step("count", { n: 3 })).toEqual({ state: { n: 4 }, next: "count" });
  await expect(counter(9).step("cont", {})).rejects.toThrow('Did you mean "count"');
});

test("an unknown run option is refused", async () => {
  await expect(counter(1).run({}, { signl: 1 })).rejects.toThrow('Did you mean "signal"');
  await expect(counter(1).run({}, { budget: { requests: "2" } })).rejects.toThrow('"budget" must be');
});

test("deps are checked, keep their identity and their extra keys", async () => {
  const seen = vi.fn();
  const flow = line({ a: (_s, { deps }) => void seen(deps) }, { deps: z.object({ db: z.instanceof(Map) }) });
  const db = new Map();
  await flow.run({}, { deps: { db, model: "m" } });
  expect(seen.mock.calls[0][0].db).toBe(db);
  expect(seen.mock.calls[0][0].model).toBe("m");
  expect(await failure(flow.run({}))).toMatchObject({
    code: "invalid_input",
    message: expect.stringContaining("bad deps: db"),
  });
});

test("the machine runs on its own, and ends with the final state", async () => {
  const actor = createActor(counter(3).machine, { input: {} });
  const seen = [];
  actor.subscribe(({ value, context }) => seen.push([value, context.state?.n]));
  expect(await toPromise(actor.start())).toEqual({ n: 3 });
  expect(seen.slice(-3)).toEqual([
    ["count", 2],
    ["count", 3],
    ["end", 3],
  ]);
});

test("the machine fails as a run does", async () => {
  const on = (flow, input) => failure(toPromise(createActor(flow.machine, { input }).start()));
  expect((await on(counter(Infinity), {})).code).toBe("step_limit");
  expect((await on(counter(1), 5)).code).toBe("invalid_input");
});

test("stopping the machine's actor aborts its node", async () => {
  const entered = gate();
  const flow = line({ wait: (_s, { signal }) => never(entered.open(signal)) });
  const actor = createActor(flow.machine, { input: {} }).start();
  const signal = await entered.opened;
  actor.stop();
  expect(signal.aborted).toBe(true);
});
