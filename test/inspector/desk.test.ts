// The desk's server: who gets which question, and what becomes of an answer. test/browser/desk.test.ts has the page.
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { questionHolds } from "@loopwright/batch";
import { each, workflow } from "loopwright";
import { batch, learn } from "loopwright/batch";
import { file, structured } from "loopwright/nodes";
import { expect, test, vi } from "vitest";
import { z } from "zod";
import { drain, workspace } from "../browser/desk-flows.ts";
import { at, pdf } from "../documents/files.ts";
import { until } from "../serve/setup.ts";
import { start } from "./server.ts";

async function desk(options) {
  const { read, post, ...rest } = await start(options);
  const send = async (name, body) => (await post(`desk/${name}`, body)).json();
  return {
    ...rest,
    read: (name, query = {}) => read(`desk/${name}?${new URLSearchParams(query)}`),
    deal: (reviewer, own) => send("deal", { reviewer, hand: [], answered: [], skipped: [], wanted: 1, ...own }),
    answer: ({ key }, answer) => send("answer", { key, answer }),
  };
}

const flowOf = (work, state = {}) =>
  workflow({ name: "job", state: z.looseObject(state), start: "work", nodes: { work }, edges: { work: "end" } });

/** Reads the number in "easy 7" and is sure of it. Of "hard 7" it is unsure, and says 0. */
function reader({ messages }) {
  const [, kind, n] = /(easy|hard) (\d+)/.exec(messages.at(-1).content);
  const content = JSON.stringify({ n: kind === "easy" ? Number(n) : 0 });
  const logprobs = [{ token: content, logprob: kind === "easy" ? -0.1 : -2 }];
  return { message: { role: "assistant", content }, finish: "stop", logprobs };
}

function numbers(spotChecks) {
  const options = { schema: z.object({ n: z.int() }), prompt: (s) => s.text, model: reader, into: "read" };
  const state = { text: z.string(), read: options.schema.optional() };
  return flowOf(structured({ ...options, review: { accuracy: 0.75, spotChecks } }), state);
}

const cases = Array.from({ length: 32 }, (_, n) => ({
  input: { text: `${n < 24 ? "easy" : "hard"} ${100 + n}` },
  expected: { read: { n: 100 + n } },
}));

test("a batch that starts again leaves a held review open, and a correction after the hold has ended still wins", async () => {
  const flow = numbers(0);
  const { store, deal, answer } = await desk({ workflow: flow });
  const inputs = [{ text: "easy 1" }, { text: "easy 2" }];
  const run = () => drain(batch(flow, inputs, { store, concurrency: 1 }));
  await run();
  const [item] = (await deal("a")).items;
  await learn(flow, { store, cases });
  expect((await run()).map(({ status }) => status)).toEqual(["paused", "done"]);

  const now = vi.spyOn(Date, "now").mockReturnValue(Date.now() + 200_000);
  const rows = await run().finally(() => now.mockRestore());
  expect(rows.map(({ status }) => status)).toEqual(["done", "done"]);
  expect((await deal("a", { hand: [item.key] })).lost).toEqual({ [item.key]: "closed" });
  expect(await answer(item, { n: 11 })).toEqual({ status: "taken" });
  expect((await run())[0].state.read).toEqual({ n: 11 });
});

test("nothing in an item tells a spot check from an unsure answer, and the spot checks are counted", async () => {
  const flow = numbers(1);
  const { store, read, deal, answer } = await desk({ workflow: flow });
  await learn(flow, { store, cases });
  for (const text of ["easy 0", "hard 0"]) await flow.run({ text }, { store });
  const { items } = await deal("a", { wanted: 2 });
  const [spotCheck, unsure] = items.map(({ key, draftKey, run, source, ...rest }) => rest);
  expect(spotCheck).toEqual(unsure);
  for (const item of items) await answer(item, { n: 0 });
  await until(async () =>
    expect((await read("overview")).standings).toMatchObject([{ spotChecks: { checked: 1, right: 1 } }]),
  );
});

