import { readFileSync, writeFileSync } from "node:fs";
import { stringify } from "csv-stringify/sync";
import { memoryStore } from "loopwright";
import { answerQuestions, batch, evaluate, readExamples, readTable, writeQuestions } from "loopwright/batch";
import { expect, test } from "vitest";
import { z } from "zod";
import { all, folder, single } from "./setup.ts";

const Ticket = z.object({
  team: z.enum(["billing", "shipping"]),
  refund: z.number().refine((n) => n !== 13, "unlucky"),
});
const reviewing = single({ text: z.string(), ticket: Ticket.optional() }, async (s, ctx) => ({
  ticket: await ctx.ask("ticket", { prompt: `Check ${s.text}`, data: { length: s.text.length }, schema: Ticket }),
}));

async function setUp(texts, flow = reviewing) {
  const { path, file } = folder();
  const store = memoryStore();
  const rowsNow = () =>
    all(
      batch(
        flow,
        texts.map((text) => ({ text })),
        { store, concurrency: 1 },
      ),
    );
  async function sheet() {
    await writeQuestions(path("review.xlsx"), { store });
    return all(readTable(path("review.xlsx")));
  }
  const save = (rows) =>
    file("filled.csv", stringify(rows, { header: true, delimiter: ";", cast: { boolean: String } }));
  const send = (rows, more) => answerQuestions(flow, save(rows), { store, ...more });
  await rowsNow();
  return { path, store, rowsNow, sheet, save, send };
}
const filled = (row, team, refund) => ({ ...row, "answer.team": team, "answer.refund": refund });
const outcomes = (results) => results.map(({ answer, error }) => error?.message ?? answer);

test("a sheet shows each question with its data, the run's input and what may be answered", async () => {
  expect(await (await setUp(["=a"])).sheet()).toEqual([
    {
      question: "Check =a",
      "input.text": "=a",
      "data.length": 2,
      "answer.team": null,
      "answer.refund": null,
      "allowed answers": 'team: "billing" or "shipping"\nrefund: a number',
      "question id": expect.any(String),
    },
  ]);
});

test("in a sorted sheet, empty rows stay open and a bad cell stops no other", async () => {
  const { sheet, send, rowsNow } = await setUp([..."abcdef"]);
  const [a, b, c, d, e, f] = await sheet();
  const results = await send([
    filled(f, "Shipping", "2,5"),
    filled(e, "biling", "1"),
    filled(d, "billing", ""),
    filled(c, "billing", "13"),
    b,
    filled(a, "billing", "1,250"),
  ]);
  expect(outcomes(results)).toEqual([
    "taken",
    'Column "answer.team": "biling" is not "billing" or "shipping".',
    expect.stringContaining('Column "answer.refund": the cell is empty'),
    expect.stringContaining("unlucky"),
    "empty",
    "taken",
  ]);
  expect((await rowsNow()).map(({ state, status }) => state?.ticket.refund ?? status)).toEqual([
    1.25,
    "paused",
    "paused",
    "paused",
    "paused",
    2.5,
  ]);
});

test("a sheet that is read twice does not answer the next question, even one with the same words", async () => {
  const twice = single({ text: z.string() }, async (_, ctx) => {
    for (const _ of [1, 2]) await ctx.ask("pay", { prompt: "Pay?", schema: z.boolean() });
  });
  const { sheet, send } = await setUp(["a"], twice);
  const [row] = await sheet();
  expect(await send([{ ...row, answer: "yes" }])).toMatchObject([{ answer: "taken", status: "paused" }]);
  expect(await send([{ ...row, answer: "yes" }])).toMatchObject([{ answer: "earlier", status: "paused" }]);
  expect(outcomes(await send([{ ...row, answer: "no" }]))).toEqual([
    expect.stringContaining("answered already, with true"),
  ]);
});

