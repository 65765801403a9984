import { toStandardJsonSchema } from "@valibot/to-json-schema";
import { dynamicTool, jsonSchema, tool as sdkTool, zodSchema } from "ai";
import { type } from "arktype";
import { memoryStore, workflow } from "loopwright";
import { agent, tool } from "loopwright/nodes";
import { scripted } from "loopwright/testing";
import * as v from "valibot";
import { describe, expect, expectTypeOf, test } from "vitest";
import { z } from "zod";
import { results, spy } from "./setup.ts";

const calling = (...args) => scripted([args.map((each) => ({ tool: "pay", args: each })), "Done"]);

describe("a Standard Schema", () => {
  const inValibot = toStandardJsonSchema(v.object({ euros: v.pipe(v.number(), v.maxValue(20)) }));
  const inArktype = type({ euros: "number <= 20" });
  const fields = { name: "pay", description: "Pays" };

  test.each([
    ["valibot", tool({ ...fields, input: inValibot, run: ({ euros }) => euros.toFixed(2) })],
    ["arktype", tool({ ...fields, input: inArktype, run: ({ euros }) => euros.toFixed(2) })],
  ])("of %s types, repairs and checks a tool's arguments", async (_, pay) => {
    expectTypeOf(pay.run).parameter(0).toEqualTypeOf<{ euros: number }>();
    const model = calling({ euros: "5" }, { euros: 30 });
    const { messages } = await agent({ model, tools: [pay] }).run("Pay");
    expect(results(messages)).toEqual(["5.00", expect.stringMatching(/not accepted.*- euros: /s)]);
    expect(model.requests[0]?.tools?.[0]?.parameters).toMatchObject({ properties: { euros: { maximum: 20 } } });
  });

  test("that cannot give its JSON Schema is refused by name", () => {
    expect(() => agent({ tools: [tool({ ...fields, input: v.object({}), run() {} })] })).toThrow(/"pay".*valibot/);
  });

  test("is an agent's schema too, in a run and in a node, even if its output is not JSON", async () => {
    const dater = agent({ model: () => '{"at": "2030-01-02"}', schema: type({ at: "string.date.parse" }) });
    expect((await dater.run("When?")).output?.at.getUTCFullYear()).toBe(2030);
    const flow = workflow({
      name: "outer",
      state: z.object({ year: z.int().optional() }),
      start: "ask",
      nodes: {
        ask: dater.node({
          prompt: "When?",
          into(draft, { at }) {
            draft.year = at.getUTCFullYear();
          },
        }),
      },
      edges: { ask: "end" },
    });
    expect((await flow.run({})).state.year).toBe(2030);
  });
});

