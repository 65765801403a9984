import { memoryStore, workflow } from "loopwright";
import { agent, tool } from "loopwright/nodes";
import { mockServer, scripted } from "loopwright/testing";
import { describe, expect, expectTypeOf, onTestFinished, test } from "vitest";
import { z } from "zod";
import { expectPaired, gate, never, results, spy } from "./setup.ts";

const add = tool({
  name: "add",
  description: "Adds two numbers",
  input: z.object({ a: z.number(), b: z.number().default(1) }),
  run: ({ a, b }) => a + b,
});

describe("the loop", () => {
  test("calls a tool, hands back its result and answers", async () => {
    const model = scripted([{ tool: "add", args: { a: 2, b: 3 } }, "It is 5."]);
    const stream = agent({ model, tools: [add] }).stream("2 + 3?");
    const heard: string[] = [];
    for await (const { type } of stream) if (/^(tool|model)\./.test(type)) heard.push(type);
    const result = await stream.result;

    expect(result).toMatchObject({ status: "done", output: "It is 5.", steps: 2, usage: { requests: 2 } });
    expect(result.toolCalls).toEqual([{ step: 1, tool: "add", args: { a: 2, b: 3 }, result: 5 }]);
    expect(result.messages.map(({ role }) => role)).toEqual(["user", "assistant", "tool", "assistant"]);
    expect(model.requests[0]?.tools?.[0]).toMatchObject({ name: "add", parameters: { required: ["a"] } });
    expect(heard.join(" ")).toBe("model.start model.end tool.start tool.end model.start model.delta model.end");
  });

  test("is an ordinary workflow of two nodes", async () => {
    const { workflow } = agent({ model: scripted([{ tool: "add", args: { a: 2 } }, "3"]), tools: [add] });
    const { state, trace } = await workflow.run({ messages: [{ role: "user", content: "Go" }] });
    expect(trace.map(({ node }) => node)).toEqual(["think", "act", "think"]);
    expect(state).toMatchObject({ status: "done", output: "3", steps: 2 });
  });

  test("stops at maxSteps model calls with every call answered, and may answer on the last", async () => {
    const call = { tool: "add", args: { a: 1 } };
    const stopped = await agent({ model: scripted([call, call]), tools: [add], maxSteps: 2 }).run("Go");
    expect(stopped).toMatchObject({ status: "limit", steps: 2 });
    expect(stopped.output).toBeUndefined();
    expectPaired(stopped.messages);
    const done = await agent({ model: scripted([call, "2"]), tools: [add], maxSteps: 2 }).run("Go");
    expect(done.status).toBe("done");
  });

  test("is not held to the engine's 100 steps", async () => {
    const model = scripted([...Array(60).fill({ tool: "add", args: { a: 1 } }), "Done"]);
    expect(await agent({ model, tools: [add], maxSteps: 61 }).run("Go")).toMatchObject({ status: "done", steps: 61 });
  });

  test("sends one system message: the prompt, each capability's instructions, then the caller's", async () => {
    const model = scripted([{ tool: "add", args: { a: 1 } }, "2"]);
    const capabilities = [{ id: "maths", instructions: "Always add.", tools: [add] }];
    const { toolCalls } = await agent({ model, capabilities, system: "Be brief." }).run([
      { role: "system", content: "Speak French." },
      { role: "user", content: "Go" },
    ]);
    expect(model.requests[0]?.messages).toEqual([
      { role: "system", content: "Be brief.\n\nAlways add.\n\nSpeak French." },
      { role: "user", content: "Go" },
    ]);
    expect(toolCalls[0]?.capability).toBe("maths");
  });

  test("overrides last for one call", async () => {
    const [own, other] = [scripted(["own"]), scripted(["other"])];
    const helper = agent({ model: own, tools: [add], system: "A", settings: { temperature: 1, maxTokens: 9 } });
    await helper.run("Go", { model: other, tools: [], system: "B", settings: { temperature: 0 }, window: Infinity });
    await helper.run("Go");
    expect(other.requests[0]).toMatchObject({ settings: { temperature: 0, maxTokens: 9 } });
    expect([other, own].map(({ requests }) => requests[0]?.messages[0]?.content)).toEqual(["B", "A"]);
    expect([other, own].map(({ requests }) => requests[0]?.tools?.length)).toEqual([undefined, 1]);
  });

  test("asks again after an empty reply, and keeps it out of the history", async () => {
    const result = await agent({ model: scripted(["", "<think>Hm.</think>Hello"]) }).run("Hi");
    expect(result).toMatchObject({ output: "Hello", steps: 2 });
    expect(result.messages).toHaveLength(2);
  });

  test("never runs a call from a reply that was cut off, and asks afresh on a resume", async () => {
    const [erase, calls] = spy("erase");
    const tool_calls = [{ id: "1", type: "function" as const, function: { name: "erase", arguments: "{}" } }];
    const model = scripted([{ message: { role: "assistant", content: null, tool_calls }, finish: "length" }, "No."]);
    const [helper, store] = [agent({ name: "helper", model, tools: [erase] }), memoryStore()];
    await expect(helper.run("Go", { store, id: "r" })).rejects.toMatchObject({ cause: { code: "truncated" } });
    expect(await helper.resume("r", { store })).toMatchObject({ output: "No." });
    expect(calls).toEqual([]);
  });

  test.each([
    [() => agent({ tols: [] } as never), /Did you mean "tools"/],
    [() => agent({ maxSteps: 0 }), /"maxSteps" must be a whole number from 1, but it is 0/],
    [() => agent({ tools: [add], capabilities: [{ id: "m", tools: [add] }] }), /Two tools are named "add".*"m"/],
    [() => agent({ capabilities: [add as never] }), /a capability has no option "name"/],
    [() => agent({ tools: [{ ...add, input: z.string() }] }), /must describe an object/],
    [() => agent({ tools: [{ ...add, input: { a: z.string() } }] }), /Wrap its fields in z.object/],
    [() => tool({ ...add, name: "a b" } as never), /"name" must be/],
    [() => tool({ ...add, destructiv: true } as never), /Did you mean "destructive"/],
    [() => agent().run(" "), /prompt must be text/],
    [() => agent().run("Go", { aprove: () => false } as never), /Did you mean "approve"/],
  ])("refuses bad options %#", async (make, message) => {
    await expect(async () => make()).rejects.toThrow(message);
  });
});

