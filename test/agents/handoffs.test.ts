import { memoryStore } from "loopwright";
import { agent } from "loopwright/nodes";
import { exportRun, replay, scripted } from "loopwright/testing";
import { expect, expectTypeOf, test } from "vitest";
import { z } from "zod";
import { expectPaired, results, spy } from "./setup.ts";

const TRANSFER = { tool: "transfer_to_billing" };

function team(replies, options = {}) {
  const model = scripted(replies);
  const [refund, refunds] = spy("refund", undefined, { destructive: true });
  const billing = agent({
    name: "billing",
    description: "Handles refunds.",
    system: "You do billing.",
    tools: [refund],
    handoffs: () => [triage],
    ...options,
  });
  const triage = agent({ name: "triage", model, system: "You sort.", tools: [spy("look")[0]], handoffs: [billing] });
  const seen = () => model.requests.map(({ messages, tools }) => [messages[0]?.content, tools?.map((t) => t.name)]);
  return { triage, model, refunds, seen, store: memoryStore() };
}

test("a handoff swaps the prompt and the tools, keeps the conversation, and can be handed back", async () => {
  const { triage, model, seen } = team([TRANSFER, { tool: "transfer_to_triage" }, "Done"]);
  const result = await triage.run("Refund me");
  expect(result).toMatchObject({ output: "Done", agent: "triage", steps: 3 });
  expectTypeOf(result.output).toEqualTypeOf<string | undefined>();
  expect(seen().slice(0, 2)).toEqual([
    ["You sort.", ["look", "transfer_to_billing"]],
    ["You do billing.", ["refund", "transfer_to_triage"]],
  ]);
  expect(model.requests[0]?.tools?.[1]?.description).toContain("Handles refunds.");
  expect(model.requests[1]?.messages[1]?.content).toBe("Refund me");
  expectPaired(result.messages);
});

test("it lasts through a pause and into later turns, until the session is cleared, and replays", async () => {
  const { triage, seen, refunds, store } = team([TRANSFER, { tool: "refund" }, "Refunded", "Welcome", "Hello"]);
  const open = () => triage.session({ store, id: "s" });
  const { id, agent: name } = await open().run("Refund me");
  await triage.workflow.resume(id, { store, answer: true });
  expect([name, refunds, (await open().run("Thanks")).agent]).toEqual(["billing", [{}], "billing"]);
  await open().clear();
  expect(await open().run("Hi")).not.toHaveProperty("agent");
  expect(seen().map(([system]) => system)).toEqual(["You sort.", ...Array(3).fill("You do billing."), "You sort."]);
  expect((await replay(team([]).triage.workflow, await exportRun(store, id))).state.agent).toBe("billing");
});

test("the new agent brings its model and its policy, and the first keeps the schema and the step limit", async () => {
  const model = scripted([{ tool: "refund" }, '{"euros": 5}']);
  const { triage, refunds } = team([TRANSFER], { model, approve: () => true, maxSteps: 1 });
  expect((await triage.run("Go", { schema: z.object({ euros: z.number() }) })).output).toEqual({ euros: 5 });
  expect(refunds).toHaveLength(1);
});

test("agents that pass it back and forth stop at the limit", async () => {
  const replies = Array(3).fill([TRANSFER, { tool: "transfer_to_triage" }]);
  expect((await team(replies.flat()).triage.run("Go", { maxSteps: 5 })).status).toBe("limit");
});

test("a denied handoff does not happen, and only the first of two does", async () => {
  expect(await team([TRANSFER, "No"]).triage.run("Go", { approve: () => false })).not.toHaveProperty("agent");
  const handoffs = ["a", "b"].map((name) => agent({ name }));
  const model = scripted([[{ tool: "transfer_to_b" }, { tool: "transfer_to_a" }], "Done"]);
  const result = await agent({ model, handoffs }).run("Go");
  expect([result.agent, results(result.messages)[1]]).toEqual(["b", expect.stringMatching(/only one agent/)]);
});

test("the guard of an agent that can be handed to sees each message first", async () => {
  const { triage, model } = team([TRANSFER, "Done"], { guard: (message) => message.replace(/\d+/, "#") });
  await triage.run("Card 1234");
  expect(JSON.stringify(model.requests)).not.toContain("1234");
});

test("once an agent is removed, its paused run is refused and a new turn goes to the first agent", async () => {
  const { triage, store } = team([TRANSFER, { tool: "refund" }]);
  const { id } = await triage.session({ store, id: "s" }).run("Go");
  const alone = agent({ name: "triage", model: () => "Hello" });
  await expect(alone.resume(id, { store, answer: true })).rejects.toThrow(/handed to "billing"/);
  expect((await alone.session({ store, id: "s" }).run("Hi")).output).toBe("Hello");
});

test.each([
  [() => agent({ handoffs: [{} as never] }), /list of agents/],
  [() => agent({ handoffs: agent() as never }), /"handoffs" must be a list/],
  [() => agent({ handoffs: () => "billing" }).run("Go"), /list of agents/],
  [() => agent({ handoffs: [agent()] }).run("Go"), /Two agents.*named "agent"/],
  [() => agent({ tools: [spy("transfer_to_a")[0]], handoffs: [agent({ name: "a" })] }).run("Go"), /Two tools/],
])("bad handoffs are refused %#", async (make, message) => {
  await expect(async () => make()).rejects.toThrow(message);
});

test("a paused run whose agent was taken out of handoffs is refused, and stays paused", async () => {
  const { triage, model, store } = team([TRANSFER, { tool: "refund" }]);
  const { id } = await triage.run("Refund me", { store });
  await expect(agent({ name: "triage", model }).resume(id, { store, answer: true })).rejects.toMatchObject({
    code: "incompatible_run",
    message: expect.stringContaining('handed to "billing", which agent "triage" can no longer reach'),
  });
  expect((await store.load(id))?.status).toBe("paused");
});
