import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { memoryStore, workflow } from "loopwright";
import { agent } from "loopwright/nodes";
import { scripted } from "loopwright/testing";
import { startWorker } from "loopwright/worker";
import { expect, test } from "vitest";
import { z } from "zod";
import { gate } from "../engine/build.ts";
import { eventually, setUp, single } from "./setup.ts";

const counter = (step, last = 3) =>
  workflow({
    name: "counter",
    state: z.object({ n: z.number().default(0) }),
    start: "count",
    nodes: {
      count: async ({ n }, ctx) => {
        await step(n, ctx);
        return { n: n + 1 };
      },
    },
    edges: { count: ({ n }) => (n < last ? "count" : "end") },
  });

test("it takes a run when it is queued, when its sleep ends, when a signal comes and when a deadline passes", async () => {
  const { queue, clock, work, reaches, store, errors } = setUp();
  const flow = single(async (_, ctx) => {
    await ctx.sleep("rest", "3d");
    const parcel = await ctx.waitFor("parcel", { schema: z.string() });
    return [parcel, (await ctx.ask("ok", { prompt: "OK?", schema: z.boolean(), timeout: "2d" })) ?? "nobody"];
  });
  await work({ workflows: [flow] });
  const id = await queue.add(flow, {});
  const waitsFor = (name) => eventually(async () => expect((await store.load(id)).waits).toMatchObject([{ name }]));

  await waitsFor("rest");
  clock.advance("3d");
  await waitsFor("parcel");
  await queue.signal(id, "parcel", "kettle");
  await waitsFor("ok");
  clock.advance("2d");
  expect([(await reaches(id, "done")).state.out, errors]).toEqual([["kettle", "nobody"], []]);
});

test("it holds no more runs than its concurrency, and two workers never share one", async () => {
  const { queue, work, reaches } = setUp();
  const [held, most, started] = [{ a: 0, b: 0 }, { a: 0, b: 0 }, []];
  const flow = single(async ({ n }, { deps: { name } }) => {
    started.push(n);
    most[name] = Math.max(most[name], ++held[name]);
    await sleep(20);
    held[name]--;
  });
  const ids = await Promise.all(Array.from({ length: 40 }, (_, n) => queue.add(flow, { n })));
  await Promise.all(["a", "b"].map((name) => work({ workflows: [flow], concurrency: 3, deps: { name } })));
  for (const id of ids) await reaches(id, "done");
  expect([started.length, Math.max(most.a, most.b)]).toEqual([40, 3]);
});

test("it runs an agent, and gives each run the deps of its user", async () => {
  const { queue, work, reaches } = setUp();
  const helper = agent({ name: "agent" });
  await work({ workflows: [helper], deps: async (user) => ({ model: scripted([`Hello, ${user}.`]) }) });
  for (const user of ["u1", "u2"]) {
    const id = await queue.add(helper.workflow, { messages: [{ role: "user", content: "Hi" }] }, { user });
    expect((await reaches(id, "done")).state.messages.at(-1).content).toBe(`Hello, ${user}.`);
  }
});

test("a run keeps its limits, and one that failed, was cancelled or is Temporal's is left alone", async () => {
  const { queue, work, reaches, store, errors } = setUp();
  const ran = [];
  const flow = counter((_, ctx) => ran.push(ctx.runId));
  await queue.cancel(await queue.add(flow, {}, { id: "cancelled" }));
  await queue.add(flow, {}, { id: "temporal", runner: "temporal" });
  await queue.add(flow, {}, { id: "limited", maxSteps: 1 });
  await work({ workflows: [flow] });
  expect((await reaches("limited", "failed")).error.code).toBe("step_limit");
  await reaches(await queue.add(flow, { n: 2 }, { id: "last" }), "done");
  expect([ran, errors, (await store.load("temporal")).status]).toEqual([["limited", "last"], [], "queued"]);
});

