import { workflow } from "loopwright";
import { inspect } from "loopwright/viz";
import { afterAll, expect, onTestFinished } from "vitest";
import { z } from "zod";
import { launch } from "./chromium.mjs";

// The tests of a file share one tab, since opening a tab takes longer than most of them do.
const browser = await launch();
afterAll(() => browser.close());
export const page = await browser.newPage({ reducedMotion: "reduce" });
page.setDefaultTimeout(20_000);

const WIDE_AND_LIGHT = { viewport: { width: 1300, height: 850 }, colorScheme: "light" };
export const MARKUP = '<script>document.title = "ran"</script><img src="x"><b>bold</b>';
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
