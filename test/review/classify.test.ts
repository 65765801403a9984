import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { closeIfSure, TRIAL_LABELS } from "@loopwright/nodes";
import { each, memoryStore, workflow } from "loopwright";
import { checkedAnswers, classifier, classify, standingOf } from "loopwright/nodes";
import { exportRun, replay } from "loopwright/testing";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { seeded } from "../worker/seeded.mjs";

/** Gives each word a direction of its own, and keeps the texts that it was given. */
function byWords() {
  const [places, texts] = [new Map(), []];
  const embedder = (given) =>
    given.map((text) => {
      texts.push(text);
      const vector = new Array(96).fill(0);
      for (const word of text.toLowerCase().match(/\p{L}+/gu) ?? ["none"]) {
        if (!places.has(word)) places.set(word, places.size % vector.length);
        vector[places.get(word)]++;
      }
      return vector;
    });
  return Object.assign(embedder, { texts });
}

const WORDS = {
  billing: "invoice charge refund price payment receipt".split(" "),
  delivery: "parcel courier tracking box address late".split(" "),
  login: "password account locked email code reset".split(" "),
};
const labels = Object.keys(WORDS);

function messages(count, seed, from = labels) {
  const random = seeded(seed);
  return Array.from({ length: count }, (_, i) => {
    const output = from[i % from.length];
    const words = Array.from({ length: 5 }, () => WORDS[output][Math.floor(random() * 6)]);
    return { input: `my ${words.join(" ")}`, output };
  });
}

const examples = messages(120, 1);
const place = { workflow: "tickets", node: "sort" };

function flowOf(options) {
  const given = { labels, examples, embeddingModel: byWords(), review: { accuracy: 0.9, spotChecks: 0 }, ...options };
  return workflow({
    name: "tickets",
    state: z.object({ message: z.string(), team: z.string().optional() }),
    start: "sort",
    nodes: { sort: classifier({ ...given, text: (s) => s.message, into: "team" }) },
    edges: { sort: "end" },
  });
}

/** Runs messages past a reviewer who knows their labels, and gives those that were asked about. */
async function work(flow, store, some, options = {}) {
  const asked = [];
  for (const { input, output } of some)
    await flow.run({ message: input }, { store, onQuestion: () => asked.push(input) && output, ...options });
  return asked;
}

describe("classify", () => {
  const embeddingModel = byWords();
  const ask = (text, options) => classify({ labels, examples, embeddingModel, text, ...options });

  test("a clear text is sure, a mixed one is a close call, and one that fits nothing has a doubt", async () => {
    const clear = await ask("my parcel courier late");
    expect(clear).toMatchObject({ output: "delivery", doubts: [] });
    expect(clear.confidence).toBeGreaterThan(0.5);
    const mixed = await ask("my parcel box invoice refund");
    expect(mixed.likeliest.slice(0, 2).sort()).toEqual(["billing", "delivery"]);
    expect(mixed.doubts.at(-1).reason).toMatch(/could be/);
    const odd = await ask("wo bleibt denn nur das parcel");
    expect(odd.doubts[0].reason).toMatch(/examples/);
    expect(odd.confidence).toBeLessThan(0.1);
  });

  test("a label with no examples is chosen by its name or its description", async () => {
    const described = { billing: "", delivery: "", login: "", gift_cards: "", other: "vacancy career job" };
    expect((await ask("gift cards", { labels: described })).output).toBe("gift_cards");
    expect((await ask("a job vacancy", { labels: described })).output).toBe("other");
    expect((await ask("login", { examples: [], labels: z.enum(labels) })).output).toBe("login");
  });

  test("the examples are embedded once, also by calls at the same time, and again after a change", async () => {
    const [embeddingModel, own] = [byWords(), examples.slice(0, 9)];
    await Promise.all(["box", "code"].map((text) => ask(text, { embeddingModel, examples: own })));
    expect(embeddingModel.texts).toHaveLength(9 + 3 + 2);
    own.push({ input: "zebra", output: "login" });
    expect((await ask("zebra", { embeddingModel, examples: own })).output).toBe("login");
  });

  test("another process reads the fit from the cache folder, and answers the same", async () => {
    const folder = mkdtempSync(join(tmpdir(), "loopwright-fit-"));
    vi.stubEnv("LOOPWRIGHT_CACHE", folder);
    onTestFinished(() => {
      vi.unstubAllEnvs();
      rmSync(folder, { recursive: true });
    });
    const embeddingModel = Object.assign(byWords(), { id: "words" });
    const options = { labels, examples, embeddingModel, text: "late refund price" };
    const { output, confidence } = await classify(options);
    embeddingModel.texts.length = 0;
    vi.resetModules();
    expect(await (await import("@loopwright/nodes")).classify(options)).toMatchObject({ output, confidence });
    expect(embeddingModel.texts).toEqual([options.text]);
  });

  test("the end of a long text is read too", async () => {
    expect((await ask(`${"my ".repeat(200)}${"password reset ".repeat(200)}`)).output).toBe("login");
  });

  test.each([
    [{ labels: ["billing"] }, /two names/],
    [{ examples: [{ input: "Hi", output: "biling" }] }, /examples\[0\].*billing/],
    [{ text: " " }, /"text"/],
    [{ lables: [] }, /labels/],
  ])("%j is refused", (options, message) => expect(ask("box", options)).rejects.toThrow(message));
});