test("rows that contradict each other, or whose columns were sorted apart, answer nothing", async () => {
  const { sheet, send, store } = await setUp([..."abc"]);
  const [a, b, c] = await sheet();
  const results = await send([
    filled(a, "billing", 1),
    filled(a, "shipping", 1),
    filled({ ...b, "question id": c["question id"] }, "billing", 1),
    filled({ ...c, "question id": "" }, "billing", 1),
  ]);
  expect(outcomes(results).join("\n")).toMatch(
    /Row 3 gives another.*\nRow 2 gives another.*\n.*sorted\?\n.*"question id" is empty/,
  );
  expect(await store.list({ status: "paused" })).toHaveLength(3);
});

test("where every question has the same words, its input and data tell rows apart", async () => {
  const flow = single({ text: z.string() }, async (s, ctx) => {
    await ctx.ask("pay", {
      prompt: "Pay?",
      data: { euros: s.text.length * 1000.25, code: "007" },
      schema: z.boolean(),
    });
  });
  const { sheet, send } = await setUp(["one", "two", "three"], flow);
  const [one, two, three] = (await sheet()).map((row) => ({ ...row, answer: "yes" }));
  const resaved = { ...three, "data.euros": "5.001,3", "data.code": 7 };
  const rows = [{ ...one, "input.text": "two" }, { ...two, "data.euros": three["data.euros"] }, resaved];
  expect(outcomes(await send(rows))).toEqual([
    expect.stringContaining('"input.text"'),
    expect.stringContaining('"data.euros"'),
    "taken",
  ]);
});

test.each([
  ["A-1042", "A-2077", "a-1042"],
  ["1000001", "1000002", 1000001],
  ["4000123412341234", "5000123412341234", "4E+15"],
  ["555-1234", "555-4321", "555-1234 "],
  ["2026-03-04", "2026-03-05", "3/4/2026"],
  [true, false, "WAHR"],
  [0.91, 0.45, "0,9"],
  ["1250 EUR", "1259 EUR", "1.250,00 EUR"],
  ["$100", "€100", "$100.00"],
  ["09:30", "14:00", "9:30:00"],
  ["10.1.2", "10.4.7", "10.01.2002"],
  ["2026-03-04T09:30:15Z", "2026-03-04T14:00:00Z", "04.03.2026 09:30"],
  ["", "urgent", " "],
  [5000, "", "5,000"],
  ["urgent", "", "Urgent"],
  ["A+", "A-", "a+"],
  [["x", "y"], ["x", "z"], "x, y"],
])("the cell %j is told from %j, but may be saved as %j", async (value, other, resaved) => {
  const flow = single({ text: z.string() }, async (_, ctx) => {
    await ctx.ask("pay", { prompt: "Pay?", data: { value }, schema: z.boolean() });
  });
  const { sheet, send } = await setUp(["a", "a"], flow);
  const [first, second] = (await sheet()).map((row) => ({ ...row, answer: "yes" }));
  const rows = [
    { ...first, "data.value": String(other) },
    { ...second, "data.value": resaved },
  ];
  expect(outcomes(await send(rows))).toEqual([expect.stringContaining('"data.value"'), "taken"]);
});

test("a run whose model's name held a key goes on only once the model is named again", async () => {
  const { file, path } = folder();
  const [store, model] = [memoryStore(), "http://models.invalid/v1?key=5e1f0b7c9d2a4c6e#m"];
  await all(batch(reviewing, [{ text: "a" }], { store, model }));
  await writeQuestions(path("review.csv"), { store });
  const rows = (await all(readTable(path("review.csv")))).map((row) => filled(row, "billing", 1));
  const send = async (more) =>
    outcomes(
      await answerQuestions(reviewing, file("filled.csv", stringify(rows, { header: true })), { store, ...more }),
    );
  expect([await send(), await send({ model })]).toEqual([[expect.stringContaining("--model")], ["taken"]]);
});

test("a sheet does not answer a later run with the same id, or another workflow's run", async () => {
  const { sheet, send, save, store, rowsNow } = await setUp(["a"]);
  const rows = (await sheet()).map((row) => filled(row, "billing", 1));
  const other = single({}, undefined, { name: "other" });
  expect(outcomes(await answerQuestions(other, save(rows), { store }))).toEqual([
    expect.stringContaining('belongs to the workflow "single"'),
  ]);
  await send(rows);
  await store.prune();
  await rowsNow();
  expect(outcomes(await send(rows))).toEqual([expect.stringContaining("older than the run")]);
});

