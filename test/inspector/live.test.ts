// What the inspector reads and sends while runs change, and what it refuses to do to them.
import { copyFile, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { each, memoryStore, parallel } from "loopwright";
import { agent } from "loopwright/nodes";
import { sqliteStore } from "loopwright/sqlite";
import { scripted } from "loopwright/testing";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { confirm, failure, line, never } from "../engine/build.ts";
import { start } from "./server.ts";

const outline = (rows) =>
  rows
    .slice(1)
    .map((row) =>
      [row.name, row.status, row.cancelled && "cancelled", row.handled && "handled"].filter(Boolean).join(" "),
    );

test("a refresh sends only the rows that changed, and they equal those of a fresh reading", async () => {
  const flow = line(
    {
      add: ({ n = 0 }) => ({ n: n + 1 }),
      ask: each({ items: () => [0, 1], run: (n, _, ctx) => confirm(ctx, "ok", `${n}?`), into: "oks" }),
      last() {},
    },
    { edges: { add: ({ n }) => (n < 50 ? "add" : "ask") } },
  );
  const { store, read } = await start({ workflow: flow });
  const { questions } = await flow.run({}, { store, id: "r" });
  let view = await read("run?id=r");
  const rows = new Map(view.rows.map((row) => [row.id, row]));
  for (const { id } of questions.toReversed()) {
    await flow.resume("r", { store, answers: { [id]: true } });
    view = await read(`run?id=r&since=${view.cursor}`);
    expect(view.rows.length).toBeLessThanOrEqual(4);
    for (const row of view.rows) rows.set(row.id, row);
    const fresh = await (await start({ store, workflow: flow })).read("run?id=r");
    expect([[...rows.values()], view.picture]).toEqual([fresh.rows, fresh.picture]);
  }
  expect(await read("run?id=r&since=from-another-inspector.3")).toMatchObject({ partial: false });
});

test("a stopped run's log is read once, and a poll of the list makes two queries", async () => {
  const store = memoryStore();
  const flow = line({ ask: (_, ctx) => confirm(ctx) });
  await flow.run({}, { store, id: "r" });
  const calls = [];
  for (const name of ["read", "list", "count"]) {
    const original = store.backend[name].bind(store.backend);
    store.backend[name] = (...given) => calls.push(name) && original(...given);
  }
  const { read } = await start({ store, workflow: flow });
  await read("runs");
  expect(calls).toEqual(["list", "count"]);
  for (const address of ["run?id=r", "marks?id=r", "activity?id=r&row=1", "run?id=r"]) await read(address);
  expect(calls.filter((name) => name === "read")).toHaveLength(1);
});

test("only the branch or item that failed is blamed, at any depth, and not after it has been fixed", async () => {
  let broken = true;
  const item = async (n, _, ctx) => {
    ctx.emit({ type: "began" });
    if (n === 1) throw new Error("Skip me");
    if (n === 3 && broken) await new Promise((_, reject) => setTimeout(reject, 20, new Error("Broken")));
    return n === 2 && broken ? never() : n;
  };
  const onError = (error, n) => (n === 1 ? -1 : Promise.reject(error));
  const slow = (_, ctx) => ctx.emit({ type: "began" }) ?? (broken ? never() : undefined);
  const flow = line({
    both: parallel({ slow, items: each({ items: () => [0, 1, 2, 3], run: item, onError, into: "all" }) }),
  });
  const { store, read } = await start();
  await failure(flow.run({}, { store, id: "r" }));
  const { rows } = await read("run?id=r");
  expect(outline(rows)).toEqual([
    "both failed",
    "slow aborted cancelled",
    "items failed",
    "0 done",
    "1 failed handled",
    "2 aborted cancelled",
    "3 failed",
  ]);
  expect((await read(`activity?id=r&row=${rows.at(-1).id}`)).failure).toMatchObject({
    input: 3,
    error: { message: expect.stringContaining("Broken") },
  });

  broken = false;
  await flow.resume("r", { store });
  expect(outline((await read("run?id=r")).rows)).toEqual([
    "both done",
    "slow done",
    "items done",
    "0 done",
    "1 failed handled",
    "2 done",
    "3 done",
  ]);
});

test("a resume and a fork keep the run's limits, and a new limit replaces only its own", async () => {
  const flow = line({ spend: (_, ctx) => ctx.count({ credits: 10, calls: 1 }) }, { edges: { spend: () => "spend" } });
  const { store, post } = await start({ workflow: flow });
  await failure(flow.run({}, { store, id: "r", maxSteps: 8, budget: { credits: 25, calls: 5 } }));
  async function outcome(action, body) {
    const { id } = await (await post(action, { id: "r", ...body })).json();
    await expect.poll(async () => (await store.load(id)).status, { timeout: 20_000 }).toBe("failed");
    const { error, usage } = await store.load(id);
    return [error.code, usage.calls];
  }
  expect(await outcome("fork", { after: 1 })).toEqual(["budget_exceeded", 3]);
  expect(await outcome("resume", {})).toEqual(["budget_exceeded", 3]);
  expect(await outcome("resume", { budget: { credits: 999 } })).toEqual(["budget_exceeded", 6]);
  expect(await outcome("resume", { budget: { calls: 999 } })).toEqual(["step_limit", 8]);
});

test("an action from a view that is out of date, or on another workflow's run, is refused", async () => {
  const flow = line(
    { wait: async (_, ctx) => void (await ctx.waitFor("go", { schema: z.number() })) },
    { edges: { wait: () => "wait" } },
  );
  const { store, read, post } = await start({ workflow: flow });
  await flow.run({}, { store, id: "r" });
  await line({ ask: (_, ctx) => confirm(ctx) }, { name: "other" }).run({}, { store, id: "theirs" });
  const { tag: seen } = await read("run?id=r");
  expect((await post("signal", { id: "r", seen, name: "go", body: 1 })).status).toBe(200);
  await expect.poll(() => store.load("r"), { timeout: 20_000 }).toMatchObject({ status: "paused", steps: 1 });
  for (const action of ["signal", "cancel", "resume"]) {
    expect(await (await post(action, { id: "r", seen, name: "go", body: 2 })).text()).toContain("has changed");
    expect(await (await post(action, { id: "theirs", name: "go" })).text()).toContain('belongs to "other"');
  }
  expect(await store.load("r")).toMatchObject({ status: "paused", steps: 1 });
});

test("an answer from a page that is out of date does not reach the next question", async () => {
  const flow = line({
    first: (_, ctx) => confirm(ctx).then(() => {}),
    second: (_, ctx) => confirm(ctx).then(() => {}),
  });
  const { store, post } = await start({ workflow: flow });
  const answers = { [(await flow.run({}, { store, id: "r" })).questions[0].id]: true };
  const { questions } = await flow.resume("r", { store, answers });
  expect((await post("resume", { id: "r", answers })).status).toBe(409);
  expect(await store.load("r")).toMatchObject({ status: "paused", questions });
});

test("a step whose request was cut to fit the context is marked", async () => {
  const flow = line({ think: (_, ctx) => ctx.emit({ type: "context.cut", results: 1, messages: 0, clipped: 0 }) });
  const { store, read } = await start();
  await flow.run({}, { store, id: "r" });
  expect((await read("run?id=r")).rows[1].contextCuts).toBe(1);
});

test("a message is not added to a chat that has gone on, and a guard still sees it", async () => {
  const guard = (message) =>
    JSON.stringify(message).includes("secret") ? { allowed: false, reason: "No secrets" } : undefined;
  const helper = agent({ name: "agent", model: scripted(["One", "Two"]), guard });
  const { store, post } = await start({ workflow: helper });
  const session = helper.session({ store, id: "c" });
  await session.run("Hi");
  await session.run("Again");
  expect(await (await post("chat", { id: "c.turn-1", message: "Late" })).text()).toContain("has gone on");
  expect(await (await post("chat", { id: "c.turn-2", message: "A secret" })).text()).toContain("No secrets");
  expect(await store.list()).toHaveLength(2);
});

test("every run of a format 1 store opens, and its agents read as conversations", async () => {
  const folder = await mkdtemp(join(tmpdir(), "loopwright-"));
  await copyFile(join(import.meta.dirname, "../compatibility/format-1/runs.db"), join(folder, "runs.db"));
  const store = sqliteStore(join(folder, "runs.db"));
  onTestFinished(() => store.close().then(() => rm(folder, { recursive: true })));
  const { read } = await start({ store });
  const results = [];
  for (const { id, status } of (await read("runs")).runs) {
    const query = `id=${encodeURIComponent(id)}`;
    const { rows, ...view } = await read(`run?${query}`);
    expect(view).toMatchObject({ id, status, waits: [] });
    expect(await read(`activity?${query}&row=${rows.at(-1).id}`)).toHaveProperty("items");
    expect((await read(`compare?${query}&with=${encodeURIComponent(id)}`)).state.total).toBe(0);
    if (rows[0].conversation === undefined) continue;
    const { entries } = await read(`conversation?${query}`);
    results.push(...entries.flatMap(({ calls }) => calls.filter(({ result }) => result)));
  }
  expect(results.length).toBeGreaterThan(0);
});

test("a signal that fits its own pattern is taken, and the run and its fork keep their user's deps", async () => {
  const heard = [];
  const schema = z.string().regex(/^t-\d+$/i);
  const flow = line({
    wait: async (_, ctx) => void (await ctx.waitFor("go", { schema })),
    note: (_, ctx) => void heard.push(ctx.deps.account),
  });
  const { store, post } = await start({ workflow: flow, deps: (user) => ({ account: `of ${user}` }) });
  await flow.run({}, { store, id: "r", user: "ann" });
  expect((await post("signal", { id: "r", name: "go", body: "T-77" })).status).toBe(200);
  await expect.poll(() => heard, { timeout: 20_000 }).toEqual(["of ann"]);
  await post("fork", { id: "r", after: 1 });
  await expect.poll(() => heard, { timeout: 20_000 }).toEqual(["of ann", "of ann"]);
  expect(await store.list({ user: "ann" })).toHaveLength(2);
});
