import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { mockServer } from "loopwright/testing";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { KEYS, project } from "./harness.ts";

vi.setConfig({ testTimeout: 30_000 });

async function setUp(replies, options = {}) {
  const server = await mockServer(replies, options);
  onTestFinished(server.close);
  const said = (index: number) =>
    ((server.requests.at(index)?.body.messages ?? []) as { content }[]).slice(1).map((m) => m.content);
  return { ...project(), server, said, chat: ["chat", "--model", server.modelName] };
}
const write = (path: string) => ({ tool: "write_file", args: { path, content: "tide" } });
/** A server whose tool `ask` puts a form with one field, and gives back what was filled in. */
const tools = [{ name: "ask", annotations: { readOnlyHint: true } }];
const asker = [join(import.meta.dirname, "../mcp/servers/old.mjs"), JSON.stringify({ pages: [tools] })];
const ASKING = JSON.stringify({ mcpServers: { s: { command: process.execPath, args: asker } } });
const ask = { tool: "s__ask", args: { message: "Which?" } };

describe("from a pipe", () => {
  test("remembers, survives a failed turn, and keeps stdout for the model's harmless words", async () => {
    const { cli, chat, said } = await setUp(["One \x1b[2J", new Error("The pool is dry"), "Three", "Four"]);
    const { code, stdout, stderr } = await cli(chat, { stdin: "\ufeffa\r\n\r\nb\r\nc\r\n/nope\r\n/clear\r\nd" });
    expect([code, stdout]).toEqual([1, "One \\u001b[2J\nThree\nFour\n"]);
    expect(stderr).toMatch(/error \[provider_error\]: .*The pool is dry/);
    expect(stderr).toMatch(/no command \/nope[\s\S]*In all: 1 request · \d+ tokens in · \d+ out/);
    expect([said(2), said(3)]).toEqual([["a", "One \x1b[2J", "b", expect.any(String), "c"], ["d"]]);
  });

  test("shows the cost where the price is known", async () => {
    const { cli, file, server } = await setUp(["One"]);
    const providers = { priced: { "base-url": server.url, prices: { input: 1000, output: 1000 } } };
    vi.stubEnv("LOOPWRIGHT_PROVIDERS", file("providers.json", JSON.stringify(providers)));
    onTestFinished(() => void vi.unstubAllEnvs());
    expect((await cli(["chat", "--model", "priced/m"], { stdin: "a" })).stderr).toMatch(/\d+ out · \$0\.\d+/);
  });

  test("writes only after a yes, and does not take the next message for an answer", async () => {
    const { cli, chat, dir, said } = await setUp([write("a.txt"), "Written", write("b.txt"), "Denied", "Bye"]);
    const { code, stderr } = await cli([...chat, "--files", dir], { stdin: "Write a\ny\nWrite b\nyes please\n" });
    expect([code, readFileSync(join(dir, "a.txt"), "utf8"), existsSync(join(dir, "b.txt"))]).toEqual([
      0,
      "tide",
      false,
    ]);
    expect(stderr).toMatch(/\? write_file\n {2}path: a.txt[\s\S]*✓ write_file[\s\S]*✗ write_file The call was denied/);
    expect(said(-1).at(-1)).toBe("yes please");
  });

  test("carries a stored session on", async () => {
    const { cli, chat, said } = await setUp(["One", "Two"]);
    for (const stdin of ["a", "b"]) await cli([...chat, "--session", "mine"], { stdin });
    expect(said(1)).toEqual(["a", "One", "b"]);
  });

  test("sends the flags' settings and key to --base-url", async () => {
    const { cli, server, dir } = await setUp(["Hi"], { apiKey: "rockpool" });
    const flags = `--model org/tiny --base-url ${server.url} --key-env MINE --temperature 0 --read-only --files`;
    expect((await cli(["chat", ...flags.split(" "), dir], { stdin: "a", env: { MINE: "rockpool" } })).code).toBe(0);
    expect(server.requests[0]?.body).toMatchObject({ model: "org/tiny", temperature: 0 });
    expect(JSON.stringify(server.requests[0]?.body.tools)).not.toContain("write_file");
  });

  test("takes its limits from providers.json, whose providers --help lists", async () => {
    const { cli, server, file } = await setUp([{ tool: "nope" }]);
    const entry = { "base-url": server.url, "default-model": "tiny", "max-iterations": 1 };
    vi.stubEnv("LOOPWRIGHT_PROVIDERS", file("providers.json", JSON.stringify({ mine: entry })));
    onTestFinished(() => void vi.unstubAllEnvs());
    expect((await cli(["chat", "--model", "mine"], { stdin: "a" })).stderr).toContain("Stopped after 1 model call.");
    expect((await cli(["chat", "--help"])).stdout).toMatch(/openai +OPENAI_API_KEY[\s\S]*mine +no key/);
  });

  test("uses the tools of an MCP server", async () => {
    const { cli, chat, file, dir, said } = await setUp([{ tool: "disk__list_allowed_directories" }, "Seen"]);
    const script = createRequire(import.meta.url).resolve("@modelcontextprotocol/server-filesystem/dist/index.js");
    const config = JSON.stringify({ mcpServers: { disk: { command: process.execPath, args: [script, dir] } } });
    expect((await cli([...chat, "--mcp", file("mcp.json", config)], { stdin: "Look" })).code).toBe(0);
    expect(said(1).at(-1)).toContain(dir);
  });

  test("declines a server's form, says so, and goes on", async () => {
    const { cli, chat, file, said } = await setUp([ask, "One", "Two"]);
    const { code, stdout, stderr } = await cli([...chat, "--mcp", file("mcp.json", ASKING)], { stdin: "a\nb" });
    expect([code, stdout, said(1).at(-1)]).toEqual([0, "One\nTwo\n", "Which? decline"]);
    expect(stderr).toContain('MCP server "s" asks: Which?\nDeclined');
  });

  test.each([
    ["", /Name a model/],
    ["--model opnai/x", /Did you mean "openai\/x"/],
    ["--model openai/x --temperature warm", /must be a number/],
    ["--model openai/x --files no-such-folder", /no-such-folder/],
    ["--model openai/x --mcp no-such.json", /no MCP config file/],
    ["--model openai/x --key-env UNSET", /--key-env must name/],
  ])("refuses bad usage: %s", async (flags, message) => {
    const { code, stderr } = await project().cli(["chat", ...flags.split(" ").filter(Boolean)]);
    expect([code, stderr]).toEqual([2, expect.stringMatching(message)]);
  });
});

