import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { flow, jsonLines, project } from "./harness.ts";

const gated = flow("gated");

function setUp() {
  const made = project();
  const log = join(made.dir, "log");
  const text = (inputs) => inputs.map((input) => JSON.stringify({ log, ...input })).join("\n");
  const begin = (inputs, ...args) => made.start(["batch", gated, "-", ...args], { stdin: text(inputs) });
  const begun = () => (existsSync(log) ? jsonLines(readFileSync(log, "utf8")).sort() : []);
  return { ...made, log, text, begin, begun, batch: (...args) => begin(...args).done, gate: join(made.dir, "gate") };
}
const doubles = ({ stdout }) => jsonLines(stdout).map(({ state }) => state?.double);

test("results come in input order, however the runs finish, and no more run at once than allowed", async () => {
  const { begin, begun, file, gate } = setUp();
  const running = begin([{ n: 1, waitFor: gate }, { n: 2 }, { n: 3, waitFor: gate }, { n: 4 }], "-c", "2");
  await vi.waitFor(() => expect(begun()).toEqual([1, 2, 3]), 20_000);
  expect(running.heard.stdout).toBe("");
  file("gate", "");
  expect(doubles(await running.done)).toEqual([2, 4, 6, 8]);
});

test("a bad line is reported by its number in the file, and stops no other", async () => {
  const { cli, file } = setUp();
  const inputs =
    '\ufeff{"n":1}\r\n\r\n{"n":\r\n  \r\n[1]\r\n{"m":1}\r\n{"text":"throw"}\r\n{"n":1e999}\r\n\ufeff{"n":2}';
  const { code, stdout, stderr } = await cli(["batch", flow("echo"), file("in.jsonl", inputs)]);
  expect(jsonLines(stdout).map(({ line, state, error }) => [line, error?.code ?? state.n])).toEqual([
    [1, 1],
    [3, "invalid_input"],
    [5, "invalid_input"],
    [6, "invalid_input"],
    [7, "node_failed"],
    [8, "invalid_input"],
    [9, 2],
  ]);
  expect(code).toBe(1);
  expect(stderr).toContain("line 3: The line is not valid JSON");
});

test("started again, it runs only the new lines, wherever the old ones have moved", async () => {
  const { batch, begun, cli, log } = setUp();
  await batch([{ n: 1 }, { n: 2 }, { n: 3 }]);
  const again = await batch([{ n: 3 }, { n: 4 }, { n: 1 }, { n: 1 }, { n: 2 }]);
  expect(doubles(again)).toEqual([6, 8, 2, 2, 4]);
  expect(again.stderr).toContain("5 of 5 lines done (3 earlier)");
  await cli(["batch", gated, "-"], { stdin: `{ "n": 2.0, "log": ${JSON.stringify(log)} }` });
  expect(begun()).toEqual([1, 1, 2, 3, 4]);
});

test("a result is never served to another version, model or name", async () => {
  const { batch, begun, cli, file, text } = setUp();
  await batch([{ n: 1 }]);
  await batch([{ n: 1 }], "--name", "tuesday");
  await batch([{ n: 1 }], "--model", "openai/another");
  const newer = readFileSync(gated, "utf8").replace('name: "gated",', "$& version: 2,").replace("* 2", "* 20");
  expect(doubles(await cli(["batch", file("v2.ts", newer), "-"], { stdin: text([{ n: 1 }]) }))).toEqual([20]);
  expect(begun()).toEqual([1, 1, 1, 1]);
});

test("failed and interrupted lines go on from where they stopped", async () => {
  const { begin, batch, begun, file, gate } = setUp();
  const inputs = [{ n: 1, failWithout: gate }, { n: 2, waitFor: gate }, { n: 3 }];
  const running = begin(inputs, "-c", "1");
  await vi.waitFor(() => expect(begun()).toEqual([1, 2]), 20_000);
  running.interrupt();
  const cut = await running.done;
  expect([cut.code, jsonLines(cut.stdout).map(({ status }) => status)]).toEqual([130, ["failed"]]);

  file("gate", "");
  expect(doubles(await batch(inputs))).toEqual([2, 4, 6]);
  expect(begun()).toEqual([1, 2, 3]);
});

test("a paused line exits 3, and its result is there once it has been answered", async () => {
  const { batch, cli } = setUp();
  const inputs = [{ n: 1, ask: true }, { n: 2 }];
  const paused = await batch(inputs);
  const [{ id, questions }] = jsonLines(paused.stdout);
  expect([paused.code, questions[0].prompt]).toEqual([3, "Go on?"]);
  await cli(["resume", gated, id, "--answer", "true"]);
  expect(doubles(await batch(inputs))).toEqual([2, 4]);
});

test("two batches of one file share the work, and both print every result", async () => {
  const { begin, begun, file, gate } = setUp();
  const inputs = [{ n: 1, waitFor: gate }, { n: 2 }];
  const first = begin(inputs);
  await vi.waitFor(() => expect(begun()).toEqual([1, 2]), 20_000);
  const second = begin(inputs);
  await second.sees("line 1 is held by another runner");
  file("gate", "");
  for (const { done } of [first, second]) expect(doubles(await done)).toEqual([2, 4]);
  expect(begun()).toEqual([1, 2]);
});

test("an empty file, and one with too many lines, are refused", async () => {
  const { cli } = setUp();
  expect((await cli(["batch", gated, "-"], { stdin: "\n\n" })).stderr).toContain("has no lines");
  expect((await cli(["batch", gated, "-"], { stdin: "{}\n".repeat(1_000_001) })).stderr).toContain("at most 1,000,000");
});
