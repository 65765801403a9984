import { copyFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { memoryStore, runQueue } from "loopwright";
import { agent } from "loopwright/nodes";
import { handler } from "loopwright/serve";
import { sqliteStore } from "loopwright/sqlite";
import { scripted } from "loopwright/testing";
import { expect, onTestFinished, test } from "vitest";
import { clerk, lastSent } from "../serve/flows.ts";
import { serve, shown } from "../serve/setup.ts";
import { spy } from "./setup.ts";

test("an agent with no name runs, but is neither stored nor served", async () => {
  const [helper, store] = [agent({ model: () => "Hi" }), memoryStore()];
  const needsName = /needs a name.*name it "agent"/;
  expect([(await helper.run("Hi")).output, (await helper.session().run("Hi")).output]).toEqual(["Hi", "Hi"]);
  await expect(helper.run("Hi", { store })).rejects.toThrow(needsName);
  await expect(helper.resume("r", { store })).rejects.toThrow(needsName);
  const input = { messages: [{ role: "user", content: "Hi" }] };
  await expect(runQueue(store).add(helper.workflow, input)).rejects.toThrow(needsName);
  expect(() => helper.session({ store })).toThrow(needsName);
  expect(() => handler(helper, { store, user: () => "ada" })).toThrow(needsName);
  expect(await store.list()).toEqual([]);
});

test("no agent reads or carries on another's session", async () => {
  const store = memoryStore();
  await agent({ name: "payroll", model: () => "Bob earns 90000" })
    .session({ store, id: "s" })
    .run("Salaries?");
  const other = agent({ name: "shop" }).session({ store, id: "s" });
  for (const method of ["transcript", "turns", "usage", "clear", "resume"]) {
    await expect(other[method]()).rejects.toThrow(/belongs to "payroll"/);
  }
});

// Version 0.2.0 made the file, with an agent that had no name: a served chat and a run that each wait for the approval
// of a refund, and a session. It is never made again.
test('what an agent with no name has stored goes on once it is named "agent"', async () => {
  const file = join(mkdtempSync(join(tmpdir(), "loopwright-")), "runs.db");
  copyFileSync(new URL("fixtures/unnamed-0.2.0.db", import.meta.url), file);
  const store = sqliteStore(file);
  onTestFinished(() => store.close().then(() => rmSync(join(file, ".."), { recursive: true })));
  const { agent: named, model, refunds } = clerk(["Paid.", "Paid too.", "1.8 m"], { name: "agent" });

  const server = serve(named, { store, answers: ["approve"] });
  const chat = await server.openChat();
  await chat.approve(true);
  expect(shown(chat.messages)).toEqual(["I am Ada", "Hello, Ada.", "Refund me", '[refund: "paid 40"] Paid.']);
  const { body } = await server.post("", { id: "c1", messages: chat.messages.slice(0, 1) });
  expect(body).toContain("Hello, Ada.");
  expect((await named.resume("r", { store, answer: true })).output).toBe("Paid too.");
  await named.session({ store, id: "s" }).run("My draft?");
  expect([lastSent(model), refunds]).toEqual([
    ["My boat draws 1.8 m", "Noted.", "My draft?"],
    [40, 7],
  ]);
});

test.each([
  ["会計", "配送"],
  ["बिलिंग", "Доставка"],
  ["💶", "📦"],
  ["a".repeat(70), "a".repeat(71)],
])("agents named %s and %s can each be handed to", async (...names) => {
  for (const [index, name] of names.entries()) {
    const model = scripted([({ tools }) => ({ tool: tools[index].name }), "Done"]);
    const front = agent({ model, handoffs: names.map((name) => agent({ name })) });
    expect((await front.run("Help")).agent).toBe(name);
  }
});

test("a tool, and an agent as a tool, may be named in any script", async () => {
  const inner = agent({ name: "مترجم عربي", model: () => "مرحبا" }).asTool({ description: "Translates" });
  const model = scripted([[{ tool: "検索" }, { tool: "مترجم_عربي", args: { prompt: "Hi" } }], "Done"]);
  const { toolCalls } = await agent({ model, tools: [spy("検索")[0], inner] }).run("Go");
  expect(toolCalls.map(({ result }) => result)).toEqual(["検索 ok", "مرحبا"]);
});
