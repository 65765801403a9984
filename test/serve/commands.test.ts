// `loopwright serve` and `loopwright mcp`.
import { once } from "node:events";
import { request } from "node:http";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { BIN, HEADER, project } from "../cli/harness.ts";
import { eventsIn, until, userMessage } from "./setup.ts";

const TOKEN = "a-token-for-this-test";

/** Its node waits for the file `gate` to exist, if the input names one. */
const FLOW = `${HEADER}
import { existsSync } from "node:fs";
export const deps = (user) => ({ user });
export default workflow({
  name: "greet",
  state: z.object({ gate: z.string().optional(), ask: z.boolean().optional(), text: z.string().optional() }),
  input: ["gate", "ask"],
  output: ["text"],
  start: "greet",
  nodes: {
    async greet(s, ctx) {
      if (s.ask) console.log("This must not reach the MCP client.");
      while (s.gate && !existsSync(s.gate)) await new Promise((resolve) => setTimeout(resolve, 20));
      const word = s.ask ? await ctx.ask("word", { prompt: "Which word?", schema: z.string() }) : "Hello";
      return { text: word + ", " + ctx.deps.user };
    },
  },
  edges: { greet: "end" },
});`;

const post = (url, body, headers?) =>
  fetch(url, {
    method: "POST",
    body: JSON.stringify(body),
    headers: { "content-type": "application/json", ...headers },
  });
const lastEvent = async (url, id, headers?) =>
  eventsIn(await (await fetch(`${url}/runs/${id}/events`, { headers })).text()).at(-1);

async function serveHere(source, args = [], env = {}) {
  const { file, start } = project();
  const command = start(["serve", file("flow.ts", source), "--port", "0", ...args], { env });
  onTestFinished(async () => {
    command.interrupt();
    expect((await command.done).code).toBe(0);
  });
  return until(() => command.heard.stdout.match(/^http.*/)[0]);
}

async function serveApart(flowFile, store, ...flags) {
  const args = [BIN, "serve", flowFile, "--port", "0", "--store", store, "--grace", "60", ...flags];
  const child = execa(process.execPath, args, { reject: false });
  onTestFinished(() => void child.kill("SIGKILL"));
  return { child, url: String((await once(child.stdout, "data"))[0]).trim() };
}

test("with no token it serves loopback alone, and no other site's page", async () => {
  const url = await serveHere(FLOW);
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
  const { id } = await (await post(`${url}/runs`, {})).json();
  expect((await lastEvent(url, id)).output).toEqual({ text: "Hello, local" });

  expect((await post(`${url}/runs`, {}, { origin: "https://other.invalid" })).status).toBe(403);
  const [renamed] = await once(request(`${url}/runs/${id}`, { headers: { host: "other.invalid" } }).end(), "response");
  expect(renamed.resume().statusCode).toBe(403);
});

test("a token and the file's `user` are both checked, except on the health route", async () => {
  const source = `${FLOW}\nexport const user = (request) => request.headers.get("x-user");`;
  const url = await serveHere(source, [], { LOOPWRIGHT_TOKEN: TOKEN });
  const headers = { authorization: `Bearer ${TOKEN}`, "x-user": "ada" };
  for (const wrong of [{ authorization: "" }, { authorization: `Bearer ${TOKEN}x` }, { "x-user": "" }]) {
    expect((await post(`${url}/runs`, {}, { ...headers, ...wrong })).status).toBe(401);
  }
  const { id } = await (await post(`${url}/runs`, {}, headers)).json();
  expect((await lastEvent(url, id, headers)).output).toEqual({ text: "Hello, ada" });
  expect(await (await fetch(`${url}/health`)).json()).toEqual({ status: "ok" });
});

test("an agent is served as a chat, and a body over the cap gets its 413 over a real connection", async () => {
  const source = `import { agent } from "loopwright/nodes"; export default agent({ name: "bot", model: () => "Ahoy." });`;
  const url = await serveHere(source, ["--base-path", "/api/chat"]);
  expect(await (await post(url, { id: "c1", messages: [userMessage("Hi")] })).text()).toContain('"delta":"Ahoy."');
  expect((await post(url, "x".repeat(5 * 2 ** 20))).status).toBe(413);
});

test.each([
  [["--host", "0.0.0.0"], {}, "", /Set LOOPWRIGHT_TOKEN, or add/],
  [[], { LOOPWRIGHT_TOKEN: "" }, "", /16 characters/],
  [[], {}, `export const user = "ada";`, /"user" in .* must be a function/],
  [["--base-path", "api"], {}, "", /must be a path/],
])("serve %j with %j %s is refused before it listens", async (args, env, more, message) => {
  const { file, cli } = project();
  const result = await cli(["serve", file("flow.ts", FLOW + more), "--port", "0", ...args], { env });
  expect(result).toMatchObject({ code: 2, stdout: "", stderr: expect.stringMatching(message) });
});

