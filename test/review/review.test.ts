import { checkedAnswers, closeIfSure, decisionOf, reviewedPlaces, standingOf, TRIAL_LABELS } from "@loopwright/nodes";
import { each, memoryStore, parallel, workflow } from "loopwright";
import { cascade, structured, text } from "loopwright/nodes";
import { exportRun, replay, scripted } from "loopwright/testing";
import { describe, expect, test } from "vitest";
import { z } from "zod";

const place = { workflow: "sums", node: "add" };
const Sum = z.object({ sum: z.int() });

function flowOf(options) {
  return workflow({
    name: "sums",
    state: z.object({ task: z.string(), result: z.any().optional() }),
    start: "add",
    nodes: { add: structured({ schema: Sum, prompt: (s) => s.task, into: "result", ...options }) },
    edges: { add: "end" },
  });
}

const numberIn = (task) => Number(task.match(/\d+/)[0]);

/** Answers "case 7" with 7, and keeps its requests. */
function echo(id = "echo", answer = numberIn) {
  const requests = [];
  const model = async ({ messages }) => {
    requests.push(messages);
    return JSON.stringify({ sum: answer(messages.at(-1).content) });
  };
  return Object.assign(model, { id, requests });
}

/** Runs cases with a reviewer who knows the right answer, and gives the numbers of those that were asked about. */
async function work(flow, store, from, to, options = {}) {
  const asked = [];
  for (let n = from; n < to; n++) {
    const onQuestion = () => asked.push(n) && { sum: n };
    await flow.run({ task: `case ${n}` }, { store, id: `run-${n}`, onQuestion, ...options });
  }
  return asked;
}

describe('"all" and "doubts"', () => {
  test("a correction becomes the output and a checked answer, with no second call", async () => {
    const [store, model] = [memoryStore(), echo()];
    const flow = flowOf({ model, review: "all" });
    const paused = await flow.run({ task: "case 1" }, { store, id: "a" });
    expect(paused.questions).toMatchObject([{ name: "review", suggestion: { sum: 1 }, data: { text: "case 1" } }]);
    await expect(flow.resume("a", { store, answer: { sum: "many" } })).rejects.toMatchObject({
      code: "invalid_answer",
    });
    expect((await flow.resume("a", { store, answer: { sum: 2 } })).state.result).toEqual({ sum: 2 });
    expect(model.requests).toHaveLength(1);
    expect(await checkedAnswers(store, place).list()).toMatchObject([
      { text: "case 1", output: { sum: 2 }, run: "a", state: { task: "case 1" } },
    ]);
    expect(await reviewedPlaces(store)).toEqual([place]);
  });

  test("only an answer with a doubt is asked about, and the question says why", async () => {
    const schema = z.object({ port: z.string().optional() });
    const options = { schema, prompt: "Which port?", source: (s) => s.task, review: "doubts" };
    const run = (reply) =>
      flowOf({ ...options, model: scripted([reply]) }).run({ task: "We sail to Brest." }, { store: memoryStore() });
    expect((await run('{"port":"Brest"}')).status).toBe("done");
    expect((await run('{"port":"Oslo"}')).questions[0].data.reasons.join()).toMatch(/port: .*Oslo/);
  });

  test("a model that gives nothing usable leads to an empty question, and is not asked again", async () => {
    const [store, model] = [memoryStore(), echo("bad", () => "lots")];
    const flow = flowOf({ model, review: "doubts", maxAttempts: 1 });
    const { questions } = await flow.run({ task: "case 1" }, { store, id: "a" });
    expect(questions[0].suggestion).toBeUndefined();
    expect((await flow.resume("a", { store, answer: { sum: 1 } })).state.result).toEqual({ sum: 1 });
    expect(model.requests).toHaveLength(1);
  });

  test("a transform runs once on a person's answer, which is kept as it was given", async () => {
    const store = memoryStore();
    const schema = z.object({ sum: z.int().transform((n) => n * 100) });
    const onQuestion = ({ suggestion }) => ({ sum: suggestion.sum + 1 });
    const { state } = await flowOf({ schema, model: echo(), review: "all" }).run({ task: "1" }, { store, onQuestion });
    expect(state.result).toEqual({ sum: 200 });
    expect((await checkedAnswers(store, place).list())[0].output).toEqual({ sum: 2 });
  });

  test("the items of an each share their checked answers, and the branches of a parallel do not", async () => {
    const store = memoryStore();
    const ask = (into) => text({ model: async () => "Hi", prompt: "Greet.", review: "all", into });
    const greet = text({ model: async () => "Hi", prompt: (name) => `Greet ${name}.`, review: "all" });
    const { state } = await workflow({
      name: "w",
      state: z.object({ a: z.string().optional(), b: z.string().optional(), all: z.array(z.string()).optional() }),
      start: "both",
      nodes: {
        both: parallel({ a: ask("a"), b: ask("b") }),
        many: each({ items: () => ["Al", "Bo"], run: greet, into: "all" }),
      },
      edges: { both: "many", many: "end" },
    }).run({}, { store, onQuestion: () => "Hello" });
    expect(state).toEqual({ a: "Hello", b: "Hello", all: ["Hello", "Hello"] });
    expect((await reviewedPlaces(store)).map(({ node }) => node)).toEqual(["both/a", "both/b", "many"]);
  });

  test.each([[{ accuracy: 95 }], [{ accuracy: 1 }], [{ accuracy: 0.9, spotchecks: 0 }], ["some"], [{}]])(
    "review: %j is refused",
    (review) => expect(() => flowOf({ review })).toThrow(/review/),
  );
});