test("a sheet whose answers have not been sent, or another file, is not overwritten", async () => {
  const { sheet, save, store, path } = await setUp([..."ab"]);
  const saved = save([filled((await sheet())[0], "billing", 1)]);
  await expect(writeQuestions(saved, { store })).rejects.toThrow("has not taken yet");
  await answerQuestions(reviewing, saved, { store });
  expect(await writeQuestions(saved, { store })).toBe(1);
  writeFileSync(path("mine.csv"), "a,b\n1,2");
  await expect(writeQuestions(path("mine.csv"), { store })).rejects.toThrow("cannot be read as a review sheet");
});

test.each(["csv", "xlsx", "jsonl", "json"])(
  "answered rows become cases and examples in a .%s file, each once",
  async (extension) => {
    const { sheet, send, path } = await setUp(["007", "-b"]);
    const [a, b] = await sheet();
    const cases = path(`cases.${extension}`);
    await send([filled(a, "billing", "1,5")], { cases });
    await send([filled(a, "billing", "1,5"), filled(b, "shipping", "2")], { cases });
    const tickets = [
      { team: "billing", refund: 1.5 },
      { team: "shipping", refund: 2 },
    ];
    expect(await readExamples(cases, { input: "text", output: "ticket", schema: Ticket })).toEqual([
      { input: "007", output: tickets[0] },
      { input: "-b", output: tickets[1] },
    ]);
    expect(
      (await evaluate(reviewing, { cases: readTable(cases) })).cases.map(({ expected }) => expected.ticket),
    ).toEqual(tickets);
  },
);

test("an answer becomes the expected value of the key that it went to, and the user's own cases stay", async () => {
  const flow = single(
    { text: z.string(), ticket: z.object({ team: z.string() }).optional(), checked: z.boolean().default(false) },
    async (_, ctx) => ({
      ticket: { team: await ctx.ask("team", { prompt: "Team?", schema: z.string() }) },
      checked: true,
    }),
  );
  const { sheet, send, path } = await setUp(["a"], flow);
  const cases = path("cases.csv");
  writeFileSync(cases, "Text;Note;expected.ticket.team\nmine;keep;x\n");
  await send([{ ...(await sheet())[0], answer: "y" }], { cases });
  expect(readFileSync(cases, "utf8")).toMatch(
    /^Text;Note;expected.ticket.team;fromRun\r\nmine;keep;x;\r\na;;y;batch-\w+-1\r\n$/,
  );
});

test("a batch's total budget still holds for the rows that a sheet lets go on", async () => {
  let calls = 0;
  const flow = single({ n: z.int() }, async (_s, ctx) => {
    await ctx.ask("go", { prompt: "Go on?", schema: z.boolean() });
    await ctx.record("call", () => ctx.count({ credits: 100 }) ?? calls++);
  });
  const [store, { path, file }] = [memoryStore(), folder()];
  const inputs = Array.from({ length: 10 }, (_, n) => ({ n }));
  await all(batch(flow, inputs, { store, totalBudget: { credits: 250 } }));
  await writeQuestions(path("review.csv"), { store });
  const filled = (await all(readTable(path("review.csv")))).map((row) => ({ ...row, answer: "yes" }));
  const send = () =>
    answerQuestions(flow, file("a.csv", stringify(filled, { header: true })), { store, concurrency: 1 });
  expect((await send()).at(-1)).toMatchObject({ answer: "refused", status: "paused" });
  expect(calls).toBe(3);

  await all(batch(flow, inputs, { store, totalBudget: { credits: 2000 } }));
  await send();
  const rows = await all(batch(flow, inputs, { store, totalBudget: { credits: 2000 } }));
  expect([calls, rows.filter(({ status }) => status === "done").length]).toEqual([10, 10]);
});
