// The page shows what happened, and sends what was meant. Each test works by keyboard alone, at 800 px, on SQLite.
import { each, workflow } from "loopwright";
import { evaluate } from "loopwright/batch";
import { agent, cascade, knowledge, memories, memory, structured, text, tool } from "loopwright/nodes";
import { scripted } from "loopwright/testing";
import { expect, test } from "vitest";
import { z } from "zod";
import { gate } from "../engine/build.ts";
import { activate, checkLook, MARKUP, oneNode, open, realStore, SMALL, tabTo, type } from "./inspector-page.ts";

const answersIn = async (store, id) =>
  (await store.load(id)).events.flatMap((event) => (event.type === "answer" ? [event.answer] : []));

/** A model that is as sure of each reply as `reply` says. */
function sure(id, reply) {
  function call({ messages }) {
    const [answer, confidence] = reply(messages.at(-1).content);
    const content = JSON.stringify(answer);
    const logprobs = [{ token: content, logprob: Math.log(confidence) }];
    return { message: { role: "assistant", content }, finish: "stop", usage: {}, logprobs };
  }
  return Object.assign(call, { id });
}

test("a call that was edited on approval shows the arguments that ran, in its own turn and the next", async () => {
  const store = await realStore();
  const paid = [];
  const input = z.object({ euros: z.number() });
  const run = ({ euros }) => `Refund number ${paid.push(euros)}`;
  const refund = tool({ name: "refund", description: "Refunds", input, destructive: true, run });
  const model = scripted([{ tool: "refund", args: { euros: 500 } }, "It is paid.", "You are welcome."]);
  const clerk = agent({ name: "clerk", model, tools: [refund] });
  await clerk.session({ store, id: "chat" }).run("Refund my order");
  const { page, shows, button, ready } = await open({ store, workflow: clerk }, "", SMALL);
  await activate(button("Edit the arguments…"));
  expect(JSON.parse(await page.getByLabel("Arguments").inputValue())).toEqual({ euros: 500 });
  await type(page.getByLabel("Arguments"), '{"euros":50}');
  await page.reload();
  await ready("Send answer");
  await checkLook("approval");
  await activate(button("Yes"));
  await activate(button("Send answer"));
  await shows("[role=status]", "done");
  expect(paid).toEqual([50]);
  await shows(".call", /editedapproved.*\{"euros":50\}The model asked for\{"euros":500\}Refund number 1$/);

  await type(page.getByLabel("Message", { exact: true }), "Thanks\n");
  await shows(".conversation", "You are welcome.");
  await shows(".call", /edited.*\{"euros":50\}The model asked for\{"euros":500\}Refund number 1$/);
  await activate(page.getByRole("link", { name: "previous turn" }));
  await activate(page.getByRole("link", { name: "step", exact: true }));
  await shows(".card[aria-label='tool refund']", /edited.*as editedeuros50the model asked foreuros500/);
});

test("a form has a control for each kind of value, refuses what is ambiguous, and loses nothing to a reload", async () => {
  const store = await realStore();
  const schema = z.object({
    vendor: z.string(),
    dueDate: z.iso.date(),
    terms: z.iso.duration(),
    note: z.string().nullable(),
    lines: z.array(z.object({ name: z.string(), price: z.number() })),
  });
  const suggestion = {
    note: "Late",
    lines: [
      { name: "Rope", price: 3 },
      { name: MARKUP, price: 1.234 },
    ],
  };
  const flow = oneNode(
    async (_, ctx) => void (await ctx.ask("check", { prompt: "Is this right?", schema, suggestion })),
  );
  await flow.run({}, { store, id: "r" });
  const { page, shows, button, ready } = await open({ store, workflow: flow }, "", SMALL);
  await type(page.getByLabel("Due date"), "03/04/2026");
  await type(page.getByLabel("Terms"), "30");
  await type(page.getByLabel("Note"), "");
  await activate(button("Remove Lines 1"));
  await activate(button("Add to Lines"));
  await page.locator("[data-path*='1,\"name']:focus").waitFor();
  for (const key of ["O", "a", "r", "Tab", ..."1,200"]) await page.keyboard.press(key);
  await page.reload();
  await ready("Send answer");
  await activate(button("Send answer"));
  await shows(".complaint", /needs a value.*3 April 2026 or 4 March 2026.*with its unit.*1\.2000 or 1200/);
  await checkLook("form");

  await activate(button("It is meant to be empty"));
  await type(page.getByLabel("Due date"), "3 Apr 2026");
  await type(page.getByLabel("Terms"), "30 days");
  await shows(".complaint", /^[^|]*1200\.$/);
  await type(page.getByLabel("Price").last(), "1.200,50 €\n");
  await shows("[role=status]", "done");
  const lines = [
    { name: MARKUP, price: 1.234 },
    { name: "Oar", price: 1200.5 },
  ];
  expect(await answersIn(store, "r")).toEqual([
    { vendor: "", dueDate: "2026-04-03", terms: "P30D", note: null, lines },
  ]);
});

