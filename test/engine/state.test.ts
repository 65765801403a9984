import fc from "fast-check";
import { memoryStore } from "loopwright";
import { expect, test, vi } from "vitest";
import { z } from "zod";
import { failure, line } from "./build.ts";

const state = z.object({
  title: z.string(),
  count: z.number().default(0),
  note: z.string().optional(),
  tasks: z.array(z.object({ text: z.string(), done: z.boolean().default(false) })).default([]),
  scores: z.record(z.string(), z.number()).default({}),
  few: z.array(z.number()).max(1).default([]),
  pet: z.union([z.object({ barks: z.boolean() }), z.object({ purrs: z.boolean() })]).optional(),
  range: z
    .object({ from: z.number(), to: z.number() })
    .refine((r) => r.from <= r.to, "runs backwards")
    .default({ from: 0, to: 1 }),
  level: z.enum(["low", "high"]).catch("low").default("low"),
  free: z.any().optional(),
});
const writing = (update) => line({ write: () => update }, { state });
const cycle = { inner: {} };
cycle.inner.outer = cycle;
const nest = (depth, wrap) => Array.from({ length: depth }).reduce(wrap, 0);

test.each([
  [{ titel: "x" }, /titel: the schema has no such key. Did you mean "title"/],
  [{ title: 1 }, /title: .*expected string/],
  [{ title: undefined }, /title: .*expected string/],
  [{ count: undefined }, /count: this key has a default/],
  [(d) => delete d.count, /count: this key has a default/],
  [(d) => d.tasks.push({ text: "a" }), /tasks\[0\]\.done: this key has a default/],
  [(d) => d.tasks.push({ txt: "a", done: true }), /tasks\[0\]\.txt: .*Did you mean "text"/],
  [{ tasks: [{ text: "a", done: true, extra: 1 }] }, /tasks\[0\]\.extra/],
  [{ scores: { a: "1" } }, /scores\.a: .*expected number/],
  [{ scores: JSON.parse('{"__proto__": "1"}') }, /scores\.__proto__: .*expected number/],
  [JSON.parse('{"__proto__": 1}'), /__proto__: the schema has no such key/],
  [{ few: [1, 2] }, /few: Too big/],
  [{ pet: { barks: true, flies: true } }, /pet\.flies: the schema has no such key/],
  [(d) => (d.range.from = 2), /range: runs backwards/],
  [{ level: "loud" }, /level: "loud" does not fit/],
  [{ free: { at: [new Date()] } }, /free\.at\[0\]: an instance of Date is not JSON/],
  [(d) => (d.free = new Map()), /free: an instance of Map is not JSON/],
  [{ free: 1n }, /a BigInt is not JSON/],
  [{ count: Number.NaN }, /count: NaN is not JSON/],
  [{ free: [undefined] }, /free\[0\]: undefined is not JSON/],
  [{ free: cycle }, /free\.inner\.outer: this value contains itself/],
  [(d) => (d.free = cycle), /contains itself/],
  [{ free: nest(100_000, (inner) => [inner]) }, /limit of 200 levels/],
  [{ free: Array(101).fill("x".repeat(1e6)) }, /limit of 100 MB/],
  ["text", /"text" is no update/],
  [null, /null is no update/],
  [async () => {}, /a recipe cannot be async/],
  [() => ({ title: "lost" }), /the recipe changed nothing but returned an object/],
])("a bad update fails at its node and names the path (%#)", async (update, message) => {
  const error = await failure(writing(update).run({ title: "t" }));
  expect(error).toMatchObject({ code: "invalid_update", node: "write", message: expect.stringMatching(message) });
  expect(error.run.state.title).toBe("t");
});

test.each([
  [{}, /title: this required key is missing \(expected string\)/],
  [{ titel: "t" }, /titel: .*Did you mean "title"/],
  [{ title: "t", tasks: [{ text: "a", don: true }] }, /tasks\[0\]\.don: .*Did you mean "done"/],
  [{ title: "t", free: new Date() }, /free: an instance of Date/],
  [null, /expected object/],
])("bad input is refused, naming the path (%#)", async (input, message) => {
  expect(await failure(writing().run(input))).toMatchObject({
    code: "invalid_input",
    message: expect.stringMatching(message),
  });
});

test("state that grows past the limit a step at a time is refused", async () => {
  const chunk = "x".repeat(30e6);
  const grow = (update) => line({ grow: update }, { edges: { grow: () => "grow" }, maxSteps: 9 }).run({ list: [] });
  const error = await failure(grow((s) => ({ list: [...s.list, chunk] })));
  expect([error.code, error.run.trace.length]).toEqual(["invalid_update", 3]);
  const large = { list: [chunk, chunk, chunk] };
  expect((await failure(line({ add: () => ({ chunk }) }).run(large))).code).toBe("invalid_update");
  expect((await failure(grow((s) => ({ list: `${s.list.length}${Math.random()}${chunk}` })))).code).toBe("step_limit");
});

test("keys, items and entries that may go, go", async () => {
  const input = { title: "t", note: "n", tasks: [{ text: "a" }, { text: "b" }], scores: { a: 1 } };
  const { state, trace } = await writing((d) => {
    d.note = undefined;
    d.tasks.shift();
    delete d.scores.a;
  }).run(input);
  expect(state).toMatchObject({ tasks: [{ text: "b", done: false }], scores: {} });
  expect(state).not.toHaveProperty("note");
  expect(trace[0].changes.map(({ op, path }) => [op, ...path])).toEqual([
    ["remove", "note"],
    ["remove", "tasks", 0],
    ["remove", "scores", "a"],
  ]);
});