describe("with a model", () => {
  const choosing = (choose) =>
    vi.fn(async ({ messages }) => JSON.stringify({ value: choose(messages.at(-1).content) }));
  // The examples cannot tell these apart: the label is in the number, which the embedder does not read.
  const hard = Array.from({ length: 30 }, (_, n) => ({ input: `order ${n}`, output: labels[n % 3] }));
  const options = { labels, examples: [...examples, ...hard], embeddingModel: byWords() };

  test("it answers alone where there are no examples", async () => {
    const embeddingModel = byWords();
    expect((await classify({ labels, embeddingModel, model: choosing(() => "login"), text: "Hi" })).output).toBe(
      "login",
    );
    expect(embeddingModel.texts).toEqual([]);
  });

  test("it is not asked about a clear text", async () => {
    const model = choosing(() => "login");
    expect((await classify({ ...options, model, text: "my parcel box late" })).output).toBe("delivery");
    expect(model).not.toHaveBeenCalled();
  });

  test("it overrules only if it did better on the hard examples", async () => {
    const texts = ["order 99", "order 100", "order 101"];
    const outputs = async (model) => {
      const results = await Promise.all(texts.map((text) => classify({ ...options, model, text })));
      return results.map(({ output }) => output);
    };
    expect(await outputs(choosing((text) => labels[text.match(/\d+/)[0] % 3]))).toEqual(labels);
    expect(await outputs(choosing((text) => labels[(Number(text.match(/\d+/)[0]) + 1) % 3]))).toEqual(await outputs());
  });
});

describe("classifier", () => {
  test("its examples alone let clear texts pass, and a question has the likeliest labels", async () => {
    const [flow, store] = [flowOf(), memoryStore()];
    expect((await work(flow, store, messages(30, 2))).length).toBeLessThan(5);
    const [question] = (await flow.run({ message: "wo bleibt denn nur das parcel" }, { store })).questions;
    expect(question).toMatchObject({ name: "review", suggestion: "delivery", schema: { enum: labels } });
    expect(question.data.likeliest[0]).toBe("delivery");
  });

  test("copies of a few examples are no evidence", async () => {
    const flow = flowOf({ examples: Array.from({ length: 40 }, () => examples.slice(0, 6)).flat() });
    expect(await work(flow, memoryStore(), messages(3, 2))).toHaveLength(3);
  });

  test("with no examples it learns from reviews, and forgets those that are deleted", async () => {
    const [flow, store] = [flowOf({ examples: [] }), memoryStore()];
    expect(await work(flow, store, messages(20, 2))).toHaveLength(20);
    await work(flow, store, messages(70, 3));
    expect((await work(flow, store, messages(20, 4))).length).toBeLessThan(5);
    await checkedAnswers(store, place).remove({});
    expect(await work(flow, store, messages(3, 5))).toHaveLength(3);
  });

  test("a correction holds for that text at once, but not in a trial or a replay", async () => {
    const [flow, store] = [flowOf({ examples: examples.slice(0, 9) }), memoryStore()];
    const message = "my parcel box";
    await flow.run({ message }, { store, id: "first", onQuestion: () => "login" });
    expect((await flow.run({ message: "My parcel  box" }, { store })).state.team).toBe("login");
    expect((await flow.run({ message }, { store, labels: TRIAL_LABELS })).state.team).toBe("delivery");
    const [{ id }] = await checkedAnswers(store, place).list();
    await checkedAnswers(store, place).correct(id, "billing");
    expect((await flow.run({ message }, { store })).state.team).toBe("billing");
    expect((await replay(flow, await exportRun(store, "first"))).state.team).toBe("login");
  });

  test("an open review is answered afresh with what has been learnt", async () => {
    const [flow, store] = [flowOf({ examples: [] }), memoryStore()];
    await flow.run({ message: "my password reset code locked email" }, { store, id: "early" });
    await work(flow, store, messages(90, 3));
    const run = await store.load("early");
    expect(await closeIfSure(flow, store, run, run.questions[0])).toEqual({ answer: "login" });
  });

  test("when the right labels change, spot checks stop the passing", async () => {
    const [flow, store] = [flowOf({ review: { accuracy: 0.9, spotChecks: 0.5 } }), memoryStore()];
    const random = seeded(7);
    const changed = messages(120, 2).map(({ input }) => ({ input, output: labels[Math.floor(random() * 3)] }));
    for (const [i, one] of changed.entries()) await work(flow, store, [one], { id: `run-${i}` });
    expect(await standingOf(store, place)).toMatchObject({ hasDrifted: true, share: 0 });
    expect(await work(flow, store, messages(5, 9))).toHaveLength(5);
  });

  test("it sorts the items of an each", async () => {
    const run = classifier({ labels, examples, embeddingModel: byWords(), text: (item) => item });
    const { state } = await workflow({
      name: "teams",
      state: z.object({ teams: z.array(z.string()).optional() }),
      start: "sort",
      nodes: { sort: each({ items: () => ["late parcel", "refund"], run, into: "teams" }) },
      edges: { sort: "end" },
    }).run({});
    expect(state.teams).toEqual(["delivery", "billing"]);
  });
});
