import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { flow, HEADER, project } from "./harness.ts";

const echo = flow("echo");

/** The arguments of the command that was printed for resuming, as a shell reads them. */
function printedResume(stderr) {
  const [, words] = /^ {2}loopwright (resume .*)$/m.exec(stderr);
  return execFileSync("sh", ["-c", `printf '%s\\n' ${words}`], { encoding: "utf8" })
    .trimEnd()
    .split("\n");
}

describe("input", () => {
  test("comes from JSON, a file or stdin alike, and the result alone goes to stdout", async () => {
    const { cli, file } = project();
    const saved = file("in.json", '\ufeff{\r\n  "text": "é"\r\n}\r\n\r\n');
    for (const [input, stdin] of [['{"text":"é"}'], [saved], ["-", '{"text":"é"}']]) {
      const { code, stdout, stderr } = await cli(["run", echo, "--input", input], { stdin });
      expect([code, JSON.parse(stdout)]).toEqual([0, { text: "é", seen: ["first", "second"] }]);
      expect(stderr).toMatch(/✓ first .*\n✓ second .*\nDone · 2 steps/);
    }
  });

  test("--set reads each value as the state's schema wants it, on top of --input", async () => {
    const sets = ["text=1984", "n=1984", "flag=false", "note=null", 'tags=["a"]', "author.age=7", "anything=a=b"];
    const args = ["run", echo, "-i", '{"author":{"name":"Ann"},"n":1}', ...sets.flatMap((set) => ["--set", set])];
    expect(JSON.parse((await project().cli(args)).stdout)).toMatchObject({
      text: "1984",
      n: 1984,
      flag: false,
      note: null,
      tags: ["a"],
      author: { name: "Ann", age: 7 },
      anything: "a=b",
    });
  });

  test.each([
    [["--input", "{text: 1}"], "--input is not valid JSON"],
    [["--input", "[1]"], "must hold one JSON object"],
    [["--input", "-"], "stdin must hold one JSON object"],
    [["--input", "missing.json"], "Cannot read missing.json: there is no such file"],
    [["--input", '{"n": 12345678901234567891}'], "too large to keep exactly"],
    [["--input", `{"anything":${"[".repeat(50_000)}${"]".repeat(50_000)}}`], "nested past the limit of 200"],
    [["--set", "text"], "--set takes key=value"],
    [["--set", "txet=a"], 'Did you mean "text"?'],
    [["--set", "n=007"], "invalid_input"],
    [["--set", "__proto__.x=1"], "cannot set"],
    [["--set", "text=a", "--set", "text.b=c"], '"text" is not an object'],
    [["--set", "tags=a,b"], `Write it as JSON, such as --set 'tags=["a", "b"]'`],
    [["--text", "a"], "Input goes in --set"],
    [["--model", "gpt-4o"], "does not start with a provider"],
    [["--model", "opnai/gpt-4o"], 'Did you mean "openai/gpt-4o"?'],
    [["--max-steps", "1.5"], "a whole number from 1"],
    [["--budget", "5"], "such as totalTokens=50000"],
    [["--inptu", "{}"], "Did you mean --input?"],
    [["--task-queue", "q"], "need --temporal"],
    [["--store", "mysql://db"], "mysql:// is neither"],
  ])("a mistake is refused with its cause, and nothing runs (%#)", async (args, message) => {
    const { cli } = project();
    const { code, stdout, stderr } = await cli(["run", echo, ...args]);
    expect([code, stdout]).toEqual([2, ""]);
    expect(stderr).toContain(message);
    expect(stderr).not.toMatch(/✓|\n\s+at /);
  });

  test("a workflow that needs input and gets none says how to give it", async () => {
    const { code, stderr } = await project().cli(["run", flow("ask")]);
    expect([code, stderr]).toEqual([2, expect.stringMatching(/kinds.*\nGive input with --set/)]);
  });

  test("a file that is not UTF-8, or is over the limit, is refused", async () => {
    const { cli, file } = project();
    const latin = await cli(["run", echo, "-i", file("in.json", Buffer.from('{"text":"é"}', "latin1"))]);
    expect(latin.stderr).toContain("Save it as UTF-8");
    const huge = await cli(["run", echo, "-i", "-"], { stdin: Buffer.alloc(100_000_001) });
    expect(huge.stderr).toContain("over the limit of 100 MB");
  });

  test("a password in an argument is refused without being repeated", async () => {
    const url = "postgres://ann:s3cret@db.invalid/runs";
    for (const args of [["--store", url], [`--stor=${url}`], ["--store", "postgres://db.invalid/?password=s3cret"]]) {
      const { code, stderr } = await project().cli(["runs", ...args]);
      expect(code).toBe(2);
      expect(stderr).not.toContain("s3cret");
    }
  });
});

