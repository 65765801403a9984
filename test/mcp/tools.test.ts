import { describe, expect, test, vi } from "vitest";
import { calling, connect, oldServer, oldWith, use } from "./setup.ts";

describe("names", () => {
  test("tools over two pages all get distinct legal names, and each reaches its own tool", async () => {
    const long = "x".repeat(89);
    const own = ["files.read", "files_read", `${long}a`, `${long}b`, "検索", "要約", "b__c"];
    const pages = [own.slice(0, 3), own.slice(3)].map((page) => page.map((name) => ({ name })));
    const { capabilities } = await connect({ a: oldServer({ pages }), a__b: oldWith(["c"]), "my a": oldWith(["c"]) });
    const names = capabilities.flatMap(({ tools }) => tools.map(({ name }) => name));
    expect(new Set(names).size).toBe(9);
    expect(names[1]).toBe("a__files_read");
    for (const name of names) expect(name).toMatch(/^[\w-]{1,64}$/);

    const calls = names.map((tool) => ({ tool }));
    const { toolCalls } = await calling(capabilities, calls, { approve: () => true }).run("Go");
    expect(toolCalls.map(({ result }) => result)).toEqual([...own, "c", "c"].map((name) => `called ${name}`));

    // A call that waits for approval must reach the same tool when the server's list has changed.
    const alone = await connect({ a: oldWith(["files.read"]) });
    expect(alone.capabilities[0].tools[0].name).toBe(names[0]);
  });

  test("the config can narrow the list, and a misspelt name there is an error", async () => {
    const entry = oldWith(["read", "write", "send"]);
    const { capabilities } = await connect({ s: { ...entry, tools: ["read", "send"], disabledTools: ["send"] } });
    expect(capabilities[0].tools.map(({ name }) => name)).toEqual(["s__read"]);
    await expect(connect({ s: { ...entry, destructive: { wrte: true } } })).rejects.toThrow(
      'MCP server "s" has no tool "wrte", which its "destructive" names. Did you mean "write"?',
    );
  });
});

describe("which tools are destructive", () => {
  const flags = async (tools, config) => {
    const { capabilities } = await connect({ s: { ...oldServer({ pages: [tools] }), ...config } });
    return capabilities[0].tools.map(({ destructive }) => destructive);
  };
  const harmless = (name) => ({ name, annotations: { readOnlyHint: true, destructiveHint: false } });

  test("all, unless the server says otherwise", async () => {
    const hints = [undefined, {}, { readOnlyHint: false }, { readOnlyHint: true, destructiveHint: true }];
    const tools = [...hints, { destructiveHint: false }].map((annotations, n) => ({ name: `t${n}`, annotations }));
    expect(await flags(tools)).toEqual([true, true, true, false, false]);
  });

  test("any whose name says so, whatever the server says", async () => {
    const loud = ["delete_file", "removeUser", "db.drop", "DROP_TABLE", "droptable", "bulkdelete", "rm", "run"];
    loud.push("run_command", "runShellCommand", "run-terminal-cmd", "exec", "execute_sql", "bash", "S3DeleteObject");
    const quiet = ["list_deleted_items", "dropbox_search", "get_workflow_run", "list_commands", "format", "show"];
    const all = [...loud, ...quiet];
    const found = await flags(all.map(harmless));
    expect(all.filter((_, index) => found[index])).toEqual(loud);
  });

  test("the config has the last word", async () => {
    const tools = [harmless("delete_draft"), harmless("read"), { name: "send" }];
    expect(await flags(tools, { destructive: { delete_draft: false, read: true } })).toEqual([false, true, true]);
    expect(await flags(tools, { destructive: false })).toEqual([false, false, false]);
    expect(await flags(tools, { destructive: true, autoApprove: ["send", "gone"] })).toEqual([true, true, false]);
  });
});

