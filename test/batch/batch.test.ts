import { setTimeout as sleep } from "node:timers/promises";
import { memoryStore, runQueue } from "loopwright";
import { batch } from "loopwright/batch";
import { agent, generate, ModelError, model, text } from "loopwright/nodes";
import { expect, test, vi } from "vitest";
import { z } from "zod";
import { all, folder, single } from "./setup.ts";

const upTo = (count) => Array.from({ length: count }, (_, n) => ({ n }));
const statuses = (rows) => rows.map(({ status }) => status);
const asking = single({ n: z.int(), reply: z.string().optional() }, text({ prompt: (s) => `${s.n}`, into: "reply" }));
const named = (id, reply = () => id) => Object.assign(vi.fn(reply), { id });

test("rows come in order, and a bad input fails alone", async () => {
  const flow = single({ n: z.int() }, (s) => sleep(s.n, undefined));
  const rows = await all(batch(flow, [{ n: 20 }, "x", { n: 1n }, { m: 1 }, { n: 0 }]));
  expect(rows.map(({ line, state, error }) => [line, error?.code ?? state.n])).toEqual([
    [1, 20],
    [2, "invalid_input"],
    [3, "invalid_input"],
    [4, "invalid_input"],
    [5, 0],
  ]);
});

test("an endless stream is read only so far past a slow row, and leaving the loop stops the runs", async () => {
  let read = 0;
  let release = () => {};
  const signals = [];
  function* endless() {
    for (;;) yield { n: read++ };
  }
  const flow = single({ n: z.int() }, async (s, ctx) => {
    if (s.n === 0) await new Promise((resolve) => (release = resolve));
    if (s.n === 1) await sleep(60_000, signals.push(ctx.signal), { signal: ctx.signal });
  });
  const loop = (async () => {
    for await (const row of batch(flow, endless())) return row.line;
  })();
  await vi.waitFor(() => expect(read).toBeGreaterThan(1000), 30_000);
  await sleep(50);
  expect(read).toBeLessThan(1020);
  release();
  expect([await loop, signals[0].aborted]).toEqual([1, true]);
});

test("a row is given while the source still waits for its next input", async () => {
  async function* slow() {
    yield { n: 1 };
    await new Promise(() => {});
  }
  const rows = batch(single({ n: z.int() }), slow())[Symbol.asyncIterator]();
  expect((await rows.next()).value.state).toEqual({ n: 1 });
  await rows.return();
});

test("a mistake in the call is named", async () => {
  await expect(all(batch(asking, "in.csv"))).rejects.toThrow("readTable(path)");
  await expect(all(batch(asking, [], { concurency: 2 }))).rejects.toThrow('Did you mean "concurrency"?');
  await expect(all(batch(asking, [], { concurrency: 0 }))).rejects.toThrow("from 1 to 10,000");
});

const spending = (fails = () => false) =>
  single({ n: z.int() }, async (s, ctx) => {
    await ctx.record("pay", () => ctx.count({ costUsd: 1 }));
    await sleep(1);
    if (fails(s.n)) throw new Error("no");
  });

test("a total budget counts failed and stored rows, and a higher one goes on from there", async () => {
  const store = memoryStore();
  const flow = spending((n) => n === 1);
  const options = { store, concurrency: 50 };
  const first = await all(batch(flow, upTo(6), { ...options, totalBudget: { costUsd: 3 } }));
  expect(statuses(first)).toEqual(["done", "failed", "done", "skipped", "skipped", "skipped"]);
  expect([first[1].usage, first[3].error.code]).toEqual([{ costUsd: 1 }, "budget_exceeded"]);
  expect(await all(batch(flow, upTo(6), { ...options, totalBudget: { costUsd: 3 } }))).toEqual(first);

  let last = {};
  const raised = await all(
    batch(flow, upTo(6), { ...options, totalBudget: { costUsd: 5 }, onProgress: (progress) => (last = progress) }),
  );
  expect(statuses(raised).slice(3)).toEqual(["done", "done", "skipped"]);
  expect(last).toMatchObject({ total: 6, done: 4, earlier: 2, failed: 1, skipped: 1, usage: { costUsd: 2 } });
});

test("new rows at the top of the inputs do not renew a total budget", async () => {
  const options = { store: memoryStore(), totalBudget: { costUsd: 3 } };
  await all(batch(spending(), upTo(2), options));
  const reversed = await all(batch(spending(), upTo(5).reverse(), options));
  expect(statuses(reversed)).toEqual(["done", "skipped", "skipped", "done", "done"]);
});

