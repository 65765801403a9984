// The reviewer's desk with many questions open: how long from Enter until the next invoice's page is on the screen.
// Run `npm run build` first. `node bench/inspector/desk.mjs 1000` makes the large store smaller, for a quick look.
import assert from "node:assert/strict";
import { mkdir, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { workflow } from "loopwright";
import { batch, readTable } from "loopwright/batch";
import { structured } from "loopwright/nodes";
import { sqliteStore } from "loopwright/sqlite";
import { inspect } from "loopwright/viz";
import { z } from "zod";
import { launch } from "../../test/browser/chromium.mjs";
import { figure, median, table, verdict } from "../harness.mjs";

const MANY = Number(process.argv[2] ?? 10_000);
const ACCEPTED = 20;
/** People take a response within this time to be immediate. */
const UNNOTICED_MS = 100;
/** The reviewer's pace: far quicker than anyone reads an invoice. */
const LOOK_MS = 700;

const Invoice = z.object({ number: z.string(), total: z.number() });
const model = () => '{"number":"HS-2026-0417","total":162.6}';
const invoices = workflow({
  name: "invoices",
  state: z.object({ text: z.string(), invoice: Invoice.optional() }),
  input: ["text"],
  start: "read",
  nodes: {
    read: structured({
      schema: Invoice,
      prompt: "Read.",
      source: (s) => s.text,
      model,
      review: "all",
      into: "invoice",
    }),
  },
  edges: { read: "end" },
});

/** The oldest questions, which the desk shows first, are about PDF files. The rest are about texts. */
async function fill(folder, size) {
  const store = sqliteStore(join(folder, `${size}.db`), { sync: "normal" });
  for await (const row of batch(invoices, readTable(join(folder, "inbox")), { store }))
    assert.equal(row.status, "paused");
  for (let count = (await store.list()).length; count < size; count++)
    await invoices.run({ text: `Order ${count}: invoice HS-2026-0417, total 162.60` }, { store });
  await store.close();
  return sqliteStore(join(folder, `${size}.db`));
}

/** In the page: notes the time from each Enter to the first frame that shows another file's page. */
function watchEnter() {
  const name = () => document.querySelector(".task:not([hidden]) .tools strong")?.textContent;
  const isDrawn = () => document.querySelector(".task:not([hidden]) .page img")?.naturalWidth > 0;
  window.waits = [];
  async function onKey({ timeStamp }) {
    const before = name();
    do await new Promise(requestAnimationFrame);
    while (name() === before || !isDrawn());
    // A timer that is set in a frame runs once that frame has been painted.
    setTimeout(() => window.waits.push(performance.now() - timeStamp));
  }
  addEventListener("keydown", onKey, true);
}

async function review(browser, store, size) {
  const { url, close } = await inspect({ store, workflow: invoices });
  const page = await browser.newPage({ viewport: { width: 1300, height: 850 } });
  page.setDefaultTimeout(120_000);
  const began = performance.now();
  await page.goto(`${url}desk`);
  await page.locator("form").waitFor();
  const first = performance.now() - began;
  await page.evaluate(watchEnter);

  // The reviewer starts at once, while the questions are still being counted.
  const counting = page.getByText(/\d left/).waitFor();
  const counted = counting.then(() => performance.now() - began);
  for (let count = 1; count <= ACCEPTED; count++) {
    await page.waitForTimeout(LOOK_MS);
    await page.locator("[type=submit][aria-disabled=false]").waitFor();
    await page.keyboard.press("Enter");
    await page.waitForFunction((count) => window.waits.length === count, count);
  }
  const waits = await page.evaluate(() => window.waits);
  await page.getByText(`${(size - ACCEPTED).toLocaleString("en")} left`).waitFor();
  await page.waitForFunction(() => JSON.parse(sessionStorage.desk).saved.outbox.length === 0);
  await page.close();
  await close();

  const done = await store.list({ status: "done" });
  assert.equal(done.length, ACCEPTED);
  for (const { id } of done) assert.deepEqual((await store.load(id)).state.invoice, JSON.parse(model()));
  await store.close();
  return { size, first, counted: await counted, next: median(waits), slowest: Math.max(...waits) };
}

const folder = await mkdtemp(join(tmpdir(), "loopwright-bench-"));
const browser = await launch();
try {
  const pdf = await readFile(new URL("../../examples/invoices/inbox/harbour.pdf", import.meta.url));
  await mkdir(join(folder, "inbox"));
  for (let count = 0; count < ACCEPTED + 3; count++)
    await writeFile(join(folder, "inbox", `${count}.pdf`), Buffer.concat([pdf, Buffer.from(`\n% ${count}\n`)]));

  const results = [];
  for (const size of [100, MANY]) results.push(await review(browser, await fill(folder, size), size));
  const rows = results.map(({ size, next, slowest, first, counted }) => [
    size.toLocaleString("en"),
    ...[next, slowest, first, counted].map((ms) => `${figure(ms)} ms`),
    verdict(next < UNNOTICED_MS),
  ]);
  const header = ["Open questions", "Next item", "Slowest", "First item", "All counted", `Under ${UNNOTICED_MS} ms`];
  console.log(table(header, rows));
} finally {
  await browser.close();
  await rm(folder, { recursive: true });
}
