import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { parallel, workflow } from "loopwright";
import { render } from "loopwright/viz";
import { afterAll, expect, test } from "vitest";
import { z } from "zod";
import { blog } from "../viz/flows.ts";
import { launch } from "./chromium.mjs";

const folder = await mkdtemp(join(tmpdir(), "loopwright-"));
const browser = await launch();
afterAll(() => Promise.all([browser.close(), rm(folder, { recursive: true })]));

async function drawn(flow) {
  const to = join(folder, `${flow.graph.name}.svg`);
  await render(flow, { to });
  const page = await browser.newPage();
  await page.goto(pathToFileURL(to).href);
  return page;
}

test("an SVG shows each name as it was written", async () => {
  const names = [
    "click",
    "検索",
    'say "hi": [x] #1',
    "<b>x</b> &amp;",
    "**a** _b_",
    "1. one",
    "$$x$$",
    "fa:fa-car",
    "a\\nb",
  ];
  const flow = workflow({
    name: "names",
    state: z.object({}),
    start: "click",
    nodes: Object.fromEntries(names.map((name) => [name, () => {}])),
    edges: Object.fromEntries(names.map((name, index) => [name, names[index + 1] ?? "end"])),
  });
  expect(await (await drawn(flow)).locator(".nodeLabel").allTextContents()).toEqual(["start", ...names, "end"]);
});

test("a loop through frames is drawn in the order of the run", async () => {
  const flow = workflow({
    name: "framed",
    state: z.object({ again: z.boolean() }),
    start: "plan",
    nodes: {
      plan: () => {},
      search: parallel({ news: () => {}, books: () => {} }),
      post: blog.node({ input: () => ({ topic: "x" }), into: () => {} }),
    },
    edges: { plan: "search", search: "post", post: (s) => (s.again ? "search" : "end") },
  });
  const page = await drawn(flow);
  const top = async (text) => (await page.getByText(text, { exact: true }).boundingBox()).y;
  const tops = await Promise.all(["search (parallel)", "news", "post", "write", "review"].map(top));
  expect(tops).toEqual(tops.toSorted((a, b) => a - b));
});

test.each([
  ["png", "\x89PNG"],
  ["pdf", "%PDF"],
])("a .%s file holds that format", async (format, signature) => {
  const to = join(folder, `blog.${format}`);
  await render(blog, { to });
  const content = await readFile(to, "latin1");
  expect(content.slice(0, 4)).toBe(signature);
  expect(content.length).toBeGreaterThan(3000);
});
