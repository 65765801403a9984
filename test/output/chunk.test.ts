import { memoryStore, workflow } from "loopwright";
import { generate, ModelError, structured } from "loopwright/nodes";
import { expect, test } from "vitest";
import { z } from "zod";

const Log = z.object({
  captain: z.string(),
  calls: z.array(z.object({ port: z.string(), days: z.number().optional() })).min(2),
  owner: z.object({ name: z.string(), flag: z.string() }).optional(),
});
const calls = Array.from({ length: 200 }, (_, i) => ({ port: `Port${i}`, days: (i % 3) + 1 }));
const lines = calls.map(({ port, days }) => `We lay at ${port} for ${days} days.`);
const source = [...lines.slice(0, 100), "Captain Ahab came aboard.", ...lines.slice(100)].join("\n");

/** A model that reads the piece that it is sent, and keeps every piece. */
function reader(choose = () => 1) {
  const pieces: string[] = [];
  function model({ messages }) {
    const text = messages[1].content;
    pieces.push(text);
    if (text.startsWith("Parts of the text")) return JSON.stringify({ choice: choose() });
    const found = [...text.matchAll(/at (Port\d+)(?: for (\d))?/g)];
    return JSON.stringify({
      captain: /Captain (\w+)/.exec(text)?.[1] ?? null,
      calls: found.map(([, port, days]) => ({ port, days: days && Number(days) })),
      owner: text.includes("Peleg") ? { name: "Peleg" } : undefined,
    });
  }
  return Object.assign(model, { pieces });
}
const read = (model, text, chunk = { chars: 120, overlap: 45 }, more = {}) =>
  generate({ model, schema: Log, prompt: "Read the log.", source: text, chunk, ...more });

test.each([
  ["lines", source],
  ["one line", source.replaceAll(".\n", " ")],
])("pieces of %s are joined, with each item once and every span in the whole source", async (_, text) => {
  const model = reader();
  const { output, spans, unsure, usage } = await read(model, text);
  expect(output).toEqual({ captain: "Ahab", calls });
  expect(unsure).toEqual([]);
  expect(spans.filter(({ path }) => path[2] === "port").map(({ start, end }) => text.slice(start, end))).toEqual(
    calls.map(({ port }) => port),
  );
  expect(new Set(spans.map(({ start }) => start)).size).toBe(401);
  expect(Math.max(...model.pieces.map(({ length }) => length))).toBeLessThanOrEqual(120);
  expect(usage.requests).toBe(model.pieces.length);
});

test("the same item at two places counts twice", async () => {
  const text = [lines[0], ...lines.slice(1, 20), lines[0], "Captain Ahab"].join("\n");
  expect((await read(reader(), text)).output.calls).toEqual([...calls.slice(0, 20), calls[0]]);
});

test("where pieces disagree, the model chooses between their quotes, and the path is unsure", async () => {
  const text = ["Captain Bligh left.", ...lines.slice(0, 20), "Captain Ahab took over."].join("\n");
  const model = reader(() => 2);
  const { output, unsure, spans } = await read(model, text);
  expect([output.captain, unsure]).toEqual(["Ahab", [["captain"]]]);
  expect(spans).toContainEqual({
    path: ["captain"],
    quote: "Ahab",
    start: text.indexOf("Ahab"),
    end: text.indexOf(" took"),
  });
  expect(model.pieces.at(-1)).toMatch(/captain[\s\S]*1\. "Bligh".*Bligh left[\s\S]*2\. "Ahab".*Ahab took over/);
});

test("an optional object that no pieces complete is left out and listed", async () => {
  const { output, rejected } = await read(reader(), `Peleg paid.\n${source}`);
  expect([output.owner, rejected]).toEqual([undefined, [{ path: ["owner"], value: { name: "Peleg" } }]]);
});

test("a required key that every piece leaves out is null or an empty list, where the schema allows that", async () => {
  const schema = z.object({ mate: z.string().nullable(), hold: z.object({ cargo: z.array(z.string()) }) });
  const { output } = await read(() => "{}", lines.slice(0, 9).join("\n"), undefined, { schema });
  expect(output).toEqual({ mate: null, hold: { cargo: [] } });
});

test("half of a number or a word that a piece's edge cuts is not found", async () => {
  const model = ({ messages }) => JSON.stringify(messages[1].content.match(/\d+/g).map(Number));
  const chunk = { chars: 4, overlap: 0 };
  const result = await generate({ model, schema: z.array(z.number()), prompt: "Go", source: "12345678", chunk });
  expect(result).toMatchObject({ output: [], rejected: [{ value: 1234 }, { value: 5678 }] });
});

test("with votes, each piece is voted on, and a doubt keeps its item's path in the whole", async () => {
  const plain = reader();
  const model = (request) => {
    const reply = plain(request);
    return request.messages[0].content.includes("reader 3") ? reply.replace('"Port7","days":2', '"Port7"') : reply;
  };
  const text = [...lines.slice(0, 12), "Captain Ahab"].join("\n");
  const { output, unsure } = await read(model, text, undefined, { votes: 3 });
  expect([output.calls, unsure]).toEqual([calls.slice(0, 12), [["calls", 7, "days"]]]);
});

