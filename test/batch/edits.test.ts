// What makes a stored row stale, and what a batch then does.
import { mkdirSync } from "node:fs";
import { fingerprint } from "@loopwright/base";
import { each, memoryStore, parallel } from "loopwright";
import { batch, previewBatch, readTable } from "loopwright/batch";
import { agent, generate, text, tool } from "loopwright/nodes";
import { expect, test, vi } from "vitest";
import { z } from "zod";
import { all, folder, single } from "./setup.ts";

const shape = { n: z.int(), reply: z.string().optional(), replies: z.array(z.string()).optional() };
const echo = () =>
  Object.assign(
    vi.fn(({ messages }) => messages.map(({ content }) => content).join(" ")),
    { id: "echo" },
  );
const saying = (system) => text({ system, prompt: "Hi", into: "reply" });

test.each(
  Object.entries({
    "an agent": (system) => agent({ name: "a", system }),
    "a tool": (description) =>
      agent({ name: "a", tools: [tool({ name: "t", description, input: z.object({}), run() {} })] }),
    "a recipe": (system) => single(shape, saying(system)),
    "a branch": (system) => single(shape, parallel({ one: saying(system) })),
    "an item": (system) =>
      single(shape, each({ items: () => [1], run: text({ system, prompt: "Hi" }), into: "replies" })),
    "a nested workflow": (system) => single(shape, single(shape, saying(system)).node({ input: (s) => s, into() {} })),
    "an agent as a node": (system) => single(shape, agent({ system }).node({ prompt: "Hi", into: "reply" })),
    "a schema": (words) => single({ ...shape, reply: z.string().describe(words).optional() }),
  }),
)("a prompt that was passed to %s is noticed from code", async (_, flowOf) => {
  const options = { store: memoryStore(), model: echo() };
  const inputs = ["workflow" in flowOf("") ? { prompt: "Hi" } : { n: 1 }];
  expect(await all(batch(flowOf("In French"), inputs, options))).toMatchObject([{ status: "done" }]);
  expect(await previewBatch(flowOf("In French"), inputs, options)).toMatchObject({ done: 1, stale: 0 });
  expect(await previewBatch(flowOf("In German"), inputs, options)).toMatchObject({ done: 0, stale: 1 });
});

const FILES = {
  "run.ts": `import flow from "./flow.js"; const options = { concurrency: 2 }; batch(flow, [{ n: 1 }], options);`,
  "flow.ts": `import { rate } from "./rates.ts"; import shots from "./shots.json";
    const LOG = "log.txt"; const unused = 1; const tools = []; tools.push("first");
    const load = (name) => readFileSync(join(import.meta.dirname, "prompts", name + ".md"));
    export default workflow({ tools, examples: [...shots, "inline"], node() {
      appendFileSync(LOG, "x"); return [rate(), load("sort"), readFileSync(new URL("system.txt", import.meta.url))];
    } });`,
  "rates.ts": "const TAX = 7; export const rate = () => TAX; export const other = 3;",
  "shots.json": "[]",
  "system.txt": "Be brief.\n",
  "prompts/sort.md": "Sort it.",
  "prompts/other.md": "Unused.",
  "log.txt": "x",
};

test.each([
  [1, "rates.ts", "7", "19"],
  [1, "flow.ts", "first", "second"],
  [1, "system.txt", "brief", "kind"],
  [1, "prompts/sort.md", "Sort", "Rank"],
  [0, "system.txt", "\n", "\r\n"],
  [0, "prompts/other.md", "Unused", "Still unused"],
  [0, "log.txt", "x", "xx"],
  [0, "rates.ts", "3", "4"],
  [0, "flow.ts", "unused = 1", "unused = 2"],
  [0, "flow.ts", "node() {", "node() { // A comment\n"],
  [0, "flow.ts", '"inline"', '"inline", "another"'],
  [0, "shots.json", "[]", "[1]"],
  [0, "run.ts", "2 }", "2, redo: true }"],
  [0, "run.ts", "{ n: 1 }", "{ n: 1 }, { n: 2 }"],
])("%d rows are stale once %s has %j changed to %j", async (stale, name, before, after) => {
  const { file, path } = folder();
  mkdirSync(path("prompts"));
  for (const entry of Object.entries(FILES)) file(...entry);
  const [flow, store] = [single(shape), memoryStore()];
  await all(batch(flow, [{ n: 1 }], { store, file: path("flow.ts") }));
  file(name, FILES[name].replace(before, after));
  for (const entry of ["flow.ts", "run.ts"])
    expect(await previewBatch(flow, [{ n: 1 }], { store, file: path(entry) })).toMatchObject({ stale });
});

test.each([
  ["rules/a.md", 'export default workflow({ rules: readdirSync("rules").map(read) });'],
  ["rules/b.ts", 'import { rule } from "@/b"; export default workflow({ rule });'],
  ["SORT_PROMPT", "export default workflow({ prompt: process.env.SORT_PROMPT });"],
])("an edit of %s is noticed", async (name, code) => {
  const { file, path } = folder();
  mkdirSync(path("rules"));
  file("tsconfig.json", JSON.stringify({ compilerOptions: { paths: { "@/*": ["./rules/*"] } } }));
  const save = (word) => (name.includes("/") ? file(name, `export const rule = "${word}";`) : vi.stubEnv(name, word));
  const [flow, options] = [single(shape), { store: memoryStore(), file: file("flow.ts", code) }];
  save("old");
  await all(batch(flow, [{ n: 1 }], options));
  expect(await previewBatch(flow, [{ n: 1 }], options)).toMatchObject({ stale: 0 });
  save("new");
  expect(await previewBatch(flow, [{ n: 1 }], options)).toMatchObject({ stale: 1 });
});