test("state is deeply frozen and shared between steps, and nobody's objects are touched", async () => {
  const input = { kept: Object.freeze({ list: [{ a: 1 }] }), moved: [{ a: 1 }, { a: 2 }, { a: 3 }] };
  const mine = { list: [1] };
  const seen = [];
  const { state } = await line({
    a: (s) => {
      seen.push(s);
      return { byKey: mine, moved: s.moved.toReversed() };
    },
    b: () => (draft) => {
      draft.byRecipe = mine;
    },
  }).run(input);

  expect([input, input.kept.list, mine, mine.list].some(Object.isFrozen)).toBe(false);
  expect([state, state.kept.list[0], state.byKey.list, state.byRecipe.list, state.moved].every(Object.isFrozen)).toBe(
    true,
  );
  expect(state.kept).toBe(seen[0].kept);
  expect(state.moved[0]).toBe(seen[0].moved[2]);
  expect((await failure(line({ a: (s) => s.kept.list.push(1) }).run(input))).cause).toBeInstanceOf(TypeError);
});

test("only what changed is validated", async () => {
  const checked = vi.fn(() => true);
  const schema = z.object({ list: z.array(z.number().refine(checked)) });
  await line({ add: (s) => ({ list: [...s.list, 4] }) }, { state: schema }).run({ list: [1, 2, 3] });
  expect(checked.mock.calls.flat()).toEqual([1, 2, 3, 4]);
});

test.each([
  [{ a: { log: ["x"] } }, { a: { log: ["x", "y"] } }, [{ op: "append", path: ["a", "log"], value: ["y"] }]],
  [{ a: [{ text: "ab" }] }, { a: [{ text: "abc" }] }, [{ op: "append", path: ["a", 0, "text"], value: "c" }]],
  [{ a: [1, 2] }, { a: [2, 2] }, [{ op: "set", path: ["a", 0], value: 2 }]],
  [{ a: { x: 1, y: 2 } }, { a: { y: 2, x: 1 } }, []],
  [
    { a: Array.from({ length: 500 }, (_, n) => n) },
    { a: Array.from({ length: 500 }, (_, n) => n + 1) },
    [
      { op: "remove", path: ["a", 0] },
      { op: "append", path: ["a"], value: [500] },
    ],
  ],
])("changes say only what is new (%#)", async (before, after, changes) => {
  expect((await line({ a: () => after }).run(before)).trace[0].changes).toEqual(changes);
});

test("any series of edits comes back from the log as the run had it, key order included", async () => {
  const key = fc.constantFrom("a", "b", "__proto__", "constructor", "0");
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(null, 0, 1, true, "", "a", "ab", "\0\ud83d", "long ".repeat(12), "long ".repeat(13)),
      fc.array(tie("value"), { maxLength: 14 }),
      fc.array(fc.tuple(key, tie("value"))).map(Object.fromEntries),
    ),
  }));
  const edits = {
    replace: (_old, fresh) => fresh,
    push: (old, fresh) => [...[old].flat(), fresh],
    slide: (old, fresh) => [...[old].flat().slice(1), fresh],
    cut: (old) => [old].flat().toSpliced(1, 2),
    unshift: (old, fresh) => [fresh, ...[old].flat()],
    reverse: (old) => [old].flat().toReversed(),
  };
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.tuple(fc.constantFrom(...Object.values(edits)), value), { minLength: 1 }),
      async (steps) => {
        const nodes = steps.map(([edit, fresh], index) => [`n${index}`, (s) => ({ v: edit(s.v, fresh) })]);
        const store = memoryStore();
        const live = [];
        const { id, state } = await line(Object.fromEntries(nodes)).run(
          { v: [] },
          { store, onEvent: (e) => live.push(e.state) },
        );
        const sorted = (json) =>
          JSON.stringify(json, (_, v) =>
            v?.length === undefined && v && typeof v === "object"
              ? Object.fromEntries(Object.entries(v).sort(([a], [b]) => (a < b ? -1 : 1)))
              : v,
          );
        expect(sorted(state.v)).toBe(sorted(steps.reduce((old, [edit, fresh]) => edit(old, fresh), [])));
        const stored = await store.load(id);
        expect(JSON.stringify(stored.state)).toBe(JSON.stringify(state));
        expect(JSON.stringify(stored.events.map((event) => event.state))).toBe(JSON.stringify(live));
      },
    ),
    { seed: 2, numRuns: 200 },
  );
});

test("a union's later branch may know a key that an earlier one would drop", async () => {
  const link = z.union([z.object({ text: z.string() }), z.object({ text: z.string(), url: z.string() })]);
  const flow = line({ a: (s) => ({ link: { ...s.link, url: "b" } }) }, { state: z.object({ link }) });
  expect((await flow.run({ link: { text: "t", url: "a" } })).state.link).toEqual({ text: "t", url: "b" });
});

test("a key may be removed only if it is optional", async () => {
  const schema = z.object({ any: z.unknown(), filled: z.number().default(1).optional(), note: z.string().optional() });
  const removing = (key) => line({ a: () => ({ [key]: undefined }) }, { state: schema }).run({ any: 1, note: "n" });
  await expect(removing("any")).rejects.toThrow("any: this key is required");
  await expect(removing("filled")).rejects.toThrow("filled: this key has a default");
  expect((await removing("note")).state).toEqual({ any: 1, filled: 1 });
});