test("on SIGTERM it fails its health check, refuses new runs, finishes its own and exits 0", async () => {
  const { dir, file, store } = project();
  const { child, url } = await serveApart(file("flow.ts", FLOW), store);
  const { id } = await (await post(`${url}/runs`, { gate: `${dir}/open` })).json();
  child.kill("SIGTERM");
  await until(async () => expect((await fetch(`${url}/health`)).status).toBe(503));
  expect((await post(`${url}/runs`, {})).status).toBe(503);
  const following = await fetch(`${url}/runs/${id}/events`);
  file("open", "");
  expect(eventsIn(await following.text()).at(-1)).toMatchObject({ status: "done" });
  expect(await child).toMatchObject({ exitCode: 0, stdout: url });
});

test("a run that a killed server held is finished by the next server's worker", async () => {
  const { dir, file, store } = project();
  const flowFile = file("flow.ts", FLOW);
  // A short lease, so that the run counts as crashed soon after its server is killed.
  const dying = file(
    "dying.mjs",
    `import { createJiti } from "jiti";
    import { handler } from "loopwright/serve";
    import { sqliteStore } from "loopwright/sqlite";
    const [flowFile, path, gate] = process.argv.slice(2);
    const flow = await createJiti(flowFile).import(flowFile, { default: true });
    const handle = handler(flow, { store: sqliteStore(path, { leaseMs: 300 }), user: () => "local" });
    const request = { method: "POST", body: JSON.stringify({ gate }), headers: { "content-type": "application/json" } };
    const { id } = await (await handle(new Request("http://localhost/runs", request))).json();
    process.stdout.write("\\n" + id, () => process.kill(process.pid, "SIGKILL"));`,
  );
  const { stdout, signal } = await execa(process.execPath, [dying, flowFile, store, `${dir}/open`], { reject: false });
  expect(signal).toBe("SIGKILL");
  file("open", "");
  const { url } = await serveApart(flowFile, store);
  expect(await lastEvent(url, stdout.match(/[\da-f-]{36}/)[0])).toMatchObject({
    status: "done",
    output: { text: "Hello, local" },
  });
});

test("the official client lists and calls `loopwright mcp`, and answers its question", async () => {
  const { file, store } = project();
  const args = [BIN, "mcp", file("flow.ts", FLOW), "--store", store, "--answers", "word"];
  const client = new Client({ name: "test", version: "1" }, { capabilities: { elicitation: {} } });
  const faults = [];
  client.onerror = (error) => faults.push(error);
  client.setRequestHandler("elicitation/create", () => ({ action: "accept", content: { answer: "Ahoy" } }));
  await client.connect(new StdioClientTransport({ command: process.execPath, args, stderr: "ignore" }));
  onTestFinished(() => client.close());
  expect((await client.listTools()).tools[0].name).toBe("greet");
  const { structuredContent } = await client.callTool({ name: "greet", arguments: { ask: true } });
  expect([structuredContent.output, faults]).toEqual([{ text: "Ahoy, local" }, []]);
});

test("`loopwright mcp` ends when its input does", async () => {
  const { file, cli } = project();
  expect(await cli(["mcp", file("flow.ts", FLOW)])).toMatchObject({ code: 0, stdout: "" });
});

test("the limits on the command line hold for scheduled runs too", async () => {
  const { file, store } = project();
  const source = `${HEADER} export const schedules = [{ name: "often", cron: "* * * * * *" }];
    export default workflow({ name: "w", state: z.object({}), start: "a", nodes: { a: (_, ctx) => ctx.count({ calls: 2 }) }, edges: { a: "end" } });`;
  const { child } = await serveApart(file("flow.ts", source), store, "--budget", "calls=1");
  let heard = "";
  child.stderr.on("data", (text) => (heard += text));
  await until(() => expect(heard).toMatch(/often@.*failed.*budget/));
});

test("--max-steps limits the model calls of an agent's scheduled runs", async () => {
  const { file, store } = project();
  const source = `import { agent } from "loopwright/nodes"; import { scripted } from "loopwright/testing";
    export const schedules = [{ name: "often", cron: "* * * * * *", input: { messages: [{ role: "user", content: "Go" }] } }];
    export default agent({ name: "a", model: scripted(Array(50).fill({ tool: "none" })) });`;
  const { child } = await serveApart(file("flow.ts", source), store, "--max-steps", "2");
  let heard = "";
  child.stderr.on("data", (text) => (heard += text));
  await until(() => expect(heard).toMatch(/often@.*failed.*limit of 2 model calls/));
});
