// What any real model must do. No test here depends on how clever the model is, beyond copying a word.
import { generate, model } from "loopwright/nodes";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { inProcess, live, name, ownServer } from "./setup.ts";

const ask = (content) => ({ messages: [{ role: "user", content }] });

test("streams text that adds up to the reply, with usage", async () => {
  let streamed = "";
  const onDelta = ({ text = "", reset }) => {
    streamed = reset ? "" : streamed + text;
  };
  const { message, finish, usage } = await live({ ...ask("Repeat this word once: harbour"), onDelta });
  expect([finish, streamed]).toEqual(["stop", message.content]);
  expect(streamed).not.toBe("");
  expect(Math.min(usage.inputTokens, usage.outputTokens)).toBeGreaterThan(0);
  expect(usage.totalTokens).toBe(usage.inputTokens + usage.outputTokens);
});

test("a reply that reaches the token cap is truncated", async () => {
  const call = generate({ model: live, prompt: "Write a long story about the sea.", settings: { maxTokens: 16 } });
  await expect(call).rejects.toMatchObject({ code: "truncated" });
});

test("an abort in mid-stream rejects, and the next call works", async () => {
  const controller = new AbortController();
  const call = live({
    ...ask("Write a long story."),
    signal: controller.signal,
    onDelta: () => controller.abort(new Error("Enough")),
  });
  await expect(call).rejects.toThrow("Enough");
  expect((await live(ask("What is the capital of France? One word."))).finish).toBe("stop");
});

const Person = z.object({
  name: z.string(),
  get spouse() {
    return Person.optional();
  },
});

test.each([
  ["an optional key", z.object({ name: z.string(), phone: z.string().optional() })],
  ["a scalar at the root", z.enum(["Oslo", "Rome"])],
  ["a list at the root", z.array(z.enum(["Oslo", "Rome"]))],
  ["a tuple", z.tuple([z.string(), z.int()])],
  ["a record", z.record(z.string(), z.string())],
  [
    "a union",
    z.discriminatedUnion("is", [
      z.object({ is: z.literal("person"), age: z.int() }),
      z.object({ is: z.literal("firm") }),
    ]),
  ],
  ["recursion", Person],
  ["an unanchored pattern", z.object({ name: z.string().regex(/\w/) })],
])("a schema with %s is taken in the first mode that is offered", async (_, schema) => {
  const statuses = [];
  const watch = async (url, init) => {
    const response = await fetch(url, init);
    statuses.push(response.status);
    return response;
  };
  const request = { ...ask("As JSON: Ann, 31, lives in Oslo."), schema: z.toJSONSchema(schema, { io: "input" }) };
  const served = inProcess ? live : model(name, { fetch: watch });
  const { message, finish } = await served({ ...request, settings: { maxTokens: 32 } });
  if (!inProcess) expect(statuses.filter((status) => status !== 429)).toEqual([200]);
  else if (finish === "stop") expect(() => schema.parse(JSON.parse(message.content))).not.toThrow();
  else expect(message.content).toMatch(/^\s*[[{]/);
});

test("a bound does not cut a value short", async () => {
  const schema = z.toJSONSchema(z.object({ city: z.string().max(2) }));
  const { message } = await live({ ...ask('Copy this JSON exactly: {"city": "Oslo"}'), schema });
  expect(message.content).toContain("Oslo");
});

test("generate gives a value that fits its schema", async () => {
  const schema = z.object({ name: z.string(), age: z.int() });
  const { output } = await generate({
    model: live,
    schema,
    prompt: "Extract the person.\n\nText: Ann is 31 years old.",
  });
  expect(output).toEqual({ name: "Ann", age: 31 });
});

// llama.cpp refuses such a prompt. Ollama cuts it and answers, with no error.
describe.runIf(inProcess || ownServer)("a prompt that does not fit the context", () => {
  const filler = "The tide comes in and goes out. ".repeat(2500);
  const [secret, question] = ["The password is walrus.", "What is the password?"];

  test.each([
    ["one long message", ask(`${secret} ${filler} ${question}`).messages],
    [
      "a long first message",
      [...ask(`${secret} ${filler}`).messages, { role: "assistant", content: "Noted." }, ...ask(question).messages],
    ],
  ])("is an error, never an answer from a part of it: %s", async (_, messages) => {
    await expect(live({ messages, settings: { maxTokens: 4 } })).rejects.toMatchObject({ reason: "context" });
  });

  test("is not suspected of a prompt that has more bytes than the context has tokens", async () => {
    const { usage } = await live({ ...ask(`${"information ".repeat(360)}`), settings: { maxTokens: 2 } });
    expect(usage.inputTokens).toBeGreaterThan(360);
  });
});
