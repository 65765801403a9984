// Finding a run and reading it, when there are many, and when it is long or live.
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { each, memoryStore, workflow } from "loopwright";
import { evaluate } from "loopwright/batch";
import { agent, modelCache, structured, text, tool } from "loopwright/nodes";
import { scripted } from "loopwright/testing";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { gate } from "../engine/build.ts";
import { checkLook, MARKUP, NARROW_AND_DARK, oneNode, open, priced } from "./inspector-page.ts";

test("a failed `each` opens on the item that failed, with its input, apart from those that were cancelled", async () => {
  const store = memoryStore();
  const run = async ({ n }, _, ctx) => {
    ctx.emit({ type: "began" });
    if (n === 137) throw new Error("Bad amount");
    return n < 135 ? n : new Promise(() => {});
  };
  const items = () => Array.from({ length: 200 }, (_, n) => ({ n, name: `customer ${n}` }));
  await oneNode(each({ items, run, into: "all" }))
    .run({}, { store })
    .catch(() => {});
  const { page, shows } = await open({ store });
  await shows("[aria-selected=true]", /item 137failed/);
  await shows(".content", /Bad amount.*customer 137/s);
  await checkLook("failure");
  await shows(".row:has(.icon.aborted)", /^item 135cancelled.*item 136cancelled/);
  await shows(".row:has(.icon.failed)", /^item 137failed[^|]*$/);
  await page.getByRole("tree").evaluate((tree) => tree.scrollTo(0, 0));
  await page.locator("[aria-expanded=true] > .twist").click();
  await shows(".row .name", /^input\|work$/);
});

test("runs are found by input, workflow and status, with exact counts, and the address keeps the filter", async () => {
  const store = memoryStore();
  const check = ({ who }, ctx) =>
    who.includes("Halvorsen") ? Promise.reject(new Error("No such account")) : ctx.count({ costUsd: 0.25 });
  await oneNode(check)
    .run({ who: `Halvorsen ${MARKUP}` }, { store })
    .catch(() => {});
  for (let n = 0; n < 120; n++) await oneNode(check).run({ who: `Customer ${n}` }, { store });
  await oneNode(() => {}, {}, { name: "other" }).run({ who: "Halvorsen" }, { store });
  const { page, shows, press } = await open({ store });
  await shows(".chips", /all 122.*failed 1.*done 121/);
  await shows("nav li:nth-child(2)", /Customer 119.*\$0\.25/);
  await page.getByLabel("Search inputs and ids").fill("halvors");
  await shows(".chips", "all 2");
  await page.getByLabel("Workflow").selectOption("job");
  await press("failed 1");
  await page.locator("nav li a", { hasText: "No such account" }).click();
  await page.reload();
  await shows("nav li", /^[^|]*Halvorsen <script>.*work: .*No such account[^|]*$/);
  await shows(".chips [aria-pressed=true]", "failed 1");
  expect(await page.getByLabel("Search inputs and ids").inputValue()).toBe("halvors");
});

test("new runs do not move the list until they are asked for", async () => {
  const store = memoryStore();
  const flow = oneNode(() => {});
  await flow.run({}, { store, id: "old" });
  const { page, shows, press } = await open({ store });
  await shows("nav li", "old");
  const where = () => page.locator("nav li", { hasText: "old" }).boundingBox();
  const before = await where();
  await oneNode(() => Promise.reject(new Error("x")), {}, { name: "other" })
    .run({}, { store })
    .catch(() => {});
  await shows(".summary", "Show 1 new");
  expect(await where()).toEqual(before);
  await press("Show 1 new");
  await shows("nav li", /other.*\|.*old/);
});

