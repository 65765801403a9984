// Turns that end with no answer, and turns that are run again.
import { memoryStore, workflow } from "loopwright";
import { agent, ModelError } from "loopwright/nodes";
import { scripted } from "loopwright/testing";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { never, results, spy } from "./setup.ts";

const sent = ({ requests }) => JSON.stringify(requests.at(-1).messages.slice(1));
const failure = (status, reason?) => new ModelError("provider_error", "No", { status, reason });
const picture = [{ role: "user" as const, content: [{ type: "image_url" as const, image_url: { url: "data:bad" } }] }];

test("a stopped reply keeps its text, without what was taken back, and the model is told", async () => {
  const stop = new AbortController();
  function stalls({ onDelta }) {
    for (const delta of [{ text: "Wrong" }, { reset: true }, { text: "First, " }, { text: "coil it." }]) onDelta(delta);
    stop.abort();
    return never();
  }
  const model = scripted([stalls, "Then hang it."]);
  const session = agent({ model }).session();
  await expect(session.run("How?", { signal: stop.signal })).rejects.toMatchObject({ code: "aborted" });
  const stopped = { role: "assistant", content: "First, coil it.\n\n(I was stopped here.)" };
  expect((await session.transcript()).at(-1)).toEqual(stopped);
  await session.run("Go on");
  expect(model.requests[1].messages.slice(2)).toEqual([stopped, { role: "user", content: "Go on" }]);
});

describe("what the provider refuses fails its own turn, and is not sent again", () => {
  test.each([
    ["a bad request", failure(400, "rejected")],
    ["a content filter", { message: { role: "assistant", content: null }, finish: "content_filter" }],
  ])("%s", async (_, refusal) => {
    const model = scripted(["Hello", refusal, "At nine", "Bye"]);
    const session = agent({ model }).session();
    await session.run("Hi");
    await expect(session.run(picture)).rejects.toMatchObject({ code: "node_failed" });
    for (const text of ["When do you open?", "Thanks"]) {
      await session.run(text);
      expect(sent(model)).toMatch(/"Hi".*Left out.*refused/);
      expect(sent(model)).not.toContain("data:bad");
    }
    expect(await session.transcript()).toContainEqual(picture[0]);
  });

  test("a tool's result, where the user's message stays", async () => {
    const model = scripted([{ tool: "read" }, failure(400, "rejected"), "Sorry"]);
    const session = agent({ model, tools: [spy("read", () => "poison")[0]] }).session();
    await session.run("Read it").catch(() => {});
    await session.run("Well?");
    expect([sent(model).includes("Read it"), sent(model).includes("poison")]).toEqual([true, false]);
  });

  test("but a message that met an outage is", async () => {
    const model = scripted([failure(503), "A boat"]);
    const session = agent({ model }).session();
    await session.run(picture).catch(() => {});
    await session.run("Try again");
    expect(sent(model)).toContain("data:bad");
  });
});

test("a turn that passed its budget does not stop the next", async () => {
  const session = agent({ model: scripted([{ tool: "look" }, "Fine"]), tools: [spy("look")[0]] }).session();
  await expect(session.run("Go", { budget: { requests: 0 } })).rejects.toMatchObject({ code: "budget_exceeded" });
  expect((await session.run("Hi")).output).toBe("Fine");
});

describe("an agent that is out of steps", () => {
  const looker = () => {
    const [look, looks] = spy("look");
    const model = scripted([{ tool: "look" }, { tool: "look" }, "Seen"]);
    return { helper: agent({ name: "looker", model, tools: [look], maxSteps: 2 }), looks, store: memoryStore() };
  };

  test("is stored as failed, and goes on under a higher limit", async () => {
    const { helper, looks, store } = looker();
    const { id, status, steps } = await helper.run("Go", { store });
    expect([status, steps]).toEqual(["limit", 2]);
    expect(await store.list()).toMatchObject([{ status: "failed", error: { code: "step_limit" } }]);
    expect([(await helper.resume(id, { store, maxSteps: 3 })).output, looks.length]).toEqual(["Seen", 2]);
  });

  test("fails its workflow", async () => {
    const running = looker().helper.workflow.run({ messages: [{ role: "user", content: "Go" }] });
    await expect(running).rejects.toMatchObject({ code: "step_limit" });
  });

  test("gives a node the same status before and after a pause", async () => {
    const { helper, looks, store } = looker();
    async function only(_, ctx) {
      const { status, toolCalls } = await helper.run("Go", { ctx });
      await ctx.ask("go", { prompt: "Go on?", schema: z.boolean() });
      return { seen: [status, toolCalls.length] };
    }
    const flow = workflow({
      name: "f",
      state: z.looseObject({}),
      start: "only",
      nodes: { only },
      edges: { only: "end" },
    });
    const { id } = await flow.run({}, { store });
    expect([(await flow.resume(id, { store, answer: true })).state.seen, looks.length]).toEqual([["limit", 2], 2]);
  });
});

