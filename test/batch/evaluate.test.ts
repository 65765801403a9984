import { readFileSync } from "node:fs";
import { JSDOM } from "jsdom";
import { memoryStore } from "loopwright";
import { compare, evaluate, judge, readExamples, readTable, writeReport } from "loopwright/batch";
import { agent, ModelError, modelCache } from "loopwright/nodes";
import { mockServer, scripted } from "loopwright/testing";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { folder, single } from "./setup.ts";

const Ticket = z.object({ team: z.string(), urgent: z.boolean(), note: z.string().optional() });
const sorting = single({ text: z.string(), ticket: Ticket.optional() }, async (s, ctx) => {
  ctx.count({ costUsd: 0.5 });
  if (s.text === "throw") throw new Error("broken");
  return { ticket: { team: s.text, urgent: false } };
});
const caseOf = (text, ticket) => ({ input: { text }, expected: { ticket } });

test("a case scores the share of its expected values that are equal, and a failed run scores 0", async () => {
  const cases = [
    caseOf("a", { team: "a", note: null }),
    caseOf("b", { team: "b", urgent: true }),
    caseOf("throw", { team: "c", note: null }),
  ];
  const report = await evaluate(sorting, { cases });
  expect(report).toMatchObject({ score: 0.5, usage: { costUsd: 1.5 } });
  expect(report.fields).toEqual({ "ticket.team": 2 / 3, "ticket.note": 0.5, "ticket.urgent": 0 });
  expect(report.cases).toMatchObject([
    { score: 1, wrong: [], got: { ticket: { team: "a" } } },
    { score: 0.5, wrong: [{ path: "ticket.urgent", expected: true, got: false }] },
    { score: 0, status: "failed", error: { code: "node_failed" } },
  ]);
  expect(JSON.parse(JSON.stringify(report))).toEqual(report);
});

test.each(
  Object.entries({
    "cases.csv":
      "Text,Expected.Ticket.Team,expected ticket urgent,expected.ticket.note,comment\n007,007,yes,null,x\nunlabelled,,,,",
    "cases.jsonl": JSON.stringify(caseOf("007", { team: "007", urgent: true, note: null })),
    "cases.json": JSON.stringify([caseOf("007", { team: "007", urgent: true, note: null })]),
  }),
)("cases and examples come from %s", async (name, content) => {
  const path = folder().file(name, content);
  const report = await evaluate(sorting, { cases: readTable(path), onProgress() {} });
  expect(report.fields).toEqual({ "ticket.team": 1, "ticket.urgent": 0, "ticket.note": 1 });
  expect(await readExamples(path, { input: "text", output: "ticket", schema: Ticket })).toEqual([
    { input: "007", output: { team: "007", urgent: true } },
  ]);
});

test("examples that are missing or incomplete are refused", async () => {
  const { file, path } = folder();
  const options = { input: "text", output: "ticket", schema: Ticket };
  await expect(readExamples(file("a.csv", "text,expected.ticket.team\nx,y"), options)).rejects.toThrow(
    "row 2: expected.ticket.urgent",
  );
  await expect(readExamples(path("none.csv"), options)).rejects.toThrow("no such file");
});

test("a misspelt expected value is refused before anything runs", async () => {
  const store = memoryStore();
  const cases = readTable(folder().file("cases.csv", "text,expected.ticket.taem\na,a"));
  await expect(evaluate(sorting, { cases, store })).rejects.toThrow('Did you mean "expected.ticket.team"?');
  await expect(
    evaluate(sorting, { cases: [caseOf("a", { team: "a" }), caseOf("a", { taem: "a" })], store }),
  ).rejects.toThrow("Case 2");
  await expect(evaluate(sorting, { cases: [{ input: { text: "a" } }], store })).rejects.toThrow(
    "No case has an expected value",
  );
  expect(await store.list()).toEqual([]);
});

test("every evaluation runs afresh, and a run that pauses is scored and leaves no question open", async () => {
  const store = memoryStore();
  const flow = single({ n: z.int().default(1) }, (_, ctx) => ctx.ask("ok", { prompt: "OK?", schema: z.object({}) }));
  const cases = [{ input: {}, expected: { n: 1 } }];
  const [first, second] = [await evaluate(flow, { cases, store }), await evaluate(flow, { cases, store })];
  expect(first.cases).toMatchObject([{ status: "paused", score: 1 }]);
  expect(second.cases[0].runId).not.toBe(first.cases[0].runId);
  expect((await store.load(first.cases[0].runId)).questions).toEqual([]);
  expect((await evaluate(flow, { cases })).score).toBe(1);
});