test("stop hands a run back at the end of its step, or when the grace is over, and no step runs twice", async () => {
  const { queue, work, reaches, store } = setUp();
  const [steps, released] = [[], gate()];
  let isFirstWorker = true;
  const flow = counter(async (n, { runId, signal }) => {
    steps.push(`${runId} ${n}`);
    if (n === 1 && isFirstWorker) await (runId === "polite" ? released.opened : once(signal, "abort"));
  });
  const worker = await work({ workflows: [flow], graceMs: 500 });
  for (const id of ["polite", "stuck"]) await queue.add(flow, {}, { id });
  await eventually(() => expect(steps).toHaveLength(4));
  const stopped = worker.stop();
  released.open();
  await stopped;
  expect(await store.list({ id: "polite" })).toMatchObject([{ status: "queued", steps: 2 }]);
  expect(await store.list({ id: "stuck" })).toMatchObject([{ status: "queued", steps: 1 }]);

  isFirstWorker = false;
  await work({ workflows: [flow] });
  await Promise.all([reaches("polite", "done"), reaches("stuck", "done")]);
  expect(steps.filter((step) => step.startsWith("polite"))).toEqual(["polite 0", "polite 1", "polite 2"]);
});

test("runs that this code cannot resume are reported once, left whole, and do not hold up the others", async () => {
  const { queue, work, reaches, store, errors } = setUp();
  const [old, current] = [single(() => 1, { version: 1 }), single(() => 2, { version: 2 })];
  for (const id of ["old1", "old2", "old3"]) await queue.add(old, {}, { id });
  const before = await store.list({ prefix: "old" });
  await work({ workflows: [current], concurrency: 1 });
  await reaches(await queue.add(current, {}), "done");
  await sleep(800);
  expect(errors.map((message) => /run "(\w+)".*version/s.exec(message)[1]).sort()).toEqual(["old1", "old2", "old3"]);
  expect(await store.list({ prefix: "old" })).toEqual(before);
});

test("a run that turns out not to fit only once it is running is reported, and not taken in a tight loop", async () => {
  const { queue, work, store, errors, clock } = setUp();
  const waiting = (schema) =>
    single(async (_, ctx) => [await ctx.waitFor("go", { schema }), await ctx.sleep("rest", "1d")]);
  const id = await queue.add(waiting(z.string()), {});
  await queue.signal(id, "go", "text");
  await queue.take(waiting(z.string()), id);
  clock.advance("1d");
  await work({ workflows: [waiting(z.number())] });
  await eventually(async () => expect(errors).toEqual([expect.stringContaining("no longer fits its schema")]));
  expect((await store.load(id)).status).not.toBe("failed");
});

test("deps that fail for a while delay the run, and an onError that throws does not end the worker", async () => {
  const { queue, work, reaches } = setUp();
  const flow = single((_, ctx) => ctx.deps.word);
  let [calls, reports] = [0, 0];
  const deps = () => (++calls < 3 ? Promise.reject(new Error("The vault is sealed.")) : { word: "open" });
  await work({ workflows: [flow], deps, onError: () => Promise.reject(reports++) });
  expect([(await reaches(await queue.add(flow, {}), "done")).state.out, reports]).toEqual(["open", 1]);
});

test("it lives through a store that is down, says so once, and repeats no finished record", async () => {
  const store = memoryStore({ leaseMs: 500 });
  let isDown = false;
  for (const [name, method] of Object.entries(store.backend)) {
    if (typeof method !== "function" || name === "onDue") continue;
    store.backend[name] = (...args) => (isDown ? Promise.reject(new Error("connection lost")) : method(...args));
  }
  const { queue, work, reaches, errors } = setUp({ store });
  let [paid, tries] = [0, 0];
  const flow = single(async (_, ctx) => {
    await ctx.record("pay", () => ++paid);
    isDown = ++tries === 1;
  });
  const id = await queue.add(flow, {});
  await work({ workflows: [flow] });
  await eventually(() => expect(errors.join()).toContain("cannot reach its store"));
  await sleep(600);
  isDown = false;
  await reaches(id, "done");
  expect([paid, errors.filter((message) => message.includes("cannot reach")).length]).toEqual([1, 1]);
});

test.each([
  [{ concurency: 2 }, /Did you mean "concurrency"/],
  [{ store: undefined }, /"store" must be a store/],
  [{ workflows: [] }, /one or more workflows/],
  [{ workflows: [{}] }, /one or more workflows/],
  [{ workflows: [single(() => 1), single(() => 2)] }, /two are called "single"/],
  [{ concurrency: 0 }, /a whole number from 1/],
  [{ deps: "key" }, /an object, or a function/],
  [{ clock: Date.now }, /"clock" must be/],
])("a bad option is refused at the start (%#)", async (options, message) => {
  const starting = startWorker({ store: memoryStore(), workflows: [single(() => 1)], ...options });
  await expect(starting).rejects.toThrow(message);
});