test("a redo does not renew a total budget, and a cap that is undefined is none", async () => {
  const { file } = folder();
  const options = { store: memoryStore(), redo: true, totalBudget: { costUsd: 3, totalTokens: undefined } };
  await all(batch(spending(), upTo(2), { ...options, file: file("flow.ts", "1") }));
  const redone = await all(batch(spending(), upTo(2), { ...options, file: file("flow.ts", "2") }));
  expect(statuses(redone)).toEqual(["done", "skipped"]);
});

test("a row that another function with no id answered is stale", async () => {
  const store = memoryStore();
  const rowOf = async (model) => (await all(batch(asking, upTo(1), { store, model, keep: true })))[0];
  await rowOf(() => "one");
  expect((await rowOf(() => "one")).stale).toBeUndefined();
  expect(await rowOf(() => "two")).toMatchObject({ state: { reply: "one" }, stale: true });
});

test.each(["auth", "quota"])(
  "a model's %s error stops the batch, and the same call goes on from there",
  async (reason) => {
    const store = memoryStore();
    let isBroken = false;
    const model = named("m", () => {
      if (isBroken) throw new ModelError("provider_error", "No.", { reason });
      return "ok";
    });
    await all(batch(asking, [{ n: 3 }], { store, model }));
    isBroken = true;
    const stopped = await all(batch(asking, upTo(5), { store, model, concurrency: 1 }));
    expect(statuses(stopped)).toEqual(["failed", "skipped", "skipped", "done", "skipped"]);
    expect([stopped[1].error.code, model.mock.calls.length]).toEqual([reason, 2]);
    isBroken = false;
    expect(statuses(await all(batch(asking, upTo(5), { store, model })))).toEqual(Array(5).fill("done"));
    expect(model).toHaveBeenCalledTimes(6);
  },
);

test("a model with no known price stops a batch that has a cap on cost, and so does having no model", async () => {
  const fetch = vi.fn();
  const unpriced = model({ baseUrl: "https://models.example/v1", name: "unheard-of", fetch });
  vi.stubEnv("LOOPWRIGHT_MODEL", "");
  for (const options of [{ model: unpriced, totalBudget: { costUsd: 1 } }, { concurrency: 1 }])
    expect(statuses(await all(batch(asking, upTo(3), options)))).toEqual(["failed", "skipped", "skipped"]);
  vi.unstubAllEnvs();
  expect(fetch).not.toHaveBeenCalled();
});

test("each model gets its own stored answers", async () => {
  const store = memoryStore();
  const [a, b] = [named("a"), named("b")];
  const replies = [];
  for (const model of [a, b, a, b])
    replies.push((await all(batch(asking, upTo(1), { store, deps: { model } })))[0].state.reply);
  expect([replies, a.mock.calls.length, b.mock.calls.length]).toEqual([["a", "b", "a", "b"], 1, 1]);
});

test("an agent with no name is refused where its runs would be stored", async () => {
  const [unnamed, inputs] = [agent({ model: () => "Hello" }), [{ prompt: "Hi" }]];
  await expect(all(batch(unnamed, inputs, { store: memoryStore() }))).rejects.toThrow("name");
  expect(statuses(await all(batch(unnamed, inputs)))).toEqual(["done"]);
});

test("a key in the model's name is in no label", async () => {
  const store = memoryStore();
  await all(batch(single({}), [{}], { store, model: "http://models.invalid/v1?key=5e1f0b7c9d2a4c6e#m" }));
  expect(JSON.stringify(await store.list())).not.toContain("5e1f0b7c9d2a4c6e");
});

test("on a cluster, the runs under way are cancelled once the total budget is passed", async () => {
  const store = memoryStore();
  const message = { role: "assistant", content: "ok" };
  const model = vi.fn(() => sleep(1, { message, finish: "stop", usage: { costUsd: 1 } }));
  // Like a worker, it gets no part of the options that is not JSON, but for what the client itself listens to.
  const run = (flow, input, { id, labels, budget, signal, onEvent }) =>
    flow.run(input, { store, id, labels, budget, signal, onEvent });
  const flow = single({ n: z.int() }, async (s, ctx) => {
    for (let page = 0; page < s.n; page++) await generate({ ctx, model, prompt: `Page ${page}` });
  });
  const inputs = [{ n: 1 }, ...Array(6).fill({ n: 11 })];
  const rows = await all(
    batch(flow, inputs, { store, cluster: { run }, concurrency: 4, totalBudget: { costUsd: 12 } }),
  );
  expect(statuses(rows)).toEqual(["done", ...Array(6).fill("skipped")]);
  expect(model.mock.calls.length).toBeLessThanOrEqual(12 + 4);
});

