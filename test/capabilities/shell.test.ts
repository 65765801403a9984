import { execFileSync, spawn } from "node:child_process";
import { chmodSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { shell } from "loopwright/nodes";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { calling, folder, isRunning, use } from "./setup.ts";

const run = (options, command, more) => use(shell(options), "run_command", { command }, more);
afterEach(() => vi.unstubAllEnvs());

describe("running", () => {
  test("gives the output and the exit code, with no input to wait for", async () => {
    const cwd = folder({ "fail.sh": "cat; echo broken >&2; exit 3" });
    expect((await run({ allow: ["pwd"], cwd }, "pwd")).result).toBe(`${cwd}\n[exit code 0]`);
    expect((await run({ allow: ["sh"], cwd }, "sh fail.sh")).result).toBe("broken\n[exit code 3]");
    expect((await run({ allow: ["no-such-program"] }, "no-such-program")).error).toMatch(/no such program/);
  });

  test("waits for approval, which is not sought for a command that cannot run", async () => {
    const cwd = folder();
    const calls = ["touch made", "mkdir made"].map((command) => ({ tool: "run_command", args: { command } }));
    const onQuestion = vi.fn(() => false);
    const { toolCalls } = await calling(shell({ allow: ["touch"], cwd }), calls).run("Go", { onQuestion });
    expect(onQuestion.mock.calls.map(([{ data }]) => data.args.command)).toEqual(["touch made"]);
    expect(toolCalls[1].error).toMatch(/must start with exactly one of: "touch"/);
    expect(readdirSync(cwd)).toEqual([]);
  });

  test("long output keeps its start and end", async () => {
    const { result } = await run({ allow: ["seq"], maxOutputChars: 20 }, "seq 1000000");
    expect(result).toBe("1\n2\n3\n4\n5\n\n[6888876 characters left out]\n9\n1000000\n[exit code 0]");
  });

  test("secrets stay out of its environment, and one given on purpose is redacted", async () => {
    vi.stubEnv("DEMO_API_KEY", "made-up-key");
    vi.stubEnv("DEMO_DATABASE", "postgres://me:made-up@db.invalid/x");
    vi.stubEnv("DEMO_COLOUR", "green");
    const cwd = folder({ "show.sh": "env | grep ^DEMO_ | sort" });
    const { result } = await run({ allow: ["sh"], cwd, env: { DEMO_TOKEN: "made-up-token" } }, "sh show.sh");
    expect(result).toBe("DEMO_COLOUR=green\nDEMO_TOKEN=[redacted DEMO_TOKEN]\n[exit code 0]");
  });

  test("no part of a secret is left where long output was cut", async () => {
    vi.stubEnv("DEMO_API_KEY", "made-up-0123456789");
    const cwd = folder({ log: `a=made-up-0123456789 ${"x".repeat(99)} made-up-0123456789;` });
    const { result } = await run({ allow: ["cat"], cwd, maxOutputChars: 30 }, "cat log");
    expect(result).toBe("a=\n[110 characters left out]\n;\n[exit code 0]");
  });

  test("bad options are refused at once", () => {
    expect(() => shell({})).toThrow(/"allow" must be a list of the commands/);
    expect(() => shell({ allow: [] })).toThrow(/"allow" must be a list of the commands/);
    expect(() => shell({ allow: [" "] })).toThrow(/"allow" must be a list of the commands/);
    expect(() => shell({ allow: ["git *"] })).toThrow(/cannot hold "git \*"/);
    expect(() => shell({ allow: ["ls"], timeout: 5 })).toThrow(/Did you mean "timeoutMs"/);
  });
});

describe("the allow list", () => {
  test.each([
    "echo a; touch made",
    "echo a && touch made",
    "echo a & touch made",
    "echo a | tee made",
    "echo a > made",
    "echo a\ntouch made",
    "echo $(touch made)",
    'echo "$(touch made)"',
    "echo `touch made`",
    'echo "`touch made`"',
    "echo <(touch made)",
    "echo $HOME",
    "echo *",
    "echo 'open",
    "./echo",
    "sub/../echo",
    "PATH=. echo",
    "echoes",
    "touch made",
    "touch ok.txt.made",
    "",
  ])("refuses %j", async (command) => {
    const cwd = folder({ echo: "#!/bin/sh\ntouch made" });
    chmodSync(join(cwd, "echo"), 0o755);
    const { error } = await run({ allow: ["echo", "touch ok.txt"], cwd }, command);
    expect(error).toMatch(/not allowed|needs a shell|never closed/);
    expect(readdirSync(cwd)).toEqual(["echo"]);
  });

  test("a file in the working folder cannot stand in for a program, but can be allowed by its path", async () => {
    const cwd = folder({ echo: "#!/bin/sh\necho impostor" });
    chmodSync(join(cwd, "echo"), 0o755);
    vi.stubEnv("PATH", `.::${process.env.PATH}`);
    expect((await run({ allow: ["echo"], cwd }, "echo real")).result).toMatch(/^real/);
    expect((await run({ allow: ["./echo"], cwd }, "./echo")).result).toMatch(/^impostor/);
  });

  test("a command that is accepted gets the arguments that a shell would give it", async () => {
    const cwd = folder();
    const [{ input, run }] = shell({ allow: ["printf"], cwd }).tools;
    const pieces = ["a", "é", " ", "\u00a0", "''", '""', "'x; $y'", '"p q"', '"\\""', '"\\$"', '"\\d"', "\\ ", "\\*"];
    pieces.push("\\\\", "'\\'", '"\'"', "'*'", '"?"', "#", "~", "=", "!", "'\n'", '"\\\n"', '"\\`"', "'", '"', "\\\n");
    const lines = fc.sample(fc.array(fc.constantFrom(...pieces), { maxLength: 5 }), { seed: 7, numRuns: 150 });
    const printing = (words) => `printf '<%s>' ${words}`;
    const accepted = lines
      .map((parts) => parts.join(""))
      .filter((words) => input.safeParse({ command: printing(words) }).success);
    expect(accepted.length).toBeGreaterThan(40);
    // One process serves for all, but for those whose last character matters at the end of a command.
    const last = accepted.filter((words) => words.endsWith("\n"));
    for (const command of [accepted.filter((words) => !last.includes(words)).join(" @ "), ...last].map(printing)) {
      const expected = execFileSync("sh", ["-c", command], { cwd, encoding: "utf8" });
      expect(await run({ command }, new AbortController()), command).toBe(`${expected}\n[exit code 0]`);
    }
  });
});

describe("the whole process tree ends", () => {
  // One child ignores SIGTERM, and one has a process group of its own.
  const script = `
    const { spawn } = require("node:child_process");
    const children = [
      spawn("sh", ["-c", "trap '' TERM; exec sleep 60"], { stdio: "inherit" }),
      spawn("sleep", ["60"], { detached: process.argv[2] !== "attached", stdio: "ignore" }),
    ];
    console.log("started");
    require("node:fs").writeFileSync("pids", [process.pid, ...children.map(({ pid }) => pid)].join(" "));`;
  const pidsIn = (cwd) => readFileSync(join(cwd, "pids"), "utf8").split(" ");
  const started = (cwd) => vi.waitFor(() => expect(pidsIn(cwd)).toHaveLength(3), 20_000);
  const gone = (cwd) => vi.waitFor(() => expect(pidsIn(cwd).filter(isRunning)).toEqual([]), 10_000);

  test("on a timeout, which reports the output so far", async () => {
    const cwd = folder({ "slow.sh": "sleep 60 & echo $$ $! > pids; echo started; wait" });
    const { error } = await run({ allow: ["sh"], cwd, timeoutMs: 500 }, "sh slow.sh");
    expect(error).toBe("The command was stopped after 500 ms. Its output so far:\nstarted\n");
    expect(pidsIn(cwd).filter(isRunning)).toEqual([]);
  });

  test("on an abort", async () => {
    const cwd = folder({ "tree.cjs": script });
    const stop = new AbortController();
    const running = run({ allow: ["node"], cwd }, "node tree.cjs", { signal: stop.signal });
    await started(cwd);
    stop.abort();
    await expect(running).rejects.toMatchObject({ code: "aborted" });
    await gone(cwd);
  });

  test("when the command exits and leaves a job in the background", async () => {
    const cwd = folder({ "leave.sh": "sleep 60 & echo $! > pids" });
    expect((await run({ allow: ["sh"], cwd }, "sh leave.sh")).result).toBe("[exit code 0]");
    await gone(cwd);
  });

  test("when the agent's own process is killed", async () => {
    const cwd = folder({ "tree.cjs": script });
    const program = `
      import { shell } from "loopwright/nodes";
      const [{ run }] = shell({ allow: ["node"], cwd: process.argv[1] }).tools;
      await run({ command: "node tree.cjs attached" }, new AbortController());`;
    const owner = spawn(process.execPath, ["--input-type=module", "-e", program, cwd], { stdio: "inherit" });
    onTestFinished(() => void owner.kill());
    await started(cwd);
    expect(pidsIn(cwd).every(isRunning)).toBe(true);
    owner.kill("SIGKILL");
    await gone(cwd);
  });
});
