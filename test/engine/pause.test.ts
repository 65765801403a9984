import { setTimeout as sleep, setImmediate as tick } from "node:timers/promises";
import { each, memoryStore, parallel } from "loopwright";
import { beforeEach, expect, test, vi } from "vitest";
import { z } from "zod";
import { answering, confirm, failure, line } from "./build.ts";

let store = memoryStore();
beforeEach(() => {
  store = memoryStore();
});
const ask = async (_s, ctx) => ({ ok: await confirm(ctx) });

test("a run pauses with its question, whose id is stable, and false is an answer", async () => {
  const flow = line({
    ask: async (_s, ctx) => ({ ok: await ctx.ask("pay", { prompt: "Pay?", schema: z.boolean(), data: { euros: 5 } }) }),
  });
  const { id, status, questions } = await flow.run({}, { store });
  expect(status).toBe("paused");
  expect(questions).toMatchObject([{ name: "pay", prompt: "Pay?", data: { euros: 5 }, schema: { type: "boolean" } }]);
  expect((await store.load(id)).questions).toEqual(questions);
  expect((await flow.resume(id, { store })).questions).toEqual(questions);
  expect((await flow.resume(id, { store, answer: false })).state).toEqual({ ok: false });
});

test("with nobody to ask, canAsk is false and asking fails in spite of a catch", async () => {
  expect((await line({ a: (_s, { canAsk }) => ({ canAsk }) }).run({})).state.canAsk).toBe(false);
  const flow = line({ a: (_s, ctx) => confirm(ctx).catch(() => {}) }, { policies: { a: { onError: "end" } } });
  expect((await failure(flow.run({}))).code).toBe("no_store");
  expect((await failure(flow.resume("id", {}))).code).toBe("no_store");
});

test("onQuestion answers in process, off the clock; leaving a question open pauses", async () => {
  const flow = line({ ask }, { policies: { ask: { timeoutMs: 300 } } });
  expect((await flow.run({}, { onQuestion: () => sleep(400, true) })).state).toEqual({ ok: true });
  expect((await flow.run({}, { store, onQuestion: () => undefined })).status).toBe("paused");
  expect((await failure(flow.run({}, { onQuestion: () => "yes" }))).code).toBe("invalid_answer");
});

test("a loop that asks three times uses one answer once", async () => {
  const flow = line(
    { ask: async (s, ctx) => ({ all: [...s.all, await confirm(ctx)] }) },
    { edges: { ask: (s) => (s.all.length < 3 ? "ask" : "end") } },
  );
  const first = await flow.run({ all: [] }, { store });
  const second = await flow.resume(first.id, { store, answer: true });
  expect(second).toMatchObject({ status: "paused", state: { all: [true] } });
  const stale = await failure(flow.resume(first.id, { store, answers: { [first.questions[0].id]: true } }));
  expect(stale.code).toBe("invalid_answer");
});

test("of two asking branches one is answered: the other stays open, and nothing repeats", async () => {
  const [done, after] = [vi.fn(() => ({ done: true })), vi.fn()];
  const asks = (name) => async (_s, ctx) => ({ [name]: after(await confirm(ctx, name)) ?? true });
  const flow = line({ fan: parallel({ a: asks("a"), b: asks("b"), done }) });
  const { id, questions } = await flow.run({}, { store });
  expect(questions.map(({ name }) => name)).toEqual(["a", "b"]);
  expect((await failure(flow.resume(id, { store, answer: true }))).message).toContain('Give "answers"');
  expect((await flow.resume(id, { store, answers: { [questions[0].id]: true } })).questions).toEqual([questions[1]]);
  expect((await flow.resume(id, { store, answers: { [questions[1].id]: true } })).state).toEqual({
    a: true,
    b: true,
    done: true,
  });
  expect([done.mock.calls.length, after.mock.calls.length]).toEqual([1, 2]);
});

test("a paused item frees its slot", async () => {
  const all = each({
    items: () => [1, 2, 3],
    run: (n, _s, ctx) => n === 2 || confirm(ctx),
    into: "out",
    concurrency: 1,
  });
  const { questions } = await line({ all }).run({}, { store });
  expect(questions.map(({ path }) => path)).toEqual([
    ["all", "0"],
    ["all", "2"],
  ]);
});

test("a pause triggers no retry or onError, and no catch lets the node act or return", async () => {
  const [entered, pay] = [vi.fn(), vi.fn()];
  const sly = async (_s, ctx) => {
    entered();
    await confirm(ctx).catch(() => {});
    await ctx.record("pay", pay).catch(() => {});
    return { paid: true };
  };
  const wraps = (_s, ctx) => confirm(ctx).catch((cause) => Promise.reject(new Error("wrapped", { cause })));
  const run = (a) => line({ a }, { policies: { a: { maxAttempts: 3, onError: "end" } } }).run({}, { store });
  expect(await run(wraps)).toMatchObject({ status: "paused", trace: [] });
  expect(await failure(run(sly))).toMatchObject({ code: "invalid_workflow", run: { trace: [] } });
  expect([entered.mock.calls.length, pay.mock.calls.length]).toEqual([1, 0]);
});

