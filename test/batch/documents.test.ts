// A folder of documents in, and cited rows out.
import { renameSync } from "node:fs";
import { findingsIn } from "@loopwright/batch";
import { labelOfDocument } from "@loopwright/nodes";
import { each, memoryStore, workflow } from "loopwright";
import { batch, readTable, writeTable } from "loopwright/batch";
import { generate, structured } from "loopwright/nodes";
import { expect, test, vi } from "vitest";
import { z } from "zod";
import { all, folder, single } from "./setup.ts";

const Invoice = z.object({
  number: z.string(),
  buyer: z.string().optional(),
  lines: z.array(z.object({ item: z.string(), euros: z.number() })),
});
const shape = { text: z.string(), invoice: Invoice.optional() };
const TEXT = "Invoice A-17\nRope 12.50\fLamp 1,250.00";
const lines = [
  { item: "Rope", euros: 12.5 },
  { item: "Lamp", euros: 1250 },
];
const answering = (more) => vi.fn(() => JSON.stringify({ number: "A-17", lines, ...more }));
const options = { schema: Invoice, prompt: "Read it.", source: (s) => s.text };
const reading = single(shape, structured({ ...options, into: "invoice" }));

async function sheetOf(rows, options) {
  const path = folder().path("out.xlsx");
  await writeTable(path, rows, options);
  return all(readTable(path));
}

test("each item gets a row, beside the document's other values, with pages and quotes", async () => {
  const { dir, file } = folder();
  file("a.txt", TEXT);
  file("b.pdf", "%PDF-1.4 cut short");
  const given = { store: memoryStore(), model: answering() };
  const sheet = () => sheetOf(batch(reading, readTable(dir), given), { rows: "invoice.lines", cite: true });
  const first = await sheet();
  const cited = (name, value, page, quote) => ({ [name]: value, [`${name}.page`]: page, [`${name}.quote`]: quote });
  const line = (item, euros, page, quote) => ({
    file: "a.txt",
    ...cited("invoice.number", "A-17", 1, "A-17"),
    ...cited("invoice.lines.item", item, page, item),
    ...cited("invoice.lines.euros", euros, page, quote),
    status: "done",
    error: null,
  });
  expect(first).toEqual([
    line("Rope", 12.5, 1, "12.50"),
    line("Lamp", 1250, 2, "1,250.00"),
    expect.objectContaining({ file: "b.pdf", status: "failed", error: expect.stringContaining("Cannot read b.pdf") }),
  ]);
  expect([await sheet(), given.model.mock.calls.length]).toEqual([first, 1]);
});

test("a row has its doubts, also when it comes from the store, and any sheet shows them", async () => {
  const given = { store: memoryStore(), model: answering({ buyer: "Nobody Ltd" }) };
  for (const _ of ["runs", "is stored"]) {
    const rows = await all(batch(reading, [{ text: TEXT }], given));
    expect(rows[0].doubts).toEqual([{ node: "only", path: ["buyer"], reason: expect.any(String) }]);
    expect((await sheetOf(rows))[0].doubts).toBe(`invoice.buyer: ${rows[0].doubts[0].reason}`);
  }
});

test.each([
  ["is under review", single(shape, structured({ ...options, into: "invoice", review: "all" }))],
  [
    "is in the state",
    workflow({
      name: "asks",
      state: z.object(shape),
      start: "read",
      nodes: {
        read: structured({ ...options, into: "invoice" }),
        ask: async (_, ctx) => void (await ctx.ask("ok", { prompt: "Right?", schema: z.boolean() })),
      },
      edges: { read: "ask", ask: "end" },
    }),
  ],
])("a row that waits for a person is cited, and marked as unchecked, when its answer %s", async (_, flow) => {
  const rows = await all(batch(flow, [{ text: TEXT }], { store: memoryStore(), model: answering() }));
  const waiting = { "invoice.number": "A-17", status: "paused", doubts: "Not checked yet: this waits for a person." };
  expect(await sheetOf(rows, { rows: "invoice.lines", cite: true })).toMatchObject([
    { ...waiting, "invoice.lines.euros.quote": "12.50" },
    { ...waiting, "invoice.lines.euros.page": 2 },
  ]);
  expect(await sheetOf(rows)).toEqual([{ text: TEXT, status: "paused", error: null }]);
});

test("an answer that code has moved is cited where it went, but not a value that code has changed", async () => {
  const flow = single({ text: z.string(), kept: z.object({ copy: Invoice }).optional() }, async (s, ctx) => {
    const { output } = await generate({ ...options, source: s.text, ctx });
    return { kept: { copy: { ...output, number: "B-1" } } };
  });
  const [row] = await sheetOf(batch(flow, [{ text: TEXT }], { model: answering() }), { cite: true });
  expect(row).toMatchObject({ "kept.copy.number": "B-1", "kept.copy.lines.page": "1, 2" });
  expect(Object.keys(row)).not.toContain("kept.copy.number.quote");
});

