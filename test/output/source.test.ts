import { type } from "arktype";
import { memoryStore, workflow } from "loopwright";
import { generate, structured } from "loopwright/nodes";
import { scripted } from "loopwright/testing";
import { describe, expect, test } from "vitest";
import { z } from "zod";

const extract = (schema, source, ...replies) =>
  generate({ model: scripted(replies.map((reply) => JSON.stringify(reply))), schema, source, prompt: "Extract." });
const Values = z.array(z.union([z.string(), z.number()]));

/** The source's own text for a value, or undefined if it is not found. */
async function quoteOf(value, source) {
  const { output, spans, rejected } = await extract(Values, source, [value]);
  expect(output.length + rejected.length).toBe(1);
  const quote = spans[0] && source.slice(spans[0].start, spans[0].end);
  if (quote) expect(output).toEqual([typeof value === "string" ? quote : value]);
  return quote;
}

describe("a string", () => {
  test.each([
    ["new york", "To NEW\r\n  York, then", "NEW\r\n  York"],
    ["Café", "Au Cafe\u0301 Linde", "Cafe\u0301"],
    ["STRASSE", "die Straße 4", "Straße"],
    ["οδός", "ΟΔΌΣ 5", "ΟΔΌΣ"],
    ["istanbul", "in İstanbul", "İstanbul"],
    ["office", "the oﬃce", "oﬃce"],
    ["O'Brien's \"Rest\"", "at O’Brien’s «Rest» inn", "O’Brien’s «Rest»"],
    ["Ann", "Ann's boat", "Ann"],
    ["9-5...", "open 9–5… always", "9–5…"],
    ["harbour", "the har\u00adbour", "har\u00adbour"],
    ["5 pm", "by 5pm today", "5pm"],
    ["Oslo", "😀👩‍👩‍👧Oslo🇳🇴", "Oslo"],
    ["👍🏽", "ok 👍🏽!", "👍🏽"],
    ["北京", "我住在北京市", "北京"],
    ["iPhone", "我的iPhone坏了", "iPhone"],
    ["ガイド", "ｶﾞｲﾄﾞブック", "ｶﾞｲﾄﾞ"],
    ["서울", "서울에서".normalize("NFD"), "서울".normalize("NFD")],
    ["ABC123", "ＡＢＣ１２３", "ＡＢＣ１２３"],
    ["C++ (v2)", "in C++(v2)", "C++(v2)"],
  ])("%j is found in %j", async (value, source, quote) => expect(await quoteOf(value, source)).toBe(quote));

  test.each([
    ["art", "a party"],
    ["cafe", "Cafe\u0301"],
    ["Zurich", "Zürich"],
    ["12", "room A12"],
    ["299", "1.299,50"],
    ["notable", "no table"],
    ["New York", "New Jersey and York"],
    ["👩", "👩‍👩‍👧"],
    ["🇴🇸", "🇳🇴🇸🇪"],
    ["", "anything"],
    [" ", "any thing"],
  ])("%j is not found in %j", async (value, source) => expect(await quoteOf(value, source)).toBeUndefined());
});

