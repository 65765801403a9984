import { get } from "node:http";
import { each, workflow } from "loopwright";
import { generate } from "loopwright/nodes";
import { scripted } from "loopwright/testing";
import { inspect } from "loopwright/viz";
import { expect, test } from "vitest";
import { z } from "zod";
import { asking, blog, blogReplies, report } from "../viz/flows.ts";
import { start } from "./server.ts";

/** `fetch` does not let a caller set Host. */
function statusOf(url, headers = {}) {
  return new Promise((resolve, reject) => {
    get(url, { headers }, (response) => resolve(response.resume().statusCode)).on("error", reject);
  });
}

test("only a request with the token, a loopback Host and no foreign Origin is answered", async () => {
  const { url } = await start();
  const { origin, port, hostname } = new URL(url);
  expect(hostname).toBe("127.0.0.1");
  expect(await statusOf(url)).toBe(200);
  expect(await statusOf(`${url}api/runs`, { origin })).toBe(200);
  expect(await statusOf(url, { host: `localhost:${port}` })).toBe(200);
  for (const path of ["/", "/api/runs", "/style.css", `/${"0".repeat(32)}/api/runs`]) {
    expect(await statusOf(origin + path)).toBe(403);
  }
  expect(await statusOf(url, { host: "other.invalid" })).toBe(403);
  expect(await statusOf(url, { origin: "http://other.invalid" })).toBe(403);
  expect(await statusOf(url, { origin: "null" })).toBe(403);
});

