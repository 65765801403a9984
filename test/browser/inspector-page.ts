import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { workflow } from "loopwright";
import { sqliteStore } from "loopwright/sqlite";
import { inspect } from "loopwright/viz";
import { afterAll, expect, onTestFinished } from "vitest";
import { z } from "zod";
import { expectAccessible } from "./accessibility.ts";
import { launch } from "./chromium.mjs";

// The tests of a file share one tab, since opening a tab takes longer than most of them do.
const browser = await launch();
afterAll(() => browser.close());
export const page = await browser.newPage({ reducedMotion: "reduce" });
page.setDefaultTimeout(20_000);

const WIDE_AND_LIGHT = { viewport: { width: 1300, height: 850 }, colorScheme: "light" };
export const MARKUP = '<script>document.title = "ran"</script><img src="x"><b>bold</b>';
export const SMALL = { viewport: { width: 800, height: 900 } };
export const NARROW_AND_DARK = { viewport: { width: 420, height: 800 }, colorScheme: "dark" };

/** Opens the inspector. The test fails if the page throws, or asks for anything that the inspector does not serve. */
export async function open(options, hash = "", window = {}) {
  const { viewport, colorScheme } = { ...WIDE_AND_LIGHT, ...window };
  const { url, close } = await inspect(options);
  const faults = [];
  const onError = (error) => faults.push(error.message);
  const onRequest = (request) => request.url().startsWith(url) || faults.push(request.url());
  page.on("pageerror", onError).on("request", onRequest);
  onTestFinished(async () => {
    const found = await page.evaluate(() => ({
      overflow: document.documentElement.scrollWidth - innerWidth,
      injected: document.querySelectorAll("body script, img[src=x], main b, li b").length,
    }));
    await page.goto("about:blank");
    page.off("pageerror", onError).off("request", onRequest);
    await Promise.all([close(), page.unrouteAll({ behavior: "ignoreErrors" }), page.context().setOffline(false)]);
    expect({ faults, ...found }).toEqual({ faults: [], overflow: 0, injected: 0 });
  });
  await Promise.all([page.setViewportSize(viewport), page.emulateMedia({ colorScheme })]);
  await page.goto(url + hash);
  return { page, url, shows, button, press, ready, step };
}

/** Waits until the texts of the elements, joined by "|", match. It looks from inside the page, which is far quicker. */
async function shows(selector, wanted) {
  const look = async ([selector, wanted]) => {
    for (const deadline = Date.now() + 20_000; ; await new Promise((resolve) => setTimeout(resolve, 15))) {
      const text = [...document.querySelectorAll(selector)].map((element) => element.textContent).join("|");
      if ((typeof wanted === "string" ? text.includes(wanted) : wanted.test(text)) || Date.now() > deadline)
        return text;
    }
  };
  expect(await page.evaluate(look, [selector, wanted])).toMatch(wanted);
}

const button = (name) => page.getByRole("button", { name, exact: true });
const step = (name, nth = 0) => page.getByRole("treeitem").filter({ hasText: name }).nth(nth).click();

/** Waits until the button takes presses. */
function ready(name) {
  return shows("button:not([aria-disabled=true])", new RegExp(`(^|\\|)${name.replace(/\W/g, "\\$&")}($|\\|)`));
}

async function press(name) {
  await ready(name);
  await button(name).click();
}

/** Presses Tab, or Shift and Tab, until the element has the focus. */
export async function tabTo(locator) {
  const element = await locator.elementHandle();
  const keyTowards = (target) => {
    const focused = document.activeElement;
    if (focused === target) return undefined;
    const isAfter =
      focused !== document.body && focused.compareDocumentPosition(target) & Node.DOCUMENT_POSITION_FOLLOWING;
    return isAfter || (focused === document.body && target.closest("nav")) ? "Tab" : "Shift+Tab";
  };
  for (let presses = 0; presses < 80; presses++) {
    const key = await element.evaluate(keyTowards);
    if (!key) return;
    await page.keyboard.press(key);
  }
  throw new Error(`The keyboard cannot reach ${locator}.`);
}

export async function activate(locator) {
  await tabTo(locator);
  await page.keyboard.press("Enter");
}

/** Replaces what a field holds. A last "\n" presses Enter. */
export async function type(locator, text) {
  await tabTo(locator);
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.press("Delete");
  await page.keyboard.insertText(text.trimEnd());
  if (text.endsWith("\n")) await page.keyboard.press("Enter");
}

/** Checks the page in dark and in light. If SCREENSHOTS names a folder, it saves a picture of each there. */
export async function checkLook(name) {
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme });
    const folder = process.env.SCREENSHOTS;
    if (folder) await page.screenshot({ path: join(folder, `${name}-${colorScheme}.png`) });
    await expectAccessible(page);
  }
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBe(0);
}

/** A SQLite store in a file of its own, until the test ends. */
export async function realStore() {
  const folder = await mkdtemp(join(tmpdir(), "loopwright-"));
  const store = sqliteStore(join(folder, "runs.db"));
  onTestFinished(() => store.close().then(() => rm(folder, { recursive: true })));
  return store;
}

/** A workflow of one node, "work". */
export function oneNode(work, state = {}, more = {}) {
  return workflow({
    name: "job",
    state: z.looseObject(state),
    start: "work",
    nodes: { work },
    edges: { work: "end" },
    ...more,
  });
}

/** A model whose every reply costs a cent. */
export function priced(reply) {
  const usage = { inputTokens: 10, outputTokens: 5, totalTokens: 15, costUsd: 0.01 };
  const call = (request) => ({ message: { role: "assistant", content: reply(request) }, finish: "stop", usage });
  return Object.assign(call, { id: "priced" });
}
