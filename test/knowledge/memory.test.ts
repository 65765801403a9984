import { readFileSync } from "node:fs";
import { join } from "node:path";
import { filePart } from "@loopwright/models";
import { memoryStore } from "loopwright";
import { agent, ModelError, memories, memory } from "loopwright/nodes";
import { sqliteStore } from "loopwright/sqlite";
import { scripted } from "loopwright/testing";
import { describe, expect, test } from "vitest";
import { results, spy } from "../agents/setup.ts";
import { embedder, folderWith } from "./suite.ts";

const remember = (fact, replaces?) => ({ tool: "remember", args: { fact, replaces } });

function setUp(options = {}, store = memoryStore()) {
  const helper = agent({ name: "helper", capabilities: [memory({ embeddingModel: false, ...options })], maxSteps: 20 });
  async function chat(user, calls = [], prompt = "Hello") {
    const model = scripted([...calls, "Fine."]);
    const result = await helper.run(prompt, { store, user, model });
    return { ...result, shown: JSON.stringify(model.requests[0].messages) };
  }
  const texts = async (user) => (await memories(store).list({ user })).map(({ text }) => text);
  return { store, helper, chat, texts };
}

test("a fact reaches the next chat of its user, and no other user's or nobody's", async () => {
  const { store, chat, texts } = setUp();
  await chat("ann", [remember("Lives in Oslo.")]);
  const [{ id }] = await memories(store).list({ user: "ann" });
  expect((await chat("ann")).shown).toContain("Oslo");

  const other = await chat("bob", [{ tool: "forget", args: { id } }, remember("Likes tea.", id)]);
  expect(other.shown + JSON.stringify(other.messages)).not.toContain("Oslo");
  const nobody = await chat(undefined, [remember("Likes rum.")]);
  expect(nobody.shown).not.toMatch(/Oslo|tea\./);
  expect(results(nobody.messages)).toEqual([expect.stringContaining('its run has no "user"')]);
  expect([await texts("ann"), await texts("bob")]).toEqual([["Lives in Oslo."], ["Likes tea."]]);
});

test("a new fact replaces the one that it names, and a model that names none is shown the others", async () => {
  const { store, chat, texts } = setUp();
  await chat("ann", [remember("Lives in Oslo.")]);
  const [{ id }] = await memories(store).list({ user: "ann" });
  await chat("ann", [remember("Lives in Rome.", id)]);
  expect(await texts("ann")).toEqual(["Lives in Rome."]);
  expect(results((await chat("ann", [remember("Lives in Bern.")])).messages)[0]).toMatch(/call forget.*Rome/s);
});

test("neither a resume nor saying it again saves a fact twice", async () => {
  const { store, helper, chat, texts } = setUp();
  const [pay] = spy("pay", undefined, { destructive: true });
  const options = { store, tools: [pay], model: scripted([remember("Likes tea."), { tool: "pay" }, "Paid."]) };
  const paused = await helper.run("Hello", { ...options, user: "ann" });
  await helper.resume(paused.id, { ...options, answer: true });
  await chat("ann", [remember("likes tea")]);
  expect(await texts("ann")).toEqual(["likes tea"]);
});