test("a budget of 0,50 is half a dollar", async () => {
  const store = await realStore();
  const { page, shows, ready } = await open({ store, workflow: oneNode(() => {}) }, "#view=start", SMALL);
  await ready("Start the run");
  for (const [typed, complaint] of [
    ["1,000", "1.0000 or 1000"],
    ["5 €", "in US dollars"],
    ["-1", "negative"],
  ]) {
    await type(page.getByLabel("Budget"), `${typed}\n`);
    await shows(".field .complaint", complaint);
  }
  await type(page.getByLabel("Budget"), "0,50");
  await page.reload();
  await ready("Start the run");
  await checkLook("start");
  await activate(page.getByLabel("Budget"));
  await shows(".heading", "budget $0.50");
  expect((await store.list()).map(({ limits }) => limits.budget)).toEqual([{ costUsd: 0.5 }]);
});

test("the last of many waits and questions can be reached, and the counts agree with the lists", async () => {
  const store = await realStore();
  const run = (n, _, ctx) =>
    n < 7
      ? ctx.waitFor(`parcel ${n}`, { schema: z.number() })
      : ctx.ask("ok", { prompt: `Pay ${n}?`, schema: z.boolean() });
  const flow = oneNode(each({ items: () => [...Array(14).keys()], run, into: "all" }));
  await flow.run({}, { store, id: "r" });
  const { page, shows, button, ready } = await open({ store, workflow: flow }, "", SMALL);
  await shows("nav li", "7 questions");
  await shows(".row", /0 of 14.*item 0\|item 1\|/);
  await activate(page.getByRole("region", { name: "Waits" }).getByRole("button", { name: "Next" }));
  await tabTo(page.getByLabel("Question", { exact: true }));
  await page.keyboard.press("End");
  await shows(".prompt", "Pay 13?");
  await page.reload();
  await shows(".notices", /7 of 7.*Pay 13\?.*7 waits.*6–7 of 7.*parcel 6/);
  await ready("Yes");
  await checkLook("waits");
  await activate(button("Yes"));
  await shows(".prompt", "Pay 12?");
  await type(page.getByRole("article", { name: "Wait parcel 6" }).getByLabel("Body"), "4,5\n");
  // Item 13 had finished before this resume, which therefore does not report it.
  await shows(".row", "2 of 14");
  await shows(".row:has(.icon.done) .name", /^input\|item 6\|item 13$/);
  await shows("nav li", "6 questions");
  await oneNode(() => {}).run({}, { store });
  await shows(".summary", "1 of 2 runsShow 1 new");
});

test("Follow goes to the step that is running inside a nested workflow, where a download shows", async () => {
  const store = await realStore();
  const [first, second] = [gate(), gate()];
  async function model({ onDownload }) {
    for (let done = 0; done <= 100e6; done += 1e6) onDownload({ model: "local/tiny", done, total: 400e6 });
    await second.opened;
    return "Hi";
  }
  const inner = workflow({
    name: "inner",
    state: z.object({ reply: z.string().default("") }),
    start: "fetch",
    nodes: { fetch: () => first.opened, write: text({ model, prompt: "Hello", into: "reply" }) },
    edges: { fetch: "write", write: "end" },
  });
  const result = oneNode(inner.node({ input: () => ({}), into: () => {} })).run({}, { store, id: "r" });
  await expect.poll(async () => (await store.list()).length, { timeout: 20_000 }).toBe(1);
  const { page, shows, button } = await open({ store }, "#run=r", SMALL);
  await activate(button("Follow"));
  await shows(".detail h3", "work › fetch");
  await page.reload();
  first.open();
  await shows("[aria-selected=true]", "writedownloading 25%");
  await shows(".card", "local/tiny100 of 400 MB");
  await checkLook("download");
  second.open();
  await result;
  expect((await store.load("r")).events.filter(({ type }) => type === "model.download")).toHaveLength(6);
});

