import { workflow } from "loopwright";
import { inspect } from "loopwright/viz";
import { afterAll, expect, onTestFinished } from "vitest";
import { z } from "zod";
import { launch } from "./chromium.mjs";

export const browser = await launch();
afterAll(() => browser.close());

export const MARKUP = '<script>document.title = "ran"</script><img src="x"><b>bold</b>';
export const NARROW_AND_DARK = { viewport: { width: 420, height: 800 }, colorScheme: "dark" };

/** Opens the inspector. The test fails if the page throws, or asks for anything that the inspector does not serve. */
export async function open(options, hash = "", window = {}) {
  const { url, close } = await inspect(options);
  const page = await browser.newPage({ viewport: { width: 1300, height: 850 }, ...window });
  const faults = [];
  page.setDefaultTimeout(20_000);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url().startsWith(url) || faults.push(request.url()));
  onTestFinished(async () => {
    const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
    const injected = await page.locator("body script, img[src=x], main b, li b").count();
    await page.close();
    await close();
    expect({ faults, overflow, injected }).toEqual({ faults: [], overflow: 0, injected: 0 });
  });
  await page.goto(url + hash);
  const shows = (selector, text) =>
    expect
      .poll(async () => (await page.locator(selector).allTextContents()).join("|"), { timeout: 20_000 })
      .toMatch(text);
  const button = (name) => page.getByRole("button", { name, exact: true });
  const press = (name) => button(name).click();
  const step = (name, nth = 0) => page.getByRole("treeitem").filter({ hasText: name }).nth(nth).click();
  /** Waits until the button takes presses. */
  const ready = (name) => page.getByRole("button", { name, exact: true, disabled: false }).waitFor();
  return { page, url, shows, button, press, ready, step };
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