describe("calls in one reply", () => {
  test("five run at once, and their results go back in call order", async () => {
    const gates = [0, 1, 2, 3, 4].map(gate);
    // Each ends only after the next, and the last only once all have begun.
    const [wait, calls] = spy("wait", async ({ n }) => {
      if (calls.length === 5) gates[4]?.open();
      await gates[n]?.opened;
      gates[n - 1]?.open();
      return n;
    });
    const model = scripted([gates.map((_, n) => ({ tool: "wait", args: { n } })), "Done"]);
    expect(results((await agent({ model, tools: [wait] }).run("Go")).messages)).toEqual(["0", "1", "2", "3", "4"]);
  });

  test("keep to the cap, and a tool marked alone has no company", async () => {
    let running = 0;
    const company: number[] = [];
    const work = async () => {
      company.push(running++);
      await new Promise(setImmediate);
      running--;
    };
    const model = scripted([["a", "a", "a", "solo", "a", "a"].map((tool) => ({ tool })), "Done"]);
    await agent({ model, tools: [spy("a", work)[0], spy("solo", work, { alone: true })[0]], concurrency: 2 }).run("Go");
    expect(Math.max(...company)).toBe(1);
    expect(company.slice(3)).toEqual([0, 0, 1]);
  });

  test("an unknown tool, a throw and a timeout each come back as text", async () => {
    let signal: AbortSignal | undefined;
    const [boom] = spy("boom", () => Promise.reject(new Error("The disk is full.")));
    const hang = (_, ctx) => {
      signal = ctx.signal;
      return never();
    };
    const model = scripted([["ad", "zzz", "boom", "slow"].map((tool) => ({ tool })), "Sorry"]);
    const result = await agent({ model, tools: [add, boom, spy("slow", hang, { timeoutMs: 5 })[0]] }).run("Go");
    expect(results(result.messages)).toEqual([
      'Error: There is no tool named "ad". Did you mean "add"?',
      'Error: There is no tool named "zzz". The tools are: add, boom, slow.',
      "Error: The disk is full.",
      "Error: The call timed out after 5 ms. It may or may not have taken effect.",
    ]);
    expect(result.toolCalls[2]).toEqual({ step: 1, tool: "boom", args: {}, error: "The disk is full." });
    expect(signal?.aborted).toBe(true);
  });

  test("past 200 are refused", async () => {
    const [ping, calls] = spy("ping");
    const model = scripted([Array(201).fill({ tool: "ping" }), "Done"]);
    const { toolCalls } = await agent({ model, tools: [ping] }).run("Go");
    expect([calls.length, toolCalls[200]?.error]).toEqual([200, expect.stringContaining("at most 200")]);
  });

  test.each(["openai", "mistral", "gemini", "deepseek"] as const)(
    "with empty or broken arguments leave a history that %s accepts",
    async (provider) => {
      const [ping, calls] = spy("ping");
      const asked = [{ tool: "ping", args: "" }, { tool: "ping", args: '{"path": "/srv/da' }, { tool: "no such" }];
      const server = await mockServer([asked, "Done"], { provider });
      onTestFinished(server.close);
      const result = await agent({ model: server.model, tools: [ping] }).run("Go");
      expect(result.output).toBe("Done");
      expect(calls).toEqual([{}]);
      expect(result.toolCalls[1]).toMatchObject({ args: '{"path": "/srv/da', error: expect.stringMatching(/middle/) });
    },
  );
});