test("an agent is scored on its output", async () => {
  const cases = readTable(folder().file("cases.csv", "prompt,expected.output\n6 times 7,42\nA colour,red"));
  expect(await evaluate(agent(), { cases, model: () => "42" })).toMatchObject({ score: 0.5, fields: { output: 0.5 } });
});

test("a score function that throws, or gives no share, fails its case alone", async () => {
  const cases = ["0.25", "7", "x"].map((text) => ({ input: { text } }));
  const report = await evaluate(sorting, { cases, score: ({ got }) => JSON.parse(got.ticket.team) });
  expect(report.cases.map(({ score, error }) => error?.code ?? score)).toEqual([0.25, "score_failed", "score_failed"]);
});

test("a judge needs a model of its own, and one that fails is no regression", async () => {
  expect(() => judge({ rubric: "Be kind." })).toThrow('"model"');
  const cases = [..."abcdefgh"].map((text) => ({ input: { text } }));
  const before = await evaluate(sorting, { cases, score: () => 1 });
  const after = await evaluate(sorting, {
    cases,
    score: ({ input }) => input.text === "a" || Promise.reject(new Error("down")),
  });
  expect([after.score, compare(before, after)]).toMatchObject([1, { worse: [], same: 1, significant: false }]);
});

test("an answer is compared as its expected cell was read, and with an expected value from code exactly", async () => {
  const got = { text: " Se\u0300te\r\nport\n", n: 0.1 + 0.2, at: "2026-03-04T09:30:00.000Z", tags: ["a "] };
  const shape = { text: z.string(), n: z.number(), at: z.iso.datetime(), tags: z.array(z.string()) };
  const flow = single({ id: z.int(), got: z.object(shape).optional() }, () => ({ got }));
  const headers = Object.keys(shape).map((key) => `expected.got.${key}`);
  const cases = readTable(folder().file("c.csv", `id,${headers}\n1,"Sète\nport",0.3,2026-03-04 09:30,a`));
  const report = await evaluate(flow, { cases });
  const { input, expected } = report.cases[0];
  expect([report.score, (await evaluate(flow, { cases: [{ input, expected }] })).score]).toEqual([1, 0]);
});

test("equal cases are separate samples, and a second evaluation finds each in the cache", async () => {
  let calls = 0;
  const model = Object.assign(() => String(++calls), { id: "counting" });
  const cache = modelCache(folder().path("cache.db"));
  onTestFinished(() => cache.close());
  const cases = Array(3).fill({ input: { prompt: "Count" }, expected: { output: "1" } });
  const outputs = async () =>
    (await evaluate(agent(), { cases, model, deps: { cache }, concurrency: 1 })).cases.map(({ got }) => got.output);
  expect([await outputs(), await outputs()]).toEqual(Array(2).fill(["1", "2", "3"]));
});

test("a judge sees the rubric and the result, and its reasons and usage are reported", async () => {
  const content = JSON.stringify({ reason: "Half right.", meetsRubric: "partly" });
  const model = scripted([{ message: { role: "assistant", content }, finish: "stop", usage: { totalTokens: 9 } }]);
  const report = await evaluate(sorting, {
    cases: [{ input: { text: "abc" } }],
    score: judge({ rubric: "Be kind.", model }),
  });
  expect(report).toMatchObject({ score: 0.5, scoreUsage: { totalTokens: 9 }, cases: [{ reason: "Half right." }] });
  const [system, user] = model.requests[0].messages;
  expect(system.content).toContain("Be kind.");
  expect(JSON.parse(user.content)).toEqual({
    input: { text: "abc" },
    result: { ticket: { team: "abc", urgent: false } },
  });
});

test("a judge uses the cache, and one with no known price is refused under a cap on cost", async () => {
  const server = await mockServer(() => '{"reason": "Fine.", "meetsRubric": "yes"}');
  const cache = modelCache(folder().path("cache.db"));
  onTestFinished(() => Promise.all([server.close(), cache.close()]));
  const options = { cases: [caseOf("a", {})], score: judge({ rubric: "Be kind.", model: server.model }) };
  const capped = await evaluate(sorting, { ...options, totalBudget: { costUsd: 9 } });
  expect([capped.stopped.message, server.requests]).toEqual([expect.stringContaining("price"), []]);
  await evaluate(sorting, { ...options, deps: { cache } });
  const again = await evaluate(sorting, { ...options, deps: { cache } });
  expect([again.score, again.scoreUsage.cacheHits, server.requests.length]).toEqual([1, 1, 1]);
});