describe("output", () => {
  const hostile = "throw \x1b]0;title\x07\x1b[2J\r\x9b31m\u202e";

  test("control characters never reach the terminal, and JSON keeps them exactly", async () => {
    const { cli } = project();
    const failed = await cli(["run", echo, "--set", `text=${hostile}`, "--id", "r", "--json"]);
    expect(JSON.parse(failed.stdout)).toMatchObject({
      status: "failed",
      state: { text: hostile },
      error: { code: "node_failed", node: "second" },
    });
    const asked = await cli([
      "run",
      flow("ask"),
      "-i",
      JSON.stringify({ kinds: ["text"], data: { [hostile]: hostile } }),
    ]);
    for (const { stdout, stderr } of [failed, asked, await cli(["show", "r", "--state"])]) {
      expect(stdout + stderr).toContain("\\u001b[2J");
      expect(stdout + stderr).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
    }
  });

  test("a terminal gets colour unless NO_COLOR is set, and --quiet leaves only the result", async () => {
    const { cli } = project();
    expect((await cli(["run", echo], { columns: 80 })).stderr).toContain("\x1b[32m");
    expect((await cli(["run", echo], { columns: 80, env: { NO_COLOR: "1" } })).stderr).not.toMatch(/\[\d+m/);
    expect(await cli(["run", echo, "-q"], { columns: 80 })).toMatchObject({
      stdout: "seen:\n  - first\n  - second\n",
      stderr: "",
    });
  });

  test("live progress shows the count and the streamed text, within a narrow window", async () => {
    const { start, file } = project();
    const source = file(
      "flow.ts",
      `${HEADER} import { generate } from "loopwright/nodes";
      const model = ({ onDelta }) => {
        onDelta({ text: "discarded" });
        onDelta({ reset: true });
        onDelta({ text: "検索".repeat(40) + " so far" });
        return new Promise(() => {});
      };
      export default workflow({ name: "w", state: z.object({ out: z.array(z.json()).default([]) }), start: "fan",
        nodes: { fan: each({ items: () => [0, 1, 2], run: (n, _, ctx) => n && generate({ model, prompt: "p", ctx }), into: "out" }) },
        edges: { fan: "end" } });`,
    );
    const running = start(["run", source], { columns: 30, env: { NO_COLOR: "1" } });
    await running.sees("1 of 3\n  1: …検索検索検索検索 so far\n  2: …検索検索検索検索 so far\n");
    running.interrupt();
    expect((await running.done).code).toBe(130);
  });

  test("draw marks a stored run, and writes Mermaid text to a file", async () => {
    const { cli, dir } = project();
    await cli(["run", echo, "--id", "r"]);
    const to = join(dir, "deep", "flow.mmd");
    await cli(["draw", echo, "--run", "r", "--direction", "LR", "-o", to]);
    expect(readFileSync(to, "utf8")).toMatch(/^flowchart LR.*visited/s);
    expect((await cli(["draw", echo, "-o", "flow.gif"])).code).toBe(2);
    expect((await cli(["draw", flow("ask"), "--run", "r"])).stderr).toContain('belongs to workflow "echo"');
  });
});

describe("stopping and going on", () => {
  test("with no terminal, a question exits 3 and prints a command that takes the answer", async () => {
    const { cli } = project();
    const paused = await cli(["run", flow("ask"), "-s", 'kinds=["text"]', "--id=-it's $(odd)"]);
    expect([paused.code, paused.stdout]).toEqual([3, ""]);
    expect(paused.stderr).toContain("? Which text?");
    const [resume, ...rest] = printedResume(paused.stderr);

    const refused = await cli([resume, "--answer", "x", "--json", ...rest]);
    expect([refused.code, JSON.parse(refused.stdout).status]).toEqual([2, "paused"]);
    const done = await cli([resume, "--answer", "42", ...rest], { env: { LOOPWRIGHT_STORE: undefined } });
    expect(JSON.parse(done.stdout).answers).toEqual(["42"]);
    expect((await cli([resume, ...rest])).stderr).toContain("[run_finished]");
  });

  test("several questions are answered by id, some at a time, and false is an answer", async () => {
    const { cli } = project();
    const { id, questions } = JSON.parse(
      (await cli(["run", flow("ask"), "-s", 'kinds=["number","boolean"]', "--json"])).stdout,
    );
    const resume = (...args) => cli(["resume", flow("ask"), id.slice(0, 8), ...args]);
    expect((await resume("--answers", JSON.stringify({ [questions[0].id]: 3 }))).code).toBe(3);
    expect(await resume("--answer", "false")).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(questions[1].id),
    });
    expect(
      JSON.parse((await resume("--answers", JSON.stringify({ [questions[1].id]: false }))).stdout).answers,
    ).toEqual([3, false]);
  });

  test("at a limit, the printed command raises it", async () => {
    const { cli, file } = project();
    const source = file(
      "flow.ts",
      `${HEADER} const spend = (_, ctx) => ctx.record("call", () => ctx.count({ calls: 1 }));
      export default workflow({ name: "w", state: z.object({}), start: "a",
        nodes: { a: spend, b: spend, c: spend, d: spend }, edges: { a: "b", b: "c", c: "d", d: "end" } });`,
    );
    for (const [limits, raised] of [
      ["--max-steps 2 --budget calls=9", "--max-steps 4 --budget calls=9"],
      ["--max-steps 9 --budget calls=1.5 --budget other=1", "--max-steps 9 --budget calls=4 --budget other=1"],
    ]) {
      const stopped = await cli(["run", source, ...limits.split(" ")]);
      expect([stopped.code, stopped.stderr]).toEqual([1, expect.stringContaining(`${raised}\n`)]);
      expect((await cli(printedResume(stopped.stderr))).code).toBe(0);
    }
  });

  test("fork starts from an old step with an edited state", async () => {
    const { cli } = project();
    await cli(["run", echo, "-i", '{"text":"throw","author":{"name":"Ann"}}', "--id", "old"]);
    const edits = ["--edit", '{"text":"fine"}', "--set", "author.age=3"];
    const { stdout } = await cli(["fork", echo, "old", "--after", "1", ...edits, "--id", "new"]);
    expect(JSON.parse(stdout)).toEqual({ text: "fine", author: { name: "Ann", age: 3 }, seen: ["first", "second"] });
    expect((await cli(["show", "new"])).stdout).toContain("forked from old after 1 step");
  });
});
