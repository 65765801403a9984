import { execFile } from "node:child_process";
import { readdirSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { inspect, promisify } from "node:util";
import { memoryStore } from "loopwright";
import { connectMcp, login } from "loopwright/mcp";
import { filesystem, tool } from "loopwright/nodes";
import { beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { BIN, ROOT } from "../cli/harness.ts";
import { authorizationServer, protectedServer } from "./servers/oauth.ts";
import { calling, connect, everythingOverHttp, folder, use } from "./setup.ts";

beforeEach(() => {
  vi.stubEnv("XDG_CONFIG_HOME", folder());
  return () => vi.unstubAllEnvs();
});

/** A browser, whose user approves. */
const onUrl = (url) => fetch(url);
/** Where the issuer would send the browser back to. */
const callbackOf = async (url) => new URL((await fetch(url, { redirect: "manual" })).headers.get("location"));
const failure = (promise) => promise.then(expect.unreachable, (error) => error);
const node = (...args) => promisify(execFile)(process.execPath, args, { cwd: ROOT });

async function setUp(auth = "oauth") {
  const issuer = await authorizationServer();
  const server = await protectedServer(issuer);
  const servers = { desk: { url: server.url, auth } };
  const signIn = (options) => login("desk", { config: { mcpServers: servers }, onUrl, ...options });
  return { issuer, server, servers, signIn };
}

async function connected() {
  const setup = await setUp();
  const { file } = await setup.signIn();
  const { capabilities } = await connect(setup.servers);
  setup.server.world.notes.push("milk");
  return { ...setup, file, capabilities, notes: () => use(capabilities, "desk__notes") };
}

describe("signing in", () => {
  test("connecting names the command, registers nothing, and works once it has been run", async () => {
    const { issuer, servers } = await setUp();
    const config = join(folder({ "my mcp.json": JSON.stringify({ mcpServers: servers }) }), "my mcp.json");
    expect(await failure(connectMcp(config))).toMatchObject({
      code: "login_required",
      message: `MCP server "desk" needs a sign-in. Run: loopwright login desk --mcp '${config}'`,
    });
    expect(issuer.requests).toEqual([]);

    const command = node(BIN, "login", "desk", "--mcp", config);
    onTestFinished(() => void command.child.kill());
    command.child.stdout.once("data", (url) => onUrl(url.trim()));
    const { stdout, stderr } = await command;
    expect(stderr).toContain("Signed in.");
    for (const token of issuer.issued) expect(stdout + stderr).not.toContain(token);
    expect((await connect(servers)).capabilities[0].tools.length).toBeGreaterThan(0);
  });

  test("a config in code is signed in to by its URL, unless that holds a key", async () => {
    const { server, servers } = await setUp();
    await expect(connect(servers)).rejects.toThrow(`Run: loopwright login ${server.url}`);
    await login(server.url, { onUrl });
    await connect(servers);
    const { message } = await failure(connect({ desk: { url: `${server.url}?api_key=k3y-0f-desk`, auth: "oauth" } }));
    expect(message).toMatch(/needs a sign-in. Call login\("desk", { config, onUrl }\) from "loopwright\/mcp".$/);
  });

  test("only the user can read the file, and an agent cannot", async () => {
    const { file } = await connected();
    expect([file, dirname(file)].map((path) => statSync(path).mode & 0o777)).toEqual([0o600, 0o700]);
    expect(readdirSync(dirname(file))).toEqual(["credentials.json"]);
    const read = await use(filesystem({ root: dirname(file) }), "read_file", { path: "credentials.json" });
    expect(read.error).toMatch(/credential/);
  });

  test("a callback with a wrong state, or none, is refused and the wait goes on", async () => {
    const { issuer, signIn } = await setUp();
    const statuses = [];
    await signIn({
      async onUrl(url) {
        const right = await callbackOf(url);
        for (const query of [`code=${right.searchParams.get("code")}`, "code=other&state=other", "error=denied"]) {
          statuses.push((await fetch(new URL(`?${query}`, right))).status);
        }
        expect(issuer.issued).toEqual([]);
        await fetch(right);
      },
    });
    expect(statuses).toEqual([400, 400, 400]);
    expect(issuer.issued).toHaveLength(2);
  });

  test.each([
    ["comes from another issuer", { iss: "https://other.invalid" }, /issuer/i],
    ["is declined", { code: "", error: "access_denied" }, /access_denied/],
    ["has a wrong code", { code: "wrong" }, /invalid_grant/],
  ])("a sign-in that %s fails, and the earlier one stays", async (_, changes, reason) => {
    const { signIn, notes } = await connected();
    async function changed(url) {
      const back = await callbackOf(url);
      for (const [name, value] of Object.entries(changes)) back.searchParams.set(name, value);
      await fetch(back);
    }
    await expect(signIn({ onUrl: changed })).rejects.toThrow(reason);
    expect(await notes()).toMatchObject({ result: "milk" });
  });

  test("an abort ends the wait and frees the port", async () => {
    const { signIn } = await setUp();
    const stop = new AbortController();
    let back: URL;
    async function leave(url) {
      back = await callbackOf(url);
      stop.abort(new Error("Left."));
    }
    await expect(signIn({ onUrl: leave, signal: stop.signal })).rejects.toThrow("Left.");
    await expect(fetch(back)).rejects.toThrow("fetch failed");
  });

  test("a page that is no web page is never shown", async () => {
    const { issuer, signIn } = await setUp();
    issuer.metadata = { authorization_endpoint: "editor://open/authorize" };
    await expect(signIn({ onUrl: expect.unreachable })).rejects.toThrow("not at an https:// address");
  });

  test("a client that was registered by hand signs in, and its secret goes to no other issuer", async () => {
    const { issuer, server, servers, signIn } = await setUp();
    issuer.metadata = { registration_endpoint: undefined };
    await expect(signIn()).rejects.toThrow('give "auth": { "clientId"');
    issuer.clients.set("ours", { client_secret: "s3cret-of-ours" });
    servers.desk.auth = { clientId: "ours", clientSecret: "s3cret-of-ours" };
    await signIn();
    issuer.valid.clear();
    await connect(servers);

    server.issuer = await authorizationServer();
    await expect(signIn()).rejects.toThrow(`is for ${issuer.origin}, but it now names ${server.issuer.origin}`);
  });

  test.each([
    [{ url: "http://desk.invalid/mcp", auth: "oauth" }, "must start with https://"],
    [{ url: "https://desk.invalid", auth: "OAuth2" }, '"auth" must be "oauth"'],
    [{ url: "https://desk.invalid", auth: { clientID: "a" } }, '"auth" must be "oauth"'],
    [{ url: "https://desk.invalid", auth: { clientSecret: "a" } }, 'needs a "clientId"'],
    [{ url: "https://desk.invalid", auth: "oauth", headers: { authorization: "a" } }, "Remove one"],
    [{ command: "desk", auth: "oauth" }, '"auth" has no effect'],
    [{ url: "https://desk.invalid" }, "has no sign-in"],
  ])("%j is refused", async (desk, problem) => {
    const options = { config: { mcpServers: { desk } }, onUrl, fetch: expect.unreachable };
    await expect(login("desk", options)).rejects.toThrow(problem);
  });

  test("a misspelt name gets the nearest", async () => {
    const { servers } = await setUp();
    await expect(login("dezk", { config: { mcpServers: servers }, onUrl })).rejects.toThrow('Did you mean "desk"?');
  });

  test("an SSE server asks for a sign-in too, and gets the token", async () => {
    const { server, issuer, signIn } = await setUp();
    const everything = await everythingOverHttp("sse");
    server.intercept = (request) => {
      const { pathname, search } = new URL(request.url);
      const { method, body, signal } = request;
      const headers = { "content-type": "application/json" };
      return fetch(new URL(pathname + search, everything.url), { method, body, headers, signal, duplex: "half" });
    };
    const servers = { desk: { url: server.url, type: "sse", auth: "oauth", tools: ["echo"] } };
    await expect(connect(servers)).rejects.toThrow("needs a sign-in");
    await signIn({ config: { mcpServers: servers } });
    const { capabilities } = await connect(servers);
    issuer.valid.clear();
    expect(await use(capabilities, "desk__echo", { message: "hi" })).toMatchObject({ result: "Echo: hi" });
    issuer.valid.clear();
    issuer.refreshTokens.clear();
    await expect(use(capabilities, "desk__echo", { message: "hi" })).rejects.toThrow("needs a sign-in");
  });
});

describe("tokens", () => {
  test("calls that are refused together refresh once", async () => {
    const { issuer, notes } = await connected();
    issuer.valid.clear();
    expect(await Promise.all([notes(), notes(), notes()])).toMatchObject(Array(3).fill({ result: "milk" }));
    expect(issuer.refreshes).toBe(1);
  });

  test("an expired token is refreshed before it is sent", async () => {
    const { issuer, server, servers, signIn } = await setUp();
    issuer.expiresIn = 0;
    await signIn();
    issuer.expiresIn = 3600;
    await connect(servers);
    expect(new Set(server.tokens)).toEqual(new Set([issuer.issued[2]]));
  });

  test("two processes that are refused together refresh once", async () => {
    const { issuer, server, servers, signIn } = await setUp();
    await signIn();
    const held = [];
    server.intercept = (_, token) =>
      token === issuer.issued[0]
        ? new Promise((release) => {
            if (held.push(release) === 2) for (const each of held) each(new Response(null, { status: 401 }));
          })
        : undefined;
    const program = `import { connectMcp } from "loopwright/mcp";
      await (await connectMcp(${JSON.stringify({ mcpServers: servers })})).close();`;
    await Promise.all([1, 2].map(() => node("--input-type=module", "-e", program)));
    expect([held.length, issuer.refreshes]).toEqual([2, 1]);
  });

  test("an issuer that is down does not end the sign-in", async () => {
    const { issuer, notes } = await connected();
    issuer.valid.clear();
    issuer.isDown = true;
    expect((await notes()).error).toContain(`could not be refreshed at ${issuer.origin}`);
    issuer.isDown = false;
    expect(await notes()).toMatchObject({ result: "milk" });
  });

  test("a token goes to no other server, by name, path or redirect, and to no other issuer", async () => {
    const { issuer, server, notes } = await connected();
    const other = await protectedServer(issuer);
    for (const url of [other.url, `${server.url}/other`]) {
      await expect(connect({ desk: { url, auth: "oauth" } })).rejects.toThrow("needs a sign-in");
    }
    server.intercept = () => Response.redirect(other.url, 307);
    expect(await notes()).toHaveProperty("error");
    expect(other.tokens).toEqual([]);

    server.issuer = await authorizationServer();
    await expect(notes()).rejects.toThrow("needs a sign-in");
    expect(server.issuer.requests).toEqual([]);
  });

  test("a token that the server repeats reaches no result, event or error", async () => {
    const { issuer, server, servers, capabilities } = await connected();
    const events = [];
    const notes = () => use(capabilities, "desk__notes", {}, { onEvent: (event) => events.push(event) });
    server.world.notes = [...issuer.issued];
    expect((await notes()).result).toBe("[redacted key],[redacted key]");
    server.intercept = (_, token) => new Response(`Cannot use ${token}`, { status: 500 });
    expect((await notes()).error).toContain("Cannot use [redacted key]");
    const shown = inspect([events, await failure(connect(servers))], { depth: null });
    expect(shown).toContain("tool.end");
    for (const token of issuer.issued) expect(shown).not.toContain(token);
  });

  test.each(["", "{", "null", '{"grant":{"tokens":7}}'])("a file that holds %j asks for a sign-in", async (text) => {
    const { file, notes, signIn } = await connected();
    writeFileSync(file, text);
    await expect(notes()).rejects.toThrow("needs a sign-in");
    await signIn();
    expect(await notes()).toMatchObject({ result: "milk" });
  });
});

describe("a run that needs a sign-in", () => {
  const save = (note) => ({ tool: "desk__save", args: { note } });

  test("fails with the command, lets other calls end, and resumes with the further scope", async () => {
    const { issuer, server, capabilities, signIn } = await connected();
    const run = vi.fn(() => sleep(200, "paid"));
    const pay = tool({ name: "pay", description: "Pays", input: z.object({}), destructive: true, run });
    const clerk = calling(capabilities, [save("eggs"), { tool: "pay", args: {} }, save("tea")], { tools: [pay] });
    const options = { store: memoryStore(), approve: () => true };
    const error = await failure(clerk.run("Go", { ...options, id: "one" }));
    expect(error.message).toContain(`needs a sign-in. Run: loopwright login ${server.url}`);
    expect(error.cause.code).toBe("login_required");
    await expect(clerk.resume("one", options)).rejects.toThrow("needs a sign-in");

    await signIn();
    expect([...issuer.valid.values()].at(-1)).toBe("read write");
    const { status, toolCalls } = await clerk.resume("one", options);
    expect([status, toolCalls.filter((call) => call.error)]).toEqual(["done", []]);
    expect(server.world.notes.toSorted()).toEqual(["eggs", "milk", "tea"]);
    expect(run).toHaveBeenCalledOnce();
  });

  test("fails from inside another agent's tool, once its sign-in has ended", async () => {
    const { issuer, server, capabilities, signIn } = await connected();
    issuer.valid.clear();
    issuer.refreshTokens.clear();
    const inner = calling(capabilities, { tool: "desk__notes", args: {} });
    const ask = inner.asTool({ name: "ask", description: "Asks" });
    const outer = calling([], { tool: "ask", args: { prompt: "Go" } }, { tools: [ask] });
    const store = memoryStore();
    await expect(outer.run("Go", { store, id: "one" })).rejects.toThrow("loopwright login");
    await signIn();
    expect((await outer.resume("one", { store })).toolCalls).toMatchObject([{ result: "done" }]);
    expect(server.tokens.at(-1)).toBe(issuer.issued[2]);
  });

  test("keeps the question of a call beside it", async () => {
    const { server, capabilities, signIn } = await connected();
    const run = async (_, ctx) => {
      await sleep(200);
      return ctx.ask("colour", { prompt: "Which colour?", schema: z.string() });
    };
    const pick = tool({ name: "pick", description: "Picks", input: z.object({}), run });
    const clerk = calling(capabilities, [save("eggs"), { tool: "pick", args: {} }], { tools: [pick] });
    const options = { store: memoryStore(), approve: () => true };
    expect(await clerk.run("Go", { ...options, id: "one" })).toMatchObject({ status: "paused" });
    await expect(clerk.resume("one", { ...options, answer: "red" })).rejects.toThrow("needs a sign-in");
    await signIn();
    expect((await clerk.resume("one", options)).toolCalls[1]).toMatchObject({ result: "red" });
    expect(server.world.notes).toEqual(["milk", "eggs"]);
  });
});