const flow = workflow({
  name: "log",
  state: z.object({ text: z.string(), log: Log.optional() }),
  start: "read",
  nodes: {
    read: structured({
      schema: Log,
      prompt: "Read.",
      source: (s) => s.text,
      chunk: { chars: 36, overlap: 0 },
      into: "log",
    }),
  },
  edges: { read: "end" },
});

test.each(["is stopped", "fails"])("a run that %s halfway through 200 pieces reads only the rest", async (how) => {
  const [store, stop, whole, first, second] = [memoryStore(), new AbortController(), reader(), reader(), reader()];
  const text = [...lines, "Captain Ahab"].map((line) => line.padEnd(35)).join("\n");
  await flow.run({ text }, { deps: { model: whole } });
  expect(whole.pieces).toHaveLength(201);
  function model(request) {
    if (first.pieces.length < 100) return first(request);
    if (how === "is stopped") stop.abort();
    throw new ModelError("provider_error", "Down");
  }
  await expect(flow.run({ text }, { store, id: "r", signal: stop.signal, deps: { model } })).rejects.toThrow();
  const { state } = await flow.resume("r", { store, deps: { model: second } });
  expect(state.log).toEqual({ captain: "Ahab", calls });
  // Calls that are under way at an abort are lost, and at most 8 are.
  expect(second.pieces.length).toBeLessThanOrEqual(how === "fails" ? 101 : 109);
});

test("a required value that no piece has is invalid_output, and a resume asks afresh", async () => {
  const store = memoryStore();
  const text = [...lines.slice(0, 3), "Captain Ahab"].map((line) => line.padEnd(35)).join("\n");
  const blind = (request) => reader()(request).replace('"Ahab"', "null");
  await expect(flow.run({ text }, { store, id: "r", deps: { model: blind } })).rejects.toMatchObject({
    cause: { code: "invalid_output", message: expect.stringMatching(/4 pieces[\s\S]*captain/), usage: { requests: 4 } },
  });
  expect((await flow.resume("r", { store, deps: { model: reader() } })).state.log?.captain).toBe("Ahab");
});

/** Reads a text of two pieces, which both hold `middle`, and for which the model gives `first` and `second`. */
function readTwo(schema, [start, middle, end], first, second) {
  const filler = "Lorem ipsum dolor. ".repeat(5);
  const text = `${start} ${filler}${middle} ${filler}${end}`;
  function model({ messages }) {
    const { content } = messages[1];
    if (content.startsWith("Parts of the text")) return '{"choice": 1}';
    return JSON.stringify(content.includes(start) ? first : second);
  }
  return generate({ model, schema, prompt: "Read.", source: text, chunk: { chars: 190, overlap: 90 } });
}

const Payment = z.object({ what: z.string(), amount: z.number().optional(), kind: z.enum(["in", "out"]).optional() });
const CONTRACT = ["Acme agrees.", "The first rent payment is 500.", "Signed by Acme."];
const payment = (what, amount, kind?) => ({ what, amount, kind });

test.each([
  ["a name placed at two occurrences", [payment("Acme", 500)], [payment("Acme", 500)], 1, [[0]]],
  ["other words for one thing", [payment("first rent", 500)], [payment("rent payment", 500)], 1, [[0]]],
  ["another judgement in a shorter copy", [payment("rent", 500, "out")], [payment("rent", undefined, "in")], 1, [[0]]],
  ["two things with one amount", [payment("agrees", 500)], [payment("Signed", 500)], 2, [[]]],
  [
    "one more item on the same quotes",
    [payment("rent", 500, "in")],
    [payment("rent", 500, "out"), payment("rent", 500, "in")],
    2,
    [],
  ],
])(
  "an item in the overlap, with %s, is neither doubled nor lost in silence",
  async (_, first, second, length, doubts) => {
    const { output, unsure, usage } = await readTwo(z.array(Payment), CONTRACT, first, second);
    expect([usage.requests, output.length, unsure]).toEqual([2, length, doubts]);
  },
);

test("an object is unsure as a whole when its pieces may speak of different things", async () => {
  const schema = z.object({ buyer: Payment });
  const { unsure } = await readTwo(
    schema,
    ["Ann buys.", "", "Bob pays 2."],
    { buyer: payment("Ann") },
    { buyer: payment("Bob", 2) },
  );
  expect(unsure).toEqual([["buyer", "what"], ["buyer"]]);
});

test("a tuple is chosen between, not joined", async () => {
  const schema = z.object({ pair: z.tuple([z.string(), z.number()]) });
  const result = await readTwo(schema, ["Coffee 3.", "", "Tea 2."], { pair: ["Coffee", 3] }, { pair: ["Tea", 2] });
  expect(result).toMatchObject({ output: { pair: ["Coffee", 3] }, unsure: [["pair"]] });
});
