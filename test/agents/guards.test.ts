import { memoryStore, runQueue, workflow } from "loopwright";
import { agent } from "loopwright/nodes";
import { exportRun, replay, scripted } from "loopwright/testing";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { spy } from "./setup.ts";

const guard = (message) =>
  message.includes("rude") ? { allowed: false as const, reason: "Be kind." } : message.replace(/\d{16}/g, "[card]");
const CARD = "Pay with 4111111111111111";
const user = (content) => ({ messages: [{ role: "user" as const, content }] });

const around = (node) =>
  workflow({
    name: "outer",
    state: z.object({ answer: z.string().optional() }),
    start: "ask",
    nodes: { ask: node },
    edges: { ask: "end" },
  });

const WAYS_IN = {
  run: (helper, text, store) => helper.run(text, { store }),
  stream: (helper, text, store) => helper.stream(text, { store }).result,
  "a list of messages": (helper, text, store) =>
    helper.run([...user(text).messages, { role: "assistant", content: "Yes?" }, ...user("Go").messages], { store }),
  "a session": (helper, text, store) => helper.session({ store }).run(text),
  "a node": (helper, text, store) => around(helper.node({ prompt: text, into: "answer" })).run({}, { store }),
  "a nested run": (helper, text, store) =>
    around(async (_, ctx) => void (await helper.run(text, { ctx }))).run({}, { store }),
  "its workflow, as a batch and the command use it": (helper, text, store) =>
    helper.workflow.run(user(text), { store }),
  "its workflow as a node": (helper, text, store) =>
    around(helper.workflow.node({ input: () => user(text), into() {} })).run({}, { store }),
  async "the queue"(helper, text, store) {
    const queue = runQueue(store);
    return queue.take(helper.workflow, await queue.add(helper.workflow, user(text)));
  },
};

describe.each(Object.entries(WAYS_IN))("a guard, through %s,", (_, enter) => {
  async function attempt(text) {
    const [model, store] = [scripted(["Done"]), memoryStore()];
    const error = await enter(agent({ name: "helper", model, guard }), text, store).then(
      () => undefined,
      (thrown) => thrown,
    );
    const stored = await Promise.all((await store.list()).map(({ id }) => store.load(id)));
    return { error, sent: JSON.stringify(model.requests), stored: JSON.stringify(stored) };
  }

  test("replaces a message before it is stored or sent", async () => {
    const { error, sent, stored } = await attempt(CARD);
    expect(error).toBeUndefined();
    expect(sent).toContain("Pay with [card]");
    expect(sent + stored).not.toContain("4111111111111111");
  });

  test("blocks a message before it is stored or sent", async () => {
    const { error, sent, stored } = await attempt("Something rude");
    expect(error.cause ?? error).toMatchObject({ code: "blocked", reason: "Be kind." });
    expect(sent).toBe("[]");
    expect(stored).not.toContain("rude");
  });
});

describe("a guard", () => {
  test("of an agent that is a tool gives its caller an error", async () => {
    const inner = scripted([]);
    const tools = [agent({ model: inner, guard }).asTool({ description: "Helps" })];
    const model = scripted([{ tool: "agent", args: { prompt: "rude" } }, "Sorry"]);
    expect((await agent({ model, tools }).run("Go")).toolCalls[0]?.error).toMatch(/blocked.*Be kind/);
    expect(inner.requests).toEqual([]);
  });

  test.each([
    [() => false, /blocked/],
    [() => Promise.reject(new Error("No classifier")), /No classifier/],
    [() => "", /Return nothing to allow/],
    [() => null, /Return nothing to allow/],
    [() => ({ allowed: "no" }), /Return nothing to allow/],
  ])("lets nothing through when it refuses, fails or is unclear %#", async (guard, message) => {
    const model = scripted([]);
    await expect(agent({ model, guard: guard as never }).run("Hi")).rejects.toThrow(message);
    expect(model.requests).toEqual([]);
  });

  test("sees the text of all parts, the files and the deps, and a replacement keeps the files", async () => {
    const image = { type: "image_url", image_url: { url: "data:image/png;base64,AA==" } };
    const seen: unknown[] = [];
    const helper = agent({
      model: () => "Done",
      guard: (message, { files, deps }) => (seen.push(message, files, deps) ? "Clean" : true),
    });
    const parts = [{ type: "text", text: "One" }, image, { type: "text", text: "Two" }];
    const { messages } = await helper.run(user(parts).messages, { deps: { plan: "free" } });
    expect(seen).toEqual(["One\nTwo", [image], { plan: "free" }]);
    expect(messages[0]?.content).toEqual([{ type: "text", text: "Clean" }, image]);
  });

  test("in a session sees each message once and in order, and a block leaves a paused turn open", async () => {
    const seen: string[] = [];
    async function slow(message) {
      await new Promise((resolve) => setTimeout(resolve, message === "a" ? 20 : 0));
      return seen.push(message) > 0 && message !== "rude";
    }
    const [erase, erased] = spy("erase", undefined, { destructive: true });
    const session = agent({ model: scripted(["1", { tool: "erase" }, "2"]), tools: [erase], guard: slow }).session();
    await Promise.all([session.run("a"), session.run("b")]);
    await expect(session.run("rude")).rejects.toMatchObject({ code: "blocked" });
    expect((await session.resume({ answer: true })).output).toBe("2");
    expect([seen, erased]).toEqual([["a", "b", "rude"], [{}]]);
  });

  test("in a node is not asked again on a resume or in a replay", async () => {
    let calls = 0;
    const tools = [spy("erase", undefined, { destructive: true })[0]];
    const helper = agent({
      name: "helper",
      model: scripted([{ tool: "erase" }, "Done"]),
      tools,
      guard: () => `Version ${++calls}`,
    });
    const [flow, store] = [around(helper.node({ prompt: "Go", into: "answer" as never })), memoryStore()];
    const { id } = await flow.run({}, { store });
    expect((await flow.resume(id, { store, answer: true })).state.answer).toBe("Done");
    await replay(flow, await exportRun(store, id));
    expect(calls).toBe(1);
  });

  test("cannot be switched off for one call", async () => {
    await expect(agent({ guard }).run("rude", { guard: () => true } as never)).rejects.toThrow(/"guard"/);
  });
});

describe("a system prompt that is a function", () => {
  test("is given the context, for each reply", async () => {
    const model = scripted([{ tool: "look" }, "Done"]);
    let calls = 0;
    const helper = agent({ model, tools: [spy("look")[0]], system: async ({ deps }) => `${deps.name} ${++calls}` });
    await helper.run("Go", { deps: { name: "Ada" } });
    expect(model.requests.map(({ messages }) => messages[0]?.content)).toEqual(["Ada 1", "Ada 2"]);
  });

  test("must give text", async () => {
    await expect(agent({ model: () => "Hi", system: (() => {}) as never }).run("Go")).rejects.toThrow(/return text/);
  });

  test("given to one call must be given to its resume", async () => {
    const tools = [spy("erase", undefined, { destructive: true })[0]];
    const [helper, store] = [
      agent({ name: "helper", model: scripted([{ tool: "erase" }, "Done"]), tools }),
      memoryStore(),
    ];
    const system = () => "Be curt.";
    const { id } = await helper.run("Go", { store, system });
    await expect(helper.resume(id, { store, answer: true })).rejects.toThrow(/its own "system"/);
    expect((await helper.resume(id, { store, answer: true, system })).output).toBe("Done");
  });
});
