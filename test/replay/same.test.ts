// Code that has not changed replays, however the run went.
import fc from "fast-check";
import { each, memoryStore, parallel } from "loopwright";
import { agent, generate, ModelError, structured, text } from "loopwright/nodes";
import { exportRun, replay, scripted } from "loopwright/testing";
import { expect, test } from "vitest";
import { z } from "zod";
import { confirm, gate, line, never } from "../engine/build.ts";
import { boom, expectSame, inTurn, recorded, say, toolOf } from "./setup.ts";

const withModel = (...replies) => ({ deps: { model: scripted(replies) } });
const count = structured({ schema: z.number(), prompt: "How many?", into: "n" });
const call = (name, work, options?) => async (_state, ctx) => ({ [name]: await ctx.record(name, work, options) });

test("a loop gets each visit's own reply, with no model set", async () => {
  const flow = line({ count }, { edges: { count: (s) => (s.n < 3 ? "count" : "end") } });
  expect(await expectSame(flow, await recorded(flow, withModel("1", "2", "3")))).toEqual({ n: 3 });
});

test("a run that was given more steps than the workflow's limit", async () => {
  const flow = line(
    { add: (s) => ({ n: s.n + 1 }) },
    { maxSteps: 2, edges: { add: (s) => (s.n < 5 ? "add" : "end") } },
  );
  await expectSame(flow, await recorded(flow, { input: { n: 0 }, maxSteps: 9 }));
});

test("branches, equal items and nested workflows each get their own", async () => {
  const inner = line({ count, say }, { name: "inner" });
  const flow = line({
    both: parallel({
      write: text({ prompt: "Write", into: "text" }),
      nest: inner.node({ input: () => ({}), into: "inner" }),
    }),
    fan: each({
      items: () => [0, 0, 0],
      run: async (_, _s, ctx) => (await inner.run({}, { ctx })).state.n,
      into: "all",
    }),
  });
  const state = await expectSame(flow, await recorded(flow, withModel("1", "2", "3", "4", "5")));
  expect(state.all.toSorted()).toEqual([3, 4, 5]);
});

test("healing, and a retry that asks afresh after healing gave up", async () => {
  const flow = line({ count }, { policies: { count: { maxAttempts: 2, backoffMs: 0 } } });
  expect(await expectSame(flow, await recorded(flow, withModel("a", "b", "c", "d", "7")))).toEqual({ n: 7 });
});

test("retries do not wait", async () => {
  const make = (backoffMs) =>
    line({ get: call("page", inTurn(new Error("503"), "ok")) }, { policies: { get: { maxAttempts: 2, backoffMs } } });
  await expectSame(make(2 ** 30), await recorded(make(0)));
});

test("errors come back with their class, code and message", async () => {
  const fetch = inTurn(Object.assign(new TypeError("fetch failed"), { code: "EPIPE" }));
  const flow = line({
    async ask(_state, ctx) {
      const model = await generate({ ctx, prompt: "Hi" }).catch((error) => error);
      const page = await ctx.record("page", fetch).catch((error) => error);
      return { seen: [model instanceof ModelError, model.code, page instanceof TypeError, page.code, page.message] };
    },
  });
  const { seen } = await expectSame(flow, await recorded(flow, withModel(new ModelError("refused", "No."))));
  expect(seen).toEqual([true, "refused", true, "EPIPE", "fetch failed"]);
});

test("a caught throw comes back with its fields and its cause, after a pause too", async () => {
  const declined = Object.assign(new Error("No.", { cause: new RangeError("limit") }), { bank: { status: 402 } });
  const pay = inTurn(declined, "paid");
  const flow = line({
    async pay(_state, ctx) {
      const { bank, cause } = await ctx.record("pay", pay, { input: 5 }).catch((error) => error);
      await confirm(ctx);
      return { seen: [bank.status, cause instanceof RangeError, await ctx.record("pay", pay, { input: 5 })] };
    },
  });
  const recording = await recorded(flow, {}, (store) => flow.resume("run", { store, answer: true }));
  expect((await expectSame(flow, recording)).seen).toEqual([402, true, "paid"]);
});

test("a caught throw is still an instance of the classes that its own class extends", async () => {
  class PaymentError extends RangeError {}
  class Declined extends PaymentError {}
  const pay = inTurn(new Declined("No."));
  const flow = line({
    async pay(_state, ctx) {
      const error = await ctx.record("pay", pay).catch((thrown) => thrown);
      return { seen: [Declined, PaymentError, RangeError, TypeError].map((type) => error instanceof type) };
    },
  });
  expect((await expectSame(flow, await recorded(flow))).seen).toEqual([true, true, true, false]);
});

