// The client that the MCP conformance suite drives. It does what a user would: it signs in when it is told to, and tries
// again. The suite starts its own servers. After `npm run build`, on Node 22 or later:
//
//   npx @modelcontextprotocol/conformance@0.1.16 client --suite auth --command "node test/mcp/conformance-client.mjs"
import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { connectMcp, login } from "loopwright/mcp";
import { agent } from "loopwright/nodes";
import { scripted } from "loopwright/testing";

const MOST_SIGN_INS = 3;

const settings = mkdtempSync(join(tmpdir(), "loopwright-conformance-"));
process.env.XDG_CONFIG_HOME = settings;
process.on("exit", () => rmSync(settings, { recursive: true }));

const send = fetch;
globalThis.fetch = async (url, init) => {
  assert.match(new URL(url.url ?? url).hostname, /^(localhost|127\.0\.0\.1)$/);
  return send(url, init);
};

const given = JSON.parse(process.env.MCP_CONFORMANCE_CONTEXT ?? "{}");
// The suite expects this id of a client that has a metadata document. Nothing fetches it.
const isByDocument = process.env.MCP_CONFORMANCE_SCENARIO === "auth/basic-cimd";
const clientId = isByDocument ? "https://conformance-test.local/client-metadata.json" : given.client_id;
const auth = clientId ? { clientId, clientSecret: given.client_secret } : "oauth";
const config = { mcpServers: { suite: { url: process.argv.at(-1), auth, destructive: false } } };

async function callEveryTool() {
  const { capabilities, close } = await connectMcp(config);
  try {
    const calls = capabilities[0].tools.map(({ name }) => ({ tool: name }));
    const { toolCalls } = await agent({ model: scripted([...calls, "Done."]), capabilities }).run("Go");
    assert.deepEqual(
      toolCalls.flatMap(({ error }) => error ?? []),
      [],
    );
  } finally {
    await close();
  }
}

for (let signIns = 0; ; signIns++) {
  try {
    await callEveryTool();
    break;
  } catch (error) {
    if (signIns === MOST_SIGN_INS || ![error.code, error.cause?.code].includes("login_required")) throw error;
    await login("suite", { config, onUrl: (url) => fetch(url) });
  }
}
