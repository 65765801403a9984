// What real documents bring: dates, addresses, separators, broken words, tables and pages.
import { generate } from "loopwright/nodes";
import { scripted } from "loopwright/testing";
import { describe, expect, test } from "vitest";
import { z } from "zod";

const extract = (schema, source, ...replies) =>
  generate({ model: scripted(replies.map((reply) => JSON.stringify(reply))), schema, source, prompt: "Extract." });

/** What becomes of one optional value: its output, its quote and its doubts. */
async function one(schema, source, value) {
  const { output, spans, doubts } = await extract(z.object({ it: schema.optional() }), source, { it: value });
  return { value: output.it, quote: spans[0]?.quote, doubt: doubts.map(({ reason }) => reason).join(" ") };
}

describe("a date", () => {
  test.each([
    "3 March 2026",
    "March 3rd, 2026",
    "Mar. 3 , 2026",
    "03-MAR-26",
    "03MAR26",
    "3-March-26",
    "2026-Mar-03",
    "2026. március 3",
    "03 / 03 / 2026",
    "2026\u201103\u201103",
    "3. März 2026",
    "3 maart 2026",
    "3 de marzo de 2026",
    "3 marca 2026",
    "3 mars 2026",
    "3.3.26",
    "2026/03/03",
    "2026年3月3日",
    "20260303",
  ])("written as %j is found, from its quote or from its ISO form", async (quote) => {
    for (const given of [quote, "2026-03-03"]) {
      const found = await one(z.iso.date(), `No. 12 Due ${quote}, at the latest. 45.10`, given);
      expect(found).toEqual({ value: "2026-03-03", quote, doubt: "" });
    }
  });

  test.each([
    ["2031-05-09", "Please pay soon."],
    ["1904-04-14", "19 april 2014"],
    ["2025-03-03", "3 March 2026"],
    ["30 February 2026", "30 February 2026"],
    ["2026-03-04", "Order 12026-03-04"],
    ["soon", "Please pay soon."],
  ])("%j is not in %j", async (given, source) => {
    expect(await one(z.iso.date(), source, given)).toMatchObject({
      value: undefined,
      doubt: expect.stringMatching(/not in the text/),
    });
  });

  test.each([
    ["due 25/04/2026", "2026-04-03", ""],
    ["due 04/25/2026", "2026-03-04", ""],
    ["that is, 4 March 2026", "2026-03-04", ""],
    ["(MM/DD/YYYY)", "2026-03-04", ""],
    ["sort code 20-11-15", "2026-04-03", '"03/04/2026" could be 2026-04-03 or 2026-03-04.'],
    ["total $5.00", "2026-03-04", '"03/04/2026" could be 2026-03-04 or 2026-04-03.'],
    ["25/04/2026 and 04/26/2026", "2026-04-03", '"03/04/2026" could be 2026-04-03 or 2026-03-04.'],
  ])("03/04/2026 beside %j is %s", async (rest, value, doubt) => {
    expect(await one(z.iso.date(), `Sent 03/04/2026 ${rest}`, "03/04/2026")).toMatchObject({ value, doubt });
  });

  test.each([
    ["Date 03 Mar 26  Total 4.50", "03 Mar 26", "2026-03-03", ""],
    ["On 3 March 26 people came", "3 March 26", "2026-03-03", '"3 March" has no year.'],
    ["Period 01.05.14-31.05.14", "31.05.14", "2014-05-31", ""],
    ["Period 1-31 July 2014", "31 July 2014", "2014-07-31", ""],
    ["Stay 3-5 March 2026", "2026-03-03", "2026-03-03", ""],
    ["Stay 3-5 March 2026", "3-5 March 2026", undefined, expect.stringMatching(/not in the text/)],
    ["Datum 26-03-04", "26-03-04", "2004-03-26", '"26-03-04" could be 2004-03-26 or 2026-03-04.'],
    ["Zagreb, 5. listopada 2026", "5. listopada 2026", "2026-10-05", ""],
    ["Kraków, 5 listopada 2026", "5 listopada 2026", "2026-11-05", ""],
    ["Sent 03.04.2026, due 03.25.2026", "03.04.2026", "2026-03-04", ""],
    ["Sänd 26-03-04, betalas 2026-04-03", "26-03-04", "2026-03-04", '"26-03-04" could be 2026-03-04 or 2004-03-26.'],
  ])("in %j, %j is %s", async (source, given, value, doubt) => {
    expect(await one(z.iso.date(), source, given)).toMatchObject({ value, doubt });
  });

  test("that the model turned round, or that has no year, is a doubt", async () => {
    const turned = await one(z.iso.date(), "03/04/2026, due 25/04/2026", "2026-03-04");
    expect([turned.value, turned.doubt]).toEqual(["2026-04-03", expect.stringMatching(/other dates/)]);
    const noYear = { value: "2026-05-09", quote: "9 May", doubt: '"9 May" has no year.' };
    expect(await one(z.iso.date(), "See you on 9 May.", "2026-05-09")).toEqual(noYear);
    expect(await one(z.iso.date(), "1 April 2026. See you on 9 May.", "9 May")).toEqual(noYear);
    expect((await one(z.iso.date(), "See you on 9 May.", "9 May")).value).toBeUndefined();
  });

  test.each([
    [z.iso.datetime(), "3 March 2026 at 5 pm UTC", "2026-03-03T17:00:00Z", ""],
    [z.iso.datetime(), "2026-03-03T17:00:00+02:00", "2026-03-03T15:00:00Z", ""],
    [z.iso.datetime({ local: true }), "3 March 2026, 17:00", "2026-03-03T17:00:00", ""],
    [z.iso.datetime(), "3 March 2026, 17:00", "2026-03-03T17:00:00Z", '"3 March 2026, 17:00" has no time zone.'],
    [z.iso.datetime(), "3 March 2026 15:00 UTC-5", "2026-03-03T20:00:00Z", ""],
    [z.iso.datetime(), "3 March 2026 15:00 GMT+05:30", "2026-03-03T09:30:00Z", ""],
    [z.iso.datetime(), "3 March 2026 15:00 UTC+10", "2026-03-03T05:00:00Z", ""],
    [z.iso.datetime(), "3 March 2026 15:00 +01:00", "2026-03-03T14:00:00Z", ""],
    [z.iso.time(), "5:30pm", "17:30:00", ""],
    [z.coerce.date(), "3 March 2026", new Date("2026-03-03"), ""],
  ])("with a time, case %#, is given as its schema wants it", async (schema, quote, value, doubt) => {
    expect(await one(schema, `We sail ${quote}.`, quote)).toEqual({ value, quote, doubt });
  });

  test("with an invented time is left out", async () => {
    expect((await one(z.iso.datetime(), "3 March 2026, 17:00", "2026-03-03T09:00:00Z")).value).toBeUndefined();
  });

  test("is asked for as a quote, and examples show it so", async () => {
    const schema = z.object({ due: z.iso.date() });
    const asked = { schema, source: "Due 4 May 2026", prompt: "Extract." };
    const model = scripted(Array(2).fill('{"due": "4 May 2026"}'));
    await generate({ ...asked, model });
    await generate({ ...asked, model, examples: [{ input: "Pay by 1 June 2025", output: { due: "2025-06-01" } }] });
    expect(JSON.stringify(model.requests)).not.toMatch(/YYYY|"format"|"pattern"|loopwright/);
    expect(model.requests[1].messages[2].content).toBe('{"due": "1 June 2025"}');
  });
});