describe("{ accuracy }", () => {
  const review = { accuracy: 0.8, spotChecks: 0 };

  test("everything is asked about until there is evidence, which takes as long as the standing says", async () => {
    const store = memoryStore();
    const flow = flowOf({ model: echo(), review });
    await work(flow, store, 0, 5);
    const { needed } = await standingOf(store, place);
    const asked = await work(flow, store, 5, 40);
    expect(Math.abs(asked.length - needed)).toBeLessThanOrEqual(2);
    expect(await standingOf(store, place)).toMatchObject({ checked: asked.length + 5, share: 1, score: 1, needed: 0 });
  });

  test("a change of prompt, of what it quotes, of schema or of model makes the evidence void", async () => {
    const store = memoryStore();
    const promptWith = (rules) => (s) => `${rules} ${s.task}`;
    const base = { model: echo(), review, prompt: promptWith("Add.") };
    await work(flowOf(base), store, 0, 25);
    const changes = [
      {},
      { prompt: promptWith("Add up.") },
      { system: "Be quick." },
      { schema: Sum.describe("A sum") },
      { model: echo("other") },
    ];
    const asked = [];
    for (const [i, change] of changes.entries())
      asked.push(...(await work(flowOf({ ...base, ...change }), store, 30 + i, 31 + i)));
    expect(asked).toEqual([31, 32, 33, 34]);
  });

  test("a case that comes again gets its checked answer, and is no more evidence", async () => {
    const [store, model] = [memoryStore(), echo("wrong", () => 0)];
    const flow = flowOf({ model, review });
    await work(flow, store, 1, 2);
    expect((await flow.run({ task: "case 1" }, { store })).state.result).toEqual({ sum: 1 });
    expect(model.requests).toHaveLength(1);
    expect(await standingOf(store, place)).toMatchObject({ checked: 1, evidence: 1, share: 0 });
  });

  test("a checked answer is neither given nor shown again once the model is told something else", async () => {
    const [store, model] = [memoryStore(), echo("wrong", () => 0)];
    const flow = flowOf({ model, review, system: (_s, ctx) => `The rate is ${ctx.deps.rate}.` });
    await work(flow, store, 1, 2, { deps: { rate: 1 } });
    const { status, questions } = await flow.run({ task: "case 1" }, { store, deps: { rate: 2 } });
    expect([status, questions[0].suggestion]).toEqual(["paused", { sum: 0 }]);
    expect(JSON.stringify(model.requests[1]).match(/case 1/g)).toHaveLength(1);
  });

  test("two questions about one source are two checked answers, each with its own evidence", async () => {
    const store = memoryStore();
    const model = scripted(['{"sum":1}', '{"sum":2}']);
    await work(flowOf({ model, review, source: () => "It is 1, or else 2." }), store, 1, 3);
    const checked = await checkedAnswers(store, place).list();
    expect(checked.map(({ output, trials }) => [output.sum, trials.length]).sort()).toEqual([
      [1, 1],
      [2, 1],
    ]);
  });

  test("correcting or deleting checked answers changes what passes", async () => {
    const store = memoryStore();
    await work(flowOf({ model: echo(), review }), store, 0, 25, { user: "u" });
    const checked = checkedAnswers(store, place);
    const [first] = await checked.list();
    await checked.correct(first.id, { sum: -1 });
    expect((await standingOf(store, place)).share).toBe(0);
    await expect(checked.remove({ user: undefined })).rejects.toThrow(/undefined/);
    await checked.remove({ user: "u" });
    expect(await standingOf(store, place)).toMatchObject({ checked: 0, evidence: 0 });
  });

  test("a user's text is an example for that user alone, but evidence for all", async () => {
    const [store, model] = [memoryStore(), echo()];
    const flow = flowOf({ model, review });
    await work(flow, store, 0, 25, { user: "u" });
    expect(model.requests.at(-1).length).toBeGreaterThan(2);
    expect(await work(flow, store, 30, 31, { user: "v" })).toEqual([]);
    expect(await work(flow, store, 31, 32)).toEqual([]);
    for (const messages of model.requests.slice(-2))
      expect(messages.filter(({ role }) => role === "user")).toHaveLength(1);
  });

  test("a resume and a replay keep the decision, whatever has been learnt since", async () => {
    const [store, model] = [memoryStore(), echo()];
    const flow = flowOf({ model, review });
    await flow.run({ task: "case 99" }, { store, id: "early" });
    await work(flow, store, 0, 25);
    const calls = model.requests.length;
    expect((await flow.resume("early", { store })).status).toBe("paused");
    await flow.resume("early", { store, answer: { sum: 5 } });
    expect((await replay(flow, await exportRun(store, "early"))).state.result).toEqual({ sum: 5 });
    expect((await replay(flow, await exportRun(store, "run-24"))).state.result).toEqual({ sum: 24 });
    expect(model.requests).toHaveLength(calls);
  });

  test("an open review that can pass now is closed and teaches nothing, but a spot check stays open", async () => {
    const store = memoryStore();
    const flow = flowOf({ model: echo(), review });
    const early = await flow.run({ task: "case 99" }, { store, id: "early" });
    const close = async (id) => {
      const run = await store.load(id);
      return closeIfSure(flow, store, run, run.questions[0]);
    };
    expect(await close("early")).toBeUndefined();
    const { length } = await work(flow, store, 0, 25);
    await flow.resume("early", { store, ...(await close("early")) });
    expect(await checkedAnswers(store, place).list()).toHaveLength(length);

    const checking = flowOf({ model: echo(), review: { ...review, spotChecks: 1 } });
    const [question] = (await checking.run({ task: "case 98" }, { store, id: "spot" })).questions;
    expect(question.data.reasons).toEqual(early.questions[0].data.reasons);
    expect(decisionOf(await store.load("spot"), question).outcome).toBe("spot_check");
    expect(await close("spot")).toBeUndefined();
  });

  test("a trial asks nobody, learns nothing and is not shown its own case", async () => {
    const [store, model] = [memoryStore(), echo()];
    const flow = flowOf({ model, review, examples: [{ input: "Case 1", output: { sum: 1 } }] });
    await work(flow, store, 1, 3);
    expect(await work(flow, store, 1, 2, { id: "trial", labels: TRIAL_LABELS })).toEqual([]);
    expect(model.requests.at(-1).filter(({ role }) => role === "user")).toMatchObject([
      { content: "case 2" },
      { content: "case 1" },
    ]);
    expect((await store.load("trial")).events.find(({ type }) => type === "review").outcome).toBe("unsure");
  });

  test("a cascade stops at the cheap model once that has earned it", async () => {
    const [store, cheap, dear] = [memoryStore(), echo("cheap"), echo("dear")];
    const asked = await work(flowOf({ model: cascade([cheap, dear]), review }), store, 0, 40);
    expect([cheap.requests.length, dear.requests.length]).toEqual([40, asked.length]);
    expect(asked.length).toBeLessThan(30);
  });
});
