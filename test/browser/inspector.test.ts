import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { memoryStore, workflow } from "loopwright";
import { agent, tool } from "loopwright/nodes";
import { sqliteStore } from "loopwright/sqlite";
import { scripted } from "loopwright/testing";
import { inspect } from "loopwright/viz";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { asking, blog, blogReplies, report } from "../viz/flows.ts";
import { open, page } from "./inspector-page.ts";

test("a run in another process is followed live, also across a dropped connection", async () => {
  const folder = await mkdtemp(join(tmpdir(), "loopwright-"));
  const store = sqliteStore(join(folder, "runs.db"));
  onTestFinished(() => store.close().then(() => rm(folder, { recursive: true })));
  const { page, shows } = await open({ store });
  await shows("main", "No runs yet");

  const script = join(import.meta.dirname, "stepping.mjs");
  const child = spawn(process.execPath, [script, join(folder, "runs.db")], { stdio: ["pipe", "inherit", "inherit"] });
  onTestFinished(() => void child.kill());
  const exited = once(child, "exit");
  await shows(".box.current.running > text", /^first$/);
  child.stdin.write("\n");
  await shows(".box.current.running > text", /^second$/);

  await page.context().setOffline(true);
  await shows("[role=alert]", "not answering");
  child.stdin.end("\n");
  expect(await exited).toEqual([0, null]);
  await page.context().setOffline(false);
  await shows("[role=status]", "done");
  await shows("[role=alert]", /^$/);
});

test("a healing attempt is read beside its problems, and the state at any step", async () => {
  const store = memoryStore();
  await blog.run({ topic: "tide pools" }, { store, deps: { model: scripted(blogReplies) } });
  const { page, shows, press, step } = await open({ store, workflow: blog });
  await step("review");
  await shows(".beside .reply", '"approved": "not yet"');
  await shows(".beside .failed", /attempt 1 rejected.*approved.*boolean/i);
  await shows(".content", "Review this:\nTide pools are small seas.");

  await press("State");
  await shows(".json", "Name an animal.");
  await page.getByRole("tree").focus();
  await page.keyboard.press("ArrowDown");
  await shows(".detail > header", "step 4");
  await shows(".json", "with crabs");
  await page.reload();
  await shows(".detail > header", "step 4");
});

test("markup from a model or a user stays text", async () => {
  const store = memoryStore();
  const markup = '<script>document.title = "ran"</script><img src="x"><b>bold</b>';
  const model = scripted([blogReplies[0], markup, blogReplies[5]]);
  await blog.run({ topic: markup }, { store, id: "<b>id</b>", deps: { model } });
  const { page, shows, press, step } = await open({ store });
  const elements = () => page.locator("body script, main img, main b, li b").count();
  await step("write");
  await shows(".reply", markup);
  await shows("ins", markup);
  expect(await elements()).toBe(0);
  await press("State");
  await shows(".json", markup);
  expect(await elements()).toBe(0);
});

test("a question is answered with a form made from its schema, and a refused answer can be fixed", async () => {
  const store = memoryStore();
  const flow = asking(
    z.object({
      approved: z.boolean(),
      euros: z.number().refine((euros) => euros <= 120, "more than the invoice"),
      account: z.enum(["main", "travel"]).optional(),
      note: z.string().optional(),
      tags: z.record(z.string(), z.any()),
    }),
  );
  const { id } = await flow.run({}, { store });
  const { page, shows, press } = await open({ store, workflow: flow });
  await shows(".notice", /Pay this invoice\?.*euros.*120/);
  await page.getByLabel("approved").selectOption("No");
  await page.getByLabel("euros").fill("500");
  await page.getByLabel("tags").fill("{late");
  await press("Send answer");
  await shows(".complaint", "is not valid JSON");
  await page.getByLabel("tags").fill('{"\\" 12345678901234567891": 9007199254740993}');
  await press("Send answer");
  await shows(".complaint", "9007199254740993, which would be rounded");
  await page.getByLabel("tags").fill('{"late":true}');
  await press("Send answer");
  await shows(".notice .complaint", "more than the invoice");
  await page.getByLabel("euros").fill("99.5");
  await press("Send answer");
  await shows("[role=status]", "done");
  expect((await store.load(id)).state.answer).toEqual({ approved: false, euros: 99.5, tags: { late: true } });
});