describe("at a terminal", () => {
  test("Ctrl-C stops a reply and the chat goes on; a paste is one message; Ctrl-C at the prompt leaves", async () => {
    const stall = ({ onDelta }) => new Promise(() => onDelta({ text: "Let me think" }));
    const { start, chat, said } = await setUp([stall, "Two"]);
    const run = start(chat, { columns: 80 });
    await run.answers("> ", `a${KEYS.enter}`);
    await expect.poll(() => run.heard.stdout, { timeout: 20_000 }).toBe("Let me think");
    run.interrupt();
    await run.answers("Stopped.\n> ", `b${KEYS.enter}c${KEYS.enter}`);
    await expect.poll(() => run.heard.stderr, { timeout: 20_000 }).toMatch(/1 request.*\n.*>/);
    run.stdin.write(KEYS.ctrlC);
    expect((await run.done).code).toBe(130);
    expect(said(1)).toEqual(["a", expect.any(String), "b\nc"]);
  });

  test("a server's form is filled in or left, and the chat goes on", async () => {
    const { start, chat, file, said } = await setUp([ask, "One", ask, "Two"]);
    const run = start([...chat, "--mcp", file("mcp.json", ASKING)], { columns: 80 });
    await run.answers("> ", `a${KEYS.enter}`);
    await run.answers("word: …", KEYS.up + KEYS.enter);
    await run.answers("◆  word", `tide${KEYS.enter}`);
    await run.answers("2 requests", `b${KEYS.enter}`);
    await run.answers("word: …", KEYS.ctrlC);
    await run.answers("2 requests", `/exit${KEYS.enter}`);
    expect([(await run.done).code, said(1).at(-1), said(3).at(-1)]).toEqual([0, "Which? tide", "Which? decline"]);
  });

  test("a yes that was typed before the question approves nothing", async () => {
    function early() {
      run.stdin.write(`y${KEYS.enter}`);
      return write("a.txt");
    }
    const { start, chat, dir } = await setUp([early, "Denied"]);
    const run = start([...chat, "--files", dir], { columns: 80 });
    await run.answers("> ", `Write${KEYS.enter}`);
    await run.answers("[y/N]", KEYS.enter);
    await run.answers("2 requests", `/exit${KEYS.enter}`);
    expect([(await run.done).code, existsSync(join(dir, "a.txt"))]).toEqual([0, false]);
  });
});
