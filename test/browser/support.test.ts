import { memoryStore } from "loopwright";
import { knowledge } from "loopwright/nodes";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { HELP_FOLDER, supportWith } from "../../examples/support/agent.ts";
import { startSupport } from "../../examples/support/server.ts";
import { expectAccessible } from "./accessibility.ts";
import { launch } from "./chromium.mjs";
import { script } from "./support-model.ts";

/** While it is set, the model waits after typing "thirty days". */
let held: { released: Promise<void>; release(): void; signal?: AbortSignal; isSilent?: boolean } | undefined;
async function model(request) {
  // The memory's question about each message.
  if (request.schema) return '{"asksToForget":false,"facts":[]}';
  if (request.messages.at(-1).content.endsWith("Break")) throw new Error("The model is down.");
  const hold = held;
  if (!hold) return script(request);
  hold.signal = request.signal;
  if (!hold.isSilent) request.onDelta({ text: "You may return anything within thirty days" });
  await hold.released;
  request.onDelta({ text: ", used or not." });
  return "You may return anything within thirty days, used or not.";
}

function holdReply() {
  let release = () => {};
  const hold = { released: new Promise<void>((resolve) => (release = resolve)), release: () => release() };
  held = hold;
  onTestFinished(() => {
    hold.release();
    held = undefined;
  });
  return held;
}

const support = supportWith(knowledge(HELP_FOLDER, { embeddingModel: false, index: ":memory:" }));
const [browser, server] = await Promise.all([
  launch(),
  startSupport({ support, store: memoryStore(), model, port: 0 }),
]);
afterAll(() => Promise.all([browser.close(), server.close()]));

// The tests share one tab. Each visit to the bare address starts a new chat.
const page = await browser.newPage({ viewport: { width: 800, height: 500 } });
const faults = [];
page.on("pageerror", (error) => faults.push(error.message));
page.on("response", (response) => response.ok() || faults.push(`${response.status()} ${response.url()}`));

/** Checks the page in light and in dark. With SCREENSHOTS set to a folder, it leaves a picture of each there. */
async function look(name) {
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme });
    await expectAccessible(page);
    if (process.env.SCREENSHOTS)
      await page.screenshot({ path: `${process.env.SCREENSHOTS}/support-${name}-${colorScheme}.png` });
  }
}

async function open() {
  onTestFinished(async () => {
    faults.push(...(await page.getByRole("alert").allTextContents()));
    expect(faults.splice(0)).toEqual([]);
  });
  await page.goto(server.url);
  const press = (name) => page.getByRole("button", { name, exact: true }).click();
  const messages = () => page.getByRole("listitem").allTextContents();
  const shows = (...expected) => expect.poll(messages, { timeout: 60_000 }).toEqual(expected);
  return { page, press, shows };
}

test("a typed message gets a look-up and a reply, which are there after a reload", async () => {
  const { page, press, shows } = await open();
  await page.getByLabel("Message").fill("Where is <b>order</b> 1042?");
  await press("Send");
  const chat = ["Where is <b>order</b> 1042?", "Look up order 1042: doneOrder 1042 (Tide clock) is on its way."];
  await shows(...chat);
  await page.reload();
  await shows(...chat);
});

test("a refund is denied, asked for again, approved after a reload, and not paid twice", async () => {
  const { page, press, shows } = await open();
  const ask = "Refund order 1041";
  await press(ask);
  await press("Deny");
  const denied = "Refund order 1041: deniedI have not refunded order 1041.";
  await shows(ask, denied);

  await press(ask);
  await shows(ask, denied, ask, "Refund order 1041: needs your approvalApproveDeny");
  await page.reload();
  await look("approval");
  await press("Approve");
  const paid = [ask, denied, ask, "Refund order 1041: doneI have refunded €40 for order 1041."];
  await shows(...paid);
  await page.reload();
  await shows(...paid);
  expect(await page.getByRole("button", { name: "Regenerate" }).isDisabled()).toBe(true);

  await press(ask);
  await press("Approve");
  await shows(...paid, ask, "Refund order 1041: not doneOrder 1041 has already been refunded.");
});

test("a reload in the middle of a reply shows the text so far, then the rest", async () => {
  const { page, press, shows } = await open();
  const hold = holdReply();
  const ask = "What is the return policy?";
  await press(ask);
  await shows(ask, "You may return anything within thirty days");
  await page.reload();
  await shows(ask, "You may return anything within thirty days");
  hold.release();
  await shows(ask, "You may return anything within thirty days, used or not.");
});

test("Stop aborts the model, and Regenerate replaces the stopped reply", async () => {
  const { page, press, shows } = await open();
  const hold = holdReply();
  const ask = "What is the return policy?";
  await press(ask);
  await shows(ask, "You may return anything within thirty days");
  await press("Stop");
  await shows(ask, "You may return anything within thirty daysStopped");
  await expect.poll(() => hold.signal?.aborted, { timeout: 60_000 }).toBe(true);
  await page.reload();
  await shows(ask, "You may return anything within thirty daysStopped");
  await look("stopped");
  hold.release();
  await press("Regenerate");
  await shows(ask, "You may return anything within thirty days, used or not.");
});

test("the page says that it is waiting, and a reply that is stopped before its first word says so", async () => {
  const { page, press, shows } = await open();
  const hold = Object.assign(holdReply(), { isSilent: true });
  const ask = "What is the return policy?";
  await press(ask);
  await expect.poll(() => hold.signal, { timeout: 60_000 }).toBeDefined();
  expect(await page.getByRole("status").textContent()).toBe("Working on it…");
  await look("waiting");
  await press("Stop");
  await shows(ask, "Stopped");
  expect(await page.getByRole("status").count()).toBe(0);
});

test("a reply has its source under it, also after a reload", async () => {
  const { page, press } = await open();
  await press("What is the return policy?");
  const source = "You may return anything within thirty days of delivery, used or notreturns.md";
  await expect.poll(() => page.getByRole("figure").allTextContents(), { timeout: 60_000 }).toEqual([source]);
  await page.reload();
  expect(await page.getByRole("figure").textContent()).toBe(source);
  await look("sources");
});

test("the page says when a reply has failed, and when it is offline, and keeps a message that was not sent", async () => {
  const { page, press, shows } = await open();
  await page.getByLabel("Message").fill("Break");
  await page.keyboard.press("Enter");
  await shows("Break", "This reply failed");
  expect(await page.getByRole("alert").textContent()).toContain("Press Regenerate");
  await look("failed");

  await page.context().setOffline(true);
  await press("Where is order 1042?");
  await page.getByText("Offline: the shop cannot be reached").waitFor();
  await page.getByLabel("Message").fill("Thanks");
  await look("offline");
  await page.context().setOffline(false);
  await shows("Break", "This reply failed");
  expect(await page.getByLabel("Message").inputValue()).toBe("Where is order 1042? Thanks");
});
