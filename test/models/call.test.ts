import { memoryStore, workflow } from "loopwright";
import { generate, ModelError, text } from "loopwright/nodes";
import { scripted } from "loopwright/testing";
import { expect, test, vi } from "vitest";
import { z } from "zod";
import { serve } from "./setup.ts";

const flow = (write, options = {}) =>
  workflow({
    name: "note",
    state: z.object({ note: z.string().default("") }),
    start: "write",
    nodes: { write },
    edges: { write: "end" },
    ...options,
  });
const writes = (model) => flow(text({ model, prompt: "Write", into: "note" }));

function listen() {
  const events = [];
  return { events, onEvent: (event) => event.type.startsWith("model.") && events.push(event) };
}

test("a node uses its own model, else deps.model, else LOOPWRIGHT_MODEL, else says how to set one", async () => {
  await expect(writes().run({})).rejects.toThrow("No model is set");
  vi.stubEnv("LOOPWRIGHT_MODEL", (await serve(["variable"])).modelName);
  const deps = { model: () => "deps" };
  const runs = [writes(() => "own").run({}, { deps }), writes().run({}, { deps }), writes().run({})];
  expect((await Promise.all(runs)).map(({ state }) => state.note)).toEqual(["own", "deps", "variable"]);
});

test("a call is announced, streamed, ended and counted", async () => {
  const { model } = await serve([
    { message: { content: "Hello there" }, finish: "stop", usage: { inputTokens: 3, outputTokens: 2 } },
  ]);
  const { events, onEvent } = listen();
  const { usage } = await writes(model).run({}, { onEvent });
  expect(usage).toEqual({ requests: 1, inputTokens: 3, outputTokens: 2, totalTokens: 5 });
  expect(events).toMatchObject([
    { type: "model.start", model: model.id, messages: [{ role: "user", content: "Write" }] },
    { type: "model.delta", text: "Hello th" },
    { type: "model.delta", text: "ere" },
    { type: "model.end", message: { content: "Hello there" }, finish: "stop", usage },
  ]);
  expect(new Set(events.map(({ id }) => id)).size).toBe(1);
});

test("a failed call ends with its error, and its requests count", async () => {
  const { model } = await serve([new ModelError("provider_error", "Gone", { status: 404 })]);
  const { events, onEvent } = listen();
  await expect(writes(model).run({}, { onEvent })).rejects.toMatchObject({
    cause: { status: 404 },
    run: { usage: { requests: 1 } },
  });
  expect(events.at(-1)).toMatchObject({
    type: "model.end",
    error: { code: "provider_error", message: expect.stringContaining("Gone") },
  });
});

test("a resumed node gets its recorded reply, with no model, event or second count", async () => {
  let broken = true;
  const wf = flow(async (_, ctx) => {
    const { output } = await generate({ prompt: "Write", ctx });
    if (broken) throw new Error("Later step");
    return { note: output };
  });
  const store = memoryStore();
  await expect(wf.run({}, { id: "r", store, deps: { model: scripted(["once"]) } })).rejects.toThrow("Later step");
  broken = false;
  const { events, onEvent } = listen();
  expect(await wf.resume("r", { store, onEvent })).toMatchObject({ state: { note: "once" }, usage: { requests: 1 } });
  expect(events).toEqual([]);
});

test("a stub that returns something else is told what to return", async () => {
  await expect(generate({ model: () => ({ approved: true }), prompt: "Go" })).rejects.toThrow(
    "return the answer as JSON text",
  );
});

test("a key in a model's URL is not stored, even after a failed call", async () => {
  const server = await serve([{ status: 400, error: "no" }, "ok"]);
  const write = text({ model: `${server.url}?key=rockpool#m`, prompt: "Write", into: "note" });
  const store = memoryStore();
  const { id } = await flow((s, ctx) => write(s, ctx).catch(() => write(s, ctx))).run({}, { store });
  const log = (await store.backend.read(id)).texts.join();
  expect(log).toContain("$variant");
  expect(log).not.toContain("rockpool");
});