describe("schema", () => {
  const Sum = z.object({ total: z.number(), unit: z.string().default("kg") });

  test("ends with a healed object, where the provider refuses tools and a schema together", async () => {
    const replies = [{ tool: "add", args: { a: 4 } }, '{"totl": 5}', '```json\n{"total": "5"}\n```'];
    const server = await mockServer(replies, { provider: "groq" });
    onTestFinished(server.close);
    const result = await agent({ model: server.model, tools: [add], schema: Sum }).run("Go");
    expect(result).toMatchObject({ output: { total: 5, unit: "kg" }, steps: 3, usage: { requests: 3 } });
    expectTypeOf(result.output).toEqualTypeOf<{ total: number; unit: string } | undefined>();
    const last = server.requests.at(-1)?.body;
    expect(JSON.stringify(last?.messages)).toContain("Did you mean");
    expect([last?.tools, Boolean(last?.response_format)]).toEqual([undefined, true]);
    expect(result.messages).toHaveLength(4);
  });

  test("fails after three bad answers, and corrections count towards the limit", async () => {
    const run = (maxSteps) => agent({ model: () => "No", schema: Sum, maxSteps }).run("Go");
    await expect(run(10)).rejects.toMatchObject({ cause: { code: "invalid_output", attempts: { length: 3 } } });
    expect(await run(2)).toMatchObject({ status: "limit", steps: 2, usage: { requests: 2 } });
  });

  test("can be given for one call, and can make what JSON cannot hold", async () => {
    const schema = z.object({ at: z.coerce.date() });
    const { output } = await agent({ model: () => '{"at": "2030-01-02"}' }).run("When?", { schema });
    expect(output?.at).toEqual(new Date("2030-01-02"));
  });
});

