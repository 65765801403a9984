// What only a real process can show: signals, pipes, the shell, and exiting.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test, vi } from "vitest";
import { BIN, flow, project, ROOT } from "./harness.ts";

const env = { LOOPWRIGHT_STORE: "", LOOPWRIGHT_MODEL: "", FORCE_COLOR: "0" };
const spawn = (cwd, ...args) => execa("node", args, { cwd, env, reject: false });
const oneNode = (body) =>
  `import { workflow } from "loopwright"; import { z } from "zod";
  export default workflow({ name: "w", state: z.object({ text: z.string().default("") }), start: "a",
    nodes: { a: ${body} }, edges: { a: "end" } });`;

test("Ctrl-C exits 130, and a shell runs the printed command as it stands", async () => {
  const { dir, file } = project();
  file("it's a $flow!.ts", readFileSync(flow("gated")));
  const input = JSON.stringify({ log: "log", n: 4, waitFor: "gate" });
  const running = spawn(dir, BIN, "run", "it's a $flow!.ts", "-i", input, "--id", "`id` *", "--store", "my runs/a.db");
  await vi.waitFor(() => expect(existsSync(join(dir, "log"))).toBe(true), 30_000);
  running.kill("SIGINT");
  const { exitCode, stderr } = await running;
  expect(exitCode).toBe(130);

  file("gate", "");
  const resumed = await execa("sh", ["-c", stderr.split("\n").at(-1)], { cwd: dir, env });
  expect(JSON.parse(resumed.stdout).double).toBe(8);
  expect(readFileSync(join(dir, "log"), "utf8")).toBe("4\n");
});

test("a large result arrives whole and alone, though the workflow logs and keeps a timer", async () => {
  const { dir, file } = project();
  const node = `() => { console.log("noise"); setInterval(() => {}, 1000); return { text: "x".repeat(5e6) }; }`;
  const { stdout, stderr, exitCode } = await spawn(dir, BIN, "run", file("flow.ts", oneNode(node)));
  expect([exitCode, JSON.parse(stdout).text.length]).toEqual([0, 5e6]);
  expect(stderr).toContain("noise");
  expect(existsSync(join(dir, ".loopwright/runs.db"))).toBe(true);
});

test("a .mjs file that Node cannot load by itself still runs", async () => {
  const { dir, file } = project();
  file("word.ts", 'export const word: string = "typed";');
  const source = file("flow.mjs", `import { word } from "./word"; ${oneNode("() => ({ text: word })")}`);
  expect(JSON.parse((await spawn(dir, BIN, "run", source)).stdout)).toEqual({ text: "typed" });
});

test("a reader that leaves stops a batch, with no stack trace", async () => {
  const { dir, file } = project();
  const inputs = file("in.jsonl", "{}\n".repeat(500));
  const running = spawn(dir, BIN, "batch", file("flow.ts", oneNode(`() => ({ text: "x".repeat(1e5) })`)), inputs);
  running.stdout.once("data", () => running.stdout.destroy());
  const { exitCode, stderr } = await running;
  expect(exitCode).toBe(130);
  expect(stderr).toMatch(/^Interrupted · \d\d? of 500 lines done.*\nThe same command again.*$/);
});

test("a node that waits for ever on nothing is an error, not a silent exit", async () => {
  const { dir, file } = project();
  const { exitCode, stderr } = await spawn(dir, BIN, "run", file("flow.ts", oneNode("() => new Promise(() => {})")));
  expect([exitCode, stderr]).toEqual([1, expect.stringContaining("nothing is left to settle")]);
});

test("npm start's script heals two replies, loops once and saves the diagram, with no model or browser", async () => {
  const { dir } = project();
  const args = [join(ROOT, "node_modules/jiti/lib/jiti-cli.mjs"), join(ROOT, "examples/blog/start.ts")];
  const { stdout, stderr } = await execa("node", args, {
    cwd: dir,
    env: { ...env, LOOPWRIGHT_CHROMIUM: join(dir, "none") },
  });
  expect(stdout).toMatch(/scripted model.*LOOPWRIGHT_MODEL.*hermit crabs.*Picture: none/s);
  expect(stderr.match(/(?<=✓ )\w+/g)).toEqual(["plan", "write", "review", "write", "review"]);
  expect(stderr).toMatch(/plan {2}mended the reply.*review {2}reply 1 was rejected: approved/s);
  expect(readFileSync(join(dir, "out/blog.mmd"), "utf8")).toMatch(/^flowchart/);
});

// `ulimit -f` stands in for a full disk: the write that reaches the limit is short, and the next one fails.
test.each([
  ["a result", "run flow.ts --store runs.db >> full", "could not be written"],
  ["help", "--help >> full", "could not be written"],
  ["progress", "run flow.ts --store runs.db 2>> full", ""],
])("%s that a full disk cuts off exits 1", async (_, line, message) => {
  const { dir, file } = project();
  file("flow.ts", oneNode(`() => ({ text: "x".repeat(30000) })`));
  file("full", Buffer.alloc(4096 * 1024 - 20));
  const script = `ulimit -f 4096; node "$0" ${line}`;
  const { exitCode, stderr } = await execa("bash", ["-c", script, BIN], { cwd: dir, env, reject: false });
  expect([exitCode, stderr]).toEqual([1, expect.stringContaining(message)]);
});