test("a record that was made inside another, after an await", async () => {
  const flow = line({
    async both(state, ctx) {
      const outer = await ctx.record("outer", async () => say(await state, ctx));
      return { outer, later: await ctx.record("say", () => "later") };
    },
  });
  expect((await expectSame(flow, await recorded(flow))).later).toBe("later");
});

test("healing attempts that today's code does not need", async () => {
  const make = (check) => line({ count: structured({ schema: z.number(), prompt: "How many?", into: "n", check }) });
  const recording = await recorded(make(inTurn("Count again.", undefined)), withModel("7", "7"));
  expect(recording.entries.filter(({ name }) => name === "model")).toHaveLength(2);
  await expectSame(make(undefined), recording);
});

test("an item that failed and was given a result by onError", async () => {
  const run = (item, _state, ctx) => ctx.record("get", item === "bad" ? boom : () => item);
  const flow = line({
    fan: each({ items: () => ["bad", "good"], run, into: "all", onError: ({ message }) => message }),
  });
  expect((await expectSame(flow, await recorded(flow))).all).toEqual(["boom", "good"]);
});

const recover = (_state, ctx) => ({ why: `${ctx.error.code}: ${ctx.error.message}` });

test("an onError route after a timeout, in a nested run too", async () => {
  const slow = text({ prompt: "Wait", into: "text" });
  const policies = { slow: { timeoutMs: 30, maxAttempts: 2, backoffMs: 0, onError: "recover" } };
  const inner = line({ slow, recover }, { name: "inner", policies });
  const endless = line({ slow }, { name: "endless" }).node({ input: () => ({}), into: "never" });
  const flow = line({ nest: inner.node({ input: () => ({}), into: "inner" }), slow: endless, recover }, { policies });
  const state = await expectSame(flow, await recorded(flow, { deps: { model: never } }));
  expect([state.why, state.inner.why]).toEqual([expect.stringMatching(/^timeout/), expect.stringMatching(/^timeout/)]);
});

test("the branch that failed first does so again, whatever its siblings had got to", async () => {
  const reached = gate();
  const flow = line(
    {
      all: parallel({
        late: call("late", () => never().then(boom)),
        async busy(_state, ctx) {
          await ctx.record("one", () => 1);
          await ctx.record("two", () => never(reached.open()));
        },
        first: call("first", () => reached.opened.then(boom)),
      }),
      recover,
    },
    { policies: { all: { onError: "recover" } } },
  );
  expect((await expectSame(flow, await recorded(flow))).why).toMatch(/boom/);
});

test("of two branches that throw at once, the same one fails the step", async () => {
  const [reached, outage] = [gate(), gate()];
  const fail = (message) => outage.opened.then(() => Promise.reject(new Error(message)));
  const deep = line({ get: call("page", () => fail("deep", reached.open())) }, { name: "inner" });
  const shallow = call("page", () => reached.opened.then(() => fail("shallow", outage.open())));
  const flow = line({ both: parallel({ deep: deep.node({ input: () => ({}), into: "inner" }), shallow }) });
  const recording = await recorded(flow);
  expect(recording.entries.flatMap(({ type, error }) => (type === "call" ? error.message : []))).toEqual([
    "deep",
    "shallow",
  ]);
  expect(recording.error.message).toMatch(/shallow/);
  await expectSame(flow, recording, "failed");
});

test("a race has the same winner", async () => {
  const race = async (_state, ctx) => ({
    winner: await Promise.race([ctx.record("slow", never), ctx.record("quick", () => "quick")]),
  });
  const flow = line({ race, say });
  expect((await expectSame(flow, await recorded(flow))).winner).toBe("quick");
});

test("the run's id and a model call's usage are as they were", async () => {
  const inner = line({ count }, { name: "inner" });
  const flow = line({ nest: async (_s, ctx) => ({ id: ctx.runId, usage: (await inner.run({}, { ctx })).usage }) });
  const reply = { message: { role: "assistant", content: "1" }, finish: "stop", usage: { inputTokens: 5 } };
  expect(await expectSame(flow, await recorded(flow, withModel(reply)))).toMatchObject({ usage: { inputTokens: 5 } });
});