test("a live run moves neither the selection nor the scroll position, until the reader chooses to follow", async () => {
  const store = memoryStore();
  const gates = { 500: gate(), 600: gate(), 700: gate() };
  const work = async ({ n }) => (await gates[n]?.opened) ?? { n: n + 1 };
  const flow = oneNode(
    work,
    { n: z.number() },
    { maxSteps: 1000, edges: { work: ({ n }) => (n < 800 ? "work" : "end") } },
  );
  const result = flow.run({ n: 0 }, { store });
  await expect.poll(async () => (await store.load((await store.list())[0].id)).steps, { timeout: 20_000 }).toBe(500);
  const { page, shows, press } = await open({ store });
  await shows(".heading dd", /^500/);
  const selected = await page.locator(".detail > header h3 + span").textContent();
  await page.getByRole("tree").evaluate((tree) => tree.scrollTo(0, 3000));
  gates[500].open();
  await shows(".heading dd", /^600/);
  await shows(".detail > header", selected.slice(0, "step 500".length));
  expect(await page.getByRole("tree").evaluate((tree) => tree.scrollTop)).toBe(3000);

  await press("Follow");
  gates[600].open();
  await shows("[aria-selected=true]", /^70[01]/);
  await page.getByRole("tree").hover();
  await page.mouse.wheel(0, -200);
  await shows(".toggle[aria-pressed=false]", "Follow");
  gates[700].open();
  await result;
  await shows("[role=status]", "done");
  await shows(".detail > header", /step 70[01]/);
});

test("rows that appear above the reader's place do not push it down", async () => {
  const store = memoryStore();
  const [early, end] = [gate(), gate()];
  const run = async (n) => (await (n < 20 ? early : n === 199 ? end : undefined)?.opened) ?? n;
  const result = oneNode(each({ items: () => [...Array(200).keys()], run, into: "all", concurrency: 200 })).run(
    {},
    { store, id: "r" },
  );
  const { page, shows } = await open({ store }, "#run=r&row=1");
  await shows(".row", "179 of 200");
  await page.getByRole("tree").press("ArrowRight");
  await shows(".row", "item 21");
  await page.getByRole("tree").evaluate((tree) => tree.scrollTo(0, 2400));
  const where = () => page.getByText("item 100", { exact: true }).boundingBox();
  const before = await where();
  const height = () => page.getByRole("tree").evaluate((tree) => tree.scrollHeight);
  const grown = (await height()) + 20 * 30;
  early.open();
  await expect.poll(height, { timeout: 20_000 }).toBe(grown);
  expect(await where()).toEqual(before);
  end.open();
  await result;
});

test("a long agent run reads as a conversation, with a large result folded and searchable", async () => {
  const store = memoryStore();
  const log = `${"All is well.\n".repeat(8000)}Disk FULL ${MARKUP}\n${"All is well.\n".repeat(8000)}`;
  const read = tool({
    name: "read",
    description: "Reads",
    input: z.object({ n: z.number() }),
    run: ({ n }) => (n === 30 ? log : `page ${n}`),
  });
  const model = scripted([
    ...Array.from({ length: 230 }, (_, n) => ({ tool: "read", args: { n } })),
    "Nothing is wrong.",
  ]);
  await agent({ name: "agent", model, tools: [read], maxSteps: 300, window: 4 }).run("Check the logs", { store });
  const { page, shows, press } = await open({ store }, "", NARROW_AND_DARK);
  await shows(".conversation", /\{"n":229\}page 229.*Nothing is wrong/s);
  await press("Show earlier messages (32)");
  await shows(".message.user", "Check the logs");
  expect((await page.locator(".call", { hasText: '{"n":30}' }).boundingBox()).height).toBeLessThan(250);

  await page.getByLabel("Search messages").fill("disk full");
  await shows(".call", /^[^|]*cut to.*\{"n":30\}.*Disk FULL[^|]*$/s);
  await page.getByRole("button", { name: /Show all/ }).press("Enter");
  await shows(".viewer mark.current", "Disk FULL");
  await expect.poll(() => isInView(page, "mark.current"), { timeout: 20_000 }).toBe(true);
  await press("1 problem");
  await shows("[aria-selected=true]", /^62actresult cut/);
  await shows(".card[aria-label='tool read'] > header", "cut to 50,000 characters for the model");
});

