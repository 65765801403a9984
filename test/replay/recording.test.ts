import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import fc from "fast-check";
import { memoryStore } from "loopwright";
import { agent } from "loopwright/nodes";
import { exportRun, replay, scripted } from "loopwright/testing";
import { expect, test } from "vitest";
import { z } from "zod";
import { line, temporaryFolder } from "../engine/build.ts";
import { expectSame, recorded, say, toolOf } from "./setup.ts";

const flow = line({ say });

function saved(contents) {
  const file = join(temporaryFolder(), "run.json");
  writeFileSync(file, contents);
  return file;
}

test("ten times the conversation makes a recording about ten times the size", async () => {
  async function sizeAfter(turns) {
    const look = toolOf("look", ({ page }) => `${page} `.padEnd(1000, "."));
    const calls = Array.from({ length: turns }, (_, page) => ({ tool: "look", args: { page } }));
    const bot = agent({ model: scripted([...calls, "Done."]), tools: [look], maxSteps: turns + 1 });
    const recording = await recorded(bot.workflow, { input: { messages: [{ role: "user", content: "Read" }] } });
    await expectSame(bot.workflow, recording);
    return JSON.stringify(recording).length;
  }
  expect((await sizeAfter(100)) / (await sizeAfter(10))).toBeLessThan(10.2);
});

test("a file, by path or URL, as any editor saves it", async () => {
  const text = JSON.stringify(await recorded(flow), null, 2);
  const files = [saved(text), pathToFileURL(saved(text)), saved(`\ufeff\r\n${text.replaceAll("\n", "\r\n")}\r\n`)];
  for (const file of files) expect((await replay(flow, file)).state).toEqual({ said: "hello" });
});

test("odd keys and text come back exactly, and a recording can be replayed twice", async () => {
  const odd = JSON.parse('{"__proto__": {"a": "\\u0000\\ud83d"}, "constructor": []}');
  const keep = line({ "a/b>c@1": async (_s, ctx) => ({ odd: await ctx.record("x/r:y>z", () => odd) }) });
  const recording = await recorded(keep);
  for (const _ of [1, 2]) expect(JSON.stringify((await replay(keep, recording)).state.odd)).toBe(JSON.stringify(odd));
});

test("deps reach the nodes, and are not in the recording", async () => {
  const needy = line({ a: (_s, ctx) => ({ size: ctx.deps.key.length }) }, { deps: z.object({ key: z.string() }) });
  const recording = await recorded(needy, { deps: { key: "hunter2" } });
  expect(JSON.stringify(recording)).not.toContain("hunter2");
  expect((await replay(needy, recording, { deps: { key: "anykey1" } })).state).toEqual({ size: 7 });
  await expect(replay(needy, recording)).rejects.toThrow(/bad deps.*key/);
});

const deep = JSON.parse(`${"[".repeat(50_000)}${"]".repeat(50_000)}`);

test.each([
  ["a missing file", () => join(temporaryFolder(), "none.json"), /none.json.*ENOENT/],
  ["a file that was cut short", (good) => saved(JSON.stringify(good).slice(0, -9)), /cannot be read as UTF-8 JSON/],
  ["a UTF-16 file", (good) => saved(Buffer.from(`\ufeff${JSON.stringify(good)}`, "utf16le")), /UTF-8/],
  ["other JSON", () => saved("null"), /is not a recording.*loopwright export/],
  ["nothing", () => undefined, /is not a recording/],
  ["a newer version", (good) => ({ ...good, version: 99 }), /version 99.*Upgrade/],
  ["a damaged entry", (good) => ({ ...good, entries: [{ type: "step" }] }), /damaged at entries\[0\].key/],
  ["a missing value", (good) => ({ ...good, pool: { values: [], links: [] } }), /value that it does not hold/],
  ["no entries", (good) => ({ ...good, entries: [] }), /differs at node "say"/],
  ["endless nesting", (good) => ({ ...good, pool: { values: [deep], links: [] } }), /nested past the limit/],
  ["another workflow's", (good) => ({ ...good, workflow: "blog" }), /of workflow "blog", and this is "test"/],
])("%s is refused", async (_, spoil, message) => {
  await expect(replay(flow, spoil(await recorded(flow)))).rejects.toThrow(message);
});

test("a recording with any one value damaged replays, differs or is refused, and never crashes", async () => {
  const model = scripted([{ tool: "look", args: { page: 1 } }, "Done."]);
  const { workflow } = agent({ model, tools: [toolOf("look", () => "A page")] });
  const text = JSON.stringify(await recorded(workflow, { input: { messages: [{ role: "user", content: "Read" }] } }));
  const wrong = fc.constantFrom(undefined, null, 0, 999, -1, "", "x", [], {}, [0, 999]);
  const property = fc.asyncProperty(fc.nat(), wrong, async (position, value) => {
    let count = 0;
    JSON.parse(text, () => void count++);
    let index = 0;
    const damaged = JSON.parse(text, (_, own) => (index++ === position % count ? value : own));
    const outcome = await replay(workflow, damaged).then(
      ({ status }) => status,
      ({ name }) => name,
    );
    expect(["done", "ReplayError", "WorkflowError"]).toContain(outcome);
  });
  await fc.assert(property, { seed: 4, numRuns: 150 });
});

test("bad arguments are refused", async () => {
  const recording = await recorded(flow);
  await expect(replay(flow, recording, { dep: {} })).rejects.toThrow(/no option "dep".*"deps"/);
  await expect(replay(agent({}), recording)).rejects.toThrow(/pass its `workflow`/);
  await expect(exportRun(memoryStore(), "nope")).rejects.toMatchObject({ code: "run_not_found" });
  await expect(exportRun("runs.db", "run")).rejects.toMatchObject({ code: "no_store" });
});