test("a run says which model answered, how sure it was, why it passed or was asked about, and what is in doubt", async () => {
  const store = await realStore();
  const schema = z.object({ port: z.string().optional() });
  const small = sure("small", () => [{ port: "Brest" }, 0.9]);
  const large = sure("large", () => [{ port: "Roscoff" }, 0.8]);
  const source = "The night ferry sails to Roscoff.";
  const read = (options) => oneNode(structured({ schema, prompt: "Where to?", source, into: "trip", ...options }));
  await read({ model: small }).run({}, { store, id: "doubtful" });
  await read({ model: large, review: { accuracy: 0.95 } }).run({}, { store, id: "unproven" });
  await read({ model: small, review: "doubts" }).run(
    {},
    { store, id: "checked", onQuestion: () => ({ port: "Roscoff" }) },
  );
  await read({ model: cascade([small, large]), review: "doubts" }).run({}, { store, id: "passed" });
  const { page, shows, button } = await open({ store }, "", SMALL);
  const openRun = async (id) => {
    await tabTo(page.locator("nav li a[tabindex='0']"));
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("Enter");
    await shows(".heading code", id);
  };
  await shows("nav li .outcome", /^done · 1 step\|done · 1 step\|paused · 1 question\|1 doubtdone/);
  await shows(".detail > header", "answered by large · confidence 0.8");
  await shows(".row", /^[^|]*\|1workpassedlarge/);
  await shows(
    ".content",
    /not used.*cascadesmallIt was not sure enough.*Passed by itself.*no doubts.*largeIts answer stands/s,
  );
  await checkLook("cascade");

  await openRun("checked");
  await page.reload();
  await shows(".content", /checked by a person.*Needs a person.*whyport: "Brest".*corrected/s);
  await activate(button("Answer and source"));
  await shows(".remarks", /A person corrected this answer.*Roscoff/);
  await checkLook("source");
  await openRun("unproven");
  await shows(".card[aria-label^=review]", /confidence 0\.8.*do not show yet that any would be 95% right/);
  await openRun("doubtful");
  await shows(".row", "1 doubt");
});

test("an answer that passes under a promise of accuracy says what confidence it needed", async () => {
  const store = await realStore();
  const model = sure("sorter", (prompt) => [{ team: "billing" }, prompt === "Hard" ? 0.4 : 0.9]);
  const review = { accuracy: 0.7, spotChecks: 0 };
  const flow = oneNode(
    structured({ model, schema: z.object({ team: z.string() }), prompt: (s) => s.text, review, into: "sorted" }),
  );
  for (let n = 0; n < 30; n++)
    await flow.run({ text: `Ticket ${n}` }, { store, id: `r${n}`, onQuestion: () => ({ team: "billing" }) });
  await flow.run({ text: "Hard" }, { store, id: "hard" });
  const { page, url, shows } = await open({ store }, "#run=r29", SMALL);
  await shows(".card[aria-label^=review]", /Passed by itself.*confidence of 0\.9 .*70% right, and this one has that/);
  await page.goto(`${url}#run=hard`);
  await shows(".card[aria-label^=review]", /Needs a personconfidence 0\.4.*of 0\.9 .*this one has less/);
});

