// The page acts only on what the person saw, and within a run's limits.
import { each, memoryStore, workflow } from "loopwright";
import { agent, tool } from "loopwright/nodes";
import { scripted } from "loopwright/testing";
import { expect, test } from "vitest";
import { z } from "zod";
import { MARKUP, NARROW_AND_DARK, oneNode, open } from "./inspector-page.ts";

const confirm = (ctx, prompt) => ctx.ask("ok", { prompt, schema: z.boolean() });

test("a double click, a burst of clicks or a held key approves one destructive call, and not the next", async () => {
  const store = memoryStore();
  const erased = [];
  const input = z.object({ path: z.string() });
  const erase = tool({
    name: "erase",
    description: "Erases",
    input,
    destructive: true,
    run: ({ path }) => erased.push(path),
  });
  const calls = ["a", "b", "c", "d"].map((path) => ({ tool: "erase", args: { path: `${path}.tmp` } }));
  const cleaner = agent({ name: "agent", model: scripted([calls, "Done."]), tools: [erase] });
  const { id } = await cleaner.run("Tidy up", { store });
  const { page, shows, button, ready } = await open({ store, workflow: cleaner });
  const answers = async () => (await store.load(id)).events.filter(({ type }) => type === "answer").length;

  // The clicks are timed inside the page, so that a busy machine cannot stretch the gaps.
  const clickAfter = (gaps) =>
    button("Yes").evaluate(async (yes, gaps) => {
      const { x, y } = yes.getBoundingClientRect();
      for (const gap of gaps) {
        await new Promise((resolve) => setTimeout(resolve, gap));
        document.elementFromPoint(x + 5, y + 5).click();
      }
    }, gaps);
  await ready("Yes");
  await clickAfter([0, 150, 300, 450, 450]);
  await shows(".notice", "b.tmp");
  expect(await answers()).toBe(1);

  await ready("Yes");
  await button("Yes").focus();
  await page.keyboard.down("Enter");
  await shows(".notice", "c.tmp");
  await ready("Yes");
  await button("Yes").focus();
  for (let repeat = 0; repeat < 3; repeat++) await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
  // The second click of a slow double click.
  await button("Yes").dispatchEvent("click", { detail: 2 });
  await ready("Yes");
  expect([await answers(), erased]).toEqual([2, []]);
  await shows(".notice", "c.tmp");
});

test("a question that is answered elsewhere is not swapped for another under the reader", async () => {
  const store = memoryStore();
  const flow = oneNode(
    each({ items: () => ["Ann", "Bob"], run: (name, _, ctx) => confirm(ctx, `Pay ${name}?`), into: "paid" }),
  );
  const { id, questions } = await flow.run({}, { store });
  const { shows, press, button } = await open({ store, workflow: flow });
  await shows(".notice", "Pay Ann?");
  await flow.resume(id, { store, answers: { [questions[0].id]: false } });
  await shows(".notice", "answered elsewhere");
  expect(await button("Yes").count()).toBe(0);
  await press("Show the next question");
  await shows(".notice", "Pay Bob?");
});

test("a suggestion fills in the form, and what is left alone is sent as it was", async () => {
  const store = memoryStore();
  const schema = z.object({
    team: z.enum(["billing", "shipping"]),
    note: z.string().nullable(),
    total: z.number(),
    tags: z.array(z.string()),
    due: z.iso.date(),
    copies: z.array(z.string()).nullable(),
  });
  const suggestion = {
    team: "shipping",
    note: "Two\nlines",
    total: 12.5,
    tags: ["late"],
    due: "2026-04-03",
    copies: ["Ann"],
  };
  const flow = oneNode(async (_, ctx) => void (await ctx.ask("check", { prompt: "Right?", schema, suggestion })));
  const { id } = await flow.run({}, { store });
  const { page, press } = await open({ store, workflow: flow });
  await page.getByLabel("total").fill("13");
  // What the browser's calendar does when a day is picked.
  await page.locator(".calendar input").evaluate((picker) => {
    picker.value = "2026-05-01";
    picker.dispatchEvent(new Event("change"));
  });
  await press("Leave out Copies");
  await press("Send answer");
  const answer = async () => (await store.load(id)).events.find(({ type }) => type === "answer")?.answer;
  await expect.poll(answer, { timeout: 10_000 }).toEqual({ ...suggestion, total: 13, due: "2026-05-01", copies: null });
});