test("a total budget stops rows that are under way, however unlike their costs, and they go on later", async () => {
  let calls = 0;
  const flow = single({ n: z.int() }, async (s, ctx) => {
    for (let page = 0; page < s.n; page++)
      await ctx.record("read", async () => {
        calls++;
        await sleep(1);
        ctx.count({ costUsd: 1 });
      });
  });
  const [inputs, store] = [[{ n: 1 }, ...Array(6).fill({ n: 15 })], memoryStore()];
  const first = await all(batch(flow, inputs, { store, concurrency: 4, totalBudget: { costUsd: 12 } }));
  expect(statuses(first)).toEqual(["done", ...Array(6).fill("skipped")]);
  expect(calls).toBeLessThanOrEqual(12 + 4);
  const raised = await all(batch(flow, inputs, { store, totalBudget: { costUsd: 100 } }));
  expect([statuses(raised), calls]).toEqual([Array(7).fill("done"), 91]);
});

test("an edit to the file, or to one that it imports, makes finished rows stale until they are redone", async () => {
  const { file } = folder();
  const options = { store: memoryStore(), file: file("flow.ts", 'import { prompt } from "./prompt.js";') };
  const run = async (reply, more) => {
    file("prompt.ts", reply);
    const [{ state, stale }] = await all(batch(asking, upTo(1), { ...options, model: () => reply, ...more }));
    return [state.reply, stale];
  };
  expect(await run("first")).toEqual(["first", undefined]);
  await expect(run("second")).rejects.toThrow(/--redo.*--keep/);
  expect(await run("second", { keep: true })).toEqual(["first", true]);
  expect(await run("second", { redo: true })).toEqual(["second", undefined]);
  expect(await run("second", { redo: true })).toEqual(["second", undefined]);
  expect(await run("third", { keep: true })).toEqual(["second", true]);
  expect(await run("first")).toEqual(["first", undefined]);
  expect(await options.store.list()).toHaveLength(2);
});

test("a redo keeps the answer to a question that is the same, and asks one that has changed", async () => {
  const { file } = folder();
  const store = memoryStore();
  const flowOf = (shown) =>
    single({ n: z.int(), ok: z.boolean().optional() }, async (s, ctx) => ({
      ok: await ctx.ask("ok", { prompt: "OK?", data: shown(s.n), schema: z.boolean() }),
    }));
  const before = flowOf((n) => n);
  const [same, changed, unanswered] = await all(batch(before, upTo(3), { store, file: file("flow.ts", "1") }));
  for (const { id } of [same, changed]) await before.resume(id, { store, answer: true });

  const rows = await all(
    batch(
      flowOf((n) => (n === 1 ? 100 : n)),
      upTo(3),
      { store, file: file("flow.ts", "2"), redo: true },
    ),
  );
  expect(rows.map(({ status, state }) => state?.ok ?? status)).toEqual([true, "paused", "paused"]);
  expect((await store.load(unanswered.id)).questions).toEqual([]);
});

test("a kept answer that the edited code refuses leaves the row paused", async () => {
  const { file } = folder();
  const store = memoryStore();
  const flowOf = (schema) =>
    single({ n: z.int().optional() }, async (_, ctx) => ({ n: await ctx.ask("n", { prompt: "N?", schema }) }));
  await all(batch(flowOf(z.int()), [{}], { store, file: file("flow.ts", "1"), onQuestion: () => 13 }));
  const edited = flowOf(z.int().refine((n) => n !== 13));
  expect(await all(batch(edited, [{}], { store, file: file("flow.ts", "2"), redo: true }))).toMatchObject([
    { status: "paused" },
  ]);
});

test("a row that failed before doing anything is not stale once the file is fixed", async () => {
  const { file } = folder();
  const store = memoryStore();
  await all(
    batch(asking, upTo(1), { store, file: file("flow.ts", "1"), model: () => Promise.reject(new Error("no")) }),
  );
  const [row] = await all(batch(asking, upTo(1), { store, file: file("flow.ts", "2"), model: () => "ok" }));
  expect([row.status, row.stale]).toEqual(["done", undefined]);
});

test("a row that waits for a signal goes on once it has come", async () => {
  const store = memoryStore();
  const flow = single({ got: z.int().optional() }, async (_, ctx) => ({
    got: await ctx.waitFor("n", { schema: z.int() }),
  }));
  const [{ id, status }] = await all(batch(flow, [{}], { store }));
  await runQueue(store).signal(id, "n", 7);
  expect([status, (await all(batch(flow, [{}], { store })))[0].state]).toEqual(["paused", { got: 7 }]);
});
