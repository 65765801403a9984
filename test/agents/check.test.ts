import { memoryStore } from "loopwright";
import { agent, generate } from "loopwright/nodes";
import { scripted } from "loopwright/testing";
import { expect, test } from "vitest";
import { z } from "zod";
import { clerk } from "../serve/flows.ts";
import { serve, shown, userMessage } from "../serve/setup.ts";

const noPromises = (text) => (text.includes("guarantee") ? "Promise nothing." : undefined);
const streamed = (text) => (request) => {
  request.onDelta({ text });
  return text;
};

test("a reply that fails is corrected, and only the one that passes is streamed and kept", async () => {
  const model = scripted(["We guarantee it.", "We will try."].map(streamed));
  const stream = agent({ model, check: noPromises }).stream("Will it come?");
  const deltas = [];
  for await (const event of stream) if (event.type === "model.delta") deltas.push(event.text);
  const { messages, steps } = await stream.result;
  expect([deltas, messages.map(({ content }) => content), steps]).toEqual([
    ["We will try."],
    ["Will it come?", "We will try."],
    2,
  ]);
  expect(model.requests[1].messages.at(-1).content).toContain("Promise nothing.");
});

test("a served chat never sends a reply that fails, in its stream or its history, even when all do", async () => {
  const replies = [...Array(3).fill("We guarantee it."), "We guarantee it.", "We will try."].map(streamed);
  const { post, get } = serve(clerk(replies, { check: noPromises }).agent);
  const responses = [];
  for (const text of ["One", "Two"]) responses.push(await post("", { id: "c1", messages: [userMessage(text)] }));
  const { body } = await get("/c1");
  expect(JSON.stringify([responses, body])).not.toContain("guarantee");
  expect([body[1].metadata.status, ...shown(body)]).toEqual(["failed", "One", "", "Two", "We will try."]);
});

test("it gets the schema's value and a ctx, whose calls count and are not repeated after a pause", async () => {
  const judge = scripted(["fine"]);
  async function check({ euros }, ctx) {
    await generate({ ctx, model: judge, prompt: `Is ${euros} fair?` });
    return (await ctx.ask("sure", { prompt: `Offer ${euros}?`, schema: z.boolean() })) ? undefined : "Offer less.";
  }
  const schema = z.object({ euros: z.number() });
  const [helper, store] = [agent({ name: "helper", model: scripted(['{"euros": 40}']), schema, check }), memoryStore()];
  const { id } = await helper.run("Offer", { store });
  expect(await helper.resume(id, { store, answer: true })).toMatchObject({
    output: { euros: 40 },
    usage: { requests: 2 },
  });
});

test("it still holds after a handoff, and one that returns a boolean is an error", async () => {
  const sales = agent({ name: "sales", model: scripted(["We guarantee it.", "We will try."]) });
  const front = agent({ model: scripted([{ tool: "transfer_to_sales" }]), handoffs: [sales], check: noPromises });
  expect((await front.run("Hi")).output).toBe("We will try.");
  await expect(agent({ model: () => "Hi", check: () => false }).run("Hi")).rejects.toThrow(/"check" returned false/);
});
