import { copyFileSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { memoryStore, workflow } from "loopwright";
import { file, generate, ModelError } from "loopwright/nodes";
import { sqliteStore } from "loopwright/sqlite";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { flow as oldFlow } from "./fixtures/sources.mjs";

const Ports = z.array(z.string());
const ports = Array.from({ length: 60 }, (_, i) => `Port${i}`);
const paragraphs = ports.map((port, i) => `We lay at ${port}.\n${`The wind was fair on day ${i}. `.repeat(6)}`);
const source = paragraphs.map((text, i) => text + (i % 4 === 3 ? "\f" : "\n\n")).join("");

/** A model that lists the ports in what it is sent, and refuses more than `most` characters. */
function reader({ contextTokens = undefined as number | undefined, most = Infinity }) {
  const sent: string[] = [];
  function model({ messages }) {
    const text = messages.at(-1).content;
    if (text.length > most)
      throw new ModelError("provider_error", "Too long.", { reason: "context", requestId: "req_7" });
    sent.push(text);
    return JSON.stringify(text.match(/Port\d+/g) ?? []);
  }
  return Object.assign(model, { contextTokens, sent });
}

function folder() {
  const path = mkdtempSync(join(tmpdir(), "sources-"));
  onTestFinished(() => rmSync(path, { recursive: true }));
  return path;
}

const readThenAsk = (source) =>
  workflow({
    name: "log",
    state: z.looseObject({}),
    start: "read",
    nodes: {
      async read(state, ctx) {
        const { output, spans } = await generate({ schema: Ports, prompt: "List the ports.", source: source(state) });
        await ctx.ask("go", { prompt: "Go on?", schema: z.boolean() });
        return { output, lastPage: spans.at(-1)?.page };
      },
    },
    edges: { read: "end" },
  });

test.each([
  ["is known", { contextTokens: 1500 }],
  ["shows only in a refusal", { most: 3000 }],
])("a source that is too long is read in whole pages, when the context's size %s", async (_, limits) => {
  const model = reader(limits);
  const { output, doubts, spans } = await generate({ model, schema: Ports, prompt: "List the ports.", source });
  expect([output, doubts, spans.at(-1)?.page]).toEqual([ports, [], 15]);
  expect(model.sent.length).toBeGreaterThan(3);
  for (const piece of model.sent) expect([piece.length <= 3000, piece.at(-1)]).toEqual([true, "\f"]);
});

test("a source that fits is sent whole, and a context that nothing fits is an error", async () => {
  const asked = { schema: Ports, prompt: "List the ports.", source };
  const model = reader({ contextTokens: 16_000 });
  await generate({ ...asked, model, settings: { maxTokens: 16_000 } });
  expect(model.sent).toEqual([source]);
  await expect(generate({ ...asked, model: reader({ most: 10 }) })).rejects.toMatchObject({
    reason: "context",
    requestId: "req_7",
  });
});

test("a reply that runs into the end of the context is asked for in shorter pieces", async () => {
  const whole = reader({});
  const cutOff = { message: { role: "assistant", content: '["Port0", "Po' }, finish: "length" };
  const model = (request) => (request.messages.at(-1).content.length > 8000 ? cutOff : whole(request));
  const ask = (contextTokens) =>
    generate({ model: Object.assign(model, { contextTokens }), schema: Ports, prompt: "List.", source });
  expect((await ask(6000)).output).toEqual(ports);
  await expect(ask(100_000)).rejects.toMatchObject({ code: "truncated" });
});

test("a resume keeps the pieces, even on a model whose context is larger", async () => {
  const [store, flow, model] = [memoryStore(), readThenAsk(() => source), reader({ contextTokens: 100_000 })];
  const { id } = await flow.run({}, { store, deps: { model: reader({ contextTokens: 1500 }) } });
  const { state } = await flow.resume(id, { store, answer: true, deps: { model } });
  expect([state.output, model.sent]).toEqual([ports, []]);
});

test("a run that version 0.2.0 stored keeps its answers and its question, with no call", async () => {
  const path = join(folder(), "runs.db");
  copyFileSync(join(import.meta.dirname, "fixtures/sources-format-2.db"), path);
  const [store, model] = [sqliteStore(path), reader({ contextTokens: 300 })];
  const [question] = (await store.load("old"))?.questions ?? [];
  const { state } = await oldFlow.resume("old", { store, answers: { [question.id]: true }, deps: { model } });
  await store.close();
  expect([state, model.sent]).toEqual([{ outputs: question.data, approved: true }, []]);
});

test("a file is known by its content, and its text is stored once", async () => {
  const at = folder();
  const log = join(at, "log.txt");
  writeFileSync(log, source);
  const [store, model] = [sqliteStore(join(at, "runs.db")), reader({ contextTokens: 2500 })];
  let path = log;
  const flow = readThenAsk(() => file(path));
  const { id } = await flow.run({}, { store, deps: { model } });
  const calls = model.sent.length;
  path = join(at, "renamed.txt");
  renameSync(log, path);
  const { state } = await flow.resume(id, { store, answer: true, deps: { model } });
  await store.close();
  expect([state, model.sent.length]).toEqual([{ output: ports, lastPage: 15 }, calls]);
  expect(readFileSync(join(at, "runs.db"), "latin1").match(/We lay at Port\d+/g)?.length).toBeLessThanOrEqual(
    ports.length,
  );
});

test("a file that no model reads is a source, and is refused in a prompt", async () => {
  const path = join(folder(), "log.txt");
  writeFileSync(path, "\ufeffWe lay at Port7.", "utf16le");
  const model = reader({});
  expect((await generate({ model, schema: Ports, prompt: "List.", source: file(path) })).output).toEqual(["Port7"]);
  const inPrompt = generate({ model, prompt: [{ role: "user", content: [file(path)] }] });
  await expect(inPrompt).rejects.toThrow(/cannot read the file "log.txt". Give it as "source"/);
});
