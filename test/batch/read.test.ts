import { randomBytes } from "node:crypto";
import { mkdirSync, truncateSync } from "node:fs";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { batch, readTable } from "loopwright/batch";
import { expect, test } from "vitest";
import writeXlsx from "write-excel-file/node";
import { z } from "zod";
import { all, folder, fromCsv, inputsOf, single } from "./setup.ts";

const shape = { text: z.string(), orderValue: z.number().optional() };
const expected = [{ text: "one\ntwo, é", orderValue: 1.5 }, { text: 'a 5" screen' }];

test.each(
  Object.entries({
    plain: 'text,orderValue\n"one\ntwo, é",1.5\n"a 5"" screen",',
    "Excel on Windows": '\ufeffText,Order value \r\n"one\r\ntwo, é",1.5\r\n"a 5"" screen",\r\n,\r\n',
    "semicolons and a decimal comma": 'TEXT;ORDER_VALUE\n"one\ntwo, é";1,5\na 5" screen;\n',
    "spaces around quotes": 'text,orderValue\n "one\ntwo, é" , 1.5\n"a 5"" screen" ,',
    "a sep line": 'sep=|\ntext|orderValue\n"one\ntwo, é"|1.5\na 5" screen',
    "tabs and old line ends": 'orderValue\ttext\r1.5\t"one\rtwo, e\u0301"\r\ta 5" screen\r',
    "a title": 'Export, March, 2026, all\n\nid, text, orderValue\n1, "one\ntwo, é", 1.5\n  \n2, a 5" screen,\n',
  }),
)("a CSV is read as people save it: %s", async (_, text) => {
  expect(await fromCsv(shape, text)).toEqual(expected);
});

test("a row that looks like units or totals is a row like any other", async () => {
  expect(await fromCsv(shape, "text,orderValue\n,€\na,1\nTotal,1\n")).toEqual([
    expect.stringMatching(/^2: Column/),
    { text: "a", orderValue: 1 },
    { text: "Total", orderValue: 1 },
  ]);
});

test("a bad row fails alone, under the number that a spreadsheet shows", async () => {
  expect(await fromCsv(shape, 'Title\n\ntext,orderValue\n"a\nb",x\n\n,2\nwell, then,3\nfine,4')).toEqual([
    '4: Column "orderValue": "x" is not a number.',
    '6: Column "text": the cell is empty.',
    expect.stringMatching(/^7: The row has 3 cells, and the header has 2/),
    { text: "fine", orderValue: 4 },
  ]);
});

test("a quote that is never closed refuses the file, since it would swallow rows", async () => {
  await expect(fromCsv(shape, 'text\na\n"b\nc\n')).rejects.toThrow("a quote opens in row 3");
  await expect(fromCsv(shape, 'text\na\n"b\nc\n"d"\ne')).rejects.toThrow("a quote opens in row 3");
});

test("a missing column is named with the nearest header, and `columns` supplies it", async () => {
  await expect(fromCsv(shape, "id,Txet\n1,a")).rejects.toThrow('no column for "text". The nearest header is "Txet"');
  expect(await fromCsv(shape, "Report\nid,Body\n1,a", { columns: { text: "body" } })).toEqual([{ text: "a" }]);
  await expect(fromCsv(shape, "id,Body\n1,a", { columns: { text: "Bdy" } })).rejects.toThrow('Did you mean "Body"?');
  await expect(fromCsv(shape, "id,Body\n1,a", { columns: { txt: "Body" } })).rejects.toThrow('Did you mean "text"?');
  await expect(fromCsv(shape, "text,text\na,b")).rejects.toThrow('two columns for "text"');
  expect(await fromCsv(shape, "text,text\na,b", { columns: { text: "text (2)" } })).toEqual([{ text: "b" }]);
});

test("a row of data that holds a key's name is not taken for the header", async () => {
  await expect(fromCsv(shape, "id,type,body\n1,text,hello\n2,text,bye")).rejects.toThrow('no column for "text"');
  expect(await fromCsv(shape, "id,a,b,text\n1,text,order value,hello")).toEqual([{ text: "hello" }]);
  expect(await fromCsv(shape, "My tickets\n\ntext\ntext")).toEqual([{ text: "text" }]);
  for (const rows of ["word\napple\ntext\nplum", "word\napple\n\ntext\nplum", "1,pear\nid,text\n2,plum"])
    await expect(fromCsv(shape, rows)).rejects.toThrow('no column for "text"');
});