test("an agent's tool calls are allowed and denied from the page", async () => {
  const store = memoryStore();
  const erased = [];
  const erase = tool({
    name: "erase",
    description: "Erases a file",
    input: z.object({ path: z.string() }),
    destructive: true,
    run: ({ path }) => `erased ${erased.push(path)}`,
  });
  const calls = ["a.tmp", "b.txt"].map((path) => ({ tool: "erase", args: { path } }));
  const cleaner = agent({ name: "agent", model: scripted([...calls, "Done."]), tools: [erase] });
  await cleaner.run("Tidy up", { store });
  const { page, shows, press, step } = await open({ store, workflow: cleaner.workflow });
  await shows(".notice", "a.tmp");
  await press("Yes");
  await shows(".notice", "b.txt");
  await page.getByRole("button", { name: /reason/ }).click();
  await page.getByLabel("reason").fill("Still needed");
  await press("Send answer");
  await shows("[role=status]", "done");
  expect(erased).toEqual(["a.tmp"]);
  await step("act");
  await shows(".content", /a\.tmp.*erased 1/s);
  await step("act", 1);
  await shows(".content", "Still needed");
});

test("a fork starts from a step with edited state, and leaves the old run alone", async () => {
  const store = memoryStore();
  await blog.run({ topic: "tide pools" }, { store, id: "old", deps: { model: scripted(blogReplies) } });
  const model = scripted(["All about limpets.", blogReplies[5]]);
  const { page, shows, press, step } = await open({ store, workflow: blog, deps: { model } });
  await step("plan");
  await press("Fork from here…");
  await page.getByLabel("State as JSON").fill('{ "topic": "x", "outline": 3, "draft": "" }');
  await press("Start the fork");
  await shows("dialog .complaint", "outline");
  await page.getByLabel("State as JSON").fill('{ "topic": "x", "outline": ["Limpets"], "draft": "" }');
  await press("Start the fork");
  await shows(".heading", /done.*forked from old after 1 step/);
  expect(model.requests[0].messages.at(-1).content).toContain("Write it: Limpets");
  expect((await store.load("old")).state.topic).toBe("tide pools");
});

test("a run that hit its step limit says why, and is resumed with a higher one", async () => {
  const store = memoryStore();
  await expect(report.run({}, { store, maxSteps: 2 })).rejects.toMatchObject({ code: "step_limit" });
  const { shows, press } = await open({ store, workflow: report });
  await shows(".notice", "step_limit");
  await press("Resume");
  await shows("[role=status]", "done");
});

test("a run that today's code cannot resume is flagged, and offers no form", async () => {
  const store = memoryStore();
  await asking(z.boolean(), "approve").run({}, { store });
  const { page, shows } = await open({ store, workflow: asking(z.boolean(), "sign off") });
  await shows("nav", "cannot resume");
  await shows(".notice.failed", '"approve"');
  expect(await page.locator("form").count()).toBe(0);
});

test("a long run renders only the rows in view, and the keyboard reaches both ends", async () => {
  const store = memoryStore();
  const flow = workflow({
    name: "long",
    state: z.object({ n: z.number() }),
    start: "add",
    nodes: { add: (s) => ({ n: s.n + 1 }) },
    edges: { add: (s) => (s.n < 2000 ? "add" : "end") },
  });
  await flow.run({ n: 0 }, { store, maxSteps: 2000 });
  const { page, shows } = await open({ store, workflow: flow });
  await shows("[aria-selected=true]", "2000");
  expect(await page.getByRole("treeitem").count()).toBeLessThan(60);
  await page.getByRole("tree").press("Home");
  await shows("[aria-selected=true]", "input");
});

test("the page is refused without its token", async () => {
  const { url, close } = await inspect({ store: memoryStore() });
  onTestFinished(close);
  const response = await page.goto(new URL(url).origin);
  expect([response.status(), await response.text()]).toEqual([403, expect.stringContaining("token")]);
});