describe("nesting", () => {
  const outer = (helper) =>
    workflow({
      name: "outer",
      state: z.object({ question: z.string(), answer: z.string().optional() }),
      start: "solve",
      nodes: {
        solve: (helper as ReturnType<typeof agent<string>>).node({ prompt: (s) => s.question, into: "answer" }),
      },
      edges: { solve: "end" },
    });

  test("as a node it fails at the limit, and goes on from there once the limit is higher", async () => {
    const model = scripted([{ tool: "add", args: { a: 1 } }, "2"]);
    const store = memoryStore();
    const [tight, roomy] = [1, 2].map((maxSteps) => outer(agent({ name: "helper", model, tools: [add], maxSteps })));
    await expect(tight?.run({ question: "1+1" }, { store, id: "r" })).rejects.toThrow(/limit of 1 model calls/);
    expect(await roomy?.resume("r", { store })).toMatchObject({ state: { answer: "2" }, usage: { requests: 2 } });
    expect(roomy?.graph.nodes[0]?.kind).toBe("workflow");
  });

  test("as a node it names the way round an async schema whose output is not JSON", async () => {
    const schema = z.object({ at: z.string().transform(async (text) => new Date(text)) });
    const dater = agent({ model: () => '{"at": "2030-01-02"}', schema });
    await expect(outer(dater).run({ question: "When?" })).rejects.toThrow(/async schema.*run\(prompt, \{ ctx \}\)/);

    const byHand = async (s, ctx) => ({ answer: (await dater.run(s.question, { ctx })).output?.at.toISOString() });
    const { state } = await outer({ node: () => byHand }).run({ question: "When?" });
    expect(state.answer).toBe("2030-01-02T00:00:00.000Z");
  });

  test("as a tool its usage adds up, and its pause is the outer run's", async () => {
    const [erase, calls] = spy("erase", undefined, { destructive: true });
    const inner = agent({ name: "cleaner", model: scripted([{ tool: "erase" }, "Clean"]), tools: [erase] });
    const model = scripted([{ tool: "cleaner", args: { prompt: "Clean up" } }, "All done"]);
    const [boss, store] = [
      agent({ name: "helper", model, tools: [inner.asTool({ description: "Cleans" })] }),
      memoryStore(),
    ];
    const { id, questions } = await boss.run("Go", { store });
    expect([questions?.[0]?.data, calls]).toMatchObject([{ tool: "erase" }, []]);
    const result = await boss.resume(id, { store, answer: true });
    expect(result).toMatchObject({ output: "All done", usage: { requests: 4 }, toolCalls: [{ result: "Clean" }] });
    expect(calls).toHaveLength(1);
  });

  test("as a tool its limit is an error that the outer model sees", async () => {
    const inner = agent({ model: scripted([{ tool: "add", args: { a: 1 } }]), tools: [add] });
    const model = scripted([{ tool: "sum", args: { prompt: "Go" } }, "It gave up"]);
    const tools = [inner.asTool({ name: "sum", description: "Sums", maxSteps: 1 })];
    expect((await agent({ model, tools }).run("Go")).toolCalls[0]?.error).toMatch(/limit of 1 model calls/);
  });

  test("an abort reaches a nested tool, and is not shown to any model as an error", async () => {
    const stop = new AbortController();
    let signal: AbortSignal | undefined;
    const [hang] = spy("hang", (_, ctx) => {
      signal = ctx.signal;
      stop.abort();
      return never();
    });
    const model = scripted([{ tool: "agent", args: { prompt: "Go" } }, { tool: "hang" }]);
    const tools = [agent({ model, tools: [hang] }).asTool({ description: "Hangs" })];
    await expect(agent({ model, tools }).run("Go", { signal: stop.signal })).rejects.toMatchObject({ code: "aborted" });
    expect([signal?.aborted, model.requests.length]).toEqual([true, 2]);
  });

  test("a budget that runs out inside a tool fails the run", async () => {
    const [costly] = spy("costly", (_, ctx) => {
      ctx.count({ coins: 2 });
      return ctx.record("more", () => 1);
    });
    const run = agent({ model: scripted([{ tool: "costly" }]), tools: [costly] }).run("Go", { budget: { coins: 1 } });
    await expect(run).rejects.toMatchObject({ code: "budget_exceeded" });
  });
});