test("nested keys have columns, and a column that only shares a name with a result is the user's own", async () => {
  const nested = {
    author: z.object({ name: z.string(), age: z.int().nullable() }),
    ticket: z.object({ team: z.string() }).optional(),
    tags: z.record(z.string(), z.int()).optional(),
  };
  expect(await fromCsv(nested, "Ticket,Author name,author.age,tags.x,__proto__\n007,A,,2,1")).toEqual([
    { author: { name: "A", age: null }, tags: { x: 2 } },
  ]);
  await expect(fromCsv(nested, "author.name\nA")).rejects.toThrow('no column for "author.age"');
});

test("a file that is marked as UTF-16 needs no option", async () => {
  const little = Buffer.from("\ufefftext\tid\r\nSète\t1\r\n", "utf16le");
  for (const bytes of [little, Buffer.from(little).swap16()])
    expect(await inputsOf(shape, folder().file("t.csv", bytes))).toEqual([{ text: "Sète" }]);
});

test.each([
  ["t.tsv", "id;text\n1;a, b"],
  ["t.tsv", "text\na, b"],
  ["t.jsonl", '[\n  { "text": "a, b" }\n]'],
])("%s is read by what it holds: %j", async (name, content) => {
  expect(await inputsOf(shape, folder().file(name, content))).toEqual([{ text: "a, b" }]);
});

test("null in a JSON list is an empty cell, unless the key takes null", async () => {
  const path = folder().file("t.json", '[{"text": "a", "orderValue": null, "due": null}, {"text": null}]');
  expect(await inputsOf({ ...shape, due: z.string().nullish() }, path)).toEqual([
    { text: "a", due: null },
    '2: Column "text": the cell is empty.',
  ]);
});

test("text that is not UTF-8 is refused, unless its encoding is named", async () => {
  const path = folder().file("t.csv", Buffer.from("text\ncafé", "latin1"));
  await expect(inputsOf(shape, path)).rejects.toThrow("--encoding");
  expect(await inputsOf(shape, path, { encoding: "windows-1252" })).toEqual([{ text: "café" }]);
});

const workbook = (...sheets) =>
  writeXlsx(sheets.map(([sheet, data]) => ({ sheet, data, dateFormat: "dd/mm/yyyy hh:mm" }))).toBuffer();
function edited(zipped, edit) {
  const files = unzipSync(zipped);
  files["xl/worksheets/sheet1.xml"] = strToU8(edit(strFromU8(files["xl/worksheets/sheet1.xml"])));
  return zipSync(files);
}

test("an xlsx file gives the sheet that fits, with its numbers and dates as the schema wants them", async () => {
  const rows = [
    ["Title"],
    [],
    [null, "Text", "At", "N"],
    [null, 7, new Date("2026-03-04T09:30:00Z"), "1,5"],
    [null, 0.1 + 0.2, "soon", 2],
  ];
  const path = folder().file("t.XLSX", await workbook(["Notes", [["Read me"], ["first"]]], ["Data", rows]));
  const typed = { text: z.string(), at: z.iso.datetime(), n: z.number() };
  expect(await inputsOf(typed, path)).toEqual([
    { text: "7", at: "2026-03-04T09:30:00Z", n: 1.5 },
    expect.stringMatching(/^5: Column "At"/),
  ]);
  expect((await inputsOf({ text: z.string() }, path))[1]).toEqual({ text: "0.3" });
  await expect(inputsOf(typed, path, { sheet: "Dta" })).rejects.toThrow('Did you mean "Data"?');
});

test("an error in an xlsx cell is not taken for an empty cell", async () => {
  const zipped = await workbook([
    "A",
    [
      ["text", "orderValue"],
      ["a", 5],
    ],
  ]);
  const path = folder().file(
    "t.xlsx",
    edited(zipped, (xml) => xml.replace('r="B2"><v>5', 'r="B2" t="e"><v>#DIV/0!')),
  );
  expect(await inputsOf(shape, path)).toEqual([expect.stringContaining("#DIV/0!")]);
});

