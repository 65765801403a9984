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

test("an SVG shows each name as it was written, and a loop through frames in the order of the run", async () => {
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
    name: "framed",
    state: z.object({ again: z.boolean() }),
    start: "click",
    nodes: {
      ...Object.fromEntries(names.map((name) => [name, () => {}])),
      search: parallel({ news: () => {}, books: () => {} }),
      post: blog.node({ input: () => ({ topic: "x" }), into: () => {} }),
    },
    edges: {
      ...Object.fromEntries(names.map((name, index) => [name, names[index + 1] ?? "search"])),
      search: "post",
      post: (s) => (s.again ? "search" : "end"),
    },
  });
  const to = join(folder, "framed.svg");
  const [page] = await Promise.all([browser.newPage(), render(flow, { to })]);
  await page.goto(pathToFileURL(to).href);

  const inFrames = ["search (parallel)", "news", "books", "post", "start", "plan", "write", "review", "end"];
  const labels = await page.locator(".nodeLabel").allTextContents();
  expect(labels.sort()).toEqual(["start", ...names, ...inFrames, "end"].sort());
  const top = async (text) => (await page.getByText(text, { exact: true }).boundingBox()).y;
  const tops = await Promise.all([...names, "search (parallel)", "news", "post", "write", "review"].map(top));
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