test.each([
  [z.email(), "Write to Ann@example.com.", "ann@example.com", "Ann@example.com"],
  [z.email(), "Write to jo.ann@example.com", "ann@example.com", undefined],
  [z.email(), "Write to ann@example.com.au", "ann@example.com", undefined],
  [z.email(), "Write to sean.o'brien@example.com", "brien@example.com", undefined],
  [z.url(), "See www.example.com, or call.", "https://www.example.com/", "https://www.example.com/"],
  [z.url(), "See https://example.com/a/b", "https://example.com/a", undefined],
  [z.uuid(), "No id here", "123e4567-e89b-42d3-a456-426614174000", undefined],
])("a format, case %#, must stand whole in the text", async (schema, source, given, value) => {
  expect((await one(schema, source, given)).value).toBe(value);
});

test("a duration that the text writes in words is kept, as a doubt", async () => {
  expect(await one(z.iso.duration(), "within three days", "P3D")).toMatchObject({
    value: "P3D",
    doubt: expect.stringMatching(/this form/),
  });
});

test.each(["gemäß Ziffer 3.2", "um 10.30 Uhr", "am 14.03. geliefert", "for items 1,2 and 3"])(
  "%j does not settle the decimal mark",
  async (rest) => {
    for (const value of [1.25, 1250])
      expect((await one(z.number(), `1.250 EUR ${rest}`, value)).doubt).toMatch(/could be/);
  },
);

