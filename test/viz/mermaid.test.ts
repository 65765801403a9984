import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { memoryStore, workflow } from "loopwright";
import { scripted } from "loopwright/testing";
import { render, toMermaid } from "loopwright/viz";
import { expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { parse } from "./flowchart.ts";
import { blog, blogReplies, report } from "./flows.ts";

function chain(names: string[]) {
  return workflow({
    name: "chain",
    state: z.object({}),
    start: names[0],
    nodes: Object.fromEntries(names.map((name) => [name, () => {}])),
    edges: Object.fromEntries(names.map((name, index) => [name, names[index + 1] ?? "end"])),
  });
}

test("the blog has exactly its real edges, though its router is a bare function", async () => {
  expect((await parse(toMermaid(blog))).arrows).toEqual([
    "start -> plan",
    "plan -> write",
    "write -> review",
    "review -> end: review.approved",
    "review -> write: otherwise",
  ]);
});

test("a run's path is marked, with its visit counts", async () => {
  const run = await blog.run({ topic: "tide pools" }, { deps: { model: scripted(blogReplies) } });
  const chart = await parse(toMermaid(blog, { run }));
  expect(chart.withClass("visited")).toEqual(["start", "plan ×1", "write ×2", "review ×2", "end"]);
  expect(chart.arrows).toContain("write ×2 -> review ×2: ×2");
  expect(chart.marked).toHaveLength(5);
});

test("a failed run is marked as far as it got, and where it stopped", async () => {
  const model = scripted([blogReplies[0], new Error("down")]);
  const { run } = await blog.run({ topic: "x" }, { deps: { model } }).catch((error) => error);
  const chart = await parse(toMermaid(blog, { run }));
  expect(chart.marked).toEqual(["start -> plan ×1", "plan ×1 -> write"]);
  expect(chart.withClass("current")).toEqual(["write"]);
});

test("parallel branches, each, nested workflows and onError routes are drawn", async () => {
  const chart = await parse(toMermaid(report));
  expect(chart.inside("gather (parallel)")).toEqual(["web", "papers"]);
  expect(chart.inside("polish")).toEqual(["start", "edit", "proofread", "end"]);
  expect(chart.labels).toContain("sections<br>for each item");
  expect(chart.arrows).toContain("proofread -> edit: rounds < 2");
  expect(chart.arrows).toContain("gather (parallel) -> cached: on error");
});

test("a stored run also marks the path inside branches and nested workflows", async () => {
  const store = memoryStore();
  const { id } = await report.run({}, { store });
  const chart = await parse(toMermaid(report, { run: await store.load(id) }));
  expect(chart.inside("polish ×1")).toEqual(["start", "edit ×2", "proofread ×2", "end"]);
  expect(chart.inside("gather (parallel) ×1")).toEqual(["web ×1", "papers ×1"]);
  expect(chart.marked).toContain("proofread ×2 -> edit ×2");
  expect(chart.marked).not.toContain("gather (parallel) ×1 -> cached");
});

test("a nested step that failed is not marked as current once the run has moved on", async () => {
  const store = memoryStore();
  const flow = workflow({
    name: "outer",
    state: z.object({}),
    start: "post",
    nodes: {
      post: blog.node({ input: () => ({ topic: "x" }), into: () => {} }),
      ask: async (_, ctx) => void (await ctx.ask("ok", { prompt: "Give up?", schema: z.boolean() })),
    },
    edges: { post: "end", ask: "end" },
    policies: { post: { onError: "ask" } },
  });
  const { id } = await flow.run({}, { store, deps: { model: scripted([new Error("down")]) } });
  expect((await parse(toMermaid(flow, { run: await store.load(id) }))).withClass("current")).toEqual(["ask"]);
});

test("a router that does not tell gets a question mark and a hint, and a run shows where it led", async () => {
  const flow = workflow({
    name: "hidden",
    state: z.object({ next: z.string() }),
    start: "a",
    nodes: { a: () => {}, b: () => {} },
    edges: { a: (s) => s.next, b: "end" },
  });
  const chart = await parse(toMermaid(flow));
  expect(chart.arrows).toEqual(["start -> a", "a -> ?", "b -> end"]);
  expect(chart.withClass("unknown")[0]).toContain("{ to: [...], pick }");
  expect((await parse(toMermaid(flow, { run: await flow.run({ next: "b" }) }))).marked).toContain("a ×1 -> b ×1");
});

test("any name is a label and nothing more", async () => {
  const awkward = [
    "click",
    "constructor",
    "検索",
    "要約",
    'say "hi": [x] #1',
    "direction LR",
    "%%{init}%%",
    "`a`",
    "start",
  ];
  expect((await parse(toMermaid(chain(awkward)))).labels).toEqual(["start", ...awkward, "end"]);

  const name = fc.string({ minLength: 1 }).filter((text) => text === text.trim() && text !== "end");
  await fc.assert(
    fc.asyncProperty(fc.uniqueArray(name, { minLength: 1, maxLength: 8 }), async (names) => {
      expect((await parse(toMermaid(chain(names)))).labels.sort()).toEqual(["start", ...names, "end"].sort());
    }),
    { seed: 3, numRuns: 40 },
  );
});

test("bad arguments are refused with the mend", () => {
  expect(toMermaid(blog, { direction: "LR" })).toMatch(/^flowchart LR\n/);
  expect(() => toMermaid(blog, { direction: "up" })).toThrow('one of "TD"');
  expect(() => toMermaid(blog, { directon: "LR" })).toThrow('"direction"');
  expect(() => toMermaid(blog, { run: "an-id" })).toThrow("store.load(id)");
  expect(() => toMermaid({})).toThrow("Only a workflow");
});

test("render writes Mermaid text with no browser, and says what a picture lacks", async () => {
  const folder = await mkdtemp(join(tmpdir(), "loopwright-"));
  onTestFinished(() => {
    vi.unstubAllEnvs();
    return rm(folder, { recursive: true });
  });
  await render(blog, { to: join(folder, "new", "blog.mmd") });
  expect(await readFile(join(folder, "new", "blog.mmd"), "utf8")).toBe(toMermaid(blog));
  await expect(render(blog, { to: join(folder, "blog.gif") })).rejects.toThrow(".svg, .png, .pdf or .mmd");

  vi.stubEnv("LOOPWRIGHT_CHROMIUM", join(folder, "none"));
  await expect(render(blog, { to: join(folder, "blog.svg") })).rejects.toThrow("There is no program at");
});
