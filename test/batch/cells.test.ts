import fc from "fast-check";
import { expect, test } from "vitest";
import { z } from "zod";
import { column } from "./setup.ts";

const refused = (...parts) => expect.stringMatching(new RegExp(parts.join(".*")));

test("a cell follows the schema, so 007 stays text where text is wanted", async () => {
  expect(await column(z.string(), ["007", " true ", "1e3", "[a]"])).toEqual(["007", "true", "1e3", "[a]"]);
  expect(await column(z.number(), ["007", "1e3"])).toEqual([7, 1000]);
  expect(await column(z.union([z.string(), z.number()]), ["007", "7", "1.50"])).toEqual(["007", 7, "1.50"]);
  expect(await column(z.boolean(), ["TRUE", "no", "1", "Falsch"])).toEqual([true, false, true, false]);
  expect(await column(z.enum(["in_progress", "done"]), ["In progress", "DONE"])).toEqual(["in_progress", "done"]);
  expect(await column(z.array(z.string()), ["a, b", "a, b; c", '["x"]'])).toEqual([["a", "b"], ["a, b", "c"], ["x"]]);
  expect(await column(z.array(z.int()), ["1; 2", "1, 2", "1,250"])).toEqual([
    [1, 2],
    [1, 2],
    refused("one number or several"),
  ]);
});

test.each([
  ["1,250.50", 1250.5],
  ["1.250,50", 1250.5],
  ["1\u202f250,5", 1250.5],
  ["1'250.5", 1250.5],
  ["12,34,567", 1234567],
  ["0,125", 0.125],
  ["1234.567", 1234.567],
  ["(12.50)", -12.5],
  ["\u221212,5 €", -12.5],
  ["-$3", -3],
  ["１２．５", 12.5],
  ["1.2505E+03", 1250.5],
])("%s is the number %d", async (text, value) => {
  expect(await column(z.number(), [text])).toEqual([value]);
});

test.each([
  "12%",
  "5k",
  "10²",
  "1,2,3",
  "1 2",
  "NaN",
  "n/a",
  "about 3",
  "0x10",
  "--1",
  "1e999",
  "1e-999",
  "9007199254740993",
  "#DIV/0!",
])("%s is not taken for a number", async (text) => {
  expect(await column(z.number(), [text])).toEqual([refused('^2: Column "v": ')]);
});

test("a number with two readings is settled by its column, its schema or an option, and otherwise refused", async () => {
  expect(await column(z.number(), ["1,250", "3,5"])).toEqual([1.25, 3.5]);
  expect(await column(z.number(), ["1,250", "3.5"])).toEqual([1250, 3.5]);
  expect(await column(z.int(), ["1,250", "1.000"])).toEqual([1250, refused("1 or 1000")]);
  expect(await column(z.number(), ["1,250", "3.5"], { decimal: "," })).toEqual([1.25, refused("decimal mark")]);
  expect(await column(z.number(), ["7", "1,250"])).toEqual([7, refused('^3: Column "v"', "1250 or 1.25", "--decimal")]);
  expect(await column(z.number(), ["3,5", "3.5", "1,250"])).toEqual([3.5, 3.5, refused("--decimal")]);
});

test("a currency is dropped only where the whole column has the same one", async () => {
  expect(await column(z.number(), ["$5", "€5", "5"])).toEqual([refused("mixes"), refused("mixes"), 5]);
});

test.each([
  "2026-03-14",
  "2026/3/14",
  "14.03.2026",
  "14/03/2026",
  "3/14/2026",
  "14-Mar-2026",
  "Sat, March 14th, 2026",
  "46095",
  "3/14/2026 9:05 PM",
])("%s is the 14th of March", async (text) => {
  expect(await column(z.iso.date(), [text])).toEqual(["2026-03-14"]);
});

