// The context fits with no option set.
import fc from "fast-check";
import { memoryStore } from "loopwright";
import { agent, ModelError } from "loopwright/nodes";
import { exportRun, replay, scripted } from "loopwright/testing";
import { describe, expect, test } from "vitest";
import { expectPaired, results, spy } from "./setup.ts";
import { isSummary, longTalk, smallModel } from "./small-context.mjs";

const page = (n, chars = 12_000) => `Page ${n}: `.padEnd(chars, "ebb and flow ");
const textOf = ({ messages }) => JSON.stringify(messages);
const cutsIn = async (store, id) => (await store.load(id)).events.filter(({ type }) => type === "context.cut");

describe.each(["in advance", "in its refusal", "never"])("with 8,000 tokens, which the model tells %s", (tells) => {
  test("a turn of 80 calls with large results ends", { timeout: 60_000 }, async () => {
    let calls = 0;
    const model = smallModel(8000, () => (calls < 80 ? { tool: "read", args: { n: ++calls } } : "Done"), tells);
    const reader = agent({ model, system: "You read.", tools: [spy("read", ({ n }) => page(n))[0]], maxSteps: 81 });
    const { output, messages } = await reader.run("Read all 80 pages");

    expect([output, ...results(messages)]).toEqual(["Done", ...Array.from({ length: 80 }, (_, n) => page(n + 1))]);
    expect(model.refusals).toBeLessThanOrEqual(tells === "in advance" ? 0 : 2);
    for (const [index, { messages }] of model.accepted.filter((request) => !isSummary(request)).entries()) {
      expectPaired(messages);
      expect([messages[0].content.slice(0, 9), messages[1].content]).toEqual(["You read.", "Read all 80 pages"]);
      if (index > 0) expect(messages.at(-1).content).toContain(`Page ${index}: ebb`);
    }
  });
});

test("a chat of 300 turns goes on, with few cuts, and forgets nothing", { timeout: 120_000 }, async () => {
  const model = smallModel(8000, () => "Noted. ".repeat(20), "never");
  const [talker, store] = [agent({ name: "talker", model }), memoryStore()];
  const said = Array.from({ length: 300 }, (_, turn) => `FACT${turn} ${"tide ".repeat(40)}`);
  for (const text of said) await talker.session({ store, id: "s" }).run(text);

  const transcript = await talker.session({ store, id: "s" }).transcript();
  expect(transcript.flatMap(({ role, content }) => (role === "user" ? content : []))).toEqual(said);
  expect([new Set(textOf(model.accepted.at(-1)).match(/FACT\d+/g)).size, model.refusals]).toEqual([300, 1]);
  const sent = model.accepted.filter((request) => !isSummary(request)).map(textOf);
  expect(sent.filter((text, turn) => turn > 0 && !text.startsWith(sent[turn - 1].slice(0, -1))).length).toBeLessThan(
    20,
  );
  expect((await store.load("s.turn-300")).state.messages.length).toBeLessThan(120);
});

