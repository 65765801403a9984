// biome-ignore-all lint/suspicious/noTemplateCurlyInString: config files write variables that way
import { writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import fc from "fast-check";
import { connectMcp } from "loopwright/mcp";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { folder, listen, newOverHttp, oldWith, use } from "./setup.ts";

afterEach(() => vi.unstubAllEnvs());

async function open(content, name = "mcp.json", beside = {}) {
  const text = typeof content === "string" || Buffer.isBuffer(content) ? content : JSON.stringify(content, null, 2);
  const root = folder({ [name]: text, ...beside });
  const mcp = await connectMcp(join(root, name));
  onTestFinished(mcp.close);
  return { ...mcp, root, ids: mcp.capabilities.map(({ id }) => id) };
}
const envOf = async ({ capabilities }) => JSON.parse((await use(capabilities, "s__env")).result);

describe("files that people already have", () => {
  test("aJent's list, with a command as a list", async () => {
    const { command, args } = oldWith(["env"]);
    const mcp = await open({
      mcp_servers: [
        { name: "s", command: [command, ...args], env: { PORT: 80, ON: true }, enabled: true, timeout_ms: 20_000 },
        { name: "far", url: (await newOverHttp()).url, headers: {}, cwd: null },
        { name: "off", command: ["no-such-program"], enabled: false },
      ],
    });
    expect(mcp.ids).toEqual(["s", "far"]);
    expect(await envOf(mcp)).toMatchObject({ PORT: "80", ON: "true" });
  });

  test("an editor's, with variables, an env file and its other settings", async () => {
    vi.stubEnv("DEMO_COLOUR", "green ${NOT_AGAIN}");
    const env = {
      PLAIN: "${DEMO_COLOUR}",
      PREFIXED: "very ${env:DEMO_COLOUR}",
      DEFAULT: "${DEMO_UNSET:-blue}",
      PLACES: "${workspaceFolder} ${userHome}",
      TEXT: "$${DEMO_COLOUR} pa$$word$& // not a comment",
    };
    const servers = {
      s: { type: "stdio", ...oldWith(["env"]), env, envFile: "${workspaceFolder}/.env", timeout: 60, autoApprove: [] },
      off: { url: "${DEMO_UNSET}", disabled: true, oauth: {} },
    };
    const beside = { ".env": '\ufeffFROM_FILE="a b"\r\n# note\r\nPLAIN=loses\r\n' };
    const mcp = await open({ inputs: [], globalShortcut: "", servers }, ".vscode/mcp.json", beside);
    expect(await envOf(mcp)).toMatchObject({
      PLAIN: "green ${NOT_AGAIN}",
      PREFIXED: "very green ${NOT_AGAIN}",
      DEFAULT: "blue",
      PLACES: `${mcp.root} ${homedir()}`,
      TEXT: "${DEMO_COLOUR} pa$$word$& // not a comment",
      FROM_FILE: "a b",
    });
  });

  test("with a byte order mark, CRLF, comments, trailing commas and other hosts' spellings", async () => {
    const { url } = await newOverHttp();
    const text = `\ufeff// Mine\n\n{ "mcpServers": { /* two */\n
      "a": { "type": "streamable-http", "serverUrl": "${url}", "env": {}, "description": "x", },
      "__proto__": { "httpUrl": "${url}", "timeout": 30000, "tools": ["*",], }, // last\n}, } // end`;
    expect((await open(text.replaceAll("\n", "\r\n"))).ids).toEqual(["a", "__proto__"]);
  });

  test("with no servers, and by a file URL", async () => {
    const path = join(folder({ "mcp.json": '{ "mcpServers": {} }' }), "mcp.json");
    expect((await connectMcp(pathToFileURL(path))).capabilities).toEqual([]);
  });
});

describe("what cannot be read is refused with its cause", () => {
  test.each([
    ["", /is empty/],
    ["```json\n{}\n```", /code fence/],
    ["[]", /no "mcpServers", "servers" or "mcp_servers"/],
    ['{ "mcpservers": {} }', /no "mcpServers"/],
    ['{ "mcpServers": {}, "servers": {} }', /both "mcpServers" and "servers"/],
    ['{ "mcpServers": {}, "disabledServers": ["a"] }', /"disabledServers" .* would be ignored/],
    ['{ "mcpServers": {}, "b": { "command": "x", "args": [] } }', /"b" .* would be ignored/],
    ['{ "mcpServers": {\n"a": {},\n"a": {} } }', /line 3: "a" appears twice/],
    ['{ "mcpServers": {\n"a": {}\n"b": {} } }', /line 3: .*missing comma/],
    ['{ "mcpServers": {\n"a": {} }\n', /line 2: the file ends before/],
    ['{ "mcpServers": {\n"a": { "cwd": "C:\\Data" } } }', /line 2: a backslash in text must be doubled/],
    ['{ "mcpServers": {\n"a": { "cwd": "C:\\users" } } }', /line 2: a backslash in text must be doubled/],
    ["{ “mcpServers”: {} }", /curly quotes/],
    ["{ mcpServers: {} }", /straight double quotes/],
    ['{ "mcpServers": process.env }', /not JSON/],
    ['{ "mcpServers": {} }, { "servers": {} }', /not JSON/],
    ['{ "mcp_servers": [{ "command": ["x"] }] }', /Server 1 .* needs a "name"/],
    ['{ "mcp_servers": [{ "name": "a", "enabled": false }, { "name": "a" }] }', /"a" .* appears twice/],
    [Buffer.from('\ufeff{ "mcpServers": {} }', "utf16le"), /Save the file as UTF-8/],
  ])("the file %j", async (content, cause) => {
    await expect(open(content)).rejects.toThrow(cause);
  });

  const command = "no-such-program";
  const url = "https://server.invalid/mcp";
  test.each([
    [{}, /exactly one of "command".* and "url"/],
    [{ command, url }, /exactly one of/],
    [{ command, arg: [] }, /MCP server "s" of .*mcp.json has no option "arg". Did you mean "args"/],
    [{ command, args: "-y x" }, /"args" must be a list/],
    [{ command: [] }, /"command" must name a program/],
    [{ command, disabled: "true" }, /"disabled" must be true or false/],
    [{ command, disabled: true, enabled: true }, /contradict/],
    [{ command, type: "http" }, /type "http" does not go with "command"/],
    [{ command, cwd: "no-such-folder" }, /"cwd" must be a folder that exists/],
    [{ command, timeout: 3000 }, /could be seconds or milliseconds/],
    [{ command, timeoutMs: 5, timeout_ms: 6 }, /mean the same but differ/],
    [{ command, env: { V: 1.1 } }, /"env.V" must be text, in quotes/],
    [{ command, env: { K: "${DEMO_UNSET}" } }, /"env.K" uses the environment variable DEMO_UNSET, which is not set/],
    [{ command, env: { K: "${input:key}" } }, /\$\{input:key\}, which cannot be filled in/],
    [{ command, env: { K: "${OPEN" } }, /never closed/],
    [{ command, env: { K: "$DEMO_KEY" } }, /Write it as \$\{DEMO_KEY\}/],
    [{ url, type: "ws" }, /"type" must be "stdio", "http" or "sse"/],
    [{ url, env: { K: "v" } }, /"env" has no effect/],
    [{ url: "server.invalid:80/mcp" }, /must start with http/],
    [{ url: "https://me:pw@server.invalid" }, /must not hold a password/],
    [{ url, headers: { Key: "a\nb" } }, /header "Key" has a character/],
    [{ url, constructor: 1 }, /has no option "constructor"/],
  ])("the entry %j", async (entry, cause) => {
    await expect(open({ mcpServers: { s: entry } })).rejects.toThrow(cause);
  });

  test("a missing file, or a wrong argument", async () => {
    await expect(connectMcp(join(folder(), "none.json"))).rejects.toThrow(/There is no MCP config file at/);
    await expect(connectMcp(undefined)).rejects.toThrow(/takes a file's path, or a config/);
    await expect(connectMcp({ mcpServer: {} })).rejects.toThrow(/Did you mean "mcpServers"/);
  });

  test("a file past a limit on size, nesting or servers", async () => {
    await expect(open(" ".repeat(8 * 1024 * 1024 + 1))).rejects.toThrow(/limit of 8 MiB/);
    await expect(open("[".repeat(1_000_000))).rejects.toThrow(/limit of 64 levels/);
    await expect(open("-+".repeat(1_000_000))).rejects.toThrow(/line 1: this is not valid JSON/);
    const mcp_servers = Array.from({ length: 201 }, (_, n) => ({ name: `s${n}`, enabled: false }));
    await expect(open({ mcp_servers })).rejects.toThrow(/201 servers .* limit of 200/);
  });
});

describe("fuzzed files", () => {
  const MARKS = [..."{}[](),:\"'\\/*$ a1\n", "//", "/*", "*/", "${"];
  const noise = fc.array(fc.constantFrom(...MARKS), { maxLength: 6 }).map((parts) => parts.join(""));

  test("any text and variable reach the server, whatever comments and commas stand around them", async () => {
    vi.stubEnv("DEMO_COLOUR", "${green}");
    const heard = [];
    const { url } = await listen((request, response) => {
      heard.push(request.headers.note);
      response.writeHead(401).end();
    });
    const path = join(folder(), "mcp.json");
    const gap = fc.constantFrom("", "\r\n", ' // "}" it\'s\n', "/* ], */");
    const property = fc.asyncProperty(noise, gap, fc.constantFrom("", ","), async (noise, gap, comma) => {
      const text = `<${noise.replaceAll("\n", "")}>`;
      const note = JSON.stringify(`${text.replaceAll("${", () => "$${")}\${DEMO_COLOUR}`);
      const entry = ['"url"', ":", `"${url}"`, ",", '"headers"', ":", "{", '"note"', ":", note, comma, "}", comma];
      writeFileSync(path, ["", '{ "servers": { "s": {', ...entry, "} } }", ""].join(gap));
      await expect(connectMcp(path)).rejects.toThrow(/HTTP 401/);
      expect(heard.splice(0)[0]).toBe(`${text}\${green}`);
    });
    await fc.assert(property, { seed: 3, numRuns: 60 });
  });

  // With no command and no URL, nothing can be started or reached, however the file is damaged.
  test("a damaged file is read or refused by name, and valid JSON is never called malformed", async () => {
    const good = '{\n "mcp_servers": [{ "name": "s", "disabled": true, "args": [1, null] }]\n}';
    const path = join(folder(), "mcp.json");
    const property = fc.asyncProperty(fc.nat(good.length), fc.nat(3), noise, async (at, lost, noise) => {
      const text = good.slice(0, at) + noise + good.slice(at + lost);
      writeFileSync(path, text);
      const outcome = await connectMcp(path).catch((error) => error);
      if (!(outcome instanceof Error)) return void expect(outcome.capabilities).toEqual([]);
      expect([outcome.name, outcome.message]).toEqual([
        expect.stringMatching(/^(Type|Workflow)Error$/),
        expect.stringContaining(path),
      ]);
      if (outcome.message.includes(", line ")) expect(() => JSON.parse(text)).toThrow();
    });
    await fc.assert(property, { seed: 3, numRuns: 300 });
  });
});