describe("a number", () => {
  test.each([
    [1299.5, "EUR 1.299,50.", "1.299,50"],
    [1299.5, "$1,299.50,", "1,299.50"],
    [1299.5, "1\u202f299,50 €", "1\u202f299,50"],
    [1299.5, "1 299,50 €", "1 299,50"],
    [1299.5, "CHF 1'299.50", "1'299.50"],
    [1234567, "₹12,34,567", "12,34,567"],
    [1250, "1,250", "1,250"],
    [1.25, "1,250", "1,250"],
    [100, "2 100", "100"],
    [0.5, "add .5 l", ".5"],
    [7, "agent 007", "007"],
    [4, "chairs x4", "4"],
    [5, "3-5 days", "5"],
    [12.5, "EUR12.50/month", "12.50"],
    [3, "2x3 m", "3"],
    [3, "a 3-night stay", "3"],
    [4, "rated 4/5", "4"],
    [1.5, "1 1/2 hours", "1 1/2"],
    [1.5, '1-1/2" pipe', "1-1/2"],
    [2.75, "2¾ days", "2¾"],
    [2.25, "2 ¼ cups", "2 ¼"],
    [0.5, "add 1/2 cup", "1/2"],
    [-1.5, "by −1½", "−1½"],
    [-1.5, "by -1 1/2", "-1 1/2"],
    [1_500_000, "1½ million", "1½ million"],
    [2.5, "2-2½ hours", "2½"],
    [1.5, "1 and 1/2", "1 and 1/2"],
    [12, "12m2", "12"],
    [12, "12 Mars bars", "12"],
    [2, "rope,2,A-17", "2"],
    [200, "共100，200元", "200"],
    [1250, "$1,250", "1,250"],
    [2500, "2.500 Stück zu 0,25", "2.500"],
    [2.5, "2.500 kg at 12.50", "2.500"],
    [2, "1,2,3", "2"],
    [-1, "discount -£1.00", "-£1.00"],
    [-5, "−5 °C", "−5"],
    [-12, "net (12.00)", "(12.00)"],
    [-1, "coupon 1.00-\n", "1.00-"],
    [2_500_000, "$2.5 million", "2.5 million"],
    [5, "a 5k run", "5"],
    [-5, "Total: -EUR 5.00", "-EUR 5.00"],
    [1500, "1.5e3 m", "1.5e3"],
    [42, "４２個", "４２"],
    [3.5, "٣٫٥", "٣٫٥"],
    [21, "Twenty-one guests", "Twenty-one"],
    [2305, "two thousand three hundred and five", "two thousand three hundred and five"],
    [1500, "fifteen hundred", "fifteen hundred"],
    [3, "two and three", "three"],
    [300, "two hundred and three hundred", "three hundred"],
    [2000, "between two thousand and three thousand", "two thousand"],
    [3000, "between two thousand and three thousand", "three thousand"],
    [18, "a dozen and a half", "a dozen and a half"],
    [1_500_000, "a million and a half", "a million and a half"],
    [12, "a dozen eggs", "a dozen"],
    [6, "half a dozen", "half a dozen"],
    [2.5, "two and a half hours", "two and a half"],
    [-0.25, "minus zero point two five", "minus zero point two five"],
    [23, "the twenty-third", "twenty-third"],
  ])("%d is found in %j", async (value, source, quote) => expect(await quoteOf(value, source)).toBe(quote));

  test.each([
    [299, "1.299,50"],
    [1.5, "by −1½"],
    [1.5, "1½ million"],
    [2026.5, "3 March 2026 1/2"],
    [50, "12.50"],
    ...[3, 4, 2026].flatMap((part) => ["on 3.4.2026", "on 2026-04-03", "April 3, 2026"].map((date) => [part, date])),
    [17, "INV-2026-17"],
    [2026, "INV/2026/03/0008"],
    [12, "room A12"],
    [12, "12AB34"],
    [12, `12${"a".repeat(55)}3`],
    [30, "at 10:30"],
    [168, "192.168.1.1"],
    [17, "rope,2,A-17"],
    [1.25, "Total: $1,250. Shipping: $12.50."],
    [2.5, "2.500 Stück zu 0,25"],
    [2.5, "$2.5 million"],
    [299.5, "1\u202f299,50 €"],
    [5, "Total: -EUR 5.00"],
    [12, "120"],
    [125, "0,125"],
    [5, "-5 °C"],
    [-5, "3-5 days"],
    [-1042, "order A-1042"],
    [1, "twenty-one"],
    [2003, "between two thousand and three thousand"],
    [1, "someone alone"],
    [2 ** 53, "9007199254740993"],
  ])("%d is not found in %j", async (value, source) => expect(await quoteOf(value, source)).toBeUndefined());
});

describe("a value that stands twice", () => {
  const startsOf = ({ spans }) => Object.fromEntries(spans.map(({ path, start }) => [path.join("."), start]));

  test("is taken from the line of its neighbours, and a total from beside its key", async () => {
    const source = "2 bags\nrope 2 at 4.50\n2 lanterns, the brass kind, at 4.50\nSubtotal 18\nTotal EUR 18\nPaid 18";
    const Line = z.object({ count: z.number(), item: z.string(), price: z.number() });
    const lines = [
      { count: 2, item: "lanterns", price: 4.5 },
      { count: 2, item: "rope", price: 4.5 },
    ];
    const result = await extract(z.object({ total: z.number(), lines: z.array(Line) }), source, { total: 18, lines });
    expect(startsOf(result)).toMatchObject({
      total: source.indexOf("EUR 18") + 4,
      "lines.0.count": source.indexOf("2 lanterns"),
      "lines.0.price": source.lastIndexOf("4.50"),
      "lines.1.count": source.indexOf("2 at"),
      "lines.1.price": source.indexOf("4.50"),
    });
  });

  test("goes to the key that it stands beside", async () => {
    const Stay = z.object({ nights: z.number(), guests: z.number() });
    const result = await extract(Stay, "2 guests for 2 nights", { nights: 2, guests: 2 });
    expect(startsOf(result)).toEqual({ guests: 0, nights: 13 });
  });

  test("is not taken from inside another value, and equal items take one each, in order", async () => {
    const { spans } = await extract(Values, "New York, York, Hull, York", ["York", "New York", "York"]);
    expect(spans.map(({ start }) => start).toSorted((a, b) => a - b)).toEqual([0, 10, 22]);
  });
});

