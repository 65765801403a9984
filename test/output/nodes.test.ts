import { each, memoryStore, workflow } from "loopwright";
import { generate, structured, text } from "loopwright/nodes";
import { scripted } from "loopwright/testing";
import { expect, test } from "vitest";
import { z } from "zod";

const Tags = z.array(z.string());
const State = z.object({ topic: z.string().default("tides"), tags: Tags.default([]), draft: z.string().default("") });
const flowOf = (only, more) =>
  workflow({ name: "one", state: State, start: "only", nodes: { only }, edges: { only: "end" }, ...more });
const tagger = (options) => structured({ schema: Tags, prompt: "Tag it", into: "tags", ...options });

test("the prompt, the system and the check see the state and the deps", async () => {
  const model = scripted(['["sea"]', '["tides"]']);
  const node = tagger({
    prompt: async (s, ctx) => `Tag ${s.topic} for ${ctx.deps.site}`,
    system: (s) => `You know ${s.topic}.`,
    check: (tags, s, ctx) => (tags.includes(s.topic) ? undefined : `${ctx.deps.site} wants the topic as a tag.`),
  });
  const { state, usage } = await flowOf(node).run({}, { deps: { model, site: "Shore" } });
  expect(state.tags).toEqual(["tides"]);
  expect(usage.requests).toBe(2);
  const [system, user, , complaint] = model.requests[1].messages.map(({ content }) => content);
  expect(system).toMatch(/^You know tides\./);
  expect(user).toBe("Tag tides for Shore");
  expect(complaint).toContain("Shore wants the topic as a tag.");
});

test("into may be a recipe, and a node's own model comes before deps.model", async () => {
  const node = tagger({ model: scripted(['["b"]']), into: (draft, tags) => draft.tags.push(...tags) });
  const { state } = await flowOf(node).run({ tags: ["a"] }, { deps: { model: scripted([]) } });
  expect(state.tags).toEqual(["a", "b"]);
});

test("text writes the reply, and asks again when its check complains", async () => {
  const check = (draft) => (draft.length > 5 ? "Too long." : undefined);
  const node = text({ model: scripted(["Far too long", "Short"]), prompt: "Write", check, into: "draft" });
  expect((await flowOf(node).run({})).state.draft).toBe("Short");
});

test("each repair and each problem is a heal event, and a clean reply makes none", async () => {
  const heals = [];
  const onEvent = (event) => event.type === "heal" && heals.push(event);
  await flowOf(tagger({ model: scripted(['["a"]']) })).run({}, { onEvent });
  expect(heals).toEqual([]);
  await flowOf(tagger({ model: scripted(["[1]", '["a",]']) })).run({}, { onEvent });
  expect(heals).toMatchObject([
    { attempt: 1, repairs: [], problems: [{ path: [0], expected: "string", received: "1" }] },
    { attempt: 2, repairs: ["removed a trailing comma"], problems: [] },
  ]);
});

test("a resume after invalid_output asks the model afresh", async () => {
  const store = memoryStore();
  const flow = flowOf(tagger({ model: scripted(["no", "no", "no", '["a"]']) }));
  await expect(flow.run({}, { store, id: "r" })).rejects.toMatchObject({
    code: "node_failed",
    cause: { code: "invalid_output", attempts: [{ reply: "no" }, { reply: "no" }, { reply: "no" }] },
  });
  const { state, usage } = await flow.resume("r", { store });
  expect(state.tags).toEqual(["a"]);
  expect(usage.requests).toBe(4);
});

test("a node that fails after generate does not pay for it again", async () => {
  const model = scripted(["no", '["a"]']);
  let visits = 0;
  const node = async (_, ctx) => {
    const { output } = await generate({ model, schema: Tags, prompt: "Tag it", ctx });
    if (++visits === 1) throw new Error("Disk full");
    return { tags: output };
  };
  const store = memoryStore();
  await expect(flowOf(node).run({}, { store, id: "r" })).rejects.toThrow("Disk full");
  expect((await flowOf(node).resume("r", { store })).state.tags).toEqual(["a"]);
  expect(model.requests).toHaveLength(2);
});

test("identical calls at once are separate samples", async () => {
  const model = scripted(["a", "b", "c"]);
  const node = async (_, ctx) => {
    const samples = await Promise.all([1, 2, 3].map(() => generate({ model, prompt: "Sample", ctx })));
    return { tags: samples.map(({ output }) => output) };
  };
  expect((await flowOf(node).run({}, { store: memoryStore() })).state.tags.toSorted()).toEqual(["a", "b", "c"]);
});

test("generate heals each item of a fan-out apart", async () => {
  const model = ({ messages }) => (messages.length > 2 ? JSON.stringify(messages[1].content.toUpperCase()) : "Hm");
  const run = async (tag, _, ctx) => (await generate({ model, schema: z.string(), prompt: tag, ctx })).output;
  const { state } = await flowOf(each({ items: (s) => s.tags, run, into: "tags" })).run({ tags: ["a", "b"] });
  expect(state.tags).toEqual(["A", "B"]);
});

test("a mistake in a node's options fails when the node is made", () => {
  expect(() => tagger({ into: 5 })).toThrow(/structured\(\) needs "into"/);
  expect(() => tagger({ schema: undefined })).toThrow(/must be a zod 4 schema/);
  expect(() => text({ promt: "Hi", into: "draft" })).toThrow(/"promt".*"prompt"/);
  expect(() => text({ prompt: "Hi", schema: Tags, into: "draft" })).toThrow(/no option "schema"/);
});