test("a JSON list keeps its values as they are, and carries unknown keys through", async () => {
  const path = folder().file("t.json", '\ufeff[{"id": 1, "Text": " a "}, 5, {"Text": 7}]');
  const rows = await all(batch(single(shape), readTable(path)));
  expect(rows.map(({ state, error }) => state ?? error.code)).toEqual([
    { text: " a " },
    "invalid_input",
    "invalid_input",
  ]);
  expect(rows[0].columns).toEqual({ id: 1, Text: " a " });
});

test("a folder gives a row for each file, and one that is not text fails alone", async () => {
  const { dir, file, path } = folder();
  mkdirSync(path("more"));
  for (const [name, text] of Object.entries({
    "10.txt": "ten",
    "9.txt": "\ufeffnine\r\n",
    ".DS_Store": "x",
    "a.png": Buffer.from([0xff]),
    "more/b.md": "bee",
  }))
    file(name, text);
  expect(await inputsOf({ body: z.string() }, dir)).toEqual([
    { body: "nine" },
    { body: "ten" },
    expect.stringMatching(/a.png: it is damaged/),
    { body: "bee" },
  ]);
});

test("a loop over a table gets its cells by header", async () => {
  expect(await all(readTable(folder().file("t.tsv", "Title\na\tb\t\n007\t\tx")))).toEqual([
    { a: "007", b: null, "column 3": "x" },
  ]);
});

test("a file past a limit, or of another kind, is refused", async () => {
  const { file } = folder();
  const large = file("large.csv", "");
  truncateSync(large, 100_000_001);
  const far = edited(await workbook(["A", [["text"], ["a"]]]), (xml) =>
    xml.replace("</sheetData>", '$&<mergeCells><mergeCell ref="A2:XFD1048576"/></mergeCells>'),
  );
  const swollen = Buffer.from(zipSync({ "xl/workbook.xml": randomBytes(200_000) }));
  swollen.writeUInt32LE(100_000_001, swollen.lastIndexOf("PK\x01\x02") + 24);
  for (const [path, message] of [
    [large, "over the limit of 100 MB"],
    [file("wide.csv", `text${",a".repeat(1000)}\nx`), "over 1,000 columns"],
    [file("far.xlsx", far), "over 5,000,000 cells"],
    [file("swollen.xlsx", swollen), "once unzipped"],
    [file("text.xlsx", "text\na"), "not an xlsx file"],
    [file("empty.csv", "\n"), "it is empty"],
    [file("old.xls", "x"), "Save it as .xlsx or .csv"],
    [`${large}.missing`, "there is no such file"],
  ])
    await expect(inputsOf(shape, path)).rejects.toMatchObject({
      code: "invalid_input",
      message: expect.stringContaining(message),
    });
});

test("an index column with no header, as pandas writes it, costs no row", async () => {
  const table = readTable(folder().file("t.csv", ",text\n0,hello\n1,world\n"));
  expect((await all(table)).map(({ text }) => text)).toEqual(["hello", "world"]);
});

test("rows above the header are reported", async () => {
  let warnings = [];
  const table = readTable(folder().file("t.csv", "Fruit\nin stock\nid,text\n1,plum\n"));
  await all(batch(single(shape), table, { onProgress: (progress) => ({ warnings } = progress) }));
  expect(warnings).toEqual([expect.stringMatching(/Row 3 .* header, so what stands above it is left out/)]);
});

test("a JSON number is refused only if it would be rounded, however it is written", async () => {
  const lines = [
    '{"n":12345678901234567891.0}',
    '{"n":1234567890123456789e1}',
    '{"n":1e999}',
    '{"n":1e20,"text":"4242424242424242424"}',
  ];
  const refused = expect.stringContaining("too large to keep exactly");
  expect(
    await inputsOf({ n: z.number(), text: z.string().optional() }, folder().file("t.jsonl", lines.join("\n"))),
  ).toEqual([refused, refused, refused, { n: 1e20, text: "4242424242424242424" }]);
});
