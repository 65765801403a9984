// A windowed session keeps only recent messages in a turn's state. None of that may show from outside.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execaNode } from "execa";
import fc from "fast-check";
import { memoryStore } from "loopwright";
import { agent, type Message } from "loopwright/nodes";
import { sqliteStore } from "loopwright/sqlite";
import { scripted } from "loopwright/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import { expectPaired, spy } from "./setup.ts";

const parrot = ({ messages }) => `re ${messages.at(-1).content}`;

/** Calls a tool when the user says "look", and answers otherwise. */
const looker = () =>
  scripted(Array(200).fill((request) => (request.messages.at(-1).content === "look" ? { tool: "look" } : "Seen")));

test("a session sends and gives what a run that is passed the whole conversation does", async () => {
  const turn = fc.record({ text: fc.constantFrom("look", "talk"), system: fc.constantFrom("", "", "", "Be kind") });
  const plan = fc.tuple(fc.array(turn, { minLength: 6, maxLength: 12 }), fc.integer({ min: 1, max: 12 }));
  const property = fc.asyncProperty(plan, async ([turns, window]) => {
    const [cut, whole, store, tools] = [looker(), looker(), memoryStore(), [spy("look")[0]]];
    const [helper, plain] = [cut, whole].map((model) => agent({ name: "helper", model, tools, window }));
    const open = () => helper.session({ store, id: "s" });
    let messages: readonly Message[] = [];
    for (const { text, system } of turns) {
      const added: Message[] = [{ role: "user", content: text }];
      if (system) added.unshift({ role: "system", content: system });
      ({ messages } = await plain.run([...messages, ...added]));
      expect((await open().run(added)).messages).toEqual(messages);
    }
    expect(await open().transcript()).toEqual(messages);
    expect(cut.requests.map((request) => request.messages)).toEqual(whole.requests.map((request) => request.messages));
    expectPaired(messages);
  });
  await fc.assert(property, { seed: 3, numRuns: 12 });
}, 60_000);

test.each(["all", "turn"] as const)(
  "a late turn reads no more than an early one, with messages: %s",
  async (messages) => {
    const store = memoryStore();
    const read = vi.spyOn(store.backend, "read");
    const helper = agent({ name: "helper", model: parrot, window: 8 });
    const reads: number[] = [];
    for (let block = 0; block < 4; block++) {
      read.mockClear();
      for (let turn = 0; turn < 12; turn++) await helper.session({ store, id: "s", messages }).run("Hello");
      reads.push(read.mock.calls.length);
    }
    expect(reads[1]).toBeGreaterThan(0);
    expect(reads[3]).toBeLessThan(1.25 * reads[1]);
    const result = await helper.session({ store, id: "s", messages }).run("Last");
    expect(result.messages).toHaveLength(messages === "all" ? 98 : 2);
    expect((await store.load(result.id))?.state.messages.length).toBeLessThanOrEqual(10);
  },
);

test("turns that another process ran are read back whole, also after a prune", async () => {
  const folder = mkdtempSync(join(tmpdir(), "loopwright-growth-"));
  const store = sqliteStore(join(folder, "runs.db"));
  onTestFinished(() => store.close().then(() => rmSync(folder, { recursive: true })));
  await execaNode(new URL("worker.mjs", import.meta.url), ["chat", join(folder, "runs.db")]);
  const tools = [spy("erase", undefined, { destructive: true })[0]];
  const helper = agent({ name: "helper", model: scripted([{ tool: "erase" }, "Erased"]), tools, window: 4 });
  const { id } = await helper.session({ store, id: "shared", messages: "turn" }).run("Erase");
  expect(await store.prune()).toEqual([]);
  const { messages } = await helper.resume(id, { store, answer: true });
  const earlier = Array.from({ length: 12 }, (_, turn) => [`m${turn}`, `re m${turn}`]).flat();
  expect(messages.map(({ content }) => content)).toEqual([...earlier, "Erase", null, "erase ok", "Erased"]);
}, 60_000);

test("a larger window, or a summary that is switched on, reaches the messages that were left behind", async () => {
  const model = scripted(Array(20).fill(({ messages }) => `${messages.length} messages`));
  const session = agent({ model, window: 4 }).session();
  for (const text of "abcdef") await session.run(text);
  expect((await session.run("g", { window: Infinity })).output).toBe("14 messages");
  for (const text of "hij") await session.run(text);
  await session.run("k", { summarize: true });
  expect(model.requests.at(-2)?.messages[1]?.content).toMatch(/New messages:\nuser: a\n.*user: h\n/s);
  const asked = (await session.transcript()).filter(({ role }) => role === "user");
  expect(asked.map(({ content }) => content).join("")).toBe("abcdefghijk");
});
