// What events, the transcript, the store and the provider each see of a call.
import { randomBytes } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { memoryStore, type RunEvent } from "loopwright";
import { agent, file } from "loopwright/nodes";
import { mockServer, scripted } from "loopwright/testing";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { folder } from "../capabilities/setup.ts";
import { spy } from "./setup.ts";

function listen() {
  const events: RunEvent[] = [];
  return { onEvent: (event) => events.push(event), of: (type) => events.filter((event) => event.type === type) };
}

test("a call has one id everywhere, and only the provider sees its own", async () => {
  const server = await mockServer([{ tool: "erase", id: "functions.erase:0" }, "Done"]);
  onTestFinished(server.close);
  const [erase] = spy("erase", (_, ctx) => ctx.callId, { destructive: true });
  const [helper, store, { onEvent, of }] = [
    agent({ name: "helper", model: server.model, tools: [erase] }),
    memoryStore(),
    listen(),
  ];
  const { id } = await helper.run("Go", { store, onEvent });
  const { messages } = await helper.resume(id, { store, onEvent, answer: true });

  const callId = "call00001";
  expect(messages).toMatchObject([{}, { tool_calls: [{ id: callId }] }, { tool_call_id: callId, content: callId }, {}]);
  expect(of("model.end")[0]).toMatchObject({ message: { tool_calls: [{ id: callId }] } });
  expect(["question", "tool.start", "tool.end"].flatMap(of)).toMatchObject(Array(3).fill({ callId }));
  expect(server.requests[1]?.body.messages).toContainEqual(
    expect.objectContaining({ tool_call_id: "functions.erase:0" }),
  );
});

test("a denial is told apart from a failure", async () => {
  const { onEvent, of } = listen();
  const model = scripted([[{ tool: "erase" }, { tool: "unknown" }], "Done"]);
  await agent({ model, tools: [spy("erase")[0]], approve: () => false }).run("Go", { onEvent });
  expect(of("tool.end").map((event) => "denied" in event)).toEqual([true, false]);
});

test("repaired arguments replace the model's in the history, and an approver's do not", async () => {
  const [order] = spy("order", undefined, { input: z.object({ metres: z.number() }) });
  const written = ['{"metres":30,}', '{"metres": "31"}', '{ "metres": 32 }', "{'metres': 33}", '{"metres": '];
  const model = scripted([written.map((args) => ({ tool: "order", args })), "Done"]);
  const approve = ({ args }) => args.metres !== 33 || { allowed: true as const, args: { metres: 1 } };
  const { messages } = await agent({ model, tools: [order], approve }).run("Go");
  const kept = ['{"metres":30}', '{"metres":31}', '{ "metres": 32 }', '{"metres":33}', '{"metres": '];
  expect(messages[1]).toMatchObject({ tool_calls: kept.map((text) => ({ function: { arguments: text } })) });
  expect(model.requests[1]?.messages.slice(1)).toEqual(messages.slice(0, -1));
});

test("a summary and a reply have different purposes", async () => {
  const { onEvent, of } = listen();
  const session = agent({ model: () => "Yes", window: 1, summarize: true }).session();
  await session.run("One");
  await session.run("Two", { onEvent });
  expect(of("model.start")).toMatchObject([{ purpose: "summary" }, { purpose: "reply" }]);
});

test("a structured answer is heard as it grows, and a text one is not parsed", async () => {
  const model = ({ onDelta }) => {
    for (const text of ['{"port": "Br', 'est", "berth": 4', "}"]) onDelta({ text });
    return '{"port": "Brest", "berth": 4}';
  };
  const { onEvent, of } = listen();
  await agent({ model }).run("Where?", { onEvent });
  expect(of("output.partial")).toEqual([]);
  await agent({ model, schema: z.object({ port: z.string(), berth: z.int() }) }).run("Where?", { onEvent });
  expect(of("output.partial")[0]).toMatchObject({ attempt: 1, value: { port: "Br" } });
  expect(of("output.partial").at(-1)).toMatchObject({ value: { port: "Brest", berth: 4 } });
});

test("a file in a prompt is stored once, however many calls, pauses and turns send it", async () => {
  const path = join(folder(), "chart.pdf");
  writeFileSync(path, Buffer.concat([Buffer.from("%PDF-1.7\n"), randomBytes(300_000)]));
  const model = scripted([{ tool: "erase" }, "", "Done", "Again"]);
  const helper = agent({
    name: "helper",
    model,
    tools: [spy("erase", undefined, { destructive: true })[0]],
    guard: () => "Read it",
  });
  const store = memoryStore();
  const open = () => helper.session({ store, id: "s" });
  await open().run([{ role: "user", content: [file(path)] }]);
  await open().resume({ answer: true });
  await open().run("And?");

  expect(model.requests.map(({ messages }) => messages[1]?.content?.[1])).toEqual(Array(4).fill(file(path)));
  const logs = await Promise.all(["s.turn-1", "s.turn-2"].map((id) => store.backend.read(id)));
  expect(Math.round(JSON.stringify(logs).length / 400_000)).toBe(1);
});