describe("a value that is not found", () => {
  const source = "Ada Byron booked Oslo and Bergen for 3 nights.";

  test("is left out and listed if it is optional, nullable or an item", async () => {
    const schema = z.object({
      cities: z.array(z.string()),
      hotel: z.string().min(5).optional(),
      rooms: z.number().nullable(),
      board: z.string().default("none"),
      payer: z.object({ name: z.string(), card: z.string() }).optional(),
    });
    const payer = { name: "Ada Byron", card: "Visa" };
    const reply = { cities: ["Paris", "bergen"], hotel: "N/A", rooms: 1, board: "half", payer };
    expect(await extract(schema, source, reply)).toMatchObject({
      output: { cities: ["Bergen"], rooms: null, board: "none" },
      spans: [{ path: ["cities", 0], start: 26, end: 32 }],
      rejected: [
        { path: ["cities", 0], value: "Paris" },
        { path: ["hotel"], value: "N/A" },
        { path: ["rooms"], value: 1 },
        { path: ["board"], value: "half" },
        { path: ["payer"], value: payer },
      ],
      attempts: { length: 1 },
    });
  });

  test("is asked for again if it is required, and in the end is invalid_output", async () => {
    const schema = z.object({ city: z.string() });
    const { output, attempts } = await extract(schema, source, { city: "Paris" }, { city: "Oslo" });
    expect(output).toEqual({ city: "Oslo" });
    expect(attempts[0]?.problems).toMatchObject([{ path: ["city"], message: /not in the text/, received: '"Paris"' }]);
    const never = generate({ model: () => '{"city": "Paris"}', schema, source, prompt: "Extract." });
    await expect(never).rejects.toMatchObject({ code: "invalid_output" });
  });

  test("is asked for again if its list would be too short, or its tuple would shift", async () => {
    for (const schema of [z.array(z.string()).min(2), z.tuple([z.string(), z.string().optional()])]) {
      const { attempts } = await extract(schema, source, ["Paris", "Oslo"], ["Oslo", "Bergen"]);
      expect(attempts[0]?.problems).toContainEqual(expect.objectContaining({ path: [0], received: '"Paris"' }));
    }
  });

  test("cannot come in under a key that the schema keeps without declaring it", async () => {
    const reply = { city: "Oslo", hotel: "Ritz" };
    for (const schema of [
      z.looseObject({ city: z.string() }),
      type({ city: "string" }),
      z.record(z.string(), z.string()),
    ]) {
      const { output, rejected } = await extract(schema, source, reply);
      expect([output, rejected]).toEqual([{ city: "Oslo" }, [{ path: ["hotel"], value: "Ritz" }]]);
    }
  });
});

test("judgements are not looked for", async () => {
  const schema = z.object({
    tone: z.enum(["calm", "angry"]),
    urgent: z.boolean(),
    on: z.iso.date().meta({ quoted: false }),
    summary: z.string().meta({ quoted: false }).nullable(),
    scores: z.array(z.object({ value: z.number() })).meta({ quoted: false }),
    port: z.union([z.string(), z.literal("unknown")]),
    mail: z.email().optional(),
  });
  const output = {
    tone: "calm",
    urgent: true,
    on: "2026-03-03",
    summary: "Hi",
    scores: [{ value: 9 }],
    port: "unknown",
  };
  const model = scripted([JSON.stringify({ ...output, mail: "made@up.example" })]);
  const result = await generate({ model, schema, source: "3 March, 5 pm", prompt: "Extract." });
  expect(result).toMatchObject({ output, spans: [], rejected: [{ path: ["mail"] }] });
  expect(JSON.stringify(model.requests)).not.toContain("quoted");
});

test("each branch of a union has its own rules", async () => {
  const schema = z.array(
    z.discriminatedUnion("kind", [
      z.object({ kind: z.literal("quote"), text: z.string() }),
      z.object({ kind: z.literal("gist"), text: z.string().meta({ quoted: false }) }),
    ]),
  );
  const [quote, gist] = ["quote", "gist"].map((kind) => ({ kind, text: "Other words" }));
  expect((await extract(schema, "High tide", [quote, gist])).output).toEqual([gist]);
});

test("transforms and check get the source's spelling, unless the schema refuses it", async () => {
  const schema = z.object({ port: z.string().transform((port) => `${port}!`), code: z.string().regex(/^[A-Z]+$/) });
  const { output, spans } = await extract(schema, "BREST, fr", { port: "Brest", code: "FR" });
  expect([output, spans.length]).toEqual([{ port: "BREST!", code: "FR" }, 2]);
});

