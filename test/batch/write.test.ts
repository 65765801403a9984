import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import fc from "fast-check";
import { strFromU8, unzipSync } from "fflate";
import { batch, readTable, writeTable } from "loopwright/batch";
import { agent } from "loopwright/nodes";
import { expect, test } from "vitest";
import writeXlsx from "write-excel-file/node";
import { z } from "zod";
import { all, folder, inputsOf, single } from "./setup.ts";

const halving = single(
  {
    n: z.number(),
    result: z.object({ half: z.number(), tags: z.array(z.string()) }).optional(),
    status: z.string().optional(),
  },
  (s, ctx) => {
    ctx.count({ costUsd: 0.25 });
    if (s.n < 0) throw new Error("negative");
    return { result: { half: s.n / 2, tags: ["a", "b"] }, status: "ok" };
  },
  { input: ["n"] },
);

test("a CSV has the user's columns, the results, then status, error and cost, in its input's dialect", async () => {
  const { file, path } = folder();
  await writeTable(
    path("out.csv"),
    batch(halving, readTable(file("in.csv", "Id;2026;N;Status\n007;x;-1,0;new\n008;;2,5;old\n"))),
  );
  expect(readFileSync(path("out.csv"), "utf8").split("\r\n")).toEqual([
    "Id;2026;N;Status;result.half;result.tags;result.status;run.status;error;costUsd",
    expect.stringMatching(/^007;x;-1,0;new;;;;failed;.*negative.*;0,25$/),
    "008;;2,5;old;1,25;a, b;ok;done;;0,25",
    "",
  ]);
});

test("an xlsx file keeps the types of its cells", async () => {
  const { file, path } = folder();
  const at = new Date("2026-03-04T09:30:00Z");
  const input = file(
    "in.xlsx",
    await writeXlsx(
      [
        ["id", "at", "n"],
        ["007", at, 3],
      ],
      { dateFormat: "dd/mm/yyyy" },
    ).toBuffer(),
  );
  await writeTable(path("out.xlsx"), batch(halving, readTable(input)));
  expect(await all(readTable(path("out.xlsx")))).toMatchObject([
    { id: "007", at, n: 3, "result.half": 1.5, error: null },
  ]);
});

test("inputs from code are the first columns, and an agent's result is its output", async () => {
  const { path } = folder();
  await writeTable(path("out.tsv"), batch(agent({ model: () => "Hello" }), [{ prompt: "Hi" }]));
  expect(await all(readTable(path("out.tsv")))).toMatchObject([{ prompt: "Hi", output: "Hello", status: "done" }]);
  await writeTable(path("out.json"), batch(halving, [{ n: 1 }, { n: 2 }]));
  expect(JSON.parse(readFileSync(path("out.json"), "utf8")).map(({ state }) => state.result.half)).toEqual([0.5, 1]);
});

const echo = single({ text: z.string() });

test("text that starts like a formula stays text", async () => {
  const { path } = folder();
  const inputs = ["=1+1", "+A1", "-A1", "@SUM(A1)", " \t=1", "x;=1"].map((text) => ({ text }));
  for (const name of ["out.csv", "out.xlsx"]) await writeTable(path(name), batch(echo, inputs));
  const cells = readFileSync(path("out.csv"), "utf8")
    .split("\r\n")
    .slice(1, -1)
    .map((line) => line.replace(",done,", ""));
  expect(cells).toEqual(["'=1+1", "'+A1", "'-A1", "'@SUM(A1)", `"' \t=1"`, '"x;=1"']);
  expect(strFromU8(unzipSync(readFileSync(path("out.xlsx")))["xl/worksheets/sheet1.xml"])).not.toContain("<f>");
});