test("$2.5M holds no 2.5", async () => {
  expect((await one(z.number(), "Budget $2.5M", 2.5)).value).toBeUndefined();
  expect((await one(z.number(), "Budget $2.5M", 2_500_000)).value).toBe(2_500_000);
});

test("a number that the text leaves open is a doubt, and a misread one is explained to the model", async () => {
  expect((await one(z.number(), "Weight 1,250", 1.25)).doubt).toBe('"1,250" could be 1250 or 1.25.');
  expect((await one(z.int(), "Count 1,250", 1250)).doubt).toBe("");
  expect((await one(z.number(), "Summe 1 299,50", 299.5)).doubt).toMatch(/only a part of "1 299,50"/);
  const Line = z.object({ count: z.number(), price: z.number() });
  expect((await extract(Line, "Seil 1 299,50", { count: 1, price: 299.5 })).doubts).toEqual([]);
  const { attempts } = await extract(Line, "2.500 zu 0,25", { count: 2.5, price: 0.25 }, { count: 2500, price: 0.25 });
  expect(attempts[0].problems).toMatchObject([{ path: ["count"], message: 'In this text, "2.500" is 2500.' }]);
});

test.each([
  [0, "Yuen Long, 0000, HK"],
  [5210, "Seattle 98109-5210"],
  [71, "Tél. 01 71 17 61 67"],
  [44, "Tel. +49 6051 916 44 10"],
  [870, "(870) 931-0505"],
  [3704, "IBAN DE89 3704 0044 0532 0130 00"],
  [12, "www.example.com/12"],
  [17, "Invoice 2026/17"],
  [1.25, "Summe 1.250,-"],
  [-10, "Rope - 10.00"],
])("%d is no number of %j", async (number, source) => {
  expect((await one(z.number(), source, number)).value).toBeUndefined();
});

test.each([
  [0, "Yuen Long, 0000, HK. VAT $0.00", "0.00", ""],
  [10_000, "Capital 10 000 €", "10 000", ""],
  [2, "Qty 02", "02", ""],
  [1, "001  Rope  1", "1", ""],
  [417, "Box 0417", "0417", '"0417" may be a code, and not a number.'],
  [-10, "Discount    - € 10.00", "- € 10.00", ""],
  [-10, "Balance 10.00 CR", "10.00 CR", ""],
])("%d in %j is quoted as %j", async (value, source, quote, doubt) => {
  expect(await one(z.number(), source, value)).toEqual({ value, quote, doubt });
});

test("a string that is only a part of a code is a doubt, unless it also stands alone", async () => {
  expect((await one(z.string(), "No. HS-2026-0417", "HS-2026")).doubt).toMatch(/only a part of "HS-2026-0417"/);
  expect((await one(z.string(), "File A/0417, number 0417", "0417")).doubt).toBe("");
});

test("a cell of several lines is found, though the row's other cells stand between them", async () => {
  const text = [
    "1   Mooring rope, corro-      2   90.00",
    "    sion proof",
    "    Storm lantern",
    "2                             3   37.50",
    "    with wick",
    "3   Delivery                  1    8.00",
    "    by boat                       Total",
  ].join("\n");
  const lines = [
    { name: "Mooring rope, corrosion proof", count: 2 },
    { name: "Storm lantern with wick", count: 3 },
  ];
  const Lines = z.array(z.object({ name: z.string(), count: z.number() }));
  const { output, spans, doubts } = await extract(Lines, text, lines);
  expect([output, doubts]).toEqual([lines, []]);
  expect(spans[0].quote).toBe("Mooring rope, corro-      2   90.00\n    sion proof");
  expect(spans[1].start).toBe(text.indexOf("2   90"));
  expect((await one(z.string(), text, "Delivery Total")).value).toBeUndefined();
});

