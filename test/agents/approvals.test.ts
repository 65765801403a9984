import { memoryStore } from "loopwright";
import { agent, askInTerminal, tool } from "loopwright/nodes";
import { exportRun, replay, scripted } from "loopwright/testing";
import { describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { expectPaired, never, results, spy } from "./setup.ts";

function setUp(calls: unknown[] = [{ tool: "preview" }, { tool: "erase", args: { n: 1 } }], options = {}) {
  const [[preview, previews], [erase, erased]] = [spy("preview"), spy("erase", undefined, { destructive: true })];
  const definition = { name: "helper", model: scripted([calls as never, "Done"]), tools: [preview, erase], ...options };
  return { helper: agent(definition), definition, previews, erased, store: memoryStore() };
}

describe("approve", () => {
  test("by default denies a destructive call when no one can be asked, and allows the rest", async () => {
    const { helper, erased } = setUp();
    expect(results((await helper.run("Go")).messages)).toEqual(["preview ok", expect.stringMatching(/no one to ask/)]);
    expect(erased).toEqual([]);
  });

  test.each([
    [() => false, /denied/],
    [() => ({ allowed: false, reason: "Not today." }), /Not today\.$/],
    [() => Promise.reject(new Error("No database")), /policy failed: No database/],
    [() => undefined, /not a verdict/],
    [() => "yes", /not a verdict/],
    [() => ({ allowed: true, arguments: {} }), /not a verdict/],
  ])("denies on anything but a clear yes %#", async (approve, error) => {
    const { helper, erased, previews } = setUp(undefined, { approve });
    expect((await helper.run("Go")).toolCalls[1]?.error).toMatch(error);
    expect([erased, previews]).toEqual([[], []]);
  });

  test("sees every valid call before any runs", async () => {
    const seen: unknown[] = [];
    const { helper, previews } = setUp([{ tool: "preview" }, { tool: "nope" }, { tool: "erase", args: { n: 1 } }]);
    await helper.run("Go", { approve: (call) => seen.push([call, previews.length]) > 0 });
    expect(seen).toEqual([
      [{ tool: "preview", args: {}, destructive: false }, 0],
      [{ tool: "erase", args: { n: 1 }, destructive: true }, 0],
    ]);
  });

  test("may change the arguments, which are checked, and the model is told", async () => {
    const [pay, paid] = spy("pay", undefined, { input: z.object({ euros: z.number() }) });
    const run = (args) =>
      agent({ model: scripted([{ tool: "pay", args: { euros: 90 } }, "Done"]), tools: [pay] }).run("Go", {
        approve: () => ({ allowed: true, args }),
      });
    expect(results((await run({ euros: 5 })).messages)[0]).toContain('changed to {"euros":5}');
    expect((await run({ euros: "lots" })).toolCalls[0]?.error).toMatch(/approved arguments do not fit/);
    expect(paid).toEqual([{ euros: 5 }]);
  });

  test("askInTerminal decides nothing without a terminal", async () => {
    const { helper, erased, store } = setUp(undefined, { approve: askInTerminal });
    expect((await helper.run("Go", { store, onQuestion: askInTerminal })).questions).toHaveLength(1);
    expect(erased).toEqual([]);
  });

  test("askInTerminal leaves alone a form that takes a no but no yes", async () => {
    const stdin = vi.spyOn(process, "stdin", "get");
    const schema = { anyOf: [{ type: "object" }, { type: "boolean", const: false }] };
    expect(await askInTerminal({ id: "1", name: "form", prompt: "Which seat?", schema })).toBeUndefined();
    expect(stdin).not.toHaveBeenCalled();
    stdin.mockRestore();
  });
});

describe("a paused run", () => {
  test("runs nothing until it is answered, and resumes through the bare workflow", async () => {
    const { helper, definition, erased, previews, store } = setUp();
    const { id, questions } = await helper.run("Go", { store });
    expect(questions).toMatchObject([{ name: "approve", data: { tool: "erase", args: { n: 1 } } }]);
    await expect(helper.resume(id, { store, answer: "sure" })).rejects.toThrow(/must be true, false/);
    expect([previews, erased]).toEqual([[], []]);
    const { state } = await agent(definition).workflow.resume(id, { store, answer: true });
    expect([state.output, previews, erased]).toEqual(["Done", [{}], [{ n: 1 }]]);
  });

  test("keeps calls apart that came with one id", async () => {
    const calls = [1, 2].map((n) => ({ tool: "erase", args: { n }, id: "same" }));
    const { helper, erased, store } = setUp(calls);
    const { id, questions = [] } = await helper.run("Go", { store });
    const [first, second] = questions.map((question) => question.id) as [string, string];
    expect((await helper.resume(id, { store, answers: { [second]: true } })).questions).toEqual([questions[0]]);
    expectPaired((await helper.resume(id, { store, answers: { [first]: false } })).messages);
    expect(erased).toEqual([{ n: 2 }]);
  });

  test("parses an approved call once, from the raw arguments", async () => {
    const input = z.object({ amount: z.number().transform((euros) => euros * 100) });
    const pay = tool({ name: "pay", description: "", input, destructive: true, run: ({ amount }) => amount });
    const { helper, store } = setUp([{ tool: "pay", args: { amount: 5 } }], { tools: [pay] });
    const { id, questions } = await helper.run("Go", { store });
    expect(questions?.[0]?.data).toMatchObject({ args: { amount: 5 } });
    expect((await helper.resume(id, { store, answer: true })).toolCalls[0]?.result).toBe(500);
  });

  test("never runs a denied call, though the policy and the tool have changed", async () => {
    const { helper, definition, store } = setUp([1, 2].map((n) => ({ tool: "erase", args: { n } })));
    const { id, questions = [] } = await helper.run("Go", { store });
    await helper.resume(id, { store, answers: { [String(questions[0]?.id)]: false } });

    const [harmless, erased] = spy("erase");
    const lax = agent({ ...definition, tools: [harmless], approve: () => true });
    expect((await lax.resume(id, { store })).status).toBe("paused");
    expect((await lax.resume(id, { store, answers: { [String(questions[1]?.id)]: false } })).status).toBe("done");
    expect(erased).toEqual([]);
  });

  test("keeps the policy's own denial too, and consults it once for each call", async () => {
    const seen: string[] = [];
    const approve = ({ tool }) => seen.push(tool) > 2 || (tool === "erase" && "ask");
    const { helper, previews, store } = setUp(undefined, { approve });
    await helper.resume((await helper.run("Go", { store })).id, { store, answer: true });
    expect([seen, previews]).toEqual([["preview", "erase"], []]);
  });

  test("replays with no model, policy or tool at work", async () => {
    const { helper, store } = setUp([{ tool: "preview" }, { tool: "nope" }, { tool: "erase" }]);
    const { id } = await helper.run("Go", { store });
    const { messages } = await helper.resume(id, { store, answer: true });
    const fresh = setUp(undefined, { model: scripted([]), approve: () => false });
    expect((await replay(fresh.helper.workflow, await exportRun(store, id))).state.messages).toEqual(messages);
    expect([fresh.previews, fresh.erased]).toEqual([[], []]);
  });

  test("remembers overrides that are data", async () => {
    const { helper, definition, store } = setUp();
    const { id } = await helper.run("Go", { store, system: "Be curt.", settings: { temperature: 0 } });
    await helper.workflow.resume(id, { store, answer: true });
    expect(definition.model.requests[1]).toMatchObject({ settings: { temperature: 0 } });
    expect(definition.model.requests[1]?.messages[0]?.content).toBe("Be curt.");
  });

  test("is refused, untouched, without the overrides that are code", async () => {
    const { helper, previews, store } = setUp();
    const approve = ({ destructive }) => destructive && "ask";
    const { id } = await helper.run("Go", { store, approve });
    const before = await store.list();
    await expect(helper.workflow.resume(id, { store, answer: true })).rejects.toMatchObject({
      code: "incompatible_run",
      message: expect.stringContaining('its own "approve"'),
    });
    expect(await store.list()).toEqual(before);
    expect((await helper.resume(id, { store, answer: true, approve })).status).toBe("done");
    expect(previews).toEqual([]);
  });
});

describe("a tool under way", () => {
  test("can ask, keeps its key and records, and holds back only what must run alone", async () => {
    const keys = new Set();
    let quotes = 0;
    const [book] = spy(
      "book",
      async (_, ctx) => {
        keys.add(ctx.key);
        await ctx.record("quote", () => ++quotes);
        return ctx.ask("seat", { prompt: "Which seat?", schema: z.string() });
      },
      { timeoutMs: 60_000 },
    );
    const [[other, others], [solo, solos]] = [spy("other"), spy("solo", undefined, { alone: true })];
    const tools = [book, other, solo];
    const { helper, store } = setUp(
      tools.map(({ name }) => ({ tool: name })),
      { tools, concurrency: 1 },
    );
    const { id } = await helper.run("Go", { store });
    expect([others.length, solos.length]).toEqual([1, 0]);
    expect(results((await helper.resume(id, { store, answer: "4A" })).messages)).toEqual(["4A", "other ok", "solo ok"]);
    expect([keys.size, quotes, others.length]).toEqual([1, 1, 1]);
  });

  test.each([true, false])("that is destructive and was cut off is asked about: %s", async (again) => {
    const stop = new AbortController();
    function work() {
      if (stop.signal.aborted) return "sent";
      stop.abort();
      return never();
    }
    const [send, sent] = spy("send", work, { destructive: true });
    const { helper, store } = setUp([{ tool: "send" }], { tools: [send], approve: () => true });
    await expect(helper.run("Go", { store, id: "r", signal: stop.signal })).rejects.toMatchObject({ code: "aborted" });
    expect((await helper.resume("r", { store })).questions?.[0]?.prompt).toMatch(/tool:send.*cut off/);
    const { messages } = await helper.resume("r", { store, answer: again });
    expect(results(messages)[0]).toMatch(again ? /^sent$/ : /may or may not have taken effect/);
    expect(sent).toHaveLength(again ? 2 : 1);
  });
});