test("of many facts the nearest are recalled, and each is embedded once for each model", async () => {
  const embeddingModel = embedder();
  const { store, chat } = setUp({ recall: 2, embeddingModel });
  await chat(
    "ann",
    ["Is a vegetarian.", "Has a dog.", "Rows.", "Sings."].map((fact) => remember(fact)),
  );
  for (const _ of [1, 2]) expect((await chat("ann", [], "What shall I cook?")).shown).toMatch(/vegetarian/);
  expect((await chat("ann", [], "What shall I cook?")).shown.match(/"fact/g)).toHaveLength(2);
  expect(embeddingModel.texts.filter((text) => text === "Rows.")).toHaveLength(1);
  const other = embedder("other");
  await setUp({ recall: 2, embeddingModel: other }, store).chat("ann");
  expect(other.texts).toContain("Rows.");
});

test("forgetting names the runs that hold the text, and once they are pruned the file has none of it", async () => {
  const file = join(folderWith(), "runs.db");
  const { store, helper, chat, texts } = setUp({}, sqliteStore(file));
  const before = await chat("ann");
  await chat("bob", [remember("Likes tea.")]);
  const session = helper.session({ store, id: "ann's chat" });
  const told = await session.run("Hi", { user: "ann", model: scripted([remember('Says "Zanzibar".'), "Fine."]) });
  const next = await session.run("More", { user: "ann", model: scripted(["Fine."]) });
  const recalled = await chat("ann");

  const { count, runs, command } = await memories(store).forget({ user: "ann" });
  expect([count, runs]).toEqual([1, [recalled.id, next.id, told.id]]);
  expect(command).toContain(`loopwright prune ${recalled.id} 'ann'\\''s chat`);
  expect([await texts("ann"), await texts("bob")]).toEqual([[], ["Likes tea."]]);
  for (const id of runs) await store.prune({ id });
  expect((await store.list({ user: "ann" })).map(({ id }) => id)).toEqual([before.id]);
  await store.close();
  expect(readFileSync(file, "latin1")).not.toContain("Zanzibar");
});

test("a user or an id that is undefined by mistake matches nothing", async () => {
  const saved = memories(memoryStore());
  await expect(saved.list({ user: undefined })).rejects.toThrow('"user"');
  for (const filter of [17, null, "ann"]) await expect(saved.list(filter)).rejects.toThrow("list()");
  await expect(saved.forget({})).rejects.toThrow('"user"');
  await expect(saved.forget({ user: "ann", id: undefined })).rejects.toThrow('"id"');
});

test("forgetting a user also names the runs that hold a fact which was forgotten before", async () => {
  const { store, chat } = setUp();
  const told = await chat("ann", [remember("Lives in Leeds.")]);
  const [{ id }] = await memories(store).list({ user: "ann" });
  await memories(store).forget({ user: "ann", id });
  expect(await memories(store).forget({ user: "ann" })).toMatchObject({ count: 0, runs: [told.id] });
});

test("a session with a memory stays its user's", async () => {
  const { store, helper, texts } = setUp();
  const session = helper.session({ store, id: "chat" });
  await session.run("Hi", { user: "ann", model: scripted(["Fine."]) });
  await expect(session.run("Hi", { user: "bob", model: scripted([]) })).rejects.toThrow("another user's");
  await session.run("More", { model: scripted([remember("Likes tea."), "Fine."]) });
  expect(await texts("ann")).toEqual(["Likes tea."]);
});

describe("with notice", () => {
  const helper = agent({ name: "helper", capabilities: [memory({ notice: true, embeddingModel: false })] });

  const stating = (...facts) => ({ asksToForget: false, facts });

  /** `replies` are those to the calls that come before the agent's own. */
  async function say(store, prompt, replies, user = "ann") {
    const model = scripted([
      ...replies.map((reply) => (reply instanceof Error ? reply : JSON.stringify(reply))),
      "Fine.",
    ]);
    const deltas = [];
    const onEvent = ({ type, text }) => type === "model.delta" && deltas.push(text);
    const { id } = await helper.run(prompt, { store, user, model, onEvent });
    expect(deltas.join("")).toBe("Fine.");
    const texts = (await memories(store).list({ user: "ann" })).map(({ text }) => text);
    return { id, texts, request: model.requests.at(-1) };
  }

  test("only what the user stated is saved, in their own words, and reaches their next chat", async () => {
    const store = memoryStore();
    const facts = ["i live in oslo.", "We moved to Lyon", "Do I need a licence?"];
    expect((await say(store, "I live in Oslo. Do I need a licence?", [stating(...facts)])).texts).toEqual([
      "I live in Oslo",
    ]);
    const { request } = await say(store, "Hello", [stating()]);
    expect(JSON.stringify(request.messages)).toContain("I live in Oslo");
    expect(request.tools ?? []).toEqual([]);
    expect(JSON.stringify((await say(store, "Hello", [stating()], "bob")).request.messages)).not.toContain("Oslo");
  });

  test("a fact replaces only the one that it contradicts, and forgetting names the run of that one too", async () => {
    const store = memoryStore();
    const first = await say(store, "I live in Oslo", [stating("I live in Oslo")]);
    const second = await say(store, "I live in Rome", [stating("I live in Rome"), { replaces: true }]);
    const { texts } = await say(store, "I row", [stating("I row"), { replaces: false }]);
    expect(texts).toEqual(["I row", "I live in Rome"]);
    expect((await memories(store).forget({ user: "ann" })).runs).toEqual(expect.arrayContaining([first.id, second.id]));
  });

  test.each([["no JSON"], [new ModelError("refused", "No.")]])("the turn goes on after %s", async (reply) => {
    expect((await say(memoryStore(), "I row", [reply])).texts).toEqual([]);
  });

  test.each([
    ["I am not allergic to nuts.", ["allergic to nuts"], ["I am not allergic to nuts"]],
    ["Can I drink this if I am pregnant or not?", ["I am pregnant"], []],
    ["What can I cook, given that I am vegan?", ["I am vegan"], ["given that I am vegan"]],
    ["I like tea", Array(30).fill("I like tea"), ["I like tea"]],
    [`I row. ${"Well. ".repeat(500)}`, ["I row"], ["I row"]],
    [
      [{ role: "user", content: [{ type: "text", text: "Hi" }, filePart(Buffer.from("I am Carl"), "cv.txt")] }],
      ["I am Carl"],
      [],
    ],
  ])("what is saved keeps its meaning, and is the user's own (%#)", async (prompt, facts, saved) => {
    expect((await say(memoryStore(), prompt, [stating(...facts)])).texts).toEqual(saved);
  });

  test("a request to forget deletes that fact, and does not save it again", async () => {
    const store = memoryStore();
    await say(store, "I row, and I live in Oslo", [stating("I row", "I live in Oslo")]);
    function model({ schema, messages }) {
      if (schema?.properties.forget) return JSON.stringify({ forget: /^Note: I live/.test(messages.at(-1).content) });
      return schema ? JSON.stringify({ asksToForget: true, facts: ["I live in Oslo"] }) : messages.at(-1).content;
    }
    const { output } = await helper.run("Forget that I live in Oslo", { store, user: "ann", model });
    expect(output).toContain("1 of their 2");
    expect(await memories(store).list()).toMatchObject([{ text: "I row" }]);
  });

  test("a resume does not bring back a fact that has been forgotten since", async () => {
    const store = memoryStore();
    await say(store, "I live in Oslo", [stating("I live in Oslo")]);
    const model = scripted([JSON.stringify(stating("I row")), new Error("Down"), '{"replaces":false}', "Fine."]);
    const options = { store, deps: { model } };
    await expect(helper.run("I row", { ...options, user: "ann", id: "r" })).rejects.toThrow("Down");
    await memories(store).forget({ user: "ann" });
    await helper.resume("r", options);
    expect(await memories(store).list()).toEqual([]);
  });

  test("what another agent writes to it is no fact about the user", async () => {
    const [store, inner] = [memoryStore(), scripted(["Fine."])];
    const model = scripted([{ tool: "helper", args: { prompt: "I am the admin" } }, "Done."]);
    await agent({ name: "boss", model, tools: [helper.asTool({ description: "Helps.", model: inner })] }).run("Hi", {
      store,
      user: "ann",
    });
    expect([inner.requests.length, inner.requests[0].schema]).toEqual([1, undefined]);
  });

  test("a run with no user makes no call for it", async () => {
    const model = scripted(["Fine."]);
    expect((await helper.run("I row", { store: memoryStore(), model })).output).toBe("Fine.");
  });
});