test("the source is sent after the prompt, whatever form that has", async () => {
  const image = { type: "image_url", image_url: { url: "data:image/png;base64,AA==" } } as const;
  const model = scripted(["[]", "[]"]);
  await generate({ model, schema: Values, source: "High tide", system: "Be exact.", prompt: "Extract." });
  await generate({ model, schema: Values, source: "High tide", prompt: [{ role: "user", content: [image] }] });
  expect(model.requests.map(({ messages }) => messages)).toEqual([
    [
      { role: "system", content: expect.stringMatching(/^Be exact\.\n\nExtract\./) },
      { role: "user", content: "High tide" },
    ],
    [
      expect.objectContaining({ role: "system" }),
      { role: "user", content: [image, { type: "text", text: "High tide" }] },
    ],
  ]);
});

describe("in a node", () => {
  const state = z.object({
    mail: z.string().optional(),
    ports: z.array(z.string()).default([]),
    doubts: z.int().default(0),
  });
  const flow = workflow({
    name: "ports",
    state,
    start: "read",
    nodes: {
      read: structured({
        schema: z.array(z.string()),
        prompt: "List the ports.",
        source: (s) => s.mail as string,
        into: (draft, ports, { rejected }) => {
          draft.ports = ports;
          draft.doubts = rejected.length;
        },
      }),
    },
    edges: { read: "end" },
  });
  const deps = { model: () => '["brest", "Cork"]' };

  test("the recipe and the stored heal event get the evidence", async () => {
    const store = memoryStore();
    const run = await flow.run({ mail: "To Brest." }, { store, deps });
    expect(run.state).toMatchObject({ ports: ["Brest"], doubts: 1 });
    expect((await store.load(run.id))?.events.filter((event) => event.type === "heal")).toMatchObject([
      {
        source: "To Brest.",
        output: ["Brest"],
        spans: [{ path: [0], start: 3, end: 8 }],
        rejected: [{ path: [1], value: "Cork" }],
        unsure: [],
      },
    ]);
  });

  test("a source that is missing from the state fails the node", async () => {
    await expect(flow.run({}, { deps })).rejects.toThrow(/"source" must be .*, but it is undefined/);
  });
});

test.each([
  [{ source: " \n" }, /"source" is empty/],
  [{ source: null }, /"source" must be .*, but it is null/],
  [{ source: "a".repeat(10_000_001) }, /"source" has 10000001 characters, and the limit is 10000000/],
  [{ source: "a", schema: undefined }, /"source" needs a "schema"/],
  [{ votes: 0 }, /"votes" must be a whole number from 1 to 25, but it is 0/],
  [{ votes: 2.5 }, /"votes"/],
  [{ source: "a", chunk: { chars: 10, overlap: 10 } }, /"overlap" must be a whole number below "chars"/],
  [{ source: "a", chunk: { size: 10 } }, /no option "size"/],
  [{ source: "a", chunk: {} }, /"chunk".*"chars" must be/],
  [{ chunk: { chars: 10 } }, /"chunk" needs a "source"/],
  [{ source: "a", chunk: { chars: 10 }, schema: z.string() }, /an object or a list/],
  [{ source: "a ".repeat(20_000), chunk: { chars: 10, overlap: 9 } }, /more than 10000 pieces/],
  [{ examples: {} }, /"examples" must be a list/],
  [{ examples: [{ input: "", output: [] }] }, /examples\[0\] must be \{ input, output \}/],
  [
    {
      examples: [
        { input: "a", output: [] },
        { input: "b", output: [true] },
      ],
    },
    /examples\[1\].output does not fit.*\n- \[0\]/,
  ],
  [
    { examples: [{ input: "a", output: 11 }], schema: z.int().max(10) },
    /examples\[0\].output does not fit.*\n.*Too big/,
  ],
  [{ examples: [{ input: "a", output: 1 }], schema: undefined }, /examples\[0\].output must be text/],
])("bad input %# is named before any call", async (options, message) => {
  const model = scripted(["[]"]);
  await expect(generate({ model, schema: Values, prompt: "Extract.", ...(options as object) })).rejects.toThrow(
    message,
  );
  expect(model.requests).toEqual([]);
});

test("an item that is given twice for one place in the source makes its list unsure", async () => {
  const Bill = z.object({ items: z.array(z.object({ name: z.string(), price: z.number() })) });
  const items = [1, 2].map(() => ({ name: "Coffee", price: 3.5 }));
  expect((await extract(Bill, "Coffee 3.50", { items })).unsure).toEqual([["items"]]);
  expect((await extract(Bill, "Coffee 3.50\nCoffee 3.50", { items })).unsure).toEqual([]);
});