test("a page's line breaks and gaps do not come back in a value", async () => {
  const source = { text: "Storm\n      lantern", paged: true };
  expect(await one(z.string(), source, "Storm lantern")).toMatchObject({ value: "Storm lantern", quote: source.text });
});

test("a word that is broken at a line's end is found, and comes back whole", async () => {
  const source = "A well-\r\n  known case of corro-\nsion. They re-sign.";
  const found = await one(z.string(), source, "well-known case of corrosion");
  expect(found).toEqual({ value: "well-known case of corrosion", quote: source.slice(2, 36), doubt: "" });
  expect((await one(z.string(), source, "resign")).value).toBeUndefined();
});

test("a record's key that is not in the text is a doubt", async () => {
  const reply = { unit_price: 5, discount: 2 };
  const prices = (key) => extract(z.record(key, z.number()), "Unit price 5, deposit 2", reply);
  expect(await prices(z.string())).toMatchObject({ output: reply, unsure: [["discount"]] });
  expect((await prices(z.string().meta({ quoted: false }))).doubts).toEqual([]);
});

describe("a list item with one bad value", () => {
  const Lines = z.array(z.object({ name: z.string(), count: z.number(), note: z.string().optional() }));
  const source = "Rope 4\nLamp 7\nOar 2";
  const [rope, lamp, oar] = [
    ["Rope", 4],
    ["Lamp", 7],
    ["Oar", 2],
  ].map(([name, count]) => ({ name, count }));
  const bad = [rope, { ...lamp, count: 70 }, oar];

  test("is asked for again", async () => {
    const healed = await extract(Lines, source, bad, [rope, lamp, oar]);
    expect(healed).toMatchObject({
      output: [rope, lamp, oar],
      doubts: [],
      attempts: [{ problems: [{ path: [1, "count"] }] }, {}],
    });
  });

  test.each([
    ["repeats it", bad],
    ["drops it", [rope, oar]],
    ["does worse", [rope]],
    ["gives no list", "Sorry"],
  ])("is reported if the model then %s", async (_, second) => {
    expect(await extract(Lines, source, bad, second)).toMatchObject({
      output: [rope, oar],
      rejected: [{ path: [1], value: bad[1] }],
      doubts: [{ path: [], reason: expect.stringContaining("Lamp") }],
      attempts: { length: 2 },
    });
  });

  test("is reported if it broke the schema and the model then drops it", async () => {
    const { rejected } = await extract(Lines, source, [rope, { ...lamp, count: "some" }], [rope]);
    expect(rejected).toEqual([{ path: [1], value: { name: "Lamp", count: "some" } }]);
  });

  test("that is wholly invented costs no call, and later doubts have their place in the output", async () => {
    const { doubts, rejected } = await extract(Lines, source, [
      { name: "Mast", count: 9 },
      { ...oar, note: "new" },
    ]);
    expect(rejected.map(({ path }) => path)).toEqual([[0], [1, "note"]]);
    expect(doubts.map(({ path }) => path)).toEqual([[], [0, "note"]]);
  });
});

test("a value from unsure OCR and a page that was not read are doubts", async () => {
  const source = {
    text: "Rope 48 Lamp 7",
    paged: true,
    unsure: [{ start: 5, end: 7 }],
    unread: ["Page 2 is damaged."],
  };
  expect(await extract(z.array(z.number()), source, [48, 7])).toMatchObject({
    spans: [{ page: 1 }, { page: 1 }],
    doubts: [
      { path: [], reason: "Page 2 is damaged." },
      { path: [0], reason: 'The scan is not clear at "48".' },
    ],
  });
});