test.each([
  ["text", (items) => items.join("\n")],
  ["JSON", (items) => items.map((item) => ({ item }))],
])("a match in a cut result of %s says whether the model saw it", async (_, shape) => {
  const store = memoryStore();
  const items = Array.from({ length: 600 }, (_, n) => `part ${n};`);
  const stock = tool({ name: "stock", description: "Lists", input: z.object({}), run: () => shape(items) });
  const model = scripted([{ tool: "stock", args: {} }, "None."]);
  await agent({ name: "agent", model, tools: [stock], maxResultChars: 1000 }).run("Look", { store, id: "r" });
  const sent = (await store.load("r")).state.messages.find(({ role }) => role === "tool").content;
  const unseen = items.filter((item) => !sent.includes(item));
  const { page, shows, press } = await open({ store });
  await page.getByLabel("Search messages").fill("part 300;");
  await shows(".call .unseen-note", "did not see this match");
  await page.getByLabel("Search messages").fill("part 599;");
  await shows(".call mark.match", "part 599;");
  await shows(".unseen-note", /^$/);

  async function checkEdges(label) {
    const [first, last] = [items.indexOf(unseen[0]), items.indexOf(unseen.at(-1))];
    for (const n of [first - 1, first, last, last + 1]) {
      await page.getByLabel(label).fill(items[n]);
      await shows("mark.current", items[n].slice(-1));
      await shows(".unseen-note", n < first || n > last ? "the shaded part" : "this match");
    }
  }
  await page.getByRole("button", { name: /Show all/ }).click();
  await checkEdges("Find in the result");
  await press("1 problem");
  await shows(".card[aria-label='tool stock'] > header", "cut to 1,000");
  await page.locator(".card[aria-label='tool stock'] .reply button").first().click();
  await checkEdges("Find in the");
});

test("the list says that it is searching until the matches have come", async () => {
  const store = memoryStore();
  for (const who of ["Aalto", "Brandt"]) await oneNode(() => {}).run({ who }, { store });
  const { page, shows } = await open({ store });
  await shows(".summary", "2 runs");
  const answer = gate();
  await page.route(/api\/runs\?search/, (route) => answer.opened.then(() => route.continue()));
  await page.getByLabel("Search inputs and ids").fill("aalto");
  await shows(".summary:has(+ [aria-busy=true])", "Searching…");
  answer.open();
  await shows(".summary:has(+ [aria-busy=false])", "1 run");
});

test("runs that are compared show their titles and ids in full", async () => {
  const store = memoryStore();
  const id = "the-spring-letter-to-all-of-our-customers";
  const topic = "the news of this spring, for all of our customers";
  for (const words of [12, 120]) await oneNode(() => {}).run({ topic, words }, { store, id: `${id}-${words}` });
  const { page, shows } = await open({ store }, `#run=${id}-12&view=compare&with=${id}-120`);
  await shows(".compare th a", `${id}-12|${id}-120`);
  await shows("nav li strong", /120.*\|.*12/);
  const isCut = await page
    .locator(".compare th a, nav li strong, nav li span.muted")
    .evaluateAll((all) => all.map((one) => one.scrollWidth > one.clientWidth));
  expect(isCut).toEqual(Array(6).fill(false));
});

/** Whether an element lies in the visible part of the box that scrolls it. */
const isInView = (page, selector) =>
  page
    .locator(selector)
    .first()
    .evaluate((mark) => {
      const [inner, outer] = [mark, mark.closest(".scroller")].map((element) => element.getBoundingClientRect());
      return inner.top >= outer.top && inner.bottom <= outer.bottom;
    });

