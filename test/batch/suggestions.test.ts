// A review sheet whose answers are filled in.
import { stringify } from "csv-stringify/sync";
import { memoryStore } from "loopwright";
import { answerQuestions, readTable, writeQuestions } from "loopwright/batch";
import { expect, test } from "vitest";
import { z } from "zod";
import { all, folder, single } from "./setup.ts";

const Order = z.object({
  code: z.string(),
  weight: z.number(),
  note: z.string(),
  tags: z.array(z.string()),
  due: z.iso.date().nullable(),
  gift: z.boolean().optional(),
});
const order = { code: "007", weight: 1.234, note: "", tags: ["a, b", " c"], due: null };

async function setUp(count, name = "review.csv", suggestion = order, schema = Order) {
  const flow = single({ n: z.number(), got: z.any().optional() }, async (_, ctx) => ({
    got: await ctx.ask("got", { prompt: "Right?", schema, suggestion }),
  }));
  const [{ path, file }, store] = [folder(), memoryStore()];
  for (let n = 0; n < count; n++) await flow.run({ n }, { store, id: `r${n}` });
  await writeQuestions(path(name), { store });
  const save = (rows) => file("filled.csv", stringify(rows, { header: true }));
  async function send(rows) {
    const results = await answerQuestions(flow, save(rows), { store });
    return Promise.all(
      results.map(async ({ answer, error, id }) =>
        answer === "taken" ? (await store.load(id)).state.got : (error?.message ?? answer),
      ),
    );
  }
  return { rows: await all(readTable(path(name))), send, save, store };
}

test.each(["review.csv", "review.xlsx"])("in %s, a marked row gives exactly what was filled in", async (name) => {
  const { rows, send } = await setUp(3, name);
  const marks = ["X", "", "no"];
  expect(await send(rows.map((row, n) => ({ ...row, checked: marks[n] })))).toEqual([order, "empty", "empty"]);
});

test("a correction needs its mark too, and is not dropped without one", async () => {
  const { rows, send, save, store } = await setUp(4);
  const [a, b, c, { checked: _, ...d }] = rows;
  const edit = { "answer.weight": "2.5", "answer.gift": "yes" };
  expect(await send([{ ...a, ...edit, checked: "yes" }, { ...b, ...edit }, { ...c, checked: "?" }, d])).toEqual([
    { ...order, weight: 2.5, gift: true },
    expect.stringContaining("the row is not marked"),
    expect.stringContaining('"?" is no mark'),
    "empty",
  ]);
  await expect(writeQuestions(save([{ ...b, ...edit }]), { store })).rejects.toThrow("has not taken yet");
  expect(await writeQuestions(save([b]), { store })).toBe(3);
});

test("a code that a spreadsheet has made a number of is no correction", async () => {
  const { rows, send } = await setUp(2);
  const codes = ["7", "008"];
  expect(await send(rows.map((row, n) => ({ ...row, "answer.code": codes[n], checked: "x" })))).toEqual([
    expect.stringContaining('"007" has become "7"'),
    { ...order, code: "008" },
  ]);
});

test("an answer with no values can be marked as right", async () => {
  const { rows, send } = await setUp(1, "review.csv", {}, Order.partial());
  expect(await send([{ ...rows[0], checked: "x" }])).toEqual([{}]);
});