test("equal answers of an each are cited from their own sources", async () => {
  const Port = z.object({ port: z.string() });
  const run = async (source, _, ctx) => (await generate({ ctx, schema: Port, prompt: "Port?", source })).output;
  const flow = single(
    { ports: z.array(Port).optional() },
    each({ items: () => ["Brest\f", "Fog\fBrest"], run, into: "ports" }),
  );
  const sheet = await sheetOf(batch(flow, [{}], { model: () => '{"port": "Brest"}' }), { rows: "ports", cite: true });
  expect(sheet.map((row) => row["ports.port.page"])).toEqual([1, 2]);
});

test("a path that is no list is refused, with the nearest that is", async () => {
  const rows = batch(reading, [{ text: TEXT }], { model: answering() });
  await expect(sheetOf(rows, { rows: "invoice.line" })).rejects.toThrow('Did you mean "invoice.lines"?');
});

test("a document runs again when it changes, and not when it is renamed", async () => {
  const { dir, file, path } = folder();
  const node = vi.fn();
  const [flow, store] = [single({ file: z.string(), text: z.string() }, node), memoryStore()];
  const columns = async () =>
    (await all(batch(flow, readTable(dir), { store }))).map(({ columns }) => [columns.file, columns.text.trim()]);
  file("a.HTML", "<p>Rope &amp; lamp</p>");
  expect(await columns()).toEqual([["a.HTML", "Rope & lamp"]]);
  renameSync(path("a.HTML"), path("b.html"));
  expect([await columns(), node.mock.calls.length]).toEqual([[["b.html", "Rope & lamp"]], 1]);
  file("b.html", "<p>Anchor</p>");
  expect([await columns(), node.mock.calls.length]).toEqual([[["b.html", "Anchor"]], 2]);
  expect((await all(readTable(dir)))[0].text.trim()).toBe("Anchor");
});

test("a value from a weak place of a scan is a doubt within the run, however many such places there are", async () => {
  const unsure = Array.from({ length: 5000 }, (_, n) => ({ start: 100 + n * 10, end: 105 + n * 10 }));
  const text = `Brest ${"x ".repeat(25_042)}Aurora ${"x ".repeat(100)}`;
  const label = labelOfDocument({ text, paged: true, unsure, unread: [] });
  const call = {
    schema: z.object({ clear: z.string(), weak: z.string() }),
    model: () => '{"clear":"Brest","weak":"Aurora"}',
  };
  async function read(source) {
    const flow = single({ found: z.any().optional() }, async () => {
      const { doubts, spans } = await generate({ ...call, prompt: "Read.", source });
      return { found: { doubts, spans } };
    });
    return (await flow.run({}, { labels: { document: label } })).state.found;
  }
  const wholeScan = { doubts: [{ path: [], reason: expect.stringContaining("scan") }] };
  expect(label.length).toBeLessThan(9000);
  expect(await read(text)).toMatchObject({ doubts: [{ path: ["weak"] }], spans: [{ page: 1 }, { page: 1 }] });
  expect(await read(text.trim())).toMatchObject(wholeScan);
  expect(findingsIn([], label)).toMatchObject([wholeScan]);
});

test.each([
  ["a source", { prompt: "Read.", source: (s) => s.text }],
  ["only a prompt", { prompt: (s) => s.text }],
])("with %s, review: doubts asks about a folder's row that was not wholly read", async (_, own) => {
  const [store, { dir, file }] = [memoryStore(), folder()];
  const mail = (...parts) =>
    `Subject: Ferry\nContent-Type: multipart/mixed; boundary=b\n\n--b\n\nTo Brest\n${parts.join("")}--b--\n`;
  const damaged = '--b\nContent-Type: application/pdf\nContent-Disposition: attachment; filename="a.pdf"\n\n%PDF-1.4\n';
  const files = [file("a.eml", mail()), file("b.eml", mail(damaged))];
  const node = structured({ ...own, schema: z.string(), model: () => '"Brest"', review: "doubts", into: "port" });
  const flow = single({ text: z.string(), port: z.string().optional() }, node);
  const run = () => all(batch(flow, readTable(dir), { store }));
  const [whole, partial] = await run();
  expect([whole.status, partial.status]).toEqual(["done", "paused"]);
  expect(partial.questions[0].data.reasons).toEqual([expect.stringContaining("a.pdf")]);
  expect((await store.load(partial.id)).labels.file).toBe(files[1]);
  await flow.resume(partial.id, { store, answers: { [partial.questions[0].id]: "Brest" } });
  expect((await run()).map(({ status, doubts }) => [status, doubts])).toEqual(Array(2).fill(["done", undefined]));
});

test("an empty file fails its own row, by its name", async () => {
  const { dir, file } = folder();
  file("a.txt", " \n");
  file("b.txt", TEXT);
  const [empty, other] = await all(batch(reading, readTable(dir), { model: answering() }));
  expect([empty.error.message, other.status]).toEqual([expect.stringContaining("a.txt: it is empty"), "done"]);
});