test("an agent with tools, an approval and an agent as a tool; no tool runs again", async () => {
  const helper = agent({ name: "helper", model: scripted(["Paris"]) }).asTool({ description: "Helps" });
  const tools = [toolOf("look", inTurn("seen")), toolOf("pay", inTurn("paid"), { destructive: true }), helper];
  const calls = [{ tool: "look" }, { tool: "pay" }, { tool: "helper", args: { prompt: "Capital?" } }, { tool: "nope" }];
  const bot = agent({ name: "agent", tools });
  const options = { ...withModel(calls, "Done."), input: { messages: [{ role: "user", content: "Go" }] } };
  const resume = (store) => bot.resume("run", { store, answer: true, deps: options.deps });
  const { toolCalls } = await expectSame(bot.workflow, await recorded(bot.workflow, options, resume));
  expect(toolCalls.map(({ result }) => result)).toEqual(["seen", "paid", "Paris", undefined]);
});

test("a later turn of a session", async () => {
  const store = memoryStore();
  const session = agent({ name: "agent", model: scripted(["Hello, Ada.", "Ada."]) }).session({ store });
  await session.run("I am Ada.");
  const { id } = await session.run("Who am I?");
  expect((await replay(agent({}).workflow, await exportRun(store, id))).state.output).toBe("Ada.");
});

const approvals = () =>
  line({
    say,
    ask: each({ items: () => ["a", "b"], run: (item, _s, ctx) => confirm(ctx, "ok", `Pay ${item}?`), into: "paid" }),
  });
const answerOne = (flow, answer) => async (store) =>
  flow.resume("run", { store, answers: { [(await store.load("run")).questions[0].id]: answer } });

test("answers given over several resumes, and a run that still waits for some", async () => {
  const flow = approvals();
  const whole = await recorded(flow, {}, answerOne(flow, false), answerOne(flow, true));
  expect((await expectSame(flow, whole)).paid).toEqual([false, true]);
  await expectSame(flow, await recorded(flow, {}, answerOne(flow, false)), "paused");
});

test("a run that waits inside a tool", async () => {
  const bot = agent({ tools: [toolOf("pay", (_args, ctx) => confirm(ctx))] });
  const flow = line({ say, bot: bot.node({ prompt: "Pay", into: "text" }) });
  await expectSame(flow, await recorded(flow, withModel({ tool: "pay" })), "cut");
});

test("a failed run fails the same way, and one that was then resumed goes through", async () => {
  const flow = line({ say, count });
  await expectSame(flow, await recorded(flow, withModel("a", "b", "c")), "failed");
  const resume = (store) => flow.resume("run", { store, ...withModel("4") });
  await expectSame(flow, await recorded(flow, withModel("a", "b", "c"), resume));
});

test("a run that was resumed with a fixed prompt replays on the fixed code", async () => {
  const fixed = line({ count: structured({ schema: z.number(), prompt: "Digits only.", into: "n" }) });
  const resume = (store) => fixed.resume("run", { store, ...withModel("4") });
  await expectSame(fixed, await recorded(line({ count }), withModel("a", "b", "c"), resume));
});

/** Leaves "run" in the store as a dead process would: inside the work that calls `die`. */
async function crashed(make, options = {}) {
  const [store, dying] = [memoryStore(), gate()];
  const flow = make(inTurn(() => never(dying.open()), "again"));
  flow.run(options.input ?? {}, { id: "run", store, deps: options.deps }).catch(() => {});
  await dying.opened;
  // The run exists already, so `recorded` only does what comes later.
  return { flow, store };
}

test("a crashed run, as it lies and once it is taken over", async () => {
  const { flow, store } = await crashed((die) => line({ say, send: call("mail", die) }));
  await expectSame(flow, await recorded(flow, { store }), "cut");
  const whole = await recorded(flow, { store }, () => flow.resume("run", { store, takeOver: true }));
  expect((await expectSame(flow, whole)).mail).toBe("again");
});

test.each([true, false])("a destructive tool cut off by a crash, and run again: %s", async (again) => {
  const options = withModel({ tool: "pay" }, "Done.");
  const botOf = (die) => agent({ approve: () => true, tools: [toolOf("pay", die, { destructive: true })] });
  const { flow, store } = await crashed(
    (die) => line({ bot: botOf(die).node({ prompt: "Pay", into: "text" }) }),
    options,
  );
  const resume = (more) => () => flow.resume("run", { store, ...options, ...more });
  await expectSame(flow, await recorded(flow, { store }, resume({ takeOver: true })), "cut");
  await expectSame(flow, await recorded(flow, { store }, resume({ answer: again })));
});