test("a conversation shows its passages, memories and citations, and the summary of what left the context", async () => {
  const store = await realStore();
  const ropes = "Ropes that were cut to length cannot be returned";
  const pages = [
    { id: "returns.md", text: `${ropes}. ${MARKUP}` },
    { id: "care.md", text: "Trim the wick of a lantern." },
  ];
  const capabilities = [knowledge(pages, { embeddingModel: false }), memory()];
  const replies = scripted([
    { tool: "remember", args: { fact: "Ann sails a dinghy." } },
    "Noted.",
    { tool: "search_documents", args: { query: "wick" } },
    `I am sorry: "${ropes}".`,
  ]);
  const isSummary = ({ tools }) => !tools?.length;
  const model = (request) => (isSummary(request) ? "Ann told of her trip and her boat." : replies(request));
  const helper = agent({ name: "helper", capabilities, model: Object.assign(model, { contextTokens: 2000 }) });
  const session = helper.session({ store, id: "chat" });
  await session.run(`I sail a dinghy. ${"The tide was high. ".repeat(170)}`, { user: "ann" });
  await session.run(`Can ropes go back? ${"The wind was low. ".repeat(110)}Ropes?`, { user: "ann" });
  const { page, shows } = await open({ store }, "", SMALL);
  await shows(".conversation", /Noted\..*gets this summary instead:Ann told of her trip.*Can ropes go back/s);
  await shows(
    ".conversation",
    /gave way to a summary.*passages?.*returns\.md.*1 memoryAnn sails.*Found 1 passagecare\.md/s,
  );
  await page.reload();
  await shows(".looked-up[open]", `1 citationreturns.md${ropes}`);
  await activate(page.getByText("1 memory"));
  await checkLook("conversation");
  await activate(page.getByRole("link", { name: "prompt" }).first());
  await shows(".content", /recalled\d passage.*The request was made smaller.*→.*tokens, of 2,000.*summaryAnn told/s);
  await checkLook("context");
});

test("two variants are compared: the plot, the confusions, and each worse or better case with both its runs", async () => {
  const store = await realStore();
  const teams = ["billing", "shipping", "returns"];
  const cases = Array.from({ length: 30 }, (_, n) => ({
    input: { text: `Ticket ${n}` },
    expected: { sorted: { team: teams[n % 3] } },
  }));
  function variant(wrong) {
    const model = sure("sorter", (prompt) => {
      const n = Number(/\d+/.exec(prompt)[0]);
      return [{ team: wrong.includes(n) ? MARKUP : teams[n % 3] }, 1 - n / 40];
    });
    const sort = structured({ model, schema: z.object({ team: z.string() }), prompt: (s) => s.text, into: "sorted" });
    return evaluate(oneNode(sort, { text: z.string(), sorted: z.any().optional() }), { cases, store });
  }
  const [before, after] = [await variant([22, 29]), await variant([12, 24, 27, 29])];
  const { page, shows, button } = await open({ store }, "#view=report", SMALL);
  const file = (report) => ({
    name: "r.json",
    mimeType: "application/json",
    buffer: Buffer.from(JSON.stringify(report)),
  });
  await page.getByLabel("Open reports").setInputFiles([file(after), file(before)]);
  await shows(".verdict", /job #2 against job #1.*1 better, 3 worse/);
  await shows(".tabs button", "3 worse cases|1 better case|4 wrong cases");
  await shows("table[aria-label=Confusions] tbody", `sorted.teambilling${MARKUP}3`);
  await shows(
    ".report article",
    /^Case 13.*Ticket 12.*sorted\.teambillingbilling✗<script>[^|]*\|Case 25[^|]*\|Case 28[^|]*$/,
  );
  expect(await page.locator(".plot g polyline").count()).toBe(2);
  await checkLook("report");

  await activate(button("1 better case"));
  await page.reload();
  await shows(".report article", /^Case 23.*shipping✗<script>.*shippingOpen its run/);
  for (const [side, report] of [before, after].entries()) {
    await activate(page.getByRole("link", { name: "Open its run" }).nth(side));
    await shows(".heading", report.cases[22].runId);
    await page.goBack();
  }
});

test("memories are listed and deleted, and the runs that still hold one are named", async () => {
  const store = await realStore();
  const helper = agent({ name: "helper", capabilities: [memory()] });
  for (const [id, user, fact] of [
    ["a1", "ann", MARKUP],
    ["b1", "bob", "Sails."],
    ["b2", "bob", "Rows."],
  ])
    await helper.run("Hi", { store, id, user, model: scripted([{ tool: "remember", args: { fact } }, "Fine."]) });
  const { page, shows, button, ready } = await open({ store }, "", SMALL);
  await activate(page.getByRole("link", { name: "Memories" }));
  await shows(".memories li p", `Rows.|Sails.|${MARKUP}`);

  await activate(button("Forget…").last());
  await ready("Forget");
  await activate(button("Forget"));
  await shows(".forgotten", /Deleted 1 fact.*loopwright prune a1$/);
  await checkLook("memories");
  await type(page.getByLabel("A user's whole id"), "bob");
  await activate(button("Forget all…"));
  await ready("Forget");
  await activate(button("Forget"));
  await shows(".forgotten", /Deleted 2 facts.*prune b2 b1$/);
  expect(await memories(store).list()).toEqual([]);
});
