// Workbooks as programs other than our own writer save them.
import { strToU8, zipSync } from "fflate";
import { batch, readTable, writeTable } from "loopwright/batch";
import { expect, test } from "vitest";
import { z } from "zod";
import { all, folder, inputsOf, single } from "./setup.ts";

const text = (words) => `<c t="inlineStr"><is><t>${words}</t></is></c>`;
const styled = (value) => `<c s="1"><v>${value}</v></c>`;
const row = (...cells) => `<row>${cells.map((cell) => (cell.startsWith("<") ? cell : text(cell))).join("")}</row>`;

/** `format` is the pattern, or the built-in number, of the cells that are `styled`. */
function workbook(sheets, { format = 0, settings = "", strings = "" } = {}) {
  const link = (id, kind, to) => `<Relationship Id="${id}" Type="http://x/${kind}" Target="${to}"/>`;
  const links = sheets.map(({ kind = "worksheet" }, n) => link(n, kind, `/xl/s${n}.xml`));
  const listed = sheets.map(
    ({ name = "S", state = "visible" }, n) => `<x:sheet name="${name}" state="${state}" r:id="${n}"/>`,
  );
  const isOwn = typeof format === "string";
  const parts = {
    "xl/workbook.xml": `<x:workbook>${settings}<x:sheets>${listed.join("")}</x:sheets></x:workbook>`,
    "xl/_rels/workbook.xml.rels": `<all>${links.join("")}${link("a", "styles", "a.xml")}${link("b", "sharedStrings", "b.xml")}</all>`,
    "xl/a.xml": `<styleSheet><numFmts><numFmt numFmtId="170" formatCode='${format}'/></numFmts><cellStyleXfs><xf numFmtId="14"/></cellStyleXfs><cellXfs><xf/><xf numFmtId="${isOwn ? 170 : format}"/></cellXfs></styleSheet>`,
    "xl/b.xml": `<sst>${strings}</sst>`,
  };
  for (const [n, { rows = [], merged = [] }] of sheets.entries())
    parts[`xl/s${n}.xml`] =
      `<worksheet><sheetData>${rows.join("")}</sheetData>${merged.map((ref) => `<mergeCell ref="${ref}"/>`).join("")}</worksheet>`;
  return folder().file(
    "t.xlsx",
    zipSync(Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, strToU8(xml)]))),
  );
}
const oneCell = (cell, options) => workbook([{ rows: [row("id", "v"), row("a", cell)] }], options);
const read = async (schema, path) => (await inputsOf({ v: schema }, path)).map((got) => got.v ?? got)[0];

test.each([
  ["000", 7, "007", "007"],
  ["000-0000", 5550134, "555-0134", "555-0134"],
  [4, 1250.456, "1,250.46", 1250.456],
  [9, 0.125, "13%", 0.125],
  ['0" days"', 3, "3 days", 3],
  ["0.00E+00", 1234567, "1234567", 1234567],
  ["[h]:mm", 1.5, "36:00", "36:00"],
  [46, 0.25, "6:00:00", "6:00:00"],
  ["[[", 3, "3", 3],
])("under the format %j, %d is the text %j and stays that number", async (format, value, shown, carried) => {
  const path = oneCell(styled(value), { format });
  expect([await read(z.string(), path), await read(z.number(), path)]).toEqual([shown, value]);
  expect(await all(readTable(path))).toEqual([{ id: "a", v: carried }]);
});

test.each([
  ["", 1, "1900-01-01"],
  ["", 59, "1900-02-28"],
  ["", 60, expect.stringContaining("#VALUE!")],
  ["", 61, "1900-03-01"],
  ["false", 46095, "2026-03-14"],
  ["1", 44633, "2026-03-14"],
  ["true", 44633, "2026-03-14"],
])("with date1904=%j, day %d is %s", async (flag, serial, day) => {
  const path = oneCell(styled(serial), { format: 14, settings: `<workbookPr date1904="${flag}"/>` });
  expect(await read(z.iso.date(), path)).toEqual(day);
});

test("a time of day is no date, also once it has been written back", async () => {
  const path = oneCell(styled(9.5 / 24), { format: "h:mm" });
  await writeTable(`${path}.out.xlsx`, batch(single({ id: z.string() }), readTable(path)));
  expect([await read(z.string(), path), await read(z.string(), `${path}.out.xlsx`)]).toEqual(["09:30:00", "09:30:00"]);
});

test("a formula gives its saved value, and fails its row if it has none", async () => {
  const unsaved = expect.stringContaining("formula with no saved value");
  const formula = (rest, settings) => read(z.number().default(1), oneCell(`<c><f>A1</f>${rest}</c>`, { settings }));
  expect([await formula("<v>0</v>"), await formula(""), await formula("<v/>")]).toEqual([0, unsaved, unsaved]);
  expect(await formula("<v>0</v>", '<calcPr fullCalcOnLoad="1"/>')).toEqual(unsaved);
  expect(await read(z.number().default(1), oneCell('<c t="str"><f>""</f><v></v></c>'))).toBe(1);
});

test("a styled text is read whole, without its pronunciation", async () => {
  const strings = "<si><r><t>東</t></r><r><t>京 &amp; co</t></r><rPh><t>とうきょう</t></rPh></si>";
  expect(await read(z.string(), oneCell('<c t="s"><v>0</v></c>', { strings }))).toBe("東京 & co");
});

test("a merged cell fills its rows, and a merged title or header is neither data nor two columns", async () => {
  const rows = [
    row("Title"),
    row("shop", "from", "to"),
    row(),
    row("North", "a", "b"),
    row("", "c"),
    row("", "d", "e"),
  ];
  const path = workbook([{ rows, merged: ["A1:C1", "A2:A3", "B2:B3", "A4:A5", "B5:C5"] }]);
  expect(await inputsOf({ shop: z.string().optional(), from: z.string(), to: z.string() }, path)).toEqual([
    { shop: "North", from: "a", to: "b" },
    { shop: "North", from: "c", to: "c" },
    { from: "d", to: "e" },
  ]);
});

test("chart sheets are passed over, and a hidden sheet is read only by name", async () => {
  const sheet = (name, state) => ({ name, state, rows: [row("v"), row(name)] });
  const path = workbook([{ kind: "chartsheet" }, sheet("Old", "hidden"), sheet("Older", "veryHidden"), sheet("New")]);
  expect([await all(readTable(path)), await all(readTable(path, { sheet: "old" }))]).toEqual([
    [{ v: "New" }],
    [{ v: "Old" }],
  ]);
});

test("of two sheets that fit equally well, neither is left out unasked", async () => {
  const path = workbook(["May", "June"].map((name) => ({ name, rows: [row("v"), row(name)] })));
  await expect(read(z.string(), path)).rejects.toThrow('"May", "June". Choose one with --sheet');
});

test("hidden rows run, and are named", async () => {
  const path = workbook([{ rows: [row("v"), row("a"), row("b").replace("<row", '<row hidden="1"')] }]);
  let last = {};
  await all(batch(single({ v: z.string() }), readTable(path), { onProgress: (progress) => (last = progress) }));
  expect(last).toMatchObject({ done: 2, warnings: [expect.stringMatching(/Hidden or filtered .*: 3\./)] });
});

test("a struck-out number and the one beside it are not read as one", async () => {
  const cell = '<c t="inlineStr"><is><r><rPr><strike/></rPr><t>10</t></r><r><t>12</t></r></is></c>';
  expect(await read(z.string(), oneCell(cell))).toBe("~~10~~12");
});