test("a page that is out of date resumes nothing", async () => {
  const store = memoryStore();
  let tries = 0;
  const flow = oneNode(() => Promise.reject(new Error(`Try ${++tries} failed`)));
  await flow.run({}, { store, id: "r" }).catch(() => {});
  const { page, shows, press } = await open({ store, workflow: flow });
  await shows(".notice", "Try 1");
  await page.route("**/api/run?*", (route) => route.fulfill({ status: 204 }));
  await flow.resume("r", { store }).catch(() => {});
  await press("Resume");
  await shows(".complaint", "has changed since");
  expect(tries).toBe(2);
});

test("an answered run keeps its budget, and the form then asks for a higher one", async () => {
  const store = memoryStore();
  const flow = workflow({
    name: "spender",
    state: z.object({ n: z.number().default(0) }),
    start: "ask",
    nodes: {
      ask: async (_, ctx) => void (await confirm(ctx, "Spend?")),
      spend: ({ n }, ctx) => ctx.count({ credits: 10 }) ?? { n: n + 1 },
    },
    edges: { ask: "spend", spend: ({ n }) => (n < 9 ? "spend" : "end") },
  });
  await flow.run({}, { store, id: "r", budget: { credits: 25 } });
  const { page, shows, press } = await open({ store, workflow: flow });
  await press("Yes");
  await shows(".notice", /budget_exceeded.*used 30 of 25/s);
  await page.getByLabel("credits").fill("28");
  await press("Resume");
  await shows(".field .complaint", "more than the 30");
  await page.getByLabel("credits").fill("55");
  await press("Resume");
  await shows(".notice", "used 60 of 55");
});

test("a run is started from a form, which says beside a field why it was refused and keeps what was typed", async () => {
  const store = memoryStore();
  const state = { city: z.string().min(2), nights: z.int().max(30), note: z.string().default("none") };
  const { page, shows, ready } = await open(
    { store, workflow: oneNode(() => ({ booked: true }), state) },
    "",
    NARROW_AND_DARK,
  );
  await page.getByRole("link", { name: "New run" }).press("Enter");
  await page.getByLabel("city").fill(MARKUP);
  await ready("Start the run");
  for (const [typed, reason] of [
    ["1,500", "fraction or thousands"],
    ["45", "30"],
    ["2.0000000000000001", "would be rounded"],
  ]) {
    await page.getByLabel("nights").fill(typed);
    await page.keyboard.press("Enter");
    await shows(".field:has([aria-invalid=true])", new RegExp(`^Nights.*${reason}`));
    expect(await page.getByLabel("nights").inputValue()).toBe(typed);
  }
  await page.getByLabel("nights").fill("3");
  await page.keyboard.press("Enter");
  await shows("[role=status]", "done");
  const [{ id }, ...others] = await store.list();
  expect([(await store.load(id)).state, others]).toEqual([{ city: MARKUP, nights: 3, note: "none", booked: true }, []]);
});

test("a chat with an agent goes on over several turns, by keyboard", async () => {
  const store = memoryStore();
  const model = scripted([MARKUP, "You are Ann."]);
  const { page, shows } = await open(
    { store, workflow: agent({ name: "agent", model }) },
    "#view=start",
    NARROW_AND_DARK,
  );
  await page.getByLabel("Message", { exact: true }).fill("I am Ann");
  await page.keyboard.press("Enter");
  await shows(".message.assistant", MARKUP);
  await page.locator(".chat textarea:focus").fill("Who am I?");
  await page.keyboard.press("Enter");
  await shows(".conversation", /I am Ann.*Who am I\?.*You are Ann/s);
  expect(model.requests[1].messages.slice(1).map(({ content }) => content)).toEqual(["I am Ann", MARKUP, "Who am I?"]);
});

test("a wait is shown with its deadline, takes its signal from a form, and can be cancelled", async () => {
  const store = memoryStore();
  const flow = oneNode(async (_, ctx) => {
    const parcel = await ctx.waitFor("delivered", { schema: z.object({ kilos: z.number().max(20) }), timeout: "3d" });
    await ctx.sleep(`rest after ${parcel.kilos} kg ${MARKUP}`, "2h");
  });
  await flow.run({}, { store, id: "r" });
  const { page, shows, press, ready } = await open({ store, workflow: flow }, "", NARROW_AND_DARK);
  await shows(".notice", /signal “delivered”.*Until.*in 3d/s);
  await ready("Send signal");
  await page.getByLabel("kilos").fill("99");
  await page.keyboard.press("Enter");
  await shows(".field .complaint", "20");
  await page.getByLabel("kilos").fill("4");
  await page.keyboard.press("Enter");
  await shows(".notice", /Sleeping: rest after 4 kg <script>.*in 2h/s);
  await shows(".card", /waitdelivered.*The signal came.*kilos4/s);
  await press("Cancel run…");
  await press("Cancel the run");
  await shows("[role=status]", "aborted");
  expect((await store.load("r")).error.message).toContain("cancelled");
});
