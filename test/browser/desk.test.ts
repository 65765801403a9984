// The reviewer's desk, used as a person would. The page's clock is moved on where an answer waits to be sent.
import { rename } from "node:fs/promises";
import { join } from "node:path";
import { readTable } from "loopwright/batch";
import { checkedAnswers } from "loopwright/nodes";
import { expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { expectAccessible } from "./accessibility.ts";
import { drain, HARBOUR, invoiceStore, ticketStore, workspace } from "./desk-flows.ts";
import { MARKUP, oneNode, open, page } from "./inspector-page.ts";

await page.clock.install();
const { keyboard, mouse } = page;

const NARROW_AND_DARK = { viewport: { width: 800, height: 800 }, colorScheme: "dark" };
const MESSAGES = ["My refund has not come", `Where is my parcel? ${MARKUP}`, "I forgot my password", "A wrong invoice"];

const letAnswersGo = () => page.clock.fastForward(5100);
const fieldAt = (...path) => page.locator(`[data-path='${JSON.stringify(path)}']`);
const focused = () => page.evaluate(() => JSON.parse(document.activeElement.dataset.path ?? "null"));
const until = (check) => vi.waitFor(check, 20_000);
const stateOf = async (store, id) => (await store.load(id)).state;

/** Presses Enter once the item has been on show long enough to be seen. */
async function enter(on = page) {
  await on.locator("[type=submit][aria-disabled=false]").waitFor();
  await on.keyboard.press("Enter");
}

/** The middle of the mark for the field in focus: its page, and its place in percent of that page. */
function markPlace() {
  return page.locator(".task:not([hidden]) .page .active").evaluate((mark) => {
    const [box, paper, view] = [mark, mark.parentElement, mark.closest(".scrolls")].map((e) =>
      e.getBoundingClientRect(),
    );
    return {
      page: mark.parentElement.querySelector("img").alt,
      x: Math.round((100 * (box.x + box.width / 2 - paper.x)) / paper.width),
      y: Math.round((100 * (box.y + box.height / 2 - paper.y)) / paper.height),
      isInView: box.top > view.top && box.bottom < view.bottom,
    };
  });
}

/** The point at which words stand on the page. They are found by typing them into the field in focus. */
async function pointAt(words) {
  await page.locator(":focus").fill(words);
  const { x, y, width, height } = await page.locator(".task:not([hidden]) .page .active").first().boundingBox();
  await page.locator(":focus").fill("");
  return { left: x + 5, right: x + width - 5, y: y + height / 2 };
}

const drawn = () => page.waitForFunction(() => document.querySelector(".task:not([hidden]) img")?.naturalWidth > 0);

test("an invoice is corrected from its page, over a reload, and the correction is in the results", async () => {
  const { folder, store, workflow } = await invoiceStore();
  const { shows, button } = await open({ store, workflow }, "desk");
  await shows(".figures", "3 left");
  await shows(".reasons", "Due date: ");
  await drawn();
  expect(await focused()).toEqual(["dueDate"]);
  expect(await page.locator("body").textContent()).not.toMatch(/[{}]|batch-|confidence/);
  await expectAccessible(page);

  const due = await pointAt("2 April 2026");
  await mouse.move(due.left, due.y);
  await mouse.down();
  await mouse.move(due.right, due.y, { steps: 2 });
  await mouse.up();
  expect(await fieldAt("dueDate").inputValue()).toBe("2 April 2026");

  await fieldAt("total").focus();
  const total = await pointAt("162.60");
  await mouse.dblclick(total.left, total.y);
  await shows(".was", "Was 135.5");

  // A quote stays with its line when the line above is removed.
  await fieldAt("lines", 2, "amount").focus();
  const lantern = await markPlace();
  await button("Remove Lines 2").click();
  await until(async () => expect(await focused()).toEqual(["lines", 1, "description"]));
  await fieldAt("lines", 1, "amount").focus();
  expect(await markPlace()).toEqual(lantern);
  await button("Add to Lines").click();
  await until(async () => expect(await focused()).toEqual(["lines", 2, "description"]));
  await keyboard.type("Delivery");
  await fieldAt("lines", 2, "amount").fill("8,000");

  await page.reload();
  await enter();
  await shows(".complaint", "a fraction or thousands");
  expect(await focused()).toEqual(["lines", 2, "amount"]);
  await page.locator(":focus").fill("8,00");
  await enter();
  await shows(".task:not([hidden]) .tools", "long.pdf");
  await shows(".figures", "2 left");

  const [download] = await Promise.all([page.waitForEvent("download"), button("Download results").click()]);
  await download.saveAs(join(folder, download.suggestedFilename()));
  const [row, ...others] = await drain(readTable(join(folder, "invoices-results.xlsx")));
  expect(row).toMatchObject({ file: "harbour.pdf", "invoice.total": 162.6, status: "done" });
  expect(others.map(({ status }) => status)).toEqual(["paused", "paused"]);
  const [{ id }] = await store.list({ status: "done" });
  const lines = [HARBOUR.lines[0], HARBOUR.lines[2], { description: "Delivery", quantity: null, amount: 8 }];
  expect((await stateOf(store, id)).invoice).toEqual({ ...HARBOUR, dueDate: "2026-04-02", lines, total: 162.6 });
});

test("by keyboard, narrow and dark: a field leads to its quote on any page, also in a folder that has moved", async () => {
  const { folder, inbox, store, workflow } = await invoiceStore();
  await rename(inbox, join(folder, "moved"));
  const { shows } = await open({ store, workflow, desk: { files: join(folder, "moved") } }, "desk", NARROW_AND_DARK);
  await shows(".task:not([hidden]) .tools", "harbour.pdf");
  await keyboard.press("Escape");
  await shows(".task:not([hidden]) .tools", "long.pdf");
  await drawn();
  await keyboard.press("ArrowDown");
  expect(await markPlace()).toEqual({ page: "Page 1 of long.pdf", x: 18, y: 10, isInView: true });
  for (let field = 0; field < 7; field++) await keyboard.press("ArrowDown");
  await until(async () =>
    expect(await markPlace()).toEqual({ page: "Page 3 of long.pdf", x: 67, y: 75, isInView: true }),
  );
  await expectAccessible(page);
  await enter();

  // A mail is its own text, followed by the pages of its attachment.
  await shows(".task:not([hidden]) .words", "Subject:");
  await drawn();
  await enter();
  await letAnswersGo();
  await shows(".finished", "Go through the 1 that you skipped");
  await expectAccessible(page);
  await keyboard.press("Tab");
  await keyboard.press("Enter");
  await shows(".task:not([hidden]) .tools", "harbour.pdf");
  await until(async () => expect(await store.list({ status: "done" })).toHaveLength(2));
});

test("a file that is gone is shown as its text, from which a field is filled too", async () => {
  const { folder, inbox, store, workflow } = await invoiceStore();
  await rename(inbox, join(folder, "moved"));
  const { shows } = await open({ store, workflow }, "desk");
  await shows(".task:not([hidden]) .source", "no longer where it was");
  await fieldAt("tax").focus();
  await shows("mark.active", /^27.10$/);
  const { x, y, width, height } = await page.locator("mark.active").boundingBox();
  await fieldAt("total").focus();
  await mouse.move(x + 1, y + height / 2);
  await mouse.down();
  await mouse.move(x + width - 1, y + height / 2);
  await mouse.up();
  await until(async () => expect(await fieldAt("total").inputValue()).toBe("27.10"));
});

test("labels are accepted with one key, picked by number or by typing, and taken back", async () => {
  const { store, workflow } = await ticketStore(MESSAGES);
  const { shows } = await open({ store, workflow }, "desk");
  const showsMessage = (index) => shows(".task:not([hidden]) .words", MESSAGES[index]);
  await shows(".figures", /4 left.*0% pass by themselves \(that starts after about \d+ more checks/);
  await shows("[aria-selected=true]", "refund_problem");
  await expectAccessible(page);

  // A doubled key, and then a held one.
  await page.locator("[type=submit][aria-disabled=false]").waitFor();
  await page.evaluate(async () => {
    for (const _ of [1, 2]) {
      document.activeElement.dispatchEvent(
        new KeyboardEvent("keydown", { key: "Enter", bubbles: true, cancelable: true }),
      );
      await new Promise((resolve) => setTimeout(resolve, 30));
    }
  });
  await showsMessage(1);
  await page.locator("[type=submit][aria-disabled=false]").waitFor();
  await keyboard.down("Enter");
  await page.locator("[type=submit][aria-disabled=false]").waitFor();
  await keyboard.down("Enter");
  await keyboard.up("Enter");
  await showsMessage(2);

  await keyboard.press("Control+z");
  await showsMessage(1);
  await page.locator(".task:not([hidden]) .words").click();
  await keyboard.press("2");
  const second = await page.locator("[role=option] .label").nth(1).textContent();
  await letAnswersGo();
  await until(async () => expect((await stateOf(store, "t0")).team).toBe("refund_problem"));
  expect((await store.load("t1")).status).toBe("paused");
  await enter();

  await showsMessage(2);
  await keyboard.type("zz");
  await enter();
  await shows(".complaint", "Choose one first");
  await keyboard.press("Escape");
  await keyboard.type("Outage pr");
  await enter();
  await showsMessage(3);
  // An answer that is waiting to be sent is not lost to a reload.
  await page.reload();
  await enter();
  await letAnswersGo();
  await shows(".finished", "All doneYou have answered 4 questions.");
  const teams = () => Promise.all(["t1", "t2", "t3"].map(async (id) => (await stateOf(store, id)).team));
  await until(async () => expect(await teams()).toEqual([second, "outage_problem", "invoice_problem"]));
});

test("two reviewers get different items, and an answer that comes second is shown beside the first", async () => {
  const { store, workflow } = await ticketStore(MESSAGES);
  const { url, shows } = await open({ store, workflow }, "desk");
  await shows(".figures", "4 left");
  const other = await page.context().browser().newPage();
  onTestFinished(() => other.close());
  await other.goto(`${url}desk`);
  expect(await other.locator(".words").textContent()).toBe(MESSAGES[3]);

  await keyboard.type("coupon");
  await workflow.resume("t0", { store, answer: "tax_problem" });
  await enter();
  await letAnswersGo();
  await shows(".toasts", "An earlier answer was not taken");
  await shows(".task:not([hidden]) .words", MESSAGES[1]);
  await page.reload();
  await enter();
  await shows(".setback", /Someone else answered this first.*tax_problem/);
  await shows("[aria-selected=true]", "coupon_problem");
  await expectAccessible(page);
  await shows("[type=submit]", "Use mine instead");
  await enter();
  await letAnswersGo();
  const checked = () => checkedAnswers(store, { workflow: "tickets", node: "sort" }).list();
  await until(async () => expect((await checked()).find(({ run }) => run === "t0").output).toBe("coupon_problem"));
});

test("any question is served, and an answer that its run refuses comes back as it was typed", async () => {
  const { store } = await workspace();
  const Refund = z.object({ amount: z.number(), note: z.string() }).refine(({ amount }) => amount <= 40, {
    error: "That is more than was paid.",
    path: ["amount"],
  });
  const workflow = oneNode(async (_, ctx) => {
    const data = { orderNumber: MARKUP, items: [{ name: "Lamp", isReturned: true }] };
    if (await ctx.ask("allow", { prompt: "Refund this order?", schema: z.boolean(), data }))
      return { refund: await ctx.ask("refund", { prompt: "How much?", schema: Refund }) };
  });
  await workflow.run({ customer: "Harbour Supplies" }, { store, id: "a" });
  const { shows } = await open({ store, workflow }, "desk", NARROW_AND_DARK);
  await shows(".source", `Order number${MARKUP}ItemsNameLampIs returnedYes`);
  // Nothing is chosen beforehand, so Enter alone allows nothing.
  await enter();
  await shows(".complaint", "Choose one first");
  await expectAccessible(page);
  await keyboard.press("1");
  await enter();
  await letAnswersGo();

  await shows("h2", "How much?");
  await keyboard.type("45");
  await keyboard.press("ArrowDown");
  await keyboard.type("Broken");
  await page.context().setOffline(true);
  await enter();
  await letAnswersGo();
  await shows(".toasts", "Keep this page open: 1 answer to send.");
  await page.context().setOffline(false);
  await page.clock.fastForward(1000);
  await shows(".complaint", "That is more than was paid.");
  await page.locator(":focus").fill("40");
  await enter();
  await letAnswersGo();
  await until(async () => expect((await stateOf(store, "a")).refund).toEqual({ amount: 40, note: "Broken" }));
});