test("a date with two readings is settled by its column or an option, and otherwise refused", async () => {
  const date = z.iso.date();
  expect(await column(date, ["03/04/2026", "13/04/2026"])).toEqual(["2026-04-03", "2026-04-13"]);
  expect(await column(date, ["03/04/2026", "04/13/2026"])).toEqual(["2026-03-04", "2026-04-13"]);
  expect(await column(date, ["03/04/2026", "13/04/2026"], { dates: "mdy" })).toEqual([
    "2026-03-04",
    refused("order mdy"),
  ]);
  expect(await column(date, ["04/04/2026", "03/04/2026"])).toEqual([
    "2026-04-04",
    refused('^3: Column "v"', "--dates"),
  ]);
  expect(await column(date, ["30.02.2026", "3/4/26", "2026"])).toEqual(Array(3).fill(refused("is not a date")));
});

test("a time keeps its zone where the schema takes one, and is otherwise in UTC", async () => {
  const cells = ["2026-03-14 12:30 AM", "2026-03-14T09:30:00+02:00"];
  expect(await column(z.iso.datetime(), cells)).toEqual(["2026-03-14T00:30:00Z", "2026-03-14T07:30:00Z"]);
  expect(await column(z.iso.datetime({ local: true, offset: true }), cells)).toEqual(["2026-03-14T00:30:00", cells[1]]);
});

const seeded = { seed: 15, numRuns: 120 };

test.each(["en-US", "de-DE", "fr-FR", "de-CH", "en-IN", "sv-SE"])(
  "a number as %s writes it is read exactly, or refused",
  async (locale) => {
    const numbers = fc
      .sample(fc.tuple(fc.integer({ min: -1e9, max: 1e9 }), fc.nat(4)), seeded)
      .map(([digits, places]) => Number(`${digits}e-${places}`));
    const format = new Intl.NumberFormat(locale, { maximumFractionDigits: 4 });
    const texts = numbers.map(format.format);
    expect(await column(z.number(), texts)).toEqual(numbers);
    // These two cells leave the column undecided.
    const unsettled = (await column(z.number(), ["0.5", "0,5", ...texts])).slice(2);
    expect(unsettled.filter((value, index) => value !== numbers[index] && !/could be/.test(value))).toEqual([]);
  },
);

test.each(["en-US", "en-GB", "de-DE", "ja-JP"])("a date as %s writes it is read exactly", async (locale) => {
  const dates = fc.sample(
    fc.date({ min: new Date("1900-01-01"), max: new Date("2200-01-01"), noInvalidDate: true }),
    seeded,
  );
  const { format } = new Intl.DateTimeFormat(locale, { timeZone: "UTC" });
  expect(await column(z.iso.date(), dates.map(format))).toEqual(dates.map((date) => date.toISOString().slice(0, 10)));
});

test.each([z.number(), z.iso.date(), z.iso.datetime(), z.array(z.number()), z.boolean()])(
  "any cell gives a value or an error that names its column (%#)",
  async (schema) => {
    const pieces = fc.constantFrom(
      ..."0123456789.,;-+/:eET$€()[]' \n",
      "2026",
      "12",
      "Mar",
      "pm",
      "Z",
      "2026-03-14 ",
      "9".repeat(400),
    );
    const cells = fc
      .sample(fc.array(pieces, { minLength: 1, maxLength: 9 }), { ...seeded, numRuns: 600 })
      .map((parts) => parts.join(""));
    const read = await column(schema, cells);
    expect(read).toHaveLength(cells.filter((cell) => cell.trim()).length);
    const isClear = (value) =>
      schema.safeParse(value).success || /^\d+: (Column "v": ("|the cell)|The input)/.test(value);
    expect(read.filter((value) => !isClear(value))).toEqual([]);
  },
);

test("a date with dots has its day first, unless the option says otherwise", async () => {
  expect(await column(z.iso.date(), ["03.04.2026"])).toEqual(["2026-04-03"]);
  expect(await column(z.iso.date(), ["03.04.2026"], { dates: "mdy" })).toEqual(["2026-03-04"]);
});