test.each([
  ["a limit on steps", { maxSteps: 1 }],
  ["a budget", { budget: { requests: 0 } }],
  ["an abort before any step", { signal: AbortSignal.abort() }],
])("a run stopped by %s replays as far as it went", async (_, stop) => {
  const flow = line({ count, say });
  await expectSame(flow, await recorded(flow, { ...withModel("1"), ...stop }), "cut");
});

test.each([0, 1, 2])("a fork after %i steps, on an onError route too", async (after) => {
  const store = memoryStore();
  const flow = line({ boom, recover, say }, { policies: { boom: { onError: "recover" } } });
  await flow.run({}, { id: "first", store });
  await flow.fork("first", { id: "run", store, after, edit: { edited: true } });
  expect(await expectSame(flow, await recorded(flow, { store }))).toMatchObject({ edited: true, said: "hello" });
});

test("any mix of failures, retries, questions and resumes", async () => {
  const chances = fc.array(fc.integer({ min: 0, max: 9 }), { minLength: 60, maxLength: 60 });
  const shape = fc.record({
    chances,
    attempts: fc.integer({ min: 1, max: 3 }),
    resumes: fc.nat(6),
    recovers: fc.boolean(),
  });
  const holds = async ({ chances, attempts, resumes, recovers }) => {
    async function flaky() {
      const chance = chances.pop() ?? 9;
      for (let turns = chance % 3; turns > 0; turns--) await new Promise((resolve) => setImmediate(resolve));
      if (chance < 2) throw new Error(`failure ${chances.length}`);
      return chance < 5 ? "words" : String(chances.length);
    }
    const policy = { maxAttempts: attempts, backoffMs: 0 };
    const inner = line({ count, get: call("page", flaky) }, { name: "inner", policies: { count: policy } });
    const item = async (name, _state, ctx) => [
      (await inner.run({}, { ctx })).state.n,
      name === "b" && (await confirm(ctx)),
      await ctx.record("last", flaky),
    ];
    const flow = line(
      { count, fan: each({ items: () => ["a", "b", "c"], run: item, into: "all", concurrency: 2 }), recover },
      {
        edges: { fan: recovers ? "end" : "recover" },
        policies: { count: policy, fan: { ...policy, ...(recovers && { onError: "recover" }) } },
      },
    );
    const deps = { model: flaky };
    const resume = async (store) => {
      const { status, questions } = await store.load("run");
      return flow.resume("run", { store, deps, ...(status === "paused" && questions.length > 0 && { answer: true }) });
    };
    const recording = await recorded(flow, { deps }, ...Array(resumes).fill(resume));
    await expectSame(flow, recording, recording.ending);
  };
  await fc.assert(fc.asyncProperty(shape, holds), {
    seed: 6,
    numRuns: 80,
    endOnFailure: true,
  });
});

test("branches that fail together, each after its own number of nested steps, with retries", async () => {
  const branch = fc.record({ depth: fc.nat(2), turns: fc.nat(3), failures: fc.nat(3) });
  const shape = fc.record({ branches: fc.array(branch, { minLength: 2, maxLength: 4 }), attempts: fc.nat(2) });
  const holds = async ({ branches, attempts }) => {
    function nodeOf({ depth, turns, failures }, index) {
      if (depth > 0) {
        const inner = line({ work: nodeOf({ depth: depth - 1, turns, failures }, index) }, { name: "inner" });
        return inner.node({ input: () => ({}), into: `inner${index}` });
      }
      let tries = 0;
      return call(`page${index}`, async () => {
        const tried = ++tries;
        for (let left = turns; left > 0; left--) await new Promise((resolve) => setImmediate(resolve));
        if (tried <= failures) throw new Error(`branch ${index} failed in try ${tried}`);
        return tried;
      });
    }
    const all = parallel(Object.fromEntries(branches.map((branch, index) => [`b${index}`, nodeOf(branch, index)])));
    const flow = line({ all }, { policies: { all: { maxAttempts: attempts + 1, backoffMs: 0 } } });
    const recording = await recorded(flow);
    await expectSame(flow, recording, recording.ending);
  };
  await fc.assert(fc.asyncProperty(shape, holds), { seed: 11, numRuns: 150, endOnFailure: true });
});