test("a judge stops at the total budget, and the cases that it has not scored are skipped", async () => {
  const message = { role: "assistant", content: '{"reason": "Fine.", "meetsRubric": "yes"}' };
  const model = () => ({ message, finish: "stop", usage: { totalTokens: 10 } });
  const cases = Array.from({ length: 12 }, (_, n) => ({ input: { n } }));
  const flow = single({ n: z.int() }, (_, ctx) => ctx.count({ totalTokens: 0 }));
  const report = await evaluate(flow, {
    cases,
    score: judge({ rubric: "x", model }),
    totalBudget: { totalTokens: 20 },
  });
  expect([report.scoreUsage.totalTokens, report.stopped.code]).toEqual([20, "budget_exceeded"]);
  expect(report.cases.filter(({ status }) => status === "skipped")).toHaveLength(10);
});

test("an expected empty object is a value like any other", async () => {
  const flow = single({ errors: z.record(z.string(), z.string()) });
  const cases = [{}, { x: "bad" }].map((errors) => ({ input: { errors }, expected: { errors: {} } }));
  expect((await evaluate(flow, { cases })).cases.map(({ score }) => score)).toEqual([1, 0]);
});

test("a report that stopped early says so", async () => {
  const cases = ["a", "b", "c"].map((text) => caseOf(text, { team: text }));
  expect(await evaluate(sorting, { cases, totalBudget: { costUsd: 1 } })).toMatchObject({
    score: 2 / 3,
    stopped: { code: "budget_exceeded" },
  });
  expect((await evaluate(sorting, { cases, totalBudget: { costUsd: 1.5 } })).stopped).toBeUndefined();
  const model = () => Promise.reject(new ModelError("provider_error", "No.", { reason: "auth" }));
  expect((await evaluate(sorting, { cases, score: judge({ rubric: "x", model }) })).stopped.code).toBe("auth");
});

const reportOf = (scores) => ({
  cases: scores.map((score, n) => ({ input: { n }, expected: {}, status: "done", score })),
});
const flipping = (up, down) =>
  compare(
    reportOf([...Array(up).fill(0), ...Array(down).fill(1)]),
    reportOf([...Array(up).fill(1), ...Array(down).fill(0)]),
  );

test("the paired test gives the exact binomial chance for right-or-wrong cases", () => {
  expect(flipping(5, 0)).toMatchObject({ pValue: 2 / 32, significant: false });
  expect(flipping(0, 6)).toMatchObject({ pValue: 2 / 64, significant: true, difference: -1 });
  expect(flipping(9, 1).pValue).toBe(22 / 1024);
  expect([flipping(3, 3).pValue, flipping(0, 0).pValue]).toEqual([1, 1]);
  // 40 more gains than losses in 400 is two standard deviations.
  expect(flipping(220, 180).pValue).toBeCloseTo(0.0455, 4);
  // Of the 8 choices of signs for 1, 0.5 and 0.25, four add up to 1.25 or more from 0.
  expect(compare(reportOf([0, 0, 0.25]), reportOf([1, 0.5, 0])).pValue).toBe(0.5);
});

test("cases are paired by their content, not their place", () => {
  const after = reportOf([1, 0, 1, 1]);
  after.cases.reverse();
  const { better, worse, same, unpaired } = compare(reportOf([0, 1, 1]), after);
  expect([better[0].after.input, worse[0].after.input, same, unpaired]).toEqual([{ n: 0 }, { n: 1 }, 1, 1]);
});

test("the HTML report shows got beside expected, keeps text as text, and needs no other file", async () => {
  const path = folder().path("report.html");
  const markup = '<img src="x"><script>1</script>';
  const report = await evaluate(sorting, {
    cases: [caseOf(markup, { team: "billing" })],
    model: Object.assign(() => "", { id: markup }),
  });
  await writeReport(path, [report, report], { baseline: report });
  const { document } = new JSDOM(readFileSync(path, "utf8")).window;
  expect([...document.querySelectorAll(".cases tbody td")].slice(3, 5).map((cell) => cell.textContent)).toEqual([
    "ticket.team: billing",
    `ticket.team: ${markup}`,
  ]);
  expect(document.querySelectorAll("script, img, link, [src], [href]")).toHaveLength(0);
});