describe("a turn that replaces others", () => {
  const allowed = { approve: () => true };

  test("asks a person before a destructive tool runs again, whatever the policy, however often it is replaced", async () => {
    const [pay, paid] = spy("pay", undefined, { destructive: true });
    const [look, looks] = spy("look");
    const calls = [{ tool: "look" }, { tool: "pay" }];
    const model = scripted([calls, "Paid", "No call", calls, "Not again", calls, "Paid again"]);
    const session = agent({ model, tools: [look, pay], ...allowed }).session();
    let { id } = await session.run("Pay");
    ({ id } = await session.run("Pay", { replaces: id }));
    const asked = await session.run("Pay", { replaces: id });
    expect(asked.questions).toMatchObject([{ prompt: expect.stringMatching(/pay\? It has already run/) }]);
    const { messages } = await session.resume(asked.id, { answer: false });
    expect([results(messages), paid.length, looks.length]).toEqual([
      ["look ok", expect.stringMatching(/denied/)],
      1,
      2,
    ]);
    expect([(await session.run("Pay once more")).output, paid.length]).toEqual(["Paid again", 2]);
  });

  test("asks too where the destructive tool was another agent's", async () => {
    const [pay, paid] = spy("pay", undefined, { destructive: true });
    const clerk = agent({ name: "clerk", model: scripted([{ tool: "pay" }, "Paid"]), tools: [pay], ...allowed });
    const call = { tool: "clerk", args: { prompt: "Pay" } };
    const session = agent({
      model: scripted([call, "Done", call]),
      tools: [clerk.asTool({ description: "" })],
    }).session();
    const { status } = await session.run("Pay", { replaces: (await session.run("Pay")).id });
    expect([status, paid.length]).toEqual(["paused", 1]);
  });

  test("does not ask about a call that was denied", async () => {
    const [pay, paid] = spy("pay", undefined, { destructive: true });
    const session = agent({
      model: scripted([{ tool: "pay" }, "No", { tool: "pay" }, "Paid"]),
      tools: [pay],
    }).session();
    const { id } = await session.run("Pay", { approve: () => false });
    expect([(await session.run("Pay", { replaces: id, ...allowed })).output, paid.length]).toEqual(["Paid", 1]);
  });
});

test("a message that comes again is refused, and leaves a later turn's approval open", async () => {
  const [pay] = spy("pay", undefined, { destructive: true });
  const session = agent({ model: scripted(["Hello", { tool: "pay" }, "Paid"]), tools: [pay] }).session();
  await session.run("Hi", { messageId: "m1" });
  await session.run("Pay", { messageId: "m2" });
  await expect(session.run("Hi", { messageId: "m1" })).rejects.toMatchObject({ code: "run_exists" });
  expect((await session.resume({ answer: true })).output).toBe("Paid");
});

test("tools that pause side by side, after plain awaits, each keep their own records", async () => {
  let waits = [20, 0];
  const [book] = spy("book", async ({ n }, ctx) => {
    await new Promise((resolve) => setTimeout(resolve, waits[n]));
    const seat = await ctx.record("seat", () => `seat ${n}`);
    return `${seat} ${await ctx.ask("sure", { prompt: seat, schema: z.boolean() })}`;
  });
  const model = scripted([[0, 1].map((n) => ({ tool: "book", args: { n } })), "Done"]);
  const session = agent({ model, tools: [book] }).session();
  const { questions } = await session.run("Book");
  waits = [0, 20];
  const answers = Object.fromEntries(questions.map(({ id, prompt }) => [id, prompt === "seat 0"]));
  expect(results((await session.resume({ answers })).messages)).toEqual(["seat 0 true", "seat 1 false"]);
});