test("reviewers at two servers share out the questions of one run, and answer them at the same time", async () => {
  const run = (n, _, ctx) => ctx.ask("double", { prompt: String(n), schema: z.number() });
  const flow = flowOf(each({ items: () => [1, 2, 3, 4, 5, 6], run, into: "doubles" }));
  const { store } = await workspace();
  await flow.run({}, { store, id: "with:colons" });
  const desks = [await desk({ store, workflow: flow }), await desk({ store, workflow: flow })];
  const deals = await Promise.all(desks.map(({ deal }, index) => deal(`reviewer ${index}`, { wanted: 3 })));
  expect(
    deals
      .flatMap(({ items }) => items.map(({ prompt }) => prompt))
      .sort()
      .join(""),
  ).toBe("123456");
  expect(await desks[0].deal("third")).toMatchObject({ items: [], left: 6 });

  const sent = deals.flatMap(({ items }, index) => items.map((item) => desks[index].answer(item, 2 * item.prompt)));
  expect(await Promise.all(sent)).toEqual(Array(6).fill({ status: "taken" }));
  await until(async () => expect((await store.load("with:colons")).state.doubles).toEqual([2, 4, 6, 8, 10, 12]));
  const [item] = deals[0].items;
  expect(await desks[1].answer(item, 2 * item.prompt)).toEqual({ status: "taken" });
  expect(await desks[1].answer(item, 0)).toEqual({ status: "conflict", theirs: 2 * item.prompt, canReplace: false });
});

test("a skipped item goes to another reviewer. A run goes on with its batch's model, and is counted if it fails", async () => {
  const flow = flowOf(async (_, ctx) => {
    await ctx.ask("go", { prompt: "Go?", schema: z.boolean() });
    throw new Error(ctx.deps.model);
  });
  const { store, read, deal, answer } = await desk({ workflow: flow, deps: { model: "openai/other" } });
  await drain(batch(flow, [{}], { store, model: "openai/own" }));
  const [item] = (await deal("a")).items;
  expect((await deal("a", { skipped: [item.key] })).items).toEqual([]);
  expect((await deal("b")).items).toEqual([item]);
  await answer(item, true);
  await until(async () => expect((await read("overview")).failed).toBe(1));
  expect((await store.list())[0].error.message).toContain("openai/own");
});

test("the pages of a file() are shown only while it has the text that was read", async () => {
  const { folder, store } = await workspace();
  const path = join(folder, "bill.pdf");
  await writeFile(path, pdf([[at(60, 80, "Total 12.50")]]));
  const options = { schema: z.object({ total: z.number() }), prompt: "Read.", model: () => '{"total":12.5}' };
  const flow = flowOf(structured({ ...options, source: () => file(path), review: "all", into: "bill" }));
  await flow.run({}, { store });
  const { read, deal } = await desk({ store, workflow: flow });
  const [{ key, ...item }] = (await deal("a")).items;
  expect(item).toMatchObject({ file: "bill.pdf", quotes: [{ path: ["total"], start: 6, end: 11 }] });
  expect((await read("pages", { key }))[0].words[1].slice(0, 2)).toEqual([6, 11]);

  await writeFile(path, pdf([[at(60, 80, "Total 99.50")]]));
  const response = await fetch(
    `${(await desk({ store, workflow: flow })).url}api/desk/pages?${new URLSearchParams({ key })}`,
  );
  expect(await response.text()).toBe("The file has changed since it was read.");
});

test("a picture and a PDF that the model was sent are shown to the reviewer too", async () => {
  const { folder, store } = await workspace();
  await writeFile(join(folder, "bill.pdf"), pdf([[at(60, 80, "Total")], [at(60, 80, "12.50")]]));
  const url = "data:image/png;base64,iVBORw0KGgo=";
  const content = [
    { type: "text", text: "Read." },
    { type: "image_url", image_url: { url } },
    file(join(folder, "bill.pdf")),
  ];
  const options = { schema: z.object({ total: z.number() }), model: () => '{"total":12.5}', into: "bill" };
  const flow = flowOf(structured({ ...options, prompt: () => [{ role: "user", content }], review: "all" }));
  await flow.run({}, { store });
  const { read, deal } = await desk({ store, workflow: flow });
  const [{ key, ...item }] = (await deal("a")).items;
  expect(item).toMatchObject({ file: "bill.pdf", pictures: [url] });
  expect(await read("pages", { key })).toMatchObject([{ number: 1 }, { number: 2 }]);
});

test("closing waits for an answer that a page still holds, and frees the reviewer's other items", async () => {
  const flow = numbers(0);
  const { store, deal, answer, close } = await desk({ workflow: flow });
  await drain(batch(flow, [{ text: "hard 1" }, { text: "hard 2" }], { store, concurrency: 1 }));
  const [first, second] = (await deal("a", { wanted: 2 })).items;
  await deal("a", { hand: [second.key], answered: [first.key], wanted: 0 });
  const closing = close();
  expect(await answer(first, { n: 1 })).toEqual({ status: "taken" });
  await closing;
  expect((await store.load(first.run)).status).toBe("done");
  expect(await questionHolds(store).list()).toEqual([]);
});
