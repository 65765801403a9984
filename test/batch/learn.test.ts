// Reviewed nodes from a user's side: learn, a batch that starts again, and evaluation.
import { readFileSync, rmSync } from "node:fs";
import { checkedAnswersOf, confusionsOf, curveOf, writeResults } from "@loopwright/batch";
import { checkedAnswers } from "@loopwright/nodes";
import { stringify } from "csv-stringify/sync";
import { each, memoryStore, parallel, workflow } from "loopwright";
import {
  answerQuestions,
  batch,
  evaluate,
  forgetCheckedAnswers,
  learn,
  readTable,
  writeQuestions,
  writeReport,
} from "loopwright/batch";
import { cascade, generate, structured } from "loopwright/nodes";
import { describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { all, folder, single } from "./setup.ts";

const place = { workflow: "numbers", node: "read" };
const Read = z.object({ n: z.int(), note: z.string().optional() });
const review = { accuracy: 0.75, spotChecks: 0 };

/** Reads the number in "easy 7" and is sure of it. Of "hard 7" it is unsure, and says 0. */
function reader(id = "reader") {
  const requests = [];
  function model({ messages }) {
    requests.push(messages);
    const [, kind, n] = /(easy|hard) (\d+)/.exec(messages.at(-1).content);
    const content = JSON.stringify({ n: kind === "easy" ? Number(n) : 0 });
    const logprobs = [{ token: content, logprob: kind === "easy" ? -0.1 : -2 }];
    return { message: { role: "assistant", content }, finish: "stop", logprobs };
  }
  return Object.assign(model, { id, requests });
}

function flowOf(options = {}, after = undefined) {
  const read = structured({ schema: Read, prompt: (s) => s.text, model: reader(), review, into: "read", ...options });
  return workflow({
    name: "numbers",
    state: z.object({ text: z.string(), read: Read.optional() }),
    start: "read",
    nodes: { read, ...(after && { after }) },
    edges: after ? { read: "after", after: "end" } : { read: "end" },
  });
}

const casesOf = (kind, from, count) =>
  Array.from({ length: count }, (_, i) => ({
    input: { text: `${kind} ${from + i}` },
    expected: { read: { n: from + i } },
  }));
const enough = [...casesOf("easy", 100, 24), ...casesOf("hard", 100, 8)];

describe("learn", () => {
  test("says what is needed, and then what passes. It runs nothing after the node, and leaves no run", async () => {
    const [store, after] = [memoryStore(), vi.fn()];
    const flow = flowOf({}, after);
    const [few] = (await learn(flow, { store, cases: casesOf("easy", 1, 3) })).nodes;
    expect(few).toMatchObject({ ...place, checked: 3, share: 0, untried: 0 });
    expect(few.needed).toBeGreaterThan(10);
    expect(await learn(flow, { store, cases: enough })).toMatchObject({
      count: 32,
      failed: [],
      usage: { requests: 32 },
    });
    const [standing] = (await learn(flow, { store })).nodes;
    expect(standing).toMatchObject({ checked: 35, score: 1 });
    expect(standing.share).toBeCloseTo(27 / 35);
    expect([after.mock.calls, await store.list()]).toEqual([[], []]);
    expect((await flow.run({ text: "easy 9" }, { store })).status).toBe("done");
    expect((await flow.run({ text: "hard 9" }, { store })).status).toBe("paused");
  });

  test("does not judge a cascade's second model by the easy cases that the first now takes", async () => {
    // The first finds no value in a hard case. The second is right on the easy ones too, and is as sure of the others.
    const first = (request) => (request.messages.at(-1).content.startsWith("hard") ? "Hm" : reader()(request));
    const second = (request) => reader()(request).message.content;
    const [store, flow] = [memoryStore(), flowOf({ model: cascade([first, second]), maxAttempts: 1 })];
    await learn(flow, { store, concurrency: 50, cases: [...casesOf("easy", 100, 46), ...casesOf("hard", 100, 2)] });
    expect((await flow.run({ text: "easy 9" }, { store })).status).toBe("done");
    expect((await flow.run({ text: "hard 9" }, { store })).status).toBe("paused");
  });

  test("names each case that gives no whole answer, and keeps the others", async () => {
    const cases = folder().file(
      "cases.csv",
      "text,expected.read.n,expected.read.note\neasy 1,1,null\neasy 2,,Hm\neasy 3,x,\n",
    );
    const store = memoryStore();
    const { count, failed } = await learn(flowOf(), { store, cases: readTable(cases) });
    expect([count, failed.map(({ name }) => name)]).toEqual([1, ["case 3", "case 4"]]);
    expect(await checkedAnswers(store, place).list()).toMatchObject([{ output: { n: 1 }, state: { text: "easy 1" } }]);
    await expect(learn(flowOf({ review: undefined }), { store: memoryStore() })).rejects.toThrow('has "review"');
  });

  test("after a new prompt, checked answers are evidence again once they have been tried again", async () => {
    const store = memoryStore();
    await learn(flowOf(), { store, cases: enough });
    const model = reader();
    const edited = flowOf({ model, prompt: (s) => `Read this: ${s.text}` });
    expect((await edited.run({ text: "easy 1" }, { store })).status).toBe("paused");
    expect((await learn(edited, { store })).nodes).toMatchObject([{ untried: 32, share: 0 }]);
    expect((await learn(edited, { store, retry: true })).nodes).toMatchObject([{ checked: 32, untried: 0, score: 1 }]);
    expect(model.requests).toHaveLength(33);
  });

  test("finds the answers of branches, of items and of recipes", async () => {
    const shared = { schema: Read, model: reader(), review };
    const flow = workflow({
      name: "numbers",
      state: z.object({ texts: z.array(z.string()), first: Read.optional(), items: z.array(Read).optional() }),
      start: "fork",
      nodes: {
        fork: parallel({
          head: structured({
            ...shared,
            prompt: (s) => s.texts[0],
            into: (s, first) => {
              s.first = first;
            },
          }),
        }),
        map: each({ items: (s) => s.texts, run: structured({ ...shared, prompt: (text) => text }), into: "items" }),
      },
      edges: { fork: "map", map: "end" },
    });
    const store = memoryStore();
    const cases = [
      { input: { texts: ["hard 1", "hard 2"] }, expected: { first: { n: 1 }, items: [{ n: 1 }, { n: 2 }] } },
    ];
    expect((await learn(flow, { store, cases, retry: true })).failed).toEqual([]);
    expect(
      (await checkedAnswersOf(flow, store).list()).map(({ node, text, output }) => [node, text, output.n]),
    ).toEqual([
      ["fork/head", "hard 1", 1],
      ["map", "hard 1", 1],
      ["map", "hard 2", 2],
    ]);
  });

  test("checked answers are corrected, exported as cases, and forgotten", async () => {
    const [store, flow, { path }] = [memoryStore(), flowOf(), folder()];
    const onQuestion = () => ({ n: 5 });
    await flow.run({ text: "hard 5" }, { store, onQuestion, user: "ann", id: "anns" });
    await flow.run({ text: "hard 66" }, { store, id: "alike" });
    await flow.run({ text: "hard 6" }, { store, onQuestion, id: "nobodys" });
    const checked = checkedAnswersOf(flow, store);
    const id = (await checked.list())[1].id.slice(0, 8);
    await expect(checked.correct(id, { n: "six" })).rejects.toThrow("no whole answer");
    await checked.correct(id, { n: 6 });
    // A case has no user, so Ann's text would be shown to everyone who learnt it.
    expect(await checked.write(path("cases.csv"))).toEqual({ count: 1, leftOut: 1 });
    await expect(checked.write(path("cases.csv"))).rejects.toThrow("already exists");
    expect(await forgetCheckedAnswers(store, { user: "ann" })).toMatchObject({ count: 1, runs: ["anns"] });
    expect(await all(readTable(path("cases.csv")))).toEqual([{ text: "hard 6", "expected.read.n": "6" }]);
    expect(await checked.remove(id)).toMatchObject({ count: 1, runs: ["nobodys"] });
  });
});

describe("a batch that starts again", () => {
  async function setUp(flow) {
    const [store, { path, file }] = [memoryStore(), folder()];
    const inputs = ["easy 1", "easy 2", "hard 3"].map((text) => ({ text }));
    const run = (options = {}, own = flow) => all(batch(own, inputs, { store, concurrency: 1, ...options }));
    await run();
    await writeQuestions(path("review.csv"), { store });
    const sheet = await all(readTable(path("review.csv")));
    await learn(flow, { store, cases: enough });
    const filled = [
      { ...sheet[0], checked: "x" },
      { ...sheet[1], "answer.n": 22, checked: "x" },
    ];
    const saved = file("filled.csv", stringify(filled, { header: true }));
    const send = async (more) => (await answerQuestions(flow, saved, { store, ...more })).map(({ answer }) => answer);
    return { store, run, sheet, saved, send };
  }

  test("closes the reviews that can now pass, and a late correction is learnt and wins", async () => {
    const flow = flowOf();
    const { store, run, sheet, saved, send } = await setUp(flow);
    expect(sheet[0]).toMatchObject({
      "data.text": "easy 1",
      "data.why": expect.stringContaining("sure"),
      "answer.n": "1",
    });
    const onProgress = vi.fn();
    expect((await run({ onProgress })).map(({ status }) => status)).toEqual(["done", "done", "paused"]);
    expect(onProgress.mock.lastCall).toMatchObject([{ closed: 2 }]);
    expect(await checkedAnswers(store, place).list()).toHaveLength(32);
    await expect(writeQuestions(saved, { store })).rejects.toThrow("has not taken yet");
    expect([await send(), await send()]).toEqual([
      ["taken", "taken"],
      ["earlier", "earlier"],
    ]);
    expect((await checkedAnswers(store, place).list()).at(-1)).toMatchObject({ text: "easy 2", output: { n: 22 } });
    expect((await run()).map(({ state }) => state?.read.n)).toEqual([1, 22, undefined]);
    expect((await run({ redo: true }, flowOf({ system: "Read.", review: "all" })))[1].state.read.n).toBe(22);
  });

  test("names a late correction on which later steps depended", async () => {
    const { run, send } = await setUp(flowOf({}, () => {}));
    await run();
    expect(await send()).toEqual(["taken", "late"]);
    expect((await run())[1]).toMatchObject({
      state: { read: { n: 2 } },
      doubts: [{ reason: expect.stringContaining("22") }],
    });
  });

  test("adds a late correction to the table of cases", async () => {
    const { run, send } = await setUp(flowOf());
    const cases = folder().path("cases.csv");
    await run();
    await send({ cases });
    expect(await all(readTable(cases))).toMatchObject([
      { text: "easy 1", "expected.read.n": "1" },
      { text: "easy 2", "expected.read.n": "22" },
    ]);
  });

  test("never closes a review that is drawn as a spot check", async () => {
    const { run } = await setUp(flowOf({ review: { ...review, spotChecks: 1 } }));
    expect((await run()).map(({ status }) => status)).toEqual(["paused", "paused", "paused"]);
  });
});

describe("the results so far", () => {
  async function resultsOf(flow, store) {
    const path = folder().path("results.csv");
    await writeResults(path, flow, { store });
    return (await all(readTable(path))).map((row) => [row.Id, row.text, row["read.n"], row.status]);
  }

  test("have each row once, with its own columns and its corrections, and then the other runs", async () => {
    const [store, model, { file }] = [memoryStore(), reader(), folder()];
    const table = file("in.csv", "Id,text\nA,easy 1\nB,easy 1\nC,hard 3\n");
    const flow = flowOf({ model, review: "all" });
    const quiet = { store, onProgress() {} };
    await all(batch(flowOf({ review: undefined }), readTable(table), { ...quiet, name: "earlier" }));
    await all(batch(flowOf({ review: undefined }), readTable(table), quiet));
    const [, second] = await all(batch(flow, readTable(table), { ...quiet, redo: true }));
    await flow.resume(second.id, { store, answers: { [second.questions[0].id]: { n: 11 } } });
    await flow.run({ text: "easy 4" }, { store, onQuestion: () => ({ n: 4 }) });
    await evaluate(flow, { store, cases: casesOf("easy", 5, 1) });
    file("in.csv", "Id,text\nA,easy 1\nB,easy 1\nC,hard 3\nD,easy 6\n");
    const calls = model.requests.length;
    expect(await resultsOf(flow, store)).toEqual([
      ["A", "easy 1", null, "paused"],
      ["B", "easy 1", "11", "done"],
      ["C", "hard 3", null, "paused"],
      ["D", "easy 6", null, "skipped"],
      [null, "easy 4", "4", "done"],
    ]);
    expect(model.requests).toHaveLength(calls);
  });

  test("show a row's input once its file is gone", async () => {
    const [store, flow] = [memoryStore(), flowOf({ review: undefined })];
    const table = folder().file("in.csv", "Id,text\nA,easy 1\nB,no number\n");
    await all(batch(flow, readTable(table), { store }));
    rmSync(table);
    expect(await resultsOf(flow, store)).toEqual([
      [undefined, "easy 1", "1", "done"],
      [undefined, "no number", null, "failed"],
    ]);
  });
});

describe("an evaluation", () => {
  test("says how much needs no person, and learns nothing", async () => {
    const [store, flow, { path }] = [memoryStore(), flowOf(), folder()];
    await learn(flow, { store, cases: enough });
    const before = await learn(flow, { store });
    const report = await evaluate(flow, {
      store,
      cases: [...casesOf("easy", 1, 6), ...casesOf("hard", 1, 1), ...casesOf("hard", 1, 1)],
    });
    expect(report).toMatchObject({ score: 0.75, automatic: { share: 0.75, score: 1 } });
    expect(curveOf(report)).toEqual([
      { share: 0.75, score: 1 },
      { share: 1, score: 0.75 },
    ]);
    expect(confusionsOf(report)).toEqual([{ path: "read.n", expected: 1, got: 0, count: 2 }]);
    expect(await learn(flow, { store })).toEqual(before);
    await writeReport(path("report.html"), report);
    expect(readFileSync(path("report.html"), "utf8")).toMatch(/Need no person.*75\.0%.*<polyline.*<circle.*Commonest/s);
  });

  test("never shows a case its own answer", async () => {
    const [store, model] = [memoryStore(), reader()];
    const cases = casesOf("hard", 1, 2);
    const examples = cases.map(({ input, expected }) => ({ input: input.text.toUpperCase(), output: expected.read }));
    const plain = single({ text: z.string(), read: Read.optional() }, async ({ text }) => ({
      read: (await generate({ schema: Read, prompt: text, model, examples })).output,
    }));
    await learn(flowOf(), { store, cases });
    for (const flow of [plain, flowOf({ model })]) await evaluate(flow, { store, cases: cases.slice(0, 1) });
    const asked = model.requests.map((messages) =>
      messages.filter(({ role }) => role === "user").map(({ content }) => content),
    );
    expect(asked).toEqual([
      ["HARD 2", "hard 1"],
      ["hard 2", "hard 1"],
    ]);
  });
});