test("a result that is larger than the context, and than maxResultChars, is read in parts, with no approval", async () => {
  const whole = Array.from({ length: 9000 }, (_, line) => `line ${line} 🌊`).join("\n");
  const parts: string[] = [];
  const model = smallModel(8000, ({ messages }) => {
    if (messages.length === 2) return { tool: "log" };
    const [, text, id, offset] =
      /^(.*?)(?:\n\[Characters.*id "(\w+)" and offset (\d+)\.\]|\n\[That is the end.*)?$/s.exec(
        messages.at(-1).content,
      );
    parts.push(text);
    // Small models also give the id of the call that read the last part.
    const given = parts.length % 2 === 0 ? messages.at(-1).tool_call_id : id;
    return id ? { tool: "read_tool_result", args: { id: given, offset: Number(offset) } } : "Read";
  });
  const tools = [spy("log", () => whole)[0]];
  const { output } = await agent({ model, tools, maxSteps: 40, approve: ({ tool }) => tool === "log" }).run("Go");
  expect([output, parts.join("") === whole]).toEqual(["Read", true]);
});

test("a result that gave way to a note is read again, and the cut is an event that a replay repeats", async () => {
  const replies = [1, 2, 3].map((n) => ({ tool: "read", args: { n } }));
  const again = ({ messages }) => ({
    tool: "read_tool_result",
    args: { id: /id "(\w+)"/.exec(results(messages)[0])[1] },
  });
  const model = Object.assign(scripted([...replies, again, "Done"]), { contextTokens: 8000 });
  const [tools, store] = [[spy("read", ({ n }) => page(n, 9000))[0]], memoryStore()];
  const { id, toolCalls } = await agent({ name: "reader", model, tools }).run("Go", { store });
  expect(toolCalls.at(-1).result).toBe(page(1, 9000));
  expect(await cutsIn(store, id)).toMatchObject([{ results: 2, messages: 0, clipped: 0, contextTokens: 8000 }]);
  const replayed = await replay(agent({ name: "reader", tools }).workflow, await exportRun(store, id));
  expect(replayed.state.output).toBe("Done");
});

test.each(["in advance", "in its refusal", "never"])(
  "a message that can never be sent fails its own turn and no later one, when the size is told %s",
  async (tells) => {
    const model = smallModel(2000, () => "Hello", tells);
    const session = agent({ model }).session();
    await session.run("FACT1");
    await expect(session.run("tide ".repeat(5000))).rejects.toMatchObject({ cause: { reason: "context" } });
    const { refusals } = model;
    expect((await session.run("Hi")).output).toBe("Hello");
    expect([model.refusals, textOf(model.accepted.at(-1)).includes("FACT1")]).toEqual([refusals, true]);
  },
);

describe("a summary", () => {
  test.each([new Error("Down"), new ModelError("provider_error", "No", { reason: "rejected" })])(
    "that fails with %s loses nothing",
    async (failure) => {
      const small = smallModel(2000, () => "Noted.");
      const failures = [failure];
      const flaky = (request) =>
        isSummary(request) && failures.length > 0 ? Promise.reject(failures.pop()) : small(request);
      const session = agent({ model: Object.assign(flaky, { contextTokens: 2000 }) }).session();
      const turns = [];
      for (let turn = 0; turn < 20; turn++)
        turns.push(await session.run(`FACT${turn} ${"tide ".repeat(60)}`).catch(() => {}));
      expect(turns.filter((turn) => !turn)).toHaveLength(failure instanceof ModelError ? 0 : 1);
      expect(new Set(textOf(small.accepted.at(-1)).match(/FACT\d+/g)).size).toBe(20);
    },
  );

  test("counts against the budget, and not against maxSteps", async () => {
    const talker = agent({ model: smallModel(2000, () => "Hello"), maxSteps: 1 });
    const { steps, usage } = await talker.run(longTalk(40));
    expect([steps, usage.requests > 2]).toEqual([1, true]);
    await expect(talker.run(longTalk(40), { budget: { requests: 1 } })).rejects.toMatchObject({
      code: "budget_exceeded",
    });
  });
});

test("an earlier file that a new model refuses is left out from then on", async () => {
  const refusal = new ModelError("provider_error", "No images", { reason: "rejected" });
  const model = scripted(["A boat", refusal, "Yes", "Bye"]);
  const session = agent({ model }).session();
  await session.run([{ role: "user", content: [{ type: "image_url", image_url: { url: "data:boat" } }] }]);
  expect([(await session.run("Sure?")).output, (await session.run("Thanks")).output]).toEqual(["Yes", "Bye"]);
  expect(model.requests.map((request) => textOf(request).includes("data:boat"))).toEqual([true, true, false, false]);
});

test("whatever the sizes, each request fits, has its task and pairs its calls, and the transcript is whole", async () => {
  const calls = fc.array(fc.array(fc.constantFrom(20, 900, 5000, 40_000), { minLength: 1, maxLength: 3 }), {
    maxLength: 5,
  });
  const plan = fc.record({
    turns: fc.array(fc.record({ words: fc.constantFrom(1, 100, 400), calls }), { minLength: 3, maxLength: 6 }),
    tells: fc.constantFrom("in advance", "in its refusal", "never"),
    window: fc.constantFrom(undefined, 6),
    summarize: fc.boolean(),
  });
  const property = fc.asyncProperty(plan, async ({ turns, tells, ...options }) => {
    let [task, pending] = ["", []];
    function reply({ messages }) {
      expectPaired(messages);
      expect([messages[1].role, messages.some(({ content }) => content === task)]).toEqual(["user", true]);
      return pending.shift()?.map((chars) => ({ tool: "read", args: { chars } })) ?? "Done";
    }
    const tools = [spy("read", ({ chars }) => page(0, chars))[0]];
    const session = agent({ model: smallModel(3000, reply, tells), tools, ...options }).session();
    for (const [index, { words, calls }] of turns.entries()) {
      [task, pending] = [`Task ${index} ${"word ".repeat(words)}`, [...calls]];
      expect((await session.run(task)).output).toBe("Done");
    }
    expect(results(await session.transcript()).map(({ length }) => length)).toEqual(
      turns.flatMap(({ calls }) => calls.flat()),
    );
  });
  await fc.assert(property, { seed: 11, numRuns: 8 });
}, 60_000);

test.each([
  ["is filtered", { message: { role: "assistant", content: "" }, finish: "content_filter" }, /could not be summarised/],
  ["is empty", "", /FACT0/],
])("a summary that %s fails no turn", async (_, summary, notes) => {
  const small = smallModel(2000, () => "Noted.");
  const model = Object.assign((request) => (isSummary(request) ? summary : small(request)), { contextTokens: 2000 });
  expect((await agent({ model }).run(longTalk(30))).output).toBe("Noted.");
  expect(small.accepted.at(-1).messages[0].content).toMatch(notes);
});

test("a correction that is too long is sent shorter, and teaches nothing about the context", async () => {
  const replies = [`I promise. ${"tide ".repeat(2000)}`, "Perhaps."];
  const [model, store] = [smallModel(2000, () => replies.shift()), memoryStore()];
  const check = (reply) => (reply.includes("promise") ? "Promise nothing." : undefined);
  const { output, id } = await agent({ name: "careful", model, check }).run(longTalk(4), { store });
  expect([output, model.refusals, (await store.load(id)).state.context.learnt]).toEqual(["Perhaps.", 1, undefined]);
});

test("an SDK's own refusal for length, thrown by a function, fails only its own turn", async () => {
  const tooLong = Object.assign(new Error("This model's maximum context length is 4000 tokens."), { status: 400 });
  const model = async (request) => (textOf(request).length > 16_000 ? Promise.reject(tooLong) : "Fine.");
  const chat = agent({ model }).session();
  await expect(chat.run("tide ".repeat(5000))).rejects.toThrow("4000");
  expect((await chat.run("Hi")).output).toBe("Fine.");
});

test("after a refused turn, the model is still told that a tool was called", async () => {
  const filtered = { message: { role: "assistant", content: "" }, finish: "content_filter" };
  const model = scripted([{ tool: "refund" }, filtered, "Fine."]);
  const chat = agent({ model, tools: [spy("refund", () => "Paid")[0]] }).session();
  await expect(chat.run("Refund me")).rejects.toThrow();
  await chat.run("Well?");
  expect(results(model.requests[2].messages)).toEqual([expect.stringContaining("may have taken effect")]);
});