test.each(["csv", "tsv", "xlsx"])("any text comes back from a .%s file as it was written", async (extension) => {
  const { path } = folder();
  const pieces = fc.constantFrom(..."\"',;\t\n =+-@<>&|é😀\0\x1b\u2028", "_x0041_", "007", "sep=", "&amp;");
  const texts = fc
    .sample(fc.array(pieces, { maxLength: 8 }), { seed: 15, numRuns: 400 })
    .map((parts) => `${parts.join("")}x`.trim());
  const inputs = texts.map((text) => ({ text }));
  await writeTable(path(`out.${extension}`), batch(echo, inputs));
  expect(await inputsOf({ text: z.string() }, path(`out.${extension}`))).toEqual(inputs);
});

test("text that is too long for an xlsx cell says that it was cut", async () => {
  const { path } = folder();
  await writeTable(path("out.xlsx"), batch(echo, [{ text: "x".repeat(40_000) }]));
  const [{ text }] = await all(readTable(path("out.xlsx")));
  expect([text.length, text.slice(-45)]).toEqual([32_767, expect.stringContaining("has 40000 characters")]);
});

test("an interrupted batch leaves the earlier file as it was, and nothing else", async () => {
  const { dir, file } = folder();
  const output = file("out.csv", "earlier");
  const controller = new AbortController();
  const options = {
    signal: controller.signal,
    concurrency: 1,
    onProgress: ({ done }) => done === 1 && controller.abort(),
  };
  await expect(writeTable(output, batch(halving, [{ n: 1 }, { n: 2 }], options))).rejects.toMatchObject({
    code: "aborted",
  });
  expect([readdirSync(dir), readFileSync(output, "utf8")]).toEqual([["out.csv"], "earlier"]);
});

test("a file that cannot be written is refused before any row runs", async () => {
  const { file, path } = folder();
  let runs = 0;
  const counting = single({}, () => void runs++);
  await expect(writeTable(path("out.xls"), batch(counting, [{}]))).rejects.toThrow("must end in .xlsx");
  await expect(writeTable(`${file("a", "")}/out.csv`, batch(counting, [{}]))).rejects.toThrow("Cannot write");
  expect(runs).toBe(0);
});

test("results replace neither their input, under any name, nor a workbook with other sheets", async () => {
  const { dir, file, path } = folder();
  const input = file("in.csv", "Title\nn,note\n1,a\n");
  symlinkSync(input, path("link.csv"));
  for (const output of [input, path("link.csv")])
    await expect(writeTable(output, batch(halving, readTable(input), { onProgress() {} }))).rejects.toThrow(
      "being read",
    );
  expect(readFileSync(input, "utf8")).toBe("Title\nn,note\n1,a\n");
  await expect(writeTable(path("out.csv"), batch(echo, readTable(dir)))).rejects.toThrow("would become a row");

  const sheets = ["results", "notes"].map((sheet) => ({ sheet, data: [["n"], [1]] }));
  const book = file("book.xlsx", await writeXlsx(sheets).toBuffer());
  await expect(writeTable(book, batch(halving, [{ n: 1 }]))).rejects.toThrow("other sheets");
  expect(await all(readTable(book, { sheet: "notes" }))).toEqual([{ n: 1 }]);
});

test("copies of rows are written as the rows are, with no key that the workflow does not give out", async () => {
  const { file, path } = folder();
  const shape = { n: z.number(), shown: z.number().optional(), secret: z.string().optional() };
  const flow = single(shape, (s) => ({ shown: s.n / 2, secret: "x" }), { output: ["shown"] });
  const rows = await all(batch(flow, readTable(file("in.csv", "n;note\n3;a\n"))));
  await writeTable(
    path("out.csv"),
    rows.map((row) => ({ ...row })),
  );
  expect(readFileSync(path("out.csv"), "utf8")).toBe("n;note;shown;status;error\r\n3;a;1,5;done;\r\n");
});

test("a copy of a failed row keeps its input's cells", async () => {
  const { path } = folder();
  const rows = await all(batch(halving, [{ n: -1 }, { n: -2 }]));
  await writeTable(
    path("out.csv"),
    rows.map((row) => ({ ...row })),
  );
  expect((await all(readTable(path("out.csv")))).map(({ n }) => n)).toEqual(["-1", "-2"]);
});