test("images that a run holds are shown, run no script and fetch nothing, and a path stays text", async () => {
  const store = memoryStore();
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="40" height="30" onload="top.document.title='ran'">
    <script>top.document.title = "ran"</script><image href="/outside.png"/></svg>`;
  const png = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==";
  const file = join(import.meta.dirname, "../../docs/images/blog.png");
  const run = (_, ctx) =>
    ctx.emit({ type: "chart", svg }) ?? {
      file,
      photo: { mimeType: "image/png", data: png },
      html: "data:text/html,<b>x</b>",
    };
  const draw = tool({ name: "draw", description: "Draws", input: z.object({}), run });
  await agent({ name: "agent", model: scripted([{ tool: "draw", args: {} }, "Done."]), tools: [draw] }).run("Draw", {
    store,
  });
  const { page, step, shows } = await open({ store });
  const widths = () => page.locator("main img").evaluateAll((images) => images.map((image) => image.naturalWidth));
  await expect.poll(widths, { timeout: 20_000 }).toEqual([1, 40]);
  await step("act");
  await shows(".card", /event.*chart/);
  await expect.poll(widths, { timeout: 20_000 }).toEqual(expect.arrayContaining([1, 40]));
  expect(new Set(await widths())).toEqual(new Set([1, 40]));
  expect(await page.title()).not.toBe("ran");
});

test.each([
  ["wide", {}],
  ["narrow", NARROW_AND_DARK],
])("a grounded answer is checked against a source of 200 pages, in a %s window", async (_, window) => {
  const store = memoryStore();
  const filler = "The parties shall keep records of their work and share them on request.\n".repeat(4200);
  const source = `Buyer: ${MARKUP}\n${filler}The penalty is 1.5 percent a week.\n${filler}Signed in 🌊 Bergen.\n`;
  const schema = z.object({
    buyer: z.string(),
    place: z.string(),
    penalty: z.string().optional(),
    risk: z.enum(["low", "high"]),
  });
  let votes = 0;
  const model = () =>
    JSON.stringify({
      buyer: MARKUP,
      place: "Bergen",
      penalty: "15 percent a week",
      risk: votes++ === 1 ? "high" : "low",
    });
  await oneNode(structured({ model, schema, prompt: "Extract", source, votes: 3, into: "terms" })).run({}, { store });
  const { page, shows, button } = await open({ store }, "", window);
  await shows(".row", "2 doubts");
  await button("1 problem").press("Enter");
  await shows(".tabs [aria-pressed=true]", "Answer and source");
  await shows(".value", /^penaltyrejected15 percent a week\|riskunsurelow\|buyerquoted.*\|placequotedBergen$/);
  await shows(".evidence", "The nearest words are “percent a week”");
  await expect.poll(() => isInView(page, "mark.current"), { timeout: 20_000 }).toBe(true);

  await page.locator(".value").first().press("End");
  await shows("mark.chosen", /^Bergen$/);
  await shows(".evidence", "line 8,403");
  await expect.poll(() => isInView(page, "mark.chosen"), { timeout: 20_000 }).toBe(true);
  await page.keyboard.press("ArrowUp");
  await shows("mark.chosen", MARKUP);
  await page.locator("mark", { hasText: "Bergen" }).dispatchEvent("click");
  await shows(".value[aria-pressed=true]", "place");
});

test("a fork is shown beside its original: where they part, and how state, prompts and cost differ", async () => {
  const store = memoryStore();
  const flow = workflow({
    name: "letter",
    state: z.object({ tone: z.string(), n: z.number().default(0), draft: z.string().default("") }),
    start: "count",
    nodes: {
      count: ({ n }) => ({ n: n + 1 }),
      write: text({
        model: priced(() => "Dear reader"),
        prompt: ({ tone }) => `Write a letter to our readers that is ${tone}`,
        into: "draft",
      }),
      soften: text({ model: priced(() => "Dearest reader"), prompt: "Soften it", into: "draft" }),
    },
    edges: {
      count: ({ n }) => (n < 300 ? "count" : "write"),
      write: ({ tone }) => (tone === "kind" ? "end" : "soften"),
      soften: "end",
    },
    maxSteps: 400,
  });
  await flow.run({ tone: "kind" }, { store, id: "first" });
  await flow.fork("first", { store, id: "second", after: 100, edit: { tone: MARKUP }, maxSteps: 400 });
  const { page, shows } = await open({ store }, "#run=second", NARROW_AND_DARK);
  await page.getByRole("link", { name: "compare with it" }).press("Enter");
  await shows(".parting", "after step 301 of A, write: A goes to end, and B to soften");
  await shows("tr", "Cost$0.01$0.02+$0.01");
  await shows(".pairs", /99 steps before the fork.*198 steps with no difference/);
  await shows(".content", /State to start from.*tone.*kind.*<script>/s);
  await page.locator(".pair", { hasText: "write" }).press("Enter");
  await shows(".card[aria-label='model write'] del", /^kind$/);
  await checkLook("compare");
  await page.keyboard.press("End");
  await shows(".content", /Final state.*draft.*Dearest/s);

  await page.getByRole("link", { name: "Compare…" }).click();
  await page.locator("nav li a", { hasText: "first" }).click();
  await shows(".parting", "same path");
});

test("cost is shown for a run, a step and a call, with cache hits and unknown prices marked", async () => {
  const folder = await mkdtemp(join(tmpdir(), "loopwright-"));
  const cache = modelCache(join(folder, "cache.db"));
  onTestFinished(async () => (await cache.close()) ?? rm(folder, { recursive: true }));
  const store = memoryStore();
  const model = priced(() => "Hi");
  const flow = workflow({
    name: "costs",
    state: z.object({ topic: z.string(), reply: z.string().default("") }),
    start: "same",
    nodes: {
      same: text({ model, prompt: "Hello", into: "reply" }),
      fresh: text({ model, prompt: ({ topic }) => topic, into: "reply" }),
      local: text({ model: () => "Hi", prompt: "Hello", into: "reply" }),
    },
    edges: { same: "fresh", fresh: "local", local: "end" },
  });
  for (const topic of ["a", "b"]) await flow.run({ topic }, { store, deps: { cache } });
  const { shows, step } = await open({ store });
  await shows(".heading dl", /1 cached.*Cost\$0\.01\+/);
  await shows(".row", /samecached.*fresh.*\$0\.01\|/);
  await step("same");
  await shows(".card > header", "cache hit");
  await step("fresh");
  await shows(".card > header", "10 in, 5 out · $0.01");
});

test("an evaluation's report opens, a bad file is refused, and a wrong case leads to its run", async () => {
  const store = memoryStore();
  const flow = oneNode(({ n }) => ({ team: n % 2 ? MARKUP : "billing" }), {
    n: z.number(),
    team: z.string().optional(),
  });
  const cases = Array.from({ length: 50 }, (_, n) => ({ input: { n }, expected: { team: "billing" } }));
  const report = await evaluate(flow, { cases, store });
  const { page, shows, press } = await open({ store }, "#view=report", NARROW_AND_DARK);
  const choose = (text) =>
    page
      .getByLabel("Open reports")
      .setInputFiles({ name: "r.json", mimeType: "application/json", buffer: Buffer.from(text) });
  await choose('{ "score": 1 }');
  await shows(".complaint", "not an evaluation report");
  await choose(`\ufeff${JSON.stringify(report, null, 2).replaceAll("\n", "\r\n")}`);
  await shows(".report", /Score50\.0%.*25 wrong cases.*Case 2.*expected.*billing.*got.*<script>/s);
  await press("Next");
  await page.getByRole("article", { name: "Case 42" }).getByRole("link").press("Enter");
  await shows(".heading", report.cases[41].runId);
  await page.goBack();
  await shows(".report .pager", "21–25 of 25");
});