test("a record that swallows its own pause is not kept in place of the answer", async () => {
  const flowOf = (work) =>
    line({ a: async (_s, ctx) => ({ ok: await ctx.record("outer", () => work(ctx), { onCrash: "fail" }) }) });
  const { run } = await failure(flowOf((ctx) => confirm(ctx).catch(() => "assumed")).run({}, { store }));
  expect((await flowOf(confirm).resume(run.id, { store, answer: false })).state).toEqual({ ok: false });
});

test("work beside a question finishes and is kept before the run pauses", async () => {
  const mail = vi.fn(() => tick());
  const flow = line({
    a: async (_s, ctx) => {
      const later = (c) => tick().then(() => confirm(c, "later"));
      await Promise.all([ctx.record("mail", mail), confirm(ctx), ctx.scope("side", later)]);
    },
  });
  const { id, questions } = await flow.run({}, { store });
  expect(questions.map(({ name }) => name)).toEqual(["ok", "later"]);
  await flow.resume(id, { store, onQuestion: () => true });
  expect(mail).toHaveBeenCalledTimes(1);
});

test("an answer that the live schema refuses is not stored, and the run stays paused", async () => {
  const schema = z
    .number()
    .refine((n) => n % 2 === 0, "must be even")
    .transform((n) => n * 100);
  const flow = line({ a: async (_s, ctx) => ({ cents: await ctx.ask("n", { prompt: "?", schema }) }) });
  const { id, questions } = await flow.run({}, { store });
  const error = await failure(flow.resume(id, { store, answer: 3 }));
  expect(error).toMatchObject({ code: "invalid_answer", message: expect.stringContaining("must be even") });
  expect(await store.load(id)).toMatchObject({ status: "paused", questions });
  expect((await flow.resume(id, { store, answer: 2 })).state).toEqual({ cents: 200 });
});

test("an answer is bound to what the person saw", async () => {
  const flow = line({ a: async (_s, ctx) => ({ ok: await confirm(ctx, "pay", `Pay ${ctx.deps.euros}?`) }) });
  const { id } = await flow.run({}, { store, deps: { euros: 5 } });
  const again = await flow.resume(id, { store, deps: { euros: 500 }, answer: true });
  expect(again.questions).toMatchObject([{ prompt: "Pay 500?" }]);
  expect((await store.load(id)).questions).toEqual(again.questions);
});

const nesting = (nodes, options?) => line({ outer: line(nodes, options).node({ input: () => ({}), into: "x" }) });

test.each([
  ["a renamed node", line({ ask }), line({ approve: ask }), /node "ask", which no longer exists/],
  ["a renamed nested node", nesting({ ask }), nesting({ approve: ask }), /node "ask", which no longer exists/],
  ["a removed branch", line({ a: parallel({ ask }) }), line({ a: parallel({}) }), /branch "ask"/],
  ["another workflow", line({ ask }), line({ ask }, { name: "other" }), /belongs to workflow "test"/],
  ["a new required key", line({ ask }), line({ ask }, { state: z.object({ n: z.number() }) }), /does not fit/],
  ["a new version", line({ ask }), line({ ask }, { version: 2 }), /no "migrate"/],
  ["a new nested version", nesting({ ask }), nesting({ ask }, { version: 2 }), /no "migrate"/],
  [
    "a migration that gives nothing",
    line({ ask }),
    line({ ask }, { version: 2, migrate: () => {} }),
    /returned undefined/,
  ],
])("%s is refused, and the stored run untouched", async (_, before, after, message) => {
  const { id } = await before.run({}, { store });
  const stored = await store.backend.read(id);
  const refusal = { code: "incompatible_run", message: expect.stringMatching(message) };
  expect(await failure(after.resume(id, { store, answer: false }))).toMatchObject(refusal);
  expect(await failure(after.check(id, { store }))).toMatchObject(refusal);
  expect(await store.backend.read(id)).toEqual(stored);
  await before.check(id, { store });
});

test("a no is never ignored because its node has stopped asking", async () => {
  const publish = vi.fn();
  const { id } = await nesting({ ask, publish }).run({}, { store });
  const error = await failure(nesting({ ask: () => {}, publish }).resume(id, { store, answer: false }));
  expect(error).toMatchObject({ code: "incompatible_run", message: expect.stringContaining("no longer asks") });
  expect(publish).not.toHaveBeenCalled();
  expect((await store.load(id)).status).toBe("paused");
});

test("migrate bridges a version once, at the root and nested, and new defaults are filled in", async () => {
  const { id } = await nesting({ ask, again: ask }).run({ name: "A" }, { store });
  const migrate = vi.fn((old, from) => ({ title: `${old.name} from ${from}` }));
  const inner = line({ ask, again: ask }, { version: "b", migrate: (old) => ({ ...old, hops: (old.hops ?? 0) + 1 }) });
  const state = z.object({ title: z.string(), tags: z.array(z.string()).default([]), x: z.any().optional() });
  const flow = line({ outer: inner.node({ input: () => ({}), into: "x" }) }, { version: 2, state, migrate });
  await flow.resume(id, { store, answer: true });
  const result = await flow.resume(id, { store, answers: await answering(store, id, true) });
  expect(result.state).toEqual({ title: "A from 1", tags: [], x: { hops: 1, ok: true } });
  expect(migrate).toHaveBeenCalledTimes(1);
  expect(await store.load(id)).toMatchObject({ version: 2, state: result.state });
});

