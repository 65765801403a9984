// What only a real process can show: signals, pipes, the shell, and exiting.
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { mockServer } from "loopwright/testing";
import { expect, onTestFinished, test, vi } from "vitest";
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

test.each([
  ["flow.mjs", ""],
  ["flow.mjs", 'import "./typed";'],
  ["flow.js", 'await import("not-installed");'],
  ["flow.cjs", ""],
  ["flow.ts", ""],
])("%s, which throws as it loads, is executed once %s", async (name, line) => {
  const { dir, file } = project();
  file("typed.ts", "export const n: number = 1;");
  const source = `\ufeffconsole.log("executed");\r\n${line} throw new Error("No key");`;
  const { stderr } = await spawn(dir, BIN, "run", file(name, source));
  expect(stderr).toMatch(/^executed\nerror: Cannot load .*(No key|Install "not-installed")/);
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

test("npm start's script takes the model from .env, shows its text and its healing, and saves the diagram", async () => {
  const { dir, file } = project();
  const post = `${"Crabs hide under rocks, and wait there for the sea. ".repeat(7)}\u001b[2J`;
  const server = await mockServer(['["crabs"]', '["crabs", "rocks", "limpets"]', post, "Limpets clamp down."]);
  onTestFinished(server.close);
  file(".env", `LOOPWRIGHT_MODEL="${server.modelName}"`);
  const args = [join(ROOT, "node_modules/jiti/lib/jiti-cli.mjs"), join(ROOT, "scripts/start.ts")];
  const more = { LOOPWRIGHT_MODEL: undefined, LOOPWRIGHT_CHROMIUM: join(dir, "none"), LOOPWRIGHT_CACHE: dir };
  const { stdout, stderr } = await execa("node", args, { cwd: dir, env: { ...env, ...more, HF_ENDPOINT: server.url } });
  expect(stdout).toMatch(/Limpets clamp down.*It passed its review.*Picture: none/s);
  expect(stderr.match(/(?<=✓ )\w+/g)).toEqual(["plan", "write", "review", "extend", "review"]);
  expect(stderr).toMatch(/Model: .*plan {2}reply 1 was rejected.*write │ Crabs hide/s);
  expect(stdout + stderr).not.toContain("\u001b");
  expect(readFileSync(join(dir, "out/blog.mmd"), "utf8")).toMatch(/^flowchart/);
});

test(".env is read as people save it, and the real environment wins", async () => {
  const { dir, file } = project();
  const lines = [
    "\ufeffT_A=first",
    'export T_B="two # words" # a comment',
    "  ",
    "=========",
    "T_C = 'é'\r\tT_D=indented",
    "  # T_E=off",
    'T_F="a\r\n  b"',
    "T_REAL=file",
    "T_EMPTY=file",
    "# T_G=off",
  ];
  file(".env", lines.join("\r\n"));
  const node = `() => ({ text: Object.entries(process.env).filter(([name]) => /^\\W*T_/.test(name)).sort().join("|") })`;
  const options = { cwd: dir, env: { ...env, T_REAL: "real", T_EMPTY: "" } };
  const { stdout } = await execa("node", [BIN, "run", file("flow.mjs", oneNode(node))], options);
  expect(JSON.parse(stdout).text).toBe("T_A,first|T_B,two # words|T_C,é|T_D,indented|T_EMPTY,|T_F,a\n  b|T_REAL,real");
});

test("a .env that cannot be read is named, and a folder of that name is left alone", async () => {
  const [{ dir, file }, python] = [project(), project()];
  file(".env", Buffer.from("A=é", "latin1"));
  mkdirSync(join(python.dir, ".env"));
  const { exitCode, stderr } = await spawn(dir, BIN, "runs");
  expect([exitCode, stderr]).toEqual([2, expect.stringMatching(/read .env: it is not UTF-8 text. Save it as UTF-8.$/)]);
  expect((await spawn(python.dir, BIN, "runs")).exitCode).toBe(0);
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
