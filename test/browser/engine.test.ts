import { createServer } from "node:http";
import { resolve } from "node:path";
import { build } from "esbuild";
import { expect, onTestFinished, test } from "vitest";
import { TOUR_END } from "../stores/tour.ts";
import { launch } from "./chromium.mjs";

const PROGRAM = `
  import { memoryStore, workflow } from "loopwright";
  import { z } from "zod";
  import { finishTour, tour } from "./test/stores/tour.ts";

  const spin = workflow({
    name: "spin",
    state: z.object({}),
    start: "spin",
    nodes: { spin: () => {} },
    edges: { spin: () => "spin" },
    maxSteps: Infinity,
  });
  globalThis.outcome = Promise.all([
    finishTour(tour(() => {}), memoryStore(), "run").then((run) => run.state),
    spin.stream({}, { signal: AbortSignal.timeout(30) }).result.catch((error) => error.code),
  ]);
`;

test("the engine loops, fans out, pauses, resumes and aborts in a browser", async () => {
  const stdin = { contents: PROGRAM, resolveDir: resolve(import.meta.dirname, "../..") };
  const { outputFiles } = await build({ stdin, bundle: true, write: false, platform: "browser", tsconfigRaw: {} });

  // A page on loopback is a secure context, which crypto.randomUUID needs.
  const server = createServer((_request, response) => response.setHeader("content-type", "text/html").end("<p>"));
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const browser = await launch();
  onTestFinished(async () => {
    await browser.close();
    server.close();
  });

  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}`);
  await page.addScriptTag({ content: outputFiles[0].text });
  expect(await page.evaluate("outcome")).toEqual([TOUR_END, "aborted"]);
});
