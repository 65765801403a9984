// What the terminal shows of a model at work: its words, and its download.
import { stripVTControlCharacters } from "node:util";
import { expect, test } from "vitest";
import { HEADER, project } from "./harness.ts";

const withNode = (node) => `${HEADER} import { text } from "loopwright/nodes"; import { existsSync } from "node:fs";
  const gate = async () => {
    while (!existsSync(new URL("gate", import.meta.url))) await new Promise((go) => setTimeout(go, 5));
  };
  export default workflow({ name: "w", state: z.object({ text: z.string().default("") }), start: "a",
    nodes: { a: ${node} }, edges: { a: "end" } });`;
const withModel = (model) =>
  withNode(`text({ model: Object.assign(${model}, { id: "mine" }), prompt: "Go", into: "text" })`);

test("--stream names the model, and prints each line before the reply has ended, as text", async () => {
  const { file, start } = project();
  const pieces = ["Hi\u001b[2J\u202e", "\n✓ do", "ne\n", ...Array(20).fill(" word")];
  const model = `async ({ onDelta }) => {
    const pieces = ${JSON.stringify(pieces)};
    for (const text of pieces) onDelta({ text });
    await gate();
    return pieces.join("");
  }`;
  const running = start(["run", file("flow.ts", withModel(model)), "--stream"]);
  await running.sees("✓ done");
  file("gate", "");
  expect((await running.done).stderr.split("\n").slice(0, 5)).toEqual([
    "· Model: mine",
    "  a │ Hi\\u001b[2J\\u202e",
    "  a │ ✓ done",
    `  a │${" word".repeat(14)}`,
    `  a │${" word".repeat(6)}`,
  ]);
});

test("--stream also prints a reply that came whole", async () => {
  const { cli, file } = project();
  const { stderr } = await cli(["run", file("flow.ts", withModel('() => "All at once."')), "--stream"]);
  expect(stderr.match(/.*│.*/g)).toEqual(["  a │ All at once."]);
});

// Two calls report the one download that they share.
const DOWNLOAD = withNode(`async (_, ctx) => {
  for (let done = 0; done <= 800e6; done += 100e6) {
    for (const id of ["x", "y"]) ctx.emit({ type: "model.download", id, model: "local/a/b", done, total: 800e6 });
    if (done === 200e6) await gate();
  }
}`);

test("a download has a bar at a terminal", async () => {
  const { file, start } = project();
  const running = start(["run", file("flow.ts", DOWNLOAD)], { columns: 80 });
  await running.sees(`${"█".repeat(5)}${"░".repeat(15)} 200 of 800 MB`);
  file("gate", "");
  expect(stripVTControlCharacters((await running.done).stderr).match(/Downloaded local\/a\/b/g)).toHaveLength(1);
});

test("a download has a line for each quarter in a log", async () => {
  const { cli, file } = project();
  file("gate", "");
  expect((await cli(["run", file("flow.ts", DOWNLOAD)])).stderr.split("\n").slice(0, 5)).toEqual([
    "↓ Downloading local/a/b, 800 MB. This happens once.",
    "  200 of 800 MB",
    "  400 of 800 MB",
    "  600 of 800 MB",
    "✓ Downloaded local/a/b",
  ]);
});