test("the pieces of a union keep no span of the branch that lost", async () => {
  const schema = z.discriminatedUnion("kind", [
    z.object({ kind: z.literal("ship"), port: z.string() }),
    z.object({ kind: z.literal("train"), station: z.string() }),
  ]);
  function model({ messages: [, { content }] }) {
    if (content.startsWith("Parts")) return '{"choice": 1}';
    return JSON.stringify(
      content.includes("Brest") ? { kind: "ship", port: "Brest" } : { kind: "train", station: "Lyon" },
    );
  }
  const source = "We sail from Brest.\nNot by train via Lyon.";
  const { output, spans } = await generate({ model, schema, source, prompt: "How?", chunk: { chars: 23, overlap: 0 } });
  expect([output, spans.map(({ quote }) => quote)]).toEqual([{ kind: "ship", port: "Brest" }, ["Brest"]]);
});

test("every span is its quote, on its page, in generated documents", async () => {
  let seed = 26;
  const below = (n) => {
    seed = (seed * 48271) % 2147483647;
    return seed % n;
  };
  const pick = (list) => list[below(list.length)];
  const Rows = z.array(z.object({ name: z.string(), price: z.number(), on: z.iso.date() }));
  for (let round = 0; round < 40; round++) {
    let [source, page] = [pick(["", "😀 Ｎｏ．１\n", "\f"]), 1];
    page += Number(source === "\f");
    const rows = Array.from({ length: 1 + below(12) }, (_, i) => {
      const [word, day, cents] = [pick(["Ölkanne", "oﬃce", "北京", "corrosion"]), 13 + below(15), 100 + below(9000)];
      const row = { name: `${word} ${"abcdefghijkl"[i].repeat(3)}`, price: cents / 100, on: `2026-05-${day}` };
      const name = row.name.replace("corro", pick(["corro", "corro-\n", "corro\u00ad"]));
      const quotes = [name, row.price.toFixed(2), pick([`${day}/05/2026`, `${day} mai 2026`, `May ${day}, 2026`])];
      const placed = { row, quotes, page, line: quotes.join(pick(["  ", "\t", " | "])) };
      const end = pick(["\n", "\r\n", "\n\n", "\f", "\n\f\f"]);
      source += placed.line + end;
      page += end.split("\f").length - 1;
      return placed;
    });
    const model = ({ messages: [, { content }] }) =>
      JSON.stringify(rows.filter(({ line }) => content.includes(line)).map(({ row }) => row));
    const chunk = pick([undefined, { chars: 200, overlap: 80 }]);
    const { spans } = await generate({ model, schema: Rows, source, chunk, prompt: "Extract." });
    const paged = source.includes("\f");
    expect(spans.map(({ quote, page }) => [quote, page])).toEqual(
      rows.flatMap(({ quotes, page }) => quotes.map((quote) => [quote, paged ? page : undefined])),
    );
    for (const { start, end, quote } of spans) expect(source.slice(start, end)).toBe(quote);
  }
});

test.each([
  [1, "Labour 1 1/2 hours", '"1" may be a part of 1 1/2.'],
  [2, "2½ days", '"2" may be a part of 2½.'],
  [15, "Rabatt 15,00-\nSumme 85,00", '"15,00-" may be negative.'],
  [900, "Price ~~EUR 900~~ 750", '"900" is struck out.'],
  ["Friday", "Ships ~~Friday~~Monday", '"Friday" is struck out.'],
  [-15, "Rabatt 15,00-\nSumme 85,00", ""],
  [15, "Preis 15,-", ""],
  [15, "Rabatt 15,00-€", '"15,00-" may be negative.'],
  [9, "Open 9.00- 17.00", ""],
  [5, "~~about ~5\nkg~~", '"5" is struck out.'],
  [750, "Price ~~EUR 900~~ 750 ~~net~~", ""],
  [900, "Price ~~900~~, and again 900", ""],
  [1, "1 rope, 1 1/2 hours", ""],
])("%j in %j has the doubt %j", async (value, source, doubt) => {
  for (const schema of typeof value === "string" ? [z.string()] : [z.number(), z.int()])
    expect(await one(schema, source, value)).toMatchObject({ value, doubt });
});