test("a fork starts from an old state, and an edit reroutes it", async () => {
  const flow = line(
    { count: (s) => ({ n: s.n + 1 }) },
    { edges: { count: (s) => (s.n < 3 ? "count" : "end") }, state: z.object({ n: z.number() }) },
  );
  const { id } = await flow.run({ n: 0 }, { store });
  const stored = await store.backend.read(id);
  const fork = (options) => flow.fork(id, { store, ...options });
  expect((await fork({ after: 0 })).trace).toHaveLength(3);
  expect((await fork({ after: 2, id: "mine" })).trace).toHaveLength(1);
  expect((await store.load("mine")).events[0]).toMatchObject({ state: { n: 2 }, forkedFrom: { id, after: 2 } });
  expect(await fork({ after: 1, edit: { n: 7 } })).toMatchObject({ state: { n: 7 }, trace: [] });
  expect((await fork({ after: 3, edit: (draft) => draft.n-- })).trace).toHaveLength(1);
  await expect(fork({ after: 4 })).rejects.toThrow("must be from 0 to 3");
  expect((await failure(fork({ after: 1, edit: { m: 1 } }))).code).toBe("invalid_update");
  expect(await store.backend.read(id)).toEqual(stored);
});

test("two questions that are awaited one after the other pause with no unhandled rejection", async () => {
  const a = async (_s, ctx) => {
    const [first, second] = [confirm(ctx, "first"), confirm(ctx, "second")];
    return { both: [await first, await second] };
  };
  expect((await line({ a }).run({}, { store })).questions).toHaveLength(2);
});

test("an item's no is not excused by another item that still asks", async () => {
  const flow = (asks) =>
    line({ all: each({ items: () => [50, 500], run: (n, _s, ctx) => !asks(n) || confirm(ctx), into: "paid" }) });
  const { id, questions } = await flow(() => true).run({}, { store });
  const no = (open) => Object.fromEntries(open.map((question) => [question.id, false]));
  expect((await failure(flow((n) => n > 100).resume(id, { store, answers: no(questions) }))).code).toBe(
    "incompatible_run",
  );
  const restored = await flow(() => true).resume(id, { store, answers: no((await store.load(id)).questions) });
  expect(restored.state).toEqual({ paid: [false, false] });
});

test("a question whose stored answer no longer fits is open again", async () => {
  const flow = (schema) =>
    line({ a: async (_s, ctx) => ({ got: [await ctx.ask("n", { prompt: "?", schema }), await confirm(ctx)] }) });
  const { id } = await flow(z.number()).run({}, { store });
  await flow(z.number()).resume(id, { store, answer: 99 });
  const strict = flow(z.number().max(10));
  expect((await strict.resume(id, { store })).questions).toMatchObject([{ name: "n" }]);
  await strict.resume(id, { store, answers: await answering(store, id, 9) });
  expect((await strict.resume(id, { store, answers: await answering(store, id, true) })).state).toEqual({
    got: [9, true],
  });
});

test("an open question is stored once, and a resume that was aborted beforehand leaves the run paused", async () => {
  const { id } = await line({ ask }).run({}, { store });
  await line({ ask }).resume(id, { store });
  expect((await failure(line({ ask }).resume(id, { store, signal: AbortSignal.abort() }))).code).toBe("aborted");
  const { status, events } = await store.load(id);
  expect([status, events.filter(({ type }) => type === "question").length]).toEqual(["paused", 1]);
});

test("a branch that finished under an old version runs again on the migrated state", async () => {
  const fan = parallel({ fee: (s) => ({ fee: s.price / 10 }), ask });
  const { id } = await line({ fan }).run({ price: 40 }, { store });
  const inCents = line({ fan }, { version: 2, migrate: ({ price }) => ({ price: price * 100 }) });
  await inCents.resume(id, { store });
  expect((await inCents.resume(id, { store, answer: true })).state).toEqual({ price: 4000, fee: 400, ok: true });
});

test("a default that breaks its own rule does not strand a run, and stored state is never rewritten", async () => {
  const draft = z.string().min(1).default("");
  const state = z.object({ draft, notes: z.array(z.object({ draft })), ok: z.boolean().optional() });
  const { id } = await line({ ask }, { state }).run({ notes: [{}] }, { store });
  expect((await line({ ask }, { state }).resume(id, { store, answer: true })).state).toEqual({
    draft: "",
    notes: [{ draft: "" }],
    ok: true,
  });

  const scaled = line({ ask }, { state: z.looseObject({ cents: z.number().overwrite((n) => n * 100) }) });
  const paused = await scaled.run({ cents: 1 }, { store });
  await expect(scaled.resume(paused.id, { store, answer: true })).rejects.toThrow("would turn it into 10000");
});