test("the page imports only what its server provides", async () => {
  const { url } = await start();
  const [html, code] = await Promise.all([url, `${url}page/main.js`].map(async (file) => (await fetch(file)).text()));
  const { imports } = JSON.parse(/importmap">(.*?)</.exec(html)[1]);
  const used = [...code.matchAll(/^import .*"(.+)";$/gm)].map(([, name]) => name);
  expect([...new Set(used)].sort()).toEqual(Object.keys(imports).sort());
});

test("bad options and a busy port are refused with the fix", async () => {
  const { store, url } = await start();
  await expect(inspect({ store, prot: 1 })).rejects.toThrow('"port"');
  await expect(inspect({})).rejects.toThrow('"store" must be a store');
  await expect(inspect({ store, port: 70_000 })).rejects.toThrow("0 to 65535");
  await expect(inspect({ store, port: Number(new URL(url).port) })).rejects.toThrow("it is in use");
});

test("a bad request gets its reason", async () => {
  const { url, post } = await start();
  const reasons = [
    [await fetch(`${url}api/run?id=none`), 404, 'no run "none"'],
    [await fetch(`${url}api/runs?offset=-1`), 400, "whole number"],
    [await post("resume", []), 400, "an object"],
    [await post("resume", { id: "a" }), 409, "needs its workflow"],
  ];
  for (const [response, status, reason] of reasons) {
    expect([response.status, await response.text()]).toEqual([status, expect.stringContaining(reason)]);
  }
});

test("runs are listed by status, a page at a time", async () => {
  const { store, read } = await start();
  for (let n = 0; n < 52; n++) await report.run({}, { store });
  await asking(z.boolean()).run({}, { store, id: "a/b?c #1" });
  expect(await read("runs")).toMatchObject({ more: true, counts: { done: 52, paused: 1, failed: 0 } });
  expect((await read("runs?offset=50")).runs).toHaveLength(3);
  expect((await read("runs?status=paused")).runs).toMatchObject([{ id: "a/b?c #1" }]);
  expect(await read(`run?id=${encodeURIComponent("a/b?c #1")}`)).toMatchObject({ status: "paused" });
});

test("an unchanged run is not sent again", async () => {
  const { store, url, read } = await start();
  const flow = asking(z.boolean());
  await flow.run({}, { store, id: "r" });
  const { tag } = await read("run?id=r");
  expect((await fetch(`${url}api/run?id=r&known=${tag}`)).status).toBe(204);
  await flow.resume("r", { store, answer: true });
  expect(await read(`run?id=r&known=${tag}`)).toMatchObject({ status: "done" });
});

test("the timeline nests branches, items and nested steps, each with its own state", async () => {
  const { store, read } = await start({ workflow: report });
  await report.run({}, { store, id: "r" });
  const { rows } = await read("run?id=r");
  expect(rows.map((row) => `${"  ".repeat(row.depth)}${row.name}`)).toEqual([
    ...["input", "gather", "  web", "  papers", "sections", "  0", "  1"],
    ...["polish", "  edit", "  proofread", "  edit", "  proofread"],
  ]);
  expect(rows[4]).toMatchObject({ step: 2, progress: { done: 2, total: 2 } });
  expect(await read(`state?id=r&row=${rows[8].id}`)).toEqual({ rounds: 1 });
  expect((await read(`activity?id=r&row=${rows[6].id}`)).items).toMatchObject([{ fields: { item: "studies" } }]);
});

test("items are listed in order, and each shows whether it has finished or waits", async () => {
  const { store, read } = await start();
  const flow = workflow({
    name: "items",
    state: z.object({ results: z.array(z.boolean()).default([]) }),
    start: "all",
    nodes: {
      all: each({
        items: () => [0, 1, 2],
        run: (n, _, ctx) => n !== 1 || ctx.ask("ok", { prompt: "Go on?", schema: z.boolean() }),
        into: "results",
      }),
    },
    edges: { all: "end" },
  });
  await flow.run({}, { store, id: "r" });
  const { rows } = await read("run?id=r");
  expect(rows.slice(1).map((row) => `${row.name} ${row.status}`)).toEqual([
    "all paused",
    "0 done",
    "1 paused",
    "2 done",
  ]);
});

test("without the workflow, the graph holds only the routes that were taken", async () => {
  const { store, read } = await start();
  await report.run({}, { store, id: "r" });
  const { picture } = await read("run?id=r");
  expect(picture.complete).toBe(false);
  expect(picture.boxes.map((box) => box.name)).toEqual(["start", "gather", "sections", "polish", "end"]);
});

test("a change is shown against what it replaced", async () => {
  const { store, read } = await start();
  await blog.run({ topic: "x" }, { store, id: "r", deps: { model: scripted(blogReplies) } });
  const [{ path, pieces }] = (await read("changes?id=r&row=4")).items;
  expect(path).toEqual(["draft"]);
  expect(pieces.filter((piece) => piece.mark)).toEqual([{ text: ", with crabs", mark: "added" }]);
});

test("a complaint stays beside the reply that drew it when the node runs again", async () => {
  const { store, read } = await start();
  const model = scripted(['{"n": "many"}', '{"n": 2}']);
  const flow = workflow({
    name: "twice",
    state: z.object({}),
    start: "count",
    nodes: {
      count: async (_, ctx) => {
        await generate({ model, ctx, schema: z.object({ n: z.number() }), prompt: "Count" });
        await ctx.ask("ok", { prompt: "Right?", schema: z.boolean() });
      },
    },
    edges: { count: "end" },
  });
  await flow.run({}, { store, id: "r" });
  await flow.resume("r", { store, answer: false });
  expect((await read("run?id=r")).rows).toMatchObject([{ name: "input" }, { name: "count", heals: 1 }]);
  const { items } = await read("activity?id=r&row=1");
  expect(items.map((item) => item.heal?.problems[0].path ?? item.kind)).toEqual([["n"], "model", "question"]);
  expect(items[2].answer).toBe(false);
});

test("closing aborts the runs that the page set going, and leaves them resumable", async () => {
  const flow = workflow({
    name: "waits",
    state: z.object({}),
    start: "wait",
    nodes: { wait: (_, ctx) => (ctx.deps.hang ? new Promise(() => {}) : undefined) },
    edges: { wait: "end" },
  });
  const { store, post, close } = await start({ workflow: flow, deps: { hang: true } });
  await flow.run({}, { store, id: "r" });
  const { id } = await (await post("fork", { id: "r", after: 0 })).json();
  await close();
  expect(await store.load(id)).toMatchObject({ status: "aborted" });
  expect(await flow.resume(id, { store })).toMatchObject({ status: "done" });
});
