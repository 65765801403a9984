import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { memoryStore } from "loopwright";
import { connectMcp } from "loopwright/mcp";
import { describe, expect, test, vi } from "vitest";
import * as s from "./setup.ts";

const { calling, connect, folder, isRunning, use } = s;
const names = ({ capabilities }) => capabilities.flatMap(({ tools }) => tools.map(({ name }) => name));
const pidsIn = (file) => readFileSync(file, "utf8").trim().split("\n");

/** Starts a server through a script that notes its pid, and stays its parent. */
const wrapped = ({ command, args }, pidFile) => ({
  command: "sh",
  args: ["-c", 'echo $$ >> "$0"; exec 3<&0; "$@" <&3 & echo $! >> "$0"; wait', pidFile, command, ...args],
});

describe("servers that others wrote", () => {
  test("server-filesystem: reads run, a write waits for approval, and no process is left", async () => {
    const root = folder({ "a.txt": "hello" });
    const pidFile = join(folder(), "pids");
    const mcp = await connect({
      fs: wrapped(s.node(join(s.installed("server-filesystem"), "index.js"), root), pidFile),
    });
    expect(names(mcp)).toEqual(expect.arrayContaining(["fs__read_text_file", "fs__write_file", "fs__list_directory"]));

    const reader = calling(mcp.capabilities, [
      { tool: "fs__read_text_file", args: { path: join(root, "a.txt") } },
      { tool: "fs__read_text_file", args: { path: join(root, "none.txt") } },
      { tool: "fs__read_text_file", args: { file: "a.txt" } },
    ]);
    expect((await reader.run("Go")).toolCalls).toMatchObject([
      { capability: "fs", result: "hello" },
      { error: expect.stringMatching(/ENOENT/) },
      { error: expect.stringMatching(/did not run[\s\S]*path/) },
    ]);

    const store = memoryStore();
    const path = join(root, "b.txt");
    const writer = calling(mcp.capabilities, { tool: "fs__write_file", args: { path, content: "new" } });
    const paused = await writer.run("Go", { store });
    expect([paused.status, existsSync(path)]).toEqual(["paused", false]);
    await writer.resume(paused.id, { store, answer: true });
    expect(readFileSync(path, "utf8")).toBe("new");

    expect(pidsIn(pidFile).filter(isRunning)).toHaveLength(2);
    await mcp.close();
    expect(pidsIn(pidFile).filter(isRunning)).toEqual([]);
  });

  test.each(["stdio", "http", "sse"])("server-everything over %s: results and a form", async (type) => {
    const pidFile = join(folder(), "pids");
    const { capabilities, close } = await connect({
      all:
        type === "stdio"
          ? wrapped(s.node(join(s.installed("server-everything"), "index.js")), pidFile)
          : { type, url: (await s.everythingOverHttp(type)).url },
    });
    expect(names({ capabilities })).not.toContain("all__simulate-research-query");
    expect((await use(capabilities, "all__get-sum", { a: 2, b: 3 })).result).toBe("The sum of 2 and 3 is 5.");
    expect((await use(capabilities, "all__get-tiny-image")).result).toMatch(/\[image\/png, \d+ bytes, not shown\]/);
    const weather = await use(capabilities, "all__get-structured-content", { location: "Chicago" });
    expect(Object.keys(JSON.parse(weather.result))).toContain("temperature");

    const onQuestion = vi.fn(() => ({
      name: "Test",
      titledMultipleSelectEnum: ["fish-2"],
      titledSingleSelectEnum: "hero-2",
    }));
    const form = await use(capabilities, "all__trigger-elicitation-request", {}, { onQuestion });
    expect(form.result).toMatch(/Name: Test[\s\S]*Favorite Integer: 42[\s\S]*fish-2/);
    expect(onQuestion.mock.calls[0][0].schema.anyOf[0]).toMatchObject({
      required: ["name"],
      properties: { name: { description: "Your full, legal name" } },
    });
    await close();
    if (type === "stdio") expect(pidsIn(pidFile).filter(isRunning)).toEqual([]);
  });

  test("an old HTTP session is opened again when the server forgets it, and ended on close", async () => {
    const { url, sessions } = await s.everythingOverHttp("http");
    const { capabilities, close } = await connect({ all: { url } });
    sessions.clear();
    const echoes = ["a", "b", "c"].map((message) => ({ tool: "all__echo", args: { message } }));
    const { toolCalls } = await calling(capabilities, echoes).run("Go");
    expect(toolCalls.map(({ result, error }) => result ?? error)).toEqual(["Echo: a", "Echo: b", "Echo: c"]);
    expect(sessions.size).toBe(1);
    await close();
    expect(sessions.size).toBe(0);
  });
});

