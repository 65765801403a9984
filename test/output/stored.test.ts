import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { memoryStore, workflow } from "loopwright";
import { generate } from "loopwright/nodes";
import { sqliteStore } from "loopwright/sqlite";
import { scripted } from "loopwright/testing";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";

const Port = z.object({ port: z.string() });
const flowOf = (read) =>
  workflow({ name: "port", state: Port.partial(), start: "read", nodes: { read }, edges: { read: "end" } });

test("a source is stored once, however many voters and attempts read it", async () => {
  const folder = mkdtempSync(join(tmpdir(), "loopwright-source-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const store = sqliteStore(join(folder, "runs.db"));
  const source = `To Brest. ${"The tide was high. ".repeat(30_000)}`;
  const model = ({ messages }) => JSON.stringify({ port: messages.length > 2 ? "Brest" : "Cork" });
  const flow = flowOf(
    async (_, ctx) => (await generate({ model, schema: Port, prompt: "Go", source, votes: 3, ctx })).output,
  );
  expect((await flow.run({}, { store })).usage.requests).toBe(6);
  await store.close();
  expect(Math.floor(statSync(join(folder, "runs.db")).size / source.length)).toBe(1);
});

test("after a retry, a call that had failed does not get the reply of the model that stood in for it", async () => {
  const first = Object.assign(scripted([new Error("Down"), '{"port": "Brest"}']), { id: "first" });
  const second = Object.assign(scripted(['{"port": "Cork"}']), { id: "second" });
  let visits = 0;
  const flow = flowOf(async (_, ctx) => {
    const ask = (model) => generate({ model, schema: Port, prompt: "Go", ctx });
    const { output } = await ask(first).catch(() => ask(second));
    if (++visits === 1) throw new Error("Disk full");
    return output;
  });
  const store = memoryStore();
  await expect(flow.run({}, { store, id: "r" })).rejects.toThrow("Disk full");
  expect((await flow.resume("r", { store })).state).toEqual({ port: "Brest" });
});

test("another source or other examples are another call", async () => {
  const model = scripted(Array(3).fill('{"port": "Brest"}'));
  const examples = [{ input: "To Cork", output: { port: "Cork" } }];
  const visits = [{}, {}, { source: "From Brest" }, { examples }];
  const flow = flowOf(async (_, ctx) => {
    await generate({ model, schema: Port, prompt: "Go", source: "To Brest", ctx, ...visits.shift() });
    throw new Error(`${model.requests.length} calls`);
  });
  const store = memoryStore();
  await expect(flow.run({}, { store, id: "r" })).rejects.toThrow("1 calls");
  for (const calls of [1, 2, 3]) await expect(flow.resume("r", { store })).rejects.toThrow(`${calls} calls`);
});