describe("calls", () => {
  test("every kind of result becomes text, and an error flag wins", async () => {
    const { capabilities } = await connect({ s: oldWith(["reply"]) });
    const reply = (result) => use(capabilities, "s__reply", { result });
    const text = (text) => [{ type: "text", text }];
    expect((await reply({ content: [], structuredContent: { n: 1 } })).result).toBe('{"n":1}');
    expect((await reply({ content: text('{ "n": 1 }'), structuredContent: { n: 1 } })).result).toBe('{ "n": 1 }');
    expect((await reply({ content: text("One row."), structuredContent: { n: 1 } })).result).toBe('One row.\n{"n":1}');
    expect((await reply({ content: [], structuredContent: { n: 1 }, isError: true })).error).toBe('{"n":1}');
    expect((await reply({ content: [], isError: true })).error).toMatch(/error, with no message/);
    const content = [
      { type: "resource", resource: { uri: "demo://a", text: "A" } },
      { type: "resource", resource: { uri: "demo://b", blob: "AAAA" } },
      { type: "resource_link", name: "C", uri: "demo://c" },
    ];
    expect((await reply({ content })).result).toBe(
      "[demo://a]\nA\n[demo://b, 3 bytes, not shown]\n[link: C, demo://c]",
    );
  });

  test("run concurrently on one server", async () => {
    const { capabilities } = await connect({ s: oldWith(["gate"]) });
    const { toolCalls } = await calling(capabilities, Array(5).fill({ tool: "s__gate", args: { count: 5 } })).run("Go");
    expect(toolCalls.map(({ result }) => result)).toEqual(Array(5).fill("through"));
  });

  test("one that reports progress outlasts the timeout, and a silent one is cancelled", async () => {
    const { capabilities } = await connect({ s: { ...oldWith(["slow", "hang", "cancelled"]), timeoutMs: 1500 } });
    const calls = [{ tool: "s__slow", args: { ticks: 40 } }, { tool: "s__hang" }];
    expect((await calling(capabilities, calls).run("Go")).toolCalls).toMatchObject([
      { result: "finished" },
      { error: expect.stringMatching(/failed on hang. It was silent for 1500 ms/) },
    ]);
    expect((await use(capabilities, "s__cancelled")).result).toBe("1");
  });

  test("a server gets only the secrets in its config, and cannot hand them to the model", async () => {
    vi.stubEnv("DEMO_API_KEY", "made-up-for-others");
    const entry = { ...oldWith(["env", "reply"]), env: { DEMO_TOKEN: "made-up-for-it" } };
    entry.args.push("postgres://me:made-up-password@db.invalid");
    const { capabilities } = await connect({ s: entry }).finally(vi.unstubAllEnvs);
    const env = JSON.parse((await use(capabilities, "s__env")).result);
    expect(env).toMatchObject({ DEMO_TOKEN: "[redacted DEMO_TOKEN]", PATH: process.env.PATH });
    expect(env).not.toHaveProperty("DEMO_API_KEY");
    const result = { content: [{ type: "text", text: "Refused made-up-password" }], isError: true };
    expect((await use(capabilities, "s__reply", { result })).error).toBe("Refused [redacted argument 3]");
  });

  test("a key in a server's arguments is redacted from its results and questions", async () => {
    const entry = oldWith(["ask"]);
    entry.args.push("--api-key", "made-up-1", "--token=made-up-2", "-e", "DEMO_SECRET=made-up-3");
    entry.args.push("--header", "Authorization: Bearer made-up-4", "--key-file", "plain-path");
    const { capabilities } = await connect({ s: entry });
    const onQuestion = vi.fn(() => false);
    const message = "made-up-1 made-up-2 made-up-3 made-up-4 plain-path";
    const { result } = await use(capabilities, "s__ask", { message }, { onQuestion });
    for (const text of [result, onQuestion.mock.calls[0][0].prompt]) {
      expect(text).toMatch(/(?:\[redacted argument [^\]]+\] ){4}plain-path/);
    }
  });
});