describe("a server of the new revision only", () => {
  test.each(["stdio", "http"])("over %s: reads run and a write waits for approval", async (type) => {
    const entry = type === "stdio" ? s.newOverStdio() : { url: (await s.newOverHttp()).url };
    const { capabilities, close } = await connect({ new: entry });
    expect(capabilities[0].instructions).toContain("Be brief.");
    const store = memoryStore();
    const writer = calling(capabilities, { tool: "new__save", args: { note: "milk" } });
    const { id, status } = await writer.run("Go", { store });
    expect([status, (await use(capabilities, "new__notes")).result]).toEqual(["paused", ""]);
    await writer.resume(id, { store, answer: true });
    expect((await use(capabilities, "new__notes")).result).toBe("milk");

    const pid = (await use(capabilities, "new__pid")).result;
    await close();
    if (type === "stdio") expect(isRunning(pid)).toBe(false);
    expect((await use(capabilities, "new__pid")).error).toBe('MCP server "new" has been closed.');
  });

  test("gets its headers, and hears of an abort", async () => {
    const { url, world, headers } = await s.newOverHttp();
    const { capabilities } = await connect({ new: { url, headers: { Authorization: "Bearer made-up-key" } } });
    const stop = new AbortController();
    const running = use(capabilities, "new__hang", {}, { signal: stop.signal });
    await vi.waitUntil(() => world.waiting === 1, 10_000);
    stop.abort();
    await expect(running).rejects.toMatchObject({ code: "aborted" });
    await vi.waitUntil(() => world.cancelled === 1, 10_000);
    expect(new Set(headers.map((each) => each.get("authorization")))).toEqual(new Set(["Bearer made-up-key"]));
  });
});

describe("starting and closing", () => {
  test("servers that ignore the revision probe, exit on it, or start too slowly for it all connect", async () => {
    const { command, args } = s.newOverStdio();
    const slowAtFirst = '[ -e warm ] || { touch warm; sleep 2; }; exec "$0" "$1"';
    const mcp = await connect({
      deaf: s.oldWith(["a"], { onProbe: "ignore" }),
      brittle: s.oldWith(["a"], { onProbe: "exit" }),
      slow: { command: "sh", args: ["-c", slowAtFirst, command, ...args], cwd: folder(), tools: ["pid"] },
    });
    expect(names(mcp)).toEqual(["deaf__a", "brittle__a", "slow__pid"]);
  });

  test("a server behind a wrapper script that ignores every hint is still ended", async () => {
    const pidFile = join(folder(), "pids");
    const { close } = await connect({ old: wrapped(s.oldWith([], { stubborn: true }), pidFile) });
    await Promise.all([close(), close()]);
    expect(pidsIn(pidFile).filter(isRunning)).toEqual([]);
  });

  test("one that fails to start is named, with its stderr, and the others are closed", async () => {
    const pidFile = join(folder(), "pids");
    const script = `until [ -s "$0" ]; do sleep 0.05; done; printf '\\033[31mBad key %s\\n' $API_KEY >&2; exit 3`;
    const mcpServers = {
      good: s.oldWith([], { pidFile }),
      bad: { command: "sh", args: ["-c", script, pidFile], env: { API_KEY: "made-up-key" } },
    };
    await expect(connectMcp({ mcpServers })).rejects.toThrow(
      'MCP server "bad" failed to start. It ended with exit code 3. Its stderr ends:\nBad key [redacted API_KEY]',
    );
    expect(pidsIn(pidFile).filter(isRunning)).toEqual([]);
  });

  test("no part of a secret is left where a long stderr was cut", async () => {
    const bad = {
      command: "sh",
      args: ["-c", "printf '%s%3990s' $API_KEY . >&2"],
      env: { API_KEY: "made-up-0123456789" },
    };
    await expect(connectMcp({ mcpServers: { bad } })).rejects.toThrow(/stderr ends:\n\.$/);
  });

  test("other failures to start say what to fix", async () => {
    const refusing = (status) => s.listen((_, response) => response.writeHead(status).end());
    const fails = (entry) => expect(connectMcp({ mcpServers: { x: entry } })).rejects;
    await fails({ command: "no-such-program" }).toThrow(/"x" failed to start. There is no program "no-such-program"/);
    await fails({ command: "no-such-program --flag" }).toThrow(/Put any arguments in "args"/);
    await fails({ command: "sleep", args: ["60"], timeoutMs: 50 }).toThrow(/silent for 50 ms.*raise its "timeoutMs"/);
    await fails({ url: (await refusing(401)).url }).toThrow(/HTTP 401. Check the key in "headers"/);
    await fails({ url: (await refusing(404)).url }).toThrow(/HTTP 404. Check the URL's path/);
    await fails({ url: (await s.listen((request) => request.socket.destroy())).url }).toThrow(
      /connection to http.* failed/,
    );
    await fails({ url: (await s.listen(() => {})).url, type: "sse", timeoutMs: 50 }).toThrow(/silent for 50 ms/);
  });

  test("an abort while starting leaves nothing running", async () => {
    const pidFile = join(folder({ pids: "" }), "pids");
    const stop = new AbortController();
    const mcpServers = {
      mute: wrapped({ command: "sleep", args: ["60"] }, pidFile),
      far: { url: (await s.listen(() => {})).url },
    };
    const starting = connectMcp({ mcpServers }, { signal: stop.signal });
    await vi.waitUntil(() => pidsIn(pidFile).length === 2, 10_000);
    stop.abort(new Error("Enough."));
    await expect(starting).rejects.toThrow("Enough.");
    expect(pidsIn(pidFile).filter(isRunning)).toEqual([]);
  });

  test("a crash during a call is reported with its stderr, and the next call starts the server again", async () => {
    const { capabilities } = await connect({ old: s.oldWith(["crash", "ping"]) });
    expect((await use(capabilities, "old__crash")).error).toBe(
      'MCP server "old" failed on crash. It ended with exit code 7. Its stderr ends:\nout of memory',
    );
    expect((await use(capabilities, "old__ping")).result).toBe("called ping");
  });
});