test("a row that version 0.2 stored is found, and is stale once its file has been edited", async () => {
  const { file } = folder();
  const [flow, store] = [single(shape), memoryStore()];
  const id = `batch-${fingerprint(["single", 1, { model: null, name: null }, { n: 1 }])}-1`;
  await flow.run({ n: 1 }, { store, id, labels: { code: fingerprint(["1"]).slice(0, 16) } });
  const preview = (text) =>
    previewBatch(flow, readTable(file("t.csv", "n\n1")), { store, file: file("flow.ts", text) });
  expect([await preview("1"), await preview("2")]).toMatchObject([{ done: 1 }, { stale: 1 }]);
});

test("with a stale row anywhere, no row runs", async () => {
  const options = { store: memoryStore(), model: echo() };
  await all(batch(single(shape, saying("Old")), [{ n: 99 }], options));
  const inputs = Array.from({ length: 100 }, (_, n) => ({ n }));
  await expect(all(batch(single(shape, saying("New")), inputs, options))).rejects.toThrow("since 1 row of this batch");
  await expect(all(batch(single(shape, saying("New")), inputs.slice(99).values(), options))).rejects.toThrow("--redo");
  expect(options.model).toHaveBeenCalledTimes(1);
});

test("a redo pays only for the model calls that changed, and says first how many records it repeats", async () => {
  const { file } = folder();
  const options = { store: memoryStore(), model: echo(), redo: true };
  let sent = 0;
  const flowOf = (last) =>
    single(shape, async (s, ctx) => {
      await generate({ ctx, prompt: `First ${s.n}` });
      await ctx.record("send", () => ++sent);
      return { reply: (await generate({ ctx, prompt: last })).output };
    });
  const inputs = [{ n: 1 }, { n: 2 }];
  await all(batch(flowOf("Old"), inputs, { ...options, file: file("flow.ts", "1") }));
  const edited = { ...options, file: file("flow.ts", "2") };
  expect(await previewBatch(flowOf("New"), [...inputs, { n: 3 }, "x"], edited)).toMatchObject({
    toRun: 3,
    stale: 2,
    invalid: 1,
    repeats: 2,
  });

  const heard = [];
  const rows = await all(
    batch(flowOf("New"), inputs, { ...edited, onProgress: ({ warnings }) => heard.push([sent, ...warnings]) }),
  );
  expect(heard[0]).toEqual([2, expect.stringMatching(/2 stale rows, with 2 records/)]);
  expect([rows.map(({ state }) => state.reply), options.model.mock.calls.length, sent]).toEqual([["New", "New"], 6, 4]);
});

test("a redo asks again before a destructive tool", async () => {
  const run = vi.fn();
  const pay = tool({ name: "pay", description: "Pays", input: z.object({}), destructive: true, run });
  const call = { id: "c1", type: "function", function: { name: "pay", arguments: "{}" } };
  const asksToPay = { message: { role: "assistant", content: null, tool_calls: [call] }, finish: "tool_calls" };
  const model = ({ messages }) => (messages.at(-1).role === "tool" ? "Paid." : asksToPay);
  const payer = (system) => agent({ name: "payer", system, model, tools: [pay] });
  const [store, inputs] = [memoryStore(), [{ prompt: "Pay" }]];
  await all(batch(payer("Old"), inputs, { store, onQuestion: () => true }));
  const [{ status }] = await all(batch(payer("New"), inputs, { store, redo: true, onProgress() {} }));
  expect([status, run.mock.calls.length]).toEqual(["paused", 1]);
});

test.each([
  ["one is added above", "Cy,Oslo,\nAnn,Rome,\nBob,Bern,", [3, 1, 2]],
  ["one is removed", "Bob,Bern,", [2]],
  ["they are reordered", "Bob,Bern,\nAnn,Rome,", [2, 1]],
  ["one gives way to another from the same town", "Cy,Rome,\nBob,Bern,", [3, 2]],
  ["their notes are edited", "Bob,Bern,called\nAnn,Pisa,moved", [2, 1]],
])("rows with equal inputs keep their own results when %s", async (_, rows, vouchers) => {
  const { file } = folder();
  let issued = 0;
  const flow = single({ plan: z.string(), voucher: z.int().optional() }, () => ({ voucher: ++issued }));
  const options = { store: memoryStore(), concurrency: 1 };
  async function vouchersOf(lines) {
    const table = readTable(file("t.csv", `plan,name,town,note\n${lines.replace(/^/gm, "gold,")}`));
    return (await all(batch(flow, table, options))).map(({ state }) => state.voucher);
  }
  await vouchersOf("Ann,Rome,\nBob,Bern,");
  expect([await vouchersOf(rows), await vouchersOf(rows)]).toEqual([vouchers, vouchers]);
});