describe("an AI SDK tool", () => {
  const inputSchema = z.object({ euros: z.number() });
  const pay = sdkTool({ description: "Pays", inputSchema, execute: ({ euros }) => `paid ${euros}` });

  test("is taken by name, in a list, in a capability and for one call", async () => {
    const runs = [
      agent({ model: calling({ euros: 5 }), tools: { pay, look: spy("look")[0] } }).run("Go"),
      agent({ model: calling({ euros: 5 }), tools: [spy("look")[0], { pay }] }).run("Go"),
      agent({ model: calling({ euros: 5 }), capabilities: [{ id: "bank", tools: { pay } }] }).run("Go"),
      agent({ model: calling({ euros: 5 }) }).run("Go", { tools: { pay } }),
    ];
    expect((await Promise.all(runs)).map(({ toolCalls }) => toolCalls[0]?.result)).toEqual(Array(4).fill("paid 5"));
  });

  const json = { type: "object", properties: { euros: { type: "number" } }, required: ["euros"] } as const;
  const validate = (value) =>
    typeof value.euros === "number" ? { success: true, value } : { success: false, error: new Error("No sum") };

  test.each([
    ["jsonSchema()", jsonSchema(json as never)],
    ["jsonSchema() with a validator", jsonSchema(json as never, { validate: validate as never })],
    ["zodSchema()", zodSchema(inputSchema)],
    ["a lazy schema", () => zodSchema(inputSchema)],
    ["arktype", type({ euros: "number" })],
  ])("with %s has its arguments repaired and checked", async (_, schema) => {
    const tools = { pay: dynamicTool({ inputSchema: schema as never, execute: (args) => args }) };
    const { toolCalls } = await agent({ model: calling('{"euros": "5",}', {}), tools }).run("Go");
    expect(toolCalls).toMatchObject([{ result: { euros: 5 } }, { error: expect.stringMatching(/not accepted/) }]);
  });

  test("gets the idempotency key as the call's id, the messages, a signal and the deps", async () => {
    const seen: unknown[] = [];
    const tools = { pay: sdkTool({ inputSchema, execute: (_, options) => seen.push(options) }) };
    await agent({ model: calling({ euros: 5 }), tools }).run("Go", { deps: { bank: "Tide" } });
    expect(seen).toMatchObject([
      { messages: [{ role: "user" }], abortSignal: expect.any(AbortSignal), context: { bank: "Tide" } },
    ]);
    expect(seen[0]).toHaveProperty("toolCallId", expect.stringMatching(/^[\da-f]{32}$/));
  });

  test("gives the last value that it yields, through toModelOutput", async () => {
    const slow = sdkTool({
      inputSchema,
      async *execute({ euros }) {
        yield 0;
        yield euros;
      },
      toModelOutput: ({ output }) => ({ type: output > 9 ? "error-text" : "text", value: `${output} euros` }),
    });
    const { messages } = await agent({ model: calling({ euros: 5 }, { euros: 50 }), tools: { pay: slow } }).run("Go");
    expect(results(messages)).toEqual(["5 euros", "Error: 50 euros"]);
  });

  test.each([
    [true, [5, 500]],
    [false, []],
    [async ({ euros }) => euros > 100, [500]],
  ])("with needsApproval %s waits for a person, and nothing runs before", async (needsApproval, asked) => {
    const paid: number[] = [];
    const tools = { pay: sdkTool({ inputSchema, needsApproval, execute: ({ euros }) => paid.push(euros) }) };
    const [helper, store] = [
      agent({ name: "helper", model: calling({ euros: 5 }, { euros: 500 }), tools }),
      memoryStore(),
    ];
    const { id, questions = [] } = await helper.run("Go", { store });
    expect(questions.map(({ data }) => data)).toMatchObject(asked.map((euros) => ({ args: { euros } })));
    if (questions.length > 0) {
      expect(paid).toEqual([]);
      await helper.resume(id, { store, answers: Object.fromEntries(questions.map((each) => [each.id, true])) });
    }
    expect(paid).toEqual([5, 500]);
  });

  test("whose needsApproval throws does not run", async () => {
    const tools = { pay: { ...pay, needsApproval: () => Promise.reject(new Error("No database")) } };
    const { toolCalls } = await agent({ model: calling({ euros: 5 }), tools, approve: () => true }).run("Go");
    expect(toolCalls[0]?.error).toMatch(/did not run.*No database/);
  });

  test.each([
    [[pay], /has no name/],
    [pay, /Put a single tool in a list/],
    [{ "pay me": pay }, /"name" must be/],
    [{ pay: { inputSchema } }, /"pay" has no "execute"/],
    [{ pay: { ...pay, type: "provider" } }, /provider's own/],
    [{ pay: { ...pay, needsApproval: "always" } }, /"needsApproval"/],
    [{ pay: { ...pay, inputSchema: jsonSchema(Promise.resolve({})) } }, /promise/],
    [[spy("pay")[0], { pay }], /Two tools/],
  ])("that cannot be used is refused at once %#", (tools, message) => {
    expect(() => agent({ tools: tools as never })).toThrow(message);
  });
});
